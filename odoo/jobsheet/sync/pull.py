"""What a device lacks: what it should hold within a scope, compared with what it was given.

The scope only saves work. With `EVERYTHING`, the same changes are found.
"""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from odoo import fields, models
from odoo.fields import Domain

from ..wire import limits
from ..wire.outcomes import Json, compact
from ..wire.requests import SyncRequest
from . import checklist, describe, history
from .conversation import Conversations
from .describe import CLOSED, Asset, fingerprint
from .pending import Change, Holdings, Pending
from .scope import EVERYTHING, Scope
from .technician import Technician

#: When more changes than this wait, the first reply is cut short so that work can begin.
SHORT_PAGE = 300
TODAY = timedelta(hours=24)
#: The priorities High and Urgent.
URGENT = ("2", "3")


@dataclass(frozen=True)
class Page:
    changes: Json
    #: The marks of each kind that differs from what the device presented.
    marks: dict[str, dict[str, str]]
    more: bool
    #: What is left to compare.
    owed: Scope

    def reply(self, cursor: str) -> Json:
        return compact(more=self.more) | {"cursor": cursor, "changes": self.changes}


def _content(job: Json) -> str:
    return fingerprint(job | {"status": None})


def holds(marks: dict[str, str], job: Json) -> bool:
    """Whether a device with these jobs has this one as it is now, its status apart."""
    return marks.get(job["ref"], "").startswith(_content(job))


def holds_open(marks: dict[str, str], ref: str) -> bool:
    """Whether a device with these jobs has this one as work to do."""
    return ref in marks and not marks[ref].endswith(CLOSED)


def _asset(job: Json) -> Asset:
    return job.get("contact", {}).get("ref"), job.get("asset", "")


def _is_urgent(order: models.Model) -> bool:
    return describe.is_open(order) and order.priority in URGENT


def _is_today(order: models.Model, now: datetime) -> bool:
    start = order.scheduled_date_start
    return bool(describe.is_open(order) and start and abs(start - now) <= TODAY)


def pull(
    technician: Technician, held: Holdings, scope: Scope, request: SyncRequest, *, first: bool
) -> Page:
    extension = technician.system["jobsheet.extension"]
    if scope.keys("contacts") is None:
        scope = EVERYTHING
    scope = extension._widen(technician, held, scope)
    opening = _opening(technician, held, scope) if first else None
    pending = PendingChanges(technician, held, opening or scope, request)
    count = min(request.limit, limits.PAGE_CHANGES)
    if opening or (first and sum(change.is_counted for change in pending.changes) > SHORT_PAGE):
        count = min(count, pending.first_page or SHORT_PAGE, SHORT_PAGE)
    changes: Json = {}
    if request.limit:
        changes |= extension._changes_ahead(technician, pending, scope)
        count -= pending.send(changes, count, limits.PAGE_BYTES)
    only_parts_wait = all(change.kind == "parts" for change in pending.changes)
    if opening or not request.limit or not only_parts_wait:
        owed = scope
    else:
        owed = scope.only("parts", "history") if pending.changes else Scope()

    # History comes after all else and never with jobs, so that no job arrives later for it.
    if request.history and "history" in scope and not opening and not pending.changes:
        history.offer(technician, pending, scope)
        if "jobs" not in changes:
            pending.send(changes, count, limits.HISTORY_BYTES)
        if pending.changes:
            owed |= scope.only("history")
    if request.history and request.limit and "jobs" not in changes:
        changes |= compact(whole_visits=history.whole_visits(technician, request.history.whole))
    technician.system["jobsheet.sent.work"]._record(changes.get("jobs", []))
    return Page(changes, held.changed(), bool(opening or pending.changes), owed)


def _opening(technician: Technician, held: Holdings, scope: Scope) -> Scope | None:
    """For a new device with many jobs, the urgent ones and today's, which need not wait for all."""
    if scope.keys("jobs") is not None or held["jobs"]:
        return None
    if not technician.orders(technician.current, offset=SHORT_PAGE, limit=1):
        return None
    now = fields.Datetime.now()
    today = Domain("scheduled_date_start", ">=", now - TODAY)
    today &= Domain("scheduled_date_start", "<=", now + TODAY)
    pressing = Domain("is_closed", "=", False) & (Domain("priority", "in", URGENT) | today)
    orders = technician.orders(pressing)
    return Scope.of(("jobs", str(order_id)) for order_id in orders.ids) or None


class PendingChanges(Pending):
    """All that waits for one device, except its earlier visits."""

    def __init__(
        self, technician: Technician, held: Holdings, scope: Scope, request: SyncRequest
    ) -> None:
        super().__init__(held)
        self.technician = technician
        self.system = technician.system
        self.scope = scope
        #: How many of the changes are urgent or today's jobs, and their messages.
        self.first_page = 0
        self.orders = self.system["fsm.order"]
        self.jobs: list[Json] = []

        wants_briefs = not request.history and ("jobs" in scope or "brief_histories" in scope)
        briefs = self._brief_histories() if wants_briefs else {}
        if "jobs" in scope:
            self._all_about_jobs(briefs)
        elif "forms" in scope:
            self._forms()
        for asset, brief in briefs.items():
            self.offer("histories", fingerprint(asset), brief, is_counted=False)
        if "own" in scope:
            self._decisions()
            self.system["jobsheet.copy"]._offer(technician, self)
        if "jobs" in scope or "contacts" in scope:
            self._contacts()
        if "parts" in scope:
            self._parts()
        if "own" in scope:
            self._part_answers()
            self.system["jobsheet.extension"]._offer_changes(technician, self)

    def _all_about_jobs(self, briefs: dict[Asset, Json]) -> None:
        is_whole = self.scope.keys("jobs") is None
        refs = set(self.held["jobs"])
        if not is_whole:
            named = self.orders.search_fetch(self.scope.domain("jobs", "id"), ["jobsheet_ref"])
            refs &= set(named.mapped("jobsheet_ref"))
        self.orders = self._orders(refs)
        self.jobs = describe.jobs(self.orders)
        self._forms()
        conversations = Conversations(self, self.orders)
        if is_whole:
            conversations.forget_other_orders()
        self._jobs(conversations, briefs)
        self._removed_jobs(refs - {job["ref"] for job in self.jobs})

    def _orders(self, held_refs: set[str]) -> models.Model:
        now = fields.Datetime.now()
        # However long ago an order was closed, a device that has it as open must be told.
        held_open = [ref for ref in held_refs if holds_open(self.held["jobs"], ref)]
        due = self.technician.current | Domain("jobsheet_ref", "in", held_open)
        orders = self.technician.orders(self.scope.domain("jobs", "id") & due)

        def urgency(order: models.Model) -> tuple[bool, bool, timedelta]:
            start = order.scheduled_date_start
            distance = abs(start - now) if start else timedelta.max
            return not _is_urgent(order), not describe.is_open(order), distance

        return orders.sorted(urgency)

    def _forms(self) -> None:
        if not self.technician.may_work:
            return
        forms = self.system["jobsheet.form"]
        forms = forms.search(Domain("checklist", "=", False) & self.technician.in_companies)
        pairs = zip(self.orders, self.jobs, strict=True)
        order_by_form = {job["form"]: order for order, job in pairs if "form" in job}
        for order in order_by_form.values():
            forms |= describe.published_form(order) or checklist.form(order)
        for form in forms.filtered("version_id"):
            version = form.version_id
            if self.held["forms"].get(form.name) != version.name:
                definition = partial(json.loads, version.definition)
                self.add(
                    Change("forms", "forms", form.name, version.name, definition, is_counted=False)
                )

    def _jobs(self, conversations: Conversations, briefs: dict[Asset, Json]) -> None:
        """Offers each job with what must follow it."""
        now = fields.Datetime.now()
        for order, job in zip(self.orders, self.jobs, strict=True):
            before = len(self.changes)
            may_lack_job = self._job(job)
            if may_lack_job:
                self.held["job_histories"].pop(job["ref"], None)
            conversations.offer(order, with_job=may_lack_job)
            if brief := briefs.pop(_asset(job), None):
                self.offer("histories", fingerprint(_asset(job)), brief, is_counted=False)
            added = self.changes[before:]
            if added and (_is_urgent(order) or _is_today(order, now)):
                self.first_page += sum(change.is_counted for change in added)

    def _job(self, job: Json) -> bool:
        """Offers the job, or only its status. True if it goes to a device that may lack it."""
        ref = job["ref"]
        content = _content(job)
        had = self.held["jobs"].get(ref, "")
        mark = f"{content} {job['status']}"
        if had == mark:
            return False
        # A device drops closed jobs in time, so one that opens again must be sent whole.
        if not had.startswith(content) or (had.endswith(CLOSED) and job["status"] not in CLOSED):
            self.add(Change("jobs", "jobs", ref, mark, lambda: job))
            return not holds_open(self.held["jobs"], ref)
        self.add(Change("statuses", "jobs", ref, mark, lambda: job["status"]))
        return False

    def _removed_jobs(self, gone: set[str]) -> None:
        still_theirs = self.technician.orders(Domain("jobsheet_ref", "in", list(gone)))
        # These are only past the retention period. The device drops them by itself.
        aged = set(still_theirs.mapped("jobsheet_ref"))
        self.forget("jobs", aged)
        for ref in sorted(gone - aged):
            self.remove("jobs", ref)

    def _decisions(self) -> None:
        own = ("user_id", "=", self.technician.user.id)
        ledger = self.system["jobsheet.command"]
        ruled = ledger.search_fetch(
            [own, ("ruling", "!=", False)], ["uuid", "ruling", "note"], order="id"
        )
        decisions = {entry.uuid: compact(ruling=entry.ruling, note=entry.note) for entry in ruled}
        for report in self.system["jobsheet.report"].search([own, ("to_amend", "!=", False)]):
            decisions[report.command_uuid] = {"ruling": "accepted", "to_amend": report.to_amend}
        for command, decision in decisions.items():
            self.offer("decisions", command, {"command_id": command} | decision)

    def _contacts(self) -> None:
        held = self.held["contacts"]
        user = self.technician.user
        contacts = {job["contact"]["ref"]: job["contact"] for job in self.jobs if "contact" in job}
        for ref, contact in contacts.items():
            if not contact.get("own"):
                # It arrives inside its job.
                held.setdefault(ref, fingerprint(contact))
        left = held.keys() - contacts.keys()
        # A contact's jobs are in scope whenever it is, so one that none of them has is on no job.
        if self.scope.keys("jobs") is not None:
            left &= set(self.scope.keys("contacts") or ())
        if self.technician.may_work:
            wanted = Domain("jobsheet_author_id", "=", user.id)
            wanted &= self.scope.domain("contacts", "jobsheet_ref")
            wanted |= Domain("jobsheet_ref", "in", list(left))
            for partner in self.technician.env["res.partner"].search(wanted).sudo():
                left.discard(partner.jobsheet_ref)
                if self.technician.created(partner):
                    contacts[partner.jobsheet_ref] = describe.contact(partner, user)
                else:
                    # It has only left their jobs. The device drops it with them.
                    del held[partner.jobsheet_ref]
        for ref, contact in contacts.items():
            self.offer("contacts", ref, contact)
        for ref in sorted(left):
            self.remove("contacts", ref)

    def _brief_histories(self) -> dict[Asset, Json]:
        """For a terminal that does not ask for visits."""
        on_assets = Domain("is_closed", "=", False) & Domain("equipment_ids", "!=", False)
        jobs = describe.jobs(self.technician.orders(on_assets))
        assets = {_asset(job) for job in jobs if "asset" in job}
        found = self.system["jobsheet.report"]._latest(assets, self.technician.env.companies)
        self.forget_others("histories", set(map(fingerprint, found)))
        return {
            (contact, asset): {
                "contact": contact,
                "asset": asset,
                "visits": list(map(describe.visit, reports)),
            }
            for (contact, asset), reports in found.items()
        }

    def _parts(self) -> None:
        catalogue = self.system["jobsheet.extension"]._catalogue(self.technician, self.scope)
        for sku, part in catalogue.items():
            self.offer("parts", sku, part)
        skus = self.scope.keys("parts") or self.held["parts"]
        for sku in sorted(set(skus) - catalogue.keys()):
            self.remove("parts", sku)

    def _part_answers(self) -> None:
        answers = self.system["jobsheet.part.request"]._answers(self.technician.user)
        self.forget_others("part_answers", {answer["command_id"] for answer in answers})
        for answer in answers:
            self.offer("part_answers", answer["command_id"], answer)

"""What a device lacks: everything that it should hold, compared with what it was given.

No timestamp is consulted. `write_date` is when a transaction began, so a slow one would be missed.
It also shows neither a reassignment nor an edit to a related record.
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
from .technician import Technician

#: When more changes than this wait, the first reply is cut short so that work can begin.
SHORT_PAGE = 300
TODAY = timedelta(hours=24)
#: The priorities High and Urgent.
URGENT = ("2", "3")


@dataclass(frozen=True)
class Page:
    changes: Json
    holdings: Holdings
    more: bool
    #: The holdings differ from those that the device presented.
    changed: bool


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


def pull(technician: Technician, held: Holdings, request: SyncRequest, first: bool) -> Page:
    pending = PendingChanges(technician, held, request)
    count = min(request.limit, limits.PAGE_CHANGES)
    if first and sum(change.is_counted for change in pending.changes) > SHORT_PAGE:
        count = min(count, pending.first_page or SHORT_PAGE, SHORT_PAGE)
    changes: Json = {}
    if request.limit:
        changes |= technician.system["jobsheet.extension"]._changes_ahead(technician, pending)
        count -= pending.send(changes, count, limits.PAGE_BYTES)
    # History comes after all else and never with jobs, so that no job arrives later for it.
    if request.history and not pending.changes:
        history.offer(pending, pending.orders, pending.jobs)
        if "jobs" not in changes:
            pending.send(changes, count, limits.HISTORY_BYTES)
    if request.history and request.limit and "jobs" not in changes:
        changes |= compact(whole_visits=history.whole_visits(technician, request.history.whole))
    technician.system["jobsheet.sent.work"]._record(changes.get("jobs", []))
    holdings = {kind: marks for kind, marks in pending.held.items() if marks}
    return Page(changes, holdings, more=bool(pending.changes), changed=holdings != held)


class PendingChanges(Pending):
    """All that waits for one device, except its earlier visits."""

    def __init__(self, technician: Technician, held: Holdings, request: SyncRequest) -> None:
        super().__init__(held)
        self.technician = technician
        self.system = technician.system
        #: How many of the changes are urgent or today's jobs, and their messages.
        self.first_page = 0

        self.orders = self._orders()
        self.jobs = describe.jobs(self.orders)
        self._forms(self.orders, self.jobs)
        self._jobs(self._histories([] if request.history else self.jobs))
        self._removed_jobs(self.jobs)
        self._decisions()
        self.system["jobsheet.copy"]._offer(technician, self)
        self._contacts(self.jobs)
        self._parts()
        self._part_answers()
        self.system["jobsheet.extension"]._offer_changes(technician, self)

    def _orders(self) -> models.Model:
        now = fields.Datetime.now()
        # However long ago an order was closed, a device that has it as open must be told.
        held_open = [ref for ref in self.held["jobs"] if holds_open(self.held["jobs"], ref)]
        technician = self.technician
        orders = technician.orders(technician.current | Domain("jobsheet_ref", "in", held_open))

        def urgency(order: models.Model) -> tuple[bool, bool, timedelta]:
            start = order.scheduled_date_start
            distance = abs(start - now) if start else timedelta.max
            return not _is_urgent(order), not describe.is_open(order), distance

        return orders.sorted(urgency)

    def _forms(self, orders: models.Model, jobs: list[Json]) -> None:
        if not self.technician.may_work:
            return
        forms = self.system["jobsheet.form"]
        forms = forms.search(Domain("checklist", "=", False) & self.technician.in_companies)
        order_by_form = {
            job["form"]: order for order, job in zip(orders, jobs, strict=True) if "form" in job
        }
        for order in order_by_form.values():
            forms |= describe.published_form(order) or checklist.form(order)
        for form in forms.filtered("version_id"):
            version = form.version_id
            if self.held["forms"].get(form.name) != version.name:
                definition = partial(json.loads, version.definition)
                self.add(
                    Change("forms", "forms", form.name, version.name, definition, is_counted=False)
                )

    def _jobs(self, histories: dict[Asset, Json]) -> None:
        """Offers each job with what must follow it."""
        now = fields.Datetime.now()
        conversations = Conversations(self, self.orders)
        for order, job in zip(self.orders, self.jobs, strict=True):
            before = len(self.changes)
            may_lack_job = self._job(job)
            if may_lack_job:
                self.held["job_histories"].pop(job["ref"], None)
            conversations.offer(order, with_job=may_lack_job)
            if brief := histories.pop(_asset(job), None):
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

    def _removed_jobs(self, jobs: list[Json]) -> None:
        gone = self.held["jobs"].keys() - {job["ref"] for job in jobs}
        still_theirs = self.technician.orders(Domain("jobsheet_ref", "in", list(gone)))
        # These are only past the retention period. The device drops them by itself.
        aged = set(still_theirs.mapped("jobsheet_ref"))
        for ref in sorted(gone):
            if ref in aged:
                del self.held["jobs"][ref]
            else:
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

    def _contacts(self, jobs: list[Json]) -> None:
        held = self.held["contacts"]
        user = self.technician.user
        contacts = {job["contact"]["ref"]: job["contact"] for job in jobs if "contact" in job}
        for ref, contact in contacts.items():
            if not contact.get("own"):
                # It arrives inside its job.
                held.setdefault(ref, fingerprint(contact))
        left = held.keys() - contacts.keys()
        if self.technician.may_work:
            wanted = Domain("jobsheet_author_id", "=", user.id)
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

    def _histories(self, jobs: list[Json]) -> dict[Asset, Json]:
        """The brief histories for a terminal that does not ask for visits."""
        assets = {_asset(job) for job in jobs if "asset" in job and job["status"] not in CLOSED}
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
        catalogue = self.system["jobsheet.extension"]._catalogue(self.technician)
        for sku, part in catalogue.items():
            self.offer("parts", sku, part)
        for sku in sorted(self.held["parts"].keys() - catalogue.keys()):
            self.remove("parts", sku)

    def _part_answers(self) -> None:
        answers = self.system["jobsheet.part.request"]._answers(self.technician.user)
        self.forget_others("part_answers", {answer["command_id"] for answer in answers})
        for answer in answers:
            self.offer("part_answers", answer["command_id"], answer)

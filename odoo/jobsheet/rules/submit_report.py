"""A report. Odoo has one record for a report's id, whichever commands carry it."""

from datetime import datetime
from functools import cache, cached_property

from odoo import models
from odoo.fields import Command

from ..sync import actuals, checklist, describe, display, equipment
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.text import storable
from ..sync.transcript import Row
from ..wire import assets
from ..wire.forms import PLAIN, AnswerCheck
from ..wire.outcomes import Conflict, NotYet, Rejected
from ..wire.report import Report
from .rule import Rule


class SubmitReport(Rule[Report]):
    name = "submit_report"
    label = _lt("Report")
    payload_type: type[Report] = Report
    model = ORDER
    affects_time = True
    goes_in_bulk = True

    @property
    def report(self) -> Report:
        return self.payload

    @property
    def reported_at(self) -> datetime:
        """The time of the visit."""
        made_at: datetime = self.command.made_at
        return made_at

    def check(self) -> None:
        order = self.record
        if self._is_repeat():
            return
        if self.stored_report:
            raise Conflict("already_accepted")
        self._check_against_form()
        if describe.status(order) == "cancelled":
            raise Conflict("job_cancelled")
        if not self.technician.is_in_crew(order):
            raise Conflict("job_reassigned")
        if not describe.is_open(order) and not self._joins_crew():
            raise Conflict("job_closed")
        base = self.command.base_revision
        revision = describe.FIRST_REVISION if base is None else base
        if revision != describe.Work.of(order).revision(order):
            changes = self.technician.system["jobsheet.sent.work"]._changes(order, revision)
            raise Conflict("work_changed", changes=changes)

    def apply(self) -> None:
        if self._is_repeat():
            return
        earlier = self.stored_report
        if earlier and earlier.user_id != self.technician.user:
            raise Rejected("not_permitted", "Another technician's report has this id.")
        if earlier.version_number > self.work_version():
            raise Conflict("already_accepted", "A later version of this report is accepted.")
        previous = earlier._payload() if earlier else None
        self._follow_assets(previous)
        self._file_and_update_order(earlier)._take_effect(previous)

    @classmethod
    def prepare_all(cls, rules: list["SubmitReport"]) -> None:
        system = rules[0].technician.system
        reports = system["jobsheet.report"]
        ids = [str(rule.payload.report_id) for rule in rules]
        stored = reports.search([("uuid", "in", ids)]).grouped("uuid")
        named = cache(system["jobsheet.form.version"]._named)
        for rule, report_id in zip(rules, ids, strict=True):
            rule.stored_report = stored.get(report_id, reports)
            rule.published_version = named(assets.published_id(rule.payload.form))

    def is_usual(self) -> bool:
        """A new report on an open order, which it is the latest word on."""
        return not self.stored_report and self.sets_status

    @classmethod
    def apply_all(cls, rules: list["SubmitReport"]) -> None:
        answered_before = [rule.record.jobsheet_report_id.answers or {} for rule in rules]
        for rule in rules:
            rule._follow_assets(None)
            actuals.withdraw_reports(rule.record, rule.record.jobsheet_report_ids)
        reports = rules[0].technician.system["jobsheet.report"]
        filed = reports.create([rule._values() | rule._visit_values() for rule in rules])
        filed._put_on_orders()
        for rule, report, before in zip(rules, filed, answered_before, strict=True):
            actuals.show_report(rule.record, report)
            checklist.settle_activities(rule.record, rule.payload.answers, before)
        for outcome, alike in filed.grouped("outcome").items():
            rules[0]._set_outcome(alike.order_id, outcome)
        for rule, report in zip(rules, filed, strict=True):
            rule._note_if_closing(report)
            report._take_effect(None)

    def _follow_assets(self, previous: Report | None) -> None:
        order = self.record
        is_over = describe.status(order) in ("closed", "cancelled")
        if self.technician.is_in_crew(order) and not is_over:
            undone = assets.named(previous.answers) if previous else []
            equipment.follow_report(order, assets.named(self.report.answers), undone)

    def _file_and_update_order(self, earlier: models.Model) -> models.Model:
        order = self.record
        if not self.by_office and self.payload.outcome != "completed" and self._joins_crew():
            self.reopen_order()
        answered_before = order.jobsheet_report_id.answers or {}
        is_latest = self._becomes_latest(order.jobsheet_report_id)
        if is_latest:
            actuals.withdraw_reports(order, order.jobsheet_report_ids)
        filed = self._file(earlier)
        if is_latest:
            actuals.show_report(order, filed)
        if self.sets_status:
            self._set_status(filed.outcome, answered_before if is_latest else {})
        elif self._joins_crew():
            checklist.settle_activities(order, self.payload.answers, {})
        self._note_if_closing(filed)
        return filed

    def _becomes_latest(self, latest: models.Model) -> bool:
        """An earlier visit that the office accepts late does not, unless it completes the order."""
        is_late = self.by_office and latest and self.reported_at < latest.made_at
        is_overtaken = is_late and self.payload.outcome != "completed"
        return (self.sets_status and not is_overtaken) or self._displaces(latest)

    def _file(self, earlier: models.Model) -> models.Model:
        """Stores the report in the place of its earlier version, and notes it on the order."""
        order = self.record
        values = self._values()
        if earlier.order_id != order:
            values |= self._visit_values()
        filed = earlier._replace_version(values) if earlier else earlier.create(values)
        filed._put_on_orders()
        return filed

    def _note_if_closing(self, filed: models.Model) -> None:
        order = self.record
        is_completed = filed.outcome == describe.status(order) == "completed"
        if is_completed and self.technician.is_in_crew(order):
            closing = order.jobsheet_closing_report_ids
            others = closing.filtered(lambda report: report.user_id != filed.user_id)
            order.jobsheet_closing_report_ids = others | filed

    def _check_against_form(self) -> None:
        version = self._form_version()
        is_plain = assets.published_id(self.payload.form) == PLAIN.id != self.payload.form
        if self.payload.form is not None and not version and not is_plain:
            raise Conflict("unknown_form")
        kinds = {file.uuid: file.media_type for file in self.files()}
        form = assets.as_answered(version._form(), self.payload.form)
        AnswerCheck(form, kinds).check(self.payload.answers)

    def describe(self, files: models.Model) -> list[Row]:
        return display.report(self.payload, self.published_version._form(), files)

    def subject(self) -> str:
        return self.payload.job_number

    def file_ids(self) -> list[str]:
        return [str(name) for name in self.payload.files]

    def wait_for_files(self) -> None:
        super().wait_for_files()
        if self.payload.files and self.technician.sends_originals_first and not self.by_office:
            waiting = self.files().filtered(lambda file: file.original_state == "waiting")
            if waiting:
                raise NotYet("file", waiting[0].original_uuid)

    def work_id(self) -> object:
        return self.payload.report_id

    @cached_property
    def stored_report(self) -> models.Model:
        """The one with its id, as things stood before this command."""
        reports = self.technician.system["jobsheet.report"]
        return reports.search([("uuid", "=", str(self.payload.report_id))])

    @cached_property
    def published_version(self) -> models.Model:
        versions = self.technician.system["jobsheet.form.version"]
        return versions._named(assets.published_id(self.payload.form))

    def _form_version(self) -> models.Model:
        published = assets.published_id(self.payload.form)
        if published is not None and published == checklist.name(self.record):
            # After a restore, a report can arrive before any pull has stored its checklist again.
            return checklist.form(self.record).version_id
        return self.published_version

    def _is_repeat(self) -> bool:
        """Whether this very report is accepted already."""
        filed = self.stored_report
        same = filed.order_id == self.record and filed.user_id == self.technician.user
        same = same and filed.version_number == self.work_version()
        return bool(filed and same and filed._payload() == self.report)

    def _joins_crew(self) -> bool:
        """Whether this is one more member's report on the visit that completed the order.

        The lead has the last word, so only theirs may have another outcome.
        """
        order = self.record
        if describe.status(order) != "completed":
            return False
        is_lead = describe.lead(order).partner_id == self.technician.user.partner_id
        if self.payload.outcome != "completed" and not is_lead:
            return False
        reported = order.jobsheet_closing_report_ids.user_id.partner_id
        by_crew = reported & describe.crew(order).partner_id
        has_reported = self.technician.user.partner_id in reported
        return bool(by_crew) and self.technician.is_in_crew(order) and not has_reported

    def _displaces(self, latest: models.Model) -> bool:
        """Whether a report that does not set the status takes the place of the order's latest.

        It may have waited in review while someone else finished the job.
        """
        report = self.payload
        if not latest or latest.uuid == str(report.report_id):
            return True
        # The visit is the same, and the order shows whichever of its reports the customer signed.
        if self._joins_crew():
            return bool(report.signed and not latest.signed_by)
        if latest.outcome == "completed" and report.outcome != "completed":
            return False
        return bool(self.reported_at >= latest.made_at)

    def _visit_values(self) -> dict[str, object]:
        """What the order was at the visit. A later version leaves that as it is."""
        return {
            "order_id": self.record.id,
            "location_id": self.record.location_id.id,
            "owner_id": self.record.location_id.owner_id.id,
            "user_id": self.technician.user.id,
            "partner_id": describe.contact_of(self.record.location_id).id,
            "asset": describe.asset(self.record),
            "made_at": self.reported_at,
        }

    def _values(self) -> dict[str, object]:
        report = self.report
        time = report.time
        signed = report.signed
        refused = report.sign_off.refused if report.sign_off else None
        attached = self.files()
        signature = attached.filtered(lambda file: signed and file.uuid == str(signed.signature))
        return {
            "uuid": str(report.report_id),
            "command_uuid": str(self.command.command_id),
            "version_number": self.work_version(),
            "payload": report.model_dump_json(),
            "version_id": self._form_version().id,
            "outcome": report.outcome,
            "answers": storable(report.answers),
            "flagged": bool(report.flags),
            "notes": report.notes,
            "customer_notes": report.customer_notes,
            "travel_hours": time.travel_minutes / 60 if time else 0,
            "work_hours": time.work_minutes / 60 if time else 0,
            "time_doubtful": time and time.doubtful,
            "time_corrected": time and time.corrected,
            "part_ids": [Command.create(part.model_dump()) for part in report.parts],
            "file_ids": [Command.set(attached.ids)],
            "signed_by": signed and signed.caption,
            "signature_id": signature.id,
            "not_signed_because": refused and refused.reason,
        }

    def _set_status(self, outcome: str, answered_before: dict[str, object]) -> None:
        checklist.settle_activities(self.record, self.payload.answers, answered_before)
        # OCA would refuse to complete the order, and the office could never accept the report.
        if self.by_office and outcome == "completed" and checklist.left_to_do(self.record, {}):
            outcome = "needs_return"
            self.record.date_end = False
        self._set_outcome(self.record, outcome)

    def _set_outcome(self, orders: models.Model, outcome: str) -> None:
        """A report's outcome is the order's status, whatever the rest of the crew is doing."""
        self.set_status(orders, outcome, of_order=outcome)
        if outcome == "completed":
            orders.sudo(self.by_office).action_complete()

"""A later version of a report. If no version is filed yet, it is judged as the report would be."""

from datetime import datetime

from odoo import models

from ..sync import actuals, checklist, describe
from ..sync.labels import _lt
from ..sync.transcript import Row
from ..wire.outcomes import Conflict, Rejected
from ..wire.report import Amendment, Report
from .submit_report import SubmitReport

#: By the order's status, why an amendment is left to the office.
CONFLICTS = {"closed": "job_closed", "cancelled": "job_cancelled"}


class AmendReport(SubmitReport):
    name = "amend_report"
    label = _lt("Amendment")
    payload_type = Amendment
    payload: Amendment
    goes_in_bulk = False

    @property
    def report(self) -> Report:
        return self.payload.report

    @property
    def reported_at(self) -> datetime:
        return self.payload.reported_at

    def work_version(self) -> int:
        return self.payload.version

    def check(self) -> None:
        """The visit is over, so it does not matter whose the order is now, or what it asks for."""
        earlier = self.stored_report
        if not earlier:
            super().check()
            return
        self._check_is_own(earlier)
        if self._is_repeat():
            return
        if earlier.version_number >= self.payload.version:
            raise Conflict("already_accepted")
        self._check_against_form()
        if reason := CONFLICTS.get(describe.status(self.record)):
            raise Conflict(reason)

    def describe(self, files: models.Model) -> list[Row]:
        about = [
            Row(files.env._("Version"), str(self.payload.version)),
            Row(files.env._("Reason"), self.payload.reason),
        ]
        return about + super().describe(files)

    def _check_is_own(self, earlier: models.Model) -> None:
        if earlier.user_id != self.technician.user or earlier.order_id != self.record:
            detail = "The report is another technician's, or on another order."
            raise Rejected("not_permitted", detail)

    def _values(self) -> dict[str, object]:
        amended = {"amended_at": self.command.made_at, "amendment_reason": self.payload.reason}
        return super()._values() | amended

    def _file_and_update_order(self, earlier: models.Model) -> models.Model:
        if not earlier:
            return super()._file_and_update_order(earlier)
        self._check_is_own(earlier)
        order = self.record
        if order.jobsheet_report_id != earlier:
            filed = self._file(earlier)
            self._show_if_only_signed(filed)
            return filed
        changes_status = self.payload.outcome != earlier.outcome and self._is_last_word(earlier)
        answered_before = earlier.answers or {}
        ended = order.date_end
        actuals.withdraw_reports(order, earlier)
        filed = self._file(earlier)
        checklist.withdraw_answers(order, answered_before)
        if changes_status and not describe.is_open(order):
            self.reopen_order()
        actuals.show_report(order, filed)
        if changes_status:
            self._set_status(filed.outcome, answered_before)
            self._note_if_closing(filed)
        else:
            checklist.settle_activities(order, self.payload.answers, answered_before)
            # The order's end goes with its status, which this amendment leaves alone.
            if describe.is_open(order) or filed.outcome != "completed":
                order.date_end = ended
        return filed

    def _show_if_only_signed(self, filed: models.Model) -> None:
        """Of a crew's reports that completed the order, it shows the one with a signature."""
        order = self.record
        latest = order.jobsheet_report_id
        closes = filed in order.jobsheet_closing_report_ids and filed.outcome == "completed"
        if closes and filed.signed_by and not latest.signed_by:
            actuals.withdraw_reports(order, latest)
            actuals.show_report(order, filed)

    def _is_last_word(self, latest: models.Model) -> bool:
        """Whether the order stands where this report, and no other of its crew's, has put it."""
        order = self.record
        return (
            describe.status(order) == latest.outcome
            and self.technician.is_in_crew(order)
            and not order.jobsheet_closing_report_ids - latest
        )

"""The technician withdraws a follow-up that they raised."""

from odoo import models

from ..sync import describe
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.commands import Empty
from ..wire.outcomes import Conflict, Rejected
from .rule import Rule


class CancelJob(Rule[Empty]):
    name = "cancel_job"
    label = _lt("Cancellation")
    payload_type = Empty
    model = ORDER

    def check(self) -> None:
        order = self.record
        if not self.technician.created(order):
            raise Rejected("not_permitted", "only their own follow-up can be cancelled")
        if describe.status(order) == "cancelled":
            return
        if not describe.is_open(order):
            raise Conflict("job_closed")
        if order.jobsheet_changed_by_office or not self.technician.is_in_crew(order):
            raise Conflict("changed_by_office")

    def apply(self) -> None:
        if self.sets_status:
            self.order_to_change.action_cancel()

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Request"), files.env._("Cancel the order"))]

"""The technician reopens an order that was completed from a terminal."""

from odoo import models

from ..sync import describe
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.commands import Empty
from ..wire.outcomes import Rejected
from .rule import Rule


class ReopenJob(Rule[Empty]):
    name = "reopen_job"
    label = _lt("Reopening")
    payload_type = Empty
    model = ORDER
    # The technician waits for the answer, so a refusal leaves no work to settle.
    goes_to_review = False

    def check(self) -> None:
        status = describe.status(self.record)
        if status == "cancelled":
            raise Rejected("job_cancelled")
        if not self.technician.is_in_crew(self.record):
            raise Rejected("job_reassigned")
        if status == "closed":
            raise Rejected("job_closed")

    def apply(self) -> None:
        if describe.status(self.record) == "completed":
            self.reopen_order()

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Request"), files.env._("Reopen the order"))]

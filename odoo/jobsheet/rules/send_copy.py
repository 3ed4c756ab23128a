"""A request to email the customer's copy. The email waits in its queue for the report."""

from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator

from odoo import models

from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire import email, limits
from ..wire.commands import Count, WireModel
from ..wire.outcomes import Rejected
from .rule import Rule


class CopyRequest(WireModel):
    report_id: UUID
    version: Count = 1
    to: Annotated[str, AfterValidator(email.address)]


class SendCopy(Rule[CopyRequest]):
    name = "send_copy"
    label = _lt("Customer's Copy")
    payload_type = CopyRequest
    model = ORDER
    goes_to_review = False

    def check(self) -> None:
        same = [("order_id", "=", self.record.id), ("report_uuid", "=", self._report_uuid)]
        if self.technician.system["jobsheet.copy"].search_count(same) >= limits.COPIES:
            raise Rejected("business_rule", f"a report can have at most {limits.COPIES} copies")

    def apply(self) -> None:
        values = {
            "uuid": str(self.command.command_id),
            "user_id": self.technician.user.id,
            "order_id": self.record.id,
            "report_uuid": self._report_uuid,
            "version_number": self.payload.version,
            "email_to": self.payload.to,
        }
        self.technician.system["jobsheet.copy"].create(values)._wake_sender()

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Email to"), self.payload.to)]

    @property
    def _report_uuid(self) -> str:
        return str(self.payload.report_id)

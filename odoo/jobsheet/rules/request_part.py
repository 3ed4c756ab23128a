"""A request for a part. It belongs to no order."""

from odoo import models

from ..sync import display
from ..sync.labels import _lt
from ..sync.transcript import Row
from ..wire.commands import Line, WireModel
from ..wire.report import Part
from .rule import Rule


class PartRequest(WireModel):
    part: Part
    note: Line = ""


class RequestPart(Rule[PartRequest]):
    name = "request_part"
    label = _lt("Part Request")
    payload_type = PartRequest
    model = None

    def check(self) -> None:
        """Anyone who may work may ask."""

    def apply(self) -> None:
        user = self.technician.user
        values = {
            "uuid": str(self.command.command_id),
            "user_id": user.id,
            "company_id": user.company_id.id,
            "note": self.payload.note,
        }
        requests = self.technician.system["jobsheet.part.request"]
        requests.create(values | self.payload.part.model_dump())

    def describe(self, files: models.Model) -> list[Row]:
        return [
            Row(files.env._("Part"), display.part(self.payload.part)),
            Row(files.env._("Note"), self.payload.note),
        ]

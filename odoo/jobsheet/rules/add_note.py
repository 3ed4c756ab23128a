"""A note for the order's conversation, which is in its chatter."""

from typing import Annotated

from pydantic import AfterValidator

from odoo import models

from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.commands import Text, WireModel, filled
from .rule import Rule


class Note(WireModel):
    text: Annotated[Text, AfterValidator(filled)]


class AddNote(Rule[Note]):
    name = "add_note"
    label = "Note"
    payload_type = Note
    model = ORDER

    def check(self) -> None:
        """A note is kept even on an order that was closed or reassigned."""

    def apply(self) -> None:
        values = {
            "uuid": str(self.command.command_id),
            "user_id": self.technician.user.id,
            "written_at": self.command.made_at,
        }
        messages = self.technician.system["jobsheet.message"]
        messages._post(self.record, self.payload.text, "jobsheet.from_technician", values)

    def describe(self, files: models.Model) -> list[Row]:
        return [Row("Text", self.payload.text)]

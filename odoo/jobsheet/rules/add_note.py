"""A note for the order's conversation, which is in its chatter."""

from typing import Annotated

from pydantic import AfterValidator

from odoo import models

from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.commands import Text, WireModel, filled
from .rule import Rule, orders_of


class Note(WireModel):
    text: Annotated[Text, AfterValidator(filled)]


class AddNote(Rule[Note]):
    name = "add_note"
    label = _lt("Note")
    payload_type = Note
    model = ORDER
    goes_in_bulk = True

    def check(self) -> None:
        """A note is kept even on an order that was closed or reassigned."""

    def apply(self) -> None:
        self.apply_all([self])

    @classmethod
    def apply_all(cls, rules: list["AddNote"]) -> None:
        messages = rules[0].technician.system["jobsheet.message"]
        texts = [rule.payload.text for rule in rules]
        rows = [rule._values() for rule in rules]
        messages._post(orders_of(rules), "jobsheet.from_technician", texts, rows)

    def _values(self) -> dict[str, object]:
        return {
            "uuid": str(self.command.command_id),
            "user_id": self.technician.user.id,
            "written_at": self.command.made_at,
        }

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Text"), self.payload.text)]

"""Other times for a stretch of travel or work. Timesheets read it from the ledger."""

from odoo import models

from ..sync import display
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.text import to_html
from ..sync.transcript import Row
from ..wire.timer import TimeCorrection
from .rule import Rule


class CorrectTime(Rule[TimeCorrection]):
    name = "correct_time"
    label = _lt("Corrected Time")
    payload_type = TimeCorrection
    model = ORDER
    affects_time = True

    def check(self) -> None:
        """It is recorded even on an order that was closed or reassigned."""

    def apply(self) -> None:
        rows = self.describe(self.files())
        lines = [
            f"{self.technician.env._(self.label)}:",
            *(f"{row.label}: {row.value}" for row in rows),
        ]
        self.record.message_post(body=to_html("\n".join(lines)), subtype_xmlid="mail.mt_note")

    def describe(self, files: models.Model) -> list[Row]:
        it = self.payload
        return display.period(files.env, it.began_at, it.ended_at, it.reason)

"""The technician began to travel, to work or to pause."""

from odoo import models

from ..sync import actuals, display
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.timer import TimeEvent
from .rule import Rule

STATUSES = {"travel": "travelling", "work": "in_progress", "pause": "paused"}


class TrackTime(Rule[TimeEvent]):
    name = "track_time"
    label = "Time"
    payload_type = TimeEvent
    model = ORDER
    affects_time = True

    def check(self) -> None:
        """Time is recorded even on an order that was closed or reassigned."""

    def apply(self) -> None:
        event = self.payload
        recorded = self.technician.system["jobsheet.time"].create(
            {
                "order_id": self.record.id,
                "user_id": self.technician.user.id,
                "activity": event.activity,
                "at": self.command.made_at,
                "doubtful": event.doubtful,
            }
        )
        if self.sets_status:
            self.set_status(STATUSES[event.activity])
        actuals.show_start(self.record, recorded)

    def describe(self, files: models.Model) -> list[Row]:
        flag = display.WRONG_CLOCK if self.payload.doubtful else ""
        return [Row("Activity", display.ACTIVITIES[self.payload.activity], flag)]

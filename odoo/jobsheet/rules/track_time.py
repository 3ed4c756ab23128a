"""The technician began to travel, to work or to pause."""

from odoo import models

from ..sync import actuals, labels
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.timer import TimeEvent
from .rule import Rule, orders_of

STATUSES = {"travel": "travelling", "work": "in_progress", "pause": "paused"}


class TrackTime(Rule[TimeEvent]):
    name = "track_time"
    label = _lt("Time")
    payload_type = TimeEvent
    model = ORDER
    affects_time = True
    goes_in_bulk = True

    def check(self) -> None:
        """Time is recorded even on an order that was closed or reassigned."""

    def apply(self) -> None:
        self.apply_all([self])

    @classmethod
    def apply_all(cls, rules: list["TrackTime"]) -> None:
        times = rules[0].technician.system["jobsheet.time"]
        events = times.create([rule._values() for rule in rules])
        for activity, status in STATUSES.items():
            if some := [it for it in rules if it.payload.activity == activity and it.sets_status]:
                some[0].set_status(orders_of(some), status)
        for rule, event in zip(rules, events, strict=True):
            actuals.show_start(rule.record, event)

    def _values(self) -> dict[str, object]:
        return {
            "order_id": self.record.id,
            "user_id": self.technician.user.id,
            "activity": self.payload.activity,
            "at": self.command.made_at,
            "doubtful": self.payload.doubtful,
        }

    def describe(self, files: models.Model) -> list[Row]:
        env = files.env
        flag = env._(labels.WRONG_CLOCK) if self.payload.doubtful else ""
        activity = labels.of_choice(env, "jobsheet.time", "activity", self.payload.activity)
        return [Row(env._("Activity"), activity, flag)]

"""Clocking in or out, a break, or a correction. Each carries the whole period, under its id."""

from datetime import datetime
from uuid import UUID

from pydantic import model_validator

from odoo import models
from odoo.addons.jobsheet.rules.rule import Rule
from odoo.addons.jobsheet.sync import display
from odoo.addons.jobsheet.sync.describe import rfc3339
from odoo.addons.jobsheet.sync.transcript import Row
from odoo.addons.jobsheet.wire.commands import Line, Time, WireModel
from odoo.addons.jobsheet.wire.outcomes import Conflict, Rejected
from odoo.tools.translate import LazyTranslate

_lt = LazyTranslate(__name__)

NO_EMPLOYEE = _lt(
    "The technician has no employee in Odoo. The office must create one, then accept it."
)


class Period(WireModel):
    began_at: Time
    ended_at: Time | None = None

    def times(self) -> list[datetime | None]:
        return [self.began_at, self.ended_at]


class AttendanceChange(Period):
    id: UUID
    for_break: bool = False
    doubtful: bool = False
    checked: bool = False
    reason: Line = ""
    #: Its times before this change. A new period has none.
    was: Period | None = None

    @model_validator(mode="after")
    def _is_a_period(self) -> "AttendanceChange":
        if self.ended_at and self.ended_at < self.began_at:
            raise ValueError("it ends before it begins")
        return self


class RecordAttendance(Rule[AttendanceChange]):
    name = "record_attendance"
    label = _lt("Attendance")
    payload_type = AttendanceChange
    model = None

    def check(self) -> None:
        """Odoo's own rules, such as that periods do not overlap, are met on applying it."""
        held = self._held()
        if not held or not self.payload.was:
            return
        cannot_merge = self._merged(held) is None
        changes = [
            {"field": field, "old": _text(was), "new": _text(now)}
            for field, was, new, now in zip(
                ["clocked_in", "clocked_out"],
                self.payload.was.times(),
                self.payload.times(),
                _times(held),
                strict=True,
            )
            if now not in (was, new) and (new != was or cannot_merge)
        ]
        if changes:
            raise Conflict("field_changed", changes=changes)

    def apply(self) -> None:
        change = self.payload
        held = self._held()
        if held and not change.was:
            return
        began, ended = (self._merged(held) if held else None) or change.times()
        values = {
            "check_in": began,
            "check_out": ended,
            "jobsheet_for_break": change.for_break,
            "jobsheet_doubtful": change.doubtful,
            "jobsheet_checked": change.checked,
            "jobsheet_reason": change.reason or held.jobsheet_reason,
        }
        if ended and ended != held.check_out:
            values["out_mode"] = "jobsheet"
        if held:
            held.write(values)
        else:
            values |= {"employee_id": self._employee().id, "in_mode": "jobsheet"}
            held = held._jobsheet_create(str(change.id), values)
        if change.reason:
            held.message_post(body=held.env._("Corrected on a terminal: %s", change.reason))

    def describe(self, files: models.Model) -> list[Row]:
        it = self.payload
        rows: list[Row] = display.period(files.env, it.began_at, it.ended_at, it.reason)
        return rows

    def _held(self) -> models.Model:
        held = self.technician.find("hr.attendance", self.payload.id)
        if held and held.employee_id.user_id != self.technician.user:
            raise Rejected("not_permitted")
        return held

    def _merged(self, held: models.Model) -> list[datetime | None] | None:
        """A time that this does not change stays as it is held. None if that makes no period."""
        was = self.payload.was or self.payload
        pairs = zip(was.times(), self.payload.times(), _times(held), strict=True)
        began, ended = (now if new == old else new for old, new, now in pairs)
        return None if began and ended and ended < began else [began, ended]

    def _employee(self) -> models.Model:
        user = self.technician.user
        employee = user.employee_id or user.employee_ids[:1]
        if not employee:
            raise Rejected("business_rule", self.technician.env._(NO_EMPLOYEE))
        return employee


def _times(attendance: models.Model) -> list[datetime | None]:
    return [attendance.check_in, attendance.check_out or None]


def _text(time: datetime | None) -> str:
    return str(rfc3339(time)) if time else ""

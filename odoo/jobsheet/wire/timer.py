"""Time events and their corrections, and the stretches of travel and work that they make up."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from uuid import UUID

from pydantic import model_validator

from .commands import Count, Name, Time, WireModel
from .report import TimeSpent

#: A stretch that is longer than this was probably left running.
LONGEST_STRETCH = timedelta(hours=10)
#: So was one that goes on for longer than this after the job was completed.
LONGEST_OVERRUN = timedelta(minutes=30)
#: The longest period that a person may type.
LONGEST_TYPED = timedelta(hours=24)


class TimeEvent(WireModel):
    activity: Literal["travel", "work", "pause"]
    doubtful: bool = False
    #: The length of the travel or work that this event ends, by the terminal's steady clock.
    stretch_seconds: Count | None = None
    #: The timer was empty, so this event ends nothing.
    starts_timer: bool = False


class TimeCorrection(WireModel):
    #: The command that began the stretch, or its origin.
    stretch: UUID
    began_at: Time
    ended_at: Time
    reason: Name

    @model_validator(mode="after")
    def _is_a_period(self) -> "TimeCorrection":
        if not timedelta() <= self.ended_at - self.began_at <= LONGEST_TYPED:
            raise ValueError("it ends before it begins, or more than a day later")
        return self


class Event(NamedTuple):
    origin: str
    at: datetime
    payload: TimeEvent


class Reported(NamedTuple):
    """A report emptied the timer, whatever then became of the report."""

    report_id: str
    #: When its first version was made.
    at: datetime
    #: An amendment leaves the timer alone, but says when the first version emptied it.
    is_amendment: bool
    time: TimeSpent | None

    def is_resent(self, earlier: "Reported | None") -> bool:
        """A report that is only sent again has taken nothing more from the timer."""
        is_typed = bool(self.time and self.time.corrected)
        return earlier is not None and earlier.time == self.time and not is_typed


Mark = Event | Reported | TimeCorrection


def whole_minutes(length: timedelta) -> int:
    return (length + timedelta(seconds=30)) // timedelta(minutes=1)


@dataclass
class Stretch:
    origin: str
    activity: str
    began: datetime
    #: None while it runs.
    ended: datetime | None = None
    minutes: int = 0
    doubt: str | None = None
    reason: str = ""

    @property
    def length(self) -> timedelta:
        return (self.ended or self.began) - self.began

    def end(self, at: datetime, event: TimeEvent | None, completed_at: datetime | None) -> None:
        length = max(at - self.began, timedelta())
        if event and event.stretch_seconds is not None:
            length = timedelta(seconds=event.stretch_seconds)
        if self.doubt == "clock" and at - self.began > length:
            # A clock that was behind at the start may have been set since.
            self.began = at - length
        self.ended = self.began + min(length, datetime.max - self.began)
        if (
            completed_at
            and self.began < completed_at
            and self.ended - completed_at > LONGEST_OVERRUN
        ):
            self.doubt = "ran_past_completion"
        if event and event.doubtful:
            self.doubt = "clock"
            # A terminal that was off for days has counted only the time since it came on again.
            length = max(length, at - self.began)
        if length > LONGEST_STRETCH:
            self.doubt = "left_running"


@dataclass
class Run:
    """One use of a terminal's timer, from empty until a report took it or it was begun afresh."""

    began: datetime
    stretches: list[Stretch] = field(default_factory=list)
    report_id: str | None = None

    @property
    def running(self) -> Stretch | None:
        return next((it for it in self.stretches[-1:] if not it.ended), None)

    def minutes(self, activity: str) -> int:
        return sum(stretch.minutes for stretch in self.stretches if stretch.activity == activity)

    def give_to(self, report: Reported) -> None:
        if not self.report_id:
            if self.running:
                self.running.end(report.at, None, None)
            self.report_id = report.report_id

    def settle(self, corrections: dict[str, TimeCorrection]) -> None:
        """Rounds the running totals and not each stretch, so that they add up to the timer's."""
        totals = {"travel": timedelta(), "work": timedelta()}
        for stretch in self.stretches:
            if correction := corrections.get(stretch.origin):
                stretch.began, stretch.ended = correction.began_at, correction.ended_at
                stretch.reason, stretch.doubt = correction.reason, None
            before = totals[stretch.activity]
            totals[stretch.activity] += stretch.length
            stretch.minutes = whole_minutes(totals[stretch.activity]) - whole_minutes(before)


def timer_runs(marks: list[Mark], completed_at: datetime | None) -> list[Run]:
    """The marks are one terminal's on one order, in the order that it made them."""
    runs: list[Run] = []
    reports = set()
    submitted: dict[str, Reported] = {}
    for mark in marks:
        run = runs[-1] if runs and not runs[-1].report_id else None
        if isinstance(mark, Event):
            event = mark.payload
            if not run or event.starts_timer:
                runs.append(Run(mark.at))
            elif run.running:
                run.running.end(mark.at, event, completed_at)
            if event.activity != "pause":
                doubt = "clock" if event.doubtful else None
                runs[-1].stretches.append(
                    Stretch(mark.origin, event.activity, mark.at, doubt=doubt)
                )
        elif isinstance(mark, Reported):
            # The first version may never have been sent, and then only its time shows its run.
            begun = [it for it in runs if it.began <= mark.at and mark.report_id not in reports]
            leaves_timer = mark.is_amendment or mark.is_resent(submitted.get(mark.report_id))
            for taken in begun[-1:] + ([] if leaves_timer else runs[-1:]):
                taken.give_to(mark)
            reports.add(mark.report_id)
            if not mark.is_amendment:
                submitted[mark.report_id] = mark
    corrections = {str(it.stretch): it for it in marks if isinstance(it, TimeCorrection)}
    for each in runs:
        each.settle(corrections)
    return runs


def as_reported(timed: list[Stretch], time: TimeSpent | None, at: datetime) -> list[Stretch]:
    """A report's stretches, made to add up to exactly the time that it says."""
    time = time or TimeSpent(travel_minutes=0, work_minutes=0)
    stretches = []
    for activity, minutes in ("travel", time.travel_minutes), ("work", time.work_minutes):
        own = [stretch for stretch in timed if stretch.activity == activity]
        if minutes and not own:
            own = [Stretch("", activity, at, at)]
        _fit(own, minutes)
        stretches += own
    is_doubt_placed = any(stretch.doubt for stretch in stretches)
    for stretch in stretches:
        if time.corrected:
            stretch.doubt = None
        elif time.doubtful and not is_doubt_placed:
            stretch.doubt = "clock"
    return stretches


def _fit(stretches: list[Stretch], minutes: int) -> None:
    """More goes on the last. Less comes off those that were left running, then off the latest."""
    ordered = sorted(stretches, key=lambda stretch: stretch.doubt == "left_running")
    for stretch in ordered:
        share = minutes if stretch is ordered[-1] else min(minutes, stretch.minutes)
        minutes -= share
        if share < stretch.minutes:
            stretch.ended = stretch.began + timedelta(minutes=share)
        stretch.minutes = share

"""Time events, and the runs of a timer that they make up."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from .commands import Count, WireModel

#: A stretch that is longer than this was probably left running.
LONGEST_STRETCH = timedelta(hours=16)
#: So was one that goes on for longer than this after the job was completed.
LONGEST_OVERRUN = timedelta(minutes=30)


class TimeEvent(WireModel):
    activity: Literal["travel", "work", "pause"]
    doubtful: bool = False
    #: The length of the travel or work that this event ends, by the terminal's steady clock.
    stretch_seconds: Count | None = None
    #: The timer was empty, so this event ends nothing.
    starts_timer: bool = False


class Event(NamedTuple):
    at: datetime
    payload: TimeEvent


class Stretch(NamedTuple):
    activity: str
    began: datetime
    length: timedelta

    def is_doubtful(self, completed_at: datetime | None) -> bool:
        if self.length > LONGEST_STRETCH:
            return True
        if completed_at is None or self.began >= completed_at:
            return False
        return self.length - (completed_at - self.began) > LONGEST_OVERRUN


@dataclass(frozen=True)
class Run:
    """One terminal's events on one job, from an empty timer onwards."""

    events: list[Event]

    @property
    def running(self) -> str | None:
        """The activity that has no end yet."""
        activity = self.events[-1].payload.activity
        return None if activity == "pause" else activity

    def minutes(self, activity: str) -> int:
        lengths = (stretch.length for stretch in self._stretches() if stretch.activity == activity)
        return (sum(lengths, timedelta()) + timedelta(seconds=30)) // timedelta(minutes=1)

    def is_doubtful(self, completed_at: datetime | None) -> bool:
        if any(event.payload.doubtful for event in self.events):
            return True
        return any(stretch.is_doubtful(completed_at) for stretch in self._stretches())

    def _stretches(self) -> list[Stretch]:
        return [
            Stretch(start.payload.activity, start.at, _length(start, end))
            for start, end in pairwise(self.events)
            if start.payload.activity != "pause"
        ]


def _length(start: Event, end: Event) -> timedelta:
    if end.payload.stretch_seconds is None:
        return max(end.at - start.at, timedelta())
    return timedelta(seconds=end.payload.stretch_seconds)


def unreported_runs(history: list[Event | None]) -> list[Run]:
    """The runs that no report ends. In the history, None stands for an accepted report."""
    runs = []
    events: list[Event] = []
    for event in history:
        if event is None:
            events = []
            continue
        if event.payload.starts_timer and events:
            runs.append(Run(events))
            events = []
        events.append(event)
    return [*runs, Run(events)] if events else runs

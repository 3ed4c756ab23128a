"""This program beside an earlier release, each with its own server, in turns on the same work."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import screens, table
from .lab import Lab, cost
from .links import Link
from .product import Device, Office, check_arrival, offline_with
from .race import WORKS
from .terminal import Terminal
from .workload import Workload

SYNC_TURNS = 9
SCREEN_TURNS = 61
# Every release ends the screen of jobs with the same hint.
JOB_LIST = r"(?s)J-\d+.*Enter open"

# One run of one program, which gives its figures by name.
Trial = Callable[[], dict[str, float]]


def syncing(lab: Lab, name: str) -> Trial:
    """Each run starts from a copy of the same terminal and server."""
    work = WORKS[name].make(lab.generator())
    prepared = Office.serving(lab, work)
    offline, link = offline_with(lab, prepared, work)
    prepared.child.finish()
    return partial(sync_copy, lab, work, prepared, offline, link)


def sync_copy(
    lab: Lab, work: Workload, prepared: Office, offline: Device, link: Link
) -> dict[str, float]:
    with lab.scope() as inner:
        office = Office(inner, prepared)
        device = offline.copy(inner)
        link.shape("3g")
        spent = cost(*device.command, "sync", "--timeout", 240)
        carried = link.shape("clear")
        check_arrival(office, device, work)
    return {
        "seconds": spent.seconds,
        "the terminal's processor, s": spent.processor_seconds,
        "peak MB": spent.megabytes,
        "KB up": carried["bytes_up"] / 1000,
        "KB down": carried["bytes_down"] / 1000,
    }


def on_screen(lab: Lab) -> Trial:
    work = Workload(synced=lab.generator().jobs(10_000).download)
    device, link = offline_with(lab, Office.serving(lab, work), work)
    link.shape("down")
    return partial(start_and_step, lab, device)


def start_and_step(lab: Lab, device: Device) -> dict[str, float]:
    with lab.scope() as inner:
        terminal = Terminal(inner, device.command)
        start = terminal.until(JOB_LIST).milliseconds
        terminal.settled()
        steps = [terminal.send(screens.DOWN).settled(0.02).milliseconds for _ in range(9)]
    return {"start, ms": start, "key to paint, ms": statistics.median(steps)}


def compare(title: str, before: Trial, now: Trial, turns: int) -> Iterator[list[str]]:
    runs = [(before(), now()) for _ in range(turns)]
    for name in runs[0][0]:
        medians = (statistics.median(run[name] for run in side) for side in zip(*runs, strict=True))
        yield [f"{title}: {name}", *(f"{median:.2f}" for median in medians)]


def measure(lab: Lab, earlier: Path) -> None:
    labs = (replace(lab, binary=earlier), lab)
    rows: list[list[str]] = []
    for name in ("backlog", "pull"):
        before, now = (syncing(each, name) for each in labs)
        rows += compare(WORKS[name].words, before, now, SYNC_TURNS)
    before, now = map(on_screen, labs)
    rows += compare("10,000 jobs", before, now, SCREEN_TURNS)
    table.show("Medians beside the earlier program, on 3g", ["Measure", "Before", "Now"], rows)

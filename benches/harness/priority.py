"""What matters most goes first: today's jobs before the rest, and commands before photos."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from . import table
from .lab import Failure, Lab
from .product import Device, Serving, offline_with
from .race import LINKS
from .table import Target

POLL_SECONDS = 0.05
NOTES = 6
# The server goes on with a pull that was cut short, and the next pull would wait for it.
SETTLE_SECONDS = 4


def seconds_until(condition: Callable[[], bool], began: float) -> float:
    while not condition():
        if time.perf_counter() - began > 60:
            raise Failure("nothing arrived in a minute")
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - began


def todays_jobs(lab: Lab, serving: Serving, profile: str) -> Callable[[], Target]:
    work = lab.generator().jobs(5000)
    today = work.download[0]["scheduled_at"][:10]
    due = {job["number"] for job in work.download if job["scheduled_at"].startswith(today)}
    device, link = offline_with(lab, serving(lab, work), work)

    def go() -> Target:
        time.sleep(SETTLE_SECONDS)
        allowed = 2 * link.shape(profile)["round_trip"] + 1
        with lab.scope() as inner:
            began = time.perf_counter()
            inner.start([*device.command, "sync"])
            took = seconds_until(
                lambda: due <= {j["number"] for j in device.list_of("jobs")}, began
            )
        measure = f"Today's {len(due)} jobs, of 5,000, on {profile}"
        return Target(measure, f"{took:.2f} s", f"{allowed:.1f} s", took <= allowed)

    return go


def overtaking(lab: Lab, serving: Serving) -> Callable[[], Target]:
    """Notes on another job: one queued before the link returns, the rest while photos go up."""
    make = lab.generator()
    work = make.reports(10, photos=2)
    work.synced.append(make.job() | {"number": "J-1"})
    device, link = offline_with(lab, serving(lab, work), work)

    def go() -> Target:
        link.shape("3g")
        times = []
        with lab.scope() as inner:
            for index in range(NOTES):
                began = time.perf_counter()
                device.run("note", "J-1", f"Gate code {index}")
                if index == 0:
                    inner.start([*device.command, "sync"])
                times.append(seconds_until(partial(notes_are_confirmed, device), began))
                time.sleep(1.5)
        measure = f"A command behind 20 MB of photos on 3g, worst of {NOTES}"
        return Target(measure, f"{max(times):.2f} s", "3 s", max(times) <= 3)

    return go


def notes_are_confirmed(device: Device) -> bool:
    return all(item["command_type"] != "add_note" for item in device.list_of("outbox"))


def measure(lab: Lab, title: str, serving: Serving) -> None:
    pulls = [todays_jobs(lab, serving, profile) for profile in LINKS]
    notes = overtaking(lab, serving)
    with ThreadPoolExecutor(1) as pool:
        overtaken = pool.submit(notes)
        table.show_targets(
            f"What goes first: {title}", [*(go() for go in pulls), overtaken.result()]
        )

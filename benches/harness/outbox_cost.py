"""Processor time for each item that is sent, with 1,000 waiting and with ten times as many.

The link is clear, and only the terminal's process is counted. Each outbox is sent twice from the
same beginning: by `jobsheet sync`, and by the full-screen client with its job list showing.
"""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import table
from .lab import Lab, cost, require
from .product import Device, Office
from .table import Target
from .terminal import Terminal
from .workload import Workload

ITEMS = 1000
FILES_A_REPORT = 9
FILE_BYTES = 20_000
# What "flat" allows for deeper indexes and for noise.
ALLOWED = 1.3
LONGEST_SECONDS = 280
UNSENT = ("pending", "sending", "retry_wait")


@dataclass(frozen=True)
class Backlog:
    items: int
    reports: int
    device: Device


def backlogs(lab: Lab, office: Office, files: int) -> list[Backlog]:
    """The same terminal, once it has made 1,000 items and once it has made 10,000."""
    make = lab.generator()
    reports = ITEMS // (1 + files)
    work = make.reports(10 * reports)
    for report in work.reports:
        report["photos"] = [make.photo(FILE_BYTES) for _ in range(files)]
    office.add_form("service", photos=files)
    office.assign(work.synced)
    device = Device.enrol(lab, office.enrolment(office.address))
    device.run("sync")
    device.queue(Workload(work.synced, work.upload[:reports]))
    usual = Backlog(ITEMS, reports, device.copy(lab))
    device.queue(Workload(work.synced, work.upload[reports:]))
    return [usual, Backlog(10 * ITEMS, 10 * reports, device)]


def by_command(_lab: Lab, device: Device) -> float:
    return cost(*device.command, "sync", "--timeout", LONGEST_SECONDS).processor_seconds


def by_screen(lab: Lab, device: Device) -> float:
    terminal = Terminal(lab, device.command)
    terminal.until(r"J-\d+")
    began = time.perf_counter()
    while any(device.list_of("status")["counts"][state] for state in UNSENT):
        require(time.perf_counter() - began < LONGEST_SECONDS, "the outbox was not sent")
        pause = time.perf_counter() + 0.5
        while terminal.read(pause - time.perf_counter()):
            pass
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


Sender = Callable[[Lab, Device], float]


def per_item(lab: Lab, saved: Office, backlog: Backlog, send: Sender) -> float:
    """In milliseconds. The server starts from a copy of `saved`, at the same address."""
    with lab.scope() as inner:
        office = Office(inner, saved)
        seconds = send(inner, backlog.device.copy(inner))
        require(len(office.reports()) == backlog.reports, "reports were lost or doubled")
    return 1000 * seconds / backlog.items


def measure(lab: Lab) -> None:
    targets = []
    for what, files in (("reports", 0), ("reports and their files", FILES_A_REPORT)):
        office = Office(lab)
        both = backlogs(lab, office, files)
        office.child.finish()
        for how, send in (("`sync`", by_command), ("a screen", by_screen)):
            usual, tenfold = (per_item(lab, office, backlog, send) for backlog in both)
            figure = f"{usual:.2f} ms, then {tenfold:.2f} ms: {tenfold / usual:.2f}x"
            is_flat = tenfold <= ALLOWED * usual
            targets.append(Target(f"Of {what}, by {how}", figure, f"Within {ALLOWED}x", is_flat))
    table.show_targets("Processor time per item, at 1,000 and at 10,000", targets)

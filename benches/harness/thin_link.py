"""Text behind uploads, at 20 kbit/s with a deep buffer in the modem, beside the same text alone."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from packetlink import Shape

from .lab import Lab, require
from .links import PacketLink
from .product import Device, Office, offline_behind
from .table import Target
from .waits import Race, side_by_side
from .workload import Workload

KBIT = 20
# The round trip and the modem's buffer, in seconds.
LINKS = [(0.6, 8), (0.6, 20), (0.1, 20)]
FILES = 3
FILE_BYTES = 500_000
REPORTS = 5
# Seconds from the start of the sync. The first comes before the link has been measured.
NOTES_AT = (2, 13, 23, 34, 46)
ALLOWED = 2
LONGEST_SECONDS = 120


def staged(lab: Lab, texts: int, files: int) -> tuple[Device, PacketLink]:
    """Reports of text, and then one with the files. The job J-1 is left for notes."""
    make = lab.generator()
    work = make.reports(texts + 1)
    with_files = work.upload.pop()
    if files:
        photos = [make.photo(FILE_BYTES) for _ in range(files)]
        work.upload.append(with_files | {"photos": photos})
    work = Workload([*work.synced, make.job() | {"number": "J-1"}], work.upload)
    office = Office.serving(lab, work)
    link = PacketLink(lab, office.port)
    return offline_behind(lab, link, office, work), link


def seconds_until_confirmed(device: Device, began: float) -> float:
    """Of the text. The outbox is listed only after it has changed, which spares the processor."""
    bell = device.folder / "data/store/changed.bell"
    changed_at = 0.0
    while time.time() < began + LONGEST_SECONDS:
        if (latest := bell.stat().st_mtime) > changed_at:
            changed_at = latest
            if all(item["transfer"] for item in device.list_of("outbox")):
                return bell.stat().st_mtime - began
        time.sleep(0.02)
    return LONGEST_SECONDS


def queued_before(lab: Lab, shape: Shape, files: int) -> Callable[[], list[float]]:
    device, link = staged(lab, REPORTS, files)

    def go() -> list[float]:
        link.shape(shape)
        with lab.scope() as inner:
            began = time.time()
            inner.start([*device.command, "sync", "--timeout", LONGEST_SECONDS])
            return [seconds_until_confirmed(device, began)]

    return go


def written_meanwhile(lab: Lab, shape: Shape, files: int) -> Callable[[], list[float]]:
    device, link = staged(lab, 0, files)

    def note_at(moment: float) -> float:
        time.sleep(max(0, moment - time.time()))
        device.run("note", "J-1", "The gate is locked, and nobody answers the phone.")
        return seconds_until_confirmed(device, time.time())

    def go() -> list[float]:
        link.shape(shape)
        with lab.scope() as inner:
            began = time.time()
            inner.start([*device.command, "sync", "--watch"])
            times = [note_at(began + seconds) for seconds in NOTES_AT]
            used = link.shape(shape)["bytes_up"] / (time.time() - began) / (KBIT * 125)
        require(used > 0.6 or not files, f"the files used only {used:.0%} of the link")
        return times

    return go


def compare(
    lab: Lab, shape: Shape, what: str, stage: Callable[[Lab, Shape, int], Callable[[], list[float]]]
) -> Callable[[], Target]:
    runs = [stage(lab, shape, FILES), stage(lab, shape, 0)]

    def go() -> Target:
        behind, alone = side_by_side(runs)
        ratio = max(ours / usual for ours, usual in zip(behind, alone, strict=True))
        measure = f"{what}: {KBIT} kbit/s, round trip {shape.round_trip} s, buffer {shape.buffer} s"
        times = f"{statistics.median(behind):.1f} s; alone {statistics.median(alone):.1f} s"
        worst = "at worst " if len(alone) > 1 else ""
        return Target(measure, f"{times}: {worst}{ratio:.2f}x", "Within 2x", ratio <= ALLOWED)

    return go


def row(lab: Lab) -> Race:
    shapes = [Shape(round_trip, KBIT, KBIT, buffer=buffer) for round_trip, buffer in LINKS]
    cells = [
        compare(lab, shape, what, stage)
        for what, stage in [
            ("Five reports queued with files", queued_before),
            ("Notes written mid-upload", written_meanwhile),
        ]
        for shape in shapes
    ]
    return partial(side_by_side, cells, 1.7)

"""A report with four real photos on `3g`: when it is accepted, and when its originals are held.

Both clocks start when the link returns. tus sends the same four files, and no report.
"""

import hashlib
import random
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from . import race
from .lab import Lab, cost, require
from .product import Office, check_arrival, offline_with
from .table import Target
from .waits import Race, side_by_side
from .workload import Record, Workload

PHOTOS = 4
LINK = "3g"
ACCEPTED_TIMES_SOONER = 15
HELD_TIMES_SOONER = 1.2


def choose_photos(lab: Lab, folder: Path) -> list[Record]:
    """Four of the folder's JPEGs, by the seed. With fewer, some are used again."""
    found = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".jpg", ".jpeg"))
    require(bool(found), f"there is no JPEG in {folder}")
    random.Random(lab.seed).shuffle(found)
    copies, photos = lab.folder(), []
    for index in range(PHOTOS):
        # A last byte of its own makes each a different file.
        data = found[index % len(found)].read_bytes() + bytes([index])
        path = copies / f"{index}.jpg"
        path.write_bytes(data)
        digest = hashlib.sha256(data).hexdigest()
        photos.append({"id": str(index), "path": str(path), "bytes": len(data), "sha256": digest})
    return photos


def with_photos(work: Workload, photos: list[Record]) -> Workload:
    return replace(work, upload=[report | {"photos": photos} for report in work.reports])


def compared(measure: str, ours: float, theirs: float, wanted: float) -> Target:
    figure = f"{ours:.1f} s; tus {theirs:.1f} s ({theirs / ours:.2f}x)"
    return Target(measure, figure, f"{wanted}x", theirs / ours >= wanted)


def row(lab: Lab) -> Race:
    if lab.photos is None:
        return lambda: [Target("A report with four photos", "needs --photos DIR", "", met=False)]
    work = with_photos(lab.generator(0).reports(1), choose_photos(lab, lab.photos))
    office = Office.serving(lab, work)
    device, link = offline_with(lab, office, work)
    tus = race.tus(lab, work, LINK)

    def run_jobsheet() -> tuple[float, float]:
        link.shape(LINK)
        began = time.time()
        held = cost(*device.command, "sync", "--timeout", 900).seconds
        received = datetime.fromisoformat(office.reports()[0]["received_at"])
        return received.timestamp() - began, held

    def run_tus() -> tuple[float, float]:
        tus.link.shape(LINK)
        seconds = tus.go().seconds
        return seconds, seconds

    def go() -> list[Target]:
        (accepted, held), (theirs, _) = side_by_side([run_jobsheet, run_tus])
        tus.check()
        check_arrival(office, device, work)
        files = office.reports()[0]["files"]
        require(all(file["original"] == "held" for file in files), "an original is missing")
        megabytes = sum(photo["bytes"] for photo in work.photos) / 1e6
        report = f"A report with four photos ({megabytes:.1f} MB) is accepted, {LINK}"
        return [
            compared(report, accepted, theirs, ACCEPTED_TIMES_SOONER),
            compared("Its originals are all held", held, theirs, HELD_TIMES_SOONER),
        ]

    return go

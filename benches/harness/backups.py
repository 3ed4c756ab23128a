"""What an automatic backup costs a server that holds 5 GB of photos, and whether syncs notice."""

import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from . import table
from .lab import Lab, cost, require
from .product import Device, Office
from .table import Target

PHOTO_BYTES = 2_200_000
PHOTOS_IN_A_REPORT = 4
REPORTS = 570
LATER_REPORTS = 5
# Syncs are timed in so many turns with backups and without, one after the other.
TURNS = 4
SYNCS_IN_A_TURN = 50


def report_with_photos(device: Device, number: int, dice: random.Random) -> None:
    report = device.folder / "report.json"
    report.write_text(json.dumps({"outcome": "completed", "notes": f"Report {number}"}))
    attached = []
    for index in range(PHOTOS_IN_A_REPORT):
        photo = device.folder / f"{index}.jpg"
        photo.write_bytes(b"\xff\xd8\xff\xe0" + dice.randbytes(PHOTO_BYTES))
        attached.append(f"--attach=photos={photo}")
    device.run("report", f"J-{number}", "--file", report, *attached)
    device.run("sync", "--timeout", "120")


def time_syncs(device: Device) -> list[float]:
    """Milliseconds for `jobsheet sync` with one note to send, from its start to its exit."""
    times = []
    for _ in range(SYNCS_IN_A_TURN):
        device.run("note", "N-1", "Gate code 1142")
        began = time.perf_counter()
        device.run("sync")
        times.append((time.perf_counter() - began) * 1000)
    return times


def time_syncs_during_backups(office: Office, device: Device) -> list[float]:
    """Backups follow each other with no pause, which is far more than a server takes."""
    finished = Event()

    def back_up() -> None:
        while not finished.is_set():
            office.run("backup")

    with ThreadPoolExecutor(1) as pool:
        backups = pool.submit(back_up)
        try:
            return time_syncs(device)
        finally:
            finished.set()
            backups.result()


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, p99 {table.percentile(times, 0.99):.0f} ms"


def measure(lab: Lab) -> None:
    office = Office(lab)
    jobs = [{"number": f"J-{number}"} for number in range(REPORTS + LATER_REPORTS)]
    jobs.append({"number": "N-1", "technician": "ben"})
    office.assign([{"title": "Service", "form": ""} | job for job in jobs])
    photographer = Device.enrol(lab, office.enrolment(office.address))
    note_taker = Device.enrol(lab, office.enrolment(office.address, "ben"))
    for device in (photographer, note_taker):
        device.run("sync")

    dice = random.Random(lab.seed)
    for number in range(REPORTS):
        report_with_photos(photographer, number, dice)
    office.run("backup")
    held = sum(file["bytes"] for report in office.reports() for file in report["files"])
    require(held >= 5e9, "the server holds less than 5 GB")

    next_backups = []
    for number in range(REPORTS, REPORTS + LATER_REPORTS):
        report_with_photos(photographer, number, dice)
        next_backups.append(cost(*office.command, "backup").seconds)
    whole = cost(*office.command, "backup", lab.folder() / "whole.db").seconds
    checked = cost(*office.command, "check").seconds

    alone: list[float] = []
    during: list[float] = []
    for _ in range(TURNS):
        alone += time_syncs(note_taker)
        during += time_syncs_during_backups(office, note_taker)
    slowdown = statistics.median(during) / statistics.median(alone)

    worst = max(next_backups)
    targets = [
        Target(
            f"The next backup after one more report, worst of {LATER_REPORTS}",
            f"{worst:.2f} s; one self-contained file {whole:.0f} s ({whole / worst:.0f}x)",
            "2 s",
            worst < 2,
        ),
        Target(
            "A sync during backups",
            f"{spread(during)}; with none, {spread(alone)} ({slowdown:.2f}x)",
            "1.25x",
            slowdown <= 1.25,
        ),
    ]
    table.show_targets(f"Backups, with {held / 1e9:.1f} GB of photos held", targets)
    print(f"\n`server check` read them and their copies in {checked:.0f} s.")

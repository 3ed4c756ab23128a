"""Many real clients, each with a day's work, syncing at once through nginx."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .office import Worker, effects, photos
from .terminal import Client, finish

JOBS_A_DAY = 10
COMMANDS_A_DAY = 3 * JOBS_A_DAY


class Day:
    """One technician, back in range with a day's work queued."""

    def __init__(self, folder: Path, photo_bytes: int) -> None:
        worker = Worker()
        self.orders = worker.assign(JOBS_A_DAY, sites=3)
        self.client = Client(folder, worker)
        self.photo_bytes = photo_bytes

    def work(self) -> None:
        finish(self.client.sync())
        self.due = self.client.work(self.orders, self.photo_bytes)

    def verify(self) -> None:
        """Fails if anything is lost or doubled."""
        found = effects(self.orders)
        if found != self.due:
            raise AssertionError(f"Odoo has {found}, but {self.due} were sent")
        if self.photo_bytes and photos(self.orders) != [self.client.photo]:
            raise AssertionError("the photo's bytes differ")


def prepare(folder: Path, devices: int, photo_bytes: int = 0) -> list[Day]:
    days = [Day(folder, photo_bytes) for _ in range(devices)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Day.work, days))
    return days


def sync_at_once(days: list[Day]) -> float:
    """The seconds until the last device has all confirmed."""
    began = time.monotonic()
    processes = [day.client.sync() for day in days]
    try:
        for process in processes:
            finish(process)
    finally:
        for process in processes:
            process.kill()
    return time.monotonic() - began

"""An office and a terminal that have been in use for a while, at a chosen size."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from . import form
from .lab import Argument, Lab
from .links import Link
from .product import Device, Office, offline_with
from .workload import Generator, Record, Workload

JOBS = 10_000
CONFIRMED = 300
WAITING = 100
FILE_BYTES = 10_000_000
LONG_FORM_JOBS = 20
MESSAGES = 50
DOCUMENTS = 5
DOCUMENT_BYTES = 100_000
DAYS_WORKED = 20
STOCK_LINES = 300
STOCK_SKU = "V-0"

# A command whose work is the same at both sizes may still pay for deeper indexes and for noise.
SAME, TENFOLD = 2, 13
# A name, by how much it may grow, and the command. Those of one name are the same work again.
Step = tuple[str, int, list[Argument]]


@dataclass(frozen=True)
class Depot:
    """`times` the usual amount of everything. The outbox has yet to be sent."""

    times: int
    office: Office
    device: Device
    # The device as it was before any work was done on it.
    untouched: Device
    link: Link
    make: Generator
    jobs: list[Record]
    file: Record

    @classmethod
    def fill(cls, lab: Lab, times: int) -> "Depot":
        make, office = lab.generator(), Office(lab)
        jobs = make.jobs(JOBS * times).download
        for job in jobs[:LONG_FORM_JOBS]:
            job["form"] = "long"
        office.add_form("long", times)
        office.assign(jobs)
        reports = [make.report(job) for job in jobs[-(CONFIRMED + WAITING) * times :]]
        device, link = offline_with(lab, office, Workload(jobs))
        file = make.photo(FILE_BYTES * times)
        depot = cls(times, office, device, device.copy(lab), link, make, jobs, file)
        depot.add_office_work()
        depot.add_attendance()
        device.queue(Workload(jobs, reports[WAITING * times :]))
        device.run("sync")
        device.queue(Workload(jobs, reports[: WAITING * times]))
        return depot

    def add_office_work(self) -> None:
        for job in self.jobs[500 : 500 + MESSAGES * self.times]:
            self.office.run("message", job["number"], self.make.prose(80))
        for _ in range(DOCUMENTS * self.times):
            self.office.run("attach", self.documented, self.make.photo(DOCUMENT_BYTES)["path"])
        self.office.run("import-stock", self.stock_sheet(count=12))

    def add_attendance(self) -> None:
        for days_ago in range(DAYS_WORKED * self.times, 0, -1):
            day = date.today() - timedelta(days=days_ago)
            hours = [f"--from={day} 08:00", f"--until={day} 16:30"]
            self.device.run("add-attendance", *hours, "--reason=From the paper sheet")

    @property
    def documented(self) -> str:
        """The number of the job that has the documents. It is the second in the terminal's list."""
        urgent = [job for job in self.jobs if job["priority"] == "high"]
        return str(urgent[1]["number"])

    def stock_sheet(self, count: int) -> Path:
        path = self.office.folder / "stock.csv"
        lines = (f"amara,V-{n},{count}\n" for n in range(STOCK_LINES * self.times))
        path.write_text("technician,sku,quantity\n" + "".join(lines))
        return path

    def long_report(self, job: Record) -> Record:
        report = self.make.report(job)
        copies = form.suffixes(self.times)
        answers = {name + copy: a for name, a in report["answers"].items() for copy in copies}
        return report | {"answers": answers}

    def new_path(self) -> Path:
        return self.office.folder / self.make.id()

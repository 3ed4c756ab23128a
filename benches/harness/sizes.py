"""An office and a terminal that have been in use for a while, at a chosen size."""

from dataclasses import dataclass
from pathlib import Path

from . import form
from .lab import Lab
from .links import Link
from .product import Device, Office, offline_with
from .workload import Generator, Record, Workload

JOBS = 10_000
CONFIRMED = 300
WAITING = 100
FILE_BYTES = 10_000_000
LONG_FORM_JOBS = 20


@dataclass(frozen=True)
class Depot:
    """`times` the usual jobs, history, outbox, form and file. The outbox has yet to be sent."""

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
        untouched = device.copy(lab)
        device.queue(Workload(jobs, reports[WAITING * times :]))
        device.run("sync")
        device.queue(Workload(jobs, reports[: WAITING * times]))
        return cls(
            times, office, device, untouched, link, make, jobs, make.photo(FILE_BYTES * times)
        )

    def long_report(self, job: Record) -> Record:
        report = self.make.report(job)
        copies = form.suffixes(self.times)
        answers = {name + copy: a for name, a in report["answers"].items() for copy in copies}
        return report | {"answers": answers}

    def new_path(self) -> Path:
        return self.office.folder / self.make.id()

"""jobsheet as its users drive it: the release binary, through its command line."""

import csv
import json
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from . import form
from .lab import Argument, Lab, require, run
from .links import Link, link_to
from .workload import Record, Workload

JOB_FIELDS = [
    *("number", "title", "description", "customer", "address", "phone", "priority"),
    *("scheduled_at", "technician", "form"),
]


class Server(Protocol):
    """What the race needs of the built-in server or of Odoo, for one technician."""

    @property
    def port(self) -> int: ...

    def enrolment(self, address: str) -> list[str]:
        """The arguments of `jobsheet enroll`, for a device that reaches it at `address`."""

    def reports(self) -> list[Record]: ...


# Gives a server that holds the work's jobs.
Serving = Callable[[Lab, Workload], Server]


class Office:
    """The built-in server, running, with the service form."""

    def __init__(self, lab: Lab, earlier: "Office | None" = None) -> None:
        """With `earlier`, which has stopped, it starts from a copy of that one, at its address."""
        self.folder = lab.folder()
        if earlier:
            shutil.copytree(earlier.folder, self.folder, dirs_exist_ok=True)
        self.command: list[Argument] = [lab.binary, "--data-dir", self.folder / "data", "server"]
        self.scheme = lab.scheme
        address: str = earlier.address if earlier else "127.0.0.1:0"
        listen = ["--listen", address, *(["--tls"] if lab.tls else [])]
        self.child = lab.start([*self.command, "run", *listen])
        self.port = int(self.child.line().rpartition(":")[2])
        self.address: str = f"127.0.0.1:{self.port}"
        if not earlier:
            self.add_form("service")

    @classmethod
    def serving(cls, lab: Lab, work: Workload) -> "Office":
        office = cls(lab)
        photos = max((len(report["photos"]) for report in work.reports), default=0)
        if photos > form.USUAL_PHOTOS:
            office.add_form("service", photos=photos)
        office.assign(work.synced + work.download)
        return office

    def add_form(self, name: str, times: int = 1, photos: int = form.USUAL_PHOTOS) -> None:
        form.write(self.folder / f"{name}.xlsx", times, photos)
        self.run("add-form", self.folder / f"{name}.xlsx", "--name", name)

    def run(self, *arguments: Argument) -> str:
        return run(*self.command, *arguments)

    def list_of(self, what: str) -> list[Record]:
        return list(json.loads(self.run(what, "--json")))

    def job_sheet(self, jobs: list[Record]) -> Path:
        path = self.folder / "jobs.csv"
        with path.open("w", newline="") as file:
            sheet = csv.DictWriter(file, JOB_FIELDS, extrasaction="ignore")
            sheet.writeheader()
            sheet.writerows({"technician": "amara", "form": "service"} | job for job in jobs)
        return path

    def assign(self, jobs: list[Record]) -> None:
        self.run("import-jobs", self.job_sheet(jobs))

    def invite(self, technician: str) -> str:
        return self.run("invite", technician).strip()

    def enrolment(self, address: str, technician: str = "amara") -> list[str]:
        return [f"{self.scheme}://{address}", self.invite(technician)]

    def reports(self) -> list[Record]:
        return self.list_of("reports")


@dataclass(frozen=True)
class Device:
    """A terminal's data folder and key file."""

    binary: Path
    folder: Path
    # What puts its commands on the near side of its link.
    enter: Sequence[Argument] = ()

    @classmethod
    def enrol(cls, lab: Lab, enrolment: list[str], enter: Sequence[Argument] = ()) -> "Device":
        device = cls(lab.binary, lab.folder(), enter)
        device.run("enroll", *enrolment)
        return device

    @property
    def command(self) -> list[Argument]:
        store: list[Argument] = ["--data-dir", self.folder / "data"]
        return [*self.enter, self.binary, *store, "--key-file", self.folder / "key"]

    def run(self, *arguments: Argument) -> str:
        return run(*self.command, *arguments).strip()

    def list_of(self, what: str, *options: str) -> Any:
        return json.loads(self.run(what, "--json", *options))

    def copy(self, lab: Lab) -> "Device":
        return replace(self, folder=shutil.copytree(self.folder, lab.folder() / "copy"))

    def report_arguments(self, number: str, report: Record) -> list[Argument]:
        path = self.folder / "report.json"
        path.write_text(json.dumps(report_file(report)))
        photos = enumerate(report["photos"], start=1)
        attached = [f"--attach=photo_{index}={photo['path']}" for index, photo in photos]
        return ["report", number, "--file", path, *attached]

    def queue(self, work: Workload) -> None:
        """Does the work offline, a command at a time."""
        names = {job["id"]: job["number"] for job in work.synced}
        for record in work.upload:
            match record["type"]:
                case "start":
                    self.run("start", names[record["job_id"]])
                case "report":
                    self.run(*self.report_arguments(names[record["job_id"]], record))
                case "contact":
                    details = options(record, "name", "phone", "email", "address")
                    names[record["id"]] = self.run("contact", "add", *details)
                case _:
                    details = options(record, "title", "description")
                    self.run("follow-up", "--contact", names[record["contact_id"]], *details)


def report_file(report: Record) -> Record:
    return {"outcome": "completed", **{key: report[key] for key in ("answers", "notes", "parts")}}


def options(record: Record, *keys: str) -> list[str]:
    return [f"--{key}={record[key]}" for key in keys]


def offline_with(lab: Lab, server: Server, work: Workload) -> tuple[Device, Link]:
    """A device that was in step with the server, and has since done `work` without a link."""
    link = link_to(lab, server.port)
    return offline_behind(lab, link, server, work), link


def offline_behind(lab: Lab, link: Link, server: Server, work: Workload) -> Device:
    """The same, for a row that has made its own link."""
    device = Device.enrol(lab, server.enrolment(link.address), link.enter)
    if work.synced:
        device.run("sync")
    device.queue(work)
    return device


def check_arrival(server: Server, device: Device, work: Workload) -> None:
    """Every report is at the server once, with its photos, and every job is on the device."""
    held = server.reports()
    notes = Counter(report["notes"] for report in held)
    require(notes == Counter(r["notes"] for r in work.reports), "reports were lost or doubled")
    digests = sorted(file["sha256"] for report in held for file in report["files"])
    require(digests == sorted(photo["sha256"] for photo in work.photos), "photos were altered")
    numbers = {job["number"] for job in device.list_of("jobs")}
    require(all(job["number"] in numbers for job in work.download), "jobs were not pulled")

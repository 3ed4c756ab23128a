"""Odoo behind nginx, with TLS: a lab that `odoo/lab proxy` has started, as a server to race."""

import html
import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from checks import office

from . import form
from .lab import Lab, cost, require
from .product import Server
from .workload import Record, Workload

# Each call stays far inside a worker's time limit.
AT_ONCE = 250


def create(model: str, rows: list[Record]) -> Iterator[int]:
    for at in range(0, len(rows), AT_ONCE):
        quietly = {"tracking_disable": True}
        yield from office.call(model, "create", vals_list=rows[at : at + AT_ONCE], context=quietly)


@dataclass
class Technician:
    """What one technician sees of the lab."""

    worker: office.Worker = field(default_factory=office.Worker)

    @property
    def port(self) -> int:
        return int(os.environ["ODOO_PROXY_URL"].rpartition(":")[2])

    def enrolment(self, address: str) -> list[str]:
        trust = ["--ca-file", os.environ["ODOO_PROXY_CERTIFICATE"]]
        return [f"https://{address}", self.worker.invite(), *trust]

    def reports(self) -> list[Record]:
        theirs = [("order_id.person_id", "=", self.worker.id)]
        files = {file["id"]: file for file in office.read("jobsheet.file", theirs, "sha256")}
        reports = office.read("jobsheet.report", theirs, "notes", "file_ids")
        return [r | {"files": [files[file] for file in r["file_ids"]]} for r in reports]


class Odoo:
    """Making orders is slow, so sites are shared, and so is a technician who only pulls."""

    def __init__(self, lab: Lab) -> None:
        require("ODOO_PROXY_URL" in os.environ, "start a lab first: see docs/benchmarks.md")
        require(not lab.packets, "the lab's certificate is for loopback, so use the modelled link")
        path = lab.folder() / "service.xlsx"
        form.write(path)
        publishing = cost(lab.binary, "form", "publish", path, "--name", "service")
        print(f"`form publish` took {publishing.seconds:.2f} s.")
        self.form = office.read("jobsheet.form", [("name", "=", "service")], "id")[0]["id"]
        self.sites: dict[str, int] = {}
        self.pullers: dict[str, Technician] = {}

    def serving(self, _lab: Lab, work: Workload) -> Server:
        if not work.download:
            return self.technician(work.synced)
        first = work.download[0]["id"]
        if first not in self.pullers:
            self.pullers[first] = self.technician(work.download)
        return self.pullers[first]

    def technician(self, jobs: list[Record]) -> Technician:
        new = [job for job in jobs if job["contact_id"] not in self.sites]
        sites = [{"name": j["customer"], "street": j["address"], "phone": j["phone"]} for j in new]
        made = create("fsm.location", sites)
        self.sites |= zip((job["contact_id"] for job in new), made, strict=True)
        technician = Technician()
        list(create("fsm.order", [self.order(job, technician) for job in jobs]))
        return technician

    def order(self, job: Record, technician: Technician) -> Record:
        return {
            "name": job["number"],
            "person_id": technician.worker.id,
            "jobsheet_title": job["title"],
            "description": f"<p>{html.escape(job['description'])}</p>",
            "location_id": self.sites[job["contact_id"]],
            "jobsheet_form_id": self.form,
            "scheduled_date_start": job["scheduled_at"].replace("T", " ").removesuffix("Z"),
        }

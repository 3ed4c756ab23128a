"""Fetching a document, beside curl on the same link, and a note that is sent in the middle of it.

curl gets the same bytes from the same server in one request. jobsheet's time also includes the
pull that tells it of the document, and storing that encrypted.
"""

import hashlib
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from uuid import uuid4

from .lab import Argument, Lab, cost, require, run
from .links import Link, link_to
from .product import Device, Office
from .table import Target
from .waits import Race, side_by_side

ALLOWED = 1.25
# What a note may wait for a download, beyond its own time on an idle link.
ALLOWED_DELAY_SECONDS = 2.0
JOB = {"number": "WO-1", "title": "Service"}
CELLS = {"3g": 6_000_000, "edge": 1_000_000, "sat": 1_500_000}


@dataclass(frozen=True)
class Site:
    """A terminal that is in step with its server, behind a link."""

    office: Office
    link: Link
    device: Device

    @classmethod
    def stage(cls, lab: Lab) -> "Site":
        office = Office(lab)
        office.assign([JOB])
        link = link_to(lab, office.port)
        device = Device.enrol(lab, office.enrolment(link.address), link.enter)
        device.run("sync")
        return cls(office, link, device)

    def attach(self, size: int) -> None:
        path = self.office.folder / "manual.pdf"
        path.write_bytes(random.Random(size).randbytes(size))
        self.office.run("attach", JOB["number"], path)

    def state(self) -> str:
        return str(json.loads(self.device.run("documents", JOB["number"], "--json"))[0]["state"])


def jobsheet(lab: Lab, profile: str, size: int) -> Callable[[], float]:
    site = Site.stage(lab)
    site.attach(size)

    def go() -> float:
        site.link.shape(profile)
        seconds = cost(*site.device.command, "sync", "--timeout", 300).seconds
        require(site.state() == "held", "the document did not arrive")
        return seconds

    return go


def curl(lab: Lab, profile: str, size: int) -> Callable[[], float]:
    site = Site.stage(lab)
    site.attach(size)
    document = site.office.list_of("documents")[0]
    # The server's certificate is of its own making, and curl cannot pin it as a terminal does.
    program: list[Argument] = [*site.link.enter, "curl", "--fail", "--silent", "--insecure"]
    program += ["--noproxy", "*"]
    base = f"{lab.scheme}://{site.link.address}/jobsheet/v1"
    token = uuid4().hex
    enrolment = {
        "code": site.office.invite("amara"),
        "device_id": str(uuid4()),
        "device_name": "curl",
        "token_sha256": hashlib.sha256(token.encode()).hexdigest(),
    }
    run(*program, "--json", json.dumps(enrolment), f"{base}/enroll")
    saved = site.office.folder / "fetched"

    def go() -> float:
        site.link.shape(profile)
        url = f"{base}/files/{document['id']}"
        seconds = cost(*program, "--oauth2-bearer", token, "--output", saved, url).seconds
        digest = hashlib.sha256(saved.read_bytes()).hexdigest()
        require(digest == document["sha256"], "curl got another file")
        return seconds

    return go


def race(lab: Lab, profile: str, size: int) -> Callable[[], Target]:
    cells = [jobsheet(lab, profile, size), curl(lab, profile, size)]

    def go() -> Target:
        ours, theirs = side_by_side(cells)
        figure = f"{ours:.1f} s; curl {theirs:.1f} s: {ours / theirs:.2f}x"
        measure = f"A document of {size / 1e6:g} MB on {profile}"
        return Target(measure, figure, f"Within {ALLOWED}x", ours / theirs <= ALLOWED)

    return go


def note_seconds(site: Site) -> float:
    """From queueing a note until the terminal has its receipt."""
    site.device.run("note", JOB["number"], "On site")
    began = time.monotonic()
    while site.device.list_of("outbox"):
        require(time.monotonic() - began < 60, "the note was not confirmed")
        time.sleep(0.05)
    return time.monotonic() - began


def note_during_download(lab: Lab, profile: str) -> Callable[[], Target]:
    site = Site.stage(lab)

    def go() -> Target:
        site.link.shape(profile)
        lab.start([*site.device.command, "sync", "--watch"])
        time.sleep(8)
        idle = note_seconds(site)
        site.attach(20_000_000)
        busy = []
        for _ in range(3):
            time.sleep(9)
            busy.append(note_seconds(site))
        require(site.state() == "coming", "the download was not under way")
        figure = f"{max(busy):.1f} s at worst; {idle:.1f} s on an idle link"
        is_met = max(busy) - idle <= ALLOWED_DELAY_SECONDS
        goal = f"Within {ALLOWED_DELAY_SECONDS:g} s of that"
        return Target(f"A note during a download on {profile}", figure, goal, is_met)

    return go


def row(lab: Lab) -> Race:
    cells = [race(lab, profile, size) for profile, size in CELLS.items()]
    cells += [note_during_download(lab, profile) for profile in ("3g", "edge")]
    return partial(side_by_side, cells, 1)

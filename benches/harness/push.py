"""Word from the office, a link that comes back, and a move to a new address.

jobsheet runs as `sync --watch`. Its clock stops when the terminal's store has committed, which is
when an open screen is told.
"""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from datetime import datetime

from . import peers, table
from .lab import Lab, cost, require
from .links import Link, PacketLink, link_to
from .product import Device, Office, check_arrival, offline_behind
from .table import Target
from .waits import Race, side_by_side
from .workload import Workload

CHANGES = 9
OUTAGES = 7
# Past the deadline of whatever was out when the link went.
OUTAGE_SECONDS = (60, 75)
IDLE_SECONDS = 600
# What a terminal that only polls uses in the same measurement, without and with packets' headers.
POLL_BYTES = 599
POLL_BYTES_IN_PACKETS = 872
MOVE_AFTER_SECONDS = (6, 10)


def wait_for(what: str, condition: Callable[[], object], every: float = 0.5) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        require(time.monotonic() < deadline, f"never saw {what}")
        time.sleep(every)


def last_commit(device: Device) -> float:
    """When the store last told its listeners of a change."""
    return next(device.folder.rglob("changed.bell")).stat().st_mtime


def spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"


class Watching:
    """A terminal that is in step with a server of its own, and will keep syncing."""

    def __init__(self, lab: Lab, work: Workload) -> None:
        self.lab = lab
        self.office = Office.serving(lab, work)
        self.link = link_to(lab, self.office.port)
        self.device = Device.enrol(lab, self.office.enrolment(self.link.address), self.link.enter)
        self.device.run("sync")

    def start(self) -> None:
        self.link.shape("3g")
        self.lab.start([*self.device.command, "sync", "--watch"])
        time.sleep(5)


def office_change(lab: Lab) -> Race:
    """Each clock starts before the office's write, so jobsheet's includes starting a process."""
    jobs = lab.generator().jobs(CHANGES).download
    ours = Watching(lab, lab.generator(1).reports(1))
    numbers = [f"NEW-{index}" for index in range(CHANGES)]
    given = zip(jobs, numbers, strict=True)
    ours.office.assign([job | {"number": number, "technician": "bo"} for job, number in given])

    couch = peers.CouchDb(lab)
    database = couch.database([])
    link = link_to(lab, peers.serve(lab, "gzip", port=couch.port)[1])
    options = {"store": lab.folder(), "database": database, "password": couch.password}
    pouch = peers.client(lab, link, "pouch", mode="live", batch=1000, **options)
    pouch.line()
    delivery: list[float] = []

    def assign(number: str) -> float:
        began = time.time()
        ours.office.run("assign", number, "amara")
        time.sleep(2)
        wait_for("the job", lambda: any(j["number"] == number for j in ours.device.list_of("jobs")))
        stored = last_commit(ours.device)
        (terminal,) = ours.office.list_of("devices")
        require(terminal["undelivered_jobs"] == 0, "the job does not count as delivered")
        delivery.append(datetime.fromisoformat(terminal["last_contact"]).timestamp() - stored)
        return stored - began

    def write(index: int) -> float:
        time.sleep(2)
        began = time.time()
        couch.call("POST", database, peers.document(jobs[index]))
        require(pouch.line() == jobs[index]["id"], "PouchDB got another record")
        return time.time() - began

    def go() -> list[Target]:
        link.shape("3g")
        ours.start()
        pairs = [(assign(number), write(index)) for index, number in enumerate(numbers)]
        own, peer = (statistics.median(times) for times in zip(*pairs, strict=True))
        figure = f"{own:.3f} s; live PouchDB {peer:.3f} s ({peer / own:.1f}x)"
        return [
            Target("A change at the office is on the terminal, 3g", figure, "2x", peer >= 2 * own),
            Target("It then counts as delivered", spread(delivery), "1 s", max(delivery) <= 1),
        ]

    return go


def stay_silent(link: Link, seconds: float) -> float:
    """Gives the time at which the link came back."""
    time.sleep(seconds)
    back = time.time()
    link.shape("3g")
    return back


def jobsheet_outage(lab: Lab, work: Workload, seconds: float) -> Callable[[], float]:
    terminal = Watching(lab, work)

    def go() -> float:
        terminal.start()
        terminal.link.shape("silent")
        terminal.device.queue(work)
        back = stay_silent(terminal.link, seconds)
        time.sleep(3)
        wait_for("the confirmation", lambda: not terminal.device.list_of("outbox"))
        check_arrival(terminal.office, terminal.device, work)
        return last_commit(terminal.device) - back

    return go


def rxdb_outage(lab: Lab, work: Workload, seconds: float) -> Callable[[], float]:
    """It has no connection open when the link goes, or it would wait on that for five minutes."""
    path = peers.workload_file(lab, work)
    link = link_to(lab, peers.serve(lab, "rxdb", workload=path)[1])
    client = peers.client(lab, link, "rxdb", workload=path, batch=1000, retry=5000)
    client.line()
    link.shape("down")

    def go() -> float:
        link.shape("silent")
        client.tell("go")
        back = stay_silent(link, seconds)
        client.line()
        return time.time() - back

    return go


def silent_outage(lab: Lab) -> Race:
    work = lab.generator().reports(1)
    chance = random.Random(lab.seed)
    lengths = [chance.uniform(*OUTAGE_SECONDS) for _ in range(OUTAGES)]
    stages = (jobsheet_outage, rxdb_outage)
    cells = [stage(lab, work, seconds) for stage in stages for seconds in lengths]

    def go() -> list[Target]:
        results = side_by_side(cells)
        own = results[:OUTAGES]
        figure = f"{spread(own)}; RxDB {spread(results[OUTAGES:])}"
        met = statistics.median(own) <= 1.5 and max(own) <= 3
        return [Target("A report is accepted after a silent outage, 3g", figure, "1.5 s, 3 s", met)]

    return go


def new_address(lab: Lab) -> Race:
    """How much longer an upload takes for a move. Only real packets have addresses."""
    work = lab.generator().reports(1, photos=2)
    move_after = random.Random(lab.seed).uniform(*MOVE_AFTER_SECONDS)

    def stage(*steps: str) -> Callable[[], float]:
        office = Office.serving(lab, work)
        link = PacketLink(lab, office.port)
        device = offline_behind(lab, link, office, work)

        def upload() -> float:
            link.shape("3g")
            return cost(*device.command, "sync", "--timeout", 240).seconds

        def disturb() -> float:
            time.sleep(move_after)
            if "move" in steps:
                link.move()
            if "sync now" in steps:
                device.run("sync", "--timeout", 240)
            return 0

        def go() -> float:
            seconds, _ = side_by_side([upload, disturb], gap=0)
            check_arrival(office, device, work)
            return seconds

        return go

    cells = [stage(), stage("move"), stage("move", "sync now")]

    def go() -> list[Target]:
        undisturbed, *moved = side_by_side(cells)
        alone, asked = (seconds - undisturbed for seconds in moved)
        figure = f'{alone:.1f} s more; with "sync now" {asked:.1f} s'
        return [Target("A new address, mid-upload, 3g", figure, "3 s", max(alone, asked) <= 3)]

    return go


def measure_idle(lab: Lab) -> None:
    poll = POLL_BYTES_IN_PACKETS if lab.packets else POLL_BYTES
    terminal = Watching(lab, lab.generator().reports(1))
    terminal.start()
    terminal.link.shape("3g")
    time.sleep(IDLE_SECONDS)
    counters = terminal.link.shape("3g")
    each = (counters["bytes_up"] + counters["bytes_down"]) * 30 / IDLE_SECONDS
    figure = f"{each:.0f} bytes; {counters['connections']} new connections"
    target = Target("Traffic in each 30 s", figure, f"{poll}, as a poll", each <= poll)
    table.show_targets("An idle terminal", [target])

"""A thousand terminals on one server: all waiting for changes, and all back from one outage.

All of it is on loopback, and bounded in count and time.
"""

import asyncio
import hashlib
import json
import os
import resource
import secrets
import signal
import ssl
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from . import table
from .lab import Lab, require
from .load import Connection, compact, offline_fleet, shared_out, sync_together
from .product import Office
from .table import Target

TERMINALS = 1000
HOLD_SECONDS = 40
# The server writes every third renewal down, so this takes in one of those from each terminal.
WATCHED_SECONDS = 3 * HOLD_SECONDS
OUTAGE_SECONDS = 30


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@dataclass
class Waiter:
    """Waits as a terminal does: on two connections in turn."""

    connections: list[Connection]
    cursor: str
    times_woken: int = 0

    @classmethod
    async def enrol(cls, office: Office, technician: str, code: str) -> "Waiter":
        # The server's certificate is its own, and it was started here a moment ago.
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
        token = secrets.token_hex(32)

        async def connect() -> Connection:
            secure = tls if office.scheme == "https" else None
            streams = await asyncio.open_connection("127.0.0.1", office.port, ssl=secure)
            return Connection(*streams, f"Bearer {token}")

        first, second = await connect(), await connect()
        request = {
            "code": code,
            "device_id": str(uuid.uuid4()),
            "device_name": technician,
            "token_sha256": hashlib.sha256(token.encode()).hexdigest(),
        }
        await first.post("/jobsheet/v1/enroll", compact(request))
        reply = await second.post("/jobsheet/v1/sync", compact({"cursor": None, "limit": 5000}))
        return cls([first, second], json.loads(reply)["cursor"])

    async def wait(self) -> None:
        while True:
            request = compact({"cursor": self.cursor, "seconds": HOLD_SECONDS})
            if reply := await self.connections[0].post("/jobsheet/v1/wait", request):
                self.cursor = json.loads(reply)["cursor"]
                self.times_woken += 1
            self.connections.reverse()


async def all_waiting(lab: Lab) -> list[Target]:
    office = Office(lab)
    jobs = shared_out(lab.generator().jobs(TERMINALS).download, TERMINALS)
    office.assign(jobs)
    codes = {job["technician"]: office.invite(job["technician"]) for job in jobs}
    waiters = []
    tasks = []
    for technician, code in codes.items():
        waiters.append(await Waiter.enrol(office, technician, code))
        tasks.append(asyncio.create_task(waiters[-1].wait()))
        # Their requests end at all moments, as a real fleet's do, and so share no commit.
        await asyncio.sleep(HOLD_SECONDS / TERMINALS)

    pid = office.child.process.pid
    before = processor_seconds(pid)
    await asyncio.sleep(WATCHED_SECONDS)
    share = (processor_seconds(pid) - before) / WATCHED_SECONDS
    megabytes = peak_megabytes(pid)

    await asyncio.to_thread(office.run, "cancel", jobs[7]["number"])
    await asyncio.sleep(2)
    woken = [index for index, waiter in enumerate(waiters) if waiter.times_woken]
    began = time.perf_counter()
    await asyncio.to_thread(office.add_form, "another")
    async with asyncio.timeout(HOLD_SECONDS):
        while sum(waiter.times_woken for waiter in waiters) < TERMINALS + len(woken):
            await asyncio.sleep(0.01)
    everyone = time.perf_counter() - began
    require(not any(task.done() for task in tasks), "a terminal stopped waiting")
    for task in tasks:
        task.cancel()

    held = f"{TERMINALS:,} held terminals"
    return [
        Target(f"{held}: memory", f"{megabytes:.0f} MB", "100 MB", megabytes < 100),
        Target(f"{held}: processor", f"{share:.1%} of a core", "2%", share < 0.02),
        Target("A change for one technician wakes", str(len(woken)), "Only theirs", woken == [7]),
        Target("A new form reaches all", f"{everyone:.1f} s", "Before a poll", everyone < 30),
    ]


def all_returning(lab: Lab) -> Target:
    """Real clients, each with a report. The server is frozen, so their pings pile up."""
    office, devices = offline_fleet(lab, TERMINALS)
    server = office.child.process
    server.send_signal(signal.SIGSTOP)
    clients = sync_together(lab, devices)
    time.sleep(OUTAGE_SECONDS)

    before = processor_seconds(server.pid)
    began = time.perf_counter()
    server.send_signal(signal.SIGCONT)
    confirmed = sum(client.wait() == 0 for client in clients)
    seconds = time.perf_counter() - began
    spent = processor_seconds(server.pid) - before
    jobs = [report["job"] for report in office.reports()]
    figure = (
        f"{confirmed:,} confirmed in {seconds:.1f} s; the server spent {spent:.1f} s "
        f"and {peak_megabytes(server.pid):.0f} MB"
    )
    met = confirmed == len(jobs) == len(set(jobs)) == TERMINALS
    return Target(f"{TERMINALS:,} return from a silent outage", figure, "All, once", met)


def measure(lab: Lab) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with lab.scope() as inner:
        targets = asyncio.run(all_waiting(inner))
    table.show_targets("A fleet that waits", targets)
    with lab.scope() as inner:
        table.show_targets("A fleet that returns", [all_returning(inner)])

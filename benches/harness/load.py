"""The server under load: many devices at once, all on loopback and bounded in count and time."""

import asyncio
import hashlib
import json
import secrets
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import cycle

from . import peers, table
from .lab import ENVIRONMENT, Lab, require
from .product import Device, Office, report_file
from .table import Target
from .workload import Record

DEVICES = 100
# Requests from each device, by the reports in a request.
ROUNDS = {1: 150, 30: 20}
RETURNING = 1000


@dataclass
class Connection:
    """The least HTTP client, so that making the load leaves the cores to the server."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    authorization: str

    @classmethod
    async def open(cls, port: int, authorization: str) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port), authorization)

    async def post(self, path: str, body: str) -> bytes:
        content = body.encode()
        head = (
            f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: {self.authorization}\r\n"
            f"Idempotency-Key: {secrets.token_hex(16)}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        reply = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        require(reply.startswith(b"http/1.1 2"), f"{path} was answered with {reply!r}")
        if reply.startswith(b"http/1.1 204"):
            return b""
        if b"content-length:" in reply:
            return await self.reader.readexactly(int(reply.split(b"content-length:")[1].split()[0]))
        return await self.reader.readuntil(b"0\r\n\r\n")


@dataclass
class Sender:
    """One device, with its batches made beforehand. `send` gives the next request's start."""

    connection: Connection
    path: str
    start: str
    batches: list[str]
    next_start: Callable[[bytes], str]

    async def run(self) -> None:
        for batch in self.batches:
            reply = await self.connection.post(self.path, f"{self.start}[{batch}]}}")
            self.start = self.next_start(reply)
        self.connection.writer.close()


async def seconds_for(senders: list[Sender]) -> float:
    began = time.perf_counter()
    async with asyncio.timeout(120):
        await asyncio.gather(*(sender.run() for sender in senders))
    return time.perf_counter() - began


def batches(items: list[str], size: int) -> list[str]:
    return [",".join(items[at : at + size]) for at in range(0, len(items), size)]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


async def couchdb_rate(lab: Lab, reports: Iterator[Record], size: int) -> float:
    """`_bulk_docs` with `new_edits` off, as replication sends it."""
    couch, each = peers.CouchDb(lab), size * ROUNDS[size]
    database, start = couch.database([], shards=2), '{"new_edits":false,"docs":'

    async def sender() -> Sender:
        fresh = ({"id": str(uuid.uuid4()), "_rev": f"1-{uuid.uuid4().hex}"} for _ in range(each))
        docs = [compact(peers.document(next(reports) | names)) for names in fresh]
        connection = await Connection.open(couch.port, couch.authorization)
        return Sender(
            connection, f"/{database}/_bulk_docs", start, batches(docs, size), lambda _: start
        )

    seconds = await seconds_for([await sender() for _ in range(DEVICES)])
    require(couch.count(database) == DEVICES * each, "CouchDB fell short")
    return DEVICES * each / seconds


def sync_start(reply: bytes) -> str:
    return f'{{"cursor":"{json.loads(reply)["cursor"]}","limit":5000,"commands":'


async def enrol(office: Office, technician: str) -> tuple[Connection, bytes, list[Record], str]:
    """A device that speaks the protocol: its connection, last reply, jobs and form."""
    token = secrets.token_hex(32)
    connection = await Connection.open(office.port, f"Bearer {token}")
    request = {
        "code": office.invite(technician),
        "device_id": str(uuid.uuid4()),
        "device_name": technician,
        "token_sha256": hashlib.sha256(token.encode()).hexdigest(),
    }
    await connection.post("/jobsheet/v1/enroll", compact(request))
    page: Record = {"cursor": None, "more": True}
    jobs: dict[str, Record] = {}
    forms = []
    while page.get("more"):
        asked = compact({"cursor": page["cursor"], "limit": 5000})
        reply = await connection.post("/jobsheet/v1/sync", asked)
        page = json.loads(reply)
        jobs |= {job["ref"]: job for job in page["changes"].get("jobs", [])}
        forms += page["changes"].get("forms", [])
    return connection, reply, list(jobs.values()), forms[0]["id"]


def submission(sequence: int, job: Record, form: str, report: Record) -> str:
    payload = {"report_id": str(uuid.uuid4()), "job_number": job["number"], "form": form}
    command = {
        "command_id": str(uuid.uuid4()),
        "sequence": sequence,
        "made_at": report["at"],
        "record_ref": job["ref"],
        "base_revision": job["revision"],
        "command_type": "submit_report",
        "payload": payload | report_file(report),
    }
    return compact(command)


async def jobsheet_rate(lab: Lab, reports: Iterator[Record], size: int) -> float:
    """Each report closes a job of its own, and each request also pulls."""
    office, total = Office(lab), DEVICES * size * ROUNDS[size]
    office.assign(shared_out(lab.generator().jobs(total).download, DEVICES))
    senders = []
    for index in range(DEVICES):
        connection, reply, jobs, form = await enrol(office, f"t{index}")
        commands = [submission(n, job, form, next(reports)) for n, job in enumerate(jobs, start=1)]
        path = "/jobsheet/v1/sync"
        senders.append(
            Sender(connection, path, sync_start(reply), batches(commands, size), sync_start)
        )
    seconds = await seconds_for(senders)
    done = sum(job["status"] == "completed" for job in office.list_of("jobs"))
    require(done == total, f"the server accepted {done} of {total} reports")
    return total / seconds


def shared_out(jobs: list[Record], technicians: int) -> list[Record]:
    return [job | {"technician": f"t{index % technicians}"} for index, job in enumerate(jobs)]


def throughput(lab: Lab, size: int) -> Target:
    reports = cycle(lab.generator().reports(1000).upload)
    rates = []
    for contender in (jobsheet_rate, couchdb_rate):
        with lab.scope() as inner:
            rates.append(asyncio.run(contender(inner, reports, size)))
    ours, theirs = rates
    figure = f"{ours:,.0f} a second; CouchDB {theirs:,.0f} ({ours / theirs:.1f}x)"
    return Target(f"{DEVICES} devices, {size} a request", figure, "2x", ours >= 2 * theirs)


def offline_fleet(lab: Lab, count: int) -> tuple[Office, list[Device]]:
    """Real clients, each with a store of its own and a report in it."""
    office, work = Office(lab), lab.generator().reports(count)
    office.assign(shared_out(work.synced, count))

    def offline(index: int) -> Device:
        device = Device.enrol(lab, office.enrolment(office.address, f"t{index}"))
        device.run("sync")
        device.run(*device.report_arguments(work.synced[index]["number"], work.upload[index]))
        return device

    with ThreadPoolExecutor(3) as pool:
        return office, list(pool.map(offline, range(count)))


def sync_together(lab: Lab, devices: list[Device]) -> list["subprocess.Popen[bytes]"]:
    """Each waits in a shell for the same pipe to close, since starting them all takes seconds."""
    gate, held = lab.start(["cat"]).process, ["sh", "-c", 'read _; exec "$@"', "sh"]
    clients = []
    for device in devices:
        command = [*held, *map(str, device.command), "sync", "--timeout", "180"]
        quiet = subprocess.DEVNULL
        client = subprocess.Popen(command, stdin=gate.stdout, stderr=quiet, env=ENVIRONMENT)
        lab.stack.callback(client.kill)
        clients.append(client)
    gate.kill()
    return clients


def return_at_once(lab: Lab) -> Target:
    measure = f"{RETURNING:,} devices return at once"
    office, devices = offline_fleet(lab, RETURNING)

    with lab.scope() as inner:
        clients = sync_together(inner, devices)
        began = time.perf_counter()
        confirmed = sum(client.wait() == 0 for client in clients)
        seconds = time.perf_counter() - began

    jobs = [report["job"] for report in office.reports()]
    lost, doubled = RETURNING - len(set(jobs)), len(jobs) - len(set(jobs))
    figure = f"{confirmed:,} confirmed in {seconds:.1f} s; {lost} lost, {doubled} doubled"
    met = (confirmed, lost, doubled) == (RETURNING, 0, 0)
    return Target(measure, figure, "All, once", met)


def measure(lab: Lab) -> None:
    # CouchDB leaves TLS to a proxy, so neither server pays for it in the throughput.
    plain = replace(lab, tls=False)
    targets = [*(throughput(plain, size) for size in ROUNDS), return_at_once(lab)]
    table.show_targets("The built-in server, in durable reports", targets)

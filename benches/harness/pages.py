"""The office's pages and its API, for a firm with 100,000 jobs and 50 technicians."""

import hashlib
import http.client
import json
import secrets
import ssl
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Any
from urllib.parse import urlencode

from . import table
from .lab import Lab, cost, require
from .product import Office
from .table import Target
from .workload import Record

JOBS = 100_000
TECHNICIANS = 50
HOURS = [8, 9, 11, 13, 14, 16]
DAYS_AHEAD = 21
TIMINGS = 15
OPEN_BOARDS = 5
SYNCS = 100
TURNS = 7
PAGES = [
    *("/", "/?view=week", "/jobs", "/jobs?stage=late", "/jobs?search=no+such+job"),
    *("/jobs?technician=crew+7&from=2020-01-01", "/known-customers?search=no+such+name"),
    *("/jobs/J-500", "/jobs/J-500/edit", "/new-job", "/inbox", "/review", "/reports"),
    *("/reports?technician=crew+7", "/timesheets", "/stock", "/technicians", "/recurring"),
    *("/import", "/settings", "/settings/users", "/settings/forms", "/settings/api"),
    *("/settings/erase?search=no+such+name", "/api/v1/jobs", "/api/v1/reports"),
]


class Client:
    """One kept connection, as a browser or a terminal has."""

    def __init__(self, office: Office, **headers: str) -> None:
        self.headers = headers
        self.connection = http.client.HTTPConnection("127.0.0.1", office.port)
        if office.scheme == "https":
            # The server on loopback has a certificate of its own making.
            trust = ssl.create_default_context()
            trust.check_hostname = False
            trust.verify_mode = ssl.CERT_NONE
            self.connection = http.client.HTTPSConnection("127.0.0.1", office.port, context=trust)

    def ask(self, path: str, body: str | None = None) -> bytes:
        self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        reply = self.connection.getresponse()
        content = reply.read()
        require(reply.status in (200, 303), f"{path} was answered with {reply.status}")
        for cookie in reply.headers.get_all("set-cookie", []):
            if "session" in cookie:
                self.headers["Cookie"] = cookie.partition(";")[0]
        return content

    def milliseconds(self, path: str, body: str | None = None) -> float:
        began = time.perf_counter()
        self.ask(path, body)
        return (time.perf_counter() - began) * 1000


class Terminal(Client):
    def __init__(self, office: Office, technician: str) -> None:
        token = secrets.token_hex(16)
        super().__init__(office, Authorization=f"Bearer {token}")
        self.headers["Content-Type"] = "application/json"
        self.sequence = 0
        enrolment = {
            "code": office.invite(technician).partition(".")[0],
            "device_id": str(uuid.uuid4()),
            "device_name": technician,
            "token_sha256": hashlib.sha256(token.encode()).hexdigest(),
        }
        self.ask("/jobsheet/v1/enroll", json.dumps(enrolment))

    def command(self, kind: str, job: Record, payload: Record, minutes_in: int = 0) -> Record:
        self.sequence += 1
        made_at = datetime.fromisoformat(job["scheduled_at"]) + timedelta(minutes=minutes_in)
        return {
            "command_id": str(uuid.uuid4()),
            "sequence": self.sequence,
            "made_at": made_at.isoformat(),
            "record_ref": job["ref"],
            "base_revision": "0",
            "command_type": kind,
            "payload": payload,
        }

    def send(self, commands: list[Record]) -> None:
        reply = self.ask("/jobsheet/v1/sync", sync_request(commands))
        require(reply.count(b'"accepted"') == len(commands), "some work was refused")

    def catch_up(self) -> None:
        """Pulls all that waits. A last request shows the server that it has arrived."""

        def pull(cursor: str | None) -> Any:
            request = json.dumps({"cursor": cursor, "limit": 5_000})
            return json.loads(self.ask("/jobsheet/v1/sync", request))

        reply = pull(None)
        while reply.get("more"):
            reply = pull(reply["cursor"])
        pull(reply["cursor"])


def sync_request(commands: list[Record]) -> str:
    return json.dumps({"cursor": None, "limit": 0, "commands": commands})


def job_sheet(lab: Lab) -> list[Record]:
    """Six jobs a day for each technician, until three weeks from now."""
    generator = lab.generator()
    usual = [generator.job() for _ in range(5_000)]
    last_day = datetime.now(UTC).date() + timedelta(days=DAYS_AHEAD)
    jobs = []
    for number in range(JOBS):
        days_before, place = divmod(JOBS - 1 - number, TECHNICIANS * len(HOURS))
        technician, turn = divmod(place, len(HOURS))
        planned = {
            "number": f"J-{number}",
            "technician": f"crew {technician}",
            "scheduled_at": f"{last_day - timedelta(days=days_before)} {HOURS[turn]}:00",
            "form": "",
        }
        jobs.append(usual[number % len(usual)] | planned)
    return jobs


def do_past_work(office: Office, terminal: Terminal, technician: str) -> Record:
    """Starts and reports each of their jobs before today. Gives one of the others."""
    theirs: Any = json.loads(office.run("jobs", "--json", "--technician", technician))
    today = datetime.now(UTC).date().isoformat()
    commands = []
    for job in (job for job in theirs if job["scheduled_at"] < today):
        report = {
            "report_id": str(uuid.uuid4()),
            "outcome": "completed",
            "notes": job["description"],
            "time": {"travel_minutes": 10, "work_minutes": 45},
        }
        commands.append(terminal.command("track_time", job, {"activity": "work"}))
        commands.append(terminal.command("submit_report", job, report, minutes_in=45))
    for first in range(0, len(commands), 200):
        terminal.send(commands[first : first + 200])
    return dict(theirs[-1])


def sync_milliseconds(terminal: Terminal, job: Record) -> float:
    def one() -> float:
        time.sleep(0.02)
        note = terminal.command("add_note", job, {"text": "Gate code 1142"})
        return terminal.milliseconds("/jobsheet/v1/sync", sync_request([note]))

    return statistics.median(one() for _ in range(SYNCS))


def sync_beside_boards(office: Office, cookie: str, terminal: Terminal, job: Record) -> float:
    """Each board asks for itself once a second, as an open one does."""
    finished = Event()

    def watch() -> None:
        browser = Client(office, Cookie=cookie)
        while not finished.wait(1):
            browser.ask("/")

    with ThreadPoolExecutor(OPEN_BOARDS) as pool:
        boards = [pool.submit(watch) for _ in range(OPEN_BOARDS)]
        try:
            return sync_milliseconds(terminal, job)
        finally:
            finished.set()
            for board in boards:
                board.result()


def measure(lab: Lab) -> None:
    office = Office(lab)
    imported = cost(*office.command, "import-jobs", office.job_sheet(job_sheet(lab)))
    for number in range(TECHNICIANS):
        terminal = Terminal(office, f"crew {number}")
        open_job = do_past_work(office, terminal, f"crew {number}")
        terminal.catch_up()
    # The server's own backup of all that would otherwise run during the timings.
    office.run("backup")

    browser = Client(office, Authorization=f"Bearer {office.run('add-token', 'bench').strip()}")
    password = secrets.token_hex(8)
    link = office.run("add-user", "Dana", "--role", "admin").strip()
    browser.ask(link, urlencode({"password": password, "password_again": password}))
    targets = []
    for path in PAGES:
        median = statistics.median(browser.milliseconds(path) for _ in range(TIMINGS))
        targets.append(Target(f"`{path}`", f"{median:.1f} ms", "50 ms", median < 50))

    terminal.connection.close()
    # The two are timed in turns, since the disk's speed drifts.
    cookie = browser.headers["Cookie"]
    turns = [
        (
            sync_milliseconds(terminal, open_job),
            sync_beside_boards(office, cookie, terminal, open_job),
        )
        for _ in range(TURNS)
    ]
    alone, beside = (statistics.median(times) for times in zip(*turns, strict=True))
    figure = f"{beside:.2f} ms; with none, {alone:.2f} ms ({beside / alone:.2f}x)"
    measured = f"A sync beside {OPEN_BOARDS} open boards"
    targets.append(Target(measured, figure, "1.25x", beside <= 1.25 * alone))
    table.show_targets(f"The office's pages, with {JOBS:,} jobs", targets)

    costs = {
        "import-jobs": imported,
        "jobs --json": cost(*office.command, "jobs", "--json"),
        "reports --json": cost(*office.command, "reports", "--json"),
    }
    rows = [
        (f"`{name}`", f"{it.seconds:.1f} s, {it.megabytes:.0f} MB") for name, it in costs.items()
    ]
    table.show("The command line, on the same", ["Command", "Cost"], rows)

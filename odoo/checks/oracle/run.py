"""The run itself. Transactions stay open across pulls, and end in any order."""

from collections import Counter
from random import Random
from uuid import uuid4

import psycopg2

from odoo import SUPERUSER_ID, api
from odoo.addons.jobsheet.sync.pending import Holdings
from odoo.addons.jobsheet.sync.pull import pull
from odoo.addons.jobsheet.sync.scope import EVERYTHING
from odoo.addons.jobsheet.sync.technician import Technician
from odoo.addons.jobsheet.wire.requests import HistoryRequest, SyncRequest
from odoo.exceptions import UserError

from ..office import Json, Worker
from ..terminal import RawDevice
from .edits import EDITS, Office

MOST_OPEN = 3
#: A terminal drops these by itself. If their marks stayed, they would never be sent again.
DROPPED = {"visits", "job_histories", "histories"}


class Terminal:
    """Keeps what it is sent, as the program does."""

    def __init__(self, worker: Worker, *, has_history: bool) -> None:
        self.device = RawDevice(worker)
        self.has_history = has_history
        self.cursor: str | None = None
        self.jobs: dict[str, Json] = {}

    def sync(self, chance: Random, *commands: Json) -> Counter[str]:
        """Pulls to the end, in pages of any size and with some replies lost."""
        received: Counter[str] = Counter()
        while True:
            limit = chance.choice([2, 5000, 5000] if self.cursor else [5000])
            history: Json | None = {} if self.has_history else None
            reply = self.device.sync(*commands, cursor=self.cursor, limit=limit, history=history)
            if chance.random() < 0.1:
                continue
            self.cursor = reply["cursor"]
            self.take(reply["changes"])
            received.update(reply["changes"].keys())
            if not reply.get("more"):
                return received

    def take(self, changes: Json) -> None:
        self.jobs |= {job["ref"]: job for job in changes.get("jobs", [])}
        for status, refs in changes.get("statuses", {}).items():
            self.jobs |= {ref: self.jobs[ref] | {"status": status} for ref in refs}
        for ref in changes.get("removed_jobs", []):
            del self.jobs[ref]

    def work(self, chance: Random) -> Json:
        job = chance.choice(list(self.jobs.values()))
        outcome = chance.choice(["completed", "needs_return", "needs_return"])
        kinds: list[tuple[str, Json]] = [
            ("submit_report", {"report_id": str(uuid4()), "outcome": outcome}),
            ("submit_report", {"report_id": str(uuid4()), "outcome": outcome}),
            ("track_time", {"activity": chance.choice(["work", "pause"])}),
            ("add_note", {"text": "Gate code 1142"}),
        ]
        kind, payload = chance.choice(kinds)
        command = self.device.command(kind, {"jobsheet_ref": job["ref"]}, **payload)
        return command | {"base_revision": job["revision"]}

    def differences(self, env: api.Environment) -> Json:
        """What comparing everything finds: from this terminal's marks, and from none."""
        cursor = env["jobsheet.cursor"].search([("name", "=", self.cursor)])
        technician = Technician(cursor.device_id.user_id)
        request = SyncRequest(limit=5000, history=HistoryRequest() if self.has_history else None)
        page = pull(technician, Holdings(cursor._marks), EVERYTHING, request, first=False)
        anew = pull(technician, Holdings(lambda _: {}), EVERYTHING, request, first=False)
        found: Json = page.changes | dict.fromkeys(DROPPED & page.marks.keys(), "marks stayed")
        if {job["ref"]: job for job in anew.changes.get("jobs", [])} != self.jobs:
            found["all_jobs"] = (anew.changes.get("jobs"), self.jobs)
        return found


class Run:
    def __init__(self, env: api.Environment, seed: int) -> None:
        self.registry = env.registry
        self.chance = Random(seed)
        self.tag = f"run{uuid4().hex[:8]}"
        self.open: list[Office] = []
        self.log: list[str] = []
        self.counts: Counter[str] = Counter()
        workers = [Worker(f"{self.tag}-{number}") for number in range(3)]
        self.terminals = [Terminal(worker, has_history=True) for worker in workers]
        self.terminals.append(Terminal(workers[0], has_history=False))
        office = self.begin()
        office.found_firm()
        self.commit(office)

    def begin(self) -> Office:
        self.registry.check_signaling()
        env = api.Environment(self.registry.cursor(), SUPERUSER_ID, {})
        # One thread runs them all, so an edit gives up where it would wait for another.
        env.cr.execute("SET LOCAL lock_timeout = '20ms'")
        self.open.append(Office(env, self.chance, self.tag))
        return self.open[-1]

    def commit(self, office: Office) -> None:
        office.env.cr.commit()
        self.end(office)

    def end(self, office: Office) -> None:
        self.open.remove(office)
        office.env.cr.close()
        # What this transaction has cached, the others must not see.
        self.registry.clear_all_caches()
        self.registry.signal_changes()

    def edit(self) -> None:
        is_new = not self.open or (len(self.open) < MOST_OPEN and self.chance.random() < 0.7)
        office = self.begin() if is_new else self.chance.choice(self.open)
        edit = self.chance.choice(EDITS)
        self.log.append(f"{edit.__name__} in {id(office) % 1000}")
        try:
            edit(office)
            office.env.cr.flush()
        except (UserError, psycopg2.IntegrityError, psycopg2.OperationalError):
            self.counts["refused edits"] += 1
            self.end(office)
            return
        self.counts["edits"] += 1
        if self.chance.random() < 0.7:
            self.commit(office)

    def pull(self) -> None:
        terminal = self.chance.choice(self.terminals)
        # A command would wait for a transaction that has its order.
        may_work = terminal.jobs and not self.open
        commands = [terminal.work(self.chance) for _ in range(2)] if may_work else []
        self.log.append(f"pull by {self.terminals.index(terminal)} after {len(commands)} commands")
        self.counts += terminal.sync(self.chance, *commands)
        self.counts["pulls beside open transactions" if self.open else "other pulls"] += 1
        office = self.begin()
        differences = terminal.differences(office.env)
        self.open.remove(office)
        office.env.cr.close()
        if differences:
            raise AssertionError("\n".join([repr(differences), *self.log[-30:]]))

    def step(self) -> None:
        self.chance.choice([self.edit, self.pull])()
        if self.open and self.chance.random() < 0.25:
            office = self.chance.choice(self.open)
            self.log.append(f"end of {id(office) % 1000}")
            self.chance.choice([self.commit, self.commit, self.commit, self.end])(office)


def run(env: api.Environment, seed: int, steps: int) -> None:
    firm = Run(env, seed)
    try:
        for _ in range(steps):
            firm.step()
    finally:
        for office in list(firm.open):
            firm.end(office)
    print("No pull differed:", dict(sorted(firm.counts.items())))

"""Real terminals of 0.1.0 with work in hand are upgraded, one before the addon and one after it.

The lab and its proxy must be running the addon of that release. JOBSHEET_OLD_PROGRAM is that
release's program, JOBSHEET is the new one, and NEW_ADDONS is the folder that holds the new addon.
This restarts the lab, so it is run by itself: `python3 -m unittest checks.upgrade_terminals`.
"""

import json
import os
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from .office import Worker, call, effects, lab, photos, read
from .terminal import Client, finish

#: How `jobsheet sync` ends when an item needs a person.
NEEDS_ATTENTION = 4


class OldTerminal:
    """It holds a confirmed report, a conflict, and a report whose photo has not been sent."""

    def __init__(self, folder: Path) -> None:
        self.worker = Worker()
        self.confirmed, self.cancelled, self.waiting = self.worker.assign(3)
        self.client = Client(folder, self.worker, os.environ["JOBSHEET_OLD_PROGRAM"])
        finish(self.client.sync())
        self.due_confirmed = self.client.work([self.confirmed])
        finish(self.client.sync())
        self.client.work([self.cancelled])
        call("fsm.order", "action_cancel", ids=[self.cancelled["id"]])
        self.sync()
        self.due_waiting = self.client.work([self.waiting], photo_bytes=300_000)

    def upgrade(self) -> None:
        self.client.program = os.environ["JOBSHEET"]

    def sync(self) -> int:
        process = self.client.sync()
        process.communicate()
        return process.returncode


class UpgradeTerminals(unittest.TestCase):
    def assert_syncs_all_but_the_conflict(self, terminal: OldTerminal) -> None:
        self.assertEqual(terminal.sync(), NEEDS_ATTENTION)
        outbox = json.loads(terminal.client.run("outbox", "--json"))
        self.assertEqual([item["state"] for item in outbox], ["conflict"])
        self.assertEqual(effects([terminal.confirmed]), terminal.due_confirmed)
        self.assertEqual(effects([terminal.waiting]), terminal.due_waiting)
        self.assertEqual(photos([terminal.waiting]), [terminal.client.photo])

    def test_either_order_loses_and_doubles_nothing(self) -> None:
        folder = Path(self.enterContext(TemporaryDirectory()))
        early, late = OldTerminal(folder), OldTerminal(folder)
        self.assertEqual(early.client.run("--version").strip(), "jobsheet 0.1.0")
        early.upgrade()
        self.assert_syncs_all_but_the_conflict(early)

        lab("start", "--addons", os.environ["NEW_ADDONS"], "--install", "jobsheet")
        lab("proxy")
        self.assert_syncs_all_but_the_conflict(late)
        late.upgrade()

        for terminal in (early, late):
            self.assert_syncs_all_but_the_conflict(terminal)
            theirs = ("user_id.login", "=", terminal.worker.login)
            [entry] = read("jobsheet.command", [theirs, ("state", "=", "open")], "id")
            call("jobsheet.command", "action_accept", ids=[entry["id"]])
            self.assertEqual(terminal.sync(), 0)
            self.assertEqual(effects([terminal.cancelled])["reports"], 1)

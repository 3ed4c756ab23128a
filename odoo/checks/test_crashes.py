"""Requests are stopped at an exact point, and killed there."""

import os
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from .crowd import prepare
from .gate import at_commit, mid_command, session, stopped_at
from .office import Worker, call, effects, lab
from .terminal import RawDevice, finish

MID_COMMAND = mid_command("submit_report")
AT_COMMIT = at_commit("submit_report")


class Crashes(unittest.TestCase):
    def day(self):
        [day] = prepare(Path(self.enterContext(TemporaryDirectory())), 1, photo_bytes=100_000)
        return day

    def crash(self, trigger, victim):
        day = self.day()
        with stopped_at(trigger, day.client) as syncing:
            lab("crash", victim)
        self.assertEqual(syncing.returncode, 0)
        day.verify()

    def setUp(self):
        # So that the request at the gate is in the Odoo whose workers are killed.
        direct = {"ODOO_PROXY_URL": os.environ["ODOO_URL"]}
        self.enterContext(patch.dict(os.environ, direct))

    def test_a_worker_killed_in_mid_command(self):
        self.crash(MID_COMMAND, "workers")

    def test_a_worker_killed_while_its_commit_goes_through(self):
        self.crash(AT_COMMIT, "workers")

    def test_postgresql_killed_in_mid_command(self):
        self.crash(MID_COMMAND, "postgres")

    def test_postgresql_killed_in_mid_commit(self):
        self.crash(AT_COMMIT, "postgres")

    def test_what_was_confirmed_outlives_postgresql(self):
        day = self.day()
        finish(day.client.sync())
        lab("crash", "postgres")
        lab("recover")
        day.verify()

    def test_after_a_restore_the_device_sends_its_work_again(self):
        day = self.day()
        database = os.environ["ODOO_DB"]

        def copy(source, target):
            """Odoo may connect again at any time, so the door is shut first."""
            statements = (
                f"ALTER DATABASE {source} ALLOW_CONNECTIONS false",
                "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity"
                f" WHERE datname = '{source}'",
                f"DROP DATABASE IF EXISTS {target} WITH (FORCE)",
                f"CREATE DATABASE {target} TEMPLATE {source}",
                f"ALTER DATABASE {source} ALLOW_CONNECTIONS true",
                "CHECKPOINT",
            )
            lab(
                "psql",
                "-q",
                "-v",
                "ON_ERROR_STOP=1",
                "-d",
                "postgres",
                *(f"-c{it}" for it in statements),
            )

        copy(database, "yesterday")
        finish(day.client.sync())
        copy("yesterday", database)
        self.assertEqual(effects(day.orders)["reports"], 0)
        finish(day.client.sync())
        day.verify()

    def test_a_slow_write_that_commits_after_a_pull_is_not_missed(self):
        worker = Worker()
        (slow, fast) = worker.assign(2)
        device = RawDevice(worker)
        write = "UPDATE fsm_order SET priority = '3', write_date = now() WHERE id = {id}"
        with session(write.format(**slow)):
            call("fsm.order", "write", ids=[fast["id"]], vals={"priority": "2"})
            cursor = device.sync(limit=10)["cursor"]
        [job] = device.sync(cursor=cursor, limit=10)["changes"]["jobs"]
        self.assertEqual((job["number"], job["priority"]), (slow["name"], "urgent"))

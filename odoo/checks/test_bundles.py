import json
import os
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from .office import Worker, call, count, effects, photos, read, shell, sql
from .terminal import Client, finish


def carry_in(bundle, **environment):
    words = [os.environ["JOBSHEET"], "odoo", "import-bundle", bundle]
    return subprocess.run(words, env=os.environ | environment, capture_output=True, text=True)


class Bundles(unittest.TestCase):
    def setUp(self):
        self.worker = Worker()
        self.orders = self.worker.assign(2)
        self.client = Client(Path(self.enterContext(TemporaryDirectory())), self.worker)
        finish(self.client.sync())
        self.due = self.client.work(self.orders, photo_bytes=2_500_000)
        self.bundle = self.client.folder / "work.bundle"
        self.theirs = ("user_id.login", "=", self.worker.login)
        [self.device] = read("jobsheet.device", [self.theirs], "seen_at")

    def imported(self, *options):
        self.client.run("bundle", self.bundle.name, *options)
        done = carry_in(self.bundle)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout + done.stderr

    def test_work_that_is_carried_in_counts_once(self):
        self.assertEqual(
            self.imported(),
            f"From {self.worker.login}: 7 accepted, 0 for review, 0 here already, 0 not yet.\n",
        )
        self.assertEqual(effects(self.orders), self.due)
        self.assertEqual(photos(self.orders), [self.client.photo])
        self.assertEqual(read("jobsheet.device", [self.theirs], "seen_at"), [self.device])
        self.assertEqual(count("jobsheet.command", self.theirs, ("carried_by_id", "!=", False)), 7)
        self.assertIn("0 accepted, 0 for review, 7 here already", self.imported())
        finish(self.client.sync())
        self.assertEqual(effects(self.orders), self.due)
        self.assertEqual(json.loads(self.client.run("outbox", "--json")), [])

    def test_a_conflict_goes_to_review_and_an_unknown_cursor_is_named(self):
        call("fsm.order", "action_cancel", ids=[self.orders[1]["id"]])
        sql(f"DELETE FROM jobsheet_cursor WHERE device_id = {self.device['id']}")
        said = self.imported()
        self.assertIn("6 accepted, 1 for review", said)
        self.assertIn("bundle --all", said)
        self.assertNotIn("bundle --all", self.imported("--all"))

    def test_a_revoked_terminals_work_waits_in_review_with_its_photo(self):
        call("jobsheet.device", "action_revoke", ids=[self.device["id"]])
        said = self.imported()
        self.assertIn("1 accepted, 6 for review", said)
        self.assertIn("revoked", said)
        self.assertFalse(any(effects(self.orders).values()))
        entries = read("jobsheet.command", [self.theirs, ("state", "=", "open")], "id")
        call("jobsheet.command", "action_accept", ids=[entry["id"] for entry in entries])
        self.assertEqual(effects(self.orders), self.due)
        self.assertEqual(photos(self.orders), [self.client.photo])

    def test_nothing_is_taken_from_a_bundle_that_fails_a_check(self):
        self.client.run("bundle", self.bundle.name)
        whole = self.bundle.read_bytes()

        def assert_refused(words, content=whole, **environment):
            self.bundle.write_bytes(content)
            failed = carry_in(self.bundle, **environment)
            self.assertEqual(failed.returncode, 1)
            self.assertIn(words, failed.stderr)

        assert_refused("cut short", whole[:-10])
        assert_refused("altered", whole[:-200] + bytes([whole[-200] ^ 1]) + whole[-199:])
        assert_refused("not a jobsheet bundle", b"A shopping list")
        key = shell(
            f"user = env['res.users'].search([('login', '=', {self.worker.login!r})])\n"
            "print(env['res.users.apikeys'].with_user(user).sudo()._generate(None, 'own', None))\n"
            "env.cr.commit()"
        )
        assert_refused("Only a Field Service manager", ODOO_API_KEY=key)
        own = f"WHERE id = {self.device['id']}"
        sql(f"UPDATE jobsheet_device SET signing_key = repeat('1', 64) {own}")
        assert_refused("not signed by the device")
        sql(f"UPDATE jobsheet_device SET signing_key = NULL {own}")
        assert_refused("must enrol again")
        self.assertEqual(count("jobsheet.command", self.theirs), 0)
        uploads = "SELECT count(*) FROM jobsheet_upload JOIN jobsheet_device USING (user_id)"
        self.assertEqual(sql(f"{uploads} WHERE jobsheet_device.id = {self.device['id']}"), "0")

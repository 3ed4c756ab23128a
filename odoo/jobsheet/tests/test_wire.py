import bz2
import gzip
from unittest.mock import patch

from odoo.exceptions import ConcurrencyError
from odoo.tests import tagged
from odoo.tools import mute_logger

from ..rules.add_note import AddNote
from ..wire import limits
from .common import ShopCase


@tagged("post_install", "-at_install")
class TestWire(ShopCase):
    def post(self, data, **headers):
        headers = {"Content-Type": "application/json"} | headers
        return self.terminal.request("sync", headers=headers, data=data)

    def test_a_body_is_limited_after_decompression(self):
        bomb = b" " * (limits.REQUEST_BYTES + 1)
        for coding, data in (("gzip", gzip.compress(bomb)), ("bzip2", bz2.compress(bomb))):
            self.assertProblem(self.post(data, **{"Content-Encoding": coding}), "too_large")
            self.assertProblem(self.post(data[:20], **{"Content-Encoding": coding}), "bad_request")

    def test_malformed_bodies_are_named_and_never_a_server_error(self):
        for body in (
            b"[]",
            b"\xff",
            b"[" * 100_000,
            b'{"limit": NaN}',
            b'{"limit": 1, "commands": [7]}',
        ):
            self.assertProblem(self.post(body), "bad_request")
        self.assertProblem(self.terminal.try_sync(*[{}] * 1001), "too_large")
        self.assertProblem(self.terminal.try_sync(padding=[0] * 200_000), "too_large")
        self.assertIsNone(self.terminal.sync(cursor="\0")["cursor"])

    def test_a_bad_command_leaves_its_neighbours_applied(self):
        order = self.order()
        deep = []
        for _ in range(limits.COMMAND_DEPTH):
            deep = [deep]

        def note(**payload):
            return self.terminal.command("add_note", order, **{"text": "x"} | payload)

        bad = [note(more=deep), note(text="\0"), note() | {"made_at": "0001-01-01T00:00:00+01:00"}]
        first, *refused, last = self.terminal.sync(note(), *bad, note())["receipts"]
        self.assertAccepted(first)
        self.assertAccepted(last)
        self.assertEqual([receipt["reason"] for receipt in refused], ["invalid"] * 3)

    def test_a_batch_whose_receipts_would_not_fit_must_be_split(self):
        order = self.order(description="x" * 1000)
        refused = [self.terminal.command("cancel_job", order) for _ in range(2)]
        with patch.object(limits, "RECEIPTS_BYTES", 1000):
            self.assertProblem(self.terminal.try_sync(*refused), "too_large")
            self.assertIn("current", self.terminal.sync(refused[0])["receipts"][0])

    def note_that_fails_once(self, error):
        errors = [error]
        real = AddNote.apply

        def apply(rule):
            real(rule)
            if errors:
                raise errors.pop()

        return patch.object(AddNote, "apply", apply)

    def notes(self, order):
        return order.message_ids.filtered(lambda it: it.message_type == "comment")

    def test_a_lost_race_is_run_again_and_not_stored_as_a_refusal(self):
        order = self.order()
        with self.note_that_fails_once(ConcurrencyError("raced")):
            self.assertAccepted(self.terminal.send("add_note", order, text="x"))
        self.assertEqual(len(self.notes(order)), 1)

    def test_a_crash_stores_nothing_and_tells_nothing(self):
        order = self.order()
        note = self.terminal.command("add_note", order, text="x")
        with self.note_that_fails_once(KeyError("secret")), mute_logger("odoo.addons.jobsheet"):
            failed = self.terminal.try_sync(note)
        self.assertProblem(failed, "internal")
        self.assertNotIn("secret", failed.text)
        self.assertAccepted(self.terminal.sync(note)["receipts"][0])
        self.assertEqual(len(self.notes(order)), 1)

    def test_a_batch_too_slow_for_one_request_gets_through_in_several(self):
        order = self.order()
        notes = [self.terminal.command("add_note", order, text="x") for _ in range(2)]
        with (
            patch("odoo.addons.jobsheet.controllers.sync.BATCH_SECONDS", -1),
            patch("odoo.addons.jobsheet.sync.judge.BULK", 1),
        ):
            self.assertProblem(self.terminal.try_sync(*notes), "busy")
        self.assertEqual(self.terminal.sync(*notes)["repeats"], 1)
        self.assertEqual(len(self.notes(order)), 2)

"""Delivered, seen, accepted and declined; urgent orders; conflicts that name the field."""

from datetime import datetime
from unittest.mock import patch

from odoo.fields import Command
from odoo.tests import tagged

from ..sync import pull
from ..wire.version import version_of
from .common import ShopCase, Terminal


@tagged("post_install", "-at_install")
class TestResponses(ShopCase):
    def setUp(self):
        super().setUp()
        orders = self.env["fsm.order"].with_user(self.dispatcher)
        self.job = orders.create([{"location_id": self.site.id, "person_id": self.amara.id}])

    def state(self):
        self.env.invalidate_all()
        return self.job.jobsheet_response

    def version(self, terminal=None):
        return version_of((terminal or self.terminal).job(self.job))

    def see(self, version, terminal=None):
        (terminal or self.terminal).sync(seen=[{"job": self.job.jobsheet_ref, "version": version}])

    def answer(self, answer, terminal=None, **more):
        payload = {"answer": answer, "version": self.version(terminal)} | more
        return (terminal or self.terminal).send("answer_job", self.job, **payload)

    def declined_orders(self):
        return self.job.search([("jobsheet_is_declined", "=", True)])

    def test_the_version_is_the_protocols(self):
        job = {"title": "Leak", "address": "4 Mill Lane", "priority": "high", "status": "paused"}
        version = version_of(job | {"scheduled_at": "2027-01-04T09:00:00Z"})
        self.assertEqual(version, "8d9a996c643b5176")

    def test_each_step_shows_and_a_change_starts_them_again(self):
        self.assertEqual(self.state(), "undelivered")
        version = self.version()
        self.terminal.sync()
        self.assertEqual(self.state(), "delivered")
        self.see(version)
        self.assertEqual(self.state(), "seen")
        self.assertAccepted(self.answer("accepted"))
        self.assertEqual(self.state(), "accepted")
        self.job.scheduled_date_start = datetime(2027, 1, 5, 9)
        self.assertEqual(self.state(), "undelivered")
        self.see(self.version())
        self.see(version)
        self.assertEqual(self.state(), "seen")

    def test_what_was_seen_gives_a_new_cursor_and_counts_only_for_their_own_job(self):
        version = self.version()
        self.see(version, Terminal(self, self.bo))
        self.see("not a version")
        self.assertFalse(self.job.sudo().jobsheet_response_ids)
        cursor = self.terminal.cursor
        self.see(version)
        self.assertNotEqual(self.terminal.cursor, cursor)

    def test_a_declined_order_asks_for_the_dispatcher_until_it_is_given_to_another(self):
        self.assertRefused(self.answer("declined", reason=" "), "invalid")
        self.assertAccepted(self.answer("declined", reason="No <van>"))
        self.job.description = "Changed"
        self.assertEqual((self.state(), self.declined_orders()), ("declined", self.job))
        self.assertIn("No <van>", self.job.jobsheet_response_details)
        self.assertTrue(any("No &lt;van&gt;" in mail.body for mail in self.job.message_ids))
        self.assertEqual(self.job.activity_ids.user_id, self.dispatcher)
        self.job.person_id = self.bo
        self.assertEqual(self.state(), "undelivered")
        self.assertFalse(self.declined_orders() or self.job.activity_ids)

    def test_accepting_or_cancelling_ends_the_dispatchers_task(self):
        for settle in (lambda: self.answer("accepted"), self.job.action_cancel):
            self.answer("declined", reason="No van")
            self.assertTrue(self.job.activity_ids)
            settle()
            self.assertFalse(self.declined_orders() or self.job.activity_ids)

    def test_the_office_sees_that_a_cancellation_was_seen(self):
        self.answer("declined", reason="No van")
        self.job.action_cancel()
        self.see(self.version())
        self.assertEqual(self.state(), "seen")
        self.age(self.job, days=31)
        self.assertFalse(self.state())

    def test_a_crew_is_as_far_as_its_last_member(self):
        mate = Terminal(self, self.bo)
        self.job.jobsheet_crew_ids = [Command.set(self.bo.ids)]
        self.answer("accepted")
        self.see(self.version(mate), mate)
        self.assertEqual(self.state(), "seen")
        lines = [f"{self.amara.name}: seen, accepted", f"{self.bo.name}: seen"]
        self.assertEqual(self.job.jobsheet_response_details.splitlines(), lines)

    def test_an_urgent_order_with_no_date_is_in_the_first_short_reply(self):
        self.order(scheduled_date_start=datetime(2020, 1, 1))
        urgent = self.order(priority="3")
        with patch.object(pull, "SHORT_PAGE", 2):
            [job] = self.terminal.changes("jobs")
        self.assertEqual((job["ref"], job["priority"]), (urgent.jobsheet_ref, "urgent"))

    def test_a_conflict_names_each_field_with_old_and_new_at_both_ends(self):
        self.job.description = "Restart it"
        self.terminal.sync()
        self.job.description = "DO NOT restart it"
        refused = self.terminal.report(self.job)
        change = {"field": "instructions", "old": "Restart it", "new": "DO NOT restart it"}
        self.assertEqual(refused["changes"], [change])
        self.assertRegex(self.entry(refused).changes_html, "(?s)Restart it.*DO NOT restart it")

        edit = [{"field": "phone", "old": "555 0000", "new": "555 0199"}]
        refused = self.terminal.send("edit_contact", self.customer, changes=edit)
        self.assertEqual(refused["changes"], [edit[0] | {"new": "555 0100"}])
        self.assertRegex(self.entry(refused).changes_html, "(?s)Phone.*555 0000.*555 0100")

    def test_a_recalled_conflict_keeps_its_changes(self):
        note = self.terminal.command("add_note", self.job, text="Done")
        recalled = {
            "command_id": note["command_id"],
            "verdict": "conflict",
            "reason": "work_changed",
            "changes": [{"field": "asset", "old": "CH-1", "new": "CH-2"}],
        }
        [receipt] = self.terminal.sync(note, recall={"receipts": [recalled]})["receipts"]
        self.assertEqual(receipt["changes"], recalled["changes"])
        self.assertIn("CH-2", self.entry(receipt).changes_html)

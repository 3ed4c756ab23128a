"""Terminals get the messages that are meant for them, and nothing else from the chatter."""

from unittest.mock import patch

from odoo.exceptions import AccessError, UserError
from odoo.fields import Command
from odoo.tests import Form, tagged

from ..wire import limits
from .common import ShopCase, Terminal


@tagged("post_install", "-at_install")
class TestConversation(ShopCase):
    def setUp(self):
        super().setUp()
        self.job = self.order().with_user(self.dispatcher)

    def texts(self, terminal=None):
        return [message["text"] for message in (terminal or self.terminal).changes("messages")]

    def test_only_what_is_written_to_the_technician_reaches_them(self):
        to_technician = self.amara.partner_id.ids
        for values in (
            {"subtype_xmlid": "mail.mt_note", "partner_ids": to_technician},
            {"subtype_xmlid": "mail.mt_comment", "partner_ids": self.customer.ids + to_technician},
        ):
            self.job.message_post(body="They never pay", message_type="comment", **values)
        self.job.sudo().message_post(
            body="From the customer", message_type="email", author_id=self.customer.id
        )
        dialog = Form(
            self.job.env["jobsheet.message.dialog"].with_context(default_order_id=self.job.id)
        )
        self.assertEqual(dialog.recipients, self.amara.name)
        dialog.text = "Use <valve> A & B\nthen call"
        dialog.save().action_send()
        [message] = self.terminal.changes("messages")
        self.assertEqual(message["text"], "Use <valve> A & B\nthen call")
        self.assertEqual((message["from"], message["author"]), (self.dispatcher.name, "office"))
        self.assertEqual(self.texts(), [])

    def test_the_office_is_told_of_an_answer_and_a_following_customer_of_nothing(self):
        self.customer.email = "harbour@example.com"
        self.job.sudo().message_subscribe(self.customer.ids)
        self.job.jobsheet_send_message("Is it the fan?")
        self.terminal.send("add_note", self.job, text="It is")
        answer, question = self.job.sudo().message_ids[:2]
        self.assertIn(self.dispatcher.partner_id, answer.notified_partner_ids)
        self.assertNotIn(self.customer, (answer | question).notified_partner_ids)
        self.assertTrue(answer.subtype_id.internal and question.subtype_id.internal)

    def test_a_message_causes_no_conflict(self):
        self.terminal.sync()
        self.job.jobsheet_send_message("Take the long ladder")
        self.assertAccepted(self.terminal.report(self.job))

    def test_the_crew_reads_each_others_notes_in_order(self):
        mate = Terminal(self, self.bo)
        self.job.jobsheet_crew_ids = [Command.set(self.bo.ids)]
        notes = [self.terminal.command("add_note", self.job, text=text) for text in "AB"]
        own = self.terminal.sync(*notes)["changes"]["messages"]
        self.assertEqual([it["id"] for it in own], [note["command_id"] for note in notes])
        self.assertLess(own[0]["at"], own[1]["at"])
        self.assertEqual({it["author"] for it in own}, {"own"})
        self.assertEqual(mate.changes("messages"), [it | {"author": "crew"} for it in own])

    def test_the_thread_goes_with_the_order(self):
        mate = Terminal(self, self.bo)
        self.job.jobsheet_send_message("First")
        self.assertEqual((self.texts(), self.texts(mate)), (["First"], []))
        self.job.person_id = self.bo
        self.job.jobsheet_send_message("Second")
        self.assertEqual((self.texts(), self.texts(mate)), ([], ["First", "Second"]))
        self.job.person_id = self.amara
        self.assertEqual(self.texts(), ["First", "Second"])
        self.terminal.report(self.job)
        reopening = self.terminal.command("reopen_job", self.job)
        self.assertEqual(len(self.terminal.sync(reopening)["changes"]["messages"]), 2)

    def test_an_edit_and_a_deletion_in_the_chatter_reach_the_terminal(self):
        self.job.jobsheet_send_message("Gate code 1124")
        [first] = self.terminal.changes("messages")
        mail = self.job.message_ids[0]
        self.job._message_update_content(mail, body="Gate code 1142")
        self.assertEqual(self.terminal.changes("messages"), [first | {"text": "Gate code 1142"}])
        self.job._message_update_content(mail, body="")
        self.assertEqual(self.terminal.sync()["changes"], {"removed_messages": [first["id"]]})
        self.assertEqual(Terminal(self, self.amara).changes("messages"), [])

    def test_a_job_brings_its_newest_messages_outside_the_limit(self):
        for text in "ABC":
            self.job.jobsheet_send_message(text)
        with patch.object(limits, "THREAD_MESSAGES", 2):
            messages = self.terminal.changes("messages", limit=1)
        self.assertEqual([message["text"] for message in messages], ["B", "C"])

    def test_only_a_dispatcher_writes_and_never_nothing(self):
        with self.assertRaises(AccessError):
            self.job.with_user(self.amara.user_ids).jobsheet_send_message("From the office")
        with self.assertRaisesRegex(UserError, "A message holds"):
            self.job.jobsheet_send_message(" \n")

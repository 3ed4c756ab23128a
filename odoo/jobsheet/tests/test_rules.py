"""Each kind of work is whole, is in the table, and is offered to terminals."""

import pkgutil
from unittest.mock import patch
from uuid import UUID, uuid4

from odoo.tests import tagged

from .. import rules
from ..rules.add_note import Note
from ..rules.rule import REQUIRED, Rule
from ..rules.table import RULES
from ..sync.transcript import Row
from .common import ShopCase, photo

NO_RECORD = str(UUID(int=0))


def note_to_self(without=None):
    """A kind of work that belongs to no record. The ledger takes known names only."""
    parts = {
        "name": "add_note",
        "label": "Note to Self",
        "payload_type": Note,
        "model": None,
        "check": lambda rule: None,
        "apply": lambda rule: rule.technician.user.partner_id.write({"ref": rule.payload.text}),
        "describe": lambda rule, files: [Row("To self", rule.payload.text)],
    }
    parts.pop(without, None)
    return type("NoteToSelf", (Rule,), parts)


@tagged("post_install", "-at_install")
class TestRules(ShopCase):
    def test_every_rule_file_is_in_the_table_and_is_offered_when_a_terminal_asks(self):
        files = {module.name for module in pkgutil.iter_modules(rules.__path__)}
        offered = self.terminal.sync(ask_capabilities=True)["capabilities"]["command_types"]
        self.assertCountEqual(RULES, files - {"rule", "table"})
        self.assertLessEqual(set(RULES), set(offered))
        self.assertNotIn("capabilities", self.terminal.sync())

    def test_a_kind_that_lacks_a_part_cannot_be_defined(self):
        for part in REQUIRED:
            with self.assertRaisesRegex(TypeError, f"NoteToSelf must define: {part}$"):
                note_to_self(without=part)

    def test_work_that_belongs_to_no_record_is_applied_once_and_can_be_reviewed(self):
        partner = self.amara.partner_id
        with patch.dict(RULES, add_note=note_to_self()):
            command = self.terminal.command("add_note", NO_RECORD, text="First")
            self.assertAccepted(self.terminal.sync(command)["receipts"][0])
            self.assertEqual(partner.ref, "First")
            self.assertEqual(self.terminal.sync(command)["repeats"], 1)

            self.amara.action_archive()
            refused = self.terminal.send("add_note", NO_RECORD, text="Second")
            self.assertRefused(refused, "not_permitted")
            self.assertIn("Second", self.entry(refused).theirs_html)
            self.entry(refused).action_accept()
            self.assertEqual(partner.ref, "Second")

    def test_each_kind_says_in_review_what_was_sent(self):
        order = self.order()
        change = {"field": "phone", "old": "", "new": "555 0199"}
        parent = {"job": order.jobsheet_ref}
        file = self.terminal.upload(b"plain text")
        original = self.terminal.upload(b"no JPEG")
        original["viewing_copy"] = self.terminal.attach(order, photo((8, 8)))
        declined = {"answer": "declined", "reason": "No van", "version": "0" * 16}
        amendment = {"report_id": str(uuid4()), "outcome": "no_access", "version": 2}
        amendment |= {"reported_at": "2027-01-04T09:12:00Z", "reason": "Misread"}
        corrected = {"stretch": str(uuid4()), "reason": "Left running"}
        corrected |= dict.fromkeys(["began_at", "ended_at"], "2027-01-04T09:00:00Z")
        examples = {
            "attach_original": (order, original, "photo.jpg"),
            "answer_job": (order, declined, "No van"),
            "request_job": (str(uuid4()), {"parent": parent, "title": "New fan"}, "New fan"),
            "request_part": (NO_RECORD, {"part": {"name": "Belt", "quantity": 2}}, "Belt"),
            "correct_site": (order, {"old": "1 Quay Rd", "new": "2 Quay Rd"}, "2 Quay Rd"),
            "track_time": (order, {"activity": "travel"}, "Travel"),
            "correct_time": (order, corrected, "Left running"),
            "add_note": (order, {"text": "Gate locked"}, "Gate locked"),
            "attach_file": (order, file, "photo.jpg"),
            "submit_report": (order, {"report_id": str(uuid4()), "outcome": "no_access"}, "No Acc"),
            "amend_report": (order, amendment, "Misread"),
            "create_contact": (str(uuid4()), {"name": "Mill"}, "Mill"),
            "edit_contact": (self.customer, {"changes": [change]}, "555 0199"),
            "delete_contact": (self.customer, {}, "Delete the contact"),
            "create_job": (str(uuid4()), {"parent": parent, "title": "New belt"}, "New belt"),
            "send_copy": (order, {"report_id": str(uuid4()), "to": "a@b.co"}, "a@b.co"),
            "cancel_job": (order, {}, "Cancel the order"),
            "reopen_job": (order, {}, "Reopen the order"),
        }
        self.amara.action_archive()
        for name in RULES:
            record, payload, expected = examples[name]
            receipt = self.terminal.send(name, record, **payload)
            self.assertIn(expected, self.entry(receipt).theirs_html)

    def test_a_terminal_of_0_1_0_is_told_that_it_is_too_old_for_a_rank_question(self):
        def sync(*commands):
            body = {"cursor": self.terminal.cursor, "limit": 10, "commands": commands}
            return self.terminal.request("sync", json=body, headers={"Accept-Encoding": "ppmd"})

        self.publish()
        self.assertEqual(sync().status_code, 200)
        group = {"name": "all", "type": "group", "items": [{"name": "worst", "type": "rank"}]}
        self.publish(id="service-2", items=[group])
        note = self.terminal.command("add_note", self.order(), text="Gate locked")
        self.assertProblem(sync(note), "too_old")
        upgraded = self.terminal.sync(note)
        self.assertAccepted(upgraded["receipts"][0])
        self.assertEqual(self.terminal.forms["service"]["id"], "service-2")

"""The customer's copy: what it leaves out, and its queue. The conformance suite uses real SMTP."""

import base64
import re
import smtplib
from io import BytesIO
from unittest.mock import MagicMock, patch
from uuid import uuid4

from PIL import Image

from odoo import fields
from odoo.addons.base.tests.test_ir_cron import CronMixinCase
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..sync.text import to_html
from .visits import VisitCase, at, worked

PLACE = "Taken at 51.5N"


def placed_photo():
    """Too small to be scaled down, so that only drawing it anew can drop its metadata."""
    exif = Image.Exif()
    exif.get_ifd(0x8825)[27] = PLACE.encode()
    out = BytesIO()
    Image.new("RGB", (64, 48), "teal").save(out, "JPEG", exif=exif, comment=PLACE)
    return out.getvalue()


@tagged("post_install", "-at_install")
class TestWhatCustomersSee(VisitCase):
    def test_nothing_for_the_office_alone_is_printed_or_emailed(self):
        items = [{"name": "here", "type": "geopoint"}, {"name": "photos", "type": "image"}]
        self.publish(items=[*items, {"name": "volts", "type": "decimal"}])
        order = self.order(jobsheet_form_id=self.env["jobsheet.form"].search([]).id)
        self.assertIn(PLACE.encode(), placed_photo())
        picture = self.terminal.attach(order, placed_photo())
        receipt = self.report(
            at(10),
            order,
            form="service-1",
            answers={"here": "51.4321 -0.1 0 5", "photos": [picture]},
            files=[picture],
            notes="Secret notes",
            customer_notes="Belt replaced",
            flags=[{"question": "volts", "reason": "Secret flag"}],
            time=worked(5, doubtful=True),
            sign_off={"refused": {"reason": "Secret refusal"}},
        )
        self.assertAccepted(receipt)
        values = {"report": order.jobsheet_report_id}
        for page in (
            self.printed(order),
            self.env["ir.qweb"]._render("jobsheet.copy_page", values),
        ):
            self.assertEqual(page.count("Belt replaced"), 1)
            self.assertIn("Not signed", page)
            self.assertNotRegex(page, "Secret|51.4321|clock was")
            (shown,) = re.findall(r'"data:image/jpg;base64,([^"]+)', page)
            self.assertNotIn(PLACE.encode(), base64.b64decode(shown))

    def test_notes_that_the_first_release_put_in_the_resolution_are_not_printed(self):
        order = self.order()
        self.report(at(10), order, notes="Secret <notes>")
        self.assertFalse(order.resolution)
        order.resolution = to_html("Secret <notes>") + to_html("Credit agreed")
        self.assertNotIn("Secret", self.printed(order))
        self.assertIn("<p>Credit agreed</p>", self.printed(order))


@tagged("post_install", "-at_install")
class TestCopyQueue(VisitCase, CronMixinCase):
    def setUp(self):
        super().setUp()
        self.env.company.email = "office@example.com"
        self.server = self.env["ir.mail_server"].create({"name": "A", "smtp_host": "127.0.0.1"})
        self.session = MagicMock()
        for step in ("mail", "rcpt", "data"):
            getattr(self.session, step).return_value = (250, b"OK")
        opened = (self.session, "office@example.com", "ann@example.com", b"")
        self.startPatcher(patch("odoo.addons.jobsheet.sync.smtp.open_smtp", return_value=opened))
        self.patch(type(self.env["jobsheet.report"]), "_customer_pdf", lambda _: b"%PDF")
        self.patch(self.env.cr, "commit", self.env.flush_all)
        self.job = self.order()
        self.report_id = str(uuid4())
        self.report(at(10), self.job, report_id=self.report_id)
        self.terminal.send("send_copy", self.job, report_id=self.report_id, to="ann@example.com")
        self.copy = self.env["jobsheet.copy"].search([])

    def attempt(self):
        """The state that the terminal is then told, if it is new."""
        self.copy.next_at = fields.Datetime.now()
        self.env["jobsheet.copy"]._send_due()
        return [status["state"] for status in self.terminal.changes("copies")]

    def test_it_waits_for_a_mail_server_and_then_goes_once(self):
        self.server.active = False
        self.assertEqual(self.attempt(), ["no_mail_server"])
        self.server.active = True
        self.assertEqual((self.attempt(), self.attempt()), (["sent"], []))
        self.session.data.assert_called_once()
        self.assertEqual(self.job.message_ids[0].attachment_ids.raw, b"%PDF")

    def test_the_sender_is_woken_when_the_report_that_it_waits_for_is_accepted(self):
        order = self.order()
        name = str(uuid4())
        self.terminal.send("send_copy", order, report_id=name, to="ann@example.com")
        with self.capture_triggers("jobsheet.send_copies") as triggers:
            self.report(at(10), order, report_id=name)
        self.assertEqual(len(triggers.records), 1)

    def test_it_is_tried_again_until_it_is_refused_for_good(self):
        self.session.rcpt.side_effect = [(451, b"Later"), ConnectionError(), (550, b"No such user")]
        self.assertEqual([self.attempt() for _ in range(4)], [["waiting"]] * 2 + [["failed"], []])
        self.assertEqual(self.copy.detail, "550 No such user")

    def test_a_lost_answer_leaves_it_uncertain(self):
        self.session.data.side_effect = smtplib.SMTPServerDisconnected()
        self.assertEqual((self.attempt(), self.attempt()), (["uncertain"], []))
        self.session.data.assert_called_once()

    def test_a_crash_during_the_handover_leaves_it_uncertain(self):
        self.copy._begin_handover()
        self.assertEqual(self.attempt(), ["uncertain"])
        self.session.data.assert_not_called()

    def test_only_the_office_cancels_or_sends_one_in_the_web_client(self):
        report = self.job.jobsheet_report_id
        with self.assertRaises(AccessError):
            report.with_user(report.user_id).jobsheet_send_copy("bo@example.com")
        report = report.with_user(self.dispatcher)
        for address in ("ANN@example.com", "a@b.co, c@d.co"):
            with self.assertRaises(UserError):
                report.jobsheet_send_copy(address)
        self.copy.with_user(self.dispatcher).action_cancel()
        report.jobsheet_send_copy("bo@example.com")
        self.assertEqual(self.attempt(), ["cancelled"])
        self.session.data.assert_called_once()

"""Viewing copies, the originals that follow them, and captions."""

from base64 import b64encode
from unittest import skipUnless
from unittest.mock import patch
from uuid import uuid4

from odoo.tests import tagged

from ..wire import lepton
from .common import Terminal, described, photo
from .visits import VisitCase


class OriginalCase(VisitCase):
    def setUp(self):
        super().setUp()
        self.job = self.order()
        self.photo = photo((2400, 1800))
        self.original = described(self.photo)
        self.copy = self.terminal.attach(self.job, photo((64, 48)), original=self.original)

    def features(self):
        return self.terminal.sync(ask_capabilities=True)["capabilities"]["features"]

    def upload_original(self):
        self.terminal.upload(self.photo, name=self.original["id"])

    def attach_original(self, **changes):
        payload = self.original | {"viewing_copy": self.copy} | changes
        return self.terminal.send("attach_original", self.job, **payload)

    def submit(self, **more):
        files = [self.copy]
        return self.terminal.report(self.job, answers={"photos": files}, files=files, **more)

    def assertHeld(self):
        [file] = self.job.with_user(self.dispatcher).jobsheet_file_ids
        self.authenticate("office", "office")
        self.assertEqual(self.url_open(file.action_download()["url"]).content, self.photo)


@tagged("post_install", "-at_install")
class TestOriginals(OriginalCase):
    def test_the_order_and_the_report_say_that_an_original_is_to_come_until_it_is_held(self):
        self.assertAccepted(self.submit())
        order = self.job.with_user(self.dispatcher)
        report = order.jobsheet_report_id
        self.assertEqual((order.jobsheet_originals_to_come, report.originals_to_come), (1, 1))
        self.assertIn("Original to come", report.answers_html)
        self.assertEqual(report.file_ids.attachment_id.name, "photo (viewing copy).jpg")
        self.upload_original()
        self.assertAccepted(self.attach_original())
        self.assertEqual((order.jobsheet_originals_to_come, report.originals_to_come), (0, 0))
        self.assertNotIn("Original to come", report.answers_html)
        self.assertIn(report.file_ids.original_id._url(), report.answers_html)
        self.assertHeld()

    def test_an_original_waits_for_its_copy_and_for_its_bytes(self):
        unknown = str(uuid4())
        self.assertEqual(self.attach_original(viewing_copy=unknown)["missing"], {"file": unknown})
        self.assertEqual(self.attach_original()["missing"], {"upload": self.original["id"]})

    def test_other_bytes_than_were_announced_go_to_review_and_are_not_the_original(self):
        other = self.terminal.upload(photo((8, 8)), name=self.original["id"])
        refused = self.attach_original(**other)
        self.assertRefused(refused, "invalid")
        self.assertEqual(self.entry(refused).file_ids.uuid, other["id"])
        self.entry(refused).action_accept()
        self.assertEqual(self.job.jobsheet_originals_to_come, 1)

    def test_the_office_can_require_originals_first(self):
        self.assertNotIn("originals_first", self.features())
        self.env.company.jobsheet_originals_first = True
        self.assertIn("originals_first", self.features())
        self.assertEqual(self.submit()["missing"], {"file": self.original["id"]})
        self.upload_original()
        self.attach_original()
        self.assertAccepted(self.submit())

    def test_a_caption_is_shown_as_text_and_printed(self):
        for captions in ({str(uuid4()): "Pump"}, {self.copy: " "}, {self.copy: "Two\nlines"}):
            self.assertRefused(self.submit(captions=captions), "invalid")
        self.assertAccepted(self.submit(captions={self.copy: "Plate <left>"}))
        self.assertIn("Plate &lt;left&gt;", self.job.jobsheet_report_id.answers_html)
        self.assertIn("Plate &lt;left&gt;", self.printed(self.job))


@skipUnless(lepton.is_installed(), "lepton_jpeg_python is optional")
@tagged("post_install", "-at_install")
class TestLepton(OriginalCase):
    def coded(self, jpeg):
        from lepton_jpeg_python import compress_bytes

        return compress_bytes(jpeg)

    def upload_coded(self, data, terminal=None):
        metadata = f"filename YQ==,lepton {b64encode(self.original['id'].encode()).decode()}"
        return (terminal or self.terminal).upload(data, "application/octet-stream", None, metadata)

    def assertGoesPlain(self):
        self.assertEqual(self.attach_original()["missing"], {"upload": self.original["id"]})
        self.upload_original()
        self.assertAccepted(self.attach_original())
        self.assertHeld()

    def test_a_coded_original_is_held_byte_for_byte_and_is_no_file_itself(self):
        self.assertIn("lepton", self.features())
        coded = self.upload_coded(self.coded(self.photo))
        self.assertAccepted(self.attach_original())
        self.assertHeld()
        self.assertEqual(self.terminal.send("attach_file", self.job, **coded)["verdict"], "not_yet")
        self.assertFalse(self.env["jobsheet.upload.piece"].search_count([]))

    def test_a_file_that_is_cut_short_goes_plain(self):
        self.upload_coded(self.coded(self.photo)[:100])
        self.assertGoesPlain()

    def test_another_picture_goes_plain(self):
        self.upload_coded(self.coded(photo((8, 8))))
        self.assertGoesPlain()

    def test_decoding_that_takes_too_long_is_stopped(self):
        with patch.object(lepton, "SECONDS", 0):
            self.upload_coded(self.coded(self.photo))
        self.assertGoesPlain()

    def test_a_picture_that_is_too_wide_is_not_decoded(self):
        self.assertIsNone(lepton.decode(self.coded(photo((lepton.SIDE_PIXELS + 8, 8)))))

    def test_another_technicians_upload_is_left_alone(self):
        self.upload_original()
        self.upload_coded(self.coded(photo((8, 8))), Terminal(self, self.bo))
        self.assertAccepted(self.attach_original())

    def test_it_is_not_offered_without_the_library(self):
        with patch.object(lepton, "find_spec", return_value=None):
            self.assertNotIn("lepton", self.features())

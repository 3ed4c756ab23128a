"""Documents on orders and equipment, and who may download them."""

from base64 import b64encode
from hashlib import sha256
from unittest.mock import patch
from uuid import uuid4

from odoo.exceptions import AccessError, ValidationError
from odoo.fields import Command
from odoo.tests import tagged

from ..wire import limits
from .common import ShopCase, Terminal, photo

MANUAL = b"%PDF-1.4 0123456789"


@tagged("post_install", "-at_install")
class TestDocuments(ShopCase):
    def setUp(self):
        super().setUp()
        self.chiller = self.env["fsm.equipment"].create({"name": "Chiller"})
        self.job = self.order(equipment_ids=[Command.set(self.chiller.ids)])

    def add(self, owner, data=MANUAL, name="manual.pdf"):
        link = "order_id" if owner._name == "fsm.order" else "equipment_id"
        documents = self.env["jobsheet.document"].with_user(self.dispatcher)
        return documents.create({link: owner.id, "name": name, "content": b64encode(data)})

    def listed(self):
        return self.terminal.job(self.job).get("documents", [])

    def assertOutOfReach(self, terminal, document):
        self.assertProblem(terminal.download(document.sudo().uuid), "not_found")

    def test_a_job_lists_its_own_then_its_equipments_and_no_file_of_the_chatter(self):
        revision = self.terminal.job(self.job)["revision"]
        self.job.message_post(body="Invoice", attachments=[("invoice.pdf", MANUAL)])
        self.add(self.chiller, name="wiring.pdf")
        own = self.add(self.job)
        first, second = self.listed()
        self.assertEqual((first["name"], first["media_type"]), ("manual.pdf", "application/pdf"))
        self.assertEqual((second["name"], second["on_asset"]), ("wiring.pdf", True))
        self.assertEqual(self.terminal.job(self.job)["revision"], revision)
        own.unlink()
        self.assertEqual(self.listed(), [second])

    def test_a_large_drawing_is_served_unaltered_from_either_storage(self):
        for storage in ("file", "db"):
            self.env["ir.config_parameter"].set_param("ir_attachment.location", storage)
            drawing = photo()
            self.add(self.job, drawing, "drawing.jpg")
            listed = self.listed()[-1]
            self.assertEqual(listed["sha256"], sha256(drawing).hexdigest())
            self.assertEqual(self.terminal.download(listed["id"]).content, drawing)
            self.assertEqual(
                self.terminal.download(listed["id"], Range="bytes=5-").content, drawing[5:]
            )

    def test_new_bytes_get_a_new_id(self):
        document = self.add(self.job)
        [old] = self.listed()
        drawing = photo()
        document.content = b64encode(drawing)
        [new] = self.listed()
        self.assertProblem(self.terminal.download(old["id"]), "not_found")
        self.assertEqual(self.terminal.download(new["id"]).content, drawing)

    def test_ranges(self):
        name = self.add(self.job).uuid
        for wanted, status, span, content in (
            ("bytes=9-11", 206, "bytes 9-11/19", b"012"),
            ("bytes=17-99", 206, "bytes 17-18/19", b"89"),
            ("bytes=19-", 416, "bytes */19", b""),
            ("bytes=0-1,4-5", 200, None, MANUAL),
            ("pages", 200, None, MANUAL),
        ):
            response = self.terminal.download(name, Range=wanted)
            got = (response.status_code, response.headers.get("Content-Range"), response.content)
            self.assertEqual(got, (status, span, content))
            self.assertEqual(response.headers["Cache-Control"], "no-store")

    def test_a_document_is_only_for_those_who_have_its_job_now(self):
        mate = Terminal(self, self.bo)
        documents = self.add(self.job) | self.add(self.chiller)
        for document in documents:
            self.assertEqual(self.terminal.download(document.uuid).content, MANUAL)
            self.assertTrue(document.with_user(self.amara.user_ids).has_access("read"))
            self.assertOutOfReach(mate, document)
            self.assertFalse(document.with_user(self.bo.user_ids).has_access("read"))
        self.job.person_id = self.bo
        for document in documents:
            self.assertOutOfReach(self.terminal, document)
            self.assertEqual(mate.download(document.uuid).status_code, 200)
        self.bo.action_archive()
        self.assertOutOfReach(mate, documents[0])
        for name in (uuid4(), "manual.pdf"):
            self.assertProblem(self.terminal.download(name), "not_found")

    def test_a_cancelled_or_long_finished_job_has_none(self):
        document = self.add(self.job)
        self.job.action_complete()
        self.assertEqual(self.terminal.download(document.uuid).status_code, 200)
        self.age(self.job, days=31)
        self.assertOutOfReach(self.terminal, document)
        self.job.action_cancel()
        self.assertEqual(self.listed(), [])
        self.assertOutOfReach(self.terminal, document)

    def test_another_companys_documents_stay_there(self):
        shared = self.add(self.chiller)
        own = self.add(self.job)
        self.chiller.company_id = self.other_company()
        self.assertEqual([document["id"] for document in self.listed()], [own.uuid])
        self.assertOutOfReach(self.terminal, shared)
        self.job.company_id = self.chiller.company_id
        self.assertOutOfReach(self.terminal, own)
        self.assertFalse(own.has_access("read"))

    def test_what_cannot_be_a_document_is_refused(self):
        with self.assertRaisesRegex(ValidationError, "is empty"):
            self.add(self.job, b"")
        document = self.add(self.job)
        with patch.object(limits, "DOCUMENTS", 1), self.assertRaisesRegex(ValidationError, "most"):
            self.add(self.job)
        with self.assertRaises(AccessError):
            document.with_user(self.amara.user_ids).name = "other.pdf"

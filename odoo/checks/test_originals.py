"""Kills of either end, just as Odoo stores a photo's original."""

import base64
import os
import random
import unittest
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from .gate import at_commit, mid_command, stopped_at
from .office import Worker, lab, read
from .terminal import Client, finish

PICTURE = Path(__file__).parents[2] / "assets/demo/condenser.jpg"


class Originals(unittest.TestCase):
    def setUp(self):
        # So that the request at the gate is in the Odoo whose workers are killed.
        self.enterContext(patch.dict(os.environ, {"ODOO_PROXY_URL": os.environ["ODOO_URL"]}))
        worker = Worker()
        [self.order] = worker.assign(1)
        self.client = Client(Path(self.enterContext(TemporaryDirectory())), worker)
        finish(self.client.sync())
        # What follows the picture makes it heavy enough to get a viewing copy.
        self.photo = PICTURE.read_bytes() + random.randbytes(200_000)
        (self.client.folder / "photo.jpg").write_bytes(self.photo)
        (self.client.folder / "report.json").write_text('{"outcome": "completed"}')
        attach = ("--attach", "photos=photo.jpg")
        self.client.run("report", self.order["name"], "--file", "report.json", *attach)

    @contextmanager
    def syncing_up_to(self, trigger):
        with stopped_at(trigger, self.client) as syncing:
            yield syncing
        finish(self.client.sync())
        self.assertHeldOnce()

    def assertHeldOnce(self):
        on_order = [("order_id", "=", self.order["id"])]
        [report] = read("jobsheet.report", on_order, "file_ids", "originals_to_come")
        self.assertEqual(report["originals_to_come"], 0)
        [copy] = read("jobsheet.file", [("id", "in", report["file_ids"])], "original_id")
        owned = [("res_model", "=", "jobsheet.file"), ("res_id", "=", copy["original_id"][0])]
        [original] = read("ir.attachment", owned, "datas")
        self.assertEqual(base64.b64decode(original["datas"]), self.photo)

    def test_a_worker_killed_in_mid_command(self):
        with self.syncing_up_to(mid_command("attach_original")):
            lab("crash", "workers")

    def test_postgresql_killed_in_mid_commit(self):
        with self.syncing_up_to(at_commit("attach_original")):
            lab("crash", "postgres")

    def test_the_terminal_killed_while_the_commit_goes_through(self):
        with self.syncing_up_to(at_commit("attach_original")) as syncing:
            syncing.kill()

import json
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from .office import Worker, call, lab, post, read, sql, wait_for
from .terminal import Client, RawDevice

#: Far less than the 30 s of a poll, and enough for a busy machine.
SOON = 10


class Push(unittest.TestCase):
    def setUp(self):
        self.pool = self.enterContext(ThreadPoolExecutor(8))
        self.worker = Worker()
        [self.order] = self.worker.assign(1)

    def held(self, worker):
        """Gives a new device, and the reply to come once Odoo is holding its request."""
        device = RawDevice(worker)
        cursor = device.sync(limit=5000)["cursor"]
        reply = self.pool.submit(device.wait, cursor)
        presented = f"SELECT 1 FROM jobsheet_cursor WHERE name = '{cursor}' AND presented > 0"
        wait_for("the request to arrive", lambda: sql(presented))
        return device, reply

    def pushed(self, reply):
        status, body = reply.result(SOON)
        self.assertEqual(status, 200)
        return json.loads(body)["changes"]

    def retitle_by_sql(self, title):
        sql(f"UPDATE fsm_order SET jobsheet_title = '{title}' WHERE id = {self.order['id']}")

    def test_a_real_terminal_gets_an_order_at_once_and_confirms_it(self):
        client = Client(Path(self.enterContext(TemporaryDirectory())), self.worker)
        watching = self.enterContext(client.start("sync", "--watch"))
        self.addCleanup(watching.terminate)

        def deliver(order):
            shown = {"ids": [order["id"]], "fields": ["jobsheet_delivery"]}
            wait_for(
                "the order to be confirmed",
                lambda: call("fsm.order", "read", **shown)[0]["jobsheet_delivery"].startswith("On"),
            )

        deliver(self.order)
        for _ in range(2):
            began = time.monotonic()
            deliver(*self.worker.assign(1))
            self.assertLess(time.monotonic() - began, SOON)
        self.assertEqual(len(json.loads(client.run("jobs", "--json"))), 3)

    def test_more_requests_than_workers_are_held_with_no_transaction_and_each_is_answered(self):
        crew = [Worker() for _ in range(6)]
        members = {"jobsheet_crew_ids": [[6, 0, [worker.id for worker in crew]]]}
        call("fsm.order", "write", ids=[self.order["id"]], vals=members)
        replies = [self.held(worker)[1] for worker in crew]
        stranger = Worker()
        _, unconcerned = self.held(stranger)
        busy = "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'"
        wait_for("every transaction to end", lambda: sql(busy) == "0")
        self.assertFalse(any(reply.done() for reply in replies))
        self.retitle_by_sql("By plain SQL")
        for reply in replies:
            self.assertEqual(self.pushed(reply)["jobs"][0]["title"], "By plain SQL")
        self.assertFalse(unconcerned.done())
        [theirs] = stranger.assign(1)
        self.assertEqual(
            [job["number"] for job in self.pushed(unconcerned)["jobs"]], [theirs["name"]]
        )

    def test_a_change_between_two_requests_is_not_missed(self):
        device = RawDevice(self.worker)
        cursor = device.sync(limit=5000)["cursor"]
        # The second only renews the first, so Odoo takes it on trust until there is news.
        for _ in range(2):
            self.assertEqual(device.wait(cursor, seconds=2).status, 204)
        self.retitle_by_sql("In between")
        reply = self.pool.submit(device.wait, cursor, seconds=2)
        self.assertEqual(self.pushed(reply)["jobs"][0]["title"], "In between")

    def test_a_revocation_between_two_requests_refuses_the_second(self):
        device = RawDevice(self.worker)
        cursor = device.sync(limit=5000)["cursor"]
        self.assertEqual(device.wait(cursor, seconds=2).status, 204)
        [record] = read("jobsheet.device", [("user_id.login", "=", self.worker.login)], "id")
        call("jobsheet.device", "action_revoke", ids=[record["id"]])
        self.assertEqual(device.wait(cursor, seconds=2).status, 403)

    def test_a_batch_ends_the_request_and_a_large_change_is_left_to_a_sync(self):
        device, reply = self.held(self.worker)
        device.sync(device.command("add_note", self.order, text="Gate code 1142"))
        self.assertIn(reply.result(SOON).status, (204, 205))
        _, reply = self.held(self.worker)
        self.worker.assign(101)
        self.assertEqual(reply.result(SOON).status, 205)

    def test_an_ordinary_worker_holds_nothing(self):
        device = RawDevice(self.worker)
        request = {"cursor": device.sync(limit=5000)["cursor"], "seconds": 55}
        reply = self.pool.submit(post, "/jobsheet/v1/wait", device.token, request)
        self.assertEqual(reply.result(SOON).status, 205)

    def test_requests_are_let_go_when_postgresql_dies_and_held_again_after(self):
        _, reply = self.held(self.worker)
        self.addCleanup(lab, "recover")
        lab("crash", "postgres")
        self.assertEqual(reply.result(SOON).status, 205)
        lab("recover")
        wait_for("Odoo", lambda: post("/jobsheet/v1/sync", "", {}).status == 401)
        _, reply = self.held(self.worker)
        self.retitle_by_sql("After the crash")
        self.assertEqual(self.pushed(reply)["jobs"][0]["title"], "After the crash")

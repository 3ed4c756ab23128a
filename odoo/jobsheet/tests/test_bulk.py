"""Commands that are applied together have the effects and receipts that they have one by one."""

import re
from random import Random
from unittest.mock import patch
from uuid import uuid4

from odoo.fields import Command
from odoo.tests import tagged

from ..sync import bulk
from .common import ShopCase, Terminal, photo

ORDER = (
    *("stage_id", "jobsheet_status", "jobsheet_progress", "jobsheet_member_statuses"),
    *("date_start", "date_end", "duration", "resolution", "signed_by", "signed_on"),
)
MESSAGE = ("message_type", "subtype_id", "author_id", "email_from", "reply_to", "is_internal")


def values(records, *names):
    return [[record[name] for name in names] for record in records.sorted("id")]


def state(order):
    """All that commands leave on an order, without ids."""
    entries = order.env["jobsheet.command"].search([("order_id", "=", order.id)])
    reports = order.jobsheet_report_ids
    chatter = [
        (
            *values(it, *MESSAGE, "notified_partner_ids", "record_company_id"),
            re.sub(r"<a [^>]*>", "", it.body),
            it.attachment_ids.mapped("name"),
            it.tracking_value_ids.mapped("new_value_char"),
        )
        for it in order.message_ids
    ]
    return {
        "order": values(order, *ORDER),
        "ledger": values(entries, "kind", "verdict", "reason", "state", "made_at"),
        "reports": values(reports, "outcome", "notes", "work_hours", "user_id", "location_id"),
        "latest": values(order.jobsheet_report_id | order.jobsheet_closing_report_ids, "made_at"),
        "parts": values(reports.part_ids, "name", "quantity"),
        "files": values(order.jobsheet_file_ids, "name"),
        "times": values(order.jobsheet_time_ids, "activity", "at"),
        "runs": values(order.jobsheet_time_run_ids, "work_hours", "running"),
        "activities": values(order.order_activity_ids, "state"),
        "chatter": sorted(map(repr, chatter)),
    }


@tagged("post_install", "-at_install")
class TestBulk(ShopCase):
    def orders(self):
        """One of each sort that a batch may meet."""
        orders = [self.order() for _ in range(6)]
        orders.append(self.order(jobsheet_crew_ids=[Command.set(self.bo.ids)]))
        orders.append(self.order(template_id=self.template({"name": "Drain"}).id))
        self.terminal.sync()
        orders[0].action_cancel()
        orders[1].person_id = self.bo
        orders[2].description = "Replace it instead"
        subtypes = self.env["mail.message.subtype"].search([("res_model", "=", "fsm.order")])
        subtypes |= self.env.ref("mail.mt_note")
        orders[3].message_subscribe(self.dispatcher.partner_id.ids, subtypes.ids)
        self.env.cr.flush()
        return orders

    def day(self, orders, seed):
        chance = Random(seed)
        commands = []
        for minute in range(40):
            order = chance.choice(orders)
            kind = chance.choice(["track_time", "add_note", "submit_report"])
            payload = {"activity": chance.choice(["travel", "work", "pause"]), "text": "A <gate>"}
            if kind == "submit_report":
                payload = {
                    "report_id": str(uuid4()),
                    "outcome": chance.choice(["completed", "needs_return", "no_access"]),
                    "notes": f"Visit {minute}",
                    "customer_notes": f"Mended {minute}",
                    "parts": [{"name": "Belt", "quantity": minute + 1}],
                    "time": {"travel_minutes": 0, "work_minutes": minute},
                    "sign_off": chance.choice([None, {"signed": {"name": f"Signer {minute}"}}]),
                }
                if chance.random() < 0.2:
                    payload["files"] = [self.terminal.attach(order, photo((8, 8)))]
                elif chance.random() < 0.1:
                    payload["files"] = [str(uuid4())]
            command = self.terminal.command(kind, order, **payload)
            made = {"made_at": f"2027-01-04T09:{minute:02}:00Z", "base_revision": "0"}
            commands.append(command | made)
        return commands

    def sync_counting(self, *commands):
        """Gives the receipts, and how many commands were applied together."""
        applied = []
        apply = bulk.apply

        def counting(*arguments):
            applied.append(apply(*arguments))
            return applied[-1]

        with patch.object(bulk, "apply", counting):
            return self.terminal.sync(*commands)["receipts"], sum(map(len, applied))

    def test_a_random_day_has_the_same_effects_together_and_one_by_one(self):
        for seed in range(3):
            together, alone = self.orders(), self.orders()
            receipts, count = self.sync_counting(*self.day(together, seed))
            self.assertGreater(count, 10)
            with patch("odoo.addons.jobsheet.sync.judge.BULK", 1):
                expected, count = self.sync_counting(*self.day(alone, seed))
            self.assertEqual(count, 0)
            self.assertEqual(
                [(it["verdict"], it.get("reason")) for it in receipts],
                [(it["verdict"], it.get("reason")) for it in expected],
            )
            for one, other in zip(together, alone, strict=True):
                self.assertEqual(state(one), state(other))

    def reports(self, *orders, **payload):
        usual = {"outcome": "completed"}
        return [
            self.terminal.command(
                "submit_report", it, **{"report_id": str(uuid4())} | usual | payload
            )
            for it in orders
        ]

    def test_a_late_refusal_undoes_that_report_alone(self):
        required = self.template({"name": "Drain", "required": True})
        orders = [self.order(), self.order(template_id=required.id), self.order()]
        receipts = self.terminal.sync(*self.reports(*orders))["receipts"]
        self.assertEqual([it.get("reason") for it in receipts], [None, "business_rule", None])
        self.assertEqual([len(it.jobsheet_report_ids) for it in orders], [1, 0, 1])
        self.assertEqual([it.is_closed for it in orders], [True, False, True])

    def test_the_technicians_rights_hold_for_each_order(self):
        orders = [self.order(), self.order(priority="3"), self.order()]
        rule = {"name": "Not urgent", "domain_force": "[('priority', '!=', '3')]"}
        model = self.env["ir.model"]._get_id("fsm.order")
        self.env["ir.rule"].create(rule | {"model_id": model, "perm_read": False})
        receipts, count = self.sync_counting(*self.reports(*orders))
        self.assertEqual([it.get("reason") for it in receipts], [None, "not_permitted", None])
        self.assertEqual(count, 2)

    def test_an_id_counts_once_within_a_batch_and_across_two(self):
        first, second = self.order(), self.order()
        reports = self.reports(first, second, report_id=str(uuid4()))
        notes = [self.terminal.command("add_note", it, text="x") for it in (first, second)]
        reply = self.terminal.sync(*notes, *notes, *reports)
        self.assertEqual(reply["repeats"], 2)
        self.assertRefused(reply["receipts"][-1], "already_accepted")
        self.assertEqual(self.terminal.sync(*notes, *reports)["repeats"], 4)
        self.assertEqual(self.env["jobsheet.message"].search_count([]), 2)
        self.assertFalse(self.terminal.record.cloned)

    def test_a_hundred_reports_take_few_queries_each(self):
        terminal = Terminal(self, self.amara)
        reports = self.reports(*(self.order() for _ in range(100)))
        self.env.cr.flush()
        before = self.env.cr.sql_log_count
        self.assertEqual(terminal.try_sync(*reports, limit=0).status_code, 200)
        self.assertIn(self.env.cr.sql_log_count - before, range(100, 800))

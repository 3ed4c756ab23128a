"""Follow-ups that have a day, or that are left to the office to assign."""

from datetime import datetime
from uuid import uuid4

from odoo.tests import tagged

from .common import ShopCase


@tagged("post_install", "-at_install")
class TestFollowUps(ShopCase):
    def follow_up(self, kind, **more):
        ref = str(uuid4())
        parent = {"job": self.order().jobsheet_ref}
        receipt = self.terminal.send(kind, ref, parent=parent, title="New belt", **more)
        return receipt, self.env["fsm.order"].search([("jobsheet_ref", "=", ref)])

    def test_a_day_stays_a_day_until_the_office_gives_a_time(self):
        self.env.company.partner_id.tz = "America/New_York"
        _, order = self.follow_up("create_job", scheduled_on="2027-03-01")
        self.assertEqual(order.scheduled_date_start, datetime(2027, 3, 1, 5))
        order.scheduled_duration = 2
        job = self.terminal.job(order)
        self.assertEqual((job["scheduled_on"], job["duration_minutes"]), ("2027-03-01", 120))
        self.assertNotIn("scheduled_until", job)
        order.scheduled_date_start = datetime(2027, 3, 2, 14)
        self.assertNotIn("scheduled_on", self.terminal.job(order))

    def test_a_day_outside_the_calendar_is_invalid(self):
        for day in ("2027-02-30", "0001-01-01", "9999-12-31", "soon"):
            self.assertRefused(self.follow_up("create_job", scheduled_on=day)[0], "invalid")

    def test_a_requested_job_is_nobodys_until_the_office_assigns_it(self):
        receipt, order = self.follow_up("request_job", scheduled_on="2027-03-01")
        self.assertEqual(receipt["created"]["number"], order.name)
        self.assertEqual((order.person_id.ids, order.jobsheet_author_id), ([], self.amara.user_ids))
        self.assertNotIn(order.jobsheet_ref, self.terminal.jobs)
        self.assertRefused(self.terminal.send("add_note", order, text="Mine"), "not_permitted")
        order.person_id = self.amara
        self.assertEqual(self.terminal.job(order)["scheduled_on"], "2027-03-01")

    def test_the_staff_who_follow_an_order_follow_its_follow_up(self):
        parent = self.order()
        parent.message_subscribe((self.dispatcher.partner_id | self.customer).ids)
        self.terminal.send(
            "request_job", str(uuid4()), parent={"job": parent.jobsheet_ref}, title="Fan"
        )
        order = parent.search([("jobsheet_parent_id", "=", parent.id)])
        self.assertEqual(order.message_partner_ids, self.dispatcher.partner_id)

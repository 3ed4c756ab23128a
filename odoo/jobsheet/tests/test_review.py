"""Review shows what changed, and has a way forward."""

import lxml.html

from odoo.fields import Command
from odoo.tests import tagged

from .common import ShopCase


@tagged("post_install", "-at_install")
class TestReview(ShopCase):
    def changes(self, entry):
        table = lxml.html.fromstring(str(entry.changes_html))
        return [[cell.text_content() for cell in row] for row in table.iter("tr")][1:]

    def test_changed_work_is_shown_old_beside_new(self):
        order = self.order(description="<p>Restart it</p>")
        self.terminal.sync()
        order.description = "<p>DO NOT &lt;restart&gt;</p>"
        self.site.street = "2 Quay Rd"
        self.assertEqual(
            self.changes(self.entry(self.terminal.report(order))),
            [
                ["Instructions", "Restart it", "DO NOT <restart>"],
                ["Site", "Cold store, 1 Quay Rd, 4000 Port", "Cold store, 2 Quay Rd, 4000 Port"],
            ],
        )

    def test_a_report_made_before_a_required_activity_is_accepted_and_leaves_the_order_open(self):
        order = self.order(template_id=self.template({"name": "Drain"}).id)
        name = self.terminal.job(order)["form"]
        form = self.terminal.forms[name]
        order.order_activity_ids = [Command.create({"name": "Isolate", "required": True})]
        answers = {form["items"][0]["name"]: "done"}
        entry = self.entry(self.terminal.report(order, form=form["id"], answers=answers))
        self.assertEqual(
            self.changes(entry), [["Form or activities", "Drain", "Drain\nIsolate (required)"]]
        )
        self.assertEqual(entry.activities_left, "Isolate")
        entry.action_accept()
        self.assertEqual(order.order_activity_ids.mapped("state"), ["done", "todo"])
        self.assertRecordValues(
            order, [{"is_closed": False, "jobsheet_status": "needs_return", "date_end": False}]
        )
        self.assertTrue(order.jobsheet_report_ids)

    def test_an_accepted_report_shows_on_a_closed_order_which_stays_closed_to_the_terminal(self):
        order = self.order()
        order.action_complete()
        self.entry(self.terminal.report(order)).action_accept()
        self.assertEqual(order.jobsheet_progress, "completed")
        self.assertRefused(self.terminal.send("reopen_job", order), "job_closed")

    def test_work_on_a_deleted_order_names_it(self):
        order = self.order()
        ref = order.jobsheet_ref
        number = order.name
        self.terminal.sync()
        order.unlink()
        receipt = self.terminal.send("track_time", ref, activity="work")
        self.assertEqual(self.entry(receipt).subject, number)

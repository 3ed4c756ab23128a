"""An amendment takes its report's place on the order, and the office keeps what it replaced."""

from uuid import uuid4

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from .common import ShopCase, photo

VISIT = "2027-01-04T09:12:00Z"


def hours(work):
    return {"travel_minutes": 0, "work_minutes": work * 60}


@tagged("post_install", "-at_install")
class TestAmendments(ShopCase):
    def setUp(self):
        super().setUp()
        self.report_id = str(uuid4())

    def report(self, order, **payload):
        self.terminal.job(order)
        self.assertAccepted(self.terminal.report(order, report_id=self.report_id, **payload))
        return order.jobsheet_report_ids

    def amend(self, order, version=2, **payload):
        usual = {"report_id": self.report_id, "outcome": "completed", "reported_at": VISIT}
        command = self.terminal.command("amend_report", order, version=version, **usual | payload)
        return self.terminal.sync(command | {"made_at": "2027-01-06T08:00:00Z"})["receipts"][0]

    def test_the_order_shows_the_newest_version_alone(self):
        order = self.order()
        belt = {"sku": "B-1", "name": "Belt", "quantity": 2}
        signed = {"signed": {"name": "Ada"}}
        report = self.report(
            order, customer_notes="Fan", time=hours(3), parts=[belt], sign_off=signed
        )
        ended = order.date_end

        signed["signed"]["changed_since"] = True
        parts = [belt | {"quantity": 1}]
        amended = self.amend(
            order, customer_notes="Belt", time=hours(2), parts=parts, sign_off=signed
        )

        self.assertAccepted(amended)
        self.assertEqual(order.jobsheet_report_ids, report)
        self.assertEqual(report.part_ids.mapped("quantity"), [1])
        self.assertEqual((report.version_number, order.duration, order.date_end), (2, 2, ended))
        self.assertEqual(order.signed_by, "Ada (report changed since)")
        self.assertIn("Belt", order.resolution)
        self.assertNotIn("Fan", order.resolution)
        self.assertEqual(str(report.made_at), "2027-01-04 09:12:00")

    def test_the_office_sees_each_difference_and_each_earlier_version_whole(self):
        template = self.template()
        self.publish(template.name)
        order = self.order(template_id=template.id)
        picture = self.terminal.attach(order, photo((8, 8)))
        answers = {"volts": 320, "isolated": "yes", "photos": [picture]}
        report = self.report(order, form="service-1", answers=answers, files=[picture])

        answers = {"volts": 230, "isolated": "yes"}
        self.amend(order, form="service-1", answers=answers, reason="<b>Misread</b>")

        seen = report.with_user(self.dispatcher)
        for shown in (seen.changes_html, order.message_ids[0].body):
            self.assertRegex(shown, r"(?s)Supply voltage.*320.*230.*photo\.jpg")
            self.assertIn("&lt;b&gt;Misread", shown)
            self.assertNotIn("isolated", shown)
        self.assertRegex(seen.earlier_ids.content_html, r"(?s)320.*yes.*photo\.jpg")
        self.assertFalse(report.file_ids)
        with self.assertRaises(AccessError):
            report.earlier_ids.with_user(self.bo.partner_id.user_ids).read(["payload"])

    def test_review_shows_what_an_amendment_of_a_closed_order_would_change(self):
        order = self.order()
        report = self.report(order, notes="Fan")
        order.stage_id = self.env["fsm.stage"].create(
            {"name": "Billed", "is_closed": True, "sequence": 990}
        )

        refused = self.amend(order, notes="Belt")

        self.assertRefused(refused, "job_closed")
        self.assertRegex(self.entry(refused).amends_html, r"(?si)Notes.*Fan.*Belt")
        self.assertEqual(report.notes, "Fan")
        self.entry(refused).action_accept()
        self.assertEqual((report.notes, order.stage_id.name), ("Belt", "Billed"))

    def test_an_amended_checklist_settles_the_activities_anew(self):
        order = self.order(template_id=self.template({"name": "Drain"}).id)
        form = self.terminal.job(order)["form"]
        step = self.terminal.forms[form]["items"][0]["name"]
        self.report(order, form=form, answers={step: "done"})

        self.assertAccepted(self.amend(order, form=form, answers={step: "not_done"}))

        self.assertEqual(order.order_activity_ids.state, "todo")

    def test_only_a_dispatcher_returns_a_report_and_only_while_terminals_keep_it(self):
        report = self.report(self.order())
        with self.assertRaises(AccessError):
            report.with_user(self.amara.partner_id.user_ids).action_return("Again")
        dialog = self.env["jobsheet.return.dialog"].with_user(self.dispatcher)
        dialog = dialog.with_context(active_model=report._name, active_ids=report.ids)

        dialog.create({"note": "Check the volts"}).action_return()

        self.assertEqual(self.terminal.changes("decisions")[0]["to_amend"], "Check the volts")
        self.env.cr.execute("UPDATE jobsheet_report SET create_date = '2020-01-01'")
        report.invalidate_recordset()
        with self.assertRaisesRegex(UserError, "can no longer be amended"):
            report.with_user(self.dispatcher).action_return("Again")

    def test_a_step_that_an_amendment_leaves_blank_is_to_do_again(self):
        order = self.order(template_id=self.template({"name": "Drain"}).id)
        form = self.terminal.job(order)["form"]
        step = self.terminal.forms[form]["items"][0]["name"]
        self.report(order, form=form, answers={step: "done"})
        self.assertAccepted(self.amend(order, form=form, outcome="needs_return"))
        self.assertEqual(order.order_activity_ids.state, "todo")

    def test_an_amendment_gives_a_reopened_order_no_end(self):
        order = self.order()
        self.report(order)
        self.assertAccepted(self.terminal.send("reopen_job", order))
        self.assertAccepted(self.amend(order, notes="Belt"))
        self.assertEqual((order.is_closed, order.date_end), (False, False))


@tagged("post_install", "-at_install")
class TestAssets(ShopCase):
    def order_with(self, *names, **values):
        units = self.env["fsm.equipment"].create([{"name": name} for name in names])
        return self.order(equipment_ids=units.ids, **values)

    def test_a_step_is_done_only_once_it_is_for_every_asset(self):
        template = self.template({"name": "Drain"}, {"name": "Clean"})
        order = self.order_with("A-1", "A-2", template_id=template.id)
        form = self.terminal.job(order)["form"]
        drain, clean = (item["name"] for item in self.terminal.forms[form]["items"][:2])
        rows = [
            {"job_asset": "A-1", drain: "done", clean: "done"},
            {"job_asset": "A-2", drain: "not_applicable", clean: "not_done"},
        ]

        receipt = self.terminal.report(order, form=f"{form}+assets", answers={"job_assets": rows})

        self.assertAccepted(receipt)
        states = {step.name: step.state for step in order.order_activity_ids}
        self.assertEqual(states, {"Drain": "done", "Clean": "todo"})
        shown = order.jobsheet_report_id.answers_html
        self.assertRegex(shown, r"(?s)Asset 1.*A-1.*Drain.*Asset 2.*A-2.*Not applicable")

    def test_equipment_at_another_site_is_never_linked(self):
        self.order_with("Theirs")
        order = self.order_with("A-1")
        self.terminal.job(order)
        answers = {"job_assets": [{"job_asset": "Theirs"}]}

        self.assertAccepted(self.terminal.report(order, form="plain+assets", answers=answers))

        self.assertEqual(order.equipment_ids.name, "A-1")
        self.assertTrue(any("Link it by hand" in note.body for note in order.message_ids))

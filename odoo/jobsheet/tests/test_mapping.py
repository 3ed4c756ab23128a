from datetime import datetime, timedelta
from uuid import uuid4

from odoo.fields import Command
from odoo.tests import tagged

from ..models.cursor import UNPRESENTED
from .common import ShopCase


@tagged("post_install", "-at_install")
class TestMapping(ShopCase):
    def test_an_order_becomes_a_job(self):
        chiller = self.env["fsm.equipment"].create({"name": "Chiller 2"})
        order = self.order(
            description="<p>Use &lt;valve&gt;  A</p><ul><li>Drain</li><li><b>Refill</b></li></ul>",
            location_directions="<p>Gate 4</p>",
            equipment_ids=[Command.set(chiller.ids)],
            priority="2",
            scheduled_date_start=datetime(2027, 1, 4, 9),
        )
        self.assertEqual(
            self.terminal.job(order),
            {
                "ref": order.jobsheet_ref,
                "number": order.name,
                "title": "Use <valve>  A",
                "description": "Use <valve>  A\n- Drain\n- Refill\n\nDirections: Gate 4",
                "address": "Cold store, 1 Quay Rd, 4000 Port",
                "contact": {
                    "ref": self.customer.jobsheet_ref,
                    "name": "Harbour Foods",
                    "phone": "555 0100",
                },
                "asset": "Chiller 2",
                "priority": "high",
                "status": "scheduled",
                "revision": "0",
                "scheduled_at": "2027-01-04T09:00:00Z",
            },
        )

    def test_a_job_has_its_window_duration_crew_email_and_second_address_line(self):
        self.site.street2 = "Unit 4"
        self.customer.email = "desk@example.com"
        order = self.order(jobsheet_crew_ids=[Command.set((self.amara | self.bo).ids)])
        order.write({"scheduled_date_start": datetime(2027, 1, 4, 8), "scheduled_duration": 1.75})
        job = self.terminal.job(order)
        self.assertEqual(
            (job["scheduled_until"], job["duration_minutes"]), ("2027-01-04T09:45:00Z", 105)
        )
        self.assertEqual(job["crew"], [self.bo.name])
        self.assertEqual(job["address"], "Cold store, 1 Quay Rd, Unit 4, 4000 Port")
        self.assertEqual((job["contact"]["email"], job["revision"]), ("desk@example.com", "0"))

    def test_a_duration_that_makes_no_sense_is_not_sent(self):
        order = self.order(scheduled_date_start=datetime(2027, 1, 4, 8))
        for hours in (0, -2):
            order.scheduled_duration = hours
            self.assertFalse(
                {"scheduled_until", "duration_minutes"} & self.terminal.job(order).keys()
            )

    def test_a_pull_sees_what_leaves_write_date_alone(self):
        order = self.order()
        self.terminal.sync()
        self.site.street = "2 Quay Rd"
        job = self.terminal.job(order)
        self.assertIn("2 Quay Rd", job["address"])
        self.assertNotEqual(job["revision"], "0")
        self.env.cr.execute(
            "UPDATE fsm_order SET priority = '3', write_date = '2001-01-01' WHERE id = %s",
            [order.id],
        )
        self.assertEqual(self.terminal.job(order)["priority"], "urgent")
        cursor = self.terminal.cursor
        self.assertEqual(self.terminal.sync()["changes"], {})
        self.assertEqual(self.terminal.cursor, cursor)

    def test_a_job_closed_long_ago_is_told_once_and_then_forgotten(self):
        order = self.order()
        self.terminal.sync()
        order.action_cancel()
        self.env.flush_all()
        long_ago = datetime.now() - timedelta(days=60)
        self.env.cr.execute(
            "UPDATE fsm_order SET write_date = %s WHERE id = %s", [long_ago, order.id]
        )
        statuses = {"statuses": {"cancelled": [order.jobsheet_ref]}}
        self.assertEqual(self.terminal.sync()["changes"], statuses)
        self.assertEqual(self.terminal.sync()["changes"], {})
        self.assertEqual(self.terminal.sync(cursor=None)["changes"], {})

    def test_lost_replies_never_cost_the_cursor_and_old_ones_are_pruned(self):
        note = self.terminal.command("add_note", self.order(), text="x")
        self.terminal.sync()
        for _ in range(UNPRESENTED + 10):
            self.assertTrue(self.terminal.try_sync(note).json()["cursor"])
        self.assertLess(self.env["jobsheet.cursor"].search_count([]), UNPRESENTED + 5)

    def test_a_report_completes_the_order_and_reaches_the_chatter(self):
        self.template()
        self.publish("Service")
        order = self.order(
            template_id=self.env["fsm.template"].search([("name", "=", "Service")]).id
        )
        self.assertEqual(self.terminal.job(order)["form"], "service")
        self.terminal.send("track_time", order, activity="work")
        receipt = self.terminal.report(
            order,
            form="service-1",
            answers={"volts": 231.5, "isolated": "a\0b"},
            notes="Use <valve> A\n\x1b[2J",
            time={"travel_minutes": 15, "work_minutes": 90},
            parts=[{"sku": "P-1", "name": "contactor", "quantity": 2}],
            sign_off={"signed": {"name": "The customer"}},
        )
        self.assertAccepted(receipt)
        report = order.jobsheet_report_ids
        self.assertRecordValues(report, [{"work_hours": 1.5, "notes": "Use <valve> A\n\x1b[2J"}])
        self.assertEqual(report.part_ids.quantity, 2)
        self.assertEqual(report.answers["volts"], 231.5)
        self.assertIn("Supply voltage", report.with_user(self.dispatcher).answers_html)
        self.assertEqual(order.stage_id, self.env.ref("fieldservice.fsm_stage_completed"))
        self.assertEqual(order.signed_by, "The customer")
        self.assertEqual(order.date_start, datetime(2027, 1, 4, 9, 12))
        posted = order.message_ids.filtered(lambda it: "Use &lt;valve&gt; A" in it.body)
        self.assertEqual(posted.author_id, self.amara.partner_id)

    def test_a_signature_says_when_the_report_changed_after_it(self):
        order = self.order()
        signed = {"name": "Bo", "changed_since": True}
        self.assertAccepted(self.terminal.report(order, sign_off={"signed": signed}))
        self.assertEqual(order.signed_by, "Bo (report changed since)")

    def test_the_last_day_of_the_calendar_is_sent_as_one_that_a_terminal_can_read(self):
        order = self.order()
        order.write({"scheduled_date_start": datetime(9999, 12, 31), "scheduled_duration": 0})
        self.assertEqual(self.terminal.job(order)["scheduled_at"], "9999-12-30T00:00:00Z")

    def test_activities_become_a_checklist_and_a_late_refusal_undoes_everything(self):
        template = self.template({"name": "Isolate", "required": True}, {"name": "Sweep up"})
        order = self.order(template_id=template.id)
        name = self.terminal.job(order)["form"]
        form = self.terminal.forms[name]
        isolate, sweep, _photos = (item["name"] for item in form["items"])
        refused = self.terminal.report(order, form=form["id"], answers={sweep: "done"})
        self.assertRefused(refused, "business_rule")
        self.assertIn("Isolate", refused["detail"])
        self.assertFalse(order.is_closed or order.jobsheet_report_ids)
        self.assertEqual(order.order_activity_ids.mapped("state"), ["todo", "todo"])
        answers = {isolate: "done", sweep: "not_applicable"}
        self.assertAccepted(self.terminal.report(order, form=form["id"], answers=answers))
        self.assertEqual(order.order_activity_ids.mapped("state"), ["done", "cancel"])
        self.assertEqual(order.order_activity_ids.completed_by, self.amara.user_ids)

    def test_a_question_settles_the_activity_that_refers_to_it(self):
        template = self.template({"name": "Isolate", "required": True, "ref": "isolated"})
        self.publish("Service")
        order = self.order(template_id=template.id)
        self.assertAccepted(
            self.terminal.report(order, form="service-1", answers={"isolated": "OK"})
        )

    def test_an_order_that_the_office_finished_cannot_be_reopened(self):
        theirs = self.order()
        ours = self.order()
        self.terminal.report(theirs)
        ours.action_complete()
        self.assertAccepted(self.terminal.send("reopen_job", theirs))
        self.assertRefused(self.terminal.send("reopen_job", ours), "job_closed")
        self.assertRecordValues(theirs, [{"is_closed": False, "jobsheet_status": "scheduled"}])

    def test_a_new_contact_its_follow_up_and_its_report_go_in_one_batch(self):
        contact = str(uuid4())
        job = str(uuid4())
        make = self.terminal.command
        text = "Two  spaces & <b>\n\nand a gap"
        commands = [
            make("create_contact", contact, name="Mill", address="3 Mill Ln"),
            make("create_job", job, parent={"contact": contact}, title="Leak", description=text),
            make(
                "edit_contact",
                contact,
                changes=[{"field": "address", "old": "3 Mill Ln", "new": "4 Mill Ln"}],
            ),
            make("submit_report", job, report_id=str(uuid4()), outcome="needs_return"),
        ]
        for receipt in self.terminal.sync(*(it | {"base_revision": None} for it in commands))[
            "receipts"
        ]:
            self.assertAccepted(receipt)
        made = self.terminal.jobs[job]
        self.assertEqual((made["description"], made["status"]), (text, "needs_return"))
        self.assertEqual(made["contact"]["address"], "4 Mill Ln")

    def test_nothing_waits_for_a_follow_up_that_the_office_deleted(self):
        job = str(uuid4())
        self.terminal.send(
            "create_job", job, parent={"job": self.order().jobsheet_ref}, title="Leak"
        )
        self.env["fsm.order"].search([("jobsheet_ref", "=", job)]).unlink()
        note = self.terminal.command("add_note", job, text="x") | {"base_revision": None}
        self.assertRefused(self.terminal.sync(note)["receipts"][0], "unknown_record")

    def test_correcting_the_address_of_a_site_that_is_its_own_contact_is_no_conflict(self):
        site = self.env["fsm.location"].create({"name": "Mill", "street": "3 Mill Ln"})
        order = self.order(location_id=site.id)
        change = {"field": "address", "old": "3 Mill Ln", "new": "4 Mill Ln"}
        self.assertAccepted(self.terminal.send("edit_contact", site.partner_id, changes=[change]))
        job = self.terminal.job(order)
        self.assertEqual((job["address"], job["revision"]), ("4 Mill Ln", "0"))

    def test_mail_is_queued_and_not_sent_in_the_request(self):
        order = self.order()
        self.dispatcher.email = "office@example.com"
        completed = self.env.ref("fieldservice.mt_order_completed")
        order.message_subscribe(self.dispatcher.partner_id.ids, completed.ids)
        self.env.cr.flush()
        self.assertAccepted(self.terminal.report(order))
        mails = self.env["mail.mail"].search(
            [("res_id", "=", order.id), ("model", "=", "fsm.order")]
        )
        self.assertEqual(mails.mapped("state"), ["outgoing"])

"""An order's own fields, and its printed copy, follow the first work and the latest report."""

from uuid import uuid4

from markupsafe import Markup

from odoo.tests import Form, new_test_user, tagged

from ..sync.text import to_text
from .common import Terminal, photo
from .visits import REFUSED, SIGNED, VisitCase, at, worked


@tagged("post_install", "-at_install")
class TestTimes(VisitCase):
    def scheduled_by_oca(self):
        """As OCA's form left an order before this addon was installed."""
        return self.order(scheduled_date_start=at(8), date_start=at(8))

    def test_scheduling_in_the_web_form_never_touches_actual_start(self):
        order = self.order()
        with Form(order.with_user(self.dispatcher)) as form:
            form.scheduled_date_start = at(8)
            form.scheduled_duration = 2
        self.assertEqual((order.scheduled_date_end, order.date_start), (at(10), False))
        self.start(at(15), order)
        with Form(order.with_user(self.dispatcher)) as form:
            form.scheduled_date_start = at(8, day=5)
        self.assertEqual(order.date_start, at(15))

    def test_the_first_work_replaces_the_appointment_whether_later_or_earlier(self):
        for hour in (15, 6):
            order = self.scheduled_by_oca()
            self.send(at(5), "track_time", order, activity="travel")
            self.start(at(hour), order)
            self.start(at(hour, 10), order)
            self.report(at(hour, 30), order)
            self.assertTimes(order, at(hour), at(hour, 30), 0.5)

    def test_the_earliest_work_counts_whenever_it_arrives(self):
        order = self.order()
        self.start(at(11), order)
        order.person_id = self.bo
        self.start(at(9), order)
        self.assertEqual(order.date_start, at(9))

    def test_with_no_trusted_start_the_appointment_is_not_shown_as_one(self):
        untimed = self.scheduled_by_oca()
        doubtful = self.scheduled_by_oca()
        self.report(at(16), untimed, time=worked(45, corrected=True))
        self.assertTimes(untimed, False, at(16), 0.75)
        self.start(at(1), doubtful, doubtful=True)
        self.report(at(2), doubtful, time=worked(30, doubtful=True))
        self.assertTimes(doubtful, False, False, 0.5)

    def test_the_duration_leaves_out_pauses_and_the_days_between_visits(self):
        order = self.order()
        self.start(at(9), order)
        self.report(at(12), order, outcome="needs_return", time=worked(60))
        self.assertTimes(order, at(9), False, 1)
        self.start(at(9, day=8), order)
        self.report(at(10, day=8), order, time=worked(30))
        self.assertTimes(order, at(9), at(10, day=8), 1.5)

    def test_times_that_the_office_corrects_stay_and_give_the_duration(self):
        order = self.order()
        self.start(at(9), order)
        order.date_start = at(8, 30)
        self.start(at(9, 30), order)
        self.report(at(10), order, time=worked(60))
        self.assertTimes(order, at(8, 30), at(10), 1.5)

    def test_late_work_on_a_closed_order_replaces_only_the_appointment(self):
        typed = self.order(date_start=at(7))
        untouched = self.scheduled_by_oca()
        for order, start in ((typed, at(7)), (untouched, at(9))):
            order.action_complete()
            self.start(at(9), order)
            self.assertEqual(order.date_start, start)

    def test_an_order_that_the_office_reopens_has_no_end(self):
        order = self.order()
        self.report(at(10), order)
        order.stage_id = order._default_stage_id()
        self.assertFalse(order.date_end)


@tagged("post_install", "-at_install")
class TestLatestReport(VisitCase):
    def visited(self):
        order = self.order()
        name = self.terminal.attach(order, photo((64, 32)))
        signed = {"signed": {"name": "Ms First", "signature": name}}
        self.start(at(9), order)
        self.report(
            at(10), order, customer_notes="First <notes>\n\nend", sign_off=signed, files=[name]
        )
        self.assertTrue(order.signature and order.resolution)
        return order

    def assertNoFirstVisit(self, order):
        self.assertNotIn("First", self.printed(order))
        self.assertNotIn("First", f"{order.resolution} {order.signed_by}")
        self.assertFalse(order.signature)

    def test_nothing_of_the_earlier_report_stays_on_a_reopened_order(self):
        for second, resolution, signer in (
            ({"customer_notes": "Second", "sign_off": REFUSED}, "Second", False),
            (
                {"customer_notes": "Second", "sign_off": {"signed": {"name": "Mr Two"}}},
                "Second",
                "Mr Two",
            ),
            ({}, "", False),
            ({"customer_notes": "Second", "outcome": "needs_return"}, "", False),
        ):
            with self.subTest(second):
                order = self.visited()
                self.reopen(order)
                self.assertAccepted(self.report(at(12), order, **second))
                self.assertNoFirstVisit(order)
                self.assertEqual((to_text(order.resolution), order.signed_by), (resolution, signer))
                self.assertEqual(self.printed(order).count("Second"), "customer_notes" in second)
                self.assertEqual(len(order.jobsheet_report_ids), 2)

    def test_a_duplicate_starts_with_no_visit(self):
        original = self.visited()
        duplicate = original.with_user(self.dispatcher).copy().sudo()
        self.assertNoFirstVisit(duplicate)
        self.assertTimes(duplicate, False, False, 0)
        self.terminal.sync()
        self.start(at(9, day=8), duplicate)
        self.report(at(11, day=8), duplicate, customer_notes="Second", sign_off=REFUSED)
        self.assertTimes(duplicate, at(9, day=8), at(11, day=8), 2)
        self.assertEqual(to_text(duplicate.resolution), "Second")
        self.assertIn("Not signed", self.printed(duplicate))
        self.assertEqual(original.signed_by, "Ms First")

    def test_what_the_office_wrote_in_the_resolution_stays(self):
        order = self.visited()
        order.resolution += Markup("<p>Credit <b>agreed</b></p>")
        self.reopen(order)
        self.report(at(12), order, customer_notes="Second")
        self.assertNoFirstVisit(order)
        self.assertIn("Credit <b>agreed</b>", order.resolution)
        self.assertIn("Second", self.printed(order))

    def test_a_signature_taken_at_the_office_gives_way_only_to_a_later_sign_off(self):
        for sign_off, signer in ((None, "Mr Desk"), (REFUSED, False), (SIGNED, "Ms First")):
            order = self.order(signed_by="Mr Desk", signed_on=at(8))
            self.report(at(10), order, sign_off=sign_off)
            self.assertEqual(order.signed_by, signer)
        order = self.order(signed_by="Mr Desk", signed_on=at(11))
        self.report(at(10), order, sign_off=SIGNED)
        self.assertEqual(order.signed_by, "Mr Desk")

    def test_a_later_report_that_the_office_accepts_takes_the_place_of_the_first(self):
        order = self.visited()
        self.entry(
            self.report(at(12), order, customer_notes="Second", sign_off=REFUSED)
        ).action_accept()
        self.assertNoFirstVisit(order)
        self.assertEqual((to_text(order.resolution), order.date_end), ("Second", at(12)))

    def test_a_correction_that_the_office_accepts_takes_the_place_of_its_report(self):
        order = self.order()
        name = str(uuid4())
        self.report(at(10), order, report_id=name, customer_notes="First", sign_off=SIGNED)
        self.entry(
            self.report(at(9), order, report_id=name, customer_notes="Second")
        ).action_accept()
        self.assertNoFirstVisit(order)

    def test_an_older_or_unfinished_visit_accepted_late_does_not_displace_the_finished_one(self):
        for when, outcome in ((at(8), "completed"), (at(14), "no_access")):
            order = self.order()
            order.person_id = self.bo
            self.report(
                at(10),
                order,
                terminal=Terminal(self, self.bo),
                customer_notes="Done",
                sign_off=SIGNED,
            )
            self.entry(
                self.report(when, order, outcome=outcome, customer_notes="Stale")
            ).action_accept()
            self.assertEqual((order.signed_by, order.date_end), ("Ms First", at(10)))
            self.assertNotIn("Stale", self.printed(order))

    def test_a_second_checklist_replaces_the_answers_of_the_first(self):
        template = self.template({"name": "Drain"}, {"name": "Refill"}, {"name": "Bill"})
        order = self.order(template_id=template.id)
        name = self.terminal.job(order)["form"]
        form = self.terminal.forms[name]
        drain, refill, bill, _photos = (item["name"] for item in form["items"])
        order.order_activity_ids[2].action_done()
        self.report(
            at(10), order, form=form["id"], answers={drain: "done", refill: "not_applicable"}
        )
        self.reopen(order)
        answers = {drain: "not_done", refill: "done", bill: "not_done"}
        self.report(at(12), order, form=form["id"], answers=answers)
        self.assertEqual(order.order_activity_ids.mapped("state"), ["todo", "done", "done"])

    def test_the_printed_order_is_the_customers_copy(self):
        self.publish()
        order = self.order(jobsheet_form_id=self.env["jobsheet.form"].search([]).id)
        picture, broken = (self.terminal.attach(order, it) for it in (photo(), b"\xff\xd8\xff!"))
        self.report(
            at(10),
            order,
            form="service-1",
            answers={"volts": 231.5, "isolated": "<script>\x1b", "photos": [picture, broken]},
            files=[picture, broken],
            time=worked(90),
            parts=[{"sku": "P-1", "name": "Contactor", "quantity": 2}],
            sign_off=SIGNED,
        )
        printed = self.printed(order)
        for words in (
            "Supply voltage",
            "231.5",
            "&lt;script&gt;",
            "Contactor (P-1)",
            "1 h 30 work",
            "Ms First",
        ):
            self.assertIn(words, printed)
        self.assertEqual(printed.count('src="data:image/jpg'), 1)
        clerk = new_test_user(self.env, "clerk", "fieldservice.group_fsm_user_own")
        self.assertNotIn("231.5", self.printed(order, clerk))

    def test_an_older_visit_accepted_late_leaves_the_newer_one_on_an_open_order(self):
        order = self.order(template_id=self.template({"name": "Drain"}).id)
        form = self.terminal.job(order)["form"]
        step = self.terminal.forms[form]["items"][0]["name"]
        visit = {"form": form, "outcome": "needs_return"}
        order.description = "Replace the pump"
        old = self.report(at(10), order, answers={step: "not_done"}, **visit)
        self.assertRefused(old, "work_changed")
        new = self.report(at(10, day=5), order, answers={step: "done"}, sign_off=SIGNED, **visit)
        self.assertAccepted(new)
        self.entry(old).action_accept()
        self.assertEqual((order.signed_by, order.order_activity_ids.state), ("Ms First", "done"))

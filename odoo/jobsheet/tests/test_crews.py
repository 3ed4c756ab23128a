"""An order goes to its assigned worker and to its crew."""

from odoo.fields import Command
from odoo.tests import Form, tagged

from .common import Terminal
from .visits import SIGNED, VisitCase, at, worked


@tagged("post_install", "-at_install")
class TestCrews(VisitCase):
    def setUp(self):
        super().setUp()
        self.mate = Terminal(self, self.bo)
        self.shared = self.order(jobsheet_crew_ids=[Command.set(self.bo.ids)])

    def assertOutOfReach(self, order):
        self.assertEqual(self.mate.job(self.shared)["crew"], [self.amara.name])
        self.assertNotIn(order.jobsheet_ref, self.mate.jobs)
        self.assertRefused(self.mate.report(order), "not_permitted")
        self.assertEqual(order.with_user(self.bo.user_ids).search([]), self.shared)

    def test_a_worker_who_was_only_requested_gets_nothing(self):
        order = self.order(person_ids=[Command.set(self.bo.ids)])
        self.assertOutOfReach(order)
        self.assertNotIn("crew", self.terminal.job(order))

    def test_the_crew_gets_nothing_until_someone_is_assigned(self):
        order = self.order(person_id=False, jobsheet_crew_ids=[Command.set(self.bo.ids)])
        self.assertOutOfReach(order)
        self.assertIn("only once it is assigned", order.jobsheet_delivery_warning)

    def test_a_member_with_no_terminal_is_named_before_the_order_is_saved(self):
        form = Form(self.shared.with_user(self.dispatcher))
        self.assertFalse(form.jobsheet_delivery_warning)
        newcomer = self.hire("cy")
        form.jobsheet_crew_ids.add(newcomer)
        self.assertIn(f"{newcomer.name} has no working terminal", form.jobsheet_delivery_warning)

    def test_each_reports_once_and_the_order_shows_the_signed_report_and_prints_both(self):
        order = self.shared
        self.start(at(9), order)
        first = self.report(
            at(11), order, terminal=self.mate, customer_notes="Lifted", time=worked(120)
        )
        second = self.report(
            at(12), order, customer_notes="Wired", time=worked(90), sign_off=SIGNED
        )
        self.assertEqual((first["verdict"], second["verdict"]), ("accepted", "accepted"))
        self.assertRefused(self.report(at(13), order), "job_closed")
        self.assertTimes(order, at(9), at(12), 2)
        for words in ("Lifted", "Wired", "Ms First"):
            self.assertEqual(self.printed(order).count(words), 1)

    def test_a_mates_unsigned_report_leaves_the_signature(self):
        self.report(at(11), self.shared, sign_off=SIGNED)
        self.assertAccepted(self.report(at(12), self.shared, terminal=self.mate))
        self.assertEqual(self.shared.signed_by, "Ms First")

    def test_the_work_of_a_member_who_was_taken_off_or_archived_can_be_accepted(self):
        other = self.order(jobsheet_crew_ids=[Command.set(self.bo.ids)])
        other.jobsheet_crew_ids = False
        self.assertRefused(self.mate.report(other), "job_reassigned")
        self.bo.action_archive()
        self.entry(self.mate.report(self.shared)).action_accept()
        self.assertEqual(self.shared.jobsheet_report_id.user_id, self.bo.user_ids)
        self.assertNotIn("crew", self.terminal.job(self.shared))

    def test_a_completed_order_takes_no_report_from_whoever_is_given_it_afterwards(self):
        order = self.order()
        self.report(at(11), order)
        order.person_id = self.bo
        self.assertRefused(self.mate.report(order), "job_closed")

    def test_the_record_rule_follows_a_technicians_workers(self):
        orders = self.env["fsm.order"].with_user(self.bo.user_ids)
        self.assertEqual(orders.search([]), self.shared)
        second = self.env["fsm.person"].create({"partner_id": self.bo.partner_id.id})
        order = self.order(person_id=second.id)
        self.assertEqual(orders.search([]), self.shared | order)

    def test_the_second_members_checklist_settles_what_is_left(self):
        template = self.template({"name": "Wire"})
        order = self.order(template_id=template.id, jobsheet_crew_ids=[Command.set(self.bo.ids)])
        form = self.mate.job(order)["form"]
        step = self.mate.forms[form]["items"][0]["name"]
        self.assertAccepted(self.report(at(11), order, terminal=self.mate, form=form))
        self.terminal.sync()
        self.assertAccepted(self.report(at(12), order, form=form, answers={step: "done"}))
        self.assertEqual(order.order_activity_ids.state, "done")

    def test_a_signature_that_the_second_member_adds_by_amending_is_shown(self):
        order = self.shared
        self.report(at(11), order, terminal=self.mate)
        self.report(at(12), order)
        own = order.jobsheet_report_ids - order.jobsheet_report_id
        same = {
            "report_id": own.uuid,
            "outcome": "completed",
            "reported_at": "2027-01-04T12:00:00Z",
        }
        amended = self.send(at(13), "amend_report", order, version=2, sign_off=SIGNED, **same)
        self.assertAccepted(amended)
        self.assertEqual(order.signed_by, "Ms First")

"""A crew's lead, the status that its members make up, and each member's own time."""

from uuid import uuid4

from odoo.fields import Command
from odoo.tests import tagged

from .common import Terminal
from .visits import VisitCase, at, worked


@tagged("post_install", "-at_install")
class TestCrewTime(VisitCase):
    def setUp(self):
        super().setUp()
        self.mate = Terminal(self, self.bo)
        self.shared = self.order(jobsheet_crew_ids=[Command.set(self.bo.ids)])

    def track(self, terminal, when, activity, **more):
        return self.send(when, "track_time", self.shared, terminal, activity=activity, **more)

    def runs(self):
        runs = self.shared.with_user(self.dispatcher).jobsheet_time_run_ids.sorted("began_at")
        return [(it.user_id.login, it.travel_hours, it.work_hours, it.doubtful) for it in runs]

    def test_the_assigned_worker_leads_and_is_named_first(self):
        self.shared.write(
            {"person_id": self.hire("zed").id, "jobsheet_crew_ids": self.amara | self.bo}
        )
        job = self.terminal.job(self.shared)
        self.assertEqual((job["crew"][0], job["is_lead"]), (self.shared.person_id.name, False))
        self.shared.person_id = self.amara
        self.assertTrue(self.terminal.job(self.shared)["is_lead"])
        self.assertNotIn("is_lead", self.terminal.job(self.order()))

    def test_one_members_pause_does_not_pause_the_order_and_their_status_leaves_with_them(self):
        self.track(self.mate, at(9), "work")
        self.track(self.terminal, at(10), "pause")
        self.assertEqual(self.shared.jobsheet_status, "in_progress")
        self.shared.jobsheet_crew_ids = False
        self.assertEqual(self.shared.jobsheet_status, "paused")

    def test_only_the_lead_can_overrule_a_members_completion(self):
        self.report(at(11), self.shared, terminal=self.mate)
        self.assertAccepted(self.report(at(12), self.shared, outcome="needs_return"))
        self.assertEqual(self.mate.job(self.shared)["status"], "needs_return")
        self.report(at(13), self.shared)
        refused = self.report(at(14), self.shared, terminal=self.mate, outcome="needs_return")
        self.assertRefused(refused, "job_closed")

    def test_time_that_a_report_holds_is_not_counted_again(self):
        for terminal in (self.terminal, self.mate):
            self.track(terminal, at(8), "travel", starts_timer=True)
            self.track(terminal, at(9), "work", stretch_seconds=1800)
            self.track(terminal, at(11), "pause")
        self.assertEqual(len(self.runs()), 2)
        self.report(at(11), self.shared, time=worked(120))
        self.assertEqual(self.runs(), [("bo", 0.5, 2, False)])

    def test_a_refused_reports_time_stays_until_the_office_accepts_it(self):
        self.track(self.terminal, at(9), "work")
        self.track(self.terminal, at(10), "pause")
        self.shared.description = "Changed"
        entry = self.entry(self.report(at(10), self.shared, time=worked(60)))
        self.assertEqual(self.runs(), [("amara", 0, 1, False)])
        entry.action_accept()
        self.assertEqual(self.runs(), [])

    def test_a_report_that_is_sent_again_leaves_a_later_run_alone(self):
        self.track(self.terminal, at(9), "work", starts_timer=True)
        self.shared.description = "Changed"
        report = {"report_id": str(uuid4()), "outcome": "needs_return", "time": worked(60)}
        self.assertRefused(self.report(at(10), self.shared, **report), "work_changed")
        self.track(self.terminal, at(13), "work", starts_timer=True)
        self.track(self.terminal, at(15), "pause")
        self.terminal.job(self.shared)
        self.assertAccepted(self.report(at(16), self.shared, **report))
        self.assertEqual(self.runs(), [("amara", 0, 2, False)])

    def test_a_timer_that_ran_on_after_the_completion_is_marked(self):
        self.track(self.mate, at(9), "work")
        self.report(at(10), self.shared)
        self.assertEqual(self.shared.jobsheet_time_run_ids.running, "work")
        self.track(self.mate, at(12), "pause")
        self.track(self.mate, at(13), "work", starts_timer=True)
        self.track(self.mate, at(14), "pause")
        self.assertEqual(self.runs(), [("bo", 0, 3, True), ("bo", 0, 1, False)])

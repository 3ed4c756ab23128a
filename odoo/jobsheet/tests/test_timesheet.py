"""Hours by technician and day."""

from datetime import datetime

from odoo.tests import tagged

from .visits import VisitCase, at, worked


@tagged("post_install", "-at_install")
class TestTimesheet(VisitCase):
    def setUp(self):
        super().setUp()
        self.env.company.partner_id.tz = "UTC"
        self.job = self.order()

    def track(self, when, activity, **more):
        return self.send(when, "track_time", self.job, activity=activity, **more)["command_id"]

    def work(self, user=None):
        self.env.invalidate_all()
        sheet = self.env["jobsheet.timesheet"].with_user(user or self.dispatcher)
        rows = sheet.search([("kind", "=", "work")], order="date, began_at")
        return [(row.date.day, round(row.work_hours * 60), row.doubt) for row in rows]

    def test_a_reports_time_falls_on_the_days_that_it_was_timed(self):
        self.track(at(13), "work")
        self.track(at(17), "pause")
        self.track(at(8, day=5), "work")
        self.report(at(11, day=5), self.job, time=worked(450, corrected=True))
        self.assertEqual(self.work(), [(4, 240, False), (5, 210, False)])
        self.assertEqual(self.work(self.bo.partner_id.user_ids), [])

    def test_a_night_left_running_is_marked_until_it_is_corrected(self):
        stretch = self.track(at(16, 15), "work")
        self.track(at(8, day=5), "pause")
        self.assertEqual(self.work(), [(4, 465, "left_running"), (5, 480, "left_running")])
        self.assertEqual(self.env["jobsheet.timesheet"].search([]).mapped("to_check"), [1, 1])
        times = {"began_at": "2027-01-04T16:15:00Z", "ended_at": "2027-01-04T17:30:00Z"}
        self.send(at(8, day=5), "correct_time", self.job, stretch=stretch, reason="Forgot", **times)
        self.assertEqual(self.work(), [(4, 75, False)])
        self.assertEqual(self.job.jobsheet_time_run_ids.work_hours, 1.25)

    def test_a_refused_report_still_ends_its_timer(self):
        self.track(at(9), "work")
        self.job.description = "Changed"
        self.assertRefused(self.report(at(10), self.job, time=worked(60)), "work_changed")
        self.assertEqual(self.work(), [(4, 60, False)])

    def test_the_firms_zone_decides_the_days_on_the_night_that_clocks_go_forward(self):
        self.env.company.partner_id.tz = "Europe/Berlin"
        self.track(datetime(2027, 3, 27, 21), "work")
        self.track(datetime(2027, 3, 28, 4), "pause")
        self.assertEqual(self.work(), [(27, 120, False), (28, 300, False)])
        self.env.company.partner_id.tz = "Asia/Dubai"
        self.assertEqual(self.work(), [(28, 420, False)])

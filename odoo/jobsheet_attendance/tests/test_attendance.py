"""A terminal's clock, and Odoo's attendances."""

from datetime import datetime, timedelta
from unittest.mock import patch
from uuid import UUID, uuid4

from odoo.addons.jobsheet.tests.common import ShopCase, Terminal
from odoo.tests import new_test_user, tagged
from odoo.tools import config

NO_RECORD = str(UUID(int=0))
MIDNIGHT = datetime.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=3)


def at(hours):
    return MIDNIGHT + timedelta(hours=hours)


def period(began, ended=None):
    return {"began_at": f"{at(began).isoformat()}Z"} | (
        {"ended_at": f"{at(ended).isoformat()}Z"} if ended else {}
    )


@tagged("post_install", "-at_install")
class TestAttendance(ShopCase):
    def setUp(self):
        super().setUp()
        self.env.company.partner_id.tz = "UTC"
        self.user = self.amara.partner_id.user_ids
        self.employee = self.env["hr.employee"].create({"name": "Amara", "user_id": self.user.id})
        self.ref = str(uuid4())

    def record(self, began, ended=None, terminal=None, **more):
        payload = {"id": self.ref} | period(began, ended) | more
        return (terminal or self.terminal).send("record_attendance", NO_RECORD, **payload)

    def held(self):
        return [(it.check_in, it.check_out) for it in self.employee.attendance_ids]

    def timesheet(self, user=None):
        self.env.invalidate_all()
        rows = self.env["jobsheet.timesheet"].with_user(user or self.user).search([], order="date")
        return [(row.date, row.attendance_hours, row.doubt) for row in rows]

    def test_it_installs_itself_with_attendances(self):
        modules = self.env["ir.module.module"]
        app, bridge = (modules._get(name) for name in ("hr_attendance", "jobsheet_attendance"))
        (app | bridge).state = "uninstalled"
        with patch.dict(config.options.maps[0], skip_auto_install=False):
            app.button_install()
        self.assertEqual(bridge.state, "to install")

    def test_a_lost_reply_or_a_second_command_never_makes_two(self):
        clock_in = self.terminal.command("record_attendance", NO_RECORD, id=self.ref, **period(8))
        self.terminal.sync(clock_in)
        self.assertEqual(self.terminal.sync(clock_in)["repeats"], 1)
        self.assertAccepted(self.record(8, 12, was=period(8)))
        self.assertAccepted(self.record(8))
        self.assertEqual(self.held(), [(at(8), at(12))])
        self.assertEqual(self.employee.attendance_ids.out_mode, "jobsheet")

    def test_work_waits_in_review_until_the_technician_has_an_employee(self):
        mate = Terminal(self, self.bo)
        refused = [self.record(8, terminal=mate), self.record(8, 12, mate, was=period(8))]
        for receipt in refused:
            self.assertRefused(receipt, "business_rule")
        user = self.bo.partner_id.user_ids
        self.employee = self.env["hr.employee"].create({"name": "Bo", "user_id": user.id})
        for receipt in reversed(refused):
            self.assertIn("From", self.entry(receipt).theirs_html)
            self.entry(receipt).action_accept()
        self.assertEqual(self.held(), [(at(8), at(12))])

    def test_an_overlap_goes_to_review(self):
        self.record(8, 12)
        self.assertRefused(self.record(11, 13, id=str(uuid4())), "business_rule")
        self.assertEqual(self.held(), [(at(8), at(12))])

    def test_the_terminal_is_sent_what_odoo_has_whoever_clocked_it(self):
        values = {"employee_id": self.employee.id, "check_in": at(8), "in_mode": "kiosk"}
        kiosk = self.env["hr.attendance"].create(values)
        (sent,) = self.terminal.changes("attendance")
        self.assertEqual(sent, {"id": kiosk.jobsheet_ref} | period(8))
        self.assertAccepted(self.record(8, 12, id=sent["id"], was=period(8)))
        self.assertEqual(self.held(), [(at(8), at(12))])
        kiosk.unlink()
        self.assertEqual(self.terminal.changes("removed_attendance"), [sent["id"]])

    def test_old_attendance_is_neither_sent_nor_taken_back(self):
        self.record(8, 12)
        self.env["ir.config_parameter"].set_param("jobsheet.retention_days", 1)
        for terminal in (self.terminal, self.terminal, Terminal(self, self.amara)):
            self.assertFalse({"attendance", "removed_attendance"} & set(terminal.sync()["changes"]))

    def test_a_forgotten_clock_out_is_marked_until_the_office_types_the_end(self):
        self.record(8, 32)
        days = [at(0).date(), at(24).date()]
        marked = [(days[0], 16, "left_running"), (days[1], 8, "left_running")]
        self.assertEqual(self.timesheet(), marked)
        self.employee.attendance_ids.check_out = at(23)
        self.assertEqual(self.timesheet(), [(days[0], 15, False)])

    def test_only_an_attendance_officer_sees_anothers_attendance(self):
        self.record(8, 12)
        groups = "fieldservice.group_fsm_user,hr_attendance.group_hr_attendance_user"
        self.assertEqual(len(self.timesheet(new_test_user(self.env, "officer", groups))), 1)
        self.assertEqual(self.timesheet(self.dispatcher), [])
        self.assertEqual(self.timesheet(self.bo.partner_id.user_ids), [])

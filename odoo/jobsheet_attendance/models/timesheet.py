"""Puts field workers' attendance beside their travel and work."""

from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

#: With no break for longer than this, they probably forgot to clock out.
LONGEST_ATTENDANCE = timedelta(hours=14)


class Timesheet(models.Model):
    _inherit = "jobsheet.timesheet"
    _depends = {"hr.attendance": ["check_in", "check_out", "jobsheet_checked"]}

    kind = fields.Selection(selection_add=[("attendance", "Attendance")])
    attendance_hours = fields.Float("Attendance")

    @api.model
    def _entries(self) -> list[SQL]:
        query = """
            SELECT attended.id * 2 + 1, employee.user_id, employee.company_id, NULL, NULL,
                   'attendance', check_in, check_out,
                   round(extract(epoch FROM coalesce(check_out, check_in) - check_in) / 60),
                   jobsheet_reason,
                   CASE WHEN jobsheet_checked AND check_out IS NOT NULL THEN NULL
                        WHEN coalesce(check_out, %s) - check_in > %s
                             OR out_mode = 'auto_check_out' THEN 'left_running'
                        WHEN jobsheet_doubtful THEN 'clock' END
            FROM hr_attendance AS attended
            JOIN hr_employee AS employee ON employee.id = employee_id
            WHERE in_mode IS DISTINCT FROM 'technical' AND employee.user_id IN (
                SELECT users.id FROM res_users AS users JOIN fsm_person USING (partner_id))"""
        return [*super()._entries(), SQL(query, fields.Datetime.now(), LONGEST_ATTENDANCE)]

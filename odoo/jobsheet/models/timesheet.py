"""Hours by technician and day. A report's entries add up to exactly the time that it says."""

from odoo import api, fields, models
from odoo.tools import SQL

from ..sync import display
from ..wire.timer import LONGEST_STRETCH, Stretch

DOUBTS = [
    ("left_running", "Probably left running"),
    ("clock", "The clock may have been wrong"),
    ("ran_past_completion", "Ran on after completion"),
]
#: An entry is spread over at most this many days, and the last takes the rest.
MOST_DAYS = 31


class TimeEntry(models.Model):
    _name = "jobsheet.time.entry"
    _description = "Stretch of Travel or Work"
    _log_access = False

    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", required=True, ondelete="restrict")
    report_id = fields.Many2one("jobsheet.report", index="btree_not_null", ondelete="cascade")
    activity = fields.Selection(list(display.ACTIVITIES.items()), required=True)
    began_at = fields.Datetime(required=True)
    ended_at = fields.Datetime()
    #: A float, since Odoo's integers end at half of the range.
    minutes = fields.Float()
    doubt = fields.Selection(DOUBTS)
    reason = fields.Char()

    @api.model
    def _values(
        self, stretch: Stretch, order: models.Model, user: models.Model
    ) -> dict[str, object]:
        return {
            "order_id": order.id,
            "user_id": user.id,
            "activity": stretch.activity,
            "began_at": stretch.began,
            "ended_at": stretch.ended,
            "minutes": stretch.minutes,
            "doubt": stretch.doubt,
            "reason": stretch.reason,
        }


class Timesheet(models.Model):
    """A row for each entry on each day that it touches, in the time zone of the firm."""

    _name = "jobsheet.timesheet"
    _description = "Timesheet"
    _auto = False
    _order = "date desc, began_at desc"
    _rec_name = "user_id"
    _depends = {"jobsheet.time.entry": ["minutes"], "res.partner": ["tz"]}

    date = fields.Date("Day")
    user_id = fields.Many2one("res.users", "Technician")
    company_id = fields.Many2one("res.company")
    order_id = fields.Many2one("fsm.order")
    report_id = fields.Many2one("jobsheet.report", "Report")
    kind = fields.Selection([("travel", "Travel"), ("work", "Work")])
    began_at = fields.Datetime("Began", help="By the terminal's clock.")
    ended_at = fields.Datetime("Ended", help="Time that is still running is not counted yet.")
    hours = fields.Float()
    travel_hours = fields.Float("Travel")
    work_hours = fields.Float("Work")
    doubt = fields.Selection(DOUBTS)
    #: It adds up, so that a folded group shows that it holds a doubt.
    to_check = fields.Integer()
    reason = fields.Char("Reason")

    @api.model
    def _entries(self) -> list[SQL]:
        """Queries with the same columns. Their ids are even here, and odd for attendance."""
        query = """
            SELECT entry.id * 2 AS id, entry.user_id, job.company_id, order_id, report_id,
                   activity AS kind, began_at, ended_at, minutes, reason,
                   CASE WHEN ended_at IS NULL AND began_at < %s THEN 'left_running'
                        ELSE doubt END AS doubt
            FROM jobsheet_time_entry AS entry JOIN fsm_order AS job ON job.id = order_id"""
        return [SQL(query, fields.Datetime.now() - LONGEST_STRETCH)]

    @property
    def _table_query(self) -> SQL:
        query = """
            SELECT entry.id::bigint * %(most)s + day AS id, first_day + day AS date, entry.user_id,
                   entry.company_id, order_id, report_id, kind, began_at, ended_at, doubt, reason,
                   hours, (doubt IS NOT NULL)::int AS to_check,
                   CASE kind WHEN 'travel' THEN hours ELSE 0 END AS travel_hours,
                   CASE kind WHEN 'work' THEN hours ELSE 0 END AS work_hours,
                   CASE kind WHEN 'attendance' THEN hours ELSE 0 END AS attendance_hours
            FROM (%(entries)s) AS entry
            JOIN res_users AS users ON users.id = entry.user_id
            JOIN res_partner AS person ON person.id = users.partner_id
            JOIN res_company AS company ON company.id = coalesce(entry.company_id, users.company_id)
            JOIN res_partner AS firm ON firm.id = company.partner_id,
            LATERAL (SELECT coalesce(firm.tz, person.tz, 'UTC') AS zone) AS clock,
            LATERAL (SELECT timezone(zone, timezone('UTC', began_at))::date AS first_day,
                            timezone(zone, timezone('UTC', greatest(
                                began_at, ended_at - interval '1 second')))::date AS last_day
                    ) AS days,
            LATERAL (SELECT least(last_day - first_day, %(most)s - 1) AS last) AS spread,
            generate_series(0, last) AS day,
            LATERAL (SELECT (CASE WHEN day = last THEN minutes ELSE %(by_end)s END
                             - CASE WHEN day = 0 THEN 0 ELSE %(by_start)s END) / 60 AS hours
                    ) AS share"""
        by_midnight = """least(minutes, round(extract(epoch FROM
            timezone(zone, (first_day + day + %s)::timestamp) - timezone('UTC', began_at)) / 60))"""
        return SQL(
            query,
            entries=SQL(" UNION ALL ").join(self._entries()),
            most=MOST_DAYS,
            by_start=SQL(by_midnight, 0),
            by_end=SQL(by_midnight, 1),
        )

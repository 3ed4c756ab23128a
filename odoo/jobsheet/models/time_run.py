"""Time on an order that no report holds, such as a crew member's. It is derived from the ledger."""

from datetime import datetime

from odoo import api, fields, models

from ..rules.submit_report import SubmitReport
from ..rules.track_time import TrackTime
from ..sync import display
from ..wire.timer import Event, unreported_runs
from .access import READERS


class TimeRun(models.Model):
    _name = "jobsheet.time.run"
    _description = "Time Not in a Report"
    _order = "began_at desc, id desc"
    _rec_name = "order_id"
    _log_access = False

    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="restrict")
    began_at = fields.Datetime("Began", required=True, help="By the terminal's clock.")
    travel_hours = fields.Float("Travel")
    work_hours = fields.Float("Work")
    running = fields.Selection(
        list(display.ACTIVITIES.items()),
        "Timer Running",
        help="The time since the timer was last started is not counted yet.",
    )
    doubtful = fields.Boolean(
        "To Check", help="The terminal's clock was wrong, or the timer was probably left running."
    )

    @api.model
    def _rebuild(self, orders: models.Model) -> None:
        """Call it in each transaction that accepts a time event or a report on these orders."""
        if not orders:
            return
        on_orders = ("order_id", "in", orders.ids)
        self.search([on_orders]).unlink()
        timed = [on_orders, ("kind", "in", [TrackTime.name, SubmitReport.name])]
        entries = self.env["jobsheet.command"].search(timed, order="sequence, id")
        entries.filtered(lambda entry: entry.kind == TrackTime.name).fetch(["body"])
        rows = []
        for (order, device), own in entries.grouped(lambda it: (it.order_id, it.device_id)).items():
            for run in unreported_runs(_history(own)):
                row = {
                    "order_id": order.id,
                    "user_id": device.user_id.id,
                    "began_at": run.events[0].at,
                    "travel_hours": run.minutes("travel") / 60,
                    "work_hours": run.minutes("work") / 60,
                    "running": run.running,
                    "doubtful": run.is_doubtful(_completed_at(order)),
                }
                if row["travel_hours"] or row["work_hours"] or run.running:
                    rows.append(row)
        self.create(rows)


def _history(entries: models.Model) -> list[Event | None]:
    """A refused report ends a run too, once a correction or an amendment of it is accepted."""
    history: list[Event | None] = []
    for entry in entries:
        if entry.kind == TrackTime.name and entry.effective:
            payload = TrackTime.command_model.model_validate_json(entry.body).payload
            history.append(Event(entry.made_at, payload))
        elif entry.kind == SubmitReport.name and (entry.effective or _is_filed(entry)):
            history.append(None)
    return history


def _is_filed(entry: models.Model) -> bool:
    rule = entry._read_command()
    return isinstance(rule, SubmitReport) and bool(rule._stored_report())


def _completed_at(order: models.Model) -> datetime | None:
    times: list[datetime] = order.jobsheet_closing_report_ids.mapped("made_at")
    return min(times, default=None)


class Order(models.Model):
    _inherit = "fsm.order"

    jobsheet_time_run_ids = fields.One2many(
        "jobsheet.time.run", "order_id", "Time Not in a Report", groups=READERS
    )

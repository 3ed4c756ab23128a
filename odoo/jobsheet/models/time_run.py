"""Time on an order that no report holds, such as a crew member's. It is derived from the ledger."""

from collections.abc import Iterator
from datetime import datetime

from odoo import api, fields, models

from ..rules.amend_report import AmendReport
from ..rules.correct_time import CorrectTime
from ..rules.submit_report import SubmitReport
from ..rules.track_time import TrackTime
from ..sync import display
from ..wire.timer import Event, Mark, Reported, Run, Stretch, as_reported, timer_runs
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
        """Works out these orders' runs and timesheet entries afresh.

        Call it in each transaction that stores a time event, a correction or a report on them.
        """
        if not orders:
            return
        entries = self.env["jobsheet.time.entry"]
        on_orders = [("order_id", "in", orders.ids)]
        self.search(on_orders).unlink()
        entries.search(on_orders).unlink()
        reports = self.env["jobsheet.report"].search(on_orders)
        timed: dict[str | None, list[Stretch]] = {report.uuid: [] for report in reports}
        run_rows, entry_rows = [], []
        for order, user, run in _runs(orders):
            if run.report_id in timed:
                timed[run.report_id] += run.stretches
                continue
            entry_rows += [entries._values(stretch, order, user) for stretch in run.stretches]
            if run.running or any(stretch.minutes for stretch in run.stretches):
                run_rows.append(_values(run, order, user))
        for report in reports:
            for stretch in as_reported(timed[report.uuid], report._payload().time, report.made_at):
                values = entries._values(stretch, report.order_id, report.user_id)
                entry_rows.append(values | {"report_id": report.id})
        self.create(run_rows)
        entries.create(entry_rows)


def _values(run: Run, order: models.Model, user: models.Model) -> dict[str, object]:
    return {
        "order_id": order.id,
        "user_id": user.id,
        "began_at": run.began,
        "travel_hours": run.minutes("travel") / 60,
        "work_hours": run.minutes("work") / 60,
        "running": run.running and run.running.activity,
        "doubtful": any(stretch.doubt for stretch in run.stretches),
    }


def _runs(orders: models.Model) -> Iterator[tuple[models.Model, models.Model, Run]]:
    """Each terminal has a timer of its own on each order."""
    kinds = [TrackTime.name, CorrectTime.name, SubmitReport.name, AmendReport.name]
    timed = [("order_id", "in", orders.ids), ("kind", "in", kinds)]
    entries = orders.env["jobsheet.command"].search(timed, order="sequence, id")
    entries.fetch(["body"])
    for (order, device), own in entries.grouped(lambda it: (it.order_id, it.device_id)).items():
        for run in timer_runs(_marks(own), _completed_at(order)):
            yield order, device.user_id, run


def _marks(entries: models.Model) -> list[Mark]:
    """An event that is sent again keeps its place. A corrected report empties the timer anew."""
    sequences = {entry.uuid: entry.sequence for entry in entries}
    marks: list[tuple[float, Mark]] = []
    for entry in entries:
        origin = entry.replaces or entry.uuid
        place = sequences.get(origin, entry.sequence)
        if entry.kind in (SubmitReport.name, AmendReport.name):
            if rule := entry._read_command():
                is_amendment = entry.kind == AmendReport.name
                report_id = str(rule.work_id())
                reported = Reported(report_id, rule.reported_at, is_amendment, rule.payload.time)
                marks.append((entry.sequence, reported))
        elif entry.effective and entry.kind == TrackTime.name:
            event = TrackTime.command_model.model_validate_json(entry.body).payload
            marks.append((place, Event(origin, entry.made_at, event)))
        elif entry.effective:
            marks.append((place, CorrectTime.command_model.model_validate_json(entry.body).payload))
    return [mark for _, mark in sorted(marks, key=lambda placed: placed[0])]


def _completed_at(order: models.Model) -> datetime | None:
    times: list[datetime] = order.jobsheet_closing_report_ids.mapped("made_at")
    return min(times, default=None)


class Order(models.Model):
    _inherit = "fsm.order"

    jobsheet_time_run_ids = fields.One2many(
        "jobsheet.time.run", "order_id", "Time Not in a Report", groups=READERS
    )

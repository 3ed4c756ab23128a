"""What OCA's own fields of an order say about the work: its times, resolution and signer.

They follow the first work event and the latest report. What the office has typed there stays.
"""

from datetime import datetime, timedelta

from odoo import models

from . import describe
from .text import to_html, to_text, without_paragraphs

SIGNATURE_PIXELS = 1024
UNSIGNED = {"signed_by": False, "signed_on": False, "signature": False}


def first_work(order: models.Model) -> models.Model:
    """The earliest start of work whose time can be trusted, if there is one."""
    starts = order.jobsheet_time_ids.filtered(lambda it: it.activity == "work" and not it.doubtful)
    return starts.sorted(lambda event: (event.at, event.id))[:1]


def starts_at_appointment(order: models.Model) -> bool:
    """Whether Actual Start is only the appointment, which OCA's form puts there by itself."""
    actual = order.date_start
    scheduled = order.scheduled_date_start
    # OCA works it out from the end and a duration in hours, which can lose a second.
    return bool(actual and scheduled and abs(actual - scheduled) <= timedelta(seconds=1))


def show_start(order: models.Model, event: models.Model) -> None:
    """Sets Actual Start if this new event is the first work."""
    if event != first_work(order):
        return
    settled_by_office = order.date_start and not starts_at_appointment(order)
    if describe.is_open(order) or not settled_by_office:
        order.date_start = event.at
        if order.date_end and order.date_end < event.at:
            order.date_end = False


def withdraw_reports(order: models.Model, reports: models.Model) -> None:
    """Takes off the order all that these reports of it have put there."""
    times = reports.mapped("made_at")
    values: dict[str, object] = {}
    if order.date_end in times:
        values["date_end"] = False
    if order.signed_on in times:
        values |= UNSIGNED
    # Release 0.1.0 put the office's notes there.
    written = reports.mapped("customer_notes") + reports.mapped("notes")
    notes = {to_text(to_html(text)) for text in written if text}
    resolution = without_paragraphs(order.resolution, notes)
    if resolution != order.resolution:
        values["resolution"] = resolution
    if values:
        order.write(values)


def show_report(order: models.Model, report: models.Model) -> None:
    """Makes this the latest report of an order from which the earlier ones are withdrawn."""
    order.jobsheet_report_id = report
    if starts_at_appointment(order) and order.date_start != first_work(order).at:
        order.date_start = False
    # A signature that the office has taken since is the newer one.
    if not order.signed_on or order.signed_on <= report.made_at:
        _show_sign_off(order, report)
    if report.outcome != "completed":
        return
    # An open order is completed by this report. On a closed one, the office's own time stays.
    if describe.is_open(order) or not order.date_end:
        order.date_end = _end(order, report)
    if report.customer_notes and not to_text(order.resolution):
        order.resolution = to_html(report.customer_notes)


def _show_sign_off(order: models.Model, report: models.Model) -> None:
    if report.signed_by:
        picture = report.signature_id._scaled(SIGNATURE_PIXELS)
        order.write(
            {"signed_by": report.signed_by, "signed_on": report.made_at, "signature": picture}
        )
    elif report.not_signed_because:
        order.write(UNSIGNED)


def _end(order: models.Model, report: models.Model) -> datetime | None:
    before_start = order.date_start and report.made_at < order.date_start
    return None if report.time_doubtful or before_start else report.made_at


def hours_worked(order: models.Model) -> float | None:
    """The work in the order's reports, which leaves out pauses and the days between visits.

    None if no report has a time, or if the office has typed a start or an end of its own.
    """
    reports = order.jobsheet_report_ids._origin
    if order.date_start and order.date_start != first_work(order).at:
        return None
    if order.date_end and order.date_end not in reports.mapped("made_at"):
        return None
    timed = reports.filtered(lambda report: report._payload().time)
    if not timed:
        return None
    # A crew works side by side. Those who had the order before them did not.
    crew = describe.crew(order).partner_id._origin
    together = timed.filtered(lambda report: report.user_id.partner_id in crew)
    each = (sum(own.mapped("work_hours")) for own in together.grouped("user_id").values())
    return float(max(each, default=0) + sum((timed - together).mapped("work_hours")))

"""A technician's work and the office's records as labelled rows for the office to read."""

from datetime import datetime

from markupsafe import Markup

from odoo import api, models
from odoo.tools import format_datetime

from ..wire.forms import Form
from ..wire.outcomes import Json
from ..wire.report import Part, Report, TimeSpent
from . import checklist, describe
from .address import sharing_address
from .text import printable
from .transcript import Row, answers, number, signature

OUTCOMES = {"completed": "Completed", "needs_return": "Needs Return", "no_access": "No Access"}
ACTIVITIES = {"travel": "Travel", "work": "Work", "pause": "Pause"}
WRONG_CLOCK = "The terminal's clock was wrong"
#: The fields of a refusal's `changes` that are not shown under their own name.
CHANGE_LABELS = {"asset": "Equipment", "form": "Form or activities"}


def shown(rows: list[Row]) -> list[Row]:
    """The rows that say something, without the characters that a page cannot hold."""
    return [
        row._replace(
            label=printable(row.label),
            value=printable(row.value or ""),
            flag=printable(row.flag),
            captions={name: printable(text) for name, text in row.captions.items()},
        )
        for row in rows
        if not row.is_empty
    ]


def period(env: api.Environment, began: datetime, ended: datetime | None, reason: str) -> list[Row]:
    """Some hours, and why they were corrected."""
    until = format_datetime(env, ended, dt_format="long") if ended else ""
    since = format_datetime(env, began, dt_format="long")
    return [Row("From", since), Row("Until", until), Row("Reason", reason)]


def table(env: api.Environment, rows: list[Row]) -> Markup:
    """QWeb escapes every value."""
    values = {"rows": shown(rows), "printable": printable}
    return Markup(env["ir.qweb"]._render("jobsheet.rows", values))


def report(payload: Report, form: Form, files: models.Model) -> list[Row]:
    return [
        Row("Outcome", OUTCOMES[payload.outcome]),
        Row("Notes", payload.customer_notes),
        Row("Office Notes", payload.notes),
        *_time(payload.time),
        Row("Parts", "\n".join(map(part, payload.parts))),
        *_under(form.title, answers(payload, form, files)),
        *_under("Sign-off", _sign_off(payload, files)),
    ]


def part(line: Part) -> str:
    amount = f"{number(line.quantity)} {line.unit}".rstrip()
    name = f"{line.name} ({line.sku})" if line.sku else line.name
    return f"{amount} \N{MULTIPLICATION SIGN} {name}"


def _time(time: TimeSpent | None) -> list[Row]:
    if time is None:
        return []
    spent = f"{_hours(time.work_minutes)} work, {_hours(time.travel_minutes)} travel"
    return [Row("Time", spent, WRONG_CLOCK if time.doubtful else "")]


def _hours(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02}" if minutes >= 60 else f"{minutes} min"


def _sign_off(payload: Report, files: models.Model) -> list[Row]:
    if payload.signed:
        return [Row("Signed by", payload.signed.caption), *signature(payload, files)]
    refused = payload.sign_off.refused if payload.sign_off else None
    if not refused:
        return []
    # The customer is not shown the reason.
    return [Row("Not signed", refused.reason) if refused.reason else Row("Signature", "Not signed")]


def _under(heading: str, rows: list[Row]) -> list[Row]:
    return [Row(heading, heading=True), *rows] if rows else []


def record(order: models.Model, partner: models.Model) -> list[Row]:
    """The office's side, as it is now."""
    if partner:
        rows = [Row(name.title(), value) for name, value in describe.details(partner).items()]
        return [
            *rows,
            Row("Address shared with", "\n".join(sharing_address(partner).mapped("display_name"))),
            Row("Archived", "" if partner.active else "Yes"),
        ]
    if not order:
        return [Row("Record", "None")]
    steps = checklist.name(order)
    return [
        Row("Stage", order.stage_id.name),
        Row("Assigned to", ", ".join(describe.crew(order).mapped("display_name")) or "Nobody"),
        Row("Contact", describe.contact_of(order.location_id).name),
        Row("Site", describe.site(order.location_id)),
        Row("Equipment", describe.asset(order)),
        Row("Form", describe.published_form(order).name),
        Row("Activities", checklist.steps_as_text(order, steps) if steps else ""),
        Row("Instructions", describe.instructions(order)),
        *(
            Row(
                f"Report by {it.user_id.name}", f"{OUTCOMES[it.outcome]}\n{it._all_notes()}".strip()
            )
            for it in order.jobsheet_report_ids
        ),
    ]


def changes(order: models.Model, changed: list[Json]) -> Markup:
    """A refusal's changes as a table. The order is empty if the refusal is about a contact."""

    def words(field: str, text: str) -> str:
        if order and field == "form" and text.startswith(checklist.PREFIX):
            text = checklist.steps_as_text(order, text)
        return printable(text)

    def row(field: str, old: str, new: str) -> list[str]:
        label = CHANGE_LABELS.get(field, printable(field).title())
        return [label, words(field, old), words(field, new)]

    if not changed:
        return Markup()
    rows = [row(**change) for change in changed]
    return Markup(order.env["ir.qweb"]._render("jobsheet.changes", {"changed": rows}))

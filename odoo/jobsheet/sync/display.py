"""A technician's work and the office's records as labelled rows for the office to read."""

from datetime import datetime

from markupsafe import Markup

from odoo import api, models
from odoo.tools import format_datetime

from ..wire.forms import Form
from ..wire.outcomes import Json
from ..wire.report import Part, Report, TimeSpent
from . import checklist, describe, labels
from .address import sharing_address
from .text import printable
from .transcript import Row, answers, number, signature

OUTCOMES = {"completed": "Completed", "needs_return": "Needs Return", "no_access": "No Access"}
ACTIVITIES = {"travel": "Travel", "work": "Work", "pause": "Pause"}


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
    return [Row(env._("From"), since), Row(env._("Until"), until), Row(env._("Reason"), reason)]


def table(env: api.Environment, rows: list[Row]) -> Markup:
    """QWeb escapes every value."""
    values = {"rows": shown(rows), "printable": printable}
    return Markup(env["ir.qweb"]._render("jobsheet.rows", values))


def outcome(env: api.Environment, name: str) -> str:
    return labels.of_choice(env, "jobsheet.report", "outcome", name)


def report(payload: Report, form: Form, files: models.Model) -> list[Row]:
    env = files.env
    return [
        Row(env._("Outcome"), outcome(env, payload.outcome)),
        Row(env._("Notes"), payload.customer_notes),
        Row(env._("Office Notes"), payload.notes),
        *_time(env, payload.time),
        Row(env._("Parts"), "\n".join(map(part, payload.parts))),
        *_under(form.title, answers(payload, form, files)),
        *_under(env._("Sign-off"), _sign_off(payload, files)),
    ]


def part(line: Part) -> str:
    amount = f"{number(line.quantity)} {line.unit}".rstrip()
    name = f"{line.name} ({line.sku})" if line.sku else line.name
    return f"{amount} \N{MULTIPLICATION SIGN} {name}"


def _time(env: api.Environment, time: TimeSpent | None) -> list[Row]:
    if time is None:
        return []
    work, travel = _hours(env, time.work_minutes), _hours(env, time.travel_minutes)
    spent = env._("%(work)s work, %(travel)s travel", work=work, travel=travel)
    return [Row(env._("Time"), spent, env._(labels.WRONG_CLOCK) if time.doubtful else "")]


def _hours(env: api.Environment, minutes: int) -> str:
    if minutes < 60:
        return str(env._("%s min", minutes))
    return str(env._("%(hours)s h %(minutes)s", hours=minutes // 60, minutes=f"{minutes % 60:02}"))


def _sign_off(payload: Report, files: models.Model) -> list[Row]:
    env = files.env
    if payload.signed:
        return [Row(env._("Signed by"), payload.signed.caption), *signature(payload, files)]
    refused = payload.sign_off.refused if payload.sign_off else None
    if not refused:
        return []
    if refused.reason:
        return [Row(env._("Not signed"), refused.reason)]
    # The customer is not shown the reason.
    return [Row(env._("Signature"), env._("Not signed"))]


def _under(heading: str, rows: list[Row]) -> list[Row]:
    return [Row(heading, heading=True), *rows] if rows else []


def record(order: models.Model, partner: models.Model) -> list[Row]:
    """The office's side, as it is now."""
    env = order.env
    if partner:
        details = describe.details(partner)
        rows = [Row(labels.of_field(env, name), value) for name, value in details.items()]
        return [
            *rows,
            Row(
                env._("Address shared with"),
                "\n".join(sharing_address(partner).mapped("display_name")),
            ),
            Row(env._("Archived"), "" if partner.active else env._("Yes")),
        ]
    if not order:
        return [Row(env._("Record"), env._("None"))]
    steps = checklist.name(order)
    return [
        Row(env._("Stage"), order.stage_id.name),
        Row(
            env._("Assigned to"),
            ", ".join(describe.crew(order).mapped("display_name")) or env._("Nobody"),
        ),
        Row(env._("Contact"), describe.contact_of(order.location_id).name),
        Row(env._("Site"), describe.site(order.location_id)),
        Row(env._("Equipment"), describe.asset(order)),
        Row(env._("Form"), describe.published_form(order).name),
        Row(env._("Activities"), checklist.steps_as_text(order, steps) if steps else ""),
        Row(env._("Instructions"), describe.instructions(order)),
        *(
            Row(
                env._("Report by %s", it.user_id.name),
                f"{outcome(env, it.outcome)}\n{it._all_notes()}".strip(),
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
        label = labels.of_field(order.env, printable(field))
        return [label, words(field, old), words(field, new)]

    if not changed:
        return Markup()
    rows = [row(**change) for change in changed]
    return Markup(order.env["ir.qweb"]._render("jobsheet.changes", {"changed": rows}))

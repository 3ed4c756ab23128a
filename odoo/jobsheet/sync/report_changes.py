"""What differs between two versions of a report, in the words of its form."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from odoo import api, models

from ..wire.forms import Form
from ..wire.report import Report
from . import display
from .text import printable
from .transcript import Row


class Change(NamedTuple):
    """What was added or removed has one empty side."""

    label: str
    old: str
    new: str


#: A report's text, by each label and how often that label came before.
ReportText = dict[tuple[str, int], str]


def text_of(report: Report, form: Form, files: models.Model) -> ReportText:
    """An answer is labelled with the headings above it, since each row of a repeat asks alike."""
    text: ReportText = {}
    seen: Counter[str] = Counter()
    headings: list[Row] = []
    for row in display.report(report, form, files):
        headings = [heading for heading in headings if heading.depth < row.depth]
        if row.heading:
            headings.append(row)
            continue
        label = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(
            above.label for above in [*headings, row]
        )
        text[label, seen[label]] = _value(files.env, row)
        seen[label] += 1
    return text


def _value(env: api.Environment, row: Row) -> str:
    """A file's size tells it from another with the same name."""
    lines = [row.value, row.flag and env._("Flagged: %s", row.flag)]
    for file in row.files:
        name = env._("%(name)s (%(size)s bytes)", name=file.name, size=file.attachment_id.file_size)
        lines.append(": ".join(filter(None, [name, row.captions.get(file.uuid)])))
    return "\n".join(filter(None, lines))


def between(old: ReportText, new: ReportText) -> list[Change]:
    """What `new` says differently, in its order, and then what it no longer says."""
    changes = (Change(key[0], old.get(key, ""), new.get(key, "")) for key in new | old)
    return [change for change in changes if change.old != change.new]


def table(env: api.Environment, changes: list[Change]) -> Markup:
    """QWeb escapes every value."""
    rows = [[printable(cell) for cell in change] for change in changes]
    return Markup(env["ir.qweb"]._render("jobsheet.report_changes", {"changed": rows}))

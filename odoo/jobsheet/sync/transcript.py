"""A report's answers as labelled rows, in the order and the words of the printed report.

Refused reports are shown too, so answers that do not fit the form must come out as well.
"""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from odoo import models

from ..wire.assets import as_answered
from ..wire.forms import FILE_KINDS, Form, Item, questions
from ..wire.report import Report

#: How much of a date is shown, by its question's precision.
DATE_CHARS = {"year": 4, "month": 7}

#: One row of answers, before those of the rows around it.
Scope = ChainMap[str, Any]


class Row(NamedTuple):
    label: str
    value: str = ""
    #: The technician's reason for an answer that is missing or out of range.
    flag: str = ""
    files: Any = ()
    #: By file id.
    captions: Mapping[str, str] = {}
    heading: bool = False
    #: How many headings it lies under.
    depth: int = 0
    #: The type of its question.
    kind: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.value or self.flag or self.files or self.heading)


def answers(report: Report, form: Form, files: models.Model) -> list[Row]:
    """Every answer, flag and file, except the customer's signature."""
    form = as_answered(form, report.form)
    writer = _Writer(report, form, files)
    rows = list(writer.level(form.items, ChainMap(report.answers), "", depth=0))
    rows += [Row(question, flag=reason) for question, reason in writer.flags.items()]
    signed_with = _signature_file(report, files)
    rows.append(
        Row(
            files.env._("Other files"),
            files=[it for it in writer.files.values() if it != signed_with],
        )
    )
    captions = {str(name): caption for name, caption in report.captions.items()}
    return [row._replace(captions=captions) for row in rows if not row.is_empty]


def signature(report: Report, files: models.Model) -> list[Row]:
    return [Row(files.env._("Signature"), files=list(_signature_file(report, files)))]


def _signature_file(report: Report, files: models.Model) -> models.Model:
    return files.filtered(lambda file: report.signed and file.uuid == str(report.signed.signature))


class _Writer:
    def __init__(self, report: Report, form: Form, files: models.Model) -> None:
        self.form = form
        # Each flag and file is taken out when it is shown.
        self.flags = {flag.question: flag.reason for flag in report.flags}
        self.files = {file.uuid: file for file in files}

    def level(self, items: list[Item], scope: Scope, path: str, depth: int) -> Iterator[Row]:
        """The rows of one object of answers. Those that the form does not know come last."""
        known = {item.name for item in questions(items)}
        unknown = [Item(name=name, type="text") for name in scope.maps[0] if name not in known]
        for item in items + unknown:
            yield from self._item(item, scope, path, depth)

    def _item(self, item: Item, scope: Scope, path: str, depth: int) -> Iterator[Row]:
        if item.type == "group":
            yield from self._group(item, scope, path, depth)
            return
        if item.type == "note" or (item.type == "calculate" and not item.label):
            return
        label = _fill_in(self.form.label_of(item), scope)
        row = Row(label, flag=self.flags.pop(path + item.name, ""), depth=depth, kind=item.type)
        values = _values(scope.maps[0].get(item.name))
        if values and all(isinstance(value, dict) for value in values):
            for place, inner in enumerate(values, 1):
                yield row._replace(label=f"{label} {place}", heading=True)
                inner_path = f"{path}{item.name}[{place}]/"
                yield from self.level(item.items, scope.new_child(inner), inner_path, depth + 1)
        elif item.type in FILE_KINDS:
            names = map(str, values)
            yield row._replace(files=[self.files.pop(it) for it in names if it in self.files])
        else:
            yield row._replace(value=self._answer_text(item, values, scope))

    def _group(self, group: Item, scope: Scope, path: str, depth: int) -> Iterator[Row]:
        inner_depth = depth + 1 if group.label else depth
        rows = [
            row
            for item in group.items
            for row in self._item(item, scope, path, inner_depth)
            if not row.is_empty
        ]
        if rows and group.label:
            yield Row(_fill_in(self.form.label_of(group), scope), heading=True, depth=depth)
        yield from rows

    def _answer_text(self, item: Item, values: list[Any], scope: Scope) -> str:
        choices = self.form.choices(item)
        words = [
            _fill_in(self.form.label_of(choices[text]), scope)
            if text in choices
            else _time(item, text)
            for text in map(_text, values)
        ]
        if item.type == "rank":
            words = [f"{place}. {choice}" for place, choice in enumerate(words, 1)]
        return ", ".join(words)


def _values(answer: object) -> list[Any]:
    if answer is None:
        return []
    return answer if isinstance(answer, list) else [answer]


def number(value: float) -> str:
    """Written out in full: 0.00005 and 230, never 5e-05 or 230.0."""
    return f"{Decimal(repr(value)).normalize():f}"


def _text(value: object) -> str:
    return number(value) if isinstance(value, float) else str(value)


def _time(item: Item, text: str) -> str:
    """Dates to their precision, and times without seconds that are zero. Other text is kept."""
    if item.type == "date":
        return text[: DATE_CHARS.get(item.precision or "")]
    if item.type == "time":
        return re.sub(r"^(\d\d:\d\d):00$", r"\1", text)
    if item.type == "date_time" and (match := re.fullmatch(r"(.{10})T(.{8})(.*)", text)):
        return f"{match[1]} {match[2].removesuffix(':00')} {match[3]}".strip()
    return text


def _fill_in(label: str, scope: Scope) -> str:
    """The label with each `${name}` replaced by that question's answer."""

    def answer(reference: re.Match[str]) -> str:
        return " ".join(map(_text, _values(scope.get(reference[1].strip()))))

    return re.sub(r"\$\{([^}]*)\}", answer, label)

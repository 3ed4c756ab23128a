"""The technician accepts an order, or declines it with a reason. It stays theirs either way."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from odoo import models

from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.text import to_html
from ..sync.transcript import Row
from ..wire.commands import Line, WireModel
from ..wire.requests import SeenJob
from ..wire.version import VERSION_PATTERN
from .rule import Rule


class Answer(WireModel):
    answer: Literal["accepted", "declined"]
    reason: Line = ""
    version: Annotated[str, Field(pattern=VERSION_PATTERN)]

    @model_validator(mode="after")
    def _declines_with_a_reason(self) -> "Answer":
        if self.answer == "declined" and not self.reason.strip():
            raise ValueError("declining needs a reason")
        return self


class AnswerJob(Rule[Answer]):
    name = "answer_job"
    label = _lt("Answer")
    payload_type = Answer
    model = ORDER

    def check(self) -> None:
        """An answer is kept even on an order that was closed or reassigned."""

    def apply(self) -> None:
        order = self.record
        said = self.payload
        if said.answer == "declined":
            text = order.env._("Declined the order: %s", said.reason)
        else:
            text = f"{order.env._('Accepted the order.')} {said.reason}".strip()
        order.message_post(body=to_html(text), subtype_xmlid="mail.mt_note")
        if self.technician.is_in_crew(order) and not self._is_overtaken():
            responses = self.technician.system["jobsheet.response"]
            seen = SeenJob(job=self.command.record_ref, version=said.version)
            responses._record_seen(order, {self.ref: seen})
            responses._of(order)._record_answer(said.answer, said.reason, said.version)

    def _is_overtaken(self) -> bool:
        """An answer that the office accepts from review does not undo one that arrived later."""
        if not self.by_office:
            return False
        same_order = [("kind", "=", self.name), ("record_ref", "=", self.ref)]
        theirs = ("user_id", "=", self.technician.user.id)
        answers = self.technician.system["jobsheet.command"].search([*same_order, theirs])
        this = answers.filtered(lambda it: it.uuid == str(self.command.command_id))
        return any(it.effective and it.id > this.id for it in answers)

    def describe(self, files: models.Model) -> list[Row]:
        is_accepted = self.payload.answer == "accepted"
        answer = files.env._("Accepted") if is_accepted else files.env._("Declined")
        return [Row(files.env._("Answer"), answer), Row(files.env._("Reason"), self.payload.reason)]

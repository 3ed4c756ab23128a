"""Gives each command its receipt, by the rules of the protocol and in their order.

A command's effect and its ledger row commit together. The effect runs in a savepoint, so a
refusal, even a late one from Odoo, undoes that command alone. The usual commands are first tried
together, in one savepoint. If Odoo refuses any of them, each is then judged alone.
"""

import json
import time
from itertools import takewhile
from typing import Any, NamedTuple

import psycopg2

from odoo import models
from odoo.exceptions import AccessError, UserError

from ..odoo_internals import is_race
from ..rules.attach_file import BadUpload
from ..rules.rule import Rule
from ..rules.table import read_command, rules_of
from ..wire import limits
from ..wire.commands import Envelope, read_envelope
from ..wire.outcomes import Conflict, Json, NotYet, Problem, Refusal, Rejected, compact
from ..wire.requests import RawCommand, Recall
from . import bulk, describe
from .technician import ORDER, Technician
from .text import storable

#: How many commands are applied together. One late refusal sends them all the slow way.
BULK = 200
ACCEPTED = {"verdict": "accepted"}


class Judged(NamedTuple):
    """What the ledger keeps of a command."""

    raw: RawCommand
    envelope: Envelope | None
    record: models.Model | None
    answer: Json


class Batch:
    """The commands of one request."""

    def __init__(self, technician: Technician, device: models.Model, recall: Recall) -> None:
        self.technician = technician
        self.device = device
        self.ledger = technician.system["jobsheet.command"]
        self.recalled_refusals = recall.refusals()
        self.recalled_decisions = {str(it.command_id): it for it in recall.decisions}
        self.recalled_copies = {str(it.command_id): it for it in recall.copies}
        self.receipts: list[Json] = []
        self.size = 0
        self.repeats = 0
        #: By record, the first command that has to wait.
        self.waiting: dict[str, str] = {}
        self.may_wait = True
        #: The ids of the orders for which time events or reports came.
        self.timed_orders: set[int] = set()

    def send_all_to_review(self) -> None:
        """For a revoked device, which will not be back to send again what has had to wait."""
        self.technician.may_work = False
        self.may_wait = False

    def judge_all(self, commands: list[RawCommand], deadline: float) -> None:
        """Past the deadline, it asks for the batch again, and keeps what is done."""
        while len(self.receipts) < len(commands):
            ahead = commands[len(self.receipts) :][:BULK]
            run = bulk.leading_run(self.technician, list(takewhile(self._is_unrecalled, ahead)))
            applied = self._apply_together(run) if len(run) > 1 else set()
            for raw in ahead[: len(run) or 1]:
                if raw.id in applied:
                    self._add_receipt(raw, ACCEPTED)
                else:
                    self._judge(raw)
                if time.monotonic() > deadline:
                    self._finish()
                    raise Problem("busy", "part of the batch is done", retry_after=1, keep=True)
        self._finish()

    def _is_unrecalled(self, raw: RawCommand) -> bool:
        recalled = (self.recalled_refusals, self.recalled_decisions, self.recalled_copies)
        return not any(raw.id in some for some in recalled)

    def _apply_together(self, run: list[bulk.Candidate]) -> set[str]:
        """Gives the ids of those that are now accepted."""
        ids = [it.raw.id for it in run]
        named = ["|", ("uuid", "in", ids), ("replaces", "in", ids)]
        entries = self.ledger.search_fetch(named, ["uuid", "replaces"])
        known = {*entries.mapped("uuid"), *entries.mapped("replaces")}

        def is_new(candidate: bulk.Candidate) -> bool:
            return candidate.raw.id not in known and candidate.rule.ref not in self.waiting

        try:
            with self.ledger.env.cr.savepoint():
                applied = bulk.apply(run, is_new)
                judged = [Judged(raw, it.command, it.record, ACCEPTED) for raw, it in applied]
                self.ledger._add(self.device, judged)
        except (NotYet, Refusal, UserError, psycopg2.IntegrityError) as error:
            if is_race(error):
                raise
            return set()
        self.timed_orders.update(rule.record.id for _, rule in applied if rule.affects_time)
        return {it.raw.id for it in applied}

    def _finish(self) -> None:
        """Does once for the whole batch what its commands need. It must precede the commit."""
        system = self.technician.system
        system["jobsheet.time.run"]._rebuild(system[ORDER].browse(self.timed_orders))
        self.device.repeats += self.repeats

    def _judge(self, raw: RawCommand) -> None:
        repeats = self.repeats
        self._add_receipt(raw, self._answer(raw))
        if copy := self.recalled_copies.get(raw.id):
            copies = self.technician.system["jobsheet.copy"]
            copies._take_recalled(self.technician.user, copy, is_new=self.repeats == repeats)
        if decision := self.recalled_decisions.get(raw.id):
            entry = self.ledger._sent_by(self.technician.user, uuid=raw.id, digest=raw.digest)
            entry._restore_ruling(decision.ruling, storable(decision.note))
            reports = self.technician.system["jobsheet.report"]
            reports._restore_return(entry, storable(decision.to_amend))

    def _add_receipt(self, raw: RawCommand, answer: Json) -> None:
        self.receipts.append({"command_id": raw.id} | answer)
        self.size += len(json.dumps(self.receipts[-1]))
        if len(self.receipts) > 1 and self.size > limits.RECEIPTS_BYTES:
            raise Problem("too_large", "the receipts of this batch would not fit a reply")

    def _answer(self, raw: RawCommand) -> Json:
        if stored := self.ledger.search_fetch([("uuid", "=", raw.id)], ["digest", "user_id"]):
            if stored.digest != raw.digest or stored.user_id != self.technician.user:
                return Rejected("id_reused").answer()
            self.repeats += 1
            return dict(json.loads(stored.receipt))
        try:
            rule = read_command(self.technician, raw.text)
        except Refusal as refusal:
            envelope = read_envelope(raw.text)
            record = envelope and self.technician.find_any(envelope.record_ref)
            return self._store(raw, envelope, record, refusal.answer())
        try:
            self._attempt(rule)
            answer = ACCEPTED | self._created(rule)
        except NotYet as not_yet:
            if isinstance(not_yet, BadUpload):
                self.technician.system["jobsheet.upload"].browse(not_yet.upload_id).unlink()
            if not rule.stores_file:
                self.waiting.setdefault(rule.ref, raw.id)
            return not_yet.answer()
        except Refusal as refusal:
            answer = refusal.answer() | self._current(rule)
        # Even a refused report has stopped its timer.
        if rule.affects_time:
            self.timed_orders.update(rule.record.ids)
        return self._store(raw, rule.command, rule.record, answer)

    def _attempt(self, rule: Rule[Any]) -> None:
        """Turns Odoo's own refusals into the protocol's. A lost race is never one of them."""
        try:
            with self.ledger.env.cr.savepoint():
                if not self._admit(rule):
                    return
                rule.check()
                rule.apply()
            rule.check_applied()
        except (UserError, psycopg2.IntegrityError) as error:
            if is_race(error) or _is_duplicate_row_id(error):
                raise
            # Odoo's message for a lack of rights can name records that are not theirs.
            if isinstance(error, AccessError):
                raise Rejected("not_permitted") from error
            message = str(error) if isinstance(error, UserError) else error.diag.message_primary
            raise Rejected("business_rule", message) from error

    def _admit(self, rule: Rule[Any]) -> bool:
        """The checks that all kinds of work share. False means accepted, with no effect."""
        command = rule.command
        technician = self.technician
        if not rule.stores_file and rule.ref in self.waiting:
            raise NotYet("command", self.waiting[rule.ref])
        if self.ledger._sent_by(technician.user, replaces=command.command_id):
            raise Rejected("superseded")
        if self.may_wait:
            self._wait_for_record(rule)
            rule.wait_for_files()
        refusal = self.recalled_refusals.get(str(command.command_id))
        # A file is judged afresh after a restore, so that its bytes are kept.
        if refusal and not rule.stores_file:
            raise refusal
        if command.replaces:
            versions = self.ledger._versions(technician.user, command.replaces)
            if accepted := versions.filtered("effective"):
                if not any(entry._has_same_payload(rule) for entry in accepted):
                    raise Conflict("already_accepted")
                return False
        if rule.record and not technician.was_ever_theirs(rule.record):
            raise Rejected("not_permitted")
        if rule.stores_file:
            return True
        if not technician.may_work or (rule.record and not technician.may_act_on(rule.record)):
            raise Rejected("not_permitted")
        if rule.needs() and not rule.record:
            if rule.deletes_record and self._was_created(rule.ref):
                return False
            raise Conflict("unknown_record")
        if rule.creates_record:
            rule.check_ref_is_free()
        return True

    def _wait_for_record(self, rule: Rule[Any]) -> None:
        """A record that the office has deleted will never arrive, so nothing waits for that."""
        needed = rule.needs()
        if needed and not rule.record and rule.command.base_revision is None:
            _model, ref = needed
            if not self._was_created(ref):
                raise NotYet("record", ref)

    def _was_created(self, ref: object) -> bool:
        entries = self.ledger._sent_by(self.technician.user, record_ref=ref).filtered("effective")
        kinds = entries.mapped("kind")
        rules = rules_of(self.technician.env).values()
        return any(rule.creates_record for rule in rules if rule.name in kinds)

    def _created(self, rule: Rule[Any]) -> Json:
        record = rule.created_record()
        if not record:
            return {}
        number = record.name if record._name == ORDER else None
        return {"created": compact(id=str(record.id), number=number)}

    def _current(self, rule: Rule[Any]) -> Json:
        """The record as the office has it now, to go with a refusal."""
        record = rule.created_record() if rule.creates_record else rule.record
        if not record or not self.technician.may_see(record):
            return {}
        if record._name == ORDER:
            return {"current": {"job": describe.jobs(record)[0]}}
        if not record.active:
            return {}
        return {"current": {"contact": describe.contact(record, self.technician.user)}}

    def _store(
        self, raw: RawCommand, envelope: Envelope | None, record: models.Model | None, answer: Json
    ) -> Json:
        # A ref that was never theirs must not put their work on someone else's order.
        if record and not self.technician.was_ever_theirs(record):
            record = None
        self.ledger._add(self.device, [Judged(raw, envelope, record, answer)])
        return answer


def _is_duplicate_row_id(error: Any) -> bool:
    """That is a fault of the database, and no business rule."""
    clash = isinstance(error, psycopg2.errors.UniqueViolation)
    return clash and error.diag.constraint_name.endswith("_pkey")


def accept(rule: Rule[Any]) -> None:
    """Applies a refused command on the office's authority, or says why that cannot be done."""
    env = rule.technician.env
    if rule.needs() and not rule.record:
        raise UserError(env._("Its order or contact no longer exists. Dismiss or return it."))
    if rule.record and not rule.technician.was_ever_theirs(rule.record):
        raise UserError(env._("Its order or contact was never this technician's."))
    rule.by_office = True
    try:
        if rule.creates_record:
            rule.check_ref_is_free()
        rule.wait_for_files()
        rule.apply()
    except (NotYet, Refusal) as error:
        raise UserError(str(error)) from error
    if rule.affects_time:
        rule.technician.system["jobsheet.time.run"]._rebuild(rule.record)

"""Applies the usual commands of a batch together, which the ORM does several times faster.

Commands on different orders do not depend on each other. So they go in rounds: every order's first
command, then every order's second. Whatever is unusual is left to be judged alone, and so is all
that follows it on the same order.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from odoo.exceptions import UserError

from ..rules.rule import Rule
from ..rules.table import read_command
from ..wire.outcomes import NotYet, Refusal
from ..wire.requests import RawCommand
from .technician import ORDER, Technician


class Candidate(NamedTuple):
    raw: RawCommand
    rule: Rule[Any]


def leading_run(technician: Technician, commands: list[RawCommand]) -> list[Candidate]:
    """The commands from the first on that are of a kind for this, and name no other command."""
    run = []
    ids: set[object] = set()
    with suppress(Refusal):
        for raw in commands:
            rule = read_command(technician, raw.text)
            own_ids = {raw.id, rule.work_id()} - {None}
            if not rule.goes_in_bulk or rule.command.replaces or own_ids & ids:
                break
            ids |= own_ids
            run.append(Candidate(raw, rule))
    return run


def apply(run: list[Candidate], is_new: Callable[[Candidate], bool]) -> list[Candidate]:
    """Gives those that it has applied. If it raises, the caller must undo them all."""
    technician = run[0].rule.technician
    refs = [it.rule.ref for it in run]
    orders = technician.system[ORDER].search([("jobsheet_ref", "in", refs)]).grouped("jobsheet_ref")
    for _, rule in run:
        if order := orders.get(rule.ref):
            rule.record = order
    left_alone = set(refs) - orders.keys()
    applied = set()
    for kind, candidates in _rounds(run):
        kind.prepare_all([it.rule for it in candidates])
        rules = []
        for candidate in candidates:
            rule = candidate.rule
            if rule.ref not in left_alone and is_new(candidate) and _passes(rule):
                rules.append(rule)
                applied.add(candidate.raw.id)
            else:
                left_alone.add(rule.ref)
        if rules:
            kind.apply_all(rules)
    return [it for it in run if it.raw.id in applied]


def _rounds(run: list[Candidate]) -> list[tuple[type[Rule[Any]], list[Candidate]]]:
    """Each has commands of one kind, and no two on one order."""
    earlier: Counter[str] = Counter()
    rounds = defaultdict(list)
    for candidate in run:
        rule = candidate.rule
        rounds[earlier[rule.ref], type(rule)].append(candidate)
        earlier[rule.ref] += 1
    return [(key[1], rounds[key]) for key in sorted(rounds, key=lambda key: key[0])]


def _passes(rule: Rule[Any]) -> bool:
    technician = rule.technician
    if not technician.is_in_crew(rule.record) or not technician.may_act_on(rule.record):
        return False
    try:
        rule.wait_for_files()
        rule.check()
    except (NotYet, Refusal, UserError):
        return False
    return rule.is_usual()

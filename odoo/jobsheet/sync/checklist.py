"""The form that an order with activities and no published form gets, and how its answers
settle those activities.

A checklist is named by its steps, so orders with the same steps share one, and ticking a step
does not change it.
"""

import json
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256

from odoo import models

from ..wire import assets

PREFIX = "checklist-"
CHOICES = {"done": "Done", "not_done": "Not done", "not_applicable": "Not applicable"}
UNSETTLED = {"state": "todo", "completed": False, "completed_on": False, "completed_by": False}


def _short_digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def _steps(order: models.Model) -> dict[str, models.Model]:
    """Activities by question name. OCA renumbers activities, so the name comes from their text."""
    seen: Counter[str] = Counter()
    steps = {}
    for activity in order.order_activity_ids.sorted(lambda step: (step.sequence, step.id)):
        seen[activity.name] += 1
        steps[f"step_{_short_digest([activity.name, seen[activity.name]])}"] = activity
    return steps


def name(order: models.Model) -> str | None:
    if not order.order_activity_ids:
        return None
    return PREFIX + _short_digest([(key, step.required) for key, step in _steps(order).items()])


def form(order: models.Model) -> models.Model:
    """The order's checklist, stored on first use so that a report on it can always be read."""
    forms = order.env["jobsheet.form"]
    form_name = name(order)
    if form_name is None:
        return forms
    if found := forms.search([("name", "=", form_name)]):
        return found
    questions = [
        {"name": key, "type": "select_one", "list": "steps", "label": {"default": step.name}}
        | ({"required": "true()"} if step.required else {})
        for key, step in _steps(order).items()
    ]
    definition = {
        "id": form_name,
        "name": form_name,
        "title": "Checklist",
        "items": [*questions, {"name": "photos", "type": "file", "label": {"default": "Photos"}}],
        "lists": {
            "steps": [{"name": key, "label": {"default": words}} for key, words in CHOICES.items()]
        },
    }
    return forms._store(json.dumps(definition), checklist=True)


def settle_activities(
    order: models.Model, answers: Mapping[str, object], earlier: Mapping[str, object]
) -> None:
    """Settles activities from a checklist, or from the question that their reference names.

    An answer also replaces one in the `earlier` report, but not what the office has settled.
    """
    for key, activity in _steps(order).items():
        state = _state_of_step(answers, key, activity)
        earlier_state = _state_of_step(earlier, key, activity)
        if state in (None, activity.state) or activity.state not in ("todo", earlier_state):
            continue
        activity.write(UNSETTLED)
        if state == "done":
            activity.action_done()
        elif state == "cancel":
            activity.action_cancel()


def withdraw_answers(order: models.Model, replaced: Mapping[str, object]) -> None:
    """Undoes what a replaced version settled, unless a report that counts says the same."""
    for key, activity in _steps(order).items():
        said = {_state_of_step(it.answers or {}, key, activity) for it in order.jobsheet_report_ids}
        if activity.state == _state_of_step(replaced, key, activity) and activity.state not in said:
            activity.write(UNSETTLED)


def left_to_do(order: models.Model, answers: Mapping[str, object]) -> models.Model:
    """The required activities that are to do, and that these answers do not settle."""
    left = order.order_activity_ids.browse()
    for key, activity in _steps(order).items():
        settled = _state_of_step(answers, key, activity) in ("done", "cancel")
        if activity.required and activity.state == "todo" and not settled:
            left |= activity
    return left


def steps_as_text(order: models.Model, form_name: str) -> str:
    """The steps of the order's checklist, or of a stored one that it had, one to a line."""
    if form_name == name(order):
        steps = [(step.name, step.required) for step in _steps(order).values()]
    else:
        stored = order.env["jobsheet.form"].search([("name", "=", form_name)]).version_id._form()
        steps = [(stored.label_of(item), item.required) for item in stored.items if item.list]
    return "\n".join(
        order.env._("%s (required)", words) if required else words for words, required in steps
    )


def _state_of_step(answers: Mapping[str, object], key: str, activity: models.Model) -> str | None:
    """With several assets, a step is settled only once it is for each of them."""
    each: list[Mapping[str, object]] = [*assets.rows(answers)] or [answers]
    states = {_state(one.get(key, one.get(activity.ref))) for one in each}
    return next(state for state in ("todo", None, "done", "cancel") if state in states)


def _state(answer: object) -> str | None:
    """The state of an activity that has this answer."""
    if answer in (None, "", []):
        return None
    if answer == "not_applicable":
        return "cancel"
    return "todo" if answer in ("not_done", "no") else "done"

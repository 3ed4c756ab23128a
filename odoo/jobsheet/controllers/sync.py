"""Enrolment, and the one exchange that pushes commands and pulls changes."""

import re
import time

from odoo import fields
from odoo.fields import Domain

from ..odoo_internals import Controller, Response, request, route
from ..rules.table import rules_of
from ..sync.describe import rfc3339
from ..sync.judge import Batch
from ..sync.parameters import retention_days, server_id
from ..sync.technician import Technician
from ..wire import forms, limits
from ..wire.outcomes import Json, Problem, compact
from ..wire.requests import EnrolRequest, Recall, SeenJob, read, read_sync
from ..wire.version import VERSION_PATTERN
from .exchange import authenticate, endpoint, header, json_body, reply

#: Odoo kills a worker after 60 s of CPU. A batch that ran into that would never get through.
BATCH_SECONDS = 25


class SyncController(Controller):
    @route("enroll", ["POST"], limits.ENROL_BYTES)
    @endpoint
    def enroll(self) -> Response:
        body = read(EnrolRequest, json_body())
        address = request.httprequest.remote_addr or ""
        device = request.env["jobsheet.invitation"]._redeem(body, address)
        return reply(
            {
                "server_id": server_id(request.env),
                "technician": device.login,
                "display_name": device.user_id.name,
                "office_key": request.env["jobsheet.bundle"]._public_key(),
            }
        )

    @route("sync", ["POST"], limits.REQUEST_BYTES)
    @endpoint
    def sync(self) -> Response:
        token = authenticate()
        body, commands = read_sync(json_body())
        device = token.device_id
        device._lock_technician()
        token._mark_used()
        device._record_contact(body.backlog)
        if body.recovery_code:
            device.recovery_code = body.recovery_code
        answer = about_server() | {"cursor": None}
        technician = Technician(device.user_id)
        if body.ask_capabilities:
            answer["capabilities"] = _capabilities(technician)
        cursor = device._confirm_cursor(body.cursor)
        if body.cursor is not None and not cursor:
            return reply(answer)

        batch = Batch(technician, device, body.recall or Recall())
        batch.judge_all(commands, time.monotonic() + BATCH_SECONDS)
        _record_seen(technician, body.seen)

        page, cursor = cursor._advance(
            device, technician, body, vouches=bool(commands or body.seen)
        )
        _check_terminal_can_read(page.changes)
        results = compact(receipts=batch.receipts, repeats=batch.repeats)
        return reply(answer | results | page.reply(cursor.name))


def about_server() -> Json:
    return {
        "server_id": server_id(request.env),
        "time": rfc3339(fields.Datetime.now()),
        "retention_days": retention_days(request.env),
    }


def _capabilities(technician: Technician) -> Json:
    features = technician.system["jobsheet.extension"]._features(technician)
    return {"command_types": list(rules_of(technician.env)), "features": features}


def _record_seen(technician: Technician, seen: list[SeenJob]) -> None:
    """Passes over jobs that are not theirs, and versions that cannot be read."""
    by_ref = {str(it.job): it for it in seen if re.fullmatch(VERSION_PATTERN, it.version)}
    if by_ref:
        orders = technician.orders(Domain("jobsheet_ref", "in", list(by_ref)))
        technician.system["jobsheet.response"]._record_seen(orders, by_ref)


def _check_terminal_can_read(changes: Json) -> None:
    """A 0.1.0 terminal cannot read a reply with a `rank` question. Only it asks for PPMd."""
    if "ppmd" not in header("Accept-Encoding"):
        return
    for form in changes.get("forms", []):
        if forms.has_rank(form["items"]):
            message = f"the form {form['name']} needs a newer jobsheet on this terminal"
            raise Problem("too_old", message, keep=True)

"""The code that depends on Odoo 19's internals. A port starts here and in `security/`."""

import filecmp
import hashlib
import os
import smtplib
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from typing import Any

import psycopg2
from werkzeug.http import parse_range_header
from werkzeug.utils import send_file

import odoo
from odoo import api, http, models
from odoo.addons.bus.models.bus import dispatch
from odoo.exceptions import ConcurrencyError, UserError
from odoo.fields import Domain
from odoo.http import Response, request
from odoo.modules.registry import Registry
from odoo.service.model import PG_CONCURRENCY_EXCEPTIONS_TO_RETRY
from odoo.tools import SQL, config

__all__ = ["Controller", "Response", "request"]

Controller = http.Controller


def is_race(error: Exception) -> bool:
    """Whether another transaction got there first, so that running again will see what it did.

    A clash on one of our unique ids counts: the row was looked for, and not seen.
    """
    if isinstance(error, psycopg2.errors.UniqueViolation):
        return "jobsheet" in (error.diag.constraint_name or "")
    return isinstance(error, (*PG_CONCURRENCY_EXCEPTIONS_TO_RETRY, ConcurrencyError))


class RawDispatcher(http.HttpDispatcher):
    """Leaves the body to the handler. Odoo's own would refuse a large one first, in HTML."""

    routing_type = "jobsheet"

    def dispatch(self, endpoint: Any, args: dict[str, Any]) -> Any:
        self.request.params = args
        return self.request.registry["ir.http"]._dispatch(endpoint)


def route(path: str, methods: list[str], most_bytes: int) -> Any:
    """A route that checks its own credential, keeps no session and never reads a replica."""
    return http.route(
        f"/jobsheet/v1/{path}",
        type=RawDispatcher.routing_type,
        auth="none",
        methods=methods,
        save_session=False,
        readonly=False,
        max_content_length=most_bytes,
    )


def is_gevent_worker() -> bool:
    return bool(odoo.evented)


def has_gevent_worker() -> bool:
    """Odoo starts one beside its other workers, and none if it runs on threads."""
    return bool(config["workers"])


@contextmanager
def new_environment(database: str) -> Iterator[api.Environment]:
    """With a connection of its own, and with what other workers have changed in the registry."""
    with Registry(database).cursor() as cr:
        Registry(database).check_signaling(cr)
        yield api.Environment(cr, api.SUPERUSER_ID, {})


class BusListener:
    """Hears one channel of the bus, whose dispatcher takes it for a websocket."""

    def __init__(self, database: str, channel: object) -> None:
        self._database = database
        self._channel = channel
        self._channels: set[object] = set()
        self._heard = threading.Event()

    def __enter__(self) -> None:
        dispatch.subscribe([self._channel], 0, self._database, self)

    def __exit__(self, *_: object) -> None:
        dispatch.unsubscribe(self)

    def subscribe(self, channels: set[object], _last: int) -> None:
        self._channels = channels

    def trigger_notification_dispatching(self) -> None:
        self._heard.set()

    def wait(self, seconds: float) -> None:
        self._heard.wait(seconds)
        self._heard.clear()


def read_rules(model: models.Model) -> Domain:
    """What the record rules let the model's user read."""
    return model.env["ir.rule"]._compute_domain(model._name, "read")


def passes_rules(record: models.Model, operation: str) -> bool:
    """Whether the record rules of the record's user allow it, whatever the access lists say."""
    rules = record.sudo(False).env["ir.rule"]._compute_domain(record._name, operation)
    return bool(record.sudo().with_context(active_test=False).filtered_domain(rules))


def fill_attachment(
    attachment: models.Model, sha1: str, size: int, pieces: Iterable[bytes]
) -> None:
    """Streams a file into the filestore for an empty attachment, and waits for the disk.

    Odoo's own way holds the whole file in memory, does not wait, and trusts a file of the same
    name that a power cut has left torn.
    """
    names = (f"{sha1[:2]}/{sha1}", f"{sha1[:2]}/jobsheet-{attachment.id}")
    # The row is written first: its lock keeps the filestore's collector away until the commit.
    attachment.flush_recordset()
    update = (
        "UPDATE ir_attachment SET store_fname = %s, checksum = %s, file_size = %s WHERE id = %s"
    )
    attachment.env.cr.execute(SQL(update, names[0], sha1, size, attachment.id))
    attachment.invalidate_recordset()
    # Whatever a rollback or a crash leaves behind is then collected.
    for name in names:
        attachment._mark_for_gc(name)
    path, temporary = (Path(attachment._full_path(name)) for name in names)
    path.parent.mkdir(exist_ok=True)
    try:
        with temporary.open("wb") as file:
            file.writelines(pieces)
        _fsync(temporary)
        if (
            path.exists()
            and _sha1(path) == sha1
            and not filecmp.cmp(temporary, path, shallow=False)
        ):
            raise UserError(attachment.env._("The file collides with another in the filestore."))
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    _fsync(path.parent)
    _fsync(path.parent.parent)


def _fsync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _sha1(path: Path) -> str:
    digest = hashlib.sha1(usedforsecurity=False)
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            digest.update(piece)
    return digest.hexdigest()


def uses_filestore(attachments: models.Model) -> bool:
    """False where attachments live in the database or in another addon's storage."""
    return bool(attachments._storage() == "file")


def send_attachment(attachment: models.Model) -> Response:
    """Its bytes, or the one range of them that the request asks for, read as they are sent.

    Odoo's own way may leave the sending to nginx, which would drop the protocol's headers.
    """
    stream = attachment._to_http_stream()
    source = stream.path if stream.type == "path" else BytesIO(attachment.raw)
    wanted = parse_range_header(request.httprequest.headers.get("Range"))
    is_one_range = wanted is not None and wanted.units == "bytes" and len(wanted.ranges) == 1
    return send_file(
        source,
        request.httprequest.environ,
        mimetype="application/octet-stream",
        download_name="file",
        conditional=is_one_range,
        etag=False,
        response_class=Response,
    )


def has_mail_server(env: api.Environment) -> bool:
    """Odoo's default of `localhost` is no sign that anyone has set one up."""
    host = config["smtp_server"] or "localhost"
    is_configured = host != "localhost" and host.rpartition(".")[2] != "invalid"
    return is_configured or bool(env["ir.mail_server"].sudo().search_count([], limit=1))


def build_email(env: api.Environment, **parts: Any) -> EmailMessage:
    message: EmailMessage = env["ir.mail_server"]._build_email__(**parts)
    return message


def open_smtp(env: api.Environment, message: EmailMessage) -> tuple[smtplib.SMTP, str, str, bytes]:
    """A session with the mail server that suits the sender, then the envelope and the content."""
    servers = env["ir.mail_server"].sudo()
    session = servers._connect__(smtp_from=message["From"])
    if session is None:
        raise UserError(env._("Odoo sends no mail while it is being tested or upgraded."))
    sender, recipients, message = servers._prepare_email_message__(message, session)
    # Every mail server takes ASCII.
    content = message.as_bytes(policy=message.policy.clone(cte_type="7bit"))
    return session, sender, recipients[0], content


def html_to_pdf(env: api.Environment, page: str) -> bytes:
    """On the company's paper, with no header or footer."""
    reports = env["ir.actions.report"]
    if reports.get_wkhtmltopdf_state() == "install":
        raise UserError(env._("Odoo cannot make a PDF, since wkhtmltopdf is not installed."))
    margins = {"data-report-margin-top": 15, "data-report-margin-bottom": 15}
    return bytes(reports._run_wkhtmltopdf([page], specific_paperformat_args=margins))

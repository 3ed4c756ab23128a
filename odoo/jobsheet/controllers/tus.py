"""tus 1.0, with `creation` and `creation-with-upload`."""

import base64
import functools
import re
from collections.abc import Callable
from typing import ParamSpec
from uuid import uuid4

from odoo import models

from ..odoo_internals import Controller, Response, request, route
from ..wire import limits
from ..wire.outcomes import Problem
from ..wire.requests import read_uuid
from .exchange import authenticate, endpoint, header, raw_body

TUS = "1.0.0"
BYTES = "application/offset+octet-stream"

P = ParamSpec("P")


def tus(handler: Callable[P, Response]) -> Callable[P, Response]:
    """Names the version on every reply, refusals included."""

    @functools.wraps(handler)
    def serve(*args: P.args, **kwargs: P.kwargs) -> Response:
        response = endpoint(handler)(*args, **kwargs)
        response.headers.update({"Tus-Resumable": TUS, "Tus-Version": TUS})
        return response

    return serve


class TusController(Controller):
    @route("uploads", ["OPTIONS", "POST"], limits.CHUNK_BYTES)
    @tus
    def create(self) -> Response:
        if request.httprequest.method == "OPTIONS":
            return _options()
        uploads, user = _uploads_and_user()
        key = header("Idempotency-Key")
        name = read_uuid(key) if key else str(uuid4())
        if name is None:
            raise Problem("bad_request", "an upload's Idempotency-Key must be a UUID")
        length = _number("Upload-Length")
        data = _bytes() if request.httprequest.content_length else b""
        upload = uploads._start(user, name, length, _decodes_to(name))
        if not upload.received:
            upload._append(0, data)
        # A path alone stays right behind any proxy.
        return _state(upload, 201, Location=f"{request.httprequest.path.rstrip('/')}/{name}")

    @route("uploads/<string:name>", ["OPTIONS", "HEAD", "GET", "PATCH"], limits.CHUNK_BYTES)
    @tus
    def resume(self, name: str) -> Response:
        if request.httprequest.method == "OPTIONS":
            return _options()
        uploads, user = _uploads_and_user()
        upload = uploads._owned_by(user, read_uuid(name))
        if not upload:
            raise Problem("not_found", "there is no such upload")
        # A caching proxy turns HEAD into GET.
        if request.httprequest.method in ("HEAD", "GET"):
            return _state(upload, 200)
        data = _bytes()
        upload._append(_number("Upload-Offset"), data)
        return _state(upload, 204)


def _options() -> Response:
    extensions = "creation,creation-with-upload"
    return Response(None, 204, {"Tus-Extension": extensions, "Tus-Max-Size": limits.FILE_BYTES})


def _uploads_and_user() -> tuple[models.Model, models.Model]:
    user = authenticate().device_id.user_id
    if header("Tus-Resumable") != TUS:
        raise Problem("unsupported_tus", f"this server speaks tus {TUS}")
    return request.env["jobsheet.upload"].sudo(), user


def _decodes_to(name: str) -> str | None:
    """The id of the photo that this upload holds in Lepton, if its metadata names one."""
    pairs = (pair.strip().partition(" ") for pair in header("Upload-Metadata").split(","))
    value = {key: value for key, _, value in pairs}.get("lepton")
    if value is None:
        return None
    try:
        original = read_uuid(base64.b64decode(value, validate=True).decode())
    except ValueError:
        original = None
    if original in (None, name):
        raise Problem("bad_request", "the metadata `lepton` must be the id of another upload")
    return original


def _number(name: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", header(name)):
        raise Problem("bad_request", f"{name} must be a number of bytes")
    return int(header(name))


def _bytes() -> bytes:
    if request.httprequest.mimetype != BYTES:
        raise Problem("unsupported_type", f"Content-Type must be {BYTES}")
    return raw_body()


def _state(upload: models.Model, status: int, **headers: str) -> Response:
    progress = {"Upload-Offset": upload.received, "Upload-Length": upload.length}
    return Response(None, status, progress | headers)

"""Held requests. Only Odoo's gevent worker holds them, and with no connection to the database."""

import os
import threading
import time
from hashlib import sha256

import psycopg2

from ..odoo_internals import (
    Controller,
    Response,
    is_gevent_worker,
    new_environment,
    request,
    route,
)
from ..sync.technician import Technician
from ..sync.watcher import signal_for
from ..wire import limits
from ..wire.requests import HistoryRequest, HoldRequest, SyncRequest, read
from .exchange import authenticate, endpoint, header, json_body, reply
from .sync import about_server

NOTHING = 204
ASK_NOW = 205
#: The gevent worker serves the office's browsers too, so a larger pull is left to the others.
PAGE = 100
#: For this long, a request that only renews the last is not written down. Syncs come more often.
CONTACT_STANDS_SECONDS = 600
#: Each held request takes a file descriptor. This many are left for the worker's other work.
SPARE_FILES = 300

#: A change for everyone wakes all requests. They take turns, or would use up the connections.
_turns = threading.Semaphore(4)
_held: set["Hold"] = set()
#: By database and token's digest, the last request, if its time ran out with nothing to send.
_timed_out: dict[tuple[str, bytes], "Hold"] = {}


class WaitController(Controller):
    @route("wait", ["POST"], limits.HOLD_BYTES)
    def wait(self) -> Response:
        hold = Hold()
        _held.add(hold)
        try:
            return hold.serve()
        finally:
            _held.remove(hold)


class Hold:
    """One request. `begin` and `look` each run in a transaction of their own."""

    body: HoldRequest
    user_id: int
    #: The id of the device's newest cursor when the request arrived.
    newest_cursor: int
    #: A sync has made a newer one, and so has brought the changes.
    is_overtaken = False
    #: While it is not set, the cursor lacks nothing and the token has not been revoked.
    signal: threading.Event | None = None
    recorded_at: float

    def serve(self) -> Response:
        database = request.env.cr.dbname
        key = database, sha256(header("Authorization").encode()).digest()
        response = endpoint(self.begin)(_timed_out.pop(key, None))
        if response.status_code != NOTHING:
            return response
        request.env.cr.close()
        deadline = time.monotonic() + min(self.body.seconds, limits.HOLD_SECONDS)
        while not self.signal or self.signal.wait(deadline - time.monotonic()):
            try:
                with _turns, new_environment(database) as request.env:
                    response = endpoint(self.look)()
            except psycopg2.Error:
                # The database is down, or has no connection to spare. A sync will be told which.
                response.status_code = ASK_NOW
            if response.status_code != NOTHING or self.is_overtaken:
                return response
        _timed_out[key] = self
        return response

    def begin(self, last: "Hold | None") -> Response:
        if last and last._is_renewed_by(read(HoldRequest, json_body())):
            vars(self).update(vars(last))
            return Response(status=NOTHING)
        token = authenticate()
        self.body = read(HoldRequest, json_body())
        if not is_gevent_worker() or len(_held) > os.sysconf("SC_OPEN_MAX") - SPARE_FILES:
            return Response(status=ASK_NOW)
        device = token.device_id
        device._lock_technician()
        token._mark_used()
        device._record_contact(self.body.backlog)
        if not device._confirm_cursor(self.body.cursor):
            return Response(status=ASK_NOW)
        self.recorded_at = time.monotonic()
        self.user_id = device.user_id.id
        self.newest_cursor = device._newest_cursor().id
        return Response(status=NOTHING)

    def _is_renewed_by(self, body: HoldRequest) -> bool:
        """An idle terminal asks the same every 40 s, and that needs no query."""
        is_recent = time.monotonic() - self.recorded_at < CONTACT_STANDS_SECONDS
        return body == self.body and is_recent and not (self.signal and self.signal.is_set())

    def look(self) -> Response:
        """The device may have gone since it asked, so this records no contact."""
        self.signal = signal_for(request.env, self.user_id)
        # What follows must read a snapshot that is later than the signal.
        request.env.cr.rollback()
        device = authenticate().device_id
        self.is_overtaken = device._newest_cursor().id != self.newest_cursor
        if self.is_overtaken:
            return Response(status=NOTHING)
        cursor = device._cursor_named(self.body.cursor)
        if news := cursor._news():
            is_free = device.try_lock_for_update(allow_referencing=True)
            if not is_free or not news.is_within(PAGE):
                return Response(status=ASK_NOW)
            device._lock_technician()
            history = HistoryRequest() if cursor.has_history else None
            asked = SyncRequest(limit=PAGE, history=history)
            page, newer = cursor._advance(device, Technician(device.user_id), asked)
            if newer != cursor:
                return reply(about_server() | page.reply(newer.name))
        return Response(status=NOTHING)

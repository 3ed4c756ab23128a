"""Held requests. Only Odoo's gevent worker holds them, and with no connection to the database."""

import os
import threading
import time
from datetime import timedelta

import psycopg2

from odoo import fields, models

from ..odoo_internals import (
    Controller,
    Response,
    is_gevent_worker,
    new_environment,
    request,
    route,
)
from ..sync.technician import Technician
from ..sync.watcher import Signal, signal_for
from ..wire import limits
from ..wire.requests import HistoryRequest, HoldRequest, SyncRequest, read
from .exchange import authenticate, endpoint, json_body, reply
from .sync import about_server

NOTHING = 204
ASK_NOW = 205
#: The gevent worker serves the office's browsers too, so a larger pull is left to the others.
PAGE = 100
#: For this long, a request that only repeats the last one is not written down as a contact.
CONTACT_STANDS = timedelta(seconds=200)
#: Each held request takes a file descriptor. This many are left for the worker's other work.
SPARE_FILES = 300

#: A change for everyone wakes all requests. They take turns, or would use up the connections.
_turns = threading.Semaphore(4)
_held: set["Hold"] = set()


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
    deadline: float
    user_id: int
    #: The id of the device's newest cursor when the request arrived.
    newest_cursor: int
    #: A sync has made a newer one, and so has brought the changes.
    is_overtaken = False
    signal: Signal

    def serve(self) -> Response:
        response = endpoint(self.begin)()
        if response.status_code != NOTHING:
            return response
        database = request.env.cr.dbname
        request.env.cr.close()
        is_due = self.body.cursor not in self.signal.quiet_cursors
        while is_due or self.signal.wait(self.deadline - time.monotonic()):
            try:
                with _turns, new_environment(database) as request.env:
                    response = endpoint(self.look)()
            except psycopg2.Error:
                # The database is down, or has no connection to spare. A sync will be told which.
                response.status_code = ASK_NOW
            if response.status_code != NOTHING or self.is_overtaken:
                break
            self.signal.quiet_cursors.add(self.body.cursor)
            is_due = False
        return response

    def begin(self) -> Response:
        token = authenticate()
        self.body = read(HoldRequest, json_body())
        if not is_gevent_worker() or len(_held) > os.sysconf("SC_OPEN_MAX") - SPARE_FILES:
            return Response(status=ASK_NOW)
        self.deadline = time.monotonic() + min(self.body.seconds, limits.HOLD_SECONDS)
        device = token.device_id
        if not self._repeats_last_contact(device):
            device._lock_technician()
            token._mark_used()
            device._record_contact(self.body.backlog)
            if not device._confirm_cursor(self.body.cursor):
                return Response(status=ASK_NOW)
        self.user_id = device.user_id.id
        self.newest_cursor = device._newest_cursor().id
        self.signal = signal_for(request.env, self.user_id)
        return Response(status=NOTHING)

    def _repeats_last_contact(self, device: models.Model) -> bool:
        backlog = self.body.backlog
        return bool(
            device.cursor_id.name == self.body.cursor
            and device.backlog == (backlog.items if backlog else 0)
            and abs(fields.Datetime.now() - device.seen_at) < CONTACT_STANDS
        )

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

"""What a device holds after a reply, and how far the journal had come then."""

import secrets
from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

from ..sync.pending import Holdings
from ..sync.pull import Page, pull
from ..sync.scope import EVERYTHING, Scope
from ..sync.technician import Technician
from ..wire.requests import SyncRequest
from .journal import Position

# How many cursors are kept. A device whose cursor is gone starts again, and loses nothing.
#: Cursors that the device has sent back. A clone may be a few behind.
PRESENTED = 8
#: Cursors that it has not sent back. They pile up only while replies are lost.
UNPRESENTED = 32
#: Everything is compared this often. That clears out what has aged, and lets the journal be short.
FULL_COMPARISON = timedelta(days=1)

#: The two kinds are counted apart, so that no run of lost replies pushes out a cursor in use.
PRUNE = """
    DELETE FROM jobsheet_cursor WHERE id IN (
        (SELECT id FROM jobsheet_cursor WHERE device_id = %(device)s AND presented > 0
         ORDER BY presented DESC OFFSET %(presented)s)
        UNION ALL
        (SELECT id FROM jobsheet_cursor WHERE device_id = %(device)s AND presented = 0
         ORDER BY id DESC OFFSET %(unpresented)s));
    DELETE FROM jobsheet_holding WHERE device_id = %(device)s AND id NOT IN (
        SELECT holding.value::integer FROM jobsheet_cursor, jsonb_each_text(holding_ids) AS holding
        WHERE device_id = %(device)s)"""


class Holding(models.Model):
    """The marks of one kind of record. It never changes, so cursors share it."""

    _name = "jobsheet.holding"
    _description = "Records on a Terminal"
    _log_access = False

    device_id = fields.Many2one("jobsheet.device", required=True, index=True, ondelete="cascade")
    marks = fields.Json(prefetch=False)


class Cursor(models.Model):
    """It commits with its reply's receipts, so a restore loses both or neither."""

    _name = "jobsheet.cursor"
    _description = "Terminal Cursor"
    _log_access = False

    name = fields.Char(required=True, index=True, default=lambda _: secrets.token_urlsafe(12))
    device_id = fields.Many2one("jobsheet.device", required=True, index=True, ondelete="cascade")
    #: By kind of record.
    holding_ids = fields.Json()
    more = fields.Boolean()
    #: The device's turn in which it was last presented.
    presented = fields.Integer()
    position = fields.Json()
    #: The scope that was stale at that position, and that the reply had no room for.
    owed = fields.Json()
    #: The technician's rights and settings, and whether the device asked for earlier visits.
    basis = fields.Char()
    has_history = fields.Boolean()
    compared_at = fields.Datetime()

    def _marks(self, kind: str) -> dict[str, str]:
        holding_id = (self.holding_ids or {}).get(kind)
        if not holding_id:
            return {}
        query = SQL("SELECT marks FROM jobsheet_holding WHERE id = %s", holding_id)
        [(marks,)] = self.env.execute_query(query)
        return dict(marks or {})

    def _since(self, now: Position) -> Position | None:
        """Its position, unless the journal cannot say what has changed since."""
        if not self.position or abs(fields.Datetime.now() - self.compared_at) > FULL_COMPARISON:
            return None
        since = Position(*self.position)
        return since if since.cluster == now.cluster else None

    def _news(self) -> Scope:
        """What a held request would be answered with, as far as the journal can tell."""
        journal = self.env["jobsheet.journal"]
        now = journal._position()
        since = self._since(now)
        if since is None or not self.basis:
            return EVERYTHING
        news: Scope = journal._news(self.device_id.user_id.id, since, now)
        return Scope(self.owed or {}) | news

    def _advance(
        self,
        device: models.Model,
        technician: Technician,
        request: SyncRequest,
        *,
        vouches: bool = False,
    ) -> tuple[Page, "Cursor"]:
        """The next page, and its cursor. A reply that vouches for new work needs a new one."""
        page, reached = self._pull(technician, request)
        if not self or vouches or page.marks or page.more != self.more:
            return page, self._followed_by(device, page, reached)
        self.write(reached)
        return page, self

    def _pull(self, technician: Technician, request: SyncRequest) -> tuple[Page, dict[str, object]]:
        """The next page, and what a cursor for it must record. The first pull has no cursor."""
        journal = self.env["jobsheet.journal"]
        now = journal._position()
        since = self._since(now)
        basis = technician.basis()
        has_history = request.history is not None
        if since and basis and (basis, has_history) == (self.basis, self.has_history):
            scope = Scope(self.owed or {}) | journal._scope(technician.user.id, since, now)
            compared_at = self.compared_at
        else:
            scope = EVERYTHING
            compared_at = fields.Datetime.now()
        page = pull(technician, Holdings(self._marks), scope, request, first=not self.more)
        return page, {
            "more": page.more,
            "position": list(now),
            "owed": page.owed.sections,
            "basis": basis,
            "has_history": has_history,
            "compared_at": compared_at,
        }

    def _followed_by(self, device: models.Model, page: Page, values: dict[str, object]) -> "Cursor":
        """A new cursor, for a device that has this one and then that page."""
        self.flush_model()
        self.env.cr.execute(
            SQL(PRUNE, device=device.id, presented=PRESENTED, unpresented=UNPRESENTED)
        )
        holding_ids = dict(self.holding_ids or {}) | self._hold(device, page.marks)
        own = {"device_id": device.id, "holding_ids": holding_ids, "presented": 0}
        cursor: Cursor = self.create(values | own)
        return cursor

    @api.model
    def _hold(self, device: models.Model, marks: dict[str, dict[str, str]]) -> dict[str, int]:
        """Stores these marks, and gives their holdings by kind."""
        rows = [{"device_id": device.id, "marks": some} for some in marks.values()]
        return dict(zip(marks, self.env["jobsheet.holding"].create(rows).ids, strict=True))

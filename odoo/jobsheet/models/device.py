"""Terminals: what the office knows of each, and what each has been given."""

from odoo import api, fields, models
from odoo.exceptions import AccessError
from odoo.fields import Domain
from odoo.tools import SQL

from ..sync import describe
from ..sync.pull import holds
from ..sync.technician import Technician
from ..sync.text import storable
from ..wire.requests import Backlog
from .access import require_dispatcher


class Device(models.Model):
    _name = "jobsheet.device"
    _description = "Terminal"
    _order = "seen_at desc nulls last, id desc"

    name = fields.Char("Terminal")
    #: The office has named it, so signing in again keeps that name.
    renamed = fields.Boolean(readonly=True)
    uuid = fields.Char("Device ID", required=True, readonly=True)
    user_id = fields.Many2one(
        "res.users", "Technician", required=True, readonly=True, index=True, ondelete="restrict"
    )
    login = fields.Char("Enrolled As", required=True, readonly=True)
    token_ids = fields.One2many("jobsheet.token", "device_id", groups="base.group_system")
    #: It checks the signatures of its bundles.
    signing_key = fields.Char(groups="base.group_system")
    revoked_at = fields.Datetime("Revoked", readonly=True)
    state = fields.Selection(
        [
            ("active", "Active"),
            ("expired", "Signed Out"),
            ("suspended", "No Right to Work"),
            ("revoked", "Revoked"),
        ],
        compute="_compute_state",
        compute_sudo=True,
    )
    recovery_code = fields.Char(
        readonly=True,
        help="Read this out to a technician who has forgotten the passphrase, once you are sure "
        "who is asking. The terminal replaces it after use.",
    )
    seen_at = fields.Datetime("Last Contact", readonly=True)
    turn = fields.Integer(readonly=True)
    cursor_id = fields.Many2one("jobsheet.cursor", groups="base.group_system")
    backlog = fields.Integer(readonly=True, help="Work left on the terminal at its last contact.")
    backlog_since = fields.Datetime("Oldest in Backlog", readonly=True)
    undelivered_ids = fields.Many2many(
        "fsm.order",
        string="Orders to Confirm",
        compute="_compute_undelivered",
        help="Open orders that the terminal has not yet confirmed as they are now.",
    )
    undelivered = fields.Integer(
        "Not Delivered",
        compute="_compute_undelivered",
        help="Open orders that have not been sent to the terminal as they are now.",
    )
    unconfirmed = fields.Integer(
        "Sent, Unconfirmed",
        compute="_compute_undelivered",
        help="The terminal confirms these orders at its next contact, or is sent them again.",
    )
    cloned = fields.Boolean(readonly=True, help="Two copies of its data have sent work.")
    repeats = fields.Integer("Duplicates Prevented", readonly=True)
    commands = fields.Integer(compute="_compute_measures")
    conflict_rate = fields.Float(compute="_compute_measures")
    rejection_rate = fields.Float(compute="_compute_measures")
    delay = fields.Float(
        "Capture to Confirmation", compute="_compute_measures", help="The median, in hours."
    )

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    @api.depends("revoked_at", "token_ids")
    def _compute_state(self) -> None:
        for device in self:
            live = any(not token.revoked and not token._expired() for token in device.token_ids)
            if device.revoked_at:
                device.state = "revoked"
            elif not Technician(device.user_id).may_work:
                device.state = "suspended"
            else:
                device.state = "active" if live else "expired"

    def write(self, vals: dict[str, object]) -> bool:
        """A dispatcher may rename a terminal. All else changes only through the protocol."""
        if not self.env.su:
            if vals.keys() - {"name"}:
                raise AccessError(self.env._("Only the name of a terminal can be changed."))
            vals = vals | {"renamed": True}
        return bool(super().write(vals))

    def _compute_undelivered(self) -> None:
        for device in self:
            orders = Technician(device.user_id).orders(Domain("is_closed", "=", False))
            if device.revoked_at:
                orders = orders.browse()
            confirmed, sent = device._confirmed_and_sent(orders)
            device.undelivered_ids = (
                (orders - confirmed).with_env(self.env)._filtered_access("read")
            )
            device.undelivered = len(orders - confirmed - sent)
            device.unconfirmed = len(sent)

    def _confirmed_and_sent(self, orders: models.Model) -> tuple[models.Model, models.Model]:
        """The orders that the device has confirmed as they are now, and those only sent so."""
        jobs = describe.jobs(orders)

        def among(held: dict[str, str]) -> models.Model:
            refs = {job["ref"] for job in jobs if holds(held, job)}
            return orders.filtered(lambda order: order.jobsheet_ref in refs)

        confirmed = among(self._confirmed_jobs())
        return confirmed, among(self._sent_jobs()) - confirmed

    def _confirmed_jobs(self) -> dict[str, str]:
        return dict(self.sudo().cursor_id._marks("jobs"))

    def _sent_jobs(self) -> dict[str, str]:
        """The jobs that the device has if the last reply reached it."""
        return dict(self._newest_cursor()._marks("jobs"))

    def _newest_cursor(self) -> models.Model:
        cursors = self.env["jobsheet.cursor"].sudo()
        return cursors.search([("device_id", "=", self.id)], order="id desc", limit=1)

    def _compute_measures(self) -> None:
        self.env["jobsheet.command"].flush_model()
        self.env.cr.execute(
            """SELECT device_id, count(*) AS commands,
                      avg((verdict = 'conflict')::int) AS conflict_rate,
                      avg((verdict = 'rejected')::int) AS rejection_rate,
                      percentile_cont(0.5) WITHIN GROUP
                          (ORDER BY greatest(extract(epoch FROM create_date - made_at), 0) / 3600)
                          FILTER (WHERE verdict = 'accepted') AS delay
               FROM jobsheet_command WHERE device_id = ANY(%s) GROUP BY device_id""",
            [self.ids],
        )
        measures = {row.pop("device_id"): row for row in self.env.cr.dictfetchall()}
        nothing = {"commands": 0, "conflict_rate": 0, "rejection_rate": 0, "delay": 0}
        for device in self:
            device.update(measures.get(device.id, nothing))

    def action_revoke(self) -> None:
        """Ends every token of these terminals, and their technicians' unused codes."""
        self.check_access("read")
        require_dispatcher(self.env)
        devices = self.sudo()
        devices.token_ids.revoked = True
        devices.revoked_at = fields.Datetime.now()
        unused = [("user_id", "in", devices.user_id.ids), ("token_id", "=", False)]
        devices.env["jobsheet.invitation"].search(unused).unlink()

    def _lock_technician(self) -> None:
        """Makes one technician's syncs, and rulings on their work, run one at a time on any host.

        Each of them writes its device's row. A second one waits here and fails before it has done
        any work. It is then run again, and sees the first one's receipts.
        """
        lock = "SELECT FROM jobsheet_device WHERE user_id = %s ORDER BY id FOR NO KEY UPDATE"
        self.env.cr.execute(SQL(lock, self.user_id.id), log_exceptions=False)
        self.turn += 1

    def _record_contact(self, backlog: Backlog | None) -> None:
        self.write(
            {
                "seen_at": fields.Datetime.now(),
                "backlog": min(backlog.items, 2**31 - 1) if backlog else 0,
                "backlog_since": backlog and backlog.items and backlog.oldest,
            }
        )

    def _cursor_named(self, name: str | None) -> models.Model:
        cursors = self.env["jobsheet.cursor"]
        if not name:
            return cursors
        return cursors.search_fetch([("name", "=", storable(name)), ("device_id", "=", self.id)])

    def _confirm_cursor(self, name: str | None) -> models.Model:
        """The cursor of this name, if it is known. The device has stored all that it covers."""
        cursor = self._cursor_named(name)
        if name:
            cursor.presented = self.turn
            self.cursor_id = cursor
        return cursor

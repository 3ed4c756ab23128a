"""Workers: their users, and their terminals."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.fields import Command, Domain
from odoo.tools import Query, escape_psql

from ..sync.technician import Technician
from .access import OFFICE, require_dispatcher
from .referenced import Values


class Worker(models.Model):
    _inherit = "fsm.person"

    jobsheet_device_ids = fields.Many2many(
        "jobsheet.device", string="Terminals", compute="_compute_jobsheet_devices", groups=OFFICE
    )
    jobsheet_may_work = fields.Boolean(compute="_compute_jobsheet_may_work")

    @api.model
    def _search(self, domain: Any, *args: Any, **options: Any) -> Query:
        """OCA drops `active_test`, which makes every list that names an archived worker fail."""
        if not options.get("active_test", True) and self.env.context.get("active_test", True):
            return self.with_context(active_test=False)._search(domain, *args, **options)
        return super()._search(domain, *args, **options)

    def _compute_jobsheet_may_work(self) -> None:
        for worker in self:
            users = worker.sudo().partner_id.user_ids
            worker.jobsheet_may_work = any(Technician(user).may_work for user in users)

    @api.depends_context("uid")
    def _compute_jobsheet_devices(self) -> None:
        for worker in self:
            worker.jobsheet_device_ids = worker._jobsheet_devices()

    def _jobsheet_devices(self) -> models.Model:
        return self.env["jobsheet.device"].search(
            [("user_id.partner_id", "in", self.partner_id.ids)]
        )

    def _jobsheet_live_devices(self) -> models.Model:
        """Those that can get work."""
        return self._jobsheet_devices().filtered(lambda device: device.state == "active")

    def _jobsheet_confirmed(self, orders: models.Model) -> models.Model:
        """The orders that a working terminal of theirs has confirmed as they are now."""
        devices = self._jobsheet_live_devices()
        return orders.browse().union(*(it._confirmed_and_sent(orders)[0] for it in devices))

    def jobsheet_invite(self) -> str:
        """A one-time code with which this worker enrols a terminal."""
        self.ensure_one()
        self.check_access("read")
        require_dispatcher(self.env)
        users = self.sudo().partner_id.user_ids.filtered(lambda user: Technician(user).may_work)
        if not users.company_ids & self.env.user.company_ids:
            raise UserError(
                self.env._(
                    "%s needs a user in your company with the right “Jobsheet: Technician”. "
                    "An administrator can make one with “Make Technician” on this worker.",
                    self.name,
                )
            )
        return str(self.env["jobsheet.invitation"].sudo()._issue(users[0]))

    def action_jobsheet_invite(self) -> Values:
        code = self.jobsheet_invite()
        command = f"jobsheet enroll {self.get_base_url()} {code}"
        return {
            "type": "ir.actions.act_window",
            "name": self.env._("Enrol a Terminal for %s", self.name),
            "res_model": "jobsheet.invitation.dialog",
            "view_mode": "form",
            "target": "new",
            "context": {"default_code": code, "default_command": command, "dialog_size": "medium"},
        }

    def action_jobsheet_make_technician(self) -> Values | None:
        """Gives the worker's user the right, or asks first if it is unclear which user that is."""
        self.ensure_one()
        users = self._jobsheet_possible_users()
        if not users:
            self._jobsheet_new_user(self.email or self.name)
            return None
        user = users[0]
        if user.partner_id == self.partner_id and user.active and not user.share:
            self._jobsheet_give_right(user)
            return None
        values = {"worker_id": self.id, "user_id": user.id}
        dialog = self.env["jobsheet.technician.dialog"].create(values)
        name = self.env._("Make %s a Technician", self.name)
        context = {"dialog_size": "medium"}
        return dict(dialog._get_records_action(name=name, target="new", context=context))

    def _jobsheet_possible_users(self) -> models.Model:
        """The worker's own users, or else those with their email or name, likeliest first."""
        users = self.env["res.users"].with_context(active_test=False)

        def called(text: str | None, *names: str) -> Domain:
            pattern = escape_psql((text or "").strip())
            return Domain.OR(Domain(name, "=ilike", pattern) for name in names if pattern)

        order = "active desc, share, id"
        return users.search([("partner_id", "=", self.partner_id.id)], order=order) or (
            users.search(called(self.email, "login", "email"), order=order)
            | users.search(called(self.name, "login", "name"), order=order)
        )

    def _jobsheet_new_user(self, login: str) -> None:
        """The user has no password."""
        group = Command.link(self.env.ref("jobsheet.group_technician").id)
        users = self.env["res.users"].with_context(no_reset_password=True)
        users.create({"partner_id": self.partner_id.id, "login": login, "group_ids": [group]})

    def _jobsheet_give_right(self, user: models.Model) -> None:
        user.group_ids = [
            Command.unlink(self.env.ref("base.group_portal").id),
            Command.link(self.env.ref("jobsheet.group_technician").id),
        ]

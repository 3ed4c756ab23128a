"""Enrolment codes and device tokens. Only digests are stored, and neither is an Odoo credential."""

import re
import secrets
from datetime import timedelta
from hashlib import sha256

from odoo import api, fields, models
from odoo.exceptions import AccessError

from ..sync.parameters import server_id
from ..wire import limits
from ..wire.outcomes import Problem
from ..wire.requests import EnrolRequest

OFFICE = "fieldservice.group_fsm_dispatcher"
#: Those who may read reports: a technician gets only their own.
READERS = "fieldservice.group_fsm_user,jobsheet.group_technician"
INTERNAL = "base.group_system"

#: Without the characters that are mistaken for others when read out.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def require_dispatcher(env: api.Environment) -> None:
    """Guards the office's actions. They write records that the office cannot write directly."""
    if not env.su and not env.user.has_group(OFFICE):
        raise AccessError(env._("Only a Field Service dispatcher can do this."))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _code_digest(code: str) -> str:
    return _digest(re.sub(r"[\s-]", "", code).upper())


class Token(models.Model):
    _name = "jobsheet.token"
    _description = "Terminal Token"
    _log_access = False

    digest = fields.Char(required=True)
    device_id = fields.Many2one("jobsheet.device", required=True, index=True, ondelete="cascade")
    used_at = fields.Datetime(required=True, default=fields.Datetime.now)
    revoked = fields.Boolean()

    _digest_unique = models.Constraint("UNIQUE (digest)")

    @api.model
    def _authenticate(self, secret: str) -> models.Model:
        token = self.sudo().search_fetch([("digest", "=", _digest(secret) if secret else False)])
        if token.revoked:
            raise Problem("revoked", "the office has ended this terminal's access")
        if not token or token._expired():
            raise Problem("signed_out", "the token is unknown or has expired")
        return token

    def _expired(self) -> bool:
        return bool(self.used_at + limits.TOKEN_DISUSE < fields.Datetime.now())

    def _mark_used(self) -> None:
        now = fields.Datetime.now()
        if now - self.used_at > timedelta(hours=1):
            self.used_at = now


class WrongCode(models.Model):
    """A wrong code. Kept in the database so that every worker and host counts the same ones."""

    _name = "jobsheet.guess"
    _description = "Wrong Enrolment Code"
    _log_access = False

    address = fields.Char(index=True)
    at = fields.Datetime(required=True, default=fields.Datetime.now)

    @api.model
    def _check_rate(self, address: str) -> None:
        since = fields.Datetime.now() - limits.GUESS_WINDOW
        if self.search_count([("address", "=", address), ("at", ">", since)]) >= limits.GUESSES:
            wait = int(limits.GUESS_WINDOW.total_seconds())
            raise Problem("slow_down", "too many wrong codes", retry_after=wait)

    @api.autovacuum
    def _gc_guesses(self) -> None:
        self.search([("at", "<", fields.Datetime.now() - limits.GUESS_WINDOW)]).unlink()


class Invitation(models.Model):
    _name = "jobsheet.invitation"
    _description = "Enrolment Code"

    digest = fields.Char(required=True)
    user_id = fields.Many2one("res.users", required=True, ondelete="cascade")
    expires_at = fields.Datetime(required=True)
    token_id = fields.Many2one("jobsheet.token", "Traded For", ondelete="cascade")

    _digest_unique = models.Constraint("UNIQUE (digest)")

    @api.model
    def _issue(self, user: models.Model) -> str:
        code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(3))
        expires_at = fields.Datetime.now() + limits.CODE_LIFE
        self.create({"digest": _code_digest(code), "user_id": user.id, "expires_at": expires_at})
        return code

    @api.model
    def _redeem(self, body: EnrolRequest, address: str) -> models.Model:
        """The device, now with the token that it asked for."""
        guesses = self.env["jobsheet.guess"]
        guesses._check_rate(address)
        invitation = self.search([("digest", "=", _code_digest(body.code))])
        token = invitation.token_id
        if (token.digest, token.device_id.uuid) == (body.token_sha256, str(body.device_id)):
            return token.device_id
        if not invitation or token or invitation.expires_at < fields.Datetime.now():
            guesses.create({"address": address})
            raise Problem("bad_code", "the code is unknown, used or expired", keep=True)
        device = invitation._device(body)
        token = token.search([("digest", "=", body.token_sha256)])
        if token and token.device_id != device:
            raise Problem("bad_request", "the token is another terminal's")
        if token.revoked:
            raise Problem("revoked", "a revoked token cannot be used again")
        token = token or token.create({"digest": body.token_sha256, "device_id": device.id})
        token.used_at = fields.Datetime.now()
        invitation.token_id = token
        return device

    def _device(self, body: EnrolRequest) -> models.Model:
        device = self.env["jobsheet.device"].search([("uuid", "=", str(body.device_id))])
        if body.server_id and str(body.server_id) != server_id(self.env):
            raise Problem("wrong_account", "this terminal's store belongs to another server")
        is_someone_elses = device and device.user_id != self.user_id
        if is_someone_elses or body.technician not in (None, device.login or self.user_id.login):
            raise Problem("wrong_account", "the code is for another technician")
        values = {"name": device.name if device.renamed else body.device_name, "revoked_at": False}
        if body.signing_key:
            values["signing_key"] = body.signing_key
        if body.recovery_code:
            values["recovery_code"] = body.recovery_code
        if device:
            device.write(values)
            return device
        owner = {"user_id": self.user_id.id, "login": self.user_id.login}
        return device.create(values | owner | {"uuid": str(body.device_id)})

    @api.autovacuum
    def _gc_invitations(self) -> None:
        self.search([("expires_at", "<", fields.Datetime.now() - limits.TOKEN_DISUSE)]).unlink()


class InvitationDialog(models.TransientModel):
    """Shows a code once. It has no stored field, so the code is kept nowhere."""

    _name = "jobsheet.invitation.dialog"
    _description = "Enrolment Code Dialog"

    code = fields.Char(store=False, readonly=True)
    command = fields.Char(store=False, readonly=True)

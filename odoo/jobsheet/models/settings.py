"""The server's identity, and the settings that devices are told."""

import secrets
from uuid import uuid4

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ..sync.parameters import BUNDLE_KEY, DEFAULT_RETENTION, RETENTION, SERVER_ID

LONGEST_RETENTION = 3650


def assign_identity(env: api.Environment) -> None:
    """Odoo's own `database.uuid` will not do: restoring a backup can replace it."""
    parameters = env["ir.config_parameter"]
    parameters.set_param(SERVER_ID, parameters.get_param(SERVER_ID) or str(uuid4()))
    parameters.set_param(BUNDLE_KEY, parameters.get_param(BUNDLE_KEY) or secrets.token_hex(32))


class Company(models.Model):
    _inherit = "res.company"

    jobsheet_originals_first = fields.Boolean("Original Photos First")


class Settings(models.TransientModel):
    _inherit = "res.config.settings"

    jobsheet_retention_days = fields.Integer(
        "Retention on Terminals", config_parameter=RETENTION, default=DEFAULT_RETENTION
    )
    jobsheet_originals_first = fields.Boolean(
        related="company_id.jobsheet_originals_first", readonly=False
    )

    @api.constrains("jobsheet_retention_days")
    def _check_retention(self) -> None:
        if any(not 1 <= it.jobsheet_retention_days <= LONGEST_RETENTION for it in self):
            raise ValidationError(
                self.env._("Retention must be between 1 and %s days.", LONGEST_RETENTION)
            )

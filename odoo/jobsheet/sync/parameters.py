"""The system parameters that devices are told: the server's identity, and the retention period."""

from odoo import api

SERVER_ID = "jobsheet.server_id"
RETENTION = "jobsheet.retention_days"
DEFAULT_RETENTION = 30


def server_id(env: api.Environment) -> str:
    return str(env["ir.config_parameter"].sudo().get_param(SERVER_ID))


def retention_days(env: api.Environment) -> int:
    return int(env["ir.config_parameter"].sudo().get_param(RETENTION, DEFAULT_RETENTION))

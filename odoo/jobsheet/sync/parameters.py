"""System parameters: the server's identity, its key for bundles, and the retention period."""

from odoo import api

SERVER_ID = "jobsheet.server_id"
BUNDLE_KEY = "jobsheet.bundle_key"
RETENTION = "jobsheet.retention_days"
DEFAULT_RETENTION = 30


def server_id(env: api.Environment) -> str:
    return str(env["ir.config_parameter"].sudo().get_param(SERVER_ID))


def bundle_key(env: api.Environment) -> str:
    """An X25519 private key, in hexadecimal."""
    return str(env["ir.config_parameter"].sudo().get_param(BUNDLE_KEY))


def retention_days(env: api.Environment) -> int:
    return int(env["ir.config_parameter"].sudo().get_param(RETENTION, DEFAULT_RETENTION))

"""The jobsheet protocol on top of OCA Field Service.

wire/              what is sent and received, and the checks that need no database
controllers/       HTTP, and the transaction around each request
rules/             one file for each kind of work: its payload, checks, effect and description
sync/              the checks that all commands share, the pull, and conversions of Odoo's records
models/            what is stored, and what the office can do with it
odoo_internals.py  what differs between releases of Odoo
"""

from . import controllers, models
from .models.journal import drop_journal
from .models.settings import assign_identity

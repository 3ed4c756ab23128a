"""Words that are named once and shown in several places, in the language of whoever reads them."""

from odoo import api
from odoo.tools.translate import LazyTranslate

#: It marks a text for translation. `env._` translates it later.
_lt = LazyTranslate(__name__)

WRONG_CLOCK = _lt("The terminal's clock was wrong")
#: The fields of contacts, and those that a refusal's `changes` can name.
FIELDS = {
    "name": _lt("Name"),
    "phone": _lt("Phone"),
    "email": _lt("Email"),
    "address": _lt("Address"),
    "instructions": _lt("Instructions"),
    "site": _lt("Site"),
    "asset": _lt("Equipment"),
    "form": _lt("Form or activities"),
    "clocked_in": _lt("Clocked in"),
    "clocked_out": _lt("Clocked out"),
}


def of_field(env: api.Environment, name: str) -> str:
    return str(env._(FIELDS[name])) if name in FIELDS else name.title()


def of_choice(env: api.Environment, model: str, field: str, value: str) -> str:
    """The label of one value of a selection."""
    return str(dict(env[model]._fields[field]._description_selection(env))[value])

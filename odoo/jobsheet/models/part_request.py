"""The parts that technicians have asked for, and the office's answers."""

from datetime import timedelta

from odoo import api, fields, models
from odoo.exceptions import UserError

from ..sync.parameters import retention_days
from ..wire import limits
from ..wire.outcomes import Json, compact
from .access import require_dispatcher


class PartRequest(models.Model):
    _name = "jobsheet.part.request"
    _description = "Request for a Part"
    _order = "id desc"

    uuid = fields.Char("Command ID", required=True, readonly=True)
    user_id = fields.Many2one(
        "res.users", "Technician", required=True, readonly=True, index=True, ondelete="restrict"
    )
    company_id = fields.Many2one("res.company", required=True, readonly=True)
    sku = fields.Char("SKU", readonly=True)
    name = fields.Char("Part", required=True, readonly=True)
    quantity = fields.Float(required=True, readonly=True)
    unit = fields.Char(readonly=True)
    note = fields.Char(readonly=True)
    state = fields.Selection(
        [("open", "To Answer"), ("supplied", "Supplied"), ("declined", "Declined")],
        default="open",
        required=True,
        readonly=True,
    )
    answer = fields.Char("Note to the Technician", size=limits.LINE_CHARS)

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    def action_supply(self) -> None:
        """Says that the parts have been handed over."""
        self._answer("supplied")

    def action_decline(self) -> None:
        self._answer("declined")

    def _answer(self, state: str) -> None:
        require_dispatcher(self.env)
        if answered := self.filtered(lambda request: request.state != "open"):
            raise UserError(self.env._("The request for %s is answered already.", answered[0].name))
        self.state = state

    @api.model
    def _answers(self, user: models.Model) -> list[Json]:
        """Those that the user's terminals keep."""
        since = fields.Datetime.now() - timedelta(days=retention_days(self.env))
        answered = [("user_id", "=", user.id), ("state", "!=", "open"), ("write_date", ">=", since)]
        return [
            compact(command_id=request.uuid, outcome=request.state, note=request.answer)
            for request in self.search_fetch(answered, ["uuid", "state", "answer"], order="id")
        ]

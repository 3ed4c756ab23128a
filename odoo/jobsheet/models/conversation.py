"""The part of an order's chatter that terminals get.

It holds technicians' notes, and what the office sends with Message Technician. Nothing else in the
chatter can become part of it. Both subtypes are internal, so no customer is ever mailed.
"""

from datetime import datetime, timezone
from uuid import uuid4

from odoo import api, fields, models
from odoo.exceptions import UserError

from ..sync import describe
from ..sync.text import to_html
from ..wire import limits
from .access import require_dispatcher
from .chatter import Post
from .referenced import Values


class Message(models.Model):
    """The text stays in the chatter, so an edit or a deletion there reaches terminals."""

    _name = "jobsheet.message"
    _description = "Message between Office and Field"
    _log_access = False

    #: A note's is the id of its command.
    uuid = fields.Char(required=True, default=lambda _: str(uuid4()))
    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="cascade")
    mail_id = fields.Many2one("mail.message", index="btree_not_null", ondelete="set null")
    #: Empty if the office wrote it.
    user_id = fields.Many2one("res.users", "Technician", ondelete="restrict")
    #: Unlike a creation date, this differs between the notes of one batch.
    stored_at = fields.Datetime(
        required=True, default=lambda _: datetime.now(timezone.utc).replace(tzinfo=None)
    )
    written_at = fields.Datetime(help="By the terminal's clock.")

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    @api.model
    def _post(
        self, orders: models.Model, subtype: str, texts: list[str], rows: list[Values]
    ) -> None:
        """Each order has a text, and a row of other values for its message."""
        kind = {"message_type": "comment", "subtype_id": self.env.ref(subtype).id}
        pairs = zip(orders, texts, strict=True)
        mails = orders._jobsheet_post_all(
            [Post(order, kind | {"body": to_html(text)}) for order, text in pairs]
        )
        links = [{"order_id": mail.res_id, "mail_id": mail.id} for mail in mails]
        self.sudo().create([row | link for row, link in zip(rows, links, strict=True)])
        self.env["jobsheet.journal"]._announce()


class Order(models.Model):
    _inherit = "fsm.order"

    def jobsheet_send_message(self, text: str) -> None:
        """Writes to the technicians of these orders. The writer is told of their answers."""
        self.check_access("write")
        require_dispatcher(self.env)
        if not text.strip() or len(text) > limits.TEXT_CHARS:
            raise UserError(self.env._("A message holds 1 to %s characters.", limits.TEXT_CHARS))
        self.message_subscribe(self.env.user.partner_id.ids)
        for order in self:
            self.env["jobsheet.message"]._post(order, "jobsheet.to_technician", [text], [{}])


class MessageDialog(models.TransientModel):
    _name = "jobsheet.message.dialog"
    _description = "Message to an Order's Technicians"

    order_id = fields.Many2one("fsm.order", required=True, ondelete="cascade")
    text = fields.Text(required=True)
    recipients = fields.Char("To", compute="_compute_recipients")
    warning = fields.Text(related="order_id.jobsheet_delivery_warning")

    @api.depends("order_id")
    def _compute_recipients(self) -> None:
        for dialog in self:
            names = describe.crew(dialog.order_id).filtered("active").mapped("name")
            dialog.recipients = ", ".join(names) or self.env._("Whoever is given this order")

    def action_send(self) -> None:
        self.order_id.jobsheet_send_message(self.text)

"""The stock review list. Its reports are accepted; only a quantity is in question."""

from odoo import api, fields, models
from odoo.addons.jobsheet.models.access import require_dispatcher
from odoo.exceptions import UserError


class Discrepancy(models.Model):
    _name = "jobsheet.stock.discrepancy"
    _description = "Van Stock to Review"
    _order = "id desc"
    _rec_name = "product_id"

    report_id = fields.Many2one("jobsheet.report", required=True, ondelete="cascade")
    order_id = fields.Many2one(related="report_id.order_id")
    user_id = fields.Many2one(related="report_id.user_id")
    van_id = fields.Many2one("stock.location", required=True, ondelete="cascade")
    product_id = fields.Many2one("product.product", required=True, index=True, ondelete="cascade")
    used = fields.Float(digits="Product Unit", help="An amendment that gave some back is negative.")
    left = fields.Float(digits="Product Unit")
    is_short = fields.Boolean()
    crossed_count = fields.Datetime(
        "Counted Since the Visit", help="That count may have left these parts out already."
    )
    failure = fields.Char("Why It Did Not Move")
    reason = fields.Selection(
        [("not_moved", "Not Moved"), ("shortage", "Shortage"), ("crossed_count", "Counted Since")],
        compute="_compute_reason",
        store=True,
        help="It is empty once the entry is settled.",
    )

    @api.depends("failure", "is_short", "crossed_count")
    def _compute_reason(self) -> None:
        for entry in self:
            if entry.failure:
                entry.reason = "not_moved"
            elif entry.is_short:
                entry.reason = "shortage"
            else:
                entry.reason = "crossed_count" if entry.crossed_count else False

    def action_dismiss(self) -> None:
        """The quantity stands."""
        self.check_access("read")
        require_dispatcher(self.env)
        self.sudo()._settle()

    def action_already_counted(self) -> None:
        """The count had booked these parts as a loss, so that loss is undone."""
        for entry in self:
            if not entry.crossed_count:
                raise UserError(self.env._("No count has crossed this report. Count the van."))
            entry.action_dismiss()
            product = entry.product_id.with_company(entry.van_id.company_id)
            values = entry.report_id._move_values()
            entry.van_id._jobsheet_take(
                product, -entry.used, product.property_stock_inventory, **values
            )

    def _settle(self) -> None:
        self.write({"is_short": False, "crossed_count": False, "failure": False})

    @api.model
    def _settle_by(self, moves: models.Model) -> None:
        """A count answers every question about a product, and a delivery may end its shortage."""
        counts = moves.filtered("is_inventory")
        in_review = [("reason", "!=", False), ("product_id", "in", moves.product_id.ids)]
        for entry in self.search(in_review):
            van, product = entry.van_id, entry.product_id
            counted = counts.filtered_domain([("product_id", "=", product.id)])
            places = counted.location_id | counted.location_dest_id
            if places.filtered_domain([("id", "child_of", van.id)]):
                entry._settle()
            elif entry.is_short and van._jobsheet_on_hand([product])[product] >= 0:
                entry.is_short = False

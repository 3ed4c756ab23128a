"""A supplied part moves from the warehouse to the van."""

from odoo import models


class PartRequest(models.Model):
    _inherit = "jobsheet.part.request"

    def action_supply(self) -> None:
        """The move is made with the dispatcher's own rights in Inventory."""
        super().action_supply()
        for request in self.filtered("sku"):
            van = self.env["fsm.person"]._jobsheet_van_of(request.user_id).sudo(self.env.su)
            product = van and van._jobsheet_product(request.sku)
            # Only a transfer in Inventory can say which lots or serial numbers were handed over.
            if product and product.tracking == "none":
                warehouse = van.warehouse_id or self.env["stock.warehouse"].search(
                    [("company_id", "=", van.company_id.id)], limit=1
                )
                quantity = product.uom_id.round(request.quantity)
                origin = self.env._("Request by %s", request.user_id.name)
                van._jobsheet_take(product, -quantity, warehouse.lot_stock_id, origin=origin)

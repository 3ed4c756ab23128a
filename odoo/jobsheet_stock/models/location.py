"""A stock location as a van: what it holds, and how parts go in and out of it."""

from datetime import datetime

from odoo import models
from odoo.addons.jobsheet.wire import limits
from odoo.fields import Command, Domain


class Location(models.Model):
    _inherit = "stock.location"

    def _jobsheet_kept(self) -> Domain:
        """The products that a terminal can name, and that Inventory counts."""
        tracked = Domain("is_storable", "=", True) & Domain("default_code", "!=", False)
        return tracked & Domain("company_id", "in", [*self.company_id.ids, False])

    def _jobsheet_product(self, sku: str) -> models.Model:
        """Odoo lets products share a reference. One that the van has had is then preferred."""
        domain = self._jobsheet_kept() & Domain("default_code", "=", sku)
        products = self.env["product.product"].search(domain, order="id")
        return self._jobsheet_products().get(sku, products[0]) if len(products) > 1 else products

    def _jobsheet_products(self) -> dict[str, models.Model]:
        """By SKU, all that the van has ever held. Odoo deletes a quant once it is empty."""
        inside = Domain("location_id", "child_of", self.id)
        moved = Domain("state", "=", "done") & (
            inside | Domain("location_dest_id", "child_of", self.id)
        )
        groups = self.env["stock.quant"]._read_group(inside, ["product_id"])
        groups += self.env["stock.move.line"]._read_group(moved, ["product_id"])
        held = self._jobsheet_kept() & Domain("id", "in", [product.id for (product,) in groups])
        products = self.env["product.product"].search(held, order="id", limit=limits.VAN_PARTS)
        return {product.default_code: product for product in reversed(products)}

    def _jobsheet_on_hand(self, products: list[models.Model]) -> dict[models.Model, float]:
        domain = [
            ("location_id", "child_of", self.id),
            ("product_id", "in", [product.id for product in products]),
        ]
        sums = dict(self.env["stock.quant"]._read_group(domain, ["product_id"], ["quantity:sum"]))
        return {product: product.uom_id.round(sums.get(product, 0)) for product in products}

    def _jobsheet_count_after(self, product: models.Model, moment: datetime) -> datetime | bool:
        """When the product was last counted here, if that was after the moment."""
        counts = Domain("product_id", "=", product.id) & Domain("date", ">", moment)
        counts &= Domain("is_inventory", "=", True) & Domain("state", "=", "done")
        counts &= Domain("location_id", "child_of", self.id) | Domain(
            "location_dest_id", "child_of", self.id
        )
        last: datetime | bool = (
            self.env["stock.move"].search(counts, order="date desc", limit=1).date
        )
        return last

    def _jobsheet_take(
        self, product: models.Model, quantity: float, other: models.Model, **values: object
    ) -> None:
        """Moves the quantity from the van to the other location, or if it is negative, back."""
        source, destination = (self, other) if quantity > 0 else (other, self)
        common = {
            "product_id": product.id,
            "location_id": source.id,
            "location_dest_id": destination.id,
            "company_id": self.company_id.id,
        }
        line = common | {"quantity": abs(quantity), "product_uom_id": product.uom_id.id}
        move = {
            "product_uom": product.uom_id.id,
            "product_uom_qty": abs(quantity),
            "state": "confirmed",
            "picked": True,
            "move_line_ids": [Command.create(line)],
        }
        moves = self.env["stock.move"].with_company(self.company_id)
        moves.create(common | move | values)._action_done()

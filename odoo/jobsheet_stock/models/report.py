"""Each version of a report moves what it uses beyond the version before it."""

from collections import defaultdict

from odoo import models
from odoo.addons.jobsheet.odoo_internals import is_race
from odoo.addons.jobsheet.wire.report import Report as Payload
from odoo.exceptions import UserError


def usage(payload: Payload | None) -> dict[str, float]:
    """By SKU. A part with none is in nobody's stock."""
    used: dict[str, float] = defaultdict(float)
    for part in payload.parts if payload else []:
        if part.sku:
            used[part.sku] += part.quantity
    return used


class Report(models.Model):
    _inherit = "jobsheet.report"

    def _take_effect(self, previous: Payload | None) -> None:
        super()._take_effect(previous)
        used = usage(self._payload())
        used_before = usage(previous)
        if used == used_before:
            return
        van = self.env["fsm.person"]._jobsheet_van_of(self.user_id)
        for sku in sorted(used.keys() | used_before.keys()) if van else []:
            if product := van._jobsheet_product(sku):
                # Each version is rounded by itself, so that no run of amendments can drift.
                unit = product.uom_id
                if difference := unit.round(unit.round(used[sku]) - unit.round(used_before[sku])):
                    self._take_from_van(van, product, difference)

    def _take_from_van(self, van: models.Model, product: models.Model, quantity: float) -> None:
        """Whatever Inventory says, the report stands. What went wrong is put before the office."""
        customers = self.env.ref("stock.stock_location_customers")
        entry = {"report_id": self.id, "van_id": van.id, "product_id": product.id, "used": quantity}
        review = self.env["jobsheet.stock.discrepancy"]
        try:
            with self.env.cr.savepoint():
                van._jobsheet_take(product, quantity, customers, **self._move_values())
        except UserError as error:
            if is_race(error):
                raise
            review.create(entry | {"failure": str(error)})
            return
        left = van._jobsheet_on_hand([product])[product]
        doubts = {
            "is_short": quantity > 0 > left,
            "crossed_count": van._jobsheet_count_after(product, self.made_at),
        }
        if any(doubts.values()):
            review.create(entry | doubts | {"left": left})

    def _move_values(self) -> dict[str, object]:
        return {"origin": self.order_id.name, "jobsheet_report_id": self.id}

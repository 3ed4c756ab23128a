"""A worker's van, which is a stock location."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError


class Worker(models.Model):
    _inherit = "fsm.person"

    jobsheet_van_id = fields.Many2one(
        "stock.location",
        "Van",
        domain=[("usage", "=", "internal")],
        help="The parts on this worker's reports are taken from here. With none, no stock moves.",
    )

    @api.model
    def _jobsheet_van_of(self, user: models.Model) -> models.Model:
        """It is empty if the office keeps no stock for them."""
        theirs = [("partner_id", "=", user.partner_id.id), ("jobsheet_van_id", "!=", False)]
        workers = self.sudo().with_context(active_test=False)
        van = workers.search(theirs, order="active desc, id", limit=1).jobsheet_van_id
        return van.with_context(active_test=True)

    def action_jobsheet_create_van(self) -> None:
        """The van stands beside the warehouse's stock, so no delivery reserves what is in it."""
        warehouse = self.env["stock.warehouse"].search(
            [("company_id", "=", self.env.company.id)], limit=1
        )
        if not warehouse:
            raise UserError(self.env._("%s has no warehouse yet.", self.env.company.name))
        for worker in self.filtered(lambda worker: not worker.jobsheet_van_id):
            name = self.env._("Van of %s", worker.name)
            values = {"name": name, "location_id": warehouse.view_location_id.id}
            worker.jobsheet_van_id = self.env["stock.location"].create(values)

    def action_jobsheet_count_van(self) -> dict[str, Any]:
        """Opens Odoo's own count, for this van alone."""
        van = self.jobsheet_van_id.ensure_one()
        action: dict[str, Any] = self.env["stock.quant"].action_view_inventory()
        action["context"] |= {
            "default_location_id": van.id,
            "hide_location": not van.child_ids,
            "search_default_my_count": False,
        }
        return action | {"name": van.name, "domain": [("location_id", "child_of", van.id)]}

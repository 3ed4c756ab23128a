"""What a van's quantities and parts depend on."""

from odoo import api, models
from odoo.addons.jobsheet.sync.dependencies import Watch

PRODUCT = ("active", "default_code", "barcode")
TEMPLATE = ("active", "name", "is_storable", "uom_id", "company_id")
WATCHES = [
    Watch("stock_quant", "quant", "location_id", columns=("quantity", "product_id", "location_id")),
    Watch("fsm_person", "van", "partner_id", columns=("jobsheet_van_id",)),
    Watch("stock_location", "vans", columns=("parent_path", "company_id"), events="UPDATE"),
    Watch("product_product", "vans", columns=PRODUCT, events="UPDATE"),
    Watch("product_template", "vans", columns=TEMPLATE, events="UPDATE"),
    Watch("uom_uom", "vans", columns=("name",), events="UPDATE"),
    Watch("decimal_precision", "vans", events="UPDATE"),
]
CONSEQUENCES = [
    """SELECT users.id, 'stock', NULL FROM entry
       JOIN stock_location AS place ON place.id = record_id AND topic = 'quant'
       JOIN fsm_person AS worker
         ON jobsheet_van_id::text = ANY(string_to_array(place.parent_path, '/'))
       JOIN res_users AS users ON users.partner_id = worker.partner_id""",
    """SELECT id, 'stock', NULL FROM res_users
       JOIN entry ON record_id = partner_id AND topic = 'van'""",
    """SELECT users.id, 'stock', NULL FROM res_users AS users JOIN fsm_person USING (partner_id)
       WHERE jobsheet_van_id IS NOT NULL AND EXISTS (SELECT FROM entry WHERE topic = 'vans')""",
    # The quantities come with the parts of the technician's reports.
    "SELECT record_id, 'stock', NULL FROM entry WHERE topic = 'own' AND record_id IS NOT NULL",
]


class Journal(models.AbstractModel):
    _inherit = "jobsheet.journal"

    @api.model
    def _watches(self) -> list[Watch]:
        return [*super()._watches(), *WATCHES]

    @api.model
    def _consequences(self) -> list[str]:
        return [*super()._consequences(), *CONSEQUENCES]

"""What a pull says of the technician's van."""

from collections import defaultdict
from datetime import timedelta

from odoo import api, fields, models
from odoo.addons.jobsheet.sync.describe import fingerprint
from odoo.addons.jobsheet.sync.parameters import retention_days
from odoo.addons.jobsheet.sync.pending import Holdings, Pending
from odoo.addons.jobsheet.sync.scope import Scope
from odoo.addons.jobsheet.sync.technician import Technician
from odoo.addons.jobsheet.wire import limits
from odoo.addons.jobsheet.wire.outcomes import Json, compact


def _van(technician: Technician) -> models.Model:
    van = technician.system["fsm.person"]._jobsheet_van_of(technician.user)
    return van if technician.may_work else van.browse()


def _products(technician: Technician) -> dict[str, models.Model]:
    van = _van(technician)
    return van._jobsheet_products() if van else {}


def _news(held: dict[str, str], records: Json) -> Json:
    """The records that the device lacks. From now on it holds these records and no others."""
    marks = {key: fingerprint(value) for key, value in records.items()}
    news = {key: records[key] for key in records if held.get(key) != marks[key]}
    held.clear()
    held.update(marks)
    return news


class Extension(models.AbstractModel):
    _inherit = "jobsheet.extension"

    @api.model
    def _widen(self, technician: Technician, held: Holdings, scope: Scope) -> Scope:
        """The catalogue lists what the van holds, and no longer what it held."""
        scope = super()._widen(technician, held, scope)
        if "stock" not in scope:
            return scope
        return scope | Scope.of(("parts", sku) for sku in [*_products(technician), *held["stock"]])

    @api.model
    def _catalogue(self, technician: Technician, scope: Scope) -> dict[str, Json]:
        """Whatever the van holds can be picked, in the unit that Inventory counts it in."""
        catalogue: dict[str, Json] = super()._catalogue(technician, scope)
        products = _products(technician)
        pieces = self.env.ref("uom.product_uom_unit")
        for sku in sorted(products.keys() & set(scope.keys("parts") or products)):
            product = products[sku]
            own = compact(sku=sku, name=product.name, barcode=product.barcode)
            unit = "" if product.uom_id == pieces else product.uom_id.name
            catalogue[sku] = compact(**own | catalogue.get(sku, {}) | {"unit": unit})
        return catalogue

    @api.model
    def _changes_ahead(self, technician: Technician, pending: Pending, scope: Scope) -> Json:
        changes: Json = super()._changes_ahead(technician, pending, scope)
        if "stock" not in scope:
            return changes
        van = _van(technician)
        quantities: Json = {}
        reports: Json = {}
        if van:
            products = van._jobsheet_products()
            on_hand = van._jobsheet_on_hand(list(products.values()))
            quantities = {sku: on_hand[product] for sku, product in products.items()}
            reports = self._parts_by_report(technician, pending.held["stock_reports"])
        stock = compact(
            removed=sorted(pending.held["stock"].keys() - quantities.keys()),
            quantities=_news(pending.held["stock"], quantities),
            reports=_news(pending.held["stock_reports"], reports),
        )
        return changes | compact(stock=stock)

    @api.model
    def _parts_by_report(self, technician: Technician, held: dict[str, str]) -> Json:
        """The latest reports that have parts, or that the device thinks have some."""
        since = fields.Datetime.now() - timedelta(days=retention_days(self.env))
        reports = self.env["jobsheet.report"].search_fetch(
            [("user_id", "=", technician.user.id), ("write_date", ">=", since)],
            ["uuid"],
            order="write_date desc",
            limit=limits.STOCK_REPORTS,
        )
        lines = [("report_id", "in", reports.ids), ("sku", "!=", False)]
        parts: Json = defaultdict(dict, {it.uuid: {} for it in reports if it.uuid in held})
        for report, sku, quantity in self.env["jobsheet.report.part"]._read_group(
            lines, ["report_id", "sku"], ["quantity:sum"]
        ):
            parts[report.uuid][sku] = quantity
        return parts

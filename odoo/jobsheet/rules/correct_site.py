"""The technician corrects where an order is to be done.

The order moves to the customer's location at the new address, which is made if there is none. The
old location is not edited, since it has other orders, equipment and visits.
"""

from odoo import models
from odoo.exceptions import UserError
from odoo.fields import Domain

from ..sync import describe
from ..sync.address import TEXT_FIELDS, Address
from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.commands import Name, WireModel
from ..wire.outcomes import Conflict, Rejected, changed_field
from .rule import Rule

#: What a location at the corrected address takes over from the old one.
KEPT_LINKS = ("owner_id", "contact_id", "company_id", "team_id", "territory_id")


class SiteCorrection(WireModel):
    old: str
    new: Name


class CorrectSite(Rule[SiteCorrection]):
    name = "correct_site"
    label = _lt("Site Correction")
    payload_type = SiteCorrection
    model = ORDER

    def check(self) -> None:
        order = self.record
        if describe.status(order) == "cancelled":
            raise Conflict("job_cancelled")
        if not self.technician.is_in_crew(order):
            raise Conflict("job_reassigned")
        if not describe.is_open(order):
            raise Conflict("job_closed")
        location = order.location_id
        if _is_at(location, self.payload.new):
            return
        if not _is_at(location, self.payload.old):
            change = changed_field("address", self.payload.old, describe.site(location))
            raise Conflict("field_changed", "address", [change])
        if not self._existing_location() and self._new_address() is None:
            why = "it is unclear what becomes of the postcode, city or country"
            raise Rejected("business_rule", f"{why}, so the office will decide")

    def apply(self) -> None:
        order = self.record
        if _is_at(order.location_id, self.payload.new):
            return
        location = self._existing_location() or self._new_location()
        before = describe.Work.of(order)
        # OCA would otherwise give the order the location's team.
        self.order_to_change.write({"location_id": location.id, "team_id": order.team_id.id})
        describe.Work.of(order).keep_revision(order, before)

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Site"), f"“{self.payload.old}” → “{self.payload.new}”")]

    def _existing_location(self) -> models.Model:
        old = self.record.location_id
        alike = Domain("owner_id", "=", old.owner_id.id)
        alike &= Domain("contact_id", "=", old.contact_id.id)
        alike &= Domain("company_id", "in", [self.record.company_id.id, False])
        return old.search(alike).filtered(lambda other: _is_at(other, self.payload.new))[:1]

    def _new_location(self) -> models.Model:
        old = self.record.location_id
        address = self._new_address()
        if address is None:
            raise UserError(old.env._("Set the order's location by hand, then dismiss this."))
        keeps_name = self.payload.new != _without_name(old, self.payload.new)
        name = old.complete_name if keeps_name else address["street"] or self.payload.new
        links = {link: old[link].id for link in KEPT_LINKS}
        return old.create(address | links | {"name": name})

    def _new_address(self) -> dict[str, object] | None:
        """The line's fields, by those of the contact that has this address, or else the site's."""
        location = self.record.location_id
        line = _without_name(location, self.payload.new)
        contact = describe.contact_of(location)
        partner = contact if _has_address(contact, line) else location.partner_id
        address = Address.of(partner).edited(line)
        if address is None:
            return None
        region = {"state_id": partner.state_id.id, "country_id": partner.country_id.id}
        return {name: getattr(address, name) or False for name in TEXT_FIELDS} | region


def _without_name(location: models.Model, line: str) -> str:
    """A job's address can begin with the name of its site."""
    if describe.site(location) == describe.address(location.partner_id):
        return line
    return line.removeprefix(f"{location.complete_name}, ")


def _has_address(partner: models.Model, line: str) -> bool:
    now = Address.of(partner)
    return now.edited(line) == now


def _is_at(location: models.Model, line: str) -> bool:
    is_same_line = describe.site(location) == line
    return is_same_line or _has_address(location.partner_id, _without_name(location, line))

"""Accepting an edited address, which the office puts in its fields."""

from odoo import api, fields, models

from ..rules.edit_contact import EditContact, address_needs_office
from ..sync.address import TEXT_FIELDS, Address, people_of, sharing_address
from ..sync.technician import Technician
from .referenced import Values


class LedgerEntry(models.Model):
    _inherit = "jobsheet.command"

    address_to_check = fields.Boolean(compute="_compute_address_to_check")

    def _compute_address_to_check(self) -> None:
        for entry in self:
            entry.address_to_check = False
            rule = entry._read_command()
            if isinstance(rule, EditContact) and (partner := entry._edited_partner()):
                entry.address_to_check = address_needs_office(partner, rule.payload)

    def _edited_partner(self) -> models.Model:
        """The contact as its technician reads it: names of countries depend on the language."""
        own = self.sudo()
        return own.partner_id.with_env(Technician(own.user_id).system)

    def action_check_address(self) -> Values:
        self.ensure_one()
        self.check_access("read")
        partner = self._edited_partner()
        line = self._read_command().payload.new_values["address"]
        proposed = Address.of(partner).proposed(line)
        values = {name: getattr(proposed, name) for name in TEXT_FIELDS} | {
            "entry_id": self.id,
            "line": line,
            "state_id": partner.state_id.id,
            "country_id": partner.country_id.id,
        }
        dialog = self.env["jobsheet.address.dialog"].create(values)
        name = self.env._("New Address of %s", self.subject)
        context = {"dialog_size": "medium"}
        return dict(dialog._get_records_action(name=name, target="new", context=context))


class AddressDialog(models.TransientModel):
    _name = "jobsheet.address.dialog"
    _description = "Accept an Address from the Field"

    entry_id = fields.Many2one("jobsheet.command", required=True, ondelete="cascade")
    line = fields.Char("Technician Wrote", readonly=True)
    street = fields.Char()
    street2 = fields.Char("Street 2")
    zip = fields.Char("Postcode")
    city = fields.Char()
    state_id = fields.Many2one(
        "res.country.state", "State or Province", domain="[('country_id', '=?', country_id)]"
    )
    country_id = fields.Many2one("res.country")
    reach = fields.Selection(
        [("contact", "This contact alone"), ("company", "Their company and all its contacts")],
        "Who Has Moved",
        required=True,
        default="contact",
    )
    has_company = fields.Boolean(compute="_compute_others")
    others = fields.Text("Also Changes", compute="_compute_others")

    @api.depends("entry_id", "reach")
    def _compute_others(self) -> None:
        for dialog in self:
            partner = dialog.entry_id._edited_partner()
            dialog.has_company = partner.parent_id and partner.type == "contact"
            others = sharing_address(partner) if dialog.reach == "company" else people_of(partner)
            dialog.others = "\n".join(others.mapped("display_name"))

    @api.onchange("country_id")
    def _onchange_country_id(self) -> None:
        if self.state_id.country_id != self.country_id:
            self.state_id = False

    def action_accept(self) -> None:
        """Writes the address as it is here, and the rest of the edit as the technician sent it."""
        self.ensure_one()
        address = {name: self[name] or False for name in TEXT_FIELDS}
        address |= {"state_id": self.state_id.id, "country_id": self.country_id.id}
        if self.has_company and self.reach == "contact":
            # In Odoo, only a child of another type has an address of its own.
            address["type"] = "other"
        self.entry_id._accept(address)

"""A new contact, which becomes a partner."""

from odoo import models

from ..odoo_internals import passes_rules
from ..sync import labels
from ..sync.labels import _lt
from ..sync.technician import CONTACT
from ..sync.transcript import Row
from ..wire.commands import Line, Name, WireModel
from ..wire.outcomes import Rejected
from .rule import Rule


class ContactDetails(WireModel):
    name: Name
    phone: Line = ""
    email: Line = ""
    address: Line = ""


class CreateContact(Rule[ContactDetails]):
    name = "create_contact"
    label = _lt("New Contact")
    payload_type = ContactDetails
    model = CONTACT
    creates_record = True

    def check(self) -> None:
        """Only the record rules can refuse it, and they need the partner to exist."""

    def apply(self) -> None:
        partners = self.technician.system[CONTACT]
        values = {
            "name": self.payload.name,
            "phone": self.payload.phone or False,
            "email": self.payload.email or False,
            "street": self.payload.address or False,
            "company_id": partners.env.company.id,
        }
        partner = partners._jobsheet_create(self.ref, values)
        if not self.by_office and not passes_rules(partner, "create"):
            raise Rejected("not_permitted")

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(labels.of_field(files.env, name), value) for name, value in self.payload]

    def subject(self) -> str:
        return self.payload.name

"""An edit of a contact's name, phone, email or address.

Odoo's access lists can only open every field of a partner. A technician gets these four fields
here instead, and the record rules still apply.

An edit changes the one partner that the technician saw. One that would do more goes to review.
"""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from odoo import models
from odoo.exceptions import UserError

from ..odoo_internals import passes_rules
from ..sync import describe, labels
from ..sync.address import Address, sharing_address
from ..sync.labels import _lt
from ..sync.technician import CONTACT
from ..sync.transcript import Row
from ..wire.commands import Line, WireModel, filled
from ..wire.outcomes import Conflict, Rejected, changed_field
from .rule import Rule


class FieldChange(WireModel):
    field: Literal["name", "phone", "email", "address"]
    old: str
    new: Line

    @model_validator(mode="after")
    def _keeps_a_name(self) -> "FieldChange":
        if self.field == "name":
            filled(self.new)
        return self


class ContactEdit(WireModel):
    changes: Annotated[list[FieldChange], Field(min_length=1)]

    @property
    def new_values(self) -> dict[str, str]:
        return {change.field: change.new for change in self.changes}


class EditContact(Rule[ContactEdit]):
    name = "edit_contact"
    label = _lt("Contact Edit")
    payload_type = ContactEdit
    model = CONTACT

    def check(self) -> None:
        partner = self.record
        edit = self.payload
        if not partner.active:
            raise Conflict("unknown_record")
        if not passes_rules(partner, "write"):
            raise Rejected("not_permitted")
        # Whoever sets the address that a password reset goes to owns the account.
        if partner.user_ids and any(change.field == "email" for change in edit.changes):
            raise Rejected("not_permitted", "this contact signs in to Odoo with that email address")
        if clashes := [change for change in edit.changes if _clashes(partner, change)]:
            now = describe.details(partner)
            changes = [changed_field(it.field, it.old, now[it.field]) for it in clashes]
            raise Conflict("field_changed", ", ".join(it.field for it in clashes), changes)
        if why := _name_needs_office(partner, edit) or address_needs_office(partner, edit):
            raise Rejected("business_rule", f"{why}, so the office will decide")

    def apply(self) -> None:
        values = {name: text or False for name, text in self.payload.new_values.items()}
        values.pop("address", None)
        self.record.write(values | (self.office_values or self._address_values()))

    def describe(self, files: models.Model) -> list[Row]:
        return [
            Row(labels.of_field(files.env, it.field), f"“{it.old}” → “{it.new}”")
            for it in self.payload.changes
        ]

    def _address_values(self) -> dict[str, object]:
        partner = self.record
        now = Address.of(partner)
        edited = _edited_address(partner, self.payload)
        if edited is None or address_needs_office(partner, self.payload):
            raise UserError(
                partner.env._(
                    "Open the edit of %s, and check its address to accept it.", partner.name
                )
            )
        return edited.changes_from(now)


def _clashes(partner: models.Model, change: FieldChange) -> bool:
    """Whether the field now holds neither the old value nor the new one."""
    if change.field == "address":
        # The terminal's old line may be an earlier edit's, which is written out differently now.
        now = Address.of(partner)
        return now not in (now.edited(change.old), now.edited(change.new))
    return describe.details(partner)[change.field] not in (change.old, change.new)


def _name_needs_office(partner: models.Model, edit: ContactEdit) -> str | None:
    """Why the edit's name cannot simply be written: Odoo would rename more than the contact."""
    if edit.new_values.get("name", partner.name) == partner.name:
        return None
    if _is_own_company(partner) or not all(partner.user_ids.mapped("share")):
        return "this is the name of one of the office's own companies or staff"
    if partner.name in partner.bank_ids.mapped("acc_holder_name"):
        return "the name is also that of a bank account's holder"
    return None


def address_needs_office(partner: models.Model, edit: ContactEdit) -> str | None:
    """Why the edit's address cannot simply be written: it would spread, or lose its fields."""
    edited = _edited_address(partner, edit)
    if edited == Address.of(partner):
        return None
    if _is_own_company(partner):
        return "this is the address of one of the office's own companies"
    if sharing_address(partner):
        return "the address is shared by a company and its contacts"
    if edited is None:
        return "it is unclear what becomes of the postcode, city or country"
    return None


def _is_own_company(partner: models.Model) -> bool:
    return bool(partner.env["res.company"].search_count([("partner_id", "=", partner.id)]))


def _edited_address(partner: models.Model, edit: ContactEdit) -> Address | None:
    now = Address.of(partner)
    return now.edited(edit.new_values.get("address", now.line()))

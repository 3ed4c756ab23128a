"""Deleting a contact archives its partner, since other documents may name it."""

from functools import cached_property

from odoo import models

from ..odoo_internals import passes_rules
from ..sync import describe
from ..sync.labels import _lt
from ..sync.technician import CONTACT, orders_for
from ..sync.transcript import Row
from ..wire.commands import Empty
from ..wire.outcomes import Conflict, Rejected
from .rule import Rule


class DeleteContact(Rule[Empty]):
    name = "delete_contact"
    label = _lt("Contact Deletion")
    payload_type = Empty
    model = CONTACT
    deletes_record = True

    @cached_property
    def record(self) -> models.Model:
        """A merge has removed the duplicate already. The partner that it kept must stay."""
        found = self.technician.find(CONTACT, self.ref)
        return found.filtered(lambda partner: partner.jobsheet_ref == self.ref)

    def check(self) -> None:
        partner = self.record
        if not self.technician.created(partner) or not passes_rules(partner, "write"):
            raise Rejected("not_permitted", "only a contact that they created can be deleted")
        in_use = not all(map(self._is_withdrawn, orders_for(partner)))
        if partner.active and (partner.jobsheet_changed_by_office or in_use):
            raise Conflict("changed_by_office")

    def apply(self) -> None:
        self.record.action_archive()

    def describe(self, files: models.Model) -> list[Row]:
        return [Row(files.env._("Request"), files.env._("Delete the contact"))]

    def _is_withdrawn(self, order: models.Model) -> bool:
        theirs_alone = self.technician.created(order) and not order.jobsheet_changed_by_office
        return theirs_alone and describe.status(order) == "cancelled"

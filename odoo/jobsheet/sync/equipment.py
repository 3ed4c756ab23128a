"""Giving an order the equipment that its report has corrected or added.

No equipment is renamed, since other orders name it too. The order is linked to another instead.
"""

from odoo import models

from ..wire import assets, limits
from . import describe


def follow_report(
    order: models.Model, reported: list[assets.AssetRow], undone: list[assets.AssetRow]
) -> None:
    """It is the same work, so the order keeps its revision."""
    listed = describe.asset_names(order)
    names = assets.after_report(listed, reported, undone)
    if names == listed or len("; ".join(names)) > limits.LINE_CHARS:
        return
    linked = order.equipment_ids.filtered(lambda equipment: equipment.name in names)
    for name in names:
        if name in listed:
            continue
        found = _find_or_create(order, name)
        if not found:
            why = order.env._(
                "The report names the equipment “%s”, which is elsewhere. Link it by hand.", name
            )
            order.message_post(body=why, subtype_xmlid="mail.mt_note")
            return
        linked |= found
    before = describe.Work.of(order)
    order.jobsheet_replaced_equipment_ids |= order.equipment_ids - linked
    order.equipment_ids = linked
    describe.Work.of(order).keep_revision(order, before)
    changed = order.env._("The report has changed the equipment to: %s", describe.asset(order))
    order.message_post(body=changed, subtype_xmlid="mail.mt_note")


def _find_or_create(order: models.Model, name: str) -> models.Model:
    """Empty if the name, which OCA holds unique, is that of equipment at another site.

    Linking that would send the technician another customer's documents.
    """
    equipment = order.env["fsm.equipment"].with_context(active_test=False)
    site = order.location_id
    if found := equipment.search([("name", "=", name)]):
        is_here = site in (found.current_location_id | found.location_id)
        was_on_order = found in order.jobsheet_replaced_equipment_ids
        return found if is_here or was_on_order else equipment
    place = {"location_id": site.id, "current_location_id": site.id}
    return equipment.create(place | {"name": name, "company_id": order.company_id.id})

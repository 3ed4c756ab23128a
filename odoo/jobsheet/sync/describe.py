"""Orders, locations, equipment and partners, as the jobs and contacts that a device sees."""

import json
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from odoo import models
from odoo.fields import Domain

from ..wire import limits
from ..wire.outcomes import Json, compact
from . import checklist
from .address import Address
from .text import to_text

FIRST_REVISION = "0"
CLOSED = ("completed", "closed", "cancelled")
PRIORITIES = {"1": "low", "2": "high", "3": "urgent"}
#: An order's status is the first of these that any member of its crew has.
CREW_STATUSES = ("in_progress", "travelling", "needs_return", "no_access", "paused")
TITLE_CHARS = 80
#: The protocol allows no later time. Some systems use the day after it for "never".
LATEST = datetime(9999, 12, 30)
#: A duration on the wire has 32 bits.
LONGEST_MINUTES = (1 << 32) - 1

#: A contact's ref, if there is one, and an asset.
Asset = tuple[str | None, str]


def rfc3339(time: datetime) -> str:
    return min(time, LATEST).isoformat(timespec="seconds") + "Z"


def fingerprint(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def address(partner: models.Model) -> str:
    return Address.of(partner).line()


def details(partner: models.Model) -> dict[str, str]:
    return {
        "name": partner.name or "",
        "phone": partner.phone or "",
        "email": partner.email or "",
        "address": address(partner),
    }


def contact(partner: models.Model, user: models.Model) -> Json:
    own = partner.jobsheet_author_id == user
    return {"ref": partner.jobsheet_ref, "name": ""} | compact(**details(partner), own=own)


def contact_of(location: models.Model) -> models.Model:
    """A site's primary contact, or else its owner. The company's own sites have none."""
    partner = location.contact_id if location.contact_id.active else location.owner_id
    is_own_company = partner in location.env.companies.partner_id
    return partner if partner.active and not is_own_company else partner.browse()


def sites_of(partner: models.Model) -> models.Model:
    """The locations that have this partner as their contact."""
    named = Domain("contact_id", "=", partner.id) | Domain("owner_id", "=", partner.id)
    sites = partner.env["fsm.location"].with_context(active_test=False).search(named)
    return sites.filtered(lambda site: site.contact_id == partner or not site.contact_id.active)


def site(location: models.Model) -> str:
    """The address, after the site's name where that adds something."""
    name = location.complete_name or ""
    street = address(location.partner_id)
    if name in street or name == contact_of(location).name:
        return street
    return ", ".join(filter(None, (name, street)))


def crew(order: models.Model) -> models.Model:
    """The order's workers, archived or not. An order that is not assigned has none."""
    assigned = order.person_id
    return (assigned | order.jobsheet_crew_ids) if assigned else assigned


def lead(order: models.Model) -> models.Model:
    """The assigned worker or, if they are archived, the first of the crew."""
    return crew(order).filtered("active")[:1]


def crew_status(member_statuses: dict[str, str]) -> str:
    return next((it for it in CREW_STATUSES if it in member_statuses.values()), "scheduled")


def asset_names(order: models.Model) -> list[str]:
    return sorted(equipment.name for equipment in order.equipment_ids)


def asset(order: models.Model) -> str:
    return ", ".join(asset_names(order))


def instructions(order: models.Model) -> str:
    return "\n\n".join(filter(None, (to_text(order.description), to_text(order.todo))))


def published_form(order: models.Model) -> models.Model:
    forms = order.jobsheet_form_id | order.template_id.jobsheet_form_id
    return forms.filtered("version_id")[:1]


def form_name(order: models.Model) -> str | None:
    return published_form(order).name or checklist.name(order)


def _place(location: models.Model) -> list[str]:
    """Which site it is, and where.

    A site that is its own contact has an address that the technician can edit. That is left out,
    or their edit would put their own report in conflict.
    """
    partner = location.partner_id
    contact = contact_of(location)
    ref = location.jobsheet_site_ref or partner.jobsheet_ref
    if contact == partner or (contact.parent_id == partner and contact.type == "contact"):
        return [ref]
    return [ref, partner.street, partner.street2, partner.zip, partner.city]


class Work(NamedTuple):
    """What an order asks for. Its fingerprint is the job's revision."""

    place: list[str]
    asset: str
    form: str | None
    instructions: str

    @classmethod
    def of(cls, order: models.Model) -> "Work":
        return cls(_place(order.location_id), asset(order), form_name(order), instructions(order))

    def revision(self, order: models.Model) -> str:
        now = fingerprint(self)
        kept: dict[str, str] = order.jobsheet_kept_revisions or {}
        return kept.get(now, FIRST_REVISION if now == order.jobsheet_first_work else now)

    def keep_revision(self, order: models.Model, before: "Work") -> None:
        """Gives this work the revision of the work before. Going back to that is then a change."""
        revision = before.revision(order)
        kept = {fingerprint(before): fingerprint([before, revision]), fingerprint(self): revision}
        order.jobsheet_kept_revisions = (order.jobsheet_kept_revisions or {}) | kept


def status(order: models.Model) -> str:
    progress: str = order.jobsheet_status or "scheduled"
    if not order.stage_id.is_closed:
        return "scheduled" if progress == "completed" else progress
    completed, cancelled = order._jobsheet_final_stages()
    if order.stage_id.id == cancelled:
        return "cancelled"
    return "completed" if order.stage_id.id == completed and progress == "completed" else "closed"


def is_open(order: models.Model) -> bool:
    return not order.stage_id.is_closed


def visit(report: models.Model) -> Json:
    return {
        "at": rfc3339(report.made_at),
        "job_number": report.order_id.name,
        "technician": report.user_id.name,
        "outcome": report.outcome,
        "notes": report._all_notes(),
    }


def jobs(orders: models.Model) -> list[Json]:
    """The orders as their environment's user sees them. Each site is worked out once."""
    user = orders.env.user
    locations = orders.location_id
    partners = (locations.contact_id | locations.owner_id).sudo(False)
    readable = set(partners._filtered_access("read").ids)
    sites = {}
    for location in locations:
        partner = contact_of(location)
        shown = contact(partner, user) if partner.id in readable else None
        sites[location.id] = compact(address=site(location), contact=shown)
    listed = documents(orders)
    return [
        _job(order, user) | sites[order.location_id.id] | compact(documents=listed.get(order.id))
        for order in orders
    ]


def documents(orders: models.Model) -> dict[int, list[Json]]:
    """By order, its own documents and then its equipment's. A cancelled order lists none."""
    equipment = Domain("equipment_id", "in", orders.equipment_ids.ids)
    equipment &= Domain("equipment_id.company_id", "in", orders.env.companies.ids)
    found = orders.env["jobsheet.document"].search(Domain("order_id", "in", orders.ids) | equipment)
    if not found:
        return {}
    by_owner = found.grouped(lambda document: document.order_id or document.equipment_id)
    described = {document: _document(document) for document in found}
    listed = {}
    for order in orders:
        shared = [it for owner in order.equipment_ids for it in by_owner.get(owner, ())]
        shared.sort(key=lambda document: document.id)
        every = [*by_owner.get(order, ()), *shared[: limits.DOCUMENTS]]
        if every and status(order) != "cancelled":
            listed[order.id] = [described[document] for document in every]
    return listed


def _document(document: models.Model) -> Json:
    return compact(
        id=document.uuid,
        name=document.name,
        bytes=document.size,
        sha256=document.sha256,
        media_type=document.media_type,
        added_at=rfc3339(document.create_date),
        on_asset=bool(document.equipment_id),
    )


def title(order: models.Model, instructions: str) -> str:
    name = order.jobsheet_title or order.template_id.name or order.type.name
    return name or instructions.partition("\n")[0][:TITLE_CHARS] or order.location_id.name or ""


def _job(order: models.Model, user: models.Model) -> Json:
    work = Work.of(order)
    text = work.instructions
    directions = to_text(order.location_directions)
    return (
        {
            "ref": order.jobsheet_ref,
            "number": order.name,
            "title": title(order, text),
            "status": status(order),
            "revision": work.revision(order),
        }
        | compact(
            description=f"{text}\n\nDirections: {directions}".strip() if directions else text,
            asset=work.asset,
            assets=len(order.equipment_ids) > 1 and asset_names(order),
            form=work.form,
            priority=PRIORITIES.get(order.priority),
            **_appointment(order),
            own=order.jobsheet_author_id == user,
        )
        | _crew(order, user)
    )


def _appointment(order: models.Model) -> Json:
    """Only a follow-up from a terminal can have a day with no time."""
    day = order.jobsheet_day
    start = order.scheduled_date_start
    end = order.scheduled_date_end
    minutes = order.scheduled_duration * 60
    has_end = not day and start and end and min(end, LATEST) > start
    return {
        "scheduled_at": start and rfc3339(start),
        "scheduled_on": day and day.isoformat(),
        "scheduled_until": has_end and rfc3339(end),
        "duration_minutes": 0 < minutes <= LONGEST_MINUTES and round(minutes),
    }


def has_mates(order: models.Model) -> bool:
    """Whether anyone works on it beside the environment's user."""
    return bool(_crew(order, order.env.user))


def _crew(order: models.Model, user: models.Model) -> Json:
    """The others who work on the order, the lead first. One person can have several workers."""
    if not order.jobsheet_crew_ids:
        return {}
    others = crew(order).filtered("active").partner_id - user.partner_id
    leader = lead(order).partner_id
    named = others.filtered("name").sorted(lambda partner: (partner != leader, partner.name))
    return {"crew": named.mapped("name"), "is_lead": leader == user.partner_id} if named else {}

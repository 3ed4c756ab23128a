"""A follow-up: a new order, raised from another order or for a contact."""

from datetime import date, datetime, time, timezone
from typing import Annotated
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import Field

from odoo import models
from odoo.fields import Command, Domain

from ..odoo_internals import passes_rules
from ..sync import describe
from ..sync.labels import _lt
from ..sync.technician import CONTACT, ORDER
from ..sync.text import storable, to_html
from ..sync.transcript import Row
from ..wire.commands import Name, OneOf, Text, WireModel
from ..wire.outcomes import Conflict, Rejected
from .rule import Rule


class Parent(OneOf):
    contact: UUID | None = None
    job: UUID | None = None


class FollowUp(WireModel):
    parent: Parent
    title: Name
    description: Text = ""
    form: str | None = None
    #: The start of such a day is in the calendar in every time zone.
    scheduled_on: Annotated[date, Field(gt=date.min, le=describe.LATEST.date())] | None = None


class CreateJob(Rule[FollowUp]):
    name = "create_job"
    label = _lt("Follow-up")
    payload_type = FollowUp
    model = ORDER
    creates_record = True

    def needs(self) -> tuple[str, object]:
        parent = self.payload.parent
        return (ORDER, parent.job) if parent.job else (CONTACT, parent.contact)

    def check(self) -> None:
        if self.record._name == CONTACT and not self.record.active:
            raise Conflict("unknown_record")
        if self.payload.form is not None and not self._form():
            raise Rejected("unknown_form")

    def apply(self) -> None:
        technician = self.technician
        parent = self.record
        values = {
            "jobsheet_title": self.payload.title,
            "jobsheet_form_id": self._form().id,
            "description": to_html(self.payload.description),
            "person_id": self._worker().id,
        }
        company = parent.company_id or technician.env.company
        if day := self.payload.scheduled_on:
            zone = company.partner_id.tz or technician.user.tz or "UTC"
            values["jobsheet_day"] = day
            values["scheduled_date_start"] = _start_of(day, ZoneInfo(zone))
        if parent._name == ORDER:
            values["location_id"] = parent.location_id.id
            values["team_id"] = parent.team_id.id
            values["equipment_ids"] = [Command.set(parent.equipment_ids.ids)]
            values["jobsheet_parent_id"] = parent.id
        else:
            values["location_id"] = _site_of(parent.with_company(company)).id
        orders = technician.system[ORDER].with_company(company)
        order = orders._jobsheet_create(self.ref, values | {"company_id": company.id})
        if not self.by_office and not passes_rules(order, "create"):
            raise Rejected("not_permitted")
        if parent._name == ORDER:
            # Nobody in the office would otherwise be told of the notes on it.
            staff = parent.message_partner_ids.filtered(lambda partner: not partner.partner_share)
            order.message_subscribe(staff.ids)

    def describe(self, files: models.Model) -> list[Row]:
        return [
            Row(files.env._("Title"), self.payload.title),
            Row(files.env._("Description"), self.payload.description),
            Row(files.env._("Form"), self.payload.form or ""),
            Row(files.env._("Day"), str(self.payload.scheduled_on or "")),
        ]

    def subject(self) -> str:
        return self.payload.title

    def _worker(self) -> models.Model:
        """Who is given the order."""
        return self.technician.workers.sorted("active", reverse=True)[:1]

    def _form(self) -> models.Model:
        named = Domain("name", "=", storable(self.payload.form))
        # A terminal keeps a form that the office has archived since.
        forms = self.technician.system["jobsheet.form"].with_context(active_test=False)
        return forms.search(named & self.technician.in_companies)


def _start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(timezone.utc).replace(tzinfo=None)


def _site_of(partner: models.Model) -> models.Model:
    """An order needs a location: the contact's site at their address, made if there is none."""
    usable = Domain("company_id", "in", [partner.env.company.id, False])
    sites = describe.sites_of(partner).filtered("active").filtered_domain(usable)
    address = describe.address(partner)
    if same := sites.filtered(lambda site: describe.address(site.partner_id) == address):
        return same[0]
    if len(sites) == 1 and not address:
        return sites
    parts = {name: partner[name] for name in ("street", "street2", "zip", "city", "name")}
    links = {name: partner[name].id for name in ("state_id", "country_id", "company_id")}
    return partner.env["fsm.location"].create(parts | links | {"owner_id": partner.id})

"""Earlier visits to a technician's sites, and the time that others have spent on their jobs."""

import json
from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

from odoo import api, models
from odoo.fields import Domain
from odoo.tools import SQL

from ..wire import limits
from ..wire.outcomes import Json, compact
from ..wire.requests import WantedVisit
from . import describe
from .pending import Change, Pending
from .scope import Scope
from .technician import Technician

ON_SITE = 10
ON_ASSET = 5
ON_JOB = 10
NOTES_CHARS = 1_000

#: The reports that may be due, each with how recent it is at its site, on its asset and on its job.
VISITS = """
    SELECT report.id, report.uuid, report.command_uuid, report.user_id, report.order_id,
           report.location_id, report.owner_id, job.company_id, report.asset,
           row_number() OVER (PARTITION BY report.location_id, report.owner_id, job.company_id
                              ORDER BY %(newest)s) AS site_age,
           row_number() OVER (PARTITION BY report.location_id, report.owner_id, job.company_id,
                                           report.asset
                              ORDER BY %(newest)s) AS asset_age,
           row_number() OVER (PARTITION BY report.order_id ORDER BY %(newest)s) AS job_age
    FROM jobsheet_report AS report
    JOIN fsm_order AS job ON job.id = report.order_id
    WHERE report.location_id = ANY(%(locations)s) OR report.order_id = ANY(%(orders)s)"""
RECENT_VISITS = """
    SELECT id, uuid, command_uuid, user_id, order_id, location_id, owner_id, company_id, asset,
           site_age, asset_age, job_age
    FROM (%(visits)s) AS visit
    WHERE site_age <= %(on_site)s OR asset_age <= %(on_asset)s OR order_id = ANY(%(orders)s)
    ORDER BY site_age, id DESC"""


class Site(NamedTuple):
    """One customer's place. A location that changes hands starts a new history."""

    location_id: int
    owner_id: int
    company_id: int

    @classmethod
    def of(cls, order: models.Model) -> "Site":
        location = order.location_id
        return cls(location.id, location.owner_id.id, order.company_id.id)

    def name(self, env: api.Environment) -> str:
        """It is made of refs, since a restore can give a row's id to another record."""
        location = env["fsm.location"].browse(self.location_id)
        owner = env["res.partner"].browse(self.owner_id)
        refs = [location.partner_id.jobsheet_ref, owner.jobsheet_ref]
        return describe.fingerprint([*refs, self.company_id])


def offer(technician: Technician, pending: Pending, scope: Scope) -> None:
    """Queues the history of the open jobs, and of finished ones what the rest of the crew did."""
    if scope.keys("history") is None:
        orders = technician.orders(technician.current)
        refs, uuids = set(pending.held["job_histories"]), set(pending.held["visits"])
    else:
        named = technician.system["fsm.order"].search(scope.domain("history", "id"))
        reports = _reports_about(named)
        # Whether one of those reports is due depends on every order that could call for it.
        callers = Domain("id", "in", (named | reports.order_id).ids)
        callers |= Domain("location_id", "in", reports.location_id.ids)
        orders = technician.orders(callers & technician.current)
        refs, uuids = set(named.mapped("jobsheet_ref")), set(reports.mapped("uuid"))
    orders = orders.filtered(lambda it: describe.is_open(it) or describe.has_mates(it))
    pending.forget("job_histories", refs - set(orders.mapped("jobsheet_ref")))
    pending.forget("visits", uuids - _offer_for(pending, orders))


def _reports_about(orders: models.Model) -> models.Model:
    about = Domain("order_id", "in", orders.ids) | Domain(
        "location_id", "in", orders.location_id.ids
    )
    return orders.env["jobsheet.report"].search_fetch(about, ["uuid", "order_id", "location_id"])


def _offer_for(pending: Pending, orders: models.Model) -> set[str]:
    """Gives the ids of the visits that are due."""
    if not orders:
        return set()
    site_name = cache(partial(Site.name, env=orders.env))
    assets = {order: describe.asset(order) for order in orders}
    sites = {order: Site.of(order) for order in assets}
    visits = _due_visits(orders, sites, assets)
    times = _crew_times(orders)

    visited_sites = {visit["site"] for visit in visits}
    visited_jobs = {visit["order_id"] for visit in visits}
    held = pending.held["job_histories"]
    for order, site in sites.items():
        ref = order.jobsheet_ref
        if site in visited_sites or order.id in visited_jobs or order.id in times or ref in held:
            history = compact(job=ref, site=site_name(site), crew_time=times.get(order.id))
            pending.offer("job_histories", ref, history)

    reports = orders.env["jobsheet.report"].browse(visit["id"] for visit in visits)
    for report, visit in zip(reports, visits, strict=True):
        name = site_name(visit["site"])
        mark = f"{_version(visit['command_uuid'])} {name}"
        pending.add(Change("visits", "visits", visit["uuid"], mark, partial(_brief, report, name)))
    return {visit["uuid"] for visit in visits}


def _due_visits(
    orders: models.Model, sites: dict[models.Model, Site], assets: dict[models.Model, str]
) -> list[Json]:
    env = orders.env
    open_orders = orders.filtered(describe.is_open)
    open_sites = {sites[order] for order in open_orders}
    open_assets = {(sites[order], assets[order]) for order in open_orders if assets[order]}
    open_ids = set(open_orders.ids)
    mates = {
        (order.id, user.id)
        for order in orders - open_orders
        for user in describe.crew(order).partner_id.user_ids - env.user
    }

    def is_due(row: Json) -> bool:
        return (
            (row["site"] in open_sites and row["site_age"] <= ON_SITE)
            or ((row["site"], row["asset"]) in open_assets and row["asset_age"] <= ON_ASSET)
            or (row["order_id"] in open_ids and row["job_age"] <= ON_JOB)
            or (row["order_id"], row["user_id"]) in mates
        )

    env.flush_all()
    newest = SQL("least(report.made_at, report.create_date) DESC, report.id DESC")
    visits = SQL(VISITS, newest=newest, locations=open_orders.location_id.ids, orders=orders.ids)
    query = SQL(RECENT_VISITS, visits=visits, on_site=ON_SITE, on_asset=ON_ASSET, orders=orders.ids)
    rows = env.execute_query_dict(query)
    for row in rows:
        row["site"] = Site(row["location_id"], row["owner_id"], row["company_id"])
    return list(filter(is_due, rows))


def _crew_times(orders: models.Model) -> dict[int, list[Json]]:
    """By order, the time of each other technician: in their reports, and not yet in one."""
    env = orders.env
    by_others = [("order_id", "in", orders.ids), ("user_id", "!=", env.uid)]
    columns = ["order_id", "user_id", "travel_hours", "work_hours"]
    reports = env["jobsheet.report"].search_fetch(by_others, columns)
    runs = env["jobsheet.time.run"].search(by_others, order="began_at, id")
    totals: dict[int, dict[int, Json]] = defaultdict(dict)
    for line in (*reports, *runs):
        nothing = {"technician": line.user_id.name, "travel_minutes": 0, "work_minutes": 0}
        total = totals[line.order_id.id].setdefault(line.user_id.id, nothing)
        total["travel_minutes"] += min(round(line.travel_hours * 60), limits.LINE_MINUTES)
        total["work_minutes"] += min(round(line.work_hours * 60), limits.LINE_MINUTES)
    for run in runs:
        totals[run.order_id.id][run.user_id.id]["activity"] = run.running
    times = {}
    for order_id, members in totals.items():
        lines = sorted(members.values(), key=lambda total: total["technician"])
        if timed := [line for line in map(_without_zeros, lines) if line.keys() != {"technician"}]:
            times[order_id] = timed
    return times


def _without_zeros(total: Json) -> Json:
    return compact(**total)


def _version(command_uuid: str | None) -> str:
    return (command_uuid or "")[-8:]


def _brief(report: models.Model, site: str) -> Json:
    return {
        "id": report.uuid,
        "version": _version(report.command_uuid),
        "site": site,
        "at": describe.rfc3339(min(report.made_at, report.create_date)),
        "job_number": report.order_id.name,
        "title": describe.title(report.order_id, describe.instructions(report.order_id)),
        "technician": report.user_id.name,
        "outcome": report.outcome,
    } | compact(
        asset=report.asset,
        notes=report._all_notes()[:NOTES_CHARS],
        form=report.version_id.name,
    )


def may_read(technician: Technician, report: models.Model) -> bool:
    """Whether the visit is on a job of theirs, or at a site where they have a current one."""
    at_site = Domain("location_id", "=", report.location_id.id)
    at_site &= Domain("company_id", "=", report.order_id.company_id.id)
    if report.location_id.owner_id != report.owner_id:
        at_site = Domain.FALSE
    on_job = Domain("id", "=", report.order_id.id)
    return bool(technician.orders(on_job | (at_site & technician.current)))


def whole_visits(technician: Technician, wanted: list[WantedVisit]) -> list[Json]:
    """As many of these as are allowed and fit a page."""
    reports = technician.system["jobsheet.report"]
    visits = []
    size = 0
    for request in wanted[: limits.WHOLE_VISITS]:
        report = reports.search([("uuid", "=", str(request.id))])
        if size > limits.HISTORY_BYTES:
            break
        if report and may_read(technician, report):
            visits.append(_whole(report, request))
            size += len(json.dumps(visits[-1]))
    return visits


def _whole(report: models.Model, request: WantedVisit) -> Json:
    payload = report._payload()
    files = report.file_ids.grouped("uuid")
    definition = request.with_form and report.version_id.definition
    return {
        "id": report.uuid,
        "version": _version(report.command_uuid),
        "report": payload.model_dump(mode="json", exclude_none=True),
    } | compact(
        files=[files[str(name)]._described() for name in payload.files if str(name) in files],
        form=definition and json.loads(definition),
    )

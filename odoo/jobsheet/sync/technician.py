"""Who is acting, and which records are theirs, by their rights as they are now."""

from functools import cached_property

from odoo import api, models
from odoo.fields import Domain

from ..odoo_internals import has_mail_server, passes_rules, read_rules
from .describe import crew, fingerprint, sites_of
from .parameters import retention_days

ORDER = "fsm.order"
CONTACT = "res.partner"


class Technician:
    """`env` has the user's own rights. `system` has all rights, and still signs as the user."""

    def __init__(self, user: models.Model) -> None:
        context = {
            "lang": user.sudo().lang,
            "jobsheet_technician": True,
            # Mail goes out from the queue: a slow mail server must not hold up a receipt.
            "mail_notify_force_send": False,
            "mail_create_nosubscribe": True,
            "mail_post_autofollow_author_skip": True,
        }
        self.env = api.Environment(user.env.cr, user.id, context)
        self.system = self.env(su=True)
        self.user = self.system.user

    @cached_property
    def workers(self) -> models.Model:
        """OCA ties a worker to a user only by their partner, and allows several."""
        workers = self.system["fsm.person"].with_context(active_test=False)
        return workers.search([("partner_id", "=", self.user.partner_id.id)])

    @cached_property
    def may_work(self) -> bool:
        return bool(
            self.user.active
            and self.user.has_group("jobsheet.group_technician")
            and self.workers.filtered("active")
            and self.env["fsm.order"].has_access("read")
        )

    @property
    def sends_originals_first(self) -> bool:
        return any(self.system.companies.mapped("jobsheet_originals_first"))

    @property
    def current(self) -> Domain:
        """The orders that a terminal keeps."""
        return self.system[ORDER]._jobsheet_current()

    @property
    def in_companies(self) -> Domain:
        return Domain("company_id", "in", [*self.env.companies.ids, False])

    @property
    def assigned(self) -> Domain:
        """The orders that have them in their crew."""
        leads = Domain("person_id", "in", self.workers.ids)
        in_crew = Domain("jobsheet_crew_ids", "in", self.workers.ids)
        return leads | (in_crew & Domain("person_id", "!=", False))

    def basis(self) -> str | None:
        """A fingerprint of what their pull depends on, and each worker has a cache of.

        A cache can be behind the journal. None if a record rule reads what the journal lacks.
        """
        rules = [read_rules(self.env[model]) for model in (ORDER, CONTACT)]
        if not all(map(_is_journalled, (self.env[ORDER], self.env[CONTACT]), rules)):
            return None
        rights = [self.may_work, self.env[CONTACT].has_access("read"), *map(repr, rules)]
        who = [self.workers.ids, self.env.companies.ids, self.env.lang]
        settings = [retention_days(self.env), has_mail_server(self.env)]
        return fingerprint([rights, who, settings])

    def orders(self, domain: Domain, offset: int = 0, limit: int | None = None) -> models.Model:
        """Those that are assigned to them and that they may read."""
        if not self.may_work:
            return self.system["fsm.order"]
        return self.env["fsm.order"].search(self.assigned & domain, offset, limit).sudo()

    def find(self, model: str, ref: object) -> models.Model:
        """An order or a partner by its ref, even if it is archived or not theirs.

        The ref of a partner that was merged gives the partner that was kept.
        """
        records = self.system[model].with_context(active_test=False)
        found = records.search([("jobsheet_ref", "=", str(ref))])
        if not found and model == CONTACT:
            merged = self.system["jobsheet.merged.contact"].search([("ref", "=", str(ref))])
            found = merged.partner_id
        return found.with_env(self.system)

    def find_any(self, ref: object) -> models.Model:
        return self.find(ORDER, ref) or self.find(CONTACT, ref)

    def is_in_crew(self, order: models.Model) -> bool:
        return bool(crew(order) & self.workers)

    def was_ever_in_crew(self, order: models.Model) -> bool:
        return self.is_in_crew(order) or bool(order.jobsheet_past_person_ids & self.workers)

    def created(self, record: models.Model) -> bool:
        return bool(record.jobsheet_author_id == self.user)

    def created_duplicate_of(self, record: models.Model) -> bool:
        """Whether they created a contact that was merged into this record."""
        if record._name != CONTACT:
            return False
        theirs = [("partner_id", "=", record.id), ("author_id", "=", self.user.id)]
        return bool(self.system["jobsheet.merged.contact"].search_count(theirs, limit=1))

    def knows_contact(self, partner: models.Model) -> bool:
        """Whether they created this contact, or it is on a job that was ever theirs."""
        if self.created(partner):
            return True
        orders = orders_for(partner).filtered_domain(self.in_companies)
        return any(map(self.was_ever_in_crew, orders)) or self.created_duplicate_of(partner)

    def was_ever_theirs(self, record: models.Model) -> bool:
        return (
            self.was_ever_in_crew(record) if record._name == ORDER else self.knows_contact(record)
        )

    def may_see(self, record: models.Model) -> bool:
        """Whether the record is theirs to read now."""
        theirs = self.is_in_crew(record) if record._name == ORDER else self.knows_contact(record)
        return self.may_work and theirs and record.with_env(self.env).has_access("read")

    def may_act_on(self, record: models.Model) -> bool:
        """Whether Odoo's rights still let them work on a record that was theirs."""
        if not self.may_work:
            return False
        if record._name == CONTACT:
            return passes_rules(record, "read")
        if self.is_in_crew(record):
            return bool(record.with_env(self.env).has_access("write"))
        # The rules hide a reassigned order, but what they did on it must still be recorded.
        return record.company_id in self.env.companies


def _is_journalled(model: models.Model, rules: Domain) -> bool:
    """Whether the rules read only the record's own row, its crew and its company."""
    for condition in rules.iter_conditions():
        field = model._fields.get(condition.field_expr)
        is_column = (
            field and field.store and field.column_type and not field.type.startswith("date")
        )
        follows_link = any(word in condition.operator for word in ("any", "child_of", "parent_of"))
        is_known = condition.field_expr == "jobsheet_is_mine" or (
            condition.field_expr == "company_id" and "any" not in condition.operator
        )
        if not is_known and (follows_link or not is_column):
            return False
    return True


def orders_for(partner: models.Model) -> models.Model:
    """The orders that have this partner as their contact."""
    return partner.env["fsm.order"].search([("location_id", "in", sites_of(partner).ids)])

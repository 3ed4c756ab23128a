"""The fields and behaviour that the addon adds to orders, templates and equipment."""

from datetime import timedelta

from odoo import api, fields, models
from odoo.fields import Domain

from ..sync import actuals, describe
from ..sync.parameters import retention_days
from ..sync.technician import Technician
from .access import INTERNAL, OFFICE, READERS
from .referenced import Values

PROGRESS = [
    ("scheduled", "Not Started"),
    ("travelling", "Travelling"),
    ("in_progress", "In Progress"),
    ("paused", "Paused"),
    ("needs_return", "Needs Return"),
    ("no_access", "No Access"),
    ("completed", "Completed"),
]


class Order(models.Model):
    _name = "fsm.order"
    _inherit = ["fsm.order", "jobsheet.referenced"]
    _jobsheet_watched = frozenset(
        {"jobsheet_title", "jobsheet_form_id", "template_id", "description", "todo"}
        | {"location_id", "equipment_ids", "person_id", "jobsheet_crew_ids"}
        | {"stage_id", "priority", "scheduled_date_start"}
    )

    # These record a visit, so a duplicate of the order must not copy them.
    resolution = fields.Html(copy=False)
    date_start = fields.Datetime(copy=False)
    date_end = fields.Datetime(copy=False)

    # OCA's `person_ids` is not the crew: it lists workers who were only asked.
    jobsheet_crew_ids = fields.Many2many(
        "fsm.person",
        "jobsheet_crew_rel",
        string="Crew",
        help="Workers who go with the assigned worker. "
        "Once the order is assigned, each gets it on their terminal and may report.",
        # An archived worker stays in the crew, so that what they did can still be accepted.
        context={"active_test": False},
    )
    jobsheet_title = fields.Char("Summary", help="The job's title on the terminal.")
    jobsheet_form_id = fields.Many2one(
        "jobsheet.form",
        "Terminal Form",
        domain=[("checklist", "=", False)],
        help="With none, the template's form is used, or else a checklist of the activities.",
    )
    jobsheet_status = fields.Selection(
        PROGRESS, "Terminal Status", default="scheduled", readonly=True, copy=False
    )
    jobsheet_progress = fields.Selection(
        PROGRESS, "In the Field", compute="_compute_jobsheet_progress", store=True
    )
    jobsheet_is_mine = fields.Boolean(
        "Assigned to Me", compute="_compute_jobsheet_is_mine", search="_search_jobsheet_is_mine"
    )
    jobsheet_parent_id = fields.Many2one(
        "fsm.order", "Follow-up Of", readonly=True, copy=False, index="btree_not_null"
    )
    jobsheet_first_work = fields.Char(copy=False, groups=INTERNAL)
    #: By the fingerprint of the work, the revisions that corrections of the site have kept.
    jobsheet_kept_revisions = fields.Json(copy=False, groups=INTERNAL)
    #: By user id, the status that each member of the crew last called for.
    jobsheet_member_statuses = fields.Json(copy=False, groups=INTERNAL)
    jobsheet_day = fields.Date(
        "Any Time On",
        readonly=True,
        copy=False,
        help="The technician gave this follow-up a day and no time. A new start replaces it.",
    )
    jobsheet_past_person_ids = fields.Many2many(
        "fsm.person",
        "jobsheet_past_person_rel",
        string="Earlier Workers",
        copy=False,
        groups=INTERNAL,
        context={"active_test": False},
    )
    jobsheet_report_ids = fields.One2many(
        "jobsheet.report", "order_id", "Field Reports", groups=READERS
    )
    jobsheet_report_id = fields.Many2one(
        "jobsheet.report",
        "Latest Field Report",
        readonly=True,
        copy=False,
        index="btree_not_null",
        groups=READERS,
    )
    #: The reports by which the crew completed the order, one from each, until it is reopened.
    jobsheet_closing_report_ids = fields.Many2many(
        "jobsheet.report",
        "jobsheet_closing_report_rel",
        string="Closing Reports",
        copy=False,
        groups=INTERNAL,
    )
    #: What reports have taken off the order, which an amendment may put back.
    jobsheet_replaced_equipment_ids = fields.Many2many(
        "fsm.equipment",
        "jobsheet_replaced_equipment_rel",
        string="Replaced Equipment",
        copy=False,
        groups=INTERNAL,
    )
    jobsheet_time_ids = fields.One2many("jobsheet.time", "order_id", "Time Events", groups=READERS)
    jobsheet_file_ids = fields.One2many(
        "jobsheet.file",
        "order_id",
        "Files from the Field",
        # An original is reached through its viewing copy.
        domain=[("viewing_copy_ids", "=", False)],
        groups=READERS,
    )
    jobsheet_originals_to_come = fields.Integer(
        "Originals to Come", compute="_compute_jobsheet_originals_to_come", groups=READERS
    )
    jobsheet_review_ids = fields.One2many(
        "jobsheet.command", "order_id", "To Review", domain=[("state", "=", "open")], groups=OFFICE
    )

    def _auto_init(self) -> None:
        # Computing a new column would give every order a new write date, and terminals would then
        # be sent all closed orders as recent ones.
        self.env.cr.execute(
            "ALTER TABLE fsm_order ADD IF NOT EXISTS jobsheet_progress varchar DEFAULT 'scheduled'"
        )
        # Each job that is sent reads its order's activities, which OCA has no index for.
        self.env.cr.execute(
            "CREATE INDEX IF NOT EXISTS jobsheet_activity_order ON fsm_activity (fsm_order_id)"
        )
        super()._auto_init()

    @api.model_create_multi
    def create(self, vals_list: list[Values]) -> models.Model:
        orders = super().create(vals_list)
        self.env["jobsheet.journal"]._announce()
        for order in orders.sudo():
            order.jobsheet_first_work = describe.fingerprint(describe.Work.of(order))
        return orders

    def write(self, vals: Values) -> bool:
        orders = self.sudo()
        closed = orders.filtered(lambda order: "stage_id" in vals and order.is_closed)
        crews = {}
        if "person_id" in vals or "jobsheet_crew_ids" in vals:
            crews = {order: describe.crew(order) for order in orders}

        written = super().write(vals)
        self.env["jobsheet.journal"]._announce()

        if "scheduled_date_start" in vals and "jobsheet_day" not in vals:
            orders.filtered("jobsheet_day").jobsheet_day = False
        for order, before in crews.items():
            if left := before - describe.crew(order):
                order._jobsheet_release(left)
        if reopened := closed.filtered(describe.is_open):
            reopened.jobsheet_status = "scheduled"
            reopened.jobsheet_member_statuses = False
            reopened.jobsheet_closing_report_ids = False
            if "date_end" not in vals:
                reopened.filtered("jobsheet_report_id").date_end = False
        if "stage_id" in vals:
            orders.filtered("is_closed").jobsheet_response_ids.activity_id.unlink()
        return bool(written)

    def _jobsheet_release(self, workers: models.Model) -> None:
        """These workers have left the crew, so their statuses and answers no longer count."""
        self.jobsheet_past_person_ids |= workers
        staying = describe.crew(self).partner_id.user_ids
        self.jobsheet_response_ids.filtered(lambda it: it.user_id not in staying)._forget()
        before = self.jobsheet_member_statuses or {}
        statuses = {user: status for user, status in before.items() if int(user) in staying.ids}
        self.jobsheet_member_statuses = statuses
        if describe.is_open(self):
            self.jobsheet_status = describe.crew_status(statuses)

    @api.depends_context("uid")
    def _compute_jobsheet_originals_to_come(self) -> None:
        for order in self:
            order.jobsheet_originals_to_come = order.jobsheet_file_ids._count_originals_to_come()

    @api.depends("jobsheet_status", "stage_id", "jobsheet_report_id.outcome")
    def _compute_jobsheet_progress(self) -> None:
        """A report that is accepted on a closed order sets no status, but says what was done."""
        for order in self:
            outcome = order.is_closed and order.jobsheet_report_id.outcome
            order.jobsheet_progress = outcome or order.jobsheet_status

    def onchange_scheduled_date_end(self) -> None:
        """Replaces OCA's onchange, which writes the appointment over Actual Start."""

    @api.depends("date_start", "date_end", "jobsheet_report_ids.work_hours")
    def _compute_duration(self) -> None:
        super()._compute_duration()
        for order in self:
            hours = actuals.hours_worked(order.sudo())
            if hours is not None:
                order.duration = hours

    @api.model
    def _jobsheet_final_stages(self) -> tuple[int, int]:
        """Completed and Cancelled. Both are closed, and only their ids tell them apart."""
        find = self.env["ir.model.data"]._xmlid_to_res_id
        return find("fieldservice.fsm_stage_completed"), find("fieldservice.fsm_stage_cancelled")

    @api.model
    def _jobsheet_current(self) -> Domain:
        """The orders that are open, or were closed within the retention period."""
        closed = self.env["fsm.stage"].sudo().search([("is_closed", "=", True)])
        since = fields.Datetime.now() - timedelta(days=retention_days(self.env))
        return Domain("stage_id", "not in", closed.ids) | Domain("write_date", ">=", since)

    @api.depends("person_id", "jobsheet_crew_ids")
    @api.depends_context("uid")
    def _compute_jobsheet_is_mine(self) -> None:
        technician = Technician(self.env.user)
        for order in self:
            order.jobsheet_is_mine = technician.is_in_crew(order.sudo())

    def _search_jobsheet_is_mine(self, operator: str, value: object) -> object:
        """A technician may not search workers, so a domain cannot go through them."""
        return Technician(self.env.user).assigned if operator == "in" else NotImplemented

    def _jobsheet_printed_reports(self) -> models.Model:
        """The latest report and the rest of the crew's, as far as whoever prints may read them."""
        order = self.sudo()
        latest = order.jobsheet_report_id
        others = order.jobsheet_closing_report_ids.filtered(lambda it: it.user_id != latest.user_id)
        return (latest | others).with_env(self.env)._filtered_access("read")

    def action_jobsheet_review(self) -> Values:
        return dict(self.jobsheet_review_ids._get_records_action(name=self.env._("To Review")))


class Template(models.Model):
    _inherit = "fsm.template"

    jobsheet_form_id = fields.Many2one(
        "jobsheet.form", "Terminal Form", domain=[("checklist", "=", False)]
    )


class Equipment(models.Model):
    _inherit = "fsm.equipment"

    #: The inverse of an order's equipment. The technicians' record rule goes through it.
    jobsheet_order_ids = fields.Many2many("fsm.order", string="Orders", copy=False, groups=INTERNAL)

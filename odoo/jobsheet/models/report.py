"""Accepted reports and time events. Only a command writes them, and nobody may edit them."""

from collections import defaultdict

from odoo import api, fields, models
from odoo.tools import SQL

from ..sync import display, transcript
from ..sync.describe import Asset
from ..wire.forms import Form
from ..wire.report import Report as Payload

VISITS = 5


class Report(models.Model):
    _name = "jobsheet.report"
    _description = "Field Report"
    _order = "id desc"
    _rec_name = "order_id"

    uuid = fields.Char("Report ID", required=True)
    #: The command that carried this version of it.
    command_uuid = fields.Char("Command ID", index=True)
    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="restrict")
    # A visit stays with the site and the customer that it was made for, if the order moves.
    location_id = fields.Many2one("fsm.location", index=True)
    owner_id = fields.Many2one("res.partner", "Location's Owner", index="btree_not_null")
    company_id = fields.Many2one(related="order_id.company_id")
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="restrict")
    partner_id = fields.Many2one("res.partner", "Contact", index="btree_not_null")
    asset = fields.Char("Equipment", index=True)
    made_at = fields.Datetime("Made", help="By the terminal's clock.")
    payload = fields.Text(required=True, prefetch=False)
    version_id = fields.Many2one("jobsheet.form.version", "Form Version", ondelete="restrict")
    form_id = fields.Many2one(related="version_id.form_id")
    outcome = fields.Selection(list(display.OUTCOMES.items()), required=True)
    answers = fields.Json(prefetch=False)
    answers_html = fields.Html("Answers in Words", compute="_compute_answers_html", sanitize=False)
    flagged = fields.Boolean(help="An answer is missing or out of range, with a reason.")
    notes = fields.Text("Office Notes")
    customer_notes = fields.Text("Notes for the Customer")
    travel_hours = fields.Float("Travel")
    work_hours = fields.Float("Work")
    time_doubtful = fields.Boolean("Clock Was Wrong")
    time_corrected = fields.Boolean("Time Typed In")
    part_ids = fields.One2many("jobsheet.report.part", "report_id", "Parts")
    file_ids = fields.Many2many("jobsheet.file", string="Files")
    originals_to_come = fields.Integer(compute="_compute_originals_to_come")
    signed_by = fields.Char()
    signature_id = fields.Many2one("jobsheet.file", "Signature")
    not_signed_because = fields.Char()

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    def _payload(self) -> Payload:
        return Payload.model_validate_json(self.payload)

    def _headline(self) -> str:
        return str(self.env._("Field report: %s", display.outcome(self.env, self.outcome).lower()))

    def _compute_originals_to_come(self) -> None:
        for report in self:
            report.originals_to_come = report.file_ids._count_originals_to_come()

    def _compute_answers_html(self) -> None:
        for report in self:
            payload = report._payload()
            files = report.file_ids
            rows = transcript.answers(payload, report._form(), files)
            rows += transcript.signature(payload, files)
            report.answers_html = display.table(self.env, rows)

    def _form(self) -> Form:
        form: Form = self.sudo().version_id._form()
        return form

    def _all_notes(self) -> str:
        """Those of both kinds, for the firm's own people."""
        return "\n".join(text for text in (self.customer_notes, self.notes) if text)

    @api.model
    def _latest(self, assets: set[Asset], companies: models.Model) -> dict[Asset, models.Model]:
        """The last few reports on each of these assets that has any, newest first."""
        if not assets:
            return {}
        self.flush_model()
        query = SQL(
            """SELECT id, contact, asset FROM (
                   SELECT r.id, p.jobsheet_ref AS contact, r.asset,
                          row_number() OVER (PARTITION BY p.id, r.asset ORDER BY r.id DESC) AS age
                   FROM jobsheet_report r
                   JOIN fsm_order o ON o.id = r.order_id
                   LEFT JOIN res_partner p ON p.id = r.partner_id
                   WHERE r.asset = ANY(%s) AND o.company_id = ANY(%s)
               ) AS visits WHERE age <= %s ORDER BY id DESC""",
            [asset for _, asset in assets],
            companies.ids,
            VISITS,
        )
        found = self.env.execute_query_dict(query)
        rows = [row for row in found if (row["contact"], row["asset"]) in assets]
        ids: dict[Asset, list[int]] = defaultdict(list)
        for row in rows:
            ids[row["contact"], row["asset"]].append(row["id"])
        # Records that are prefetched together are read in one query.
        every_id = [row["id"] for row in rows]
        return {key: self.browse(some).with_prefetch(every_id) for key, some in ids.items()}


class ReportPart(models.Model):
    _name = "jobsheet.report.part"
    _description = "Part Claimed on a Report"

    report_id = fields.Many2one("jobsheet.report", required=True, index=True, ondelete="cascade")
    sku = fields.Char("SKU")
    name = fields.Char("Part", required=True)
    quantity = fields.Float(required=True)
    unit = fields.Char()


class TimeEvent(models.Model):
    _name = "jobsheet.time"
    _description = "Time Event"
    _rec_name = "activity"

    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="restrict")
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="restrict")
    activity = fields.Selection(list(display.ACTIVITIES.items()), required=True)
    at = fields.Datetime("Began", required=True, help="By the terminal's clock.")
    doubtful = fields.Boolean("Clock Was Wrong")

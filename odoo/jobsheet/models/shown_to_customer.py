"""What a customer is shown of a report, on the printed order and in the PDF that is emailed."""

import re

from markupsafe import Markup

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools import format_datetime

from ..odoo_internals import html_to_pdf
from ..sync import describe, display
from ..sync.text import to_html, to_text, without_paragraphs
from ..sync.transcript import Row
from ..wire import email
from ..wire.report import Report as Payload
from .access import require_dispatcher
from .copy import PENDING

PICTURE_PIXELS = 900
#: In base64, as an email has them. It stays under the 10 MB that many mail servers allow.
PICTURE_BYTES = 8 << 20


class Report(models.Model):
    _inherit = "jobsheet.report"

    copy_ids = fields.Many2many("jobsheet.copy", string="Emails", compute="_compute_copy_ids")

    def _compute_copy_ids(self) -> None:
        copies = self.env["jobsheet.copy"].search([("order_id", "in", self.order_id.ids)])
        by_report = copies.grouped(lambda copy: (copy.order_id, copy.report_uuid))
        for report in self:
            report.copy_ids = by_report.get((report.order_id, report.uuid), copies.browse())

    def _take_effect(self, previous: Payload | None) -> None:
        super()._take_effect(previous)
        self.copy_ids.filtered(lambda copy: copy.stage == "waiting")._wake_sender()

    def _customer_rows(self, *, notes_shown_in: str = "") -> list[Row]:
        """All that a customer sees of it, without the notes if that other text has them."""
        payload = self._payload().for_customer()
        if to_text(to_html(payload.customer_notes)) in to_text(notes_shown_in):
            payload = payload.model_copy(update={"customer_notes": ""})
        zone = self.env.user.tz or self.user_id.tz or self.company_id.partner_id.tz
        rows = [
            Row(self.env._("Technician"), self.user_id.name),
            Row(
                self.env._("Reported"),
                format_datetime(self.env, self.made_at, zone, "d MMM y, HH:mm"),
            ),
            Row(self.env._("Equipment"), self.asset),
            *display.report(payload, self._form(), self.file_ids),
        ]
        return display.shown([row for row in rows if row.kind != "geopoint"])

    def _unbroken_blocks(self, rows: list[Row]) -> list[list[Row]]:
        """Each row with the headings above it, so that no page ends with a heading."""
        blocks: list[list[Row]] = []
        for row in rows:
            if not blocks or not blocks[-1][-1].heading:
                blocks.append([])
            blocks[-1].append(row)
        return blocks

    def _customer_pictures(self) -> dict[str, bytes]:
        """By file id, in base64. The signature goes first, so that there is always room for it."""
        pictures = {}
        size = 0
        for file in self.signature_id | self.file_ids:
            if picture := file._scaled(PICTURE_PIXELS):
                size += len(picture)
                if size > PICTURE_BYTES:
                    break
                pictures[file.uuid] = picture
        return pictures

    def _customer_pdf(self) -> bytes:
        values = {"report": self, "site": describe.site(self.location_id)}
        return html_to_pdf(self.env, self.env["ir.qweb"]._render("jobsheet.copy_page", values))

    def _pdf_name(self) -> str:
        return re.sub(r"[^\w.-]+", "-", self.order_id.name) + ".pdf"

    def jobsheet_send_copy(self, to: str) -> None:
        """Queues an email of the customer's copy."""
        self.ensure_one().check_access("read")
        require_dispatcher(self.env)
        to = to.strip()
        if not email.is_address(to):
            raise UserError(self.env._("Give one email address, such as name@example.com."))
        if any(it.stage in PENDING and it.email_to.lower() == to.lower() for it in self.copy_ids):
            raise UserError(self.env._("A copy for %s is waiting already.", to))
        values = {"order_id": self.order_id.id, "report_uuid": self.uuid, "email_to": to}
        self.env["jobsheet.copy"].sudo().create(values | {"user_id": self.env.uid})._wake_sender()


class Order(models.Model):
    _inherit = "fsm.order"

    def _jobsheet_printed_resolution(self) -> Markup:
        """Without the office's notes, which release 0.1.0 put there."""
        reports = self.sudo().jobsheet_report_ids
        for_office = {to_text(to_html(it.notes)) for it in reports if it.notes}
        for_customer = {to_text(to_html(it.customer_notes)) for it in reports if it.customer_notes}
        # Odoo has sanitised the field, and taking paragraphs out keeps it so.
        return Markup(without_paragraphs(self.resolution, for_office - for_customer) or "")


class CopyDialog(models.TransientModel):
    _name = "jobsheet.copy.dialog"
    _description = "Email a Customer's Copy"

    report_id = fields.Many2one("jobsheet.report", required=True, ondelete="cascade")
    email_to = fields.Char("To", compute="_compute_email_to", readonly=False, store=True)

    @api.depends("report_id")
    def _compute_email_to(self) -> None:
        for dialog in self:
            dialog.email_to = dialog.report_id.partner_id.email_normalized

    def action_send(self) -> None:
        self.report_id.jobsheet_send_copy(self.email_to or "")


class Company(models.Model):
    _inherit = "res.company"

    def _jobsheet_logo(self) -> bytes | None:
        """In base64. Odoo's stand-in, which reads "Your logo", is not one."""
        return None if self.uses_default_logo else self.logo or None

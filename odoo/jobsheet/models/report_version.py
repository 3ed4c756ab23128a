"""Amended reports. A report's record holds the version that counts, and keeps those before it."""

from itertools import pairwise

from markupsafe import Markup

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.fields import Command
from odoo.tools import format_datetime

from ..rules.submit_report import SubmitReport
from ..sync import display, report_changes
from ..sync.parameters import retention_days
from ..sync.text import printable, to_html
from ..wire import limits
from ..wire.report import Report as Payload
from .access import require_dispatcher
from .chatter import Post

#: What an earlier version keeps of the report's record, under the same names.
KEPT = ("version_number", "amended_at", "amendment_reason", "payload", "version_id", "file_ids")


def _text(version: models.Model) -> report_changes.ReportText:
    """The text of a report's record, or of an earlier version."""
    own = version.sudo()
    payload = Payload.model_validate_json(own.payload)
    return report_changes.text_of(payload, own.version_id._form(), own.file_ids)


def _changes(old: models.Model, new: models.Model) -> Markup:
    changes = report_changes.between(_text(old), _text(new))
    reason = Markup("<p>%s</p>") % printable(new.amendment_reason) if new.amendment_reason else ""
    return reason + report_changes.table(new.env, changes)


class EarlierVersion(models.Model):
    _name = "jobsheet.report.version"
    _description = "Earlier Version of a Field Report"
    _order = "id"
    _rec_name = "version_number"

    report_id = fields.Many2one("jobsheet.report", required=True, index=True, ondelete="cascade")
    version_number = fields.Integer("Version", required=True)
    amended_at = fields.Datetime("Amended")
    amendment_reason = fields.Char("Reason")
    payload = fields.Text(required=True, prefetch=False)
    version_id = fields.Many2one("jobsheet.form.version", "Form Version", ondelete="restrict")
    file_ids = fields.Many2many("jobsheet.file", string="Files")
    content_html = fields.Html("As It Was", compute="_compute_content_html", sanitize=False)

    def _compute_content_html(self) -> None:
        for version in self:
            payload = Payload.model_validate_json(version.payload)
            rows = display.report(payload, version.sudo().version_id._form(), version.file_ids)
            version.content_html = display.table(self.env, rows)


class Report(models.Model):
    _inherit = "jobsheet.report"

    version_number = fields.Integer("Version", default=1, required=True, aggregator=None)
    amended_at = fields.Datetime("Amended", help="By the terminal's clock.")
    amendment_reason = fields.Char("Reason for Amending")
    earlier_ids = fields.One2many("jobsheet.report.version", "report_id", "Earlier Versions")
    changes_html = fields.Html("Amendments", compute="_compute_changes_html", sanitize=False)
    to_amend = fields.Text("Returned to Be Amended")

    _returned_index = models.Index("(user_id) WHERE to_amend IS NOT NULL")

    def _replace_version(self, values: dict[str, object]) -> models.Model:
        kept = self._convert_to_write({name: self[name] for name in KEPT})
        self.earlier_ids.create(kept | {"report_id": self.id})
        self.write({"part_ids": [Command.clear()], "to_amend": False})
        self.write(values)
        return self

    def _put_on_orders(self) -> None:
        """Gives each report's order its files, and a note in the chatter."""
        note = self.env.ref("mail.mt_note")
        posts = []
        for report in self:
            files = report.file_ids | report.file_ids.original_id
            files.filtered(lambda file: not file.order_id).order_id = report.order_id
            link = Markup("<p>%s</p>") % report._get_html_link(report._headline())
            text = report._last_changes() if report.earlier_ids else to_html(report._all_notes())
            new_files = report.file_ids - report.earlier_ids.file_ids
            values = {"body": link + text, "attachment_ids": new_files.attachment_id.ids}
            posts.append(Post(report.order_id, values | {"subtype_id": note.id}))
        self.env["fsm.order"]._jobsheet_post_all(posts)

    def _take_effect(self, previous: Payload | None) -> None:
        """Called for each version that comes to count. Other addons extend it.

        What `previous` brought about has happened already, so only the difference is due. Any
        version may be the first to count.
        """

    def _headline(self) -> str:
        headline: str = super()._headline()
        if self.version_number == 1:
            return headline
        return str(self.env._("%s (amended, version %s)", headline, self.version_number))

    def _last_changes(self) -> Markup:
        return _changes(self.earlier_ids[-1], self)

    def _compute_changes_html(self) -> None:
        for report in self:
            sections = []
            for old, new in pairwise([*report.earlier_ids, report]):
                when = format_datetime(self.env, new.amended_at, dt_format="short")
                title = self.env._("Version %s", new.version_number)
                heading = Markup('<h5>%s <small class="text-muted">%s</small></h5>') % (title, when)
                sections.append(heading + _changes(old, new))
            report.changes_html = Markup().join(reversed(sections))

    def action_return(self, note: str) -> None:
        """Asks the technician for an amendment. The report counts as it is until that comes."""
        self.check_access("read")
        require_dispatcher(self.env)
        if not note.strip() or len(note) > limits.TEXT_CHARS:
            raise UserError(
                self.env._(
                    "Tell the technician what to amend, in at most %s characters.",
                    limits.TEXT_CHARS,
                )
            )
        days = retention_days(self.env)
        for report in self.sudo():
            received = report.earlier_ids[-1:].create_date or report.create_date
            if (fields.Datetime.now() - received).days >= days:
                raise UserError(
                    self.env._(
                        "Terminals keep a report for %s days, so this can no longer be amended.",
                        days,
                    )
                )
            report.to_amend = note.strip()
            returned = self.env._("Field report returned to %s: ", report.user_id.name)
            report.order_id.message_post(body=returned + note, subtype_xmlid="mail.mt_note")

    @api.model
    def _restore_return(self, entry: models.Model, note: str) -> None:
        """Puts back a return that a restore has lost, if the entry's version still counts."""
        if entry and note:
            lost = [("command_uuid", "=", entry.uuid), ("to_amend", "=", False)]
            self.search(lost).to_amend = note[: limits.TEXT_CHARS]


class LedgerEntry(models.Model):
    _inherit = "jobsheet.command"

    amends_html = fields.Html("Would Change", compute="_compute_amends_html", sanitize=False)

    def _compute_amends_html(self) -> None:
        """What accepting the entry would change, if another version of its report is accepted."""
        for entry in self:
            entry.amends_html = False
            rule = entry._read_command()
            if not isinstance(rule, SubmitReport) or entry.effective:
                continue
            filed = rule.stored_report.with_env(self.env)._filtered_access("read")
            if filed and filed.user_id == entry.user_id:
                form = rule._form_version()._form()
                sent = report_changes.text_of(rule.report, form, rule.files())
                changes = report_changes.between(_text(filed), sent)
                entry.amends_html = report_changes.table(self.env, changes)

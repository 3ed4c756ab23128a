"""The queue of customers' copies, which is also the record of those that went.

A copy is committed as `sending` before the mail server can take it, and only a `waiting` one is
ever tried. So whatever hides the mail server's answer leaves it `uncertain`, never sent twice.
"""

from datetime import timedelta
from email.message import EmailMessage
from uuid import uuid4

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools import formataddr

from ..odoo_internals import build_email, has_mail_server
from ..sync import smtp
from ..sync.parameters import retention_days
from ..sync.pending import Pending
from ..sync.technician import Technician
from ..sync.text import printable
from ..wire import limits
from ..wire.outcomes import compact
from ..wire.requests import RecalledCopy
from .access import require_dispatcher

STAGES = [
    ("waiting", "Waiting"),
    ("sending", "Sending"),
    ("sent", "Emailed"),
    ("failed", "Not Sent"),
    ("uncertain", "May Have Gone"),
    ("cancelled", "Cancelled"),
]
STATES = [*STAGES, ("awaiting_report", "Awaits Its Report"), ("no_mail_server", "No Mail Server")]
PENDING = ("waiting", "sending")
LONGEST_PAUSE_SECONDS = 15 * 60
#: About five days of pauses, which is how long mail servers themselves go on trying.
MOST_ATTEMPTS = 500


class Copy(models.Model):
    _name = "jobsheet.copy"
    _description = "Email of a Customer's Copy"
    _order = "id desc"
    _rec_name = "email_to"

    #: That of the command that asked for it, unless the office did.
    uuid = fields.Char(required=True, default=lambda _: str(uuid4()))
    user_id = fields.Many2one("res.users", "Asked By", required=True, index=True)
    order_id = fields.Many2one("fsm.order", required=True, index=True, ondelete="cascade")
    report_uuid = fields.Char("Report ID", required=True, index=True)
    #: It waits for this version of the report, or a later one.
    version_number = fields.Integer(default=1)
    email_to = fields.Char("To", required=True)
    stage = fields.Selection(STAGES, required=True, default="waiting", index=True)
    state = fields.Selection(STATES, compute="_compute_state", compute_sudo=True)
    detail = fields.Char("Last Failure")
    attempts = fields.Integer()
    next_at = fields.Datetime("Next Attempt", required=True, default=fields.Datetime.now)

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    def _report(self) -> models.Model:
        """Empty until it is accepted."""
        return self.order_id.jobsheet_report_ids.filtered(
            lambda it: it.uuid == self.report_uuid and it.version_number >= self.version_number
        )

    @api.depends("stage", "order_id.jobsheet_report_ids")
    def _compute_state(self) -> None:
        can_send = has_mail_server(self.env)
        for copy in self:
            if copy.stage != "waiting":
                copy.state = copy.stage
            elif not copy._report():
                copy.state = "awaiting_report"
            else:
                copy.state = "waiting" if can_send else "no_mail_server"

    def action_cancel(self) -> None:
        self.check_access("read")
        require_dispatcher(self.env)
        if any(copy.stage != "waiting" for copy in self):
            raise UserError(self.env._("That copy is no longer waiting."))
        self.sudo().stage = "cancelled"

    @api.model
    def _offer(self, technician: Technician, pending: Pending) -> None:
        """Adds to a pull what has become of the technician's copies."""
        since = fields.Datetime.now() - timedelta(days=retention_days(self.env))
        recent = ["|", ("stage", "in", PENDING), ("write_date", ">=", since)]
        copies = self.search([("user_id", "=", technician.user.id), *recent], order="id")
        pending.forget_others("copies", set(copies.mapped("uuid")))
        for copy in copies:
            state = "waiting" if copy.state == "sending" else copy.state
            status = compact(command_id=copy.uuid, state=state, detail=copy.detail)
            pending.offer("copies", copy.uuid, status)

    @api.model
    def _take_recalled(self, user: models.Model, recalled: RecalledCopy, *, is_new: bool) -> None:
        """Takes a terminal's word for a copy after a restore. That can never cause an email."""
        own = [("uuid", "=", str(recalled.command_id)), ("user_id", "=", user.id)]
        copy = self.search([*own, ("stage", "in", ("waiting", "uncertain"))])
        if recalled.state in ("sent", "failed", "cancelled"):
            copy.write({"stage": recalled.state, "detail": _brief(recalled.detail)})
        elif is_new:
            # The database that was lost may have sent it.
            copy.stage = "uncertain"

    def _wake_sender(self) -> None:
        if self:
            self.env.ref("jobsheet.send_copies").sudo()._trigger(min(self.mapped("next_at")))

    @api.model
    def _send_due(self) -> None:
        """The scheduled action. It never runs twice at once, so any `sending` was interrupted."""
        self.search([("stage", "=", "sending")]).stage = "uncertain"
        waiting = [("stage", "=", "waiting"), ("next_at", "<=", fields.Datetime.now())]
        due = self.search(waiting, order="next_at, id").filtered(lambda it: it.state == "waiting")
        for done, copy in enumerate(due, 1):
            copy.invalidate_recordset()
            if copy.stage == "waiting":
                copy.with_company(copy.order_id.company_id)._attempt()
            if not self.env["ir.cron"]._commit_progress(1, remaining=len(due) - done):
                return

    def _attempt(self) -> None:
        report = self._report()
        try:
            pdf = report._customer_pdf()
            message = self._message(report, pdf)
        except UserError as error:
            self._end_attempt(smtp.Result("waiting", str(error)))
            return
        self._end_attempt(smtp.send(self.env, message, self._begin_handover))
        # Nothing that could go wrong in the chatter may undo the record that it went.
        self.env.cr.commit()
        if self.stage != "waiting":
            self._tell_office(report, pdf)

    def _message(self, report: models.Model, pdf: bytes) -> EmailMessage:
        company = self.env.company
        sender = company.partner_id.email_normalized or company.default_from_email
        if not sender:
            raise UserError(self.env._("The company has no email address to send from."))
        subject = self.env._("Job report %s", self.order_id.name)
        return build_email(
            self.env,
            email_from=formataddr((company.name, sender)),
            email_to=[self.email_to],
            subject=" ".join(printable(subject).split()),
            body=self.env["ir.qweb"]._render("jobsheet.copy_email", {"report": report}),
            subtype="html",
            attachments=[(report._pdf_name(), pdf, "application/pdf")],
            # If a copy should ever go twice, mail programs can tell that it is one message.
            message_id=f"<{self.uuid}@{sender.rpartition('@')[2]}>",
        )

    def _begin_handover(self) -> None:
        """The commit fails if the copy has been cancelled meanwhile."""
        self.stage = "sending"
        self.env.cr.commit()

    def _end_attempt(self, result: smtp.Result) -> None:
        attempts = self.attempts + 1
        is_given_up = result.stage == "waiting" and attempts >= MOST_ATTEMPTS
        pause = timedelta(seconds=min(2**attempts, LONGEST_PAUSE_SECONDS))
        self.write(
            {
                "stage": "failed" if is_given_up else result.stage,
                "detail": _brief(result.cause),
                "attempts": attempts,
                "next_at": fields.Datetime.now() + pause,
            }
        )
        self.filtered(lambda copy: copy.stage == "waiting")._wake_sender()

    def _tell_office(self, report: models.Model, pdf: bytes) -> None:
        if self.stage == "sent":
            body = self.env._("The customer's copy was emailed to %s.", self.email_to)
        elif self.stage == "failed":
            body = self.env._("The customer's copy could not be emailed to %s.", self.email_to)
        else:
            body = self.env._("The customer's copy may not have reached %s.", self.email_to)
        self.order_id.message_post(
            body=f"{body} {self.detail or ''}".strip(),
            attachments=[(report._pdf_name(), pdf)],
            subtype_xmlid="mail.mt_note",
        )


def _brief(cause: str) -> str:
    return " ".join(printable(cause).split())[: limits.LINE_CHARS]

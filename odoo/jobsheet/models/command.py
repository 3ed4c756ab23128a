"""The ledger: one row for each command that has a final answer. Its refusals are the review list.

The unique id is what makes a command apply once, so rows are never deleted.
"""

import json
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.fields import Domain

from ..rules.rule import Rule
from ..rules.submit_report import SubmitReport
from ..rules.table import read_command, rules_of
from ..sync import checklist, describe, display, judge
from ..sync.technician import Technician
from ..sync.text import storable
from ..sync.transcript import Row
from ..wire.commands import Envelope
from ..wire.outcomes import REASONS, Json, Refusal
from .access import require_dispatcher

UNREADABLE = "unknown"
RULINGS = [("returned", "Returned"), ("accepted", "Accepted"), ("dismissed", "Dismissed")]
UNDECIDED = ("open", "returned")
#: How much of an unreadable command the office is shown. The row keeps it all.
SHOWN_CHARS = 5_000


class LedgerEntry(models.Model):
    _name = "jobsheet.command"
    _description = "Work from a Terminal"
    _order = "id desc"

    uuid = fields.Char("Command ID", required=True)
    digest = fields.Char(required=True)
    body = fields.Text(required=True, prefetch=False)
    receipt = fields.Text(required=True, prefetch=False)
    device_id = fields.Many2one("jobsheet.device", "Terminal", required=True, ondelete="restrict")
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="restrict")
    company_id = fields.Many2one("res.company", required=True)
    #: A float, since Odoo's integers end at half of the range.
    sequence = fields.Float()
    made_at = fields.Datetime("Made", help="By the terminal's clock.")
    kind = fields.Selection("_kinds", "Work", required=True)
    record_ref = fields.Char(index=True)
    replaces = fields.Char(index="btree_not_null")
    order_id = fields.Many2one("fsm.order", index="btree_not_null")
    partner_id = fields.Many2one("res.partner", "Contact", index="btree_not_null")
    verdict = fields.Selection(
        [("accepted", "Accepted"), ("conflict", "Conflict"), ("rejected", "Rejected")],
        required=True,
    )
    reason = fields.Selection(list(REASONS.items()))
    detail = fields.Char()
    state = fields.Selection(
        [("open", "To Review"), *RULINGS, ("superseded", "Superseded")], index="btree_not_null"
    )
    ruling = fields.Selection(RULINGS, index="btree_not_null")
    note = fields.Text("Note to the Technician")
    carried_by_id = fields.Many2one("res.users", "Imported from a Bundle By")
    ruled_by_id = fields.Many2one("res.users", "Decided By")
    ruled_at = fields.Datetime("Decided")
    effective = fields.Boolean(compute="_compute_effective")
    subject = fields.Char("About", compute="_compute_subject")
    file_ids = fields.Many2many("jobsheet.file", string="Files", compute="_compute_sides")
    theirs_html = fields.Html("Technician's Side", compute="_compute_sides", sanitize=False)
    ours_html = fields.Html("Office's Side", compute="_compute_sides", sanitize=False)
    changes_html = fields.Html("Changes", compute="_compute_changes", sanitize=False)
    activities_left = fields.Char(compute="_compute_changes")

    _uuid_unique = models.Constraint("UNIQUE (uuid)")
    _sequence_index = models.Index("(device_id, sequence)")

    @api.model
    def _kinds(self) -> list[tuple[str, str]]:
        known = [(name, self.env._(rule.label)) for name, rule in rules_of(self.env).items()]
        return [*known, (UNREADABLE, self.env._("Unreadable"))]

    @api.depends("verdict", "state")
    def _compute_effective(self) -> None:
        for entry in self:
            entry.effective = "accepted" in (entry.verdict, entry.state)

    def _compute_subject(self) -> None:
        for entry in self:
            own = entry.sudo()
            subject = own.order_id.name or own.partner_id.name
            if not subject and own.record_ref:
                subject = self.env["jobsheet.sent.work"]._job(own.record_ref).get("number")
            if not subject and (rule := entry._read_command()):
                subject = rule.subject()
            entry.subject = subject

    def _compute_display_name(self) -> None:
        labels = dict(self._kinds())
        for entry in self:
            # The addon that took its kind may have been uninstalled.
            label = labels.get(entry.kind, entry.kind)
            entry.display_name = " · ".join(filter(None, (label, entry.subject)))

    def _compute_sides(self) -> None:
        for entry in self:
            rule = entry._read_command()
            files = self.env["jobsheet.file"]._owned_by(
                entry.user_id, rule.file_ids() if rule else []
            )
            entry.file_ids = files
            raw = [Row(self.env._("As it arrived"), entry.body[:SHOWN_CHARS])]
            theirs = rule.describe(files) if rule else raw
            entry.theirs_html = display.table(self.env, theirs)
            order = entry.order_id._filtered_access("read")
            partner = entry.partner_id._filtered_access("read")
            ours = display.record(order.sudo(), partner.sudo())
            entry.ours_html = display.table(self.env, ours)

    def _compute_changes(self) -> None:
        """What became of its record since the terminal got it, and what is left to do."""
        for entry in self:
            entry.activities_left = False
            changes = json.loads(entry.receipt).get("changes", [])
            rule = entry._read_command()
            order = entry.order_id._filtered_access("read").sudo()
            if isinstance(rule, SubmitReport) and order and not entry.amends_html:
                revision = rule.command.base_revision or describe.FIRST_REVISION
                # The order may have changed again since the report was refused.
                changes = self.env["jobsheet.sent.work"]._changes(order, revision) or changes
                if rule.payload.outcome == "completed" and describe.is_open(order):
                    left = checklist.left_to_do(order, rule.payload.answers)
                    entry.activities_left = ", ".join(left.mapped("name"))
            may_read = order or entry.partner_id._filtered_access("read")
            entry.changes_html = display.changes(order, changes if may_read else [])

    def _read_command(self) -> Rule[Any] | None:
        try:
            return read_command(Technician(self.user_id), self.body)
        except Refusal:
            return None

    def _has_same_payload(self, other: Rule[Any]) -> bool:
        rule = self._read_command()
        return rule is not None and rule.name == other.name and rule.payload == other.payload

    @api.model
    def _sent_by(self, user: models.Model, **values: object) -> models.Model:
        domain = Domain.AND(Domain(name, "=", str(value)) for name, value in values.items())
        return self.search(domain & Domain("user_id", "=", user.id))

    @api.model
    def _versions(self, user: models.Model, origin: object) -> models.Model:
        """A command and its corrections, which all name it."""
        return self._sent_by(user, uuid=origin) | self._sent_by(user, replaces=origin)

    @api.model
    def _add(self, device: models.Model, judged: list[judge.Judged]) -> None:
        rows = [self._values(device, it) for it in judged]
        sequences = [row["sequence"] for row in rows if "sequence" in row]
        twins = [("device_id", "=", device.id), ("sequence", "in", sequences)]
        has_twins = len(set(sequences)) < len(sequences)
        if not device.cloned and (has_twins or self.search_count(twins, limit=1)):
            device.cloned = True
        refs = [row["record_ref"] for row in rows if "record_ref" in row]
        in_review = self.search([("record_ref", "in", refs), ("state", "in", UNDECIDED)])
        contested = set(in_review.mapped("record_ref"))
        for entry in self.create(rows):
            if entry.replaces or entry.record_ref in contested:
                entry._supersede()

    @api.model
    def _values(self, device: models.Model, judged: judge.Judged) -> Json:
        raw, envelope, record, answer = judged
        user = device.user_id
        values = {
            "uuid": raw.id,
            "digest": raw.digest,
            "body": raw.text,
            "receipt": json.dumps(answer),
            "device_id": device.id,
            "user_id": user.id,
            "company_id": (record and record.company_id.id) or user.company_id.id,
            "kind": UNREADABLE,
            "verdict": answer["verdict"],
            "reason": answer.get("reason"),
            "detail": storable(answer.get("detail")),
        }
        if record:
            values["order_id" if record._name == "fsm.order" else "partner_id"] = record.id
        if envelope:
            values |= _envelope_values(self.env, envelope)
        rule = rules_of(self.env).get(values["kind"])
        if answer["verdict"] != "accepted" and (rule is None or rule.goes_to_review):
            values["state"] = "superseded" if answer["reason"] == "superseded" else "open"
        return values

    def _supersede(self) -> None:
        """Takes out of review what this entry corrects or amends, and rivals of accepted work."""
        chain = self._versions(self.user_id, self.replaces) if self.replaces else self.browse()
        older = chain.filtered(lambda it: it.uuid == self.replaces or it.sequence < self.sequence)
        rule = self._read_command() if self.kind != UNREADABLE else None
        if rule and rule.work_id():
            in_review = [("record_ref", "=", self.record_ref), ("state", "in", UNDECIDED)]
            others = self.search([("user_id", "=", self.user_id.id), *in_review]) - self
            newest = rule.work_version() if self.effective else rule.work_version() - 1
            older |= others.filtered(lambda other: other._is_version_of(rule.work_id(), newest))
        older.filtered(lambda entry: entry.state in UNDECIDED).state = "superseded"

    def _is_version_of(self, work_id: object, newest: int) -> bool:
        rule = self._read_command()
        return rule is not None and rule.work_id() == work_id and rule.work_version() <= newest

    @api.model
    def _uploads_in_review(self) -> list[str]:
        kinds = [name for name, rule in rules_of(self.env).items() if rule.stores_file]
        entries = self.search([("kind", "in", kinds), ("state", "in", UNDECIDED)])
        rules = (entry._read_command() for entry in entries)
        return [name for rule in rules if rule for name in rule.file_ids()]

    def action_accept(self) -> None:
        """Applies the work after all, in the order in which it arrived."""
        for entry in self.sorted("id"):
            entry._accept()

    def _accept(self, office_values: dict[str, object] | None = None) -> None:
        own = self.sudo()
        self._decide("accepted")
        try:
            rule = read_command(Technician(own.user_id), own.body)
        except Refusal as refusal:
            raise UserError(self.env._("It cannot be applied: %s", str(refusal))) from refusal
        others = own._versions(own.user_id, own.replaces or own.uuid) - own
        # Work with an id of its own replaces its accepted version. Other work would happen twice.
        if not rule.work_id() and others.filtered("effective"):
            raise UserError(self.env._("Another version of this is already accepted."))
        if self.order_id:
            self.order_id.check_access("write")
        rule.office_values = office_values
        judge.accept(rule)
        own._supersede()

    def action_dismiss(self) -> None:
        self._decide("dismissed")

    def action_return(self, note: str) -> None:
        """Sends the work back to be corrected."""
        if not note.strip():
            raise UserError(self.env._("Tell the technician what to correct."))
        self._decide("returned", note)

    def _decide(self, ruling: str, note: str = "") -> None:
        self.check_access("read")
        require_dispatcher(self.env)
        for entry in self:
            entry.sudo().device_id._lock_technician()
            if entry.state not in UNDECIDED:
                raise UserError(self.env._("%s is no longer in review.", entry.display_name))
        decided = {"ruled_by_id": self.env.uid, "ruled_at": fields.Datetime.now()}
        self.sudo().write(decided | {"state": ruling, "ruling": ruling, "note": note})

    def _restore_ruling(self, ruling: str, note: str) -> None:
        """Puts back a ruling that a restore has lost. A terminal cannot restore an acceptance."""
        dismisses = ruling == "dismissed" and self.state in UNDECIDED
        returns = ruling == "returned" and self.state == "open"
        if dismisses or returns:
            self.write({"state": ruling, "ruling": ruling, "note": note, "ruled_by_id": False})


def _envelope_values(env: api.Environment, envelope: Envelope) -> Json:
    return {
        "kind": envelope.command_type if envelope.command_type in rules_of(env) else UNREADABLE,
        "sequence": envelope.sequence,
        "made_at": envelope.made_at,
        "record_ref": str(envelope.record_ref),
        "replaces": envelope.replaces and str(envelope.replaces),
    }


class ReturnDialog(models.TransientModel):
    _name = "jobsheet.return.dialog"
    _description = "Return Work to a Technician"

    note = fields.Text("What to Correct", required=True)

    def action_return(self) -> None:
        """It is opened from the review list, or from accepted reports."""
        is_report = self.env.context.get("active_model") == "jobsheet.report"
        model = self.env["jobsheet.report" if is_report else "jobsheet.command"]
        model.browse(self.env.context.get("active_ids")).action_return(self.note)

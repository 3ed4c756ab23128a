"""What a period of attendance holds for terminals."""

from typing import Any

from odoo import fields, models
from odoo.addons.jobsheet.sync.describe import rfc3339
from odoo.addons.jobsheet.wire.outcomes import compact

TERMINAL = [("jobsheet", "Field Terminal")]


class Attendance(models.Model):
    _name = "hr.attendance"
    _inherit = ["hr.attendance", "jobsheet.referenced"]

    in_mode = fields.Selection(selection_add=TERMINAL, ondelete={"jobsheet": "set default"})
    out_mode = fields.Selection(selection_add=TERMINAL, ondelete={"jobsheet": "set default"})
    jobsheet_for_break = fields.Boolean("Ended by a Break", readonly=True)
    jobsheet_doubtful = fields.Boolean("Terminal's Clock Was Wrong", readonly=True)
    jobsheet_checked = fields.Boolean(
        "Length Checked", help="A person has given or confirmed the check-out, however late it is."
    )
    jobsheet_reason = fields.Char("Corrected Because")

    def write(self, vals: dict[str, Any]) -> bool:
        """A time that the office types is no longer in doubt. Every way of clocking sets a mode."""
        is_typed = vals.keys().isdisjoint({"out_mode", "jobsheet_checked"})
        if is_typed and "check_in" in vals:
            vals = vals | {"jobsheet_doubtful": False}
        if is_typed and vals.get("check_out"):
            vals = vals | {"jobsheet_doubtful": False, "jobsheet_checked": True}
        return bool(super().write(vals))

    def _jobsheet_describe(self) -> dict[str, Any]:
        described: dict[str, Any] = compact(
            id=self.jobsheet_ref,
            began_at=rfc3339(self.check_in),
            ended_at=self.check_out and rfc3339(self.check_out),
            for_break=self.jobsheet_for_break,
            doubtful=self.jobsheet_doubtful,
            checked=self.jobsheet_checked,
            reason=self.jobsheet_reason,
        )
        return described

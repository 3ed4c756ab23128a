"""Offers terminals the clock, and sends them the technician's attendance as Odoo has it."""

from datetime import timedelta
from typing import Any

from odoo import api, fields, models
from odoo.addons.jobsheet.sync.parameters import retention_days
from odoo.addons.jobsheet.sync.pending import Pending
from odoo.addons.jobsheet.sync.technician import Technician
from odoo.fields import Domain

from ..record_attendance import RecordAttendance


class Extension(models.AbstractModel):
    _inherit = "jobsheet.extension"

    @api.model
    def _rules(self) -> dict[str, Any]:
        return {**super()._rules(), RecordAttendance.name: RecordAttendance}

    @api.model
    def _offer_changes(self, technician: Technician, pending: Pending) -> None:
        super()._offer_changes(technician, pending)
        attendances = technician.system["hr.attendance"]
        # Odoo marks an absence with a technical attendance of one second.
        theirs = Domain("employee_id.user_id", "=", technician.user.id)
        theirs &= Domain("in_mode", "!=", "technical")
        oldest = fields.Datetime.now() - timedelta(days=retention_days(self.env))
        held = set(pending.held["attendance"])
        wanted = Domain("check_out", "=", False) | Domain("check_out", ">=", oldest)
        found = attendances.search(theirs & (wanted | Domain("jobsheet_ref", "in", list(held))))
        for attendance in found:
            pending.offer("attendance", attendance.jobsheet_ref, attendance._jobsheet_describe())
        for ref in sorted(held - set(found.mapped("jobsheet_ref"))):
            pending.remove("attendance", ref)
        # The terminal drops old periods by itself, once it has their last state.
        aged = set((found - found.filtered_domain(wanted)).mapped("jobsheet_ref"))
        aged -= {change.key for change in pending.changes}
        pending.forget_others("attendance", held - aged)

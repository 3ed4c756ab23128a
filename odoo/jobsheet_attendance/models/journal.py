"""What a technician's attendance depends on."""

from odoo import api, models
from odoo.addons.jobsheet.sync.dependencies import Watch

WATCHES = [
    Watch("hr_attendance", "attendance", "employee_id"),
    Watch("hr_employee", "own", "user_id", columns=("user_id", "active")),
]
CONSEQUENCE = """
    SELECT user_id, 'own', NULL FROM hr_employee
    JOIN entry ON record_id = id AND topic = 'attendance' WHERE user_id IS NOT NULL"""


class Journal(models.AbstractModel):
    _inherit = "jobsheet.journal"

    @api.model
    def _watches(self) -> list[Watch]:
        return [*super()._watches(), *WATCHES]

    @api.model
    def _consequences(self) -> list[str]:
        return [*super()._consequences(), CONSEQUENCE]

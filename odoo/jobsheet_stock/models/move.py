"""Stock moves: the report that made one, and the questions that a later one answers."""

from odoo import api, fields, models


class Move(models.Model):
    _inherit = "stock.move"

    jobsheet_report_id = fields.Many2one(
        "jobsheet.report", "Field Report", index="btree_not_null", copy=False, readonly=True
    )

    @api.depends("jobsheet_report_id")
    def _compute_reference(self) -> None:
        super()._compute_reference()
        for move in self.filtered("jobsheet_report_id"):
            move.reference = move.origin

    def _action_done(self, cancel_backorder: bool = False) -> models.Model:
        done = super()._action_done(cancel_backorder=cancel_backorder)
        self.env["jobsheet.stock.discrepancy"].sudo()._settle_by(done.sudo())
        return done

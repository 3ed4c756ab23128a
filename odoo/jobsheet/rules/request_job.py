"""A follow-up that is left to the office to assign. It never was the technician's."""

from odoo import models

from .create_job import CreateJob


class RequestJob(CreateJob):
    name = "request_job"
    label = "Follow-up to Assign"

    def _worker(self) -> models.Model:
        return self.technician.workers.browse()

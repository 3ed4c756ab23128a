"""A follow-up that is left to the office to assign. It never was the technician's."""

from odoo import models

from ..sync.labels import _lt
from .create_job import CreateJob


class RequestJob(CreateJob):
    name = "request_job"
    label = _lt("Follow-up to Assign")

    def _worker(self) -> models.Model:
        return self.technician.workers.browse()

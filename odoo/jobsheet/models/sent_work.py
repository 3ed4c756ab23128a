"""What each revision of a job said when a terminal was sent it.

A conflict and review show it beside the order as it is now. It names orders by ref and number, so
it also says what a deleted order was.
"""

import json
from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

from ..sync import describe
from ..sync.text import storable
from ..wire.outcomes import Json, changed_field

#: The fields of a job that its revision stands for, by their names in a refusal's `changes`.
WORK = {"instructions": "description", "site": "address", "asset": "asset", "form": "form"}
KEPT = ("number", *WORK.values())
LIFE = timedelta(days=365)


class SentWork(models.Model):
    _name = "jobsheet.sent.work"
    _description = "Job as It Was Sent"
    _log_access = False
    _order = "id desc"

    ref = fields.Char(required=True)
    revision = fields.Char(required=True)
    job = fields.Json(required=True)
    sent_at = fields.Datetime(required=True)

    _revision_unique = models.Constraint("UNIQUE (ref, revision)")

    @api.model
    def _record(self, jobs: list[Json]) -> None:
        """A first pull can have thousands of jobs, so no records are built."""
        if not jobs:
            return
        rows = [
            {
                "ref": job["ref"],
                "revision": job["revision"],
                "job": {name: job.get(name, "") for name in KEPT},
            }
            for job in jobs
        ]
        insert = """INSERT INTO jobsheet_sent_work (ref, revision, job, sent_at)
                    SELECT ref, revision, job, %s
                    FROM jsonb_to_recordset(%s::jsonb) AS sent(ref text, revision text, job jsonb)
                    ON CONFLICT (ref, revision) DO UPDATE SET job = excluded.job
                    WHERE jobsheet_sent_work.job <> excluded.job"""
        query = SQL(insert, fields.Datetime.now(), json.dumps(rows))
        self.env.cr.execute(query, log_exceptions=False)

    @api.model
    def _job(self, ref: str, revision: str | None = None) -> Json:
        """That revision of the job, or with none its last. Empty if it was never sent."""
        domain = [("ref", "=", ref)] + ([("revision", "=", revision)] if revision else [])
        return dict(self.sudo().search(domain, limit=1).job or {})

    @api.model
    def _changes(self, order: models.Model, revision: str) -> list[Json]:
        """How the order's work differs from that revision. Empty if that was never sent."""
        sent = self._job(order.jobsheet_ref, storable(revision))
        [now] = describe.jobs(order)
        if not sent or now["revision"] == revision:
            return []
        return [
            changed_field(name, sent[key], now.get(key, ""))
            for name, key in WORK.items()
            if sent[key] != now.get(key, "")
        ]

    @api.autovacuum
    def _gc_sent_work(self) -> None:
        self.search([("sent_at", "<", fields.Datetime.now() - LIFE)]).unlink()

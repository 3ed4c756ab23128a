"""A shop with two technicians, and terminals that speak to it over HTTP."""

import json
from hashlib import sha256
from io import BytesIO
from uuid import uuid4

from PIL import Image

from odoo.fields import Command
from odoo.tests import HttpCase, new_test_user

from ..sync.pending import Holdings
from ..sync.pull import pull
from ..sync.scope import EVERYTHING
from ..sync.technician import Technician
from ..wire.requests import HistoryRequest, SyncRequest

FORM = {
    "id": "service-1",
    "name": "service",
    "title": "Service",
    "items": [
        {"name": "volts", "type": "decimal", "label": {"default": "Supply voltage"}},
        {"name": "isolated", "type": "text"},
        {"name": "photos", "type": "image"},
    ],
}


def photo(size=(4000, 3000)):
    out = BytesIO()
    Image.new("RGB", size, "teal").save(out, "JPEG", comment=str(uuid4()))
    return out.getvalue()


def described(data, media_type="image/jpeg"):
    about = {"bytes": len(data), "sha256": sha256(data).hexdigest(), "media_type": media_type}
    return {"id": str(uuid4()), "name": "photo.jpg"} | about


class Terminal:
    def __init__(self, case, worker=None):
        self.case = case
        self.id = str(uuid4())
        self.token = str(uuid4())
        self.cursor = None
        self.sequence = 0
        self.jobs = {}
        self.forms = {}
        if worker:
            case.assertEqual(self.enrol(worker.jobsheet_invite()).status_code, 200)

    @property
    def record(self):
        return self.case.env["jobsheet.device"].search([("uuid", "=", self.id)])

    def request(self, path, method="POST", headers=None, **body):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self.case.url_open(f"/jobsheet/v1/{path}", method=method, headers=headers, **body)

    def enrol(self, code, **more):
        digest = sha256(self.token.encode()).hexdigest()
        body = {"code": code, "device_id": self.id, "device_name": "van", "token_sha256": digest}
        return self.request("enroll", json=body | more)

    def try_sync(self, *commands, **more):
        body = {"cursor": self.cursor, "limit": 5000, "commands": commands}
        return self.request("sync", json=body | more)

    def sync(self, *commands, **more):
        response = self.try_sync(*commands, **more)
        self.case.assertEqual(response.status_code, 200, response.text)
        reply = response.json()
        self.cursor = reply["cursor"]
        changes = reply.get("changes", {})
        self.jobs |= {job["ref"]: job for job in changes.get("jobs", [])}
        for status, refs in changes.get("statuses", {}).items():
            self.jobs |= {ref: self.jobs[ref] | {"status": status} for ref in refs}
        self.forms |= {form["name"]: form for form in changes.get("forms", [])}
        self.case.env.invalidate_all()
        if self.cursor and not reply.get("more") and more.get("limit") != 0:
            self.case.assertEqual(self.missed(), {}, "a full comparison finds more than the pull")
            self.case.env.invalidate_all()
        return reply

    def missed(self):
        """What a comparison of everything finds that this terminal lacks."""
        cursor = self.case.env["jobsheet.cursor"].search([("name", "=", self.cursor)])
        technician = Technician(cursor.device_id.user_id)
        request = SyncRequest(limit=5000, history=HistoryRequest() if cursor.has_history else None)
        return pull(technician, Holdings(cursor._marks), EVERYTHING, request, first=False).changes

    def job(self, order):
        self.sync()
        return self.jobs[order.jobsheet_ref]

    def command(self, kind, record, **payload):
        ref = record if isinstance(record, str) else record.jobsheet_ref
        self.sequence += 1
        return {
            "command_id": str(uuid4()),
            "sequence": self.sequence,
            "made_at": "2027-01-04T09:12:00Z",
            "record_ref": ref,
            "base_revision": self.jobs.get(ref, {}).get("revision", "0"),
            "command_type": kind,
            "payload": payload,
        }

    def send(self, kind, record, **payload):
        return self.sync(self.command(kind, record, **payload))["receipts"][0]

    def report(self, order, **payload):
        payload = {"report_id": str(uuid4()), "outcome": "completed"} | payload
        return self.send("submit_report", order, **payload)

    def changes(self, kind, **more):
        return self.sync(**more)["changes"].get(kind, [])

    def download(self, name, **headers):
        return self.request(f"files/{name}", "GET", headers)

    def upload(self, data, media_type="image/jpeg", name=None, metadata=""):
        name = name or str(uuid4())
        headers = {
            "Tus-Resumable": "1.0.0",
            "Upload-Length": str(len(data)),
            "Upload-Metadata": metadata,
            "Idempotency-Key": name,
            "Content-Type": "application/offset+octet-stream",
        }
        self.case.assertEqual(self.request("uploads", headers=headers, data=data).status_code, 201)
        return described(data, media_type) | {"id": name}

    def attach(self, order, data, **more):
        info = self.upload(data) | more
        self.case.assertAccepted(self.send("attach_file", order, **info))
        return info["id"]


class ShopCase(HttpCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.amara = cls.hire("amara")
        cls.bo = cls.hire("bo")
        cls.dispatcher = new_test_user(cls.env, "office", "fieldservice.group_fsm_dispatcher")
        cls.customer = cls.env["res.partner"].create({"name": "Harbour Foods", "phone": "555 0100"})
        site = {"name": "Cold store", "street": "1 Quay Rd", "zip": "4000", "city": "Port"}
        cls.site = cls.env["fsm.location"].create(site | {"owner_id": cls.customer.id})

    @classmethod
    def hire(cls, login, **values):
        user = new_test_user(cls.env, login, "jobsheet.group_technician", **values)
        return cls.env["fsm.person"].create({"partner_id": user.partner_id.id})

    def setUp(self):
        super().setUp()
        self.terminal = Terminal(self, self.amara)

    def order(self, **values):
        usual = {"location_id": self.site.id, "person_id": self.amara.id}
        return self.env["fsm.order"].create([usual | values])

    def other_company(self):
        """One to which no technician belongs."""
        return self.env["res.company"].create({"name": "Elsewhere Ltd"})

    def age(self, order, days):
        order.flush_recordset()
        update = "UPDATE fsm_order SET write_date = now() - %s * interval '1 day' WHERE id = %s"
        self.env.cr.execute(update, [days, order.id])

    def template(self, *activities):
        steps = [Command.create(activity) for activity in activities]
        return self.env["fsm.template"].create({"name": "Service", "temp_activity_ids": steps})

    def publish(self, template=None, **changes):
        return self.env["jobsheet.form"].publish(json.dumps(FORM | changes), template)

    def entry(self, receipt):
        entries = self.env["jobsheet.command"].with_user(self.dispatcher)
        return entries.search([("uuid", "=", receipt["command_id"])])

    def assertAccepted(self, receipt):
        self.assertEqual(receipt["verdict"], "accepted", receipt)

    def assertRefused(self, receipt, reason):
        self.assertEqual(receipt.get("reason"), reason, receipt)

    def assertProblem(self, response, code):
        self.assertEqual(response.json().get("code"), code, response.text)
        self.assertEqual(response.headers["Jobsheet-Protocol"], "1")

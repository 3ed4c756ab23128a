import base64
import json
import os
import re
import socket
import ssl
import time
import unittest
from http.client import HTTPResponse, HTTPSConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from uuid import uuid4

from .crowd import prepare, sync_at_once
from .office import Worker, call, post, read
from .terminal import RawDevice


class Deployment(unittest.TestCase):
    def through_nginx(self, method, path, headers, body=None):
        trust = ssl.create_default_context(cafile=os.environ["ODOO_PROXY_CERTIFICATE"])
        link = HTTPSConnection(urlsplit(os.environ["ODOO_PROXY_URL"]).netloc, context=trust)
        self.addCleanup(link.close)
        link.request(method, f"/jobsheet/v1/{path}", body, headers)
        return link.getresponse()

    def test_fifty_devices_sync_a_day_at_once_through_nginx_and_two_odoos(self):
        days = prepare(Path(self.enterContext(TemporaryDirectory())), 50, photo_bytes=50_000)
        with (Path(os.environ["ODOO_LAB"]) / "log/proxy.log").open() as log:
            log.seek(0, os.SEEK_END)
            sync_at_once(days)
            served = re.findall(r"^(\S+) 200 POST /jobsheet/v1/sync", log.read(), re.MULTILINE)
        for day in days:
            day.verify()
        self.assertEqual(len(set(served)), 2, "both Odoos took part")

    def test_nginx_shields_odoo_from_a_body_that_stalls(self):
        body = json.dumps({"cursor": None, "limit": 0}).encode()
        head = (
            f"POST /jobsheet/v1/sync HTTP/1.1\r\nHost: lab\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/json\r\n"
            f"Authorization: Bearer {RawDevice(Worker()).token}\r\n\r\n"
        )
        url = urlsplit(os.environ["ODOO_PROXY_URL"])
        trust = ssl.create_default_context(cafile=os.environ["ODOO_PROXY_CERTIFICATE"])
        plain = socket.create_connection((url.hostname, url.port))
        with trust.wrap_socket(plain, server_hostname=url.hostname) as link:
            link.sendall(head.encode() + body[:5])
            # The stall is the fault under test: an Odoo worker gives up after two seconds.
            time.sleep(3)
            link.sendall(body[5:])
            response = HTTPResponse(link)
            response.begin()
            self.assertEqual(response.status, 200)

    def test_an_upload_resumes_through_a_cache_that_turns_head_into_get(self):
        token = RawDevice(Worker()).token
        name = str(uuid4())

        def offset_after(method, path, headers, body=None):
            usual = {
                "Authorization": f"Bearer {token}",
                "Tus-Resumable": "1.0.0",
                "Content-Type": "application/offset+octet-stream",
            }
            response = self.through_nginx(method, path, usual | headers, body)
            return response.getheader("Upload-Offset")

        upload = f"uploads/{name}"
        self.assertIsNone(offset_after("HEAD", upload, {}))
        offset_after("POST", "uploads", {"Idempotency-Key": name, "Upload-Length": "6"}, b"ab")
        self.assertEqual(offset_after("HEAD", upload, {}), "2")
        offset_after("PATCH", upload, {"Upload-Offset": "2"}, b"cd")
        self.assertEqual(offset_after("HEAD", upload, {}), "4")
        self.assertIsNone(offset_after("HEAD", upload, {"Authorization": "Bearer unknown"}))
        logs = (Path(os.environ["ODOO_LAB"]) / "log").glob("*odoo.log")
        self.assertTrue(any(f"GET /jobsheet/v1/{upload}" in log.read_text() for log in logs))

    def test_a_range_of_a_document_passes_the_cache_and_is_not_kept_for_others(self):
        worker = Worker()
        [order] = worker.assign(1)
        content = base64.b64encode(b"0123456789").decode()
        values = {"order_id": order["id"], "name": "manual", "content": content}
        call("jobsheet.document", "create", vals_list=[values])
        [document] = read("jobsheet.document", [("order_id", "=", order["id"])], "uuid")

        def fetch(device):
            headers = {"Authorization": f"Bearer {device.token}", "Range": "bytes=2-4"}
            return self.through_nginx("GET", f"files/{document['uuid']}", headers)

        response = fetch(RawDevice(worker))
        self.assertEqual((response.status, response.read()), (206, b"234"))
        self.assertEqual(fetch(RawDevice(Worker())).status, 404)

    def test_a_device_token_opens_nothing_else_and_an_office_key_opens_no_terminal(self):
        worker = Worker()
        [order] = worker.assign(1)
        device = RawDevice(worker)
        for path, arguments in (
            ("fsm.order/read", {"ids": [order["id"]]}),
            ("fsm.order/write", {"ids": [order["id"]], "vals": {"priority": "3"}}),
            ("res.users/context_get", {}),
        ):
            self.assertEqual(post(f"/json/2/{path}", device.token, arguments).status, 401)
        as_password = [os.environ["ODOO_DB"], worker.login, device.token]
        login = {"params": {"service": "common", "method": "login", "args": as_password}}
        self.assertIs(json.loads(post("/jsonrpc", "", login).body)["result"], False)
        device.token = os.environ["ODOO_API_KEY"]
        self.assertEqual(device.try_sync().status, 401)

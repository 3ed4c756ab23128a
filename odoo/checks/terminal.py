"""The device's side: the real client, and a bare one that sends exactly what it is told to."""

import json
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from threading import Barrier
from uuid import uuid4

from .office import Json, Reply, Worker, post, post_bytes

NOTES = "Replaced the contactor and cleaned the condenser coil. " * 6
PARTS = [{"sku": "P-4174", "name": "contactor", "quantity": 1}]


class Client:
    """The real program, enrolled through nginx."""

    def __init__(self, folder: Path, worker: Worker, program: str | None = None) -> None:
        self.program = program or os.environ["JOBSHEET"]
        self.folder = folder / worker.login
        self.folder.mkdir()
        authority = ("--ca-file", os.environ["ODOO_PROXY_CERTIFICATE"])
        self.run("enroll", os.environ["ODOO_PROXY_URL"], worker.invite(), *authority)

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        words = [self.program, "--data-dir", "data", "--key-file", "key", *arguments]
        pipe = subprocess.PIPE
        return subprocess.Popen(words, cwd=self.folder, env={}, stdout=pipe, stderr=pipe, text=True)

    def run(self, *arguments: str) -> str:
        return finish(self.start(*arguments))

    def sync(self) -> subprocess.Popen[str]:
        """Ends well only when everything is confirmed."""
        return self.start("sync", "--timeout", "300")

    def work(self, orders: list[Json], photo_bytes: int = 0) -> Json:
        """Queues three commands for each order, and perhaps a photo. Gives the effects due."""
        report = {"outcome": "completed", "answers": {}, "notes": NOTES, "parts": PARTS}
        (self.folder / "report.json").write_text(json.dumps(report))
        self.photo = b"\xff\xd8\xff\xe0" + random.randbytes(photo_bytes)
        (self.folder / "photo.jpg").write_bytes(self.photo)
        for order in orders:
            attach = ("--attach", "photos=photo.jpg") if photo_bytes and order is orders[0] else ()
            self.run("start", order["name"])
            self.run("note", order["name"], "Gate code is 1142.")
            self.run("report", order["name"], "--file", "report.json", *attach)
        each = dict.fromkeys(("time", "notes", "reports", "parts", "completed"), len(orders))
        return each | {"files": int(photo_bytes > 0)}


def finish(process: subprocess.Popen[str]) -> str:
    output, errors = process.communicate()
    if process.returncode:
        raise RuntimeError(f"{process.args!r} ended with {process.returncode}: {errors}")
    return output


class RawDevice:
    """A device that sends exactly the requests that it is told to. It has no store or retries."""

    def __init__(self, worker: Worker) -> None:
        self.token = str(uuid4())
        self.sequence = 0
        digest = sha256(self.token.encode()).hexdigest()
        names = {"device_id": str(uuid4()), "device_name": "bare", "token_sha256": digest}
        status, body = post("/jobsheet/v1/enroll", "", names | {"code": worker.invite()})
        if status != 200:
            raise RuntimeError(body)

    def command(self, kind: str, order: Json, **payload: object) -> Json:
        self.sequence += 1
        return {
            "command_id": str(uuid4()),
            "sequence": self.sequence,
            "made_at": "2027-01-04T09:12:00Z",
            "record_ref": order["jobsheet_ref"],
            "base_revision": "0",
            "command_type": kind,
            "payload": payload,
        }

    def report(self, order: Json) -> Json:
        payload = {"report_id": str(uuid4()), "outcome": "completed", "parts": PARTS}
        return self.command("submit_report", order, **payload)

    def upload(self, data: bytes) -> str:
        name = str(uuid4())
        headers = {
            "Tus-Resumable": "1.0.0",
            "Upload-Length": str(len(data)),
            "Idempotency-Key": name,
            "Content-Type": "application/offset+octet-stream",
        }
        status, body = post_bytes("/jobsheet/v1/uploads", self.token, data, headers)
        if status != 201:
            raise RuntimeError(f"{status}: {body!r}")
        return name

    def wait(self, cursor: str, seconds: int = 55) -> Reply:
        """Through nginx, which takes it to a gevent worker."""
        body = {"cursor": cursor, "seconds": seconds}
        return post("/jobsheet/v1/wait", self.token, body, os.environ["ODOO_PLAIN_PROXY_URL"])

    def try_sync(self, *commands: Json, **more: object) -> Reply:
        body = {"cursor": None, "limit": 0, "commands": commands}
        return post("/jobsheet/v1/sync", self.token, body | more)

    def sync(self, *commands: Json, **more: object) -> Json:
        status, body = self.try_sync(*commands, **more)
        if status != 200:
            raise RuntimeError(f"{status}: {body!r}")
        return dict(json.loads(body))


def race(*runners: tuple[RawDevice, Json]) -> list[Json]:
    """Has each device send its command at the same instant, and gives the replies."""
    gate = Barrier(len(runners))

    def run(runner: tuple[RawDevice, Json]) -> Json:
        gate.wait()
        return runner[0].sync(runner[1])

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))

"""The office's side of a lab: its records through JSON-2, and its processes through `odoo/lab`."""

import base64
import json
import os
import subprocess
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

Json = dict[str, Any]
T = TypeVar("T")

LAB = Path(__file__).resolve().parent.parent / "lab"
PATIENCE_SECONDS = 120


class Reply(NamedTuple):
    status: int
    body: bytes


def post(path: str, token: str, body: Json, url: str = "") -> Reply:
    headers = {"Content-Type": "application/json"}
    return post_bytes(path, token, json.dumps(body).encode(), headers, url)


def post_bytes(path: str, token: str, body: bytes, headers: dict[str, str], url: str = "") -> Reply:
    address = urlsplit(url or os.environ["ODOO_URL"]).netloc
    connection = HTTPConnection(address, timeout=PATIENCE_SECONDS)
    try:
        connection.request("POST", path, body, {"Authorization": f"Bearer {token}"} | headers)
        response = connection.getresponse()
        return Reply(response.status, response.read())
    finally:
        connection.close()


def call(model: str, method: str, **arguments: object) -> Any:
    status, body = post(f"/json/2/{model}/{method}", os.environ["ODOO_API_KEY"], arguments)
    if status != 200:
        raise RuntimeError(f"{model}.{method} answered {status}: {body[:500]!r}")
    return json.loads(body)


def read(model: str, domain: list[Any], *fields: str) -> list[Json]:
    return list(call(model, "search_read", domain=domain, fields=fields, order="id"))


def count(model: str, *domain: object) -> int:
    return int(call(model, "search_count", domain=domain))


def lab(command: str, *arguments: str, text: str | None = None) -> str:
    words = [str(LAB), command, os.environ["ODOO_LAB"], *arguments]
    return subprocess.run(words, input=text, check=True, stdout=subprocess.PIPE, text=True).stdout


def shell(python: str) -> str:
    return lab("shell", text=python)


def sql(statement: str) -> str:
    return lab("psql", "-qAt", "-v", "ON_ERROR_STOP=1", "-c", statement).strip()


def wait_for(what: str, probe: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.05)
    return found


class Worker:
    """A technician who is new to this lab."""

    def __init__(self, login: str | None = None) -> None:
        self.login = login or f"tech-{uuid4().hex[:8]}"
        [self.id] = call("fsm.person", "create", vals_list=[{"name": self.login}])
        call("fsm.person", "action_jobsheet_make_technician", ids=[self.id])

    def invite(self) -> str:
        return str(call("fsm.person", "jobsheet_invite", ids=[self.id]))

    def assign(self, orders: int, sites: int = 1, **values: object) -> list[Json]:
        """Creates orders at new sites, and gives each one's id, name and ref."""
        places = [{"name": f"Depot {n}", "street": f"{n} Quay Road"} for n in range(sites)]
        locations = call("fsm.location", "create", vals_list=places)
        usual = {"person_id": self.id, "description": "<p>Quarterly service.</p>"} | values
        rows = [usual | {"location_id": locations[n % sites]} for n in range(orders)]
        ids = []
        # In parts that each stay far inside a worker's time limit.
        for start in range(0, orders, 500):
            part = rows[start : start + 500]
            ids += call("fsm.order", "create", vals_list=part, context={"tracking_disable": True})
        return read("fsm.order", [("id", "in", ids)], "name", "jobsheet_ref")


def effects(orders: list[Json]) -> Json:
    """How many of each effect the orders have."""
    ids = [order["id"] for order in orders]
    on_orders = ("order_id", "in", ids)
    chatter = (("model", "=", "fsm.order"), ("res_id", "in", ids))
    return {
        "time": count("jobsheet.time", on_orders),
        "notes": count("mail.message", *chatter, ("message_type", "=", "comment")),
        "reports": count("jobsheet.report", on_orders),
        "parts": count("jobsheet.report.part", ("report_id.order_id", "in", ids)),
        "files": count("jobsheet.file", on_orders),
        "completed": count("fsm.order", ("id", "in", ids), ("is_closed", "=", True)),
    }


def photos(orders: list[Json]) -> list[bytes]:
    reports = read("jobsheet.report", [("order_id", "in", [it["id"] for it in orders])], "file_ids")
    ids = [file for report in reports for file in report["file_ids"]]
    owned = [("res_model", "=", "jobsheet.file"), ("res_id", "in", ids)]
    return [base64.b64decode(it["datas"]) for it in read("ir.attachment", owned, "datas")]

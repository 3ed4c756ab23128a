"""What idle terminals cost. Each is a thread that asks as the client does, over TLS."""

import json
import os
import ssl
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

from .office import Json, shell

HOLD_SECONDS = 40
SYNC_SECONDS = 300
WARM_UP_SECONDS = HOLD_SECONDS + 5
WARM_UP_SYNCS = 6
MEASURED_SECONDS = 120

#: Technicians with five orders and a device each. Prints their tokens.
HIRE = """
import hashlib, uuid
env = env(context={{"tracking_disable": True, "no_reset_password": True}})
names = [uuid.uuid4().hex for _ in range({count})]
group = [(4, env.ref("jobsheet.group_technician").id)]
users = env["res.users"].create([{{"name": it, "login": it, "group_ids": group}} for it in names])
workers = env["fsm.person"].create([{{"partner_id": it.partner_id.id}} for it in users])
site = env["fsm.location"].create({{"name": "Depot"}})
env["fsm.order"].create(
    [{{"person_id": it.id, "location_id": site.id}} for it in workers for _ in range(5)])
for user in users:
    about = {{"uuid": str(uuid.uuid4()), "user_id": user.id, "login": user.login}}
    device = env["jobsheet.device"].create(about)
    digest = hashlib.sha256(user.login.encode()).hexdigest()
    env["jobsheet.token"].create({{"device_id": device.id, "digest": digest}})
env.cr.commit()
print(*names)
"""


def processor_seconds() -> dict[str, float]:
    """What each of the lab's servers has used, with its children."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(") ")[2].split()
        except OSError:
            continue
        stats[path.parent.name] = fields[1], sum(map(int, fields[11:15]))
    used = {}
    for file in (Path(os.environ["ODOO_LAB"]) / "state").glob("*.pid"):
        root = file.read_text().split()[0]
        ticks = sum(own for pid, (parent, own) in stats.items() if root in (pid, parent))
        used[file.stem] = ticks / os.sysconf("SC_CLK_TCK")
    return used


class Terminal:
    def __init__(self, token: str, trust: ssl.SSLContext) -> None:
        self.link = HTTPSConnection(urlsplit(os.environ["ODOO_PROXY_URL"]).netloc, context=trust)
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.cursor = None
        self.answers: Counter[str] = Counter()

    def ask(self, path: str, **body: object) -> Json:
        text = json.dumps(body | {"cursor": self.cursor})
        self.link.request("POST", f"/jobsheet/v1/{path}", text, self.headers)
        response = self.link.getresponse()
        content = response.read()
        self.answers[f"{path}_{response.status}"] += 1
        reply: Json = json.loads(content) if response.status == 200 else {}
        self.cursor = reply.get("cursor", self.cursor)
        return reply

    def sync(self) -> None:
        while self.ask("sync", limit=5000, history={}).get("more"):
            pass

    def stay(self, phase: float, until: float) -> None:
        """`phase`, from 0 to 1, spreads the terminals' requests evenly."""
        self.link.close()
        self.answers.clear()
        next_sync = time.monotonic() + (phase * 37 % 1) * SYNC_SECONDS
        time.sleep(phase * HOLD_SECONDS)
        while time.monotonic() < until:
            self.ask("wait", seconds=HOLD_SECONDS)
            if time.monotonic() > next_sync:
                self.sync()
                next_sync += SYNC_SECONDS


def idle(devices: int) -> Json:
    trust = ssl.create_default_context(cafile=os.environ["ODOO_PROXY_CERTIFICATE"])
    terminals = [Terminal(token, trust) for token in shell(HIRE.format(count=devices)).split()]
    for terminal in terminals:
        # Each worker learns a user's rights once, and idleness is what comes after.
        for _ in range(WARM_UP_SYNCS):
            terminal.sync()
    until = time.monotonic() + WARM_UP_SECONDS + MEASURED_SECONDS
    with ThreadPoolExecutor(devices) as pool:
        stays = [pool.submit(it.stay, place / devices, until) for place, it in enumerate(terminals)]
        time.sleep(WARM_UP_SECONDS)
        before = processor_seconds()
        time.sleep(MEASURED_SECONDS)
        used = {name: seconds - before[name] for name, seconds in processor_seconds().items()}
        for stay in stays:
            stay.result()
    used["all"] = sum(used.values())
    percents = {f"{name}_percent": 100 * it / MEASURED_SECONDS for name, it in used.items()}
    return {"devices": devices} | percents | sum((it.answers for it in terminals), Counter[str]())

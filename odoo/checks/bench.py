"""Times Odoo: one day's work, a crowd at once, a long list of orders, push, and idleness."""

import argparse
import json
import os
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from .crowd import COMMANDS_A_DAY, prepare, sync_at_once
from .idle import idle, processor_seconds
from .office import Json, Worker, call, post, read, sql, wait_for
from .terminal import Client, RawDevice, finish

RUNS = 5
POLLS = 41
CHANGES = 9


def alone(folder: Path) -> Json:
    # The first runs pay for the workers' cold caches.
    days = prepare(folder, RUNS + 4)
    seconds = [sync_at_once([day]) for day in days][-RUNS:]
    for day in days:
        day.verify()
    return {
        "commands": COMMANDS_A_DAY,
        "seconds": statistics.median(seconds),
        "worst": max(seconds),
    }


def crowd(folder: Path, devices: int, *, is_followed: bool = False) -> Json:
    """A dispatcher who follows the orders is notified of each note, as if they had made them."""
    days = prepare(folder, devices)
    if is_followed:
        [admin] = read("res.users", [("login", "=", os.environ["ODOO_ADMIN_LOGIN"])], "partner_id")
        ids = [order["id"] for day in days for order in day.orders]
        call("fsm.order", "message_subscribe", ids=ids, partner_ids=admin["partner_id"][:1])
    before = sum(processor_seconds().values())
    seconds = sync_at_once(days)
    used = sum(processor_seconds().values()) - before
    for day in days:
        day.verify()
    return {
        "devices": devices,
        "seconds": seconds,
        "commands_per_second": devices * COMMANDS_A_DAY / seconds,
        "server_processor_seconds": used,
    }


def pull(folder: Path, orders: int, parts: int) -> Json:
    """The polls are bare requests through nginx, so they leave out the client's start."""
    worker = Worker()
    [first, *_] = worker.assign(orders, sites=max(orders // 10, 1))
    client = Client(folder, worker)
    began = time.monotonic()
    finish(client.sync())
    result = {"orders": orders, "first_pull_seconds": time.monotonic() - began}
    if len(json.loads(client.run("jobs", "--json"))) != orders:
        raise AssertionError("the client does not hold every order")

    device = RawDevice(worker)
    cursor = None

    def poll() -> float:
        """The milliseconds until it is in step."""
        nonlocal cursor
        began = time.monotonic()
        reply: Json = {"more": True}
        while reply.get("more"):
            body: Json = {"cursor": cursor, "limit": 5000, "history": {}}
            url = os.environ["ODOO_PLAIN_PROXY_URL"]
            reply = json.loads(post("/jobsheet/v1/sync", device.token, body, url).body)
            cursor = reply["cursor"]
        return (time.monotonic() - began) * 1000

    def median_poll(before_each: Callable[[], object] = lambda: None) -> float:
        poll()
        times = []
        for _ in range(POLLS):
            before_each()
            times.append(poll())
        return statistics.median(times)

    result["idle_poll_ms"] = median_poll()
    rows = f"SELECT '{worker.login}-' || n, 'Part ' || n FROM generate_series(1, {parts}) AS n"
    sql(f"INSERT INTO jobsheet_part (sku, name) {rows}")
    try:
        result |= {"parts": parts, "idle_poll_with_parts_ms": median_poll()}
        result["poll_with_one_change_ms"] = median_poll(lambda: retitle(first))
    finally:
        sql(f"DELETE FROM jobsheet_part WHERE sku LIKE '{worker.login}-%'")
    return result


def retitle(order: Json) -> str:
    title = uuid4().hex
    call("fsm.order", "write", ids=[order["id"]], vals={"jobsheet_title": title})
    return title


def push(folder: Path) -> Json:
    """From before the office's call until the store of a `sync --watch` has committed."""
    worker = Worker()
    [order] = worker.assign(1)
    client = Client(folder, worker)
    finish(client.sync())
    seconds = []

    def lists(title: str) -> bool:
        return title in client.run("jobs", "--json")

    with client.start("sync", "--watch") as watching:
        try:
            for _ in range(CHANGES):
                time.sleep(2 + random.random())
                bell = next(client.folder.rglob("changed.bell"))
                began = time.time()
                title = retitle(order)
                time.sleep(1.5)
                wait_for("the change", partial(lists, title))
                seconds.append(bell.stat().st_mtime - began)
        finally:
            watching.terminate()
    return {"seconds": statistics.median(seconds), "worst": max(seconds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "runs", nargs="+", choices=("alone", "crowd", "followed", "pull", "push", "idle")
    )
    parser.add_argument("--devices", type=int, default=50)
    parser.add_argument("--orders", type=int, default=5000)
    parser.add_argument("--parts", type=int, default=50_000)
    parser.add_argument("--idle-devices", type=int, default=1000)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        runs = {
            "alone": lambda: alone(Path(name)),
            "crowd": lambda: crowd(Path(name), options.devices),
            "followed": lambda: crowd(Path(name), options.devices, is_followed=True),
            "pull": lambda: pull(Path(name), options.orders, options.parts),
            "push": lambda: push(Path(name)),
            "idle": lambda: idle(options.idle_devices),
        }
        for run in options.runs:
            before = os.getloadavg()[0]
            figures = runs[run]() | {"load_before": before, "load_after": os.getloadavg()[0]}
            print(
                run, *(f"{key}={round(value, 2):g}" for key, value in figures.items()), flush=True
            )


if __name__ == "__main__":
    main()

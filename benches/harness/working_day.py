"""The commands for messages, documents, hours, stock, amendments and copies, on both sides."""

import json
from collections.abc import Iterator

from .lab import Argument, Lab
from .sizes import SAME, STOCK_SKU, TENFOLD, Depot, Step

REPEATS = 3
ADDRESS = "accounts@example.com"


def on_terminal(_: Lab, depot: Depot) -> Iterator[Step]:
    device = depot.device
    ours = device.command
    for job in depot.jobs[300 : 300 + REPEATS]:
        number = job["number"]
        for listing in ("alerts", "messages", "stock", "timesheet", "timesheet --entries"):
            yield listing, TENFOLD, [*ours, *listing.split()]
        yield "documents", TENFOLD, [*ours, "documents", depot.documented]
        yield "history", SAME, [*ours, "history", number]
        yield "seen", SAME, [*ours, "seen", number]
        yield "decline", SAME, [*ours, "decline", number, "--reason", "No ladder"]
        yield "accept", SAME, [*ours, "accept", number]
        yield "site", SAME, [*ours, "site", number, depot.make.address()]
        for step in ("clock-in", "break", "clock-out"):
            yield step, SAME, [*ours, step]
        yield "request-part", SAME, [*ours, "request-part", STOCK_SKU, "2"]
    for job in depot.jobs[-REPEATS:]:
        amended = device.report_arguments(job["number"], depot.make.report(job))
        yield "report --amend", SAME, [*ours, *amended, "--amend", "--reason", "Misread"]
        yield "copy", SAME, [*ours, "copy", job["number"], "--to", ADDRESS]
    entry = device.list_of("timesheet", "--entries")[0]["id"]
    yield (
        "correct-hours",
        TENFOLD,
        [*ours, "correct-hours", entry, "--until=15:00", "--reason=Left"],
    )
    saving: list[Argument] = ["documents", depot.documented, "--save", depot.new_path()]
    yield "documents --save", TENFOLD, [*ours, *saving]
    yield "seen --all", TENFOLD, [*ours, "seen", "--all"]
    device.run("sync")


def at_office(_: Lab, depot: Depot) -> Iterator[Step]:
    office = depot.office
    ours = office.command
    listings = (
        *("timesheet", "attendance", "time", "messages", "documents", "stock", "stock-moves"),
        *("part-requests", "copies", "declined", "recurring", "backups"),
    )
    for listing in listings:
        yield f"server {listing} --json", TENFOLD, [*ours, listing, "--json"]
    yield "server jobs --search pump", TENFOLD, [*ours, "jobs", "--search", "pump"]
    yield "server import-stock", TENFOLD, [*ours, "import-stock", depot.stock_sheet(count=7)]
    for job in depot.jobs[400 : 400 + REPEATS]:
        number = job["number"]
        yield "server add-job", SAME, [*ours, "add-job", "--title=Leak", "--technician=amara"]
        yield "server edit-job", SAME, [*ours, "edit-job", number, "--priority=urgent"]
        yield "server message", SAME, [*ours, "message", number, "Ring before you come"]
        yield "server repeat-job", SAME, [*ours, "repeat-job", number, "--every=month"]
        for entry in ("set-stock", "add-stock"):
            yield f"server {entry}", SAME, [*ours, entry, "amara", STOCK_SKU, "5"]
    for request in office.list_of("part-requests"):
        yield "server supply-part", SAME, [*ours, "supply-part", request["id"]]
    for report in office.reports()[:REPEATS]:
        name = report["report_id"]
        yield "server versions", SAME, [*ours, "versions", name]
        yield "server copy", SAME, [*ours, "copy", name]
        yield "server return-report", SAME, [*ours, "return-report", name, "--reason=Check it"]
    yield "server attach", TENFOLD, [*ours, "attach", depot.jobs[400]["number"], depot.file["path"]]
    yield "server check", TENFOLD, [*ours, "check"]
    yield "server rename-technician", TENFOLD, [*ours, "rename-technician", "amara", "Amara O"]
    finished = depot.jobs[-10]
    search = f"{finished['customer']} {finished['address']}"
    customer = json.loads(office.run("contacts", "--json", "--search", search))[0]["ref"]
    yield "server erase-customer", TENFOLD, [*ours, "erase-customer", customer, "--yes"]

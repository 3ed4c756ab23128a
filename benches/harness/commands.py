"""Every command, at the usual size and at ten times it."""

import statistics
from collections.abc import Iterator
from contextlib import suppress

from . import table, working_day
from .lab import Argument, Cost, Failure, Lab, cost
from .product import Device, Office, offline_with
from .sizes import SAME, TENFOLD, WAITING, Depot, Step

REPEATS = 5
SMALL_PHOTO_BYTES = 30_000


def on_terminal(lab: Lab, depot: Depot) -> Iterator[Step]:
    device = depot.device
    ours = device.command
    for job in depot.jobs[:REPEATS]:
        number = job["number"]
        for listing in ("status", "jobs --json", "jobs --search pump", "contacts", "outbox --all"):
            yield listing, TENFOLD, [*ours, *listing.split()]
        for activity in ("travel", "start", "pause"):
            yield activity, SAME, [*ours, activity, number]
        yield "note", SAME, [*ours, "note", number, "Gate code 1142"]
        yield "report", TENFOLD, [*ours, *device.report_arguments(number, depot.long_report(job))]
        yield "contact add", SAME, [*ours, "contact", "add", "--name", depot.make.person()]
        kept, spare = (device.run("contact", "add", "--name", depot.make.person()) for _ in "12")
        yield "contact edit", SAME, [*ours, "contact", "edit", kept, "--phone", depot.make.phone()]
        yield "contact delete", SAME, [*ours, "contact", "delete", spare]
        raising = ["follow-up", "--contact", kept, "--title", "Fit the new fan"]
        yield "follow-up", SAME, [*ours, *raising]
        yield "cancel", SAME, [*ours, "cancel", device.run(*raising)]

    job = depot.jobs[REPEATS]
    with_file = depot.long_report(job) | {"photos": [depot.file]}
    yield "report --attach", TENFOLD, [*ours, *device.report_arguments(job["number"], with_file)]
    yield "bundle", TENFOLD, [*ours, "bundle", depot.office.folder / "bundle"]
    yield "export", TENFOLD, [*ours, "export", depot.new_path()]
    yield "sync, sending the outbox", TENFOLD, [*ours, "sync"]
    for job in depot.jobs[:REPEATS]:
        yield "sync, with nothing due", SAME, [*ours, "sync"]
        yield "reopen", SAME, [*ours, "reopen", job["number"]]
    yield "doctor", TENFOLD, [*ours, "doctor"]
    fresh = Device(lab.binary, lab.folder()).command
    yield "enroll", SAME, [*fresh, "enroll", *depot.office.enrolment(depot.office.address)]
    yield "sync, first pull", TENFOLD, [*fresh, "sync"]


def at_office(lab: Lab, depot: Depot) -> Iterator[Step]:
    office = depot.office
    ours, sheet, form = office.command, office.job_sheet(depot.jobs), office.folder / "long.xlsx"
    empty: list[Argument] = [lab.binary, "--data-dir", lab.folder(), "server"]
    for name in ("service", "long"):
        yield "server add-form", TENFOLD, [*empty, "add-form", form, "--name", name]
    yield "server import-jobs", TENFOLD, [*empty, "import-jobs", sheet]
    yield "server import-jobs, unchanged", TENFOLD, [*empty, "import-jobs", sheet]
    for listing in ("jobs", "reports", "events", "review", "contacts", "technicians", "devices"):
        yield f"server {listing} --json", TENFOLD, [*ours, listing, "--json"]
    yield "server import-bundle", TENFOLD, [*ours, "import-bundle", office.folder / "bundle"]
    yield "server export", TENFOLD, [*ours, "export", depot.new_path()]
    yield "server backup", TENFOLD, [*ours, "backup", depot.new_path()]
    office.assign([depot.jobs[99] | {"technician": "ben"}])
    for job in depot.jobs[100 : 100 + REPEATS]:
        yield "server invite", SAME, [*ours, "invite", "ben"]
        yield "server assign", SAME, [*ours, "assign", job["number"], "ben"]
        for decision in ("cancel", "reopen", "close"):
            yield f"server {decision}", SAME, [*ours, decision, job["number"]]
        for decision in ("suspend", "reinstate"):
            yield f"server {decision}", SAME, [*ours, decision, "ben"]
    Device.enrol(lab, office.enrolment(office.address, "ben"))
    yield "server recovery-code", SAME, [*ours, "recovery-code", "ben"]
    yield "server revoke", SAME, [*ours, "revoke", "ben"]


def after_conflicts(lab: Lab, depot: Depot) -> Iterator[Step]:
    device, office = depot.device, depot.office
    for job in depot.jobs[200:205]:
        device.run(*device.report_arguments(job["number"], depot.make.report(job)))
        office.run("cancel", job["number"])
    yield "retry", SAME, [*device.command, "retry", device.list_of("outbox")[0]["command_id"]]
    # It ends by saying that they need a person.
    with suppress(Failure):
        device.run("sync")
    ids = (item["command_id"] for item in device.list_of("outbox"))
    for action in ("resend", "withdraw"):
        yield action, TENFOLD, [*device.command, action, next(ids)]
    for ruling in ("accept", "dismiss", "return --reason why"):
        command: list[Argument] = [*office.command, "review", *ruling.split(), next(ids)]
        yield f"server review {ruling.split()[0]}", TENFOLD, command


def upkeep(lab: Lab, depot: Depot) -> Iterator[Step]:
    office, parts, backup = depot.office, lab.folder() / "parts.csv", depot.new_path()
    yield "key add", SAME, [*depot.device.command, "key", "add", depot.new_path()]
    form = office.folder / "long.xlsx"
    yield "form compile", TENFOLD, [lab.binary, "form", "compile", form, "--name", "long"]
    parts.write_text("sku,name\n" + "".join(f"P-{n},Part {n}\n" for n in range(len(depot.jobs))))
    yield "server import-parts", TENFOLD, [*office.command, "import-parts", parts]
    contact = office.list_of("contacts")[0]["ref"]
    yield "server edit-contact", SAME, [*office.command, "edit-contact", contact, "--phone", "1"]
    yield "server settings", SAME, [*office.command, "settings"]
    office.run("backup", backup)
    elsewhere: list[Argument] = [lab.binary, "--data-dir", lab.folder(), "server"]
    yield "server restore", TENFOLD, [*elsewhere, "restore", backup]


def with_photos(lab: Lab, depot: Depot) -> Iterator[Step]:
    work = depot.make.reports(WAITING * depot.times)
    for report in work.reports:
        report["photos"] = [depot.make.photo(SMALL_PHOTO_BYTES) for _ in "12"]
    device, _link = offline_with(lab, Office.serving(lab, work), work)
    yield "sync, two photos a report", TENFOLD, [*device.command, "sync"]


# Each begins where the one before it has left the office and the terminal.
STAGES = [
    on_terminal,
    working_day.on_terminal,
    at_office,
    after_conflicts,
    upkeep,
    working_day.at_office,
    with_photos,
]


def costs(lab: Lab, depot: Depot) -> dict[tuple[str, int], Cost]:
    runs: dict[tuple[str, int], list[Cost]] = {}
    for steps in STAGES:
        for name, growth, command in steps(lab, depot):
            runs.setdefault((name, growth), []).append(cost(*command))
    return {
        key: Cost(statistics.median(c.seconds for c in each), max(c.megabytes for c in each))
        for key, each in runs.items()
    }


def measure(lab: Lab, usual: Depot, tenfold: Depot) -> None:
    small, large = costs(lab, usual), costs(lab, tenfold)
    rows = []
    for (name, allowed), before in small.items():
        after = large[name, allowed]
        growth = after.seconds / before.seconds
        figures = [f"{c.seconds * 1000:,.0f} ms, {c.megabytes:.0f} MB" for c in (before, after)]
        work = "1x" if allowed == SAME else "10x"
        rows.append(
            [f"`{name}`", *figures, f"{growth:.1f}x", work, table.verdict(growth <= allowed)]
        )
    table.show("Commands", ["Command", "Usual", "Ten times", "Growth", "Its work", ""], rows)

#!/usr/bin/env python3
"""Runs jobsheet and its peers on the same work, and prints the figures beside their targets.

It needs Linux, GNU time, OpenSSL, Node 20.19 or later, npm and micromamba. Links of real packets
also need root and iproute2. See docs/benchmarks.md.
"""

import argparse
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

# The Odoo addon's checks know how to drive its lab.
sys.path.append(str(Path(__file__).absolute().parent.parent / "odoo"))

from harness import (
    backups,
    documents,
    earlier,
    fleet,
    load,
    long_link,
    machine,
    odoo,
    outbox_cost,
    pages,
    peers,
    photos,
    priority,
    push,
    race,
    thin_link,
    waits,
)
from harness.lab import Failure, Lab, build
from harness.product import Office

Section = Callable[[Lab, argparse.Namespace], None]

# The rows of "What people wait for", in the order in which they are shown.
ROWS: dict[str, waits.Row] = {
    "photos": photos.row,
    "push": push.office_change,
    "outage": push.silent_outage,
    "long": long_link.row,
    "thin": thin_link.row,
    "move": push.new_address,
}


def against_odoo(lab: Lab, args: argparse.Namespace) -> None:
    serving = odoo.Odoo(lab).serving
    race.alone(lab, args.work, race.ODOO, serving)
    priority.measure(lab, race.ODOO, serving)


SECTIONS: dict[str, Section] = {
    "waits": lambda lab, args: waits.measure(lab, [ROWS[name] for name in args.row]),
    "outbox": lambda lab, _: outbox_cost.measure(lab),
    "race": lambda lab, args: race.against_peers(lab, args.work),
    "priority": lambda lab, _: priority.measure(lab, "built-in server", Office.serving),
    "terminal": lambda lab, _: machine.measure(lab),
    "server": lambda lab, _: load.measure(lab),
    "fleet": lambda lab, _: fleet.measure(lab),
    "idle": lambda lab, _: push.measure_idle(lab),
    "documents": lambda lab, _: waits.measure(lab, [documents.row]),
    "backups": lambda lab, _: backups.measure(lab),
    "pages": lambda lab, _: pages.measure(lab),
    "odoo": against_odoo,
    "earlier": lambda lab, args: earlier.measure(lab, args.earlier.absolute()),
}
WITH_PEERS = {"waits", "race", "terminal", "server"}
USUAL = ["waits", "race", "priority", "terminal", "server"]


def arguments() -> argparse.Namespace:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "jobsheet-bench"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=SECTIONS, default=USUAL, help="the sections to run")
    add("--row", nargs="+", choices=ROWS, default=list(ROWS), help="the rows of `waits`")
    add("--work", nargs="+", choices=race.WORKS, default=list(race.WORKS), help="what to sync")
    add("--seed", type=int, default=1, help="for the work, and for where the cuts fall")
    add("--prose", type=Path, help="cut notes and descriptions from this text")
    add("--photos", type=Path, help="a folder of real JPEGs, for the row `photos`")
    add("--program", type=Path, help="measure this binary, and do not build one")
    add("--earlier", type=Path, help="an earlier release's binary, for the section `earlier`")
    add("--packets", action="store_true", help="carry real packets on every link; needs root")
    add("--plain", action="store_true", help="speak HTTP without TLS, on the modelled link")
    add("--cache", type=Path, default=cache, help="for the peers and scratch (%(default)s)")
    args = parser.parse_args()
    if args.plain and args.packets:
        parser.error("jobsheet speaks plain HTTP on loopback only, so --packets needs TLS")
    if "earlier" in args.only and not args.earlier:
        parser.error("the section `earlier` needs --earlier")
    return args


def main() -> None:
    args = arguments()
    cache = args.cache.absolute()
    cache.mkdir(parents=True, exist_ok=True)
    if WITH_PEERS.intersection(args.only):
        peers.install(cache)
    binary = args.program.absolute() if args.program else build()
    prose = args.prose and args.prose.read_text()
    tls = not args.plain
    lab = Lab(binary, cache, args.seed, prose, ExitStack(), tls, args.packets, args.photos)
    for name in args.only:
        began = time.monotonic()
        with lab.scope() as inner:
            SECTIONS[name](inner, args)
        seconds, busy = time.monotonic() - began, os.getloadavg()[0]
        print(f"\n({name} took {seconds:.0f} s; load average {busy:.1f})", file=sys.stderr)


if __name__ == "__main__":
    # Leaving by an exception stops what the run has started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except Failure as failure:
        sys.exit(f"benchmark failed: {failure}")

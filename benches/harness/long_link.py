"""Files on a long link that loses packets, beside as many plain TCP streams of the same bytes.

jobsheet's time includes TLS, and the report that follows its files. The streams have neither. Loss
makes single runs vary widely, so each figure is the median of several seeds.
"""

import socketserver
import statistics
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from packetlink import Shape

from .lab import Lab, cost, run
from .links import PacketLink
from .product import Office, check_arrival, offline_behind
from .table import Target
from .waits import Race, side_by_side

STREAMS = Path(__file__).parents[1] / "streams.py"
KBIT = 1000
ALLOWED = 1.5
SEEDS_WITH_LOSS = 3


@dataclass(frozen=True)
class Cell:
    round_trip: float
    loss: float
    files: int = 3
    kilobytes: int = 500

    @property
    def shape(self) -> Shape:
        return Shape(self.round_trip, up_kbit=KBIT, down_kbit=KBIT, loss=self.loss)


CELLS = [
    *(Cell(0.7, 0.1), Cell(1.5, 0.1), Cell(3, 0.1), Cell(2, 0), Cell(2.6, 0)),
    Cell(3, 0, files=1, kilobytes=2000),
    Cell(1, 0.05, files=8, kilobytes=100),
]


class Sink(socketserver.StreamRequestHandler):
    """Reads a stream to its end, and says how long it was."""

    def handle(self) -> None:
        self.wfile.write(b"%d" % len(self.rfile.read()))


def start_sink(lab: Lab) -> int:
    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Sink)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    lab.stack.callback(server.server_close)
    lab.stack.callback(server.shutdown)
    return server.server_address[1]


def streams(lab: Lab, sink: int, cell: Cell) -> Callable[[], float]:
    link = PacketLink(lab, sink)

    def go() -> float:
        link.shape(cell.shape)
        size = cell.kilobytes * 1000
        return float(run(*link.enter, sys.executable, STREAMS, link.address, cell.files, size))

    return go


def jobsheet(lab: Lab, cell: Cell) -> Callable[[], float]:
    make = lab.generator()
    work = make.reports(1)
    work.reports[0]["photos"] = [make.photo(cell.kilobytes * 1000) for _ in range(cell.files)]
    office = Office.serving(lab, work)
    link = PacketLink(lab, office.port)
    device = offline_behind(lab, link, office, work)

    def go() -> float:
        link.shape(cell.shape)
        spent = cost(*device.command, "sync", "--timeout", 240)
        check_arrival(office, device, work)
        return spent.seconds

    return go


def stage(lab: Lab, sink: int, cell: Cell) -> Callable[[], Target]:
    rounds = range(SEEDS_WITH_LOSS if cell.loss else 1)
    labs = [replace(lab, seed=lab.seed + 1000 * round_) for round_ in rounds]
    runs = [*(jobsheet(each, cell) for each in labs), *(streams(each, sink, cell) for each in labs)]

    def go() -> Target:
        seconds = side_by_side(runs)
        ours, theirs = seconds[: len(labs)], seconds[len(labs) :]
        ratio = statistics.median(ours) / statistics.median(theirs)
        files = f"{cell.files} of {cell.kilobytes:,} KB"
        measure = f"{files}, round trip {cell.round_trip} s, {cell.loss:.0%} loss"
        figure = f"{spread(ours)}; plain TCP {spread(theirs)}: {ratio:.2f}x"
        return Target(measure, figure, f"Within {ALLOWED}x", ratio <= ALLOWED)

    return go


def spread(seconds: list[float]) -> str:
    middle = f"{statistics.median(seconds):.1f} s"
    return f"{middle} ({min(seconds):.0f} to {max(seconds):.0f})" if len(seconds) > 1 else middle


def row(lab: Lab) -> Race:
    sink = start_sink(lab)
    return partial(side_by_side, [stage(lab, sink, cell) for cell in CELLS], 3)

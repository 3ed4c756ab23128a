"""What people wait for. Its cells spend their time waiting on a link, so they run side by side.

A row is a function that stages its cells and gives back the race. Every row is staged before any
race begins, so that staging takes no processor time from a measurement.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from . import table
from .lab import Lab
from .table import Target

T = TypeVar("T")

Race = Callable[[], list[Target]]
Row = Callable[[Lab], Race]

# Starting a process is the busiest moment of most cells, so no two start together.
CELL_GAP_SECONDS = 0.37
ROW_GAP_SECONDS = 2.0


def side_by_side(cells: Sequence[Callable[[], T]], gap: float = CELL_GAP_SECONDS) -> list[T]:
    """Runs them all at once, started `gap` seconds apart."""

    def start(index: int) -> T:
        time.sleep(index * gap)
        return cells[index]()

    with ThreadPoolExecutor(max(len(cells), 1)) as pool:
        return list(pool.map(start, range(len(cells))))


def measure(lab: Lab, rows: Sequence[Row]) -> None:
    races = [stage(lab) for stage in rows]
    targets = [target for row in side_by_side(races, ROW_GAP_SECONDS) for target in row]
    table.show_targets("What people wait for", targets)

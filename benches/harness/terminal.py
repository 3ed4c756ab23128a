"""The full-screen client on a pseudo-terminal, and the time from a key to its answer."""

import codecs
import os
import re
import select
import subprocess
import termios
import time
from dataclasses import dataclass

from .lab import ENVIRONMENT, Argument, Failure, Lab

ROWS, COLUMNS = 24, 80
PATIENCE_SECONDS = 30
# A control sequence, or one character. The client draws with little but moves and text.
TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[^\[]|[^\x1b]")


@dataclass(frozen=True)
class Answer:
    milliseconds: float
    bytes: int


class Terminal:
    """Output is timed as it is read, so that interpreting it is not counted."""

    def __init__(self, lab: Lab, command: list[Argument]) -> None:
        self.master, slave = os.openpty()
        lab.stack.callback(os.close, self.master)
        termios.tcsetwinsize(self.master, (ROWS, COLUMNS))
        self.cells = [[" "] * COLUMNS for _ in range(ROWS)]
        self.row = self.column = self.bytes = 0
        self.unread, self.decoder = "", codecs.getincrementaldecoder("utf-8")()
        self.asked = self.heard = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=ENVIRONMENT | {"XDG_STATE_HOME": str(lab.folder())},
            start_new_session=True,
        )
        lab.stack.enter_context(self.process)
        lab.stack.callback(self.process.kill)
        os.close(slave)

    @property
    def text(self) -> str:
        return "\n".join("".join(row) for row in self.cells)

    def send(self, keys: str) -> "Terminal":
        self.bytes, self.asked = 0, time.perf_counter()
        os.write(self.master, keys.encode())
        return self

    def until(self, pattern: str) -> Answer:
        """From the last keys to the output that made the screen match."""
        while not re.search(pattern, self.text):
            if not self.read(self.asked + PATIENCE_SECONDS - time.perf_counter()):
                raise Failure(f"the screen never showed {pattern!r}:\n{self.text}")
        return self.answer()

    def settled(self, quiet: float = 0.15) -> Answer:
        """From the last keys to the last output before a silence."""
        while self.read(quiet):
            pass
        return self.answer()

    def answer(self) -> Answer:
        return Answer(max(0, self.heard - self.asked) * 1000, self.bytes)

    def read(self, seconds: float) -> bool:
        if seconds <= 0 or not select.select([self.master], [], [], seconds)[0]:
            return False
        output = os.read(self.master, 1 << 16)
        self.heard = time.perf_counter()
        self.bytes += len(output)
        self.unread += self.decoder.decode(output)
        at = 0
        while token := TOKEN.match(self.unread, at):
            self.draw(token)
            at = token.end()
        self.unread = self.unread[at:]
        return True

    def draw(self, token: re.Match[str]) -> None:
        if token[2] == "H":
            self.row, self.column = (int(n) - 1 for n in (token[1] or "1;1").split(";"))
        elif token[2] == "C":
            self.column += int(token[1])
        elif token[2] == "J":
            self.cells = [[" "] * COLUMNS for _ in range(ROWS)]
        elif token[0].isprintable() and self.column < COLUMNS:
            self.cells[self.row][self.column] = token[0]
            self.column += 1

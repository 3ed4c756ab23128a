"""Scratch folders and child processes, none of which outlives the scope that made it."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .workload import Generator

Argument = str | int | Path

# Whatever the machine's zone, "today" is the generator's.
ENVIRONMENT = {**os.environ, "TZ": "UTC", "TERM": "xterm-256color", "LANG": "C.UTF-8"}
LONGEST_SECONDS = 300
PROJECT = Path(__file__).parents[2]


class Failure(Exception):
    """Something did not do its work, so its time means nothing."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise Failure(what)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    # The peers do not report it.
    processor_seconds: float = 0


def run(*command: Argument) -> str:
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        env=ENVIRONMENT,
        timeout=LONGEST_SECONDS,
        check=False,
    )
    require(done.returncode == 0, f"{done.args} exited with {done.returncode}: {done.stderr}")
    return done.stdout


def cargo(*arguments: str) -> str:
    """Its progress is shown, and it may take as long as it needs."""
    done = subprocess.run(
        ["cargo", *arguments], cwd=PROJECT, stdout=subprocess.PIPE, text=True, check=False
    )
    require(done.returncode == 0, f"cargo {arguments[0]} failed")
    return done.stdout


def build() -> Path:
    messages = cargo("build", "--profile=dist", "--message-format=json-render-diagnostics")
    built = (json.loads(message).get("executable") for message in messages.splitlines())
    return Path(next(filter(None, built)))


def cost(*command: Argument) -> Cost:
    """From start to exit. GNU time reads the peak, since a child of Python inherits Python's."""
    with tempfile.NamedTemporaryFile("r") as usage:
        began = time.perf_counter()
        run("/usr/bin/time", "-f", "%M %U %S", "-o", usage.name, *command)
        seconds = time.perf_counter() - began
        kilobytes, user, system = map(float, usage.read().split())
        return Cost(seconds, kilobytes / 1024, user + system)


class Child:
    """A process that is spoken to in lines."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def tell(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def line(self) -> str:
        line = self.process.stdout.readline() if self.process.stdout else ""
        require(line, f"{self.process.args!r} ended early")
        return line.strip()

    def finish(self) -> None:
        """Lets it clear up, which being killed at the end of its scope does not."""
        self.process.terminate()
        self.process.wait()

    def ask(self, line: str) -> Any:
        self.tell(line)
        return json.loads(self.line())


@dataclass(frozen=True)
class Lab:
    """The settings of a run, and what one scope of it has started."""

    binary: Path
    cache: Path
    seed: int
    prose: str | None
    stack: ExitStack
    # Whether jobsheet and the peers speak TLS.
    tls: bool = True
    # Whether links carry real packets, or are modelled.
    packets: bool = False
    # A folder of real photos, since random bytes get no viewing copy.
    photos: Path | None = None

    @property
    def scheme(self) -> str:
        return "https" if self.tls else "http"

    @contextmanager
    def scope(self) -> Iterator["Lab"]:
        with ExitStack() as stack:
            yield replace(self, stack=stack)

    def folder(self) -> Path:
        # Not in /tmp, which is often memory, where fsync costs nothing.
        scratch = tempfile.TemporaryDirectory(prefix="scratch-", dir=self.cache)
        return Path(self.stack.enter_context(scratch))

    def generator(self, round_: int = 0) -> Generator:
        return Generator(self.seed + 1000 * round_, self.folder(), self.prose)

    def start(self, command: Sequence[Argument], **environment: str) -> Child:
        log = self.stack.enter_context((self.cache / "children.log").open("a"))
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env=ENVIRONMENT | environment,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return Child(process)

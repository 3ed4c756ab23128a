"""The changes that wait for a device, and the page of them that one reply carries."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..wire.outcomes import Json
from .describe import fingerprint


class Holdings(dict[str, dict[str, str]]):
    """By kind of record and by key, a fingerprint (a mark) of what the device was given.

    A kind is read when it is first needed.
    """

    def __init__(self, read: Callable[[str], dict[str, str]]) -> None:
        super().__init__()
        self.read = read
        self.before: dict[str, dict[str, str]] = {}

    def __missing__(self, kind: str) -> dict[str, str]:
        self.before[kind] = self.read(kind)
        self[kind] = dict(self.before[kind])
        return self[kind]

    def changed(self) -> dict[str, dict[str, str]]:
        return {kind: marks for kind, marks in self.items() if marks != self.before[kind]}


class Change(NamedTuple):
    #: The field of the reply that carries it.
    field: str
    kind: str
    key: str
    #: None once the device no longer holds the record.
    mark: str | None
    #: It is called only if the change is sent.
    value: Callable[[], Any]
    #: False for what goes with a job, outside the device's limit.
    is_counted: bool = True


class Pending:
    """A queue of changes, most urgent first, and what the device holds without them."""

    def __init__(self, held: Holdings) -> None:
        self.held = held
        self.changes: list[Change] = []

    def add(self, change: Change) -> None:
        """Queues the change, unless the device has it."""
        if self.held[change.kind].get(change.key) != change.mark:
            self.changes.append(change)

    def offer(self, kind: str, key: str, value: Json, *, is_counted: bool = True) -> None:
        self.add(Change(kind, kind, key, fingerprint(value), lambda: value, is_counted))

    def remove(self, kind: str, key: str) -> None:
        self.add(Change(f"removed_{kind}", kind, key, None, lambda: key))

    def forget(self, kind: str, keys: Iterable[str]) -> None:
        """For records that the device drops by itself, once they are no longer due."""
        for key in keys:
            self.held[kind].pop(key, None)

    def forget_others(self, kind: str, keys: set[str]) -> None:
        self.forget(kind, self.held[kind].keys() - keys)

    def send(self, reply: Json, count: int, most_bytes: int) -> int:
        """Moves changes from the queue into the reply, and gives how many of them counted."""
        counted = sent = size = 0
        for change in self.changes:
            if change.is_counted and counted == count:
                break
            value = change.value()
            size += len(json.dumps(value))
            if sent and size > most_bytes:
                break
            sent += 1
            counted += change.is_counted
            if change.field == "statuses":
                reply.setdefault(change.field, {}).setdefault(value, []).append(change.key)
            else:
                reply.setdefault(change.field, []).append(value)
            if change.mark is None:
                del self.held[change.kind][change.key]
            else:
                self.held[change.kind][change.key] = change.mark
        del self.changes[:sent]
        return counted

"""The bad link in front of a server: a model that is built into jobsheet, or real packets."""

import json
import os
import sys
from dataclasses import asdict, replace
from typing import Protocol

import packetlink
from packetlink import Shape

from .lab import Argument, Lab, require
from .workload import Record

THREE_G = Shape(round_trip=0.2, up_kbit=750, down_kbit=1600)
# The same as `src/netem/profile.rs`.
PROFILES = {
    "clear": Shape(),
    "down": Shape(is_down=True),
    "silent": replace(THREE_G, loss=1),
    "edge": Shape(round_trip=0.6, up_kbit=100, down_kbit=200),
    "3g": THREE_G,
    "sat": Shape(round_trip=1.4, up_kbit=256, down_kbit=256),
    "flaky": replace(THREE_G, cut_every=700_000),
}


class Link(Protocol):
    """A bad link to a port on loopback. It is clear until it is shaped."""

    # The host and port by which a client reaches the server.
    address: str
    # What must go before the command of a client.
    enter: list[Argument]

    def shape(self, profile: str) -> Record:
        """Gives the link's new shape, and its counters since it was last shaped."""


class ModelledLink:
    """A proxy with delay, rates and cuts. It has no loss, slow start or deep buffer."""

    def __init__(self, lab: Lab, port: int) -> None:
        self.child = lab.start([lab.binary, "link", f"127.0.0.1:{port}", "--seed", lab.seed])
        self.address = self.child.line()
        self.enter: list[Argument] = []

    def shape(self, profile: str) -> Record:
        return dict(self.child.ask(profile))


class PacketLink:
    """Real TCP, between two network namespaces. Its counters include the packets' headers."""

    def __init__(self, lab: Lab, port: int) -> None:
        require(os.geteuid() == 0, "a link of real packets needs root")
        self.child = lab.start([sys.executable, packetlink.__file__, port, "--seed", lab.seed])
        lab.stack.callback(self.child.finish)
        greeting = json.loads(self.child.line())
        self.address = f"{greeting['host']}:{greeting['port']}"
        self.enter: list[Argument] = ["nsenter", f"--net=/run/netns/{greeting['namespace']}"]

    def shape(self, profile: str | Shape) -> Record:
        shape = asdict(PROFILES[profile] if isinstance(profile, str) else profile)
        return shape | dict(self.child.ask(json.dumps({"shape": shape})))

    def move(self) -> Record:
        """Gives the client a new address. What is sent to the old one is lost."""
        return dict(self.child.ask(json.dumps({"move": True})))


def link_to(lab: Lab, port: int) -> Link:
    """The kind of link that this run asks for."""
    return PacketLink(lab, port) if lab.packets else ModelledLink(lab, port)

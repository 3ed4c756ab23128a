#!/usr/bin/env python3
"""A bad link that carries real packets, from a private network namespace to a port on loopback.

It needs root. It makes two namespaces, and moves each packet between them after its delay, unless
the packet is lost or finds the buffer full. The server's namespace ends each TCP connection and
relays it to the port, so the server itself runs as usual. The client's reaches nothing else.

It prints one JSON line, with the client's namespace and the host and port to use from there. Each
line of input is a JSON order, and is answered with the counters since the line before:

    {"shape": {"round_trip": 2, "loss": 0.1, "up_kbit": 1000}}    see `Shape` for the fields
    {"move": true}                                                the client gets a new address

The link starts clear. It removes both namespaces when its input ends, or on SIGTERM.
"""

import argparse
import asyncio
import ctypes
import fcntl
import json
import os
import random
import signal
import socket
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SERVER_HOST = "10.78.0.1"
COUNTERS = ("bytes_up", "bytes_down", "connections", "requests", "cuts")
TUNSETIFF = 0x400454CA
TUN_WITHOUT_HEADER = 0x1001
LARGEST_PACKET = 2000


@dataclass(frozen=True)
class Shape:
    """Times are in seconds. The defaults make a clear link."""

    round_trip: float = 0
    up_kbit: float = 200_000
    down_kbit: float = 200_000
    # The share of packets that is lost, in each direction. At 1, the link is silent.
    loss: float = 0
    # How long a packet may wait in the modem. One that would wait longer is dropped.
    buffer: float = 2
    # Every connection is reset after this many bytes up, give or take a quarter.
    cut_every: int | None = None
    # Connections are refused, and open ones are reset.
    is_down: bool = False


class Host:
    """A network namespace whose only way out is a descriptor that gives and takes packets."""

    def __init__(self, namespace: str, address: str) -> None:
        self.namespace = namespace
        self.address = address
        # Nothing that TCP learns while the link is clear may help it later.
        settings = ["net.ipv6.conf.default.disable_ipv6=1", "net.ipv4.tcp_no_metrics_save=1"]
        ip("netns", "exec", namespace, "sysctl", "-qw", *settings)
        self.tun = self.inside(open_tun)
        self.configure("link set lo up")
        self.configure(f"addr add {address}/32 dev t0")
        self.configure("link set t0 up")
        self.configure("route add default dev t0")

    def configure(self, command: str) -> None:
        ip("-n", self.namespace, *command.split())

    def inside(self, work: Callable[[], T]) -> T:
        """Entering a namespace lasts for the thread's life, so this takes a thread of its own."""

        def enter_and_work() -> T:
            with Path("/run/netns", self.namespace).open() as handle:
                if ctypes.CDLL(None, use_errno=True).setns(handle.fileno(), 0) != 0:
                    raise OSError(ctypes.get_errno(), f"cannot enter {self.namespace}")
            return work()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(enter_and_work).result()

    def move(self) -> None:
        network, _, number = self.address.rpartition(".")
        address = f"{network}.{int(number) + 1}"
        self.configure(f"addr add {address}/32 dev t0")
        self.configure(f"addr del {self.address}/32 dev t0")
        self.address = address


def ip(*words: str) -> None:
    subprocess.run(["ip", *words], check=True)


def open_tun() -> int:
    tun = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", b"t0", TUN_WITHOUT_HEADER))
    return tun


@contextmanager
def new_host(side: str, address: str) -> Iterator[Host]:
    namespace = f"packetlink-{os.getpid()}-{side}"
    ip("netns", "add", namespace)
    try:
        yield Host(namespace, address)
    finally:
        ip("netns", "del", namespace)


class Link:
    """Carries packets both ways, and relays the connections that they make."""

    def __init__(self, client: Host, server: Host, upstream: int, seed: int) -> None:
        self.loop = asyncio.get_running_loop()
        self.server = server
        self.upstream = upstream
        self.random = random.Random(seed)
        self.shape = Shape()
        self.counters: Counter[str] = Counter()
        self.free_at = {"up": 0.0, "down": 0.0}
        self.bytes_until_cut: float | None = None
        self.port = 0
        self.listener: asyncio.Server | None = None
        self.writers: set[asyncio.StreamWriter] = set()
        self.loop.add_reader(client.tun, self.carry, "up", client, server)
        self.loop.add_reader(server.tun, self.carry, "down", server, client)

    def carry(self, direction: str, source: Host, sink: Host) -> None:
        packet = os.read(source.tun, LARGEST_PACKET)
        self.counters[f"bytes_{direction}"] += len(packet)
        now = self.loop.time()
        starts = max(self.free_at[direction], now)
        if self.random.random() < self.shape.loss or starts - now > self.shape.buffer:
            return
        kbit = self.shape.up_kbit if direction == "up" else self.shape.down_kbit
        self.free_at[direction] = starts + len(packet) / (kbit * 125)
        arrives = self.free_at[direction] + self.shape.round_trip / 2
        self.loop.call_at(arrives, os.write, sink.tun, packet)

    async def reshape(self, shape: Shape) -> None:
        self.shape = shape
        self.plan_cut()
        if shape.is_down and self.listener:
            self.listener.close()
            self.listener = None
            self.cut()
        elif not shape.is_down and not self.listener:
            listening = self.server.inside(lambda: socket.create_server((SERVER_HOST, self.port)))
            self.port = listening.getsockname()[1]
            self.listener = await asyncio.start_server(self.relay, sock=listening)

    def plan_cut(self) -> None:
        every = self.shape.cut_every
        self.bytes_until_cut = every and every * self.random.uniform(0.75, 1.25)

    def count_towards_cut(self, length: int) -> None:
        if self.bytes_until_cut is None:
            return
        self.bytes_until_cut -= length
        if self.bytes_until_cut <= 0:
            self.plan_cut()
            self.cut()

    def cut(self) -> None:
        self.counters["cuts"] += 1
        for writer in self.writers:
            reset(writer)

    async def relay(
        self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        is_in_request = False

        def went_up(length: int) -> None:
            nonlocal is_in_request
            self.counters["requests"] += not is_in_request
            is_in_request = True
            self.count_towards_cut(length)

        def came_down(_length: int) -> None:
            nonlocal is_in_request
            is_in_request = False

        self.counters["connections"] += 1
        to_client.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.upstream)
        except OSError:
            reset(to_client)
            return
        self.writers.add(to_client)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                copy(from_client, to_server, went_up), copy(from_server, to_client, came_down)
            )
        self.writers.remove(to_client)
        to_client.close()
        to_server.close()


async def copy(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, note: Callable[[int], None]
) -> None:
    try:
        while data := await source.read(1 << 16):
            note(len(data))
            sink.write(data)
            await sink.drain()
        sink.write_eof()
    except OSError:
        reset(sink)


def reset(writer: asyncio.StreamWriter) -> None:
    if not writer.is_closing():
        at_once = struct.pack("ii", 1, 0)
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        writer.transport.abort()


async def serve(client: Host, server: Host, upstream: int, seed: int) -> None:
    link = Link(client, server, upstream, seed)
    await link.reshape(Shape())
    greeting = {"namespace": client.namespace, "host": SERVER_HOST, "port": link.port}
    print(json.dumps(greeting), flush=True)
    orders = asyncio.StreamReader()
    await link.loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(orders), sys.stdin)
    link.loop.add_signal_handler(signal.SIGTERM, orders.feed_eof)
    async for line in orders:
        order = json.loads(line)
        counters = {name: link.counters.pop(name, 0) for name in COUNTERS}
        if "shape" in order:
            await link.reshape(Shape(**order["shape"]))
        if order.get("move"):
            client.move()
        print(json.dumps(counters), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("port", type=int, help="the server's port on 127.0.0.1")
    parser.add_argument("--seed", type=int, default=1, help="for losses and cuts")
    args = parser.parse_args()
    with ExitStack() as stack:
        client = stack.enter_context(new_host("client", "10.78.0.2"))
        server = stack.enter_context(new_host("server", SERVER_HOST))
        asyncio.run(serve(client, server, args.port, args.seed))


if __name__ == "__main__":
    main()

"""Sends zeros over plain TCP streams, all at once, and prints the seconds until all have arrived.

streams.py HOST:PORT STREAMS BYTES
"""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

LONGEST_SECONDS = 240


def send(address: str, size: int) -> None:
    host, _, port = address.rpartition(":")
    with socket.create_connection((host, int(port)), LONGEST_SECONDS) as stream:
        stream.sendall(bytes(size))
        stream.shutdown(socket.SHUT_WR)
        if int(stream.recv(20)) != size:
            sys.exit("a stream fell short")


def main() -> None:
    address, count, size = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    began = time.perf_counter()
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(send, [address] * count, [size] * count))
    print(time.perf_counter() - began)


if __name__ == "__main__":
    main()

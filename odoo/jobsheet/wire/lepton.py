"""Decodes a Lepton file to the JPEG that it was made from.

The library runs in a child process, which is this file run as a script. A bad file can then use up
only the child's memory and time.
"""

import logging
import resource
import subprocess
import sys
from importlib.util import find_spec

_logger = logging.getLogger(__name__)

#: The size of a coded upload, and of the JPEG that it gives.
FILE_BYTES = 16 << 20
MEMORY_BYTES = 1 << 30
SECONDS = 10
SIDE_PIXELS = 10_000


def is_installed() -> bool:
    return find_spec("lepton_jpeg_python") is not None


def decode(coded: bytes) -> bytes | None:
    """None if the file is not Lepton, or passes a limit."""
    try:
        child = subprocess.run(
            [sys.executable, __file__],
            input=coded,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError) as error:
        _logger.info("a Lepton upload was not decoded, so it will be sent plain: %s", error)
        return None
    return child.stdout


def _decode_standard_input() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    from lepton_jpeg_python import decompress_bytes

    limits = {
        "max_jpeg_width": SIDE_PIXELS,
        "max_jpeg_height": SIDE_PIXELS,
        "max_jpeg_file_size": FILE_BYTES,
    }
    jpeg = decompress_bytes(sys.stdin.buffer.read(), limits)
    if len(jpeg) > FILE_BYTES:
        sys.exit("the JPEG is too large")
    sys.stdout.buffer.write(jpeg)


if __name__ == "__main__":
    _decode_standard_input()

"""Email addresses that every mail server takes, and that cannot add to a message's headers."""

import re

ADDRESS_CHARS = 254
_WORD = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"(?=[^@]{{1,64}}@){_WORD}(?:\.{_WORD})*@{_LABEL}(?:\.{_LABEL})+")


def is_address(text: str) -> bool:
    return len(text) <= ADDRESS_CHARS and _ADDRESS.fullmatch(text) is not None


def address(text: str) -> str:
    if not is_address(text):
        raise ValueError("it is not one email address")
    return text

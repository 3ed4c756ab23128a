"""Hands one message to Odoo's outgoing mail server, and says what is known of its fate.

Odoo's own queue will not do. It never tries again, and its failures include mail that went.
"""

import smtplib
from collections.abc import Callable
from contextlib import suppress
from email.message import EmailMessage
from typing import Literal, NamedTuple

from odoo import api
from odoo.exceptions import UserError

from ..odoo_internals import open_smtp

#: The reply to a client that must sign in, or use TLS, first.
SIGN_IN_FIRST = 530
TAKEN = 250


class Result(NamedTuple):
    #: The stage that the copy is then at.
    stage: Literal["sent", "waiting", "failed", "uncertain"]
    cause: str = ""


def send(env: api.Environment, message: EmailMessage, begin_handover: Callable[[], None]) -> Result:
    """Until `begin_handover` has returned, the mail server cannot have taken anything."""
    try:
        session, sender, recipient, content = open_smtp(env, message)
    except (OSError, UserError) as error:
        return Result("waiting", str(error))
    try:
        if refusal := _address(session, sender, recipient):
            return refusal
        begin_handover()
        return _hand_over(session, content)
    finally:
        with suppress(OSError):
            session.quit()
        session.close()


def _address(session: smtplib.SMTP, sender: str, recipient: str) -> Result | None:
    try:
        code, words = session.mail(sender)
        # A refusal of the sender is about the settings. The office can mend those.
        if code != TAKEN:
            return _not_taken(code, words)._replace(stage="waiting")
        code, words = session.rcpt(recipient)
    except OSError as error:
        return Result("waiting", str(error))
    return None if code // 100 == TAKEN // 100 else _not_taken(code, words)


def _hand_over(session: smtplib.SMTP, content: bytes) -> Result:
    try:
        code, words = session.data(content)
    except smtplib.SMTPDataError as error:
        return _not_taken(error.smtp_code, error.smtp_error)
    except OSError as error:
        return Result("uncertain", str(error))
    if code == TAKEN:
        return Result("sent")
    return _not_taken(code, words) if code >= 400 else Result("uncertain")


def _not_taken(code: int, words: bytes | str) -> Result:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    is_final = code >= 500 and code != SIGN_IN_FIRST
    return Result("failed" if is_final else "waiting", f"{code} {text}")

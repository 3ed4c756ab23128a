"""The bodies of an enrolment and of a sync. Each command is kept as text and parsed alone."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import NoReturn, TypeVar
from uuid import UUID

from pydantic import ValidationError

from . import limits
from .commands import Count, Digest, Line, Time, WireModel, explain, measure
from .outcomes import REASONS, Conflict, Problem, Refusal, Rejected

S = TypeVar("S", bound=WireModel)


class EnrolRequest(WireModel):
    code: Line
    device_id: UUID
    device_name: Line
    token_sha256: Digest
    technician: str | None = None
    server_id: UUID | None = None
    #: An Ed25519 public key, which has the length of a digest.
    signing_key: Digest | None = None
    recovery_code: Line | None = None


class Backlog(WireModel):
    items: Count
    oldest: Time


class ChangedField(WireModel):
    field: str
    old: str = ""
    new: str = ""


class RecalledReceipt(WireModel):
    command_id: UUID
    verdict: str
    reason: str = ""
    detail: str = ""
    changes: list[ChangedField] = []


class RecalledDecision(WireModel):
    command_id: UUID
    ruling: str
    note: str = ""
    to_amend: str = ""


class RecalledCopy(WireModel):
    command_id: UUID
    state: str
    detail: str = ""


class Recall(WireModel):
    """What a terminal was told before the server was restored. It can only hold things back."""

    receipts: list[RecalledReceipt] = []
    decisions: list[RecalledDecision] = []
    copies: list[RecalledCopy] = []

    def refusals(self) -> dict[str, Refusal]:
        """By command id."""
        kinds = {"conflict": Conflict, "rejected": Rejected}
        return {
            str(receipt.command_id): kinds[receipt.verdict](
                receipt.reason, receipt.detail, [change.model_dump() for change in receipt.changes]
            )
            for receipt in self.receipts
            if receipt.verdict in kinds and receipt.reason in REASONS
        }


class SeenJob(WireModel):
    job: UUID
    version: str
    replaces: str | None = None


class WantedVisit(WireModel):
    id: UUID
    with_form: bool = False


class HistoryRequest(WireModel):
    whole: list[WantedVisit] = []


class SyncRequest(WireModel):
    cursor: str | None = None
    limit: Count
    backlog: Backlog | None = None
    recall: Recall | None = None
    seen: list[SeenJob] = []
    #: Without it, the terminal knows only the brief `histories` of 0.1.0.
    history: HistoryRequest | None = None
    ask_capabilities: bool = False
    recovery_code: Line | None = None


class HoldRequest(WireModel):
    cursor: str
    seconds: Count
    backlog: Backlog | None = None


@dataclass(frozen=True)
class RawCommand:
    """A command as it arrived. Equal JSON values have equal text."""

    id: str
    text: str

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()


def read(model: type[S], body: bytes | str) -> S:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise Problem("bad_request", explain(error)) from error


def read_sync(body: bytes) -> tuple[SyncRequest, list[RawCommand]]:
    try:
        fields = json.loads(body.decode(), parse_constant=_not_json)
        if measure(fields, limits.REQUEST_VALUES)[1] > limits.REQUEST_VALUES:
            raise Problem("too_large", f"a request holds at most {limits.REQUEST_VALUES} values")
        commands = fields.pop("commands", []) if isinstance(fields, dict) else []
        if not isinstance(commands, list):
            raise Problem("bad_request", "commands: it is not a list")
        if len(commands) > limits.BATCH_COMMANDS:
            raise Problem("too_large", f"a request holds at most {limits.BATCH_COMMANDS} commands")
        request = read(SyncRequest, json.dumps(fields))
        if len(request.seen) > limits.SEEN_JOBS:
            raise Problem("too_large", f"a request holds at most {limits.SEEN_JOBS} seen jobs")
        return request, [_raw_command(command) for command in commands]
    except RecursionError as error:
        raise Problem("bad_request", "the body is nested too deeply") from error
    except ValueError as error:
        raise Problem("bad_request", f"the body is not JSON: {error}") from error


def _not_json(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a value")


def _raw_command(command: object) -> RawCommand:
    name = read_uuid(command.get("command_id")) if isinstance(command, dict) else None
    if name is None:
        raise Problem("bad_request", "a command has no readable command_id")
    text = json.dumps(command, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    # Half a surrogate pair goes back to the escape that it came as, which no parser accepts.
    return RawCommand(name, text.encode(errors="backslashreplace").decode())


def read_uuid(text: object) -> str | None:
    """In the one spelling that is stored."""
    try:
        return str(UUID(text)) if isinstance(text, str) else None
    except ValueError:
        return None

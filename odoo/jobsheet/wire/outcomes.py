"""The ways in which a request or a command is not accepted."""

from typing import Any, Literal

Json = dict[str, Any]

STATUSES = {
    "bad_request": 400,
    "signed_out": 401,
    "revoked": 403,
    "bad_code": 403,
    "wrong_account": 403,
    "not_found": 404,
    "wrong_offset": 409,
    "unsupported_tus": 412,
    "too_large": 413,
    "file_too_large": 413,
    "storage_full": 413,
    "unsupported_type": 415,
    "too_old": 426,
    "slow_down": 429,
    "internal": 500,
    "busy": 503,
    "disk_full": 503,
}

#: Each reason for a refusal, as the review list shows it.
REASONS = {
    "job_cancelled": "Order was cancelled",
    "job_closed": "Order was already closed",
    "job_reassigned": "Order was reassigned",
    "work_changed": "The work had changed",
    "unknown_record": "Record no longer exists",
    "unknown_form": "Unknown form",
    "already_accepted": "Another version was accepted",
    "field_changed": "Same field changed by someone else",
    "changed_by_office": "Changed or used by the office",
    "not_permitted": "Not permitted",
    "invalid": "Invalid",
    "wrong_file_type": "File is of another type",
    "id_reused": "Id already used",
    "superseded": "Replaced by a correction",
    "business_rule": "Refused by a business rule",
}


class Problem(Exception):
    """A request that is refused whole. What it wrote is undone, unless `keep` is set."""

    def __init__(self, code: str, message: str, retry_after: int = 0, keep: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.status = STATUSES[code]
        self.retry_after = retry_after
        self.keep = keep


class Refusal(Exception):
    """A final answer to a command that had no effect."""

    verdict: str

    def __init__(self, reason: str, detail: str = "", changes: list[Json] | None = None) -> None:
        super().__init__(detail or REASONS[reason])
        self.reason = reason
        self.detail = detail
        self.changes = changes

    def answer(self) -> Json:
        return compact(
            verdict=self.verdict, reason=self.reason, detail=self.detail, changes=self.changes
        )


class Conflict(Refusal):
    """The server has moved on."""

    verdict = "conflict"


class Rejected(Refusal):
    """The command is not allowed or not valid."""

    verdict = "rejected"


class NotYet(Exception):
    """Something must arrive first. This answer is never stored."""

    def __init__(self, kind: Literal["record", "file", "upload", "command"], name: object) -> None:
        super().__init__(f"The {kind} {name} has not reached the server.")
        self.missing = {kind: str(name)}

    def answer(self) -> Json:
        return {"verdict": "not_yet", "missing": self.missing}


def compact(**fields: object) -> Json:
    """An object without its empty and false fields."""
    return {name: value for name, value in fields.items() if value}


def changed_field(field: str, old: str, new: str) -> Json:
    """One of a refusal's `changes`: what the terminal had, and what the server has now."""
    return {"field": field, "old": old, "new": new}

"""A job's version, which both ends derive from the job as it is sent.

It stands for all that a technician must see again when it changes.
"""

from datetime import datetime
from hashlib import sha256

from .outcomes import Json

VERSION_PATTERN = "^[0-9a-f]{16}$"
TEXTS = ("title", "description", "address", "asset", "form", "priority")


def version_of(job: Json) -> str:
    parts = [
        *(job.get(name, "") for name in TEXTS),
        _unix_seconds(job.get("scheduled_at")) or job.get("scheduled_on", ""),
        _unix_seconds(job.get("scheduled_until")) or job.get("scheduled_last_day", ""),
        str(job.get("duration_minutes", "")),
        "cancelled" if job["status"] == "cancelled" else "",
    ]
    return sha256("\0".join(parts).encode()).hexdigest()[:16]


def _unix_seconds(time: str | None) -> str:
    if time is None:
        return ""
    return str(int(datetime.strptime(time, "%Y-%m-%dT%H:%M:%S%z").timestamp()))

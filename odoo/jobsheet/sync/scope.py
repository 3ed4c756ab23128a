"""The part of what a device holds that one pull must compare."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from odoo.fields import Domain

#: The section that stands for all the others.
ALL = "all"
#: With more keys than this, a section is compared whole.
MOST_KEYS = 5_000


@dataclass(frozen=True)
class Scope:
    """By section, the keys of the records that may have changed. None stands for all of them.

    jobs, history  the ids of orders
    contacts       the refs of partners
    parts          SKUs

    The other sections are small, and are always compared whole.
    """

    sections: dict[str, list[str] | None] = field(default_factory=dict)

    @classmethod
    def of(cls, keys: Iterable[tuple[str, str | None]]) -> "Scope":
        """From pairs of a section and a key."""
        found: dict[str, set[Any]] = defaultdict(set)
        for section, key in keys:
            found[section].add(key)
        return cls(
            {
                section: None if None in some or len(some) > MOST_KEYS else sorted(some)
                for section, some in found.items()
            }
        )

    def __bool__(self) -> bool:
        return bool(self.sections)

    def __contains__(self, section: str) -> bool:
        return section in self.sections or ALL in self.sections

    def __or__(self, other: "Scope") -> "Scope":
        both = [*self.sections.items(), *other.sections.items()]
        whole = [(section, None) for section, keys in both if keys is None]
        return Scope.of([*whole, *((section, key) for section, keys in both for key in keys or ())])

    def keys(self, section: str) -> list[str] | None:
        return None if ALL in self.sections else self.sections.get(section, [])

    def only(self, *sections: str) -> "Scope":
        return Scope({section: self.keys(section) for section in sections if section in self})

    def domain(self, section: str, field_name: str) -> Domain:
        """The section's records, given the field that holds their keys."""
        keys = self.keys(section)
        if keys is None:
            return Domain.TRUE
        return Domain(field_name, "in", [int(key) for key in keys] if field_name == "id" else keys)

    def is_within(self, most: int) -> bool:
        """Whether no large section has more keys than this."""
        large = map(self.keys, ("jobs", "history", "parts"))
        return all(keys is not None and len(keys) <= most for keys in large)


EVERYTHING = Scope({ALL: None})

"""What a kind of work must define, and what it gets in return."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import create_model

from odoo import models

from ..sync import describe
from ..sync.technician import ORDER, Technician
from ..sync.transcript import Row
from ..wire.commands import Command, WireModel
from ..wire.outcomes import Conflict, NotYet, Rejected

Payload = TypeVar("Payload", bound=WireModel)

REQUIRED = ("name", "label", "payload_type", "model", "check", "apply", "describe")


class Rule(ABC, Generic[Payload]):
    """A subclass is a kind of work. An instance is one command of that kind."""

    #: The protocol's `command_type`.
    name: ClassVar[str]
    #: What the review list calls it, marked with `_lt`.
    label: ClassVar[object]
    #: Parsing it makes every check that needs no database.
    payload_type: type[Payload]
    #: What `record_ref` names: ORDER, CONTACT, or None if the work belongs to no record.
    model: ClassVar[str | None]

    #: It makes the record that `record_ref` names.
    creates_record = False
    #: It is accepted, with no effect, if the technician's record is gone already.
    deletes_record = False
    #: It only stores a file. That waits for no other command, and needs no right to work.
    stores_file = False
    #: It adds to, or ends, the time that is in no report.
    affects_time = False
    #: The office is shown it if it is refused.
    goes_to_review = True
    #: It reads and changes only its own order, so `sync/bulk.py` may take it out of turn.
    goes_in_bulk = False

    #: The office has accepted it, so the technician's rights no longer matter.
    by_office = False
    #: The field values that the office entered when it accepted it.
    office_values: dict[str, object] | None = None

    command_model: ClassVar[type[Command]]

    def __init_subclass__(cls) -> None:
        """Stops the addon from loading if a kind lacks a part."""
        super().__init_subclass__()
        kinds = cls.__mro__[: cls.__mro__.index(Rule)]
        defined = {part: value for kind in reversed(kinds) for part, value in vars(kind).items()}
        if missing := [part for part in REQUIRED if part not in defined]:
            raise TypeError(f"{cls.__name__} must define: {', '.join(missing)}")
        payload = (defined["payload_type"], ...)
        cls.command_model = create_model(cls.name, __base__=Command, payload=payload)

    def __init__(self, technician: Technician, text: str) -> None:
        self.technician = technician
        self.command = self.command_model.model_validate_json(text)
        self.payload: Payload = self.command.payload
        self.ref = str(self.command.record_ref)

    @abstractmethod
    def check(self) -> None:
        """Raises Conflict or Rejected to refuse it. The office's acceptance skips this."""

    @abstractmethod
    def apply(self) -> None:
        """Has the effect. If this raises, all that it wrote is undone."""

    @abstractmethod
    def describe(self, files: models.Model) -> list[Row]:
        """What the technician sent, for the office to read."""

    @classmethod
    def prepare_all(cls, rules: list[Any]) -> None:
        """Reads at once what `check` would read for each of these."""

    def is_usual(self) -> bool:
        """Whether `apply_all` can take it, now that it has passed its checks."""
        return True

    @classmethod
    def apply_all(cls, rules: list[Any]) -> None:
        """As `apply` does for each. They are on different orders, all the technician's own."""
        for rule in rules:
            rule.apply()

    def check_applied(self) -> None:
        """Raises Rejected to refuse it while what it stored stays, for the office to look at."""

    def subject(self) -> str:
        """What review calls the record when Odoo does not have it."""
        return ""

    def file_ids(self) -> list[str]:
        """The files that it names."""
        return []

    def wait_for_files(self) -> None:
        """Raises NotYet until the files that it needs are stored."""
        stored = set(self.files().mapped("uuid")) if self.file_ids() else set()
        for name in self.file_ids():
            if name not in stored:
                raise NotYet("file", name)

    def files(self) -> models.Model:
        """Those of its files that this technician has stored."""
        return self.technician.system["jobsheet.file"]._owned_by(
            self.technician.user, self.file_ids()
        )

    def work_id(self) -> object:
        """An id that every version of this work carries, if the payload has one."""
        return None

    def work_version(self) -> int:
        """Which version of that work it is."""
        return 1

    def needs(self) -> tuple[str, object] | None:
        """The model and ref of the record that must exist first."""
        if self.model is None or self.creates_record:
            return None
        return self.model, self.ref

    @cached_property
    def record(self) -> models.Model:
        """The record that it needs, with all rights. Empty if it needs none, or that is unknown."""
        needed = self.needs()
        return self.technician.find(*needed) if needed else self.technician.system[ORDER]

    def created_record(self) -> models.Model | None:
        if self.creates_record and self.model:
            return self.technician.find(self.model, self.ref)
        return None

    @property
    def order_to_change(self) -> models.Model:
        """The order, with the technician's own rights unless the office has accepted the work."""
        return self.record.sudo(self.by_office)

    @property
    def sets_status(self) -> bool:
        """Work sets an order's status only while the order is open and the technician's."""
        return describe.is_open(self.record) and self.technician.is_in_crew(self.record)

    def set_status(self, orders: models.Model, status: str, of_order: str | None = None) -> None:
        """Sets the technician's own status. An order's follows from its crew's, unless given."""
        own = {str(self.technician.user.id): status}
        alike = orders.grouped(lambda it: tuple((it.jobsheet_member_statuses or {}).items()))
        for before, some in alike.items():
            statuses = dict(before) | own
            some.jobsheet_member_statuses = statuses
            some.sudo(self.by_office).jobsheet_status = of_order or describe.crew_status(statuses)

    def reopen_order(self) -> None:
        stage = self.record.with_company(self.record.company_id)._default_stage_id()
        self.order_to_change.stage_id = stage.id

    def check_ref_is_free(self) -> None:
        if taken := self.technician.find_any(self.ref):
            if self.technician.created(taken) or self.technician.created_duplicate_of(taken):
                raise Conflict("already_accepted")
            raise Rejected("not_permitted", "the ref is in use")


def orders_of(rules: Sequence[Rule[Any]]) -> models.Model:
    """There must be at least one rule."""
    first = rules[0].record
    return first.browse([rule.record.id for rule in rules])

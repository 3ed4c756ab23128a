"""A report's payload. Odoo also stores it as it was sent, and reads it again to print it."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, Field, JsonValue, model_validator

from . import limits
from .commands import Count, Line, Name, OneOf, Text, Time, WireModel


class Flag(WireModel):
    question: str
    reason: Name


class TimeSpent(WireModel):
    travel_minutes: Count
    work_minutes: Count
    doubtful: bool = False
    corrected: bool = False


class Part(WireModel):
    sku: Line = ""
    name: Name
    quantity: Annotated[float, Field(gt=0)]
    unit: Line = ""


class Signed(WireModel):
    name: Name
    signature: UUID | None = None
    changed_since: bool = False

    @property
    def caption(self) -> str:
        return f"{self.name} (report changed since)" if self.changed_since else self.name


class NotSigned(WireModel):
    reason: Name


class SignOff(OneOf):
    signed: Signed | None = None
    refused: NotSigned | None = None


def _one_line(text: str) -> str:
    if "\n" in text or "\r" in text:
        raise ValueError("it is more than one line")
    return text


class Report(WireModel):
    report_id: UUID
    job_number: str = ""
    form: str | None = None
    outcome: Literal["completed", "needs_return", "no_access"]
    answers: dict[str, JsonValue] = {}
    flags: list[Flag] = []
    #: For the office alone.
    notes: Text = ""
    customer_notes: Text = ""
    time: TimeSpent | None = None
    parts: Annotated[list[Part], Field(max_length=limits.PARTS)] = []
    files: Annotated[list[UUID], Field(max_length=limits.FILES)] = []
    captions: dict[UUID, Annotated[Name, AfterValidator(_one_line)]] = {}
    sign_off: SignOff | None = None

    @property
    def signed(self) -> Signed | None:
        return self.sign_off.signed if self.sign_off else None

    def for_customer(self) -> "Report":
        """Without what is for the office alone. All that a customer sees is made from this."""
        sign_off = self.sign_off
        if sign_off and sign_off.refused:
            sign_off = SignOff.model_construct(refused=NotSigned.model_construct(reason=""))
        # Fields are named, so that a new one is not shown until someone has decided so.
        return Report.model_construct(
            report_id=self.report_id,
            form=self.form,
            outcome=self.outcome,
            answers=self.answers,
            customer_notes=self.customer_notes,
            time=self.time.model_copy(update={"doubtful": False}) if self.time else None,
            parts=self.parts,
            files=self.files,
            captions=self.captions,
            sign_off=sign_off,
        )

    @model_validator(mode="after")
    def _names_only_its_files(self) -> "Report":
        if self.signed and self.signed.signature and self.signed.signature not in self.files:
            raise ValueError("the signature is not among the report's files")
        if not self.captions.keys() <= set(self.files):
            raise ValueError("a caption's file is not among the report's files")
        return self


class Amendment(Report):
    """A later version of a report, with all that the report now says."""

    version: Annotated[int, Field(ge=2, le=limits.REPORT_VERSIONS)]
    reported_at: Time
    reason: Line = ""

    @property
    def report(self) -> Report:
        return Report.model_construct(**{name: getattr(self, name) for name in Report.model_fields})

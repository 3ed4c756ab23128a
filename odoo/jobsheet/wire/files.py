"""How a command describes a file."""

from typing import Annotated
from uuid import UUID

from pydantic import Field, model_validator

from . import limits, media
from .commands import Digest, Name, WireModel


class FileContent(WireModel):
    id: UUID
    bytes: Annotated[int, Field(ge=1, le=limits.FILE_BYTES)]
    sha256: Digest
    media_type: media.MediaType


class NamedFile(FileContent):
    name: Name


class FileInfo(NamedFile):
    #: If this is a viewing copy, the photo that it was made from.
    original: FileContent | None = None

    @model_validator(mode="after")
    def _is_not_its_own_original(self) -> "FileInfo":
        if self.original and self.original.id == self.id:
            raise ValueError("a viewing copy and its original need different ids")
        return self


class OriginalInfo(NamedFile):
    viewing_copy: UUID

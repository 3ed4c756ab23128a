"""A file, which is checked against its upload and then kept byte for byte."""

from typing import TypeVar

from odoo import models

from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire import media
from ..wire.files import FileInfo, NamedFile
from ..wire.outcomes import NotYet, Rejected
from .rule import Rule

Info = TypeVar("Info", bound=NamedFile)


class BadUpload(NotYet):
    """The upload is to be deleted, once the command's own writes are undone."""

    def __init__(self, upload_id: int, info: NamedFile) -> None:
        super().__init__("upload", info.id)
        self.upload_id = upload_id


class AttachFile(Rule[FileInfo]):
    name = "attach_file"
    label = _lt("File")
    payload_type = FileInfo
    model = ORDER
    stores_file = True

    def check(self) -> None:
        """The bytes are checked in `apply`, since not even the office can accept wrong ones."""

    def apply(self) -> None:
        values: dict[str, object] = {}
        if original := self.payload.original:
            values = {
                "original_uuid": str(original.id),
                "original_size": original.bytes,
                "original_sha256": original.sha256,
                "original_media_type": original.media_type,
            }
        store_upload(self, values)

    def describe(self, files: models.Model) -> list[Row]:
        return [
            Row(
                files.env._("File"), f"{self.payload.name} ({self.payload.media_type})", files=files
            )
        ]

    def subject(self) -> str:
        return self.payload.name

    def file_ids(self) -> list[str]:
        return [str(self.payload.id)]

    def wait_for_files(self) -> None:
        """It brings its file itself."""


def store_upload(rule: Rule[Info], values: dict[str, object]) -> None:
    """Makes a file, with these values too, of the upload that the command describes."""
    info = rule.payload
    technician = rule.technician
    upload = technician.system["jobsheet.upload"]._owned_by(technician.user, str(info.id))
    if kept := upload.file_id:
        if (kept.size, kept.sha256) != (info.bytes, info.sha256):
            raise Rejected("id_reused", "another file with this id is already attached")
        return
    if not upload or upload.decodes_to:
        raise NotYet("upload", info.id)
    content = upload._inspect() if upload.received == upload.length == info.bytes else None
    if content is None or content.sha256 != info.sha256:
        raise BadUpload(upload.id, info)
    fits = media.fits(content.head, info.media_type)
    if not fits and not rule.by_office:
        raise Rejected("wrong_file_type")
    # Without the right to work, the file is kept for review but stays off the order.
    allowed = rule.by_office or (rule.record and technician.may_act_on(rule.record))
    about = {
        "name": info.name,
        "media_type": info.media_type if fits else media.sniff(content.head),
        "order_id": allowed and rule.record.id,
    }
    upload._store_as_file(content, values | about)

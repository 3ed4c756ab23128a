"""The original of a photo whose viewing copy is attached already."""

from odoo import models

from ..sync.labels import _lt
from ..sync.technician import ORDER
from ..sync.transcript import Row
from ..wire.files import OriginalInfo
from ..wire.outcomes import NotYet, Rejected
from .attach_file import store_upload
from .rule import Rule


class AttachOriginal(Rule[OriginalInfo]):
    name = "attach_original"
    label = _lt("Original Photo")
    payload_type = OriginalInfo
    model = ORDER
    stores_file = True

    def check(self) -> None:
        """The bytes are checked in `apply`."""

    def apply(self) -> None:
        store_upload(self, {})

    def check_applied(self) -> None:
        sent = self.payload.model_dump(mode="json", exclude={"name", "viewing_copy"})
        if sent != self._viewing_copy()._announced_original():
            raise Rejected("invalid", "it is not the original that its viewing copy names")

    def describe(self, files: models.Model) -> list[Row]:
        return [
            Row(
                files.env._("Original"),
                f"{self.payload.name} ({self.payload.media_type})",
                files=files,
            )
        ]

    def subject(self) -> str:
        return self.payload.name

    def file_ids(self) -> list[str]:
        return [str(self.payload.id)]

    def wait_for_files(self) -> None:
        if not self._viewing_copy():
            raise NotYet("file", self.payload.viewing_copy)

    def _viewing_copy(self) -> models.Model:
        files = self.technician.system["jobsheet.file"]
        return files._owned_by(self.technician.user, [str(self.payload.viewing_copy)])

"""Files from terminals. A photo can be a viewing copy, whose original arrives later."""

import base64
from io import BytesIO
from pathlib import PurePosixPath

from PIL import Image

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools.image import image_fix_orientation, image_process

from ..wire.outcomes import Json, compact

#: Every browser draws these.
PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")
#: Odoo can scale these, and wkhtmltopdf can draw them.
PRINTABLE = ("image/jpeg", "image/png", "image/gif")
#: A larger picture is not read into memory to be scaled.
SCALED_BYTES = 32 << 20


def _without_metadata(picture: bytes) -> bytes:
    """Odoo leaves a picture as it is, EXIF and all, if it needs no scaling."""
    source = Image.open(BytesIO(picture))
    mode, kind = ("RGB", "JPEG") if source.format == "JPEG" else ("RGBA", "PNG")
    pixels = image_fix_orientation(source).convert(mode)
    pixels.info.clear()
    redrawn = BytesIO()
    pixels.save(redrawn, kind, quality=85)
    return redrawn.getvalue()


class File(models.Model):
    """Owns its attachment, so that someone who may edit the order still cannot change it."""

    _name = "jobsheet.file"
    _description = "File from a Terminal"

    name = fields.Char(required=True)
    uuid = fields.Char("File ID", required=True)
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="restrict")
    order_id = fields.Many2one("fsm.order", index=True)
    size = fields.Integer("Bytes")
    sha256 = fields.Char("SHA-256")
    media_type = fields.Char("Type")
    attachment_id = fields.Many2one("ir.attachment", index=True, ondelete="restrict")
    # What a viewing copy says of its original.
    original_uuid = fields.Char("Original's File ID", index="btree_not_null")
    original_size = fields.Integer("Original's Bytes")
    original_sha256 = fields.Char("Original's SHA-256")
    original_media_type = fields.Char("Original's Type")
    original_id = fields.Many2one("jobsheet.file", "Original File", index="btree_not_null")
    viewing_copy_ids = fields.One2many("jobsheet.file", "original_id", "Viewing Copies")
    original_state = fields.Selection(
        [("waiting", "To Come"), ("held", "Held")], "Original", compute="_compute_original_state"
    )
    thumbnail_url = fields.Char("Thumbnail", compute="_compute_pictures")
    preview_url = fields.Char("Preview", compute="_compute_pictures")

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    @api.depends("original_uuid", "original_id")
    def _compute_original_state(self) -> None:
        for file in self:
            file.original_state = file.original_uuid and ("held" if file.original_id else "waiting")

    def _compute_pictures(self) -> None:
        for file in self:
            image = f"/web/image/{file.attachment_id.id}"
            file.thumbnail_url = file._is_picture() and f"{image}/72x54"
            file.preview_url = file._is_picture() and f"{image}/900x600"

    @api.model
    def _owned_by(self, user: models.Model, names: list[str]) -> models.Model:
        return self.search([("uuid", "in", names), ("user_id", "=", user.id)])

    def _pair_with_original(self) -> None:
        """Links a new file to its original, or to its viewing copies. Either can come first."""
        copies = self.search([("original_uuid", "=", self.uuid), ("user_id", "=", self.user_id.id)])
        for copy in copies | self.filtered("original_uuid"):
            original = self._owned_by(copy.user_id, [copy.original_uuid])
            if original.sha256 == copy.original_sha256:
                copy.original_id = original

    def _count_originals_to_come(self) -> int:
        return sum(file.original_state == "waiting" for file in self)

    def _announced_original(self) -> Json:
        return compact(
            id=self.original_uuid,
            bytes=self.original_size,
            sha256=self.original_sha256,
            media_type=self.original_media_type,
        )

    def _described(self) -> Json:
        """As the command that attached it did."""
        return compact(
            id=self.uuid,
            name=self.name,
            bytes=self.size,
            sha256=self.sha256,
            media_type=self.media_type,
            original=self._announced_original(),
        )

    def _stored_name(self) -> str:
        """A viewing copy is a JPEG, and must not be taken for the photo itself."""
        stem = PurePosixPath(self.name).stem
        return f"{stem} (viewing copy).jpg" if self.original_uuid else str(self.name)

    def _url(self) -> str:
        return f"/web/content/{self.attachment_id.id}"

    def _best_url(self) -> str:
        """That of the original, once it is held."""
        return str((self.original_id or self)._url())

    def _is_picture(self) -> bool:
        return self.media_type in PICTURES

    def _scaled(self, pixels: int) -> bytes | None:
        """A smaller copy in base64 that says nothing of where it was taken.

        None if it is no picture that a PDF can show.
        """
        if self.media_type not in PRINTABLE or self.size > SCALED_BYTES:
            return None
        try:
            raw = self.sudo().attachment_id.raw
            small = image_process(raw, size=(pixels, pixels), verify_resolution=True)
            return base64.b64encode(_without_metadata(small)) if small else None
        except (UserError, OSError, ValueError):
            return None

    def action_download(self) -> dict[str, str]:
        return {"type": "ir.actions.act_url", "url": f"{self._best_url()}?download=true"}

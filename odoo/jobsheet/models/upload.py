"""Uploads in progress, and the files that they become.

An upload's bytes are rows, so a confirmed offset is as durable as any commit and every host sees
it. They move to the filestore a piece at a time, and reach the disk before the receipt commits.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from odoo import api, fields, models
from odoo.tools import SQL

from ..odoo_internals import fill_attachment, uses_filestore
from ..wire import lepton, limits, media
from ..wire.outcomes import Problem

PIECE_BYTES = 1 << 20


class Content(NamedTuple):
    head: bytes
    sha256: str
    #: Odoo's name for a file in its filestore.
    sha1: str


class Piece(models.Model):
    _name = "jobsheet.upload.piece"
    _description = "Piece of an Upload"
    _log_access = False

    upload_id = fields.Many2one("jobsheet.upload", required=True, ondelete="cascade")
    position = fields.Integer(required=True)
    data = fields.Binary(attachment=False)

    _position_unique = models.Constraint("UNIQUE (upload_id, position)")


class Upload(models.Model):
    _name = "jobsheet.upload"
    _description = "Upload"

    uuid = fields.Char(required=True)
    user_id = fields.Many2one("res.users", required=True, index=True, ondelete="cascade")
    length = fields.Integer(required=True)
    received = fields.Integer(required=True, default=0)
    file_id = fields.Many2one("jobsheet.file", index="btree_not_null", ondelete="cascade")
    #: If its bytes are Lepton, the name of the upload that they are decoded to.
    decodes_to = fields.Char()
    #: Decoding was tried, and the bytes are gone.
    is_decoded = fields.Boolean()

    _uuid_unique = models.Constraint("UNIQUE (uuid)")

    @api.model
    def _owned_by(self, user: models.Model, name: str | None) -> models.Model:
        return self.search([("uuid", "=", name or False), ("user_id", "=", user.id)])

    @api.model
    def _start(
        self, user: models.Model, name: str, length: int, decodes_to: str | None = None
    ) -> models.Model:
        """The upload of this name: a new one, unless it is there with this length."""
        if not length:
            raise Problem("bad_request", "a file must hold at least one byte")
        most = lepton.FILE_BYTES if decodes_to else limits.FILE_BYTES
        if length > most:
            raise Problem("file_too_large", f"a file holds at most {most} bytes")
        upload = self.search([("uuid", "=", name)])
        if upload and upload.user_id != user:
            raise Problem("not_found", "there is no such upload")
        if upload.length == length:
            return upload
        if upload.file_id:
            raise Problem("bad_request", "an attached file cannot be changed")
        upload.unlink()
        self._check_allowance(user, length)
        return self.create(
            {"uuid": name, "user_id": user.id, "length": length, "decodes_to": decodes_to}
        )

    @api.model
    def _check_allowance(self, user: models.Model, length: int) -> None:
        theirs = [("user_id", "=", user.id), ("is_decoded", "=", False)]
        recent = ("write_date", ">=", fields.Datetime.now() - limits.UPLOAD_LIFE)
        [(used,)] = self._read_group([*theirs, recent], aggregates=["length:sum"])
        if (used or 0) + length > limits.WEEK_BYTES:
            most = limits.WEEK_BYTES >> 30
            raise Problem("storage_full", f"a technician may upload {most} GiB in seven days")
        if self.search_count([*theirs, ("file_id", "=", False)]) >= limits.PENDING_UPLOADS:
            raise Problem("storage_full", "too many of this technician's uploads are unfinished")

    def _append(self, offset: int, data: bytes) -> None:
        if offset != self.received:
            raise Problem("wrong_offset", f"the upload is at {self.received}")
        if offset + len(data) > self.length:
            raise Problem("bad_request", "the bytes go past the upload's length")
        if not data:
            return
        self.received += len(data)
        self.flush_recordset()
        for start in range(0, len(data), PIECE_BYTES):
            self.env.cr.execute(
                "INSERT INTO jobsheet_upload_piece (upload_id, position, data) VALUES (%s, %s, %s)",
                (self.id, offset + start, data[start : start + PIECE_BYTES]),
                log_exceptions=False,
            )
        if self.decodes_to and self.received == self.length:
            self._decode()

    def _decode(self) -> None:
        """Makes the photo's own upload. On a failure, the terminal is told that it is missing."""
        plain = self.search([("uuid", "=", self.decodes_to)])
        is_free = not plain or (plain.user_id == self.user_id and not plain.file_id)
        jpeg = is_free and lepton.decode(b"".join(self._pieces()))
        self.is_decoded = True
        self._drop_pieces()
        if jpeg:
            with suppress(Problem), self.env.cr.savepoint():
                plain.unlink()
                self._start(self.user_id, self.decodes_to, len(jpeg))._append(0, jpeg)

    def _drop_pieces(self) -> None:
        self.env.cr.execute(SQL("DELETE FROM jobsheet_upload_piece WHERE upload_id = %s", self.id))

    def _pieces(self) -> Iterator[bytes]:
        position = 0
        while position < self.received:
            query = "SELECT data FROM jobsheet_upload_piece WHERE upload_id = %s AND position = %s"
            [(data,)] = self.env.execute_query(SQL(query, self.id, position))
            position += len(data)
            yield bytes(data)

    def _inspect(self) -> Content:
        head = b""
        sha256 = hashlib.sha256()
        sha1 = hashlib.sha1(usedforsecurity=False)
        for piece in self._pieces():
            head += piece[: media.HEAD_BYTES - len(head)]
            sha256.update(piece)
            sha1.update(piece)
        return Content(head, sha256.hexdigest(), sha1.hexdigest())

    def _store_as_file(self, content: Content, values: dict[str, object]) -> None:
        known = {"uuid": self.uuid, "user_id": self.user_id.id, "size": self.length}
        file = self.env["jobsheet.file"].create(values | known | {"sha256": content.sha256})
        # Without this, Odoo shrinks a large photo and drops its EXIF data.
        attachments = self.env["ir.attachment"].with_context(image_no_postprocess=True)
        about = {
            "name": file._stored_name(),
            "mimetype": file.media_type,
            "res_model": file._name,
            "res_id": file.id,
        }
        if uses_filestore(attachments):
            file.attachment_id = attachments.create(about)
            fill_attachment(file.attachment_id, content.sha1, self.length, self._pieces())
        else:
            file.attachment_id = attachments.create(about | {"raw": b"".join(self._pieces())})
        self.file_id = file
        self._drop_pieces()
        file._pair_with_original()

    @api.model
    def _sweep(self) -> None:
        """Deletes uploads that were never attached, except those that wait in review."""
        stale = fields.Datetime.now() - limits.UPLOAD_LIFE
        waiting = self.env["jobsheet.command"]._uploads_in_review()
        self.search(
            [("file_id", "=", False), ("write_date", "<", stale), ("uuid", "not in", waiting)]
        ).unlink()

"""The one way for a terminal to fetch a file: a document, or a file of an earlier visit."""

from werkzeug.exceptions import RequestedRangeNotSatisfiable

from odoo import models
from odoo.fields import Domain

from ..odoo_internals import Controller, Response, route, send_attachment
from ..sync import describe, history
from ..sync.technician import Technician
from ..wire.outcomes import Problem
from ..wire.requests import read_uuid
from .exchange import authenticate, endpoint


class DownloadController(Controller):
    @route("files/<string:name>", ["GET"], 0)
    @endpoint
    def download(self, name: str) -> Response:
        technician = Technician(authenticate().device_id.user_id)
        uuid = read_uuid(name)
        attachment = uuid and (_document(technician, uuid) or _file_of_visit(technician, uuid))
        if not attachment:
            raise Problem("not_found", "there is no such file")
        try:
            response = send_attachment(attachment)
        except RequestedRangeNotSatisfiable:
            return Response(None, 416, {"Content-Range": f"bytes */{attachment.file_size}"})
        response.headers.update({"Accept-Ranges": "bytes", "X-Content-Type-Options": "nosniff"})
        return response


def _document(technician: Technician, uuid: str) -> models.Model | None:
    """Its attachment, if one of their current jobs lists it."""
    document = technician.system["jobsheet.document"].search([("uuid", "=", uuid)], limit=1)
    owners = Domain("id", "in", document.order_id.ids)
    owners |= Domain("equipment_ids", "in", document.equipment_id.ids)
    listed = describe.documents(technician.orders(owners & technician.current))
    is_listed = any(entry["id"] == uuid for entries in listed.values() for entry in entries)
    return document._attachment() if is_listed else None


def _file_of_visit(technician: Technician, uuid: str) -> models.Model | None:
    file = technician.system["jobsheet.file"].search([("uuid", "=", uuid)])
    reports = technician.system["jobsheet.report"].search([("file_ids", "in", file.ids)])
    is_allowed = any(history.may_read(technician, report) for report in reports)
    return file.attachment_id if is_allowed else None

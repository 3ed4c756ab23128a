"""Documents for technicians. They are kept apart from the chatter's files, which stay internal."""

from hashlib import sha256
from uuid import uuid4

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ..wire import limits, media
from .access import READERS
from .referenced import Values


class Document(models.Model):
    _name = "jobsheet.document"
    _description = "Document for Technicians"

    name = fields.Char(required=True)
    content = fields.Binary("File", required=True)
    order_id = fields.Many2one("fsm.order", index="btree_not_null", ondelete="cascade")
    equipment_id = fields.Many2one("fsm.equipment", index="btree_not_null", ondelete="cascade")
    # These describe the stored bytes. New bytes get a new id.
    uuid = fields.Char("File ID", readonly=True, copy=False, index=True)
    size = fields.Integer("Bytes", readonly=True)
    sha256 = fields.Char("SHA-256", readonly=True)
    media_type = fields.Char("Type", readonly=True)

    _one_owner = models.Constraint(
        "CHECK ((order_id IS NULL) <> (equipment_id IS NULL))",
        "A document belongs either to an order or to equipment.",
    )

    @api.model_create_multi
    def create(self, vals_list: list[Values]) -> models.Model:
        documents = super(Document, self._keeping_pictures()).create(vals_list)
        documents._describe_content()
        return documents.with_env(self.env)

    def write(self, vals: Values) -> bool:
        written = super(Document, self._keeping_pictures()).write(vals)
        if "content" in vals:
            self._describe_content()
        return bool(written)

    def _keeping_pictures(self) -> "Document":
        """Odoo would shrink a large drawing until it could not be read."""
        documents: Document = self.with_context(image_no_postprocess=True)
        return documents

    def _attachment(self) -> models.Model:
        own = [("res_model", "=", self._name), ("res_field", "=", "content")]
        return self.env["ir.attachment"].sudo().search([*own, ("res_id", "=", self.id)])

    def _describe_content(self) -> None:
        for document in self:
            data = document._attachment().with_context(bin_size=False).raw
            if not data or len(data) > limits.FILE_BYTES:
                raise ValidationError(self.env._("%s is empty, or over 1 GiB.", document.name))
            values = {
                "uuid": str(uuid4()),
                "size": len(data),
                "sha256": sha256(data).hexdigest(),
                "media_type": media.sniff(data[: media.HEAD_BYTES]),
            }
            document.write(values)

    @api.constrains("name", "order_id", "equipment_id")
    def _check_limits(self) -> None:
        for document in self.sudo():
            if len(document.name) > limits.LINE_CHARS:
                text = self.env._("A name holds at most %s characters.", limits.LINE_CHARS)
                raise ValidationError(text)
            owner = document.order_id or document.equipment_id
            if len(owner.jobsheet_document_ids) > limits.DOCUMENTS:
                text = self.env._("%s can have at most %s documents.", owner.name, limits.DOCUMENTS)
                raise ValidationError(text)


class Order(models.Model):
    _inherit = "fsm.order"

    jobsheet_document_ids = fields.One2many(
        "jobsheet.document", "order_id", "Documents", groups=READERS
    )
    jobsheet_equipment_document_ids = fields.Many2many(
        "jobsheet.document",
        string="Equipment's Documents",
        compute="_compute_jobsheet_equipment_documents",
        groups=READERS,
    )

    @api.depends("equipment_ids")
    @api.depends_context("uid")
    def _compute_jobsheet_equipment_documents(self) -> None:
        for order in self:
            on_equipment = [("equipment_id", "in", order.sudo().equipment_ids.ids)]
            order.jobsheet_equipment_document_ids = self.env["jobsheet.document"].search(
                on_equipment
            )


class Equipment(models.Model):
    _inherit = "fsm.equipment"

    jobsheet_document_ids = fields.One2many(
        "jobsheet.document", "equipment_id", "Documents", groups=READERS
    )

"""What the office gives every terminal: forms, compiled elsewhere, and the list of parts."""

import base64
from functools import lru_cache

from pydantic import ValidationError

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.fields import Domain
from odoo.tools import SQL

from ..sync.checklist import PREFIX
from ..sync.text import storable
from ..wire import forms
from ..wire.commands import explain

FORM_BYTES = 8 << 20
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


@lru_cache(maxsize=8)
def _parsed(definition: str) -> forms.Form:
    return forms.Form.model_validate_json(definition)


def _not_compiled(env: api.Environment, why: str) -> UserError:
    return UserError(env._("This is not the output of “jobsheet form compile”: %s", why))


class Form(models.Model):
    _name = "jobsheet.form"
    _description = "Terminal Form"
    _order = "name"

    name = fields.Char(required=True, readonly=True)
    active = fields.Boolean(default=True, help="An archived form is offered for no new work.")
    title = fields.Char(related="version_id.title")
    version_id = fields.Many2one("jobsheet.form.version", "Current Version", readonly=True)
    version_ids = fields.One2many("jobsheet.form.version", "form_id", "Versions", readonly=True)
    template_ids = fields.One2many("fsm.template", "jobsheet_form_id", "Templates", readonly=True)
    checklist = fields.Boolean(readonly=True, help="Made from an order's activities.")
    company_id = fields.Many2one("res.company", help="With none, every company's terminals get it.")

    _name_unique = models.Constraint("UNIQUE (name)", "A form of this name exists.")

    @api.model
    def publish(self, definition: str, template: str | None = None) -> dict[str, object]:
        """Makes a compiled form the current version of its name, and the named template's form."""
        templates = self.env["fsm.template"]
        if template is not None:
            templates = templates.search([("name", "=", template)])
            if len(templates) != 1:
                raise UserError(
                    self.env._(
                        "%(count)s order templates are called “%(name)s”; one is needed.",
                        count=len(templates),
                        name=template,
                    )
                )
        form = self._publish(definition, templates)
        return {"name": form.name, "id": form.version_id.name}

    @api.model
    def _publish(self, definition: str, template: models.Model) -> models.Model:
        form = self._store(definition, company_id=template.company_id.id)
        if form.name.startswith(PREFIX):
            raise UserError(self.env._("Names that begin with “%s” are for checklists.", PREFIX))
        template.jobsheet_form_id = form
        return form

    @api.model
    def _store(self, definition: str, **values: object) -> models.Model:
        if len(definition) > FORM_BYTES:
            raise UserError(self.env._("A compiled form holds at most %s MiB.", FORM_BYTES >> 20))
        try:
            compiled = forms.Form.model_validate_json(definition)
        except ValidationError as error:
            raise _not_compiled(self.env, explain(error)) from error
        form = self.with_context(active_test=False).search([("name", "=", compiled.name)])
        form = form or self.create(values | {"name": compiled.name})
        form.action_unarchive()
        version = form.version_ids.filtered(lambda version: version.name == compiled.id)
        form.version_id = version or version.create(
            {
                "form_id": form.id,
                "name": compiled.id,
                "title": storable(compiled.title),
                "definition": definition,
            }
        )
        return form


class FormVersion(models.Model):
    """Never changed or deleted: a draft stays on the version that it was begun with."""

    _name = "jobsheet.form.version"
    _description = "Terminal Form Version"
    _order = "id desc"

    form_id = fields.Many2one("jobsheet.form", required=True, index=True, ondelete="restrict")
    name = fields.Char("Version ID", required=True, index=True)
    title = fields.Char()
    definition = fields.Text(required=True, prefetch=False)

    def _compute_display_name(self) -> None:
        for version in self:
            number = sum(other.id <= version.id for other in version.form_id.version_ids)
            version.display_name = self.env._("Version %s", number)

    @api.model
    def _named(self, name: str | None) -> models.Model:
        return self.search([("name", "=", storable(name) or False)], limit=1)

    def _form(self) -> forms.Form:
        """With no version, the plain form."""
        return _parsed(self.definition) if self else forms.PLAIN


class FormUpload(models.TransientModel):
    _name = "jobsheet.form.upload"
    _description = "Upload a Compiled Form"

    file = fields.Binary("Compiled Form", required=True, attachment=False)
    file_name = fields.Char()
    template_id = fields.Many2one("fsm.template", "Order Template")

    def action_publish(self) -> dict[str, object]:
        if (self.file_name or "").lower().endswith(WORKBOOKS):
            raise UserError(
                self.env._(
                    "%(file)s is a workbook. Upload the .json file that this makes of it:\n\n"
                    "jobsheet form compile %(file)s > form.json",
                    file=self.file_name,
                )
            )
        try:
            definition = forms.as_compiled(base64.b64decode(self.with_context(bin_size=False).file))
        except UnicodeDecodeError as error:
            raise _not_compiled(self.env, self.env._("it is not a text file")) from error
        except (ValueError, RecursionError) as error:
            raise _not_compiled(self.env, str(error)) from error
        form = self.env["jobsheet.form"]._publish(definition, self.template_id)
        return dict(form._get_records_action(name=form.name))


class Part(models.Model):
    _name = "jobsheet.part"
    _description = "Catalogue Part"
    _order = "sku"

    sku = fields.Char("SKU", required=True)
    name = fields.Char(required=True)
    barcode = fields.Char()
    unit = fields.Char(help="Such as m or kg. Leave it empty for a part that is counted in pieces.")
    company_id = fields.Many2one("res.company", help="With none, every company's terminals get it.")

    _sku_unique = models.Constraint("UNIQUE (sku)", "A part with this SKU exists.")

    @api.model
    def load(self, fields: list[str], data: list[list[str]]) -> dict[str, object]:
        """Odoo's import. A row with no id updates the part that has its SKU."""
        if "sku" in fields and not {"id", ".id"} & set(fields):
            skus = [row[fields.index("sku")] for row in data]
            ids = {part.sku: str(part.id) for part in self.search([("sku", "in", skus)])}
            fields = [*fields, ".id"]
            data = [[*row, ids.get(sku, "")] for row, sku in zip(data, skus, strict=True)]
        return dict(super().load(fields, data))

    @api.model
    def _rows(self, domain: Domain) -> list[dict[str, str]]:
        """A first pull reads the whole catalogue, so no records are built."""
        self.flush_model()
        query = self._search(domain, order="sku")
        return list(self.env.execute_query_dict(query.select(SQL("sku, name, barcode, unit"))))

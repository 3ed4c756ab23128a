"""What an office does, at random. Each edit picks its records from one small firm."""

import json
from base64 import b64encode
from collections.abc import Callable
from datetime import timedelta
from random import Random
from typing import Any
from uuid import uuid4

from odoo import api, fields, models
from odoo.fields import Command

WORDS = ("north", "south", "mill", "quay", "pump", "valve")


class Office:
    """One transaction. `tag` is in the name of all that belongs to this run."""

    def __init__(self, env: api.Environment, chance: Random, tag: str) -> None:
        self.env = env
        self.chance = chance
        self.tag = tag

    def name(self) -> str:
        return f"{self.tag} {self.chance.choice(WORDS)} {self.chance.randrange(10**6)}"

    def one(self, model: str, field: str = "name") -> models.Model:
        records = self.env[model].with_context(active_test=False)
        found = records.search([(field, "like", self.tag)], order="id")
        return self.chance.choice(found).with_env(self.env) if found else self.env[model]

    def order(self) -> models.Model:
        return self.one("fsm.order", "jobsheet_title")

    def worker(self) -> models.Model:
        return self.one("fsm.person")

    def site(self) -> models.Model:
        return self.one("fsm.location")

    def customer(self) -> models.Model:
        return self.one("res.partner", "ref")

    def maybe(self, record: models.Model) -> int | bool:
        return self.chance.random() < 0.8 and record.id

    def some(self, model: str) -> list[Any]:
        return [Command.set([self.one(model).id for _ in range(self.chance.randrange(3))])]

    def update(self, records: models.Model, **choices: object) -> None:
        """Writes one of these fields."""
        field = self.chance.choice(sorted(choices))
        records.write({field: choices[field]})

    def found_firm(self) -> None:
        for _ in range(3):
            self.new_customer()
            self.env["fsm.equipment"].create({"name": self.name()})
            self.env["fsm.template"].create({"name": self.name()})
            self.env["fsm.order.type"].create({"name": self.name()})
            self.env["fsm.location"].create({"name": self.name(), "owner_id": self.customer().id})
        self.env["fsm.stage"].create(
            {"name": self.name(), "sequence": self.chance.randrange(10**9)}
        )
        self.env["res.company"].create({"name": self.name()})
        self.publish_form()
        for _ in range(8):
            self.new_order()

    def new_customer(self) -> None:
        self.env["res.partner"].create({"name": self.name(), "ref": self.tag})

    def new_order(self) -> None:
        values = {"location_id": self.site().id, "person_id": self.worker().id}
        self.env["fsm.order"].create([values | {"jobsheet_title": self.name()}])

    def edit_order(self) -> None:
        self.update(
            self.order(),
            description=self.name(),
            priority=self.chance.choice("0123"),
            location_id=self.site().id,
            equipment_ids=self.some("fsm.equipment"),
            template_id=self.maybe(self.one("fsm.template")),
            jobsheet_form_id=self.maybe(self.one("jobsheet.form")),
            scheduled_date_start=fields.Datetime.now() + timedelta(hours=self.chance.randrange(99)),
        )

    def reassign(self) -> None:
        crew = self.some("fsm.person")
        self.update(self.order(), person_id=self.maybe(self.worker()), jobsheet_crew_ids=crew)

    def reassign_by_sql(self) -> None:
        update = "UPDATE fsm_order SET person_id = %s WHERE id = %s"
        self.env.cr.execute(update, [self.worker().id, self.order().id])

    def move_order_on(self) -> None:
        order = self.order()
        stages = [order._default_stage_id()] * 3 + [self.one("fsm.stage")]
        order.stage_id = self.chance.choice(
            [*stages, self.env.ref("fieldservice.fsm_stage_cancelled")]
        )

    def delete_order(self) -> None:
        self.order().unlink()
        self.new_order()

    def give_order_to_another_company(self) -> None:
        self.order().company_id = self.chance.choice([self.env.company, self.one("res.company")])

    def edit_site(self) -> None:
        self.update(
            self.site(),
            name=self.name(),
            street=self.name(),
            owner_id=self.customer().id,
            contact_id=self.maybe(self.customer()),
        )

    def edit_customer(self) -> None:
        self.update(
            self.customer(),
            name=self.name(),
            phone=str(self.chance.randrange(10**6)),
            active=self.chance.random() < 0.6,
            company_id=self.chance.random() < 0.4 and self.one("res.company").id,
        )

    def merge_customers(self) -> None:
        pair = self.customer() | self.customer()
        self.env["base.partner.merge.automatic.wizard"]._merge(pair.ids, pair[0])
        self.new_customer()

    def rename(self) -> None:
        models_ = ("fsm.equipment", "fsm.template", "fsm.order.type", "fsm.person")
        self.one(self.chance.choice(models_)).name = self.name()

    def close_or_open_stage(self) -> None:
        stage = self.one("fsm.stage")
        stage.is_closed = not stage.is_closed

    def add_activity(self) -> None:
        self.env["fsm.activity"].create({"name": self.name(), "fsm_order_id": self.order().id})

    def publish_form(self) -> None:
        name = f"{self.tag}-{self.chance.choice(WORDS[:2])}"
        form = {"id": uuid4().hex, "name": name, "title": name, "items": []}
        self.env["jobsheet.form"]._publish(json.dumps(form), self.one("fsm.template"))

    def import_parts(self) -> None:
        skus = {f"{self.tag}_{self.chance.choice(WORDS)}" for _ in range(3)}
        rows = [[sku, sku, self.name()] for sku in sorted(skus)]
        self.env["jobsheet.part"].load(["id", "sku", "name"], rows)

    def edit_part(self) -> None:
        company = self.chance.random() < 0.5 and self.one("res.company").id
        self.update(self.one("jobsheet.part", "sku"), sku=self.name(), company_id=company)

    def add_document(self) -> None:
        owners = [{"order_id": self.order().id}, {"equipment_id": self.one("fsm.equipment").id}]
        values = {"name": self.name(), "content": b64encode(self.name().encode())}
        self.env["jobsheet.document"].create(values | self.chance.choice(owners))

    def delete_something(self) -> None:
        self.one(
            self.chance.choice(("jobsheet.document", "jobsheet.part", "fsm.activity"))
        ).unlink()

    def send_message(self) -> None:
        self.order().jobsheet_send_message(self.name())

    def edit_message(self) -> None:
        self.one("mail.message", "body").body = self.chance.choice([self.name(), ""])

    def change_rights(self) -> None:
        """More is given back than is taken, so that there is mostly work to send."""
        user = self.worker().user_ids
        command = Command.link if self.chance.random() < 0.75 else Command.unlink
        self.update(
            user,
            group_ids=[command(self.env.ref("jobsheet.group_technician").id)],
            company_ids=[command(self.one("res.company").id)],
        )


EDITS: list[Callable[[Office], None]] = [
    *[Office.edit_order, Office.reassign, Office.edit_site, Office.edit_customer] * 3,
    Office.new_order,
    Office.reassign_by_sql,
    Office.move_order_on,
    Office.move_order_on,
    Office.delete_order,
    Office.give_order_to_another_company,
    Office.merge_customers,
    Office.rename,
    Office.close_or_open_stage,
    Office.add_activity,
    Office.publish_form,
    Office.import_parts,
    Office.edit_part,
    Office.add_document,
    Office.delete_something,
    Office.send_message,
    Office.edit_message,
    Office.change_rights,
]

"""Work that is carried in. `jobsheet odoo import-bundle` opens and verifies it, and calls these.

Odoo holds the keys, and takes the manager's word that the signature was good.
"""

import base64
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from odoo import api, models
from odoo.exceptions import AccessError, UserError

from ..sync.judge import Batch
from ..sync.parameters import bundle_key, server_id
from ..sync.technician import Technician
from ..wire.outcomes import Json, Problem
from ..wire.requests import Recall, read_sync

MANAGER = "fieldservice.group_fsm_manager"


@contextmanager
def _problems_as_errors() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise UserError(str(problem)) from problem


class Bundle(models.AbstractModel):
    _name = "jobsheet.bundle"
    _description = "Work Carried in from a Terminal"

    @api.model
    def _public_key(self) -> str:
        """The `office_key` of an enrolment's reply."""
        key = X25519PrivateKey.from_private_bytes(bytes.fromhex(bundle_key(self.env)))
        return str(key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw).hex())

    def _require_manager(self) -> None:
        if not self.env.user.has_group(MANAGER):
            raise AccessError(self.env._("Only a Field Service manager can import a bundle."))

    def _device(self, uuid: str) -> models.Model:
        """With all rights, if the user may see it."""
        self._require_manager()
        device = self.env["jobsheet.device"].search([("uuid", "=", uuid)]).sudo()
        if not device.signing_key:
            raise UserError(
                self.env._(
                    "Your companies have no terminal %s whose signature can be checked. If it "
                    "enrolled after the backup that was restored, it must enrol again.",
                    uuid,
                )
            )
        return device

    @api.model
    def office(self) -> Json:
        self._require_manager()
        return {"server_id": server_id(self.env), "private_key": bundle_key(self.env)}

    @api.model
    def sender(self, device: str, cursor: str | None) -> Json:
        found = self._device(device)
        return {
            "technician": found.user_id.name,
            "signing_key": found.signing_key,
            "revoked": bool(found.revoked_at),
            "knows_cursor": bool(found._cursor_named(cursor)),
        }

    @api.model
    def add_chunk(self, device: str, file: str, length: int, offset: int, data: str) -> bool:
        """Stores what Odoo lacks of it. False if the technician has no room for the file."""
        user = self._device(device).user_id
        with _problems_as_errors():
            try:
                upload = user.env["jobsheet.upload"]._start(user, file, length)
            except Problem as problem:
                if problem.code == "storage_full":
                    return False
                raise
            # The link may have brought some of the file already.
            if upload.received >= offset:
                upload._append(upload.received, base64.b64decode(data)[upload.received - offset :])
        return True

    @api.model
    def add_commands(self, device: str, request: str, held_records: dict[str, str]) -> Json:
        """Judges the commands of a sync request. It records no contact with the terminal."""
        found = self._device(device)
        found._lock_technician()
        technician = Technician(found.user_id)
        with _problems_as_errors():
            body, commands = read_sync(request.encode())
            batch = Batch(technician, found.with_env(technician.system), body.recall or Recall())
            batch.waiting = held_records
            if found.revoked_at:
                batch.send_all_to_review()
            ids = [("uuid", "in", [raw.id for raw in commands])]
            repeated = batch.ledger.search(ids)
            batch.judge_all(commands, deadline=math.inf)
        (batch.ledger.search(ids) - repeated).carried_by_id = self.env.uid
        repeats = set(repeated.mapped("uuid"))
        verdicts = Counter(
            it["verdict"] for it in batch.receipts if it["command_id"] not in repeats
        )
        return {
            "accepted": verdicts["accepted"],
            "refused": verdicts["conflict"] + verdicts["rejected"],
            "repeats": len(commands) - verdicts.total(),
            "waiting": verdicts["not_yet"],
            "held_records": batch.waiting,
        }

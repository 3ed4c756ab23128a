"""Where another addon adds to the protocol. It inherits this model, and calls `super()`."""

from typing import Any

from odoo import api, models

from ..odoo_internals import has_gevent_worker
from ..rules.rule import Rule
from ..rules.table import RULES
from ..sync.pending import Holdings, Pending
from ..sync.scope import Scope
from ..sync.technician import Technician
from ..wire import lepton
from ..wire.outcomes import Json, compact


class Extension(models.AbstractModel):
    """Each database has its own addons, so no addon may add to a table of Python's instead."""

    _name = "jobsheet.extension"
    _description = "What Terminals Are Offered"

    @api.model
    def _rules(self) -> dict[str, type[Rule[Any]]]:
        """The kinds of work that this database takes, by name."""
        return dict(RULES)

    @api.model
    def _features(self, technician: Technician) -> list[str]:
        """What else it can do for this technician."""
        features = ["assets", "follow_up_date", "captions", "customer_notes"]
        if technician.sends_originals_first:
            features.append("originals_first")
        if has_gevent_worker():
            features.append("held_requests")
        if lepton.is_installed():
            features.append("lepton")
        return features

    @api.model
    def _widen(self, technician: Technician, held: Holdings, scope: Scope) -> Scope:
        """The scope, with whatever else may have changed because of what is in it."""
        return scope

    @api.model
    def _catalogue(self, technician: Technician, scope: Scope) -> dict[str, Json]:
        """The parts within the scope that this technician can pick, by SKU."""
        wanted = technician.in_companies & scope.domain("parts", "sku")
        rows = self.env["jobsheet.part"]._rows(wanted)
        return {row["sku"]: compact(**row) for row in rows if technician.may_work}

    @api.model
    def _changes_ahead(self, technician: Technician, pending: Pending, scope: Scope) -> Json:
        """Fields of `changes` that no page's limit holds back. It marks them in `pending.held`."""
        return {}

    @api.model
    def _offer_changes(self, technician: Technician, pending: Pending) -> None:
        """Adds records of other kinds to a pull whose scope has the section `own`."""

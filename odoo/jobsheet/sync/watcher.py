"""Wakes held requests. Each gevent worker has one watcher for a database, which reads its journal.

Odoo's bus says when the office has saved an order or a message. It knows nothing of other changes,
or of plain SQL, so the watcher also looks twice a second.
"""

import logging
import threading
import time

from odoo import api

from ..models.journal import Position
from ..odoo_internals import BusListener, new_environment

_logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
#: However busy the office is, the watcher rests this long between looks.
REST_SECONDS = 0.05

_watchers: dict[str, "Watcher"] = {}


class Watcher:
    """Its users are greenlets, which do not interrupt each other, so it needs no lock."""

    def __init__(self, env: api.Environment) -> None:
        journal = env["jobsheet.journal"]
        self.database = env.cr.dbname
        self.position: Position = journal._position()
        self.bus = BusListener(self.database, journal._bus_channel())
        #: By user. Each is set at their next news, and then replaced.
        self.signals: dict[int, threading.Event] = {}

    def run(self) -> None:
        try:
            with self.bus:
                while True:
                    self.bus.wait(LOOK_SECONDS)
                    self._look()
                    time.sleep(REST_SECONDS)
        except Exception:
            _logger.exception("the journal cannot be watched; the next held request tries again")
        finally:
            del _watchers[self.database]
            self._wake({None})

    def _look(self) -> None:
        with new_environment(self.database) as env:
            journal = env["jobsheet.journal"]
            now = journal._position()
            audience = journal._audience(self.position, now)
        self.position = now
        self._wake(audience)

    def _wake(self, audience: set[int | None]) -> None:
        """None stands for everyone."""
        for user_id in [it for it in self.signals if None in audience or it in audience]:
            self.signals.pop(user_id).set()


def signal_for(env: api.Environment, user_id: int) -> threading.Event:
    """It will be set for any change that the next transaction cannot see."""
    database = env.cr.dbname
    if database not in _watchers:
        watcher = Watcher(env)
        # Another request may have made one while this one waited for the database.
        if _watchers.setdefault(database, watcher) is watcher:
            threading.Thread(target=watcher.run, name="jobsheet.watcher", daemon=True).start()
    return _watchers[database].signals.setdefault(user_id, threading.Event())

"""The journal of changes, which lets a pull look only at what may have changed.

Triggers write it, so it also has imports, merges and plain SQL. A position in it is a snapshot of
PostgreSQL's: an entry is new if its transaction had not committed then, however long ago that
began. Entries are only added, so no two transactions ever wait for each other here.
"""

from datetime import timedelta
from typing import Any, NamedTuple

from odoo import api, models
from odoo.tools import SQL

from ..sync.dependencies import CONSEQUENCES, QUIET_CONSEQUENCES, TABLES, WATCHES, Watch
from ..sync.scope import Scope

#: How long an entry is kept. No position is used for nearly so long.
LIFE = timedelta(days=4)

#: Rows are read as JSON, so that the triggers stand in the way of no change to their tables.
SCHEMA = """
    CREATE TABLE IF NOT EXISTS jobsheet_journal (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        xid bigint NOT NULL DEFAULT txid_current(),
        at timestamptz NOT NULL DEFAULT clock_timestamp(),
        topic text NOT NULL,
        record_id integer,
        other_id integer,
        name text);
    CREATE INDEX IF NOT EXISTS jobsheet_journal_xid ON jobsheet_journal (xid);
    CREATE OR REPLACE FUNCTION jobsheet_journal() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        was jsonb := to_jsonb(OLD);
        is_now jsonb := to_jsonb(NEW);
    BEGIN
        IF TG_OP <> 'UPDATE' OR TG_NARGS = 4
           OR EXISTS (SELECT FROM unnest(TG_ARGV[4:]) AS watched
                      WHERE was -> watched IS DISTINCT FROM is_now -> watched) THEN
            INSERT INTO jobsheet_journal (topic, record_id, other_id, name)
            SELECT DISTINCT TG_ARGV[0], (version ->> TG_ARGV[1])::integer,
                            (version ->> TG_ARGV[2])::integer, version ->> TG_ARGV[3]
            FROM (VALUES (was), (is_now)) AS versions (version) WHERE version IS NOT NULL;
        END IF;
        RETURN NULL;
    END $$"""
TRIGGER = """
    DROP TRIGGER IF EXISTS %(name)s ON %(table)s;
    CREATE TRIGGER %(name)s AFTER %(events)s ON %(table)s
    FOR EACH ROW EXECUTE FUNCTION jobsheet_journal(%(arguments)s)"""
POSITION = """
    SELECT (SELECT system_identifier FROM pg_control_system()) AS cluster,
           txid_snapshot_xmax(txid_current_snapshot()) AS next_xid,
           ARRAY(SELECT txid_snapshot_xip(txid_current_snapshot())) AS running,
           txid_current_if_assigned() AS own_xid,
           (SELECT coalesce(max(id), 0) FROM jobsheet_journal) AS last_id"""
#: The upper bound leaves out what a dump has brought from a cluster with larger ids.
BETWEEN = """
    (xid >= %(next_xid)s AND xid < %(until)s OR xid = ANY(%(running)s) OR xid = ANY(%(own_xids)s))
    AND (xid IS DISTINCT FROM %(own_xid)s OR id > %(last_id)s)"""


class Position(NamedTuple):
    """Which entries a transaction has seen."""

    #: Ids of transactions mean nothing in any other cluster, where a dump may be restored.
    cluster: int
    #: No transaction from this one on had ended, nor had those in `running`.
    next_xid: int
    running: list[int]
    #: Of its own entries, it had seen those up to `last_id`.
    own_xid: int | None
    last_id: int


def drop_journal(env: api.Environment) -> None:
    """The triggers are on other addons' tables, which outlive this one."""
    env.cr.execute("DROP FUNCTION jobsheet_journal CASCADE; DROP TABLE jobsheet_journal")


class Journal(models.AbstractModel):
    _name = "jobsheet.journal"
    _description = "Journal of Changes"

    @api.model
    def _watches(self) -> list[Watch]:
        """An addon that adds to a pull extends this, and `_consequences`."""
        return list(WATCHES)

    @api.model
    def _consequences(self) -> list[str]:
        return list(CONSEQUENCES)

    def init(self) -> None:
        self.env.cr.execute(SCHEMA)
        # Some of the tables are made after this model.
        self.pool.post_init(self._create_triggers)

    def _create_triggers(self) -> None:
        for watch in self._watches():
            arguments = (watch.topic, watch.record, watch.other, watch.name, *watch.columns)
            trigger = SQL(
                TRIGGER,
                name=SQL.identifier(f"jobsheet_{watch.topic}"),
                table=SQL.identifier(watch.table),
                events=SQL(watch.events),
                arguments=SQL(", ").join(arguments),
            )
            self.env.cr.execute(trigger)
        # What an addon sends may differ from what it sent before this upgrade.
        self.env.cr.execute("INSERT INTO jobsheet_journal (topic) VALUES ('everything')")

    @api.model
    def _bus_channel(self) -> tuple[models.Model, str]:
        """No browser can subscribe to a channel of a record."""
        return self.env["res.users"].browse(api.SUPERUSER_ID), self._name

    @api.model
    def _announce(self) -> None:
        """Has held requests looked at as soon as the office's transaction commits."""
        once = self.env.cr.postcommit.data
        if self._name not in once and not self.env.context.get("jobsheet_technician"):
            once[self._name] = True
            self.env["bus.bus"]._sendone(self._bus_channel(), self._name, {})

    @api.model
    def _position(self) -> Position:
        self.env.flush_all()
        [row] = self.env.execute_query_dict(SQL(POSITION))
        return Position(**row)

    @api.model
    def _scope(self, user_id: int, since: Position, now: Position) -> Scope:
        """All that may have changed for the user."""
        return self._scope_by([*self._consequences(), *QUIET_CONSEQUENCES], user_id, since, now)

    @api.model
    def _news(self, user_id: int, since: Position, now: Position) -> Scope:
        """The part of that scope for which a held request is ended."""
        return self._scope_by(self._consequences(), user_id, since, now)

    def _scope_by(self, queries: list[str], user_id: int, since: Position, now: Position) -> Scope:
        theirs = SQL("section, key FROM consequence WHERE user_id = %s OR user_id IS NULL", user_id)
        return Scope.of(self._select(theirs, queries, since, now))

    @api.model
    def _audience(self, since: Position, now: Position) -> set[int | None]:
        """The users who have news. None stands for everyone."""
        rows = self._select(SQL("user_id FROM consequence"), self._consequences(), since, now)
        return {user_id for (user_id,) in rows}

    def _select(self, what: SQL, queries: list[str], since: Position, now: Position) -> list[Any]:
        between = SQL(
            BETWEEN,
            next_xid=since.next_xid,
            until=now.next_xid,
            running=since.running,
            own_xids=[xid for xid in (since.own_xid, now.own_xid) if xid],
            own_xid=since.own_xid,
            last_id=since.last_id,
        )
        entries = SQL("topic, record_id, other_id, name FROM jobsheet_journal WHERE %s", between)
        if not self.env.execute_query(SQL("SELECT %s LIMIT 1", entries)):
            return []
        query = SQL(
            """WITH entry AS (SELECT DISTINCT %s), %s, consequence (user_id, section, key) AS (%s)
               SELECT DISTINCT %s""",
            entries,
            SQL(TABLES),
            SQL(" UNION ALL ".join(queries)),
            what,
        )
        return list(self.env.execute_query(query))

    @api.autovacuum
    def _gc_entries(self) -> None:
        self.env.cr.execute(SQL("DELETE FROM jobsheet_journal WHERE at < now() - %s", LIFE))

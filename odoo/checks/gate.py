"""Stops a request at an exact point, by a trigger that waits for a lock."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from .office import LAB, lab, sql, wait_for
from .terminal import Client

WAIT = """CREATE OR REPLACE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END'"""
WAITING = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted"


def mid_command(kind: str) -> str:
    """The command's effect is written, and its ledger row is not."""
    return f"""CREATE TRIGGER gate BEFORE INSERT ON jobsheet_command FOR EACH ROW
               WHEN (NEW.kind = '{kind}') EXECUTE FUNCTION wait_at_gate()"""


def at_commit(kind: str) -> str:
    """All is written, and COMMIT has been sent."""
    return f"""CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON jobsheet_command INITIALLY DEFERRED
               FOR EACH ROW WHEN (NEW.kind = '{kind}') EXECUTE FUNCTION wait_at_gate()"""


@contextmanager
def session(statement: str) -> Iterator[None]:
    """A transaction that stays open, and commits on leaving."""
    words = [str(LAB), "psql", os.environ["ODOO_LAB"], "-qAt"]
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as psql:
        print(f"BEGIN; {statement}; SELECT 'ready';", file=psql.stdin, flush=True)
        next(line for line in psql.stdout or () if line == "ready\n")
        yield
        psql.communicate("COMMIT;")


@contextmanager
def stopped_at(trigger: str, client: Client) -> Iterator[subprocess.Popen[str]]:
    """Gives a sync whose request waits at the gate. On leaving, it goes on to its end."""
    with ExitStack() as cleanup:
        sql(f"{WAIT}; {trigger}")
        cleanup.callback(sql, "DROP FUNCTION wait_at_gate CASCADE")
        cleanup.callback(lab, "recover")
        with session("SELECT pg_advisory_xact_lock(7)"):
            syncing = client.sync()
            cleanup.callback(syncing.kill)
            wait_for("a request at the gate", lambda: sql(WAITING))
            yield syncing
        lab("recover")
        syncing.communicate()

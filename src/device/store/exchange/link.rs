//! The one row of `link`: how syncing is going, and the requests to sync now.

use std::time::Duration;

use rusqlite::Connection;

use super::{capabilities, unread};
use crate::common::{Now, Time};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::outbox::Link;
use crate::protocol::{Backlog, Cursor};

/// A request to sync, made of whichever process holds the sync lock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub(crate) u64);

pub(crate) fn cursor(db: &Connection) -> Result<Option<Cursor>> {
    Ok(db::one(db, "SELECT cursor FROM link", (), |row| row.get("cursor"))?.flatten().map(Cursor))
}

/// Asks for a sync now, and ends the pauses of downloads.
pub(crate) fn ask(db: &Connection) -> Result<Ticket> {
    db::run(db, "UPDATE downloads SET wait = NULL WHERE wait IS NOT NULL", ())?;
    let sql = "UPDATE link SET asked = asked + 1, download_failures = 0, download_wait = NULL
               RETURNING asked";
    Ok(Ticket(db.query_row(sql, (), |row| row.get("asked"))?))
}

/// The last ticket taken, and the last served.
pub(crate) fn tickets(db: &Connection) -> Result<(Ticket, Ticket)> {
    let mut query = db.prepare_cached("SELECT asked, served FROM link")?;
    Ok(query.query_row((), |row| Ok((Ticket(row.get("asked")?), Ticket(row.get("served")?))))?)
}

pub(crate) fn link(db: &Connection) -> Result<Link> {
    let not_taken = capabilities::load(db)?.lacking().iter().map(|kind| kind.into()).collect();
    let unread_records = unread::count(db)?;
    let sql = "SELECT trouble, failures, wait, wait_is_asked, last_contact, bytes_per_second,
                      pulling OR EXISTS (SELECT 1 FROM visits WHERE holding = 'wanted') AS pulling
               FROM link";
    Ok(db.prepare_cached(sql)?.query_row((), |row| {
        Ok(Link {
            error: Text::maybe(row, "trouble")?,
            failures: row.get("failures")?,
            wait: Json::maybe(row, "wait")?,
            wait_is_asked: row.get("wait_is_asked")?,
            last_contact: row.get::<_, Option<i64>>("last_contact")?.map(Time::from_millis),
            pulling: row.get("pulling")?,
            bytes_per_second: row.get("bytes_per_second")?,
            not_taken,
            unread_records,
        })
    })?)
}

/// Submitted work that is neither answered nor on the wire.
pub(crate) fn backlog(db: &Connection) -> Result<Option<Backlog>> {
    let sql = "SELECT count(*) AS items, min(o.made_at) AS oldest
               FROM outbox o LEFT JOIN files f ON f.id = o.provides
               WHERE o.state <> 'acknowledged' AND o.state IN ('pending', 'retry_wait')
                   AND o.resolution IS NULL AND f.in_draft IS NOT 1";
    Ok(db.prepare_cached(sql)?.query_row((), |row| {
        let items = row.get("items")?;
        let oldest: Option<i64> = row.get("oldest")?;
        Ok(oldest.map(|oldest| Backlog { items, oldest: Time::from_millis(oldest) }))
    })?)
}

/// A clock this far behind a time that the server has already reported is wrong.
const CLOCK_SLACK: Duration = Duration::from_secs(600);

pub(crate) fn clock_is_behind(db: &Connection, now: &Now) -> Result<bool> {
    let seen = db::one(db, "SELECT server_time FROM link", (), |row| {
        row.get::<_, Option<i64>>("server_time")
    })?;
    Ok(seen.flatten().map(Time::from_millis).is_some_and(|seen| now.time() + CLOCK_SLACK < seen))
}

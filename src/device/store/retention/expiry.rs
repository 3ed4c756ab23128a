//! Removing customer data when the retention period ends.
//!
//! A command, its corrections and its files share a place in the queue, and go together once the
//! last of them is confirmed. So do the places of all versions of a report. Drafts and unconfirmed
//! work never go, nor does what they need.
//!
//! No one clock decides that something is old. The server's must say so, and one of the terminal's
//! two. A revoked terminal may never hear from the server again, so there any two will do.

use rusqlite::{Connection, named_params};

use super::{clocks, scrub};
use crate::common::Now;
use crate::db::{self, Json};
use crate::device::store::{Notification, Result, Store, history};

const DAY_MILLIS: i64 = 24 * 3600 * 1000;
/// How far the end of the retention period moves before it is worth looking again.
const LOOK_AGAIN_MILLIS: i64 = DAY_MILLIS / 24;
/// The period of a revoked terminal that has lost the server's setting to damage.
const FALLBACK_DAYS: i64 = 30;
/// Rows deleted, or pages given back, in one transaction.
const STEP: i64 = 256;

/// The jobs, contacts and files that the drafts, and the commands that meet a condition, are about
/// or need.
macro_rules! needed_by {
    ($condition:literal) => {
        concat!(
            "(SELECT job FROM drafts UNION SELECT value FROM outbox o,
                  json_each(json_insert(needs, '$[#]', record, '$[#]', coalesce(contact, record)))
              WHERE ",
            $condition,
            ")"
        )
    };
}

/// Whether a row is past the [`Cutoffs`], given the columns that hold its three readings.
macro_rules! is_old {
    ($server:literal, $wall:literal, $running:literal) => {
        concat!(
            "(CASE WHEN ",
            $server,
            " <= :server THEN 1 WHEN :revoked THEN 0 ELSE -1 END",
            " + coalesce(",
            $wall,
            " <= :wall, 0)",
            " + coalesce(",
            $running,
            " <= :running, 0) >= 2)"
        )
    };
}

/// Places in the queue where all was confirmed long enough ago; at most `:limit` of them.
/// A withdrawn original stays for as long as an accepted report shows its viewing copy.
const EXPIRED_POSITIONS: &str = concat!(
    "SELECT json_group_array(DISTINCT position) AS positions
     FROM outbox LEFT JOIN (
         SELECT position, min(min(position)) OVER (PARTITION BY report) AS first_position
         FROM outbox WHERE report IS NOT NULL GROUP BY position) USING (position)
     GROUP BY coalesce(first_position, position)
     HAVING min(state = 'acknowledged' AND (:revoked OR NOT overlaid) AND ",
    is_old!("server_time", "answered_at", "running_time"),
    "           OR resolution IS 'replaced'
                OR resolution IS 'withdrawn' AND kind = 'attach_file'
                OR resolution IS 'withdrawn' AND kind = 'attach_original'
                    AND needs ->> '$[#-1]' NOT IN (
                        SELECT value FROM outbox r, json_each(r.needs)
                        WHERE r.report IS NOT NULL AND r.state = 'acknowledged'))
         AND max(state = 'acknowledged')
         AND NOT max(coalesce(report IN (SELECT report FROM drafts), 0))
         AND NOT max(coalesce(provides IN ",
    needed_by!(
        "state <> 'acknowledged' AND resolution IS NOT 'replaced'
             AND NOT (resolution IS 'withdrawn' AND kind = 'attach_original')"
    ),
    ", 0)) LIMIT :limit"
);
const IN_USE: &str = needed_by!("true");
pub(super) const NEEDED_BY_UNCONFIRMED: &str =
    needed_by!("state <> 'acknowledged' AND resolution IS NOT 'replaced'");

/// The start of the retention period, by each clock.
#[derive(Debug, Clone, Copy)]
struct Cutoffs {
    server: Option<i64>,
    wall: Option<i64>,
    running: i64,
    is_revoked: bool,
}

impl Cutoffs {
    /// `None` until they have moved far enough to be worth another look.
    fn due(db: &Connection) -> Result<Option<Self>> {
        let sql = "SELECT server_time - period AS server, wall_time - period AS wall,
                          running_time - period AS running, revoked
                   FROM link, clocks, (SELECT coalesce(retention_days, ?1) * ?2 AS period FROM link)
                   WHERE (revoked OR NOT pulling AND NOT incomplete)
                       AND (abs(server - expired_to) >= ?3 OR abs(wall - wall_expired_to) >= ?3)";
        Ok(db::one(db, sql, [FALLBACK_DAYS, DAY_MILLIS, LOOK_AGAIN_MILLIS], |row| {
            Ok(Self {
                server: row.get("server")?,
                wall: row.get("wall")?,
                running: row.get("running")?,
                is_revoked: row.get("revoked")?,
            })
        })?)
    }

    /// One column of each row of a statement that uses `is_old!` and `:limit`.
    fn select<T: rusqlite::types::FromSql>(
        self,
        db: &Connection,
        sql: &str,
        column: &str,
    ) -> Result<Vec<T>> {
        let values = named_params! {
            ":server": self.server,
            ":wall": self.wall,
            ":running": self.running,
            ":revoked": self.is_revoked,
            ":limit": STEP,
        };
        Ok(db::rows(db, sql, values, |row| row.get(column))?)
    }
}

impl Store {
    /// Does one short step of clearing out, and says whether more is due.
    pub fn tidy(&mut self, now: &Now) -> Result<bool> {
        let is_expiring = self.expire(now)?;
        if self.sweep_loose_files(now)? || is_expiring || self.tidy_downloads()? || self.shrink()? {
            return Ok(true);
        }
        self.scrub().map(|()| false)
    }

    /// Whether the office has ended this terminal's access, so that no sync may ever clear it out.
    pub fn is_revoked(&self) -> Result<bool> {
        Ok(db::exists(&self.db, "SELECT 1 FROM link WHERE revoked", ())?)
    }

    fn expire(&mut self, now: &Now) -> Result<bool> {
        if self.is_revoked()? {
            self.write(&[], |db| clocks::read(db, now))?;
        }
        if Cutoffs::due(&self.db)?.is_none() {
            return Ok(false);
        }
        self.write(&[Notification::Changed], |db| {
            let Some(cutoffs) = Cutoffs::due(db)? else { return Ok(false) };
            let has_more = drop_commands(db, cutoffs)? || drop_closed_jobs(db, cutoffs)?;
            if has_more || drop_orphans(db)? {
                scrub::ask_for_scrub(db)?;
            }
            if !has_more {
                let sql = "DELETE FROM attendance WHERE ended_at <= ? AND ended_at <= ?";
                db::run(db, sql, [cutoffs.server, cutoffs.wall])?;
                db::run(db, "UPDATE link SET expired_to = coalesce(?, 0)", [cutoffs.server])?;
                db::run(db, "UPDATE clocks SET wall_expired_to = coalesce(?, 0)", [cutoffs.wall])?;
            }
            Ok(has_more)
        })
    }

    /// Gives free pages back to the file system.
    fn shrink(&mut self) -> Result<bool> {
        let free: i64 = self.db.pragma_query_value(None, "freelist_count", |row| row.get(0))?;
        if free < STEP / 4 {
            return Ok(false);
        }
        self.write(&[], |db| Ok(db.pragma(None, "incremental_vacuum", STEP, |_| Ok(()))?))?;
        // The file gets shorter when the log is written back to it.
        self.db.pragma(None, "wal_checkpoint", "PASSIVE", |_| Ok(()))?;
        Ok(free > STEP)
    }
}

/// Deletes confirmed work, and leaves its files' bytes to the sweep. Says whether there was any.
fn drop_commands(db: &Connection, cutoffs: Cutoffs) -> Result<bool> {
    let groups: Vec<Json<Vec<i64>>> = cutoffs.select(db, EXPIRED_POSITIONS, "positions")?;
    let places = Vec::from_iter(groups.into_iter().flat_map(|Json(places)| places));
    let expired = "FROM outbox WHERE position IN (SELECT value FROM json_each(?))";
    let files = format!("FROM files WHERE id IN (SELECT provides {expired})");
    for sql in [
        format!("REPLACE INTO loose_files (id) SELECT id {files}"),
        format!("DELETE {files}"),
        format!("DELETE {expired}"),
    ] {
        db::run(db, &sql, [Json(&places)])?;
    }
    Ok(!places.is_empty())
}

fn drop_closed_jobs(db: &Connection, cutoffs: Cutoffs) -> Result<bool> {
    // A job that closed before an upgrade or a salvage is timed from now.
    db.execute_batch(
        "INSERT OR IGNORE INTO closed_jobs (job, wall_time, running_time)
         SELECT jobs.id, wall_time, running_time FROM jobs, clocks WHERE open = 0",
    )?;
    let is_old = is_old!("changed_at", "wall_time", "running_time");
    let sql = format!(
        "DELETE FROM jobs WHERE id IN (
             SELECT id FROM jobs JOIN closed_jobs ON closed_jobs.job = id
             WHERE open = 0 AND {is_old} AND ref NOT IN {IN_USE} LIMIT :limit)
         RETURNING contact"
    );
    let contacts: Vec<Option<String>> = cutoffs.select(db, &sql, "contact")?;
    let sql = "UPDATE contacts SET outlived_job = 1 WHERE ref IN (SELECT value FROM json_each(?))";
    db::run(db, sql, [Json(&contacts)])?;
    Ok(!contacts.is_empty())
}

/// Deletes what belonged to jobs that have gone. A contact added here waits for its first job.
/// Says whether there was any.
fn drop_orphans(db: &Connection) -> Result<bool> {
    db::run(db, "DELETE FROM closed_jobs WHERE job NOT IN (SELECT id FROM jobs)", ())?;
    let before = db.total_changes();
    db.execute_batch(&format!(
        "DELETE FROM contacts WHERE (gone OR outlived_job OR NOT own) AND ref NOT IN {IN_USE}
             AND ref NOT IN (SELECT contact FROM jobs WHERE contact IS NOT NULL);
         DELETE FROM timers WHERE job NOT IN (SELECT ref FROM jobs);"
    ))?;
    history::receive::trim(db)?;
    Ok(db.total_changes() != before)
}

//! Which version of each job the technician has seen, and whether the server knows it.
//!
//! This is a state and no command: only the latest matters, and losing it loses no work. So it
//! travels beside the commands of a sync, and is in none of the outbox's lists or counts.

use rusqlite::Connection;

use crate::common::{JobRef, Revision};
use crate::db::{self, Text};
use crate::device::store::Result;
use crate::device::store::exchange::capabilities;
use crate::work::{CommandKind, Job, JobVersion, SeenJob};

/// Few enough to add little to a request on the slowest link.
const PER_REQUEST: usize = 100;

/// Notes that the technician has seen the job as it is.
pub(super) fn note(db: &Connection, job: &Job) -> Result<()> {
    let sql = "INSERT INTO seen_jobs (job, version, is_untold) VALUES (?1, ?2, 1)
               ON CONFLICT DO UPDATE SET version = ?2, is_untold = 1,
                   replaces = coalesce(iif(is_untold, replaces, NULL), version)
               WHERE version IS NOT ?2";
    db::run(db, sql, (Text(job.id), job.version().0))?;
    Ok(())
}

pub(crate) fn is_seen(db: &Connection, job: &Job) -> Result<bool> {
    let sql = "SELECT 1 FROM seen_jobs WHERE job = ? AND version = ?";
    Ok(db::exists(db, sql, (Text(job.id), job.version().0))?)
}

/// Notes that the technician knows the work that the job now asks for.
pub(super) fn note_revision(db: &Connection, job: &Job) -> Result<()> {
    let sql = "INSERT INTO seen_jobs (job, revision) VALUES (?1, ?2)
               ON CONFLICT DO UPDATE SET revision = ?2";
    db::run(db, sql, (Text(job.id), &job.revision.0))?;
    Ok(())
}

/// Whether this is the revision whose work the technician was last known to have read.
pub(super) fn knows_revision(db: &Connection, job: JobRef, revision: &Revision) -> Result<bool> {
    let sql = "SELECT 1 FROM seen_jobs WHERE job = ? AND revision = ?";
    Ok(db::exists(db, sql, (Text(job), &revision.0))?)
}

/// The next of those that the server has yet to hear of, if it takes them.
pub(crate) fn untold(db: &Connection) -> Result<Vec<SeenJob>> {
    // A server passes over a job that it does not have, so a follow-up's waits for its creation,
    // and after a restore each waits until its job has come again.
    let sql = "SELECT job, version, replaces FROM seen_jobs
               WHERE is_untold AND NOT EXISTS (
                   SELECT 1 FROM outbox WHERE provides = job
                       AND state <> 'acknowledged' AND resolution IS NOT 'replaced')
                   AND NOT EXISTS (SELECT 1 FROM jobs WHERE ref = job AND awaited)
               LIMIT ?";
    let seen = db::rows(db, sql, [PER_REQUEST], |row| {
        Ok(SeenJob {
            job: Text::at(row, "job")?,
            version: JobVersion(row.get("version")?),
            replaces: row.get::<_, Option<String>>("replaces")?.map(JobVersion),
        })
    })?;
    if seen.is_empty() || capabilities::load(db)?.takes(CommandKind::AnswerJob.into()) {
        return Ok(seen);
    }
    Ok(Vec::new())
}

pub(crate) fn mark_told(db: &Connection, told: &[SeenJob]) -> Result<()> {
    for SeenJob { job, version, .. } in told {
        let sql = "UPDATE seen_jobs SET is_untold = 0 WHERE job = ? AND version = ?";
        db::run(db, sql, (Text(job), &version.0))?;
    }
    Ok(())
}

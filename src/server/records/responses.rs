//! What each technician has seen of a job, and how they have answered it.

use rusqlite::{Connection, Result, params};

use super::jobs::{self, JobRow};
use crate::common::Time;
use crate::db::{Json, one, rows, run};
use crate::server::storage::database::Tx;
use crate::work::{JobAnswer, JobVersion, SeenJob};

/// As much of a technician's response as holds for the job as it now is.
#[derive(Debug, Default)]
pub(crate) struct Response {
    pub(crate) seen_at: Option<Time>,
    pub(crate) answer: Option<JobAnswer>,
    pub(crate) answered_at: Option<Time>,
}

/// Stores what a terminal says that its technician has seen. Jobs that are not theirs are passed over.
pub(crate) fn note_all_seen(tx: &Tx<'_>, technician: i64, seen: &[SeenJob]) -> Result<()> {
    for seen_job in seen {
        if let Some(job) = jobs::by_ref(tx, seen_job.job)?
            && job.is_of(technician)
            && seen_job.version.is_well_formed()
        {
            note_seen(tx, &job, technician, seen_job)?;
        }
    }
    Ok(())
}

/// Once the current version is seen, a second terminal that reports an earlier one changes nothing.
/// The exception is a version that the technician saw afterwards, which `replaces` shows.
fn note_seen(tx: &Tx<'_>, job: &JobRow, technician: i64, seen: &SeenJob) -> Result<()> {
    let current = current_version(tx, job, technician)?;
    let sql = "INSERT INTO responses (job, technician, seen_version, seen_at)
               VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET seen_version = ?3, seen_at = ?4
               WHERE seen_version <> ?3 AND (seen_version <> ?5 OR seen_version = ?6)";
    let replaces = seen.replaces.as_ref().map(|version| &version.0);
    let values = params![job.n, technician, seen.version.0, tx.millis(), current.0, replaces];
    if run(tx, sql, values)? > 0 {
        // The next cursor vouches for it, so the terminal says it again after a restore.
        tx.next_seq()?;
    }
    Ok(())
}

/// An answer that the office accepts from review does not undo one that arrived after it.
pub(crate) fn note_answer(
    tx: &Tx<'_>,
    job: &JobRow,
    technician: i64,
    answer: &JobAnswer,
    ledger_row: i64,
) -> Result<()> {
    let seen = SeenJob { job: job.id, version: answer.version.clone(), replaces: None };
    note_seen(tx, job, technician, &seen)?;
    let sql = "UPDATE responses SET answer = ?1, answered_at = ?2, answer_row = ?3
               WHERE job = ?4 AND technician = ?5 AND answer_row < ?3";
    run(tx, sql, params![Json(answer), tx.millis(), ledger_row, job.n, technician]).map(drop)
}

pub(crate) fn of(db: &Connection, job: &JobRow, technician: i64) -> Result<Response> {
    let sql = "SELECT seen_version, seen_at, answer, answered_at FROM responses
               WHERE job = ? AND technician = ?";
    let found = one(db, sql, [job.n, technician], |row| {
        let current = current_version(db, job, technician)?;
        let time = |column| row.get::<_, Option<i64>>(column).map(|it| it.map(Time::from_millis));
        let is_seen = row.get::<_, String>("seen_version")? == current.0;
        let answer = Json::<JobAnswer>::maybe(row, "answer")?.filter(|it| it.holds_for(&current));
        Ok(Response {
            seen_at: time("seen_at")?.filter(|_| is_seen),
            answered_at: time("answered_at")?.filter(|_| answer.is_some()),
            answer,
        })
    })?;
    Ok(found.unwrap_or_default())
}

fn current_version(db: &Connection, job: &JobRow, technician: i64) -> Result<JobVersion> {
    Ok(job.clone().into_job(db, technician)?.version())
}

/// The open jobs whose last answer from someone, who may no longer have them, is to decline.
pub(crate) fn ever_declined(db: &Connection) -> Result<Vec<i64>> {
    let sql = "SELECT DISTINCT job FROM responses CROSS JOIN jobs ON jobs.n = job
               WHERE answer ->> 'answer' = 'declined' AND finished_at IS NULL ORDER BY job";
    rows(db, sql, [], |row| row.get("job"))
}

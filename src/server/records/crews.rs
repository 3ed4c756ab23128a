//! Which technicians have a job. It may have none, one or several.

use rusqlite::{Connection, Result, params};

use crate::db::{Json, Text, exists, rows, run};
use crate::work::JobStatus;

/// A job's status is the first of these that the work of any of its crew calls for.
const STATUSES: [JobStatus; 5] = [
    JobStatus::InProgress,
    JobStatus::Travelling,
    JobStatus::NeedsReturn,
    JobStatus::NoAccess,
    JobStatus::Paused,
];

/// Stores a job's crew. Those who stay keep what is known of their work.
pub(crate) fn set(db: &Connection, job: i64, crew: &[i64]) -> Result<()> {
    let sql = "DELETE FROM assignments
               WHERE job = ? AND technician NOT IN (SELECT value FROM json_each(?))";
    run(db, sql, params![job, Json(crew)])?;
    add(db, job, crew)
}

/// Stores the crew of a new job.
pub(crate) fn add(db: &Connection, job: i64, crew: &[i64]) -> Result<()> {
    let sql = "INSERT INTO assignments (job, technician, place) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET place = excluded.place";
    for (place, technician) in crew.iter().enumerate() {
        run(db, sql, params![job, technician, place])?;
    }
    Ok(())
}

/// The names of a job's technicians other than this one.
pub(crate) fn others(db: &Connection, job: i64, technician: i64) -> Result<Vec<String>> {
    let sql = "SELECT name FROM assignments CROSS JOIN technicians ON n = technician
               WHERE job = ? AND technician != ? ORDER BY place";
    rows(db, sql, [job, technician], |row| row.get("name"))
}

/// Notes that a report of this technician's has said that the job is completed.
pub(crate) fn note_completion(db: &Connection, job: i64, technician: i64) -> Result<()> {
    let sql = "UPDATE assignments SET has_completed = 1 WHERE job = ? AND technician = ?";
    run(db, sql, [job, technician]).map(drop)
}

/// Notes the status that this technician's own work calls for.
pub(crate) fn note_status(
    db: &Connection,
    job: i64,
    technician: i64,
    status: JobStatus,
) -> Result<()> {
    let sql = "UPDATE assignments SET member_status = ? WHERE job = ? AND technician = ?";
    run(db, sql, params![Text(status), job, technician]).map(drop)
}

/// The status that the work of its whole crew gives an open job.
pub(crate) fn status(db: &Connection, job: i64) -> Result<JobStatus> {
    let sql = "SELECT member_status FROM assignments WHERE job = ? AND member_status IS NOT NULL";
    let members: Vec<JobStatus> = rows(db, sql, [job], |row| Text::at(row, "member_status"))?;
    Ok(STATUSES.into_iter().find(|status| members.contains(status)).unwrap_or(JobStatus::Scheduled))
}

/// For a job that begins again: none of its crew is under way, and each may complete it once more.
pub(crate) fn forget_work(db: &Connection, job: i64) -> Result<()> {
    let sql = "UPDATE assignments SET has_completed = 0, member_status = NULL WHERE job = ?";
    run(db, sql, [job]).map(drop)
}

/// Whether another of the crew has completed the job, and this technician has not.
pub(crate) fn is_completed_by_others(db: &Connection, job: i64, technician: i64) -> Result<bool> {
    let sql = "SELECT 1 FROM assignments
               WHERE job = ?1 AND technician = ?2 AND NOT has_completed
                   AND EXISTS (SELECT 1 FROM assignments WHERE job = ?1 AND has_completed)";
    exists(db, sql, [job, technician])
}

/// Whether another of the crew has completed the job, whatever this technician has reported.
pub(crate) fn has_another_completed(db: &Connection, job: i64, technician: i64) -> Result<bool> {
    let sql = "SELECT 1 FROM assignments WHERE job = ? AND technician != ? AND has_completed";
    exists(db, sql, [job, technician])
}

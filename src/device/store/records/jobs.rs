//! Reading and writing a job's row.

use rusqlite::{Connection, Row, params};

use super::contacts;
use crate::common::{ContactRef, JobRef, Revision, Time};
use crate::db::{self, Json, Text};
use crate::device::store::outbox::queue::ORDER;
use crate::device::store::reports::versions::stands;
use crate::device::store::work::timers;
use crate::device::store::{Error, Result};
use crate::language::phrase;
use crate::work::{Job, JobStatus, ScheduleFields};

/// The status that the version before the amendment `o` gave its job.
const AMENDED_STATUS: &str = concat!(
    "SELECT job_status FROM outbox earlier WHERE report = o.report AND position < o.position AND ",
    stands!("earlier"),
    " ORDER BY position DESC"
);

/// Whether another visit was reported between the amendment `o` and its first version.
const HAS_LATER_VISIT: &str = concat!(
    "EXISTS (SELECT 1 FROM outbox visit
             WHERE record = o.record AND kind = 'submit_report' AND report <> o.report
                 AND position BETWEEN (SELECT min(position) FROM outbox WHERE report = o.report)
                     AND o.position AND ",
    stands!("visit"),
    ")"
);

/// A job's row.
pub(crate) struct StoredJob {
    /// Its contact has unconfirmed edits applied.
    pub(crate) job: Job,
    /// `None` until the server has the job.
    pub(crate) base_revision: Option<Revision>,
    pub(crate) taken_away: bool,
}

impl StoredJob {
    pub(in crate::device::store) fn contact(&self) -> Option<ContactRef> {
        self.job.contact.as_ref().map(|contact| contact.id)
    }
}

pub(crate) fn load(db: &Connection, id: JobRef) -> Result<StoredJob> {
    let sql = "SELECT number, title, description, address, asset, form, priority, status,
                      revision, scheduled_at, own, gone, contact, scheduled_until, scheduled_on,
                      scheduled_last_day, duration_minutes, crew, is_lead, missing_details, assets
               FROM jobs WHERE ref = ?";
    let found = db::one(db, sql, [Text(id)], |row| {
        let base_revision = row.get::<_, Option<String>>("revision")?.map(Revision);
        let schedule = read_schedule(row)?;
        let job = Job {
            id,
            number: row.get("number")?,
            title: read_title(row)?,
            description: row.get("description")?,
            address: row.get("address")?,
            contact: None,
            asset: row.get("asset")?,
            assets: Json::at(row, "assets")?,
            form: row.get("form")?,
            priority: row.get("priority")?,
            status: Text::at(row, "status")?,
            revision: base_revision.clone().unwrap_or_else(Revision::first),
            scheduled_at: schedule.scheduled_at,
            scheduled_until: schedule.scheduled_until,
            scheduled_on: schedule.scheduled_on,
            scheduled_last_day: schedule.scheduled_last_day,
            duration_minutes: row.get("duration_minutes")?,
            crew: row.get::<_, Json<_>>("crew")?.0,
            is_lead: row.get("is_lead")?,
            documents: Vec::new(),
            own: row.get("own")?,
        };
        Ok((
            StoredJob { job, base_revision, taken_away: row.get("gone")? },
            Text::maybe(row, "contact")?,
        ))
    })?;
    let (mut stored, contact) =
        found.ok_or_else(|| Error::Unknown(phrase!("what-job"), id.to_string()))?;
    if let Some(contact) = contact {
        stored.job.contact = contacts::find(db, contact)?.map(|found| found.contact);
    }
    Ok(stored)
}

/// Why a job's row has no title or description.
#[derive(Debug, Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum MissingDetails {
    /// Access was revoked.
    Removed,
    /// The store was damaged.
    Lost,
}

/// Reads the columns `title` and `missing_details`.
fn read_title(row: &Row<'_>) -> rusqlite::Result<String> {
    match Text::maybe(row, "missing_details")? {
        Some(MissingDetails::Removed) => Ok("(details removed)".into()),
        Some(MissingDetails::Lost) => Ok("(details lost)".into()),
        None => row.get("title"),
    }
}

/// What an outbox item is about: its job's `number` and title, or else its contact's `name`.
pub(crate) fn read_subject(row: &Row<'_>) -> rusqlite::Result<Option<String>> {
    match row.get::<_, Option<String>>("number")? {
        Some(number) => Ok(Some(format!("{number} {}", read_title(row)?).trim().into())),
        None => row.get("name"),
    }
}

/// Reads the four columns of a schedule.
pub(crate) fn read_schedule(row: &Row<'_>) -> rusqlite::Result<ScheduleFields> {
    let time = |name| row.get::<_, Option<i64>>(name).map(|at| at.map(Time::from_millis));

    Ok(ScheduleFields {
        scheduled_at: time("scheduled_at")?,
        scheduled_until: time("scheduled_until")?,
        scheduled_on: Text::maybe(row, "scheduled_on")?,
        scheduled_last_day: Text::maybe(row, "scheduled_last_day")?,
    })
}

/// Whether another of the crew has completed the job, while this technician has yet to report.
pub(crate) fn is_completed_by_crew(db: &Connection, job: &Job) -> Result<bool> {
    if job.status != JobStatus::Completed || job.crew.is_empty() {
        return Ok(false);
    }
    let sql = "SELECT 1 FROM outbox INDEXED BY outbox_by_record
               WHERE record = ? AND job_status = 'completed' AND resolution IS NOT 'withdrawn'";
    let has_reported = db::exists(db, sql, [Text(job.id)])?;
    // A timer shows that they are on a later visit than the one which they reported.
    Ok(!has_reported || timers::timesheet(db, job.id)?.activity().is_some())
}

/// Stores the server's copy as of `changed_at`, or with none a follow-up made here.
pub(crate) fn put(db: &Connection, job: &Job, changed_at: Option<Time>) -> Result<()> {
    db::run(
        db,
        "INSERT INTO jobs (ref, number, title, description, address, asset, contact, form,
                           priority, status, revision, scheduled_at, own, changed_at,
                           scheduled_until, scheduled_on, scheduled_last_day, duration_minutes,
                           crew, is_lead, assets, generation)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18,
                 ?19, ?20, ?21, (SELECT generation FROM link))
         ON CONFLICT (ref) DO UPDATE SET
             number = ?2, title = ?3, description = ?4, address = ?5, asset = ?6, contact = ?7,
             form = ?8, priority = ?9, status = ?10, revision = ?11, scheduled_at = ?12, own = ?13,
             changed_at = ?14, scheduled_until = ?15, scheduled_on = ?16, scheduled_last_day = ?17,
             duration_minutes = ?18, crew = ?19, is_lead = ?20, generation = excluded.generation,
             assets = ?21, gone = 0, awaited = 0, missing_details = NULL",
        params![
            Text(job.id),
            job.number,
            job.title,
            job.description,
            job.address,
            job.asset,
            job.contact.as_ref().map(|contact| Text(contact.id)),
            job.form,
            job.priority,
            Text(job.status),
            changed_at.map(|_| &job.revision.0),
            job.scheduled_at.map(Time::millis),
            job.own,
            changed_at.map(Time::millis),
            job.scheduled_until.map(Time::millis),
            job.scheduled_on.map(Text),
            job.scheduled_last_day.map(Text),
            job.duration_minutes,
            Json(&job.crew),
            job.is_lead,
            Json(&job.assets),
        ],
    )?;
    Ok(())
}

/// The status that a job will have if the server accepts what is waiting.
pub(crate) fn local_status(db: &Connection, job: JobRef, status: JobStatus) -> Result<JobStatus> {
    let sql = format!(
        "SELECT job_status, iif(kind = 'amend_report', ({AMENDED_STATUS}), NULL) AS amended,
             kind = 'amend_report' AND {HAS_LATER_VISIT} AS is_of_earlier_visit
         FROM outbox o INDEXED BY outbox_by_record
         WHERE record = ? AND overlaid AND job_status IS NOT NULL ORDER BY {ORDER}"
    );
    let mut status = status;
    db::rows(db, &sql, [Text(job)], |row| {
        let next = Text::at(row, "job_status")?;
        status = match Text::maybe(row, "amended")? {
            Some(_) if row.get("is_of_earlier_visit")? => status,
            Some(before) => status.after_amendment(before, next),
            None if status.is_open() => next,
            None => status,
        };
        Ok(())
    })?;
    Ok(status)
}

/// Refuses a job that is not open, or will not be once the server accepts what is waiting.
pub(crate) fn require_open(db: &Connection, job: &Job) -> Result<()> {
    let status = local_status(db, job.id, job.status)?;
    if status.is_open() { Ok(()) } else { Err(Error::JobNotOpen(status)) }
}

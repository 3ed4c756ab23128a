//! Clearing alerts once they are seen, and letting a report stand on a change that was acknowledged.

use rusqlite::Connection;

use super::{reading, rows, seen_jobs};
use crate::common::{JobRef, Revision};
use crate::db::{self, Json, Text};
use crate::device::store::records::{catalogue, jobs};
use crate::device::store::reports::draft_writers;
use crate::device::store::{Error, Result, Store};
use crate::work::{Alert, AlertId, Draft, Job, News, Seen, SeenJob, Urgency};

impl Store {
    /// Clears the alerts that the technician has now seen. Any that have been renewed since stay.
    pub(in crate::device) fn see(&mut self, seen: &Seen) -> Result<()> {
        self.write_and_sync(|db| match seen {
            Seen::Job(page) => see_page(db, page),
            Seen::Alerts(ids) => ids.iter().try_for_each(|&id| acknowledge(db, id)),
            Seen::NewJobs(newest) => clear_routine_new_jobs(db, *newest),
            Seen::Messages(job) => {
                db::run(db, "DELETE FROM alerts WHERE topic = 'message' AND job = ?", [Text(job)])?;
                Ok(())
            }
            Seen::Ruling(item) => {
                db::run(db, "DELETE FROM alerts WHERE topic = 'ruling' AND key = ?", [Text(item)])?;
                Ok(())
            }
        })
    }
}

fn see_page(db: &Connection, page: &SeenJob) -> Result<()> {
    let job = jobs::load(db, page.job)?.job;
    let has_change = reading::of_job(db, job.id)?.iter().any(Alert::needs_acknowledging);
    if job.version() != page.version || has_change {
        return Ok(());
    }
    rows::clear_job(db, job.id)?;
    seen_jobs::note(db, &job)
}

fn acknowledge(db: &Connection, id: AlertId) -> Result<()> {
    let Some(alert) = reading::by_id(db, id)? else { return Ok(()) };
    db::run(db, "DELETE FROM alerts WHERE id = ?", [id.0])?;
    match (alert.news, alert.job) {
        (News::Message { .. } | News::Ruling { .. }, _) | (_, None) => Ok(()),
        (News::NewJob(_) | News::Changed { .. } | News::CalledOff { .. }, Some(job)) => {
            acknowledge_job(db, &jobs::load(db, job)?.job)
        }
    }
}

/// The technician has read the job as it now is, with whatever had changed.
pub(super) fn acknowledge_job(db: &Connection, job: &Job) -> Result<()> {
    rows::clear_job(db, job.id)?;
    if job.status.is_open() {
        seen_jobs::note_revision(db, job)?;
        carry_draft_over(db, job)?;
    }
    seen_jobs::note(db, job)
}

fn clear_routine_new_jobs(db: &Connection, newest: AlertId) -> Result<()> {
    let sql = "SELECT alerts.id, priority FROM alerts JOIN jobs ON ref = job
               WHERE kind = 'new' AND alerts.id <= ?";
    let routine = db::rows(db, sql, [newest.0], |row| {
        let id: i64 = row.get("id")?;
        Ok((!Urgency::of(&row.get::<_, String>("priority")?).is_urgent()).then_some(id))
    })?;
    let sql = "DELETE FROM alerts WHERE id IN (SELECT value FROM json_each(?))";
    db::run(db, sql, [Json(routine)])?;
    Ok(())
}

/// Puts the job's draft on the form that the job now has. A draft stays on its own form if the
/// other cannot be read, or has no place for its files.
fn carry_draft_over(db: &Connection, job: &Job) -> Result<()> {
    // An amendment is of a visit that is over.
    let saved = draft_writers::saved(db, job.id, None)?;
    let Some(draft) = saved.filter(|draft| draft.amends.is_none()) else { return Ok(()) };
    let forms = || -> Result<_> {
        let id = job.form.as_ref().map(|name| catalogue::newest_form(db, name)).transpose()?;
        let old = catalogue::form(db, draft.form.as_ref())?;
        let new = catalogue::form(db, id.as_ref())?;
        Ok((old.name != new.name).then(|| draft.carried_over(&old, &new, id)).flatten())
    };
    match forms() {
        Ok(Some(moved)) => {
            let sql = "UPDATE drafts SET body = ? WHERE report = ?";
            db::run(db, sql, (Json(&moved), Text(moved.report_id)))?;
            Ok(())
        }
        Err(error @ Error::Database(_)) => Err(error),
        Ok(None) | Err(_) => Ok(()),
    }
}

/// The revision that a draft's report stands on: the job's, if the technician has acknowledged what
/// changed since the draft was begun. It is an error if they have been alerted and have not.
pub(crate) fn base_revision(db: &Connection, draft: &Draft) -> Result<Option<Revision>> {
    if draft.amends.is_some() {
        return Ok(draft.base_revision.clone());
    }
    let current = jobs::load(db, draft.job)?.base_revision;
    let Some(current) = current.filter(|it| draft.base_revision.as_ref() != Some(it)) else {
        return Ok(draft.base_revision.clone());
    };
    if has_unread_work(db, draft.job)? {
        return Err(Error::JobChanged);
    }
    if seen_jobs::knows_revision(db, draft.job, &current)? {
        return Ok(Some(current));
    }
    Ok(draft.base_revision.clone())
}

fn has_unread_work(db: &Connection, job: JobRef) -> Result<bool> {
    Ok(reading::of_job(db, job)?.iter().any(Alert::changes_the_work))
}

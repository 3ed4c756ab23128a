//! Several writers on one draft: two screens, or a screen and the command line.
//!
//! Each connection remembers a draft as its writer last saw it. A save stores only what the writer
//! has changed since, and nobody can submit or discard changes that they have not seen.

use std::cell::RefCell;
use std::collections::HashMap;

use rusqlite::Connection;

use crate::common::{CommandId, JobRef, Now, ReportId};
use crate::db::{self, Json, Text};
use crate::device::store::{Error, Result};
use crate::work::Draft;

/// A draft as one writer last opened or saved it.
#[derive(Debug, Clone)]
pub(crate) struct SeenDraft {
    draft: Draft,
    /// What the store held then, with other writers' changes.
    stored: Option<Draft>,
    /// It is the job's one draft, and not a report that is being written beside that.
    is_shared: bool,
}

impl SeenDraft {
    pub(crate) fn shared(draft: Draft, stored: Option<Draft>) -> Self {
        Self { draft, stored, is_shared: true }
    }

    pub(crate) fn alone(draft: Draft) -> Self {
        Self { draft, stored: None, is_shared: false }
    }

    fn current(&self, db: &Connection) -> Result<Option<Draft>> {
        let report = self.draft.report_id;
        let found = saved(db, self.draft.job, Some(report))?;
        Ok(found.filter(|found| self.is_shared || found.report_id == report))
    }

    /// If two writers each began a draft, it was stored as the report of whichever saved first.
    fn refuse_if_submitted(&self, db: &Connection) -> Result<()> {
        refuse_if_submitted(db, self.stored.as_ref().unwrap_or(&self.draft))
    }
}

#[derive(Debug, Default)]
pub(crate) struct SeenDrafts(RefCell<HashMap<JobRef, SeenDraft>>);

impl SeenDrafts {
    pub(crate) fn note(&self, seen: SeenDraft) {
        self.0.borrow_mut().insert(seen.draft.job, seen);
    }

    pub(crate) fn of(&self, draft: &Draft) -> Option<SeenDraft> {
        let all = self.0.borrow();
        all.get(&draft.job).filter(|seen| seen.draft.report_id == draft.report_id).cloned()
    }

    pub(crate) fn forget(&self, job: JobRef) {
        self.0.borrow_mut().remove(&job);
    }
}

/// A store of format 1 may hold two drafts for a job. The one for `report` then comes first.
pub(crate) fn saved(
    db: &Connection,
    job: JobRef,
    report: Option<ReportId>,
) -> Result<Option<Draft>> {
    let sql = "SELECT body FROM drafts WHERE job = ? ORDER BY report IS NOT ?, rowid";
    let found = db::one(db, sql, (Text(job), report.map(Text)), |row| row.get("body"))?;
    Ok(found.map(|Json(draft)| draft))
}

/// What to store when a writer saves `ours`, or `None` if there is nothing to keep.
pub(crate) fn join(
    db: &Connection,
    seen: Option<&SeenDraft>,
    ours: &Draft,
    now: &Now,
) -> Result<Option<Draft>> {
    let Some(seen) = seen else {
        return refuse_if_submitted(db, ours).map(|()| Some(ours.clone()));
    };
    if let Some(theirs) = seen.current(db)? {
        let mut merged = ours.merged_into(&seen.draft, &theirs);
        if theirs.report_id == ours.report_id {
            merged.form.clone_from(&ours.form);
        }
        return without_others_files(db, merged).map(Some);
    }
    let has_news = !ours.says_the_same(&seen.draft);
    match seen.refuse_if_submitted(db) {
        // What came too late for the report becomes a draft of its own.
        Err(Error::Submitted) if has_news => {
            let rest = ours.merged_into(&seen.draft, &ours.emptied(now.id()));
            without_others_files(db, rest).map(Some)
        }
        Err(Error::Submitted) => Ok(None),
        Err(error) => Err(error),
        // One that another writer has discarded comes back only for something new.
        Ok(()) if seen.stored.is_some() && !has_news => Ok(None),
        Ok(()) => without_others_files(db, ours.clone()).map(Some),
    }
}

/// A file belongs to one report, so those that have gone with another stay there.
fn without_others_files(db: &Connection, mut draft: Draft) -> Result<Draft> {
    let sql = "SELECT 1 FROM files WHERE id = ? AND report <> ?";
    for file in draft.files.clone() {
        if db::exists(db, sql, (Text(file.id), Text(draft.report_id)))? {
            draft.remove_file(file.id);
        }
    }
    Ok(draft)
}

/// Keeps a writer from submitting or discarding a draft that holds more than they have seen.
pub(crate) fn refuse_if_changed(db: &Connection, seen: Option<&SeenDraft>) -> Result<()> {
    let Some(seen) = seen else { return Ok(()) };
    let is_as_seen =
        |now: &Draft| now.report_id == seen.draft.report_id && now.says_the_same(&seen.draft);
    match seen.current(db)? {
        Some(current) if !is_as_seen(&current) => Err(Error::DraftChanged),
        Some(_) => Ok(()),
        None => seen.refuse_if_submitted(db),
    }
}

/// Keeps a late autosave or a second key press from bringing a submitted report back.
pub(crate) fn refuse_if_submitted(db: &Connection, draft: &Draft) -> Result<()> {
    let sql = "SELECT id FROM outbox WHERE record = ? AND report = ?
               ORDER BY position DESC, sequence DESC";
    let ids = (Text(draft.job), Text(draft.report_id));
    match db::one(db, sql, ids, |row| Text::<CommandId>::at(row, "id"))? {
        Some(latest) if Some(latest) != draft.follows() => Err(Error::Submitted),
        _ => Ok(()),
    }
}

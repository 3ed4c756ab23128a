//! Drafts: begun, saved as they are typed, and taken up again.

use std::sync::Arc;

use jiff::tz::TimeZone;
use rusqlite::Connection;

use super::draft_writers::{self, SeenDraft};
use super::{files, versions};
use crate::common::{JobRef, Now};
use crate::db::{self, Json, Text};
use crate::device::store::access::account;
use crate::device::store::exchange::capabilities;
use crate::device::store::outbox::queue::Item;
use crate::device::store::outbox::resolve;
use crate::device::store::records::catalogue;
use crate::device::store::records::jobs::{self, StoredJob};
use crate::device::store::{Error, Notification, Result, Store};
use crate::forms::{Answers, AssetRow, Context, Form};
use crate::protocol::Feature;
use crate::work::{Amends, Command, Draft, JobStatus, Reason};

/// A draft with what it takes to fill it in.
#[derive(Debug, Clone)]
pub struct OpenDraft {
    pub draft: Draft,
    pub form: Arc<Form>,
    pub context: Context,
}

impl Store {
    /// The job's saved draft; or else a correction of its report that needs one; or a new draft.
    /// Nothing is stored until [`Store::save_draft`].
    pub fn open_draft(&self, job: JobRef, now: &Now) -> Result<OpenDraft> {
        self.read(|db| {
            let saved = draft_writers::saved(db, job, None)?;
            let draft = match saved.clone() {
                Some(saved) => on_known_form(db, saved)?,
                None => begin(db, job, resolve::stuck_report(db, job)?, now)?,
            };
            let opened = open(db, draft, now)?;
            self.seen_drafts.note(SeenDraft::shared(opened.draft.clone(), saved));
            Ok(opened)
        })
    }

    /// The assets that a report on the job can be answered for. `None` if the server takes no such report.
    pub fn asset_rows(&self, job: JobRef) -> Result<Option<Vec<AssetRow>>> {
        let is_taken = capabilities::load(&self.db)?.has(Feature::Assets);
        Ok(Some(jobs::load(&self.db, job)?.job.asset_rows()).filter(|_| is_taken))
    }

    /// The job's draft as all its writers have left it.
    pub fn saved_draft(&self, job: JobRef) -> Result<Option<Draft>> {
        draft_writers::saved(&self.db, job, None)
    }

    /// A draft whose content is about to be written over, unseen. So it leaves a saved draft alone,
    /// and corrects only a report that the server has refused, never one that is yet to get there.
    pub fn begin_draft(&self, job: JobRef, now: &Now) -> Result<OpenDraft> {
        self.read(|db| {
            let stuck = resolve::stuck_report(db, job)?;
            let draft = begin(db, job, stuck.filter(|(item, _)| item.status.is_refused()), now)?;
            self.open_alone(db, draft, now)
        })
    }

    /// Opens a draft that is written beside the job's own, unless that is of the same report.
    pub(super) fn open_alone(&self, db: &Connection, draft: Draft, now: &Now) -> Result<OpenDraft> {
        if db::exists(db, "SELECT 1 FROM drafts WHERE report = ?", [Text(draft.report_id)])? {
            return Err(Error::BeingCorrected);
        }
        self.seen_drafts.note(SeenDraft::alone(draft.clone()));
        open(db, draft, now)
    }

    /// Saves what has been typed, together with the files that the draft lists. Whatever another
    /// writer has saved meanwhile is kept too.
    pub fn save_draft(&mut self, draft: &Draft, now: &Now) -> Result<()> {
        let seen = self.seen_drafts.of(draft);
        let mut attached = false;
        let stored = self.write(&[Notification::Changed], |db| {
            let Some(joined) = draft_writers::join(db, seen.as_ref(), draft, now)? else {
                return Ok(None);
            };
            let sql = "INSERT INTO drafts (report, job, body) VALUES (?1, ?2, ?3)
                       ON CONFLICT DO UPDATE SET body = ?3";
            db::run(db, sql, (Text(joined.report_id), Text(joined.job), Json(&joined)))?;
            attached = files::reconcile(db, &joined, now)?;
            Ok(Some(joined))
        })?;
        if stored.is_some() {
            self.seen_drafts.note(SeenDraft::shared(draft.clone(), stored));
        }
        if attached {
            self.notify(Notification::Work);
        }
        Ok(())
    }

    /// Throws a draft away. A report that it was correcting stays as it was.
    pub fn discard_draft(&mut self, draft: &Draft, now: &Now) -> Result<()> {
        let seen = self.seen_drafts.of(draft);
        self.write_and_sync(|db| {
            draft_writers::refuse_if_changed(db, seen.as_ref())?;
            remove(db, draft)?;
            files::reconcile(db, &Draft { files: Vec::new(), ..draft.clone() }, now).map(drop)
        })?;
        self.seen_drafts.forget(draft.job);
        Ok(())
    }
}

/// If damage has taken the version of the form that a draft was begun on, it goes on with the job's.
fn on_known_form(db: &Connection, mut draft: Draft) -> Result<Draft> {
    if let Err(Error::Unknown(..)) = catalogue::form(db, draft.form.as_ref())
        && let Some(name) = jobs::load(db, draft.job)?.job.form
    {
        draft.form = Some(catalogue::newest_form(db, &name)?);
    }
    Ok(draft)
}

pub(crate) fn remove(db: &Connection, draft: &Draft) -> Result<()> {
    db::run(db, "DELETE FROM drafts WHERE report = ?", [Text(draft.report_id)])?;
    Ok(())
}

pub(crate) fn open(db: &Connection, draft: Draft, now: &Now) -> Result<OpenDraft> {
    let account = account::load(db)?;
    let context = Context {
        user: account.display_name,
        device: account.device_id.to_string(),
        started: draft.started_at,
        now: draft.form_time(now.time()),
        zone: TimeZone::system(),
    };
    Ok(OpenDraft { form: catalogue::form(db, draft.form.as_ref())?, context, draft })
}

fn begin(
    db: &Connection,
    job: JobRef,
    to_correct: Option<(Item, Option<Reason>)>,
    now: &Now,
) -> Result<Draft> {
    if let Some((item, reason)) = to_correct {
        return correction(db, item, reason, now);
    }
    let stored = jobs::load(db, job)?;
    let blank = blank(db, &stored, now)?;
    // Work on a job that the office has cancelled or closed is still evidence, and goes to review.
    match jobs::local_status(db, job, stored.job.status)? {
        JobStatus::Completed if jobs::is_completed_by_crew(db, &stored.job)? => Ok(blank),
        status @ JobStatus::Completed => Err(Error::JobNotOpen(status)),
        status @ JobStatus::Cancelled if is_cancelled_here(db, job)? => {
            Err(Error::JobNotOpen(status))
        }
        _ => Ok(blank),
    }
}

/// An empty draft on the work that a job now asks for.
fn blank(db: &Connection, stored: &StoredJob, now: &Now) -> Result<Draft> {
    let form = stored.job.form.as_ref().map(|name| catalogue::newest_form(db, name)).transpose()?;
    let mut draft = Draft {
        base_revision: stored.base_revision.clone(),
        form,
        ..Draft::blank(now.id(), stored.job.id, now.time())
    };
    if !stored.job.assets.is_empty()
        && let Some(for_each) = catalogue::form(db, draft.form.as_ref())?.for_each_asset()
    {
        draft.form = Some(for_each.id);
        draft.answers = AssetRow::answers_for(&stored.job.asset_rows(), &Answers::new());
    }
    Ok(draft)
}

fn is_cancelled_here(db: &Connection, job: JobRef) -> Result<bool> {
    let cancellations = Item::all(db, "record = ? AND kind = 'cancel_job'", [Text(job)])?;
    Ok(cancellations.iter().any(|item| item.status.is_expected_to_count()))
}

/// A refused report as a draft again, on the work as it now stands.
pub(super) fn correction(
    db: &Connection,
    item: Item,
    reason: Option<Reason>,
    now: &Now,
) -> Result<Draft> {
    let command = item.command(db)?;
    let blank = blank(db, &jobs::load(db, command.job())?, now)?;
    let mut draft = Draft {
        base_revision: blank.base_revision,
        replaces: Some(command.command_id),
        ..as_sent(db, &command)?
    };
    if let Some(amendment) = command.action.amendment() {
        let (version, reported_at) = (amendment.version, amendment.reported_at);
        draft.amends = Some(Amends { follows: command.command_id, version, reported_at });
        draft.amendment_reason.clone_from(&amendment.reason);
    }
    let old = catalogue::form(db, draft.form.as_ref())?;
    let new = catalogue::form(db, blank.form.as_ref())?;
    // An amendment stays on the form of its visit, unless that is why it was refused.
    let follows_job = draft.amends.is_none() || reason == Some(Reason::WorkChanged);
    if follows_job && old.name != new.name || reason == Some(Reason::UnknownForm) {
        // Answers that the other form cannot take stay with the report that is replaced.
        let media_type = |id| draft.files.iter().find(|f| f.id == id).map(|f| f.media_type);
        draft.answers.retain(|name, answer| {
            new.check_shape(&Answers::from([(name.clone(), answer.clone())]), media_type).is_ok()
        });
        draft.form = blank.form;
        // A form for each asset needs its rows.
        for (name, rows) in blank.answers {
            draft.answers.entry(name).or_insert(rows);
        }
    }
    Ok(draft)
}

/// A draft that holds just what a command's report does.
pub(super) fn as_sent(db: &Connection, command: &Command) -> Result<Draft> {
    let report = versions::report_of(command)?;
    let form = catalogue::form(db, report.form.as_ref())?;
    let files = files::infos(db, &report.files)?;
    let blank = Draft {
        base_revision: command.base_revision.clone(),
        ..Draft::blank(report.report_id, command.job(), command.reported_at())
    };
    Ok(blank.with_report(report, &form, files))
}

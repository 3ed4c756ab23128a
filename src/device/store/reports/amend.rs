//! Beginning an amendment: a report that has been submitted, as a draft again.

use rusqlite::Connection;

use super::draft_writers::{self, SeenDraft};
use super::drafts::{self, OpenDraft};
use super::{files, versions};
use crate::common::{JobRef, Now, ReportId};
use crate::device::store::exchange::capabilities;
use crate::device::store::outbox::resolve;
use crate::device::store::records::{catalogue, jobs};
use crate::device::store::{Error, Result, Store};
use crate::work::{Amends, CommandKind, Draft, FIRST_VERSION, Report, ReportText};

impl Store {
    /// The technician's latest report on a job, whether it is queued or confirmed.
    pub fn latest_report(&self, job: JobRef) -> Result<ReportId> {
        versions::latest_on(&self.db, job)?.ok_or(Error::NothingToAmend)
    }

    /// A report as it was sent, or the amendment of it that has been begun. A refused or stuck version
    /// opens as its correction. Nothing is stored until [`Store::save_draft`].
    pub fn open_amendment(&self, report: ReportId, now: &Now) -> Result<OpenDraft> {
        self.read(|db| {
            let fresh = begin(db, report, now)?;
            let saved = draft_writers::saved(db, fresh.job, Some(report))?;
            if saved.as_ref().is_some_and(|saved| saved.report_id != report) {
                return Err(Error::HasDraft);
            }
            let opened = drafts::open(db, saved.clone().unwrap_or(fresh), now)?;
            self.seen_drafts.note(SeenDraft::shared(opened.draft.clone(), saved));
            Ok(opened)
        })
    }

    /// All that the report which a draft amends says now, to set the draft's changes against.
    pub fn amended_text(&self, draft: &Draft) -> Result<Option<ReportText>> {
        self.read(|db| {
            let Some(report) = amended_by(db, draft)? else { return Ok(None) };
            let form = catalogue::form(db, report.form.as_ref())?;
            Ok(Some(ReportText::of(&report, &form, &files::infos(db, &report.files)?)))
        })
    }

    /// As [`Store::begin_draft`], for content that is to take the place of a report.
    pub fn begin_amendment(&self, report: ReportId, now: &Now) -> Result<OpenDraft> {
        self.read(|db| self.open_alone(db, begin(db, report, now)?, now))
    }
}

fn begin(db: &Connection, report: ReportId, now: &Now) -> Result<Draft> {
    let all = versions::all(db, report)?;
    let kept = all.iter().rfind(|item| item.status.is_open() || item.status.is_confirmed());
    let (&newest, last) = kept.zip(all.last()).ok_or(Error::NothingToAmend)?;
    let sent = newest.command(db)?;
    let last = last.command(db)?;
    if sent.command_id == last.command_id
        && let Some((item, reason)) = resolve::if_stuck(db, sent.command_id)?
    {
        return drafts::correction(db, item, reason, now);
    }
    capabilities::require(db, CommandKind::AmendReport)?;
    // A job that has lost its row can take no draft.
    jobs::load(db, sent.job())?;
    let amends = Amends {
        follows: last.command_id,
        version: last.action.report_version().unwrap_or(FIRST_VERSION) + 1,
        reported_at: sent.reported_at(),
    };
    Ok(Draft { amends: Some(amends), ..drafts::as_sent(db, &sent)? })
}

/// The version that an amendment's draft would take the place of, unless none stands.
pub(super) fn amended_by(db: &Connection, draft: &Draft) -> Result<Option<Report>> {
    if draft.amends.is_none() {
        return Ok(None);
    }
    Ok(versions::current(db, draft.report_id)?.map(|current| current.report))
}

//! Submitting: the draft becomes a command in one transaction, or stays exactly as it was.

use rusqlite::Connection;

use super::drafts::{self, OpenDraft};
use super::{amend, draft_writers, files, versions};
use crate::common::{CommandId, Now, ReportId};
use crate::db::{self, Text};
use crate::device::store::alerts::acknowledge;
use crate::device::store::exchange::{capabilities, link};
use crate::device::store::hours::job_time;
use crate::device::store::outbox::queue::NewCommand;
use crate::device::store::records::{catalogue, jobs};
use crate::device::store::work::{copies, timers};
use crate::device::store::{Error, Result, Store};
use crate::forms::{FilledForm, Finished};
use crate::protocol::Feature;
use crate::work::{Draft, HoursEntry, Report, SignOff, TimeSpent};

impl Store {
    /// Checks a draft against its form and queues it. Once this returns, the report is saved.
    pub fn submit(&mut self, draft: Draft, now: &Now) -> Result<CommandId> {
        let job = draft.job;
        let seen = self.seen_drafts.of(&draft);
        let id = self.write_and_sync(|db| {
            draft_writers::refuse_if_submitted(db, &draft)?;
            draft_writers::refuse_if_changed(db, seen.as_ref())?;
            let base_revision = acknowledge::base_revision(db, &draft)?;
            let open = drafts::open(db, draft, now)?;
            let report = report(db, &open, now)?;
            let OpenDraft { mut draft, .. } = open;
            if amend::amended_by(db, &draft)?.is_some_and(|earlier| says_the_same(earlier, &report))
                && draft.replaces.is_none()
                && draft.amendment_reason.trim().is_empty()
            {
                return Err(Error::NothingChanged);
            }

            draft.files.retain(|file| report.files.contains(&file.id));
            files::reconcile(db, &draft, now)?;
            drafts::remove(db, &draft)?;
            let report_id = report.report_id;
            let used = files::with_originals(&draft.files);
            let command = NewCommand::new(draft.job, base_revision, draft.action(report));
            let id = NewCommand { replaces: draft.replaces, ..command }.queue(db, now)?;
            versions::retire_amended(db, job.into(), now)?;
            versions::clear_alerts(db, report_id)?;
            files::withdraw_files(db, report_id, &used, now)?;
            release_files(db, report_id, id)?;
            copies::ask_on_submitting(db, &draft, now)?;
            Ok(id)
        })?;
        self.seen_drafts.forget(job);
        Ok(id)
    }
}

fn report(db: &Connection, open: &OpenDraft, now: &Now) -> Result<Report> {
    let OpenDraft { draft, form, context } = open;
    let outcome = draft.outcome.ok_or(Error::OutcomeMissing)?;
    let filled_form = FilledForm::new(form.clone(), draft.answers.clone(), context.clone());
    let Finished { answers, mut files, flags } =
        draft.finish(&filled_form).map_err(Error::Answers)?;
    if draft.lacks_sign_off(form) {
        return Err(Error::SignOffMissing);
    }
    let media_type = |id| draft.files.iter().find(|f| f.id == id).map(|f| f.media_type);
    form.check_shape(&answers, media_type)?;
    if let Some(signature) = draft.sign_off.as_ref().and_then(SignOff::signature) {
        media_type(signature).ok_or_else(|| Error::FileIncomplete("the signature".into()))?;
        files.push(signature);
    }
    let mut report = Report {
        report_id: draft.report_id,
        job_number: jobs::load(db, draft.job)?.job.number,
        form: draft.form.clone(),
        outcome,
        answers,
        flags,
        notes: draft.notes.clone(),
        customer_notes: draft.customer_notes.clone(),
        time: time_spent(db, draft, now)?,
        parts: catalogue::as_catalogued(db, &draft.parts)?,
        captions: draft.captions_of(&files),
        files,
        sign_off: draft.sign_off.clone(),
    };
    let server = capabilities::load(db)?;
    if !server.has(Feature::CustomerNotes) && !report.customer_notes.is_empty() {
        report.notes = report.all_notes();
        report.customer_notes.clear();
    }
    if !server.has(Feature::Captions) {
        move_captions_to_notes(&mut report, draft);
    }
    Ok(report)
}

/// A follow-up may have been given its number since the earlier version.
fn says_the_same(earlier: Report, report: &Report) -> bool {
    *report == Report { job_number: report.job_number.clone(), ..earlier }
}

/// For a server that would not show them.
fn move_captions_to_notes(report: &mut Report, draft: &Draft) {
    for file in &draft.files {
        let Some(caption) = report.captions.remove(&file.id) else { continue };
        let gap = if report.notes.is_empty() { "" } else { "\n" };
        report.notes += &format!("{gap}{}: {caption}", file.name);
    }
}

/// Stops the job's timer, unless the draft is of an earlier visit.
fn time_spent(db: &Connection, draft: &Draft, now: &Now) -> Result<Option<TimeSpent>> {
    if draft.amends.is_some() {
        return Ok(draft.time);
    }
    let left_running = HoursEntry::left_running(&job_time::in_timer(db, draft.job)?, now.moment);
    let mut timesheet = timers::take_timesheet(db, draft.job)?;
    timesheet.doubtful |= link::clock_is_behind(db, now)? || !left_running.is_empty();
    Ok(draft.time_spent(timesheet, now.moment))
}

/// Lets a report's new files go to the server, just ahead of it.
fn release_files(db: &Connection, report: ReportId, command: CommandId) -> Result<()> {
    let sql = "UPDATE outbox SET position = (SELECT position FROM outbox WHERE id = ?)
               WHERE provides IN (SELECT id FROM files WHERE report = ? AND in_draft)";
    db::run(db, sql, (Text(command), Text(report)))?;
    db::run(db, "UPDATE files SET in_draft = 0 WHERE report = ? AND in_draft", [Text(report)])?;
    Ok(())
}

//! A report that is still being written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Amendment, Outcome, Part, Report, SignOff, TimeSpent, Timesheet};
use crate::common::{
    CommandId, FileId, FileInfo, FormId, JobRef, Moment, ReportId, Revision, Time,
};
use crate::forms::{Answer, Answers, FilledForm, Finished, Flag, Form, Problem};

/// Everything typed so far, valid or not. A job has at most one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub report_id: ReportId,
    pub job: JobRef,
    /// The job's revision when the draft was begun. `None` for a job not yet on the server.
    pub base_revision: Option<Revision>,
    /// The draft stays on this version, whatever is published later.
    pub form: Option<FormId>,
    /// The refused command that this draft corrects.
    pub replaces: Option<CommandId>,
    /// Set if it is to be a later version of a report.
    #[serde(default)]
    pub amends: Option<Amends>,
    /// Why that report is being amended.
    #[serde(default)]
    pub amendment_reason: String,
    pub started_at: Time,
    /// `None` until the technician chooses one, which they must do before submitting.
    pub outcome: Option<Outcome>,
    /// As typed: a number may still be half a number.
    pub answers: Answers,
    pub flags: Vec<Flag>,
    /// For the office alone.
    pub notes: String,
    #[serde(default)]
    pub customer_notes: String,
    /// Where the customer's copy is to be emailed. Empty for no email.
    #[serde(default)]
    pub copy_to: String,
    /// If `corrected`, it takes the place of the timer's totals; otherwise they are added to it.
    pub time: Option<TimeSpent>,
    pub parts: Vec<Part>,
    /// Saving the draft attaches those that are new here, and drops those that have gone.
    pub files: Vec<FileInfo>,
    #[serde(default)]
    pub captions: BTreeMap<FileId, String>,
    pub sign_off: Option<SignOff>,
    /// Where the cursor was. Only the report screen reads this.
    pub place: String,
}

/// The version of a report that a draft will become.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amends {
    /// The last command that carried the report when the draft was begun.
    pub follows: CommandId,
    pub version: u32,
    /// The time of the visit.
    pub reported_at: Time,
}

/// The visit before the one that a draft is for.
#[derive(Debug, Clone, PartialEq)]
pub struct LastVisit {
    pub at: Time,
    /// Its report, if that is this technician's to amend.
    pub own: Option<ReportId>,
    /// Those of its answers that the draft can start from.
    pub answers: Answers,
}

impl Draft {
    /// A draft with nothing entered, on the plain form and for a job not yet on the server.
    pub fn blank(report_id: ReportId, job: JobRef, started_at: Time) -> Self {
        Self {
            report_id,
            job,
            base_revision: None,
            form: None,
            replaces: None,
            amends: None,
            amendment_reason: String::new(),
            started_at,
            outcome: None,
            answers: Answers::new(),
            flags: Vec::new(),
            notes: String::new(),
            customer_notes: String::new(),
            copy_to: String::new(),
            time: None,
            parts: Vec::new(),
            files: Vec::new(),
            captions: BTreeMap::new(),
            sign_off: None,
            place: String::new(),
        }
    }

    /// This draft as the given report, which was filled in on `form` and holds these `files`.
    pub fn with_report(self, report: Report, form: &Form, files: Vec<FileInfo>) -> Self {
        let answers = match report.outcome {
            Outcome::NoAccess => report.answers,
            Outcome::Completed | Outcome::NeedsReturn => form.keeping_blanks(report.answers),
        };
        Self {
            report_id: report.report_id,
            form: report.form,
            outcome: Some(report.outcome),
            answers,
            flags: report.flags,
            notes: report.notes,
            customer_notes: report.customer_notes,
            time: report.time,
            parts: report.parts,
            files,
            captions: report.captions,
            sign_off: report.sign_off,
            ..self
        }
    }

    /// The work that sends `report`, which was made from this draft.
    pub fn action(&self, report: Report) -> Action {
        let Some(Amends { version, reported_at, .. }) = self.amends else {
            return Action::SubmitReport(report.into());
        };
        let reason = self.amendment_reason.trim().into();
        Action::AmendReport(Amendment { version, reported_at, reason, report }.into())
    }

    /// The last command that carried its report, if any had when it was begun.
    pub fn follows(&self) -> Option<CommandId> {
        self.amends.map(|amends| amends.follows).or(self.replaces)
    }

    /// The time that the form's rules take for the present. An amendment is judged as of its visit,
    /// so that a date which had to be today's still passes.
    pub fn form_time(&self, now: Time) -> Time {
        self.amends.map_or(now, |amends| amends.reported_at)
    }

    /// Whether every required answer, and a required sign-off, must be there. A visit that did not
    /// finish the job reports only what was done.
    pub fn demands_everything(&self) -> bool {
        matches!(self.outcome, None | Some(Outcome::Completed))
    }

    pub fn lacks_sign_off(&self, form: &Form) -> bool {
        form.requires_sign_off && self.demands_everything() && self.sign_off.is_none()
    }

    /// The answers as its outcome has them sent, or all that stops them.
    pub fn finish(&self, filled_form: &FilledForm) -> Result<Finished, Vec<Problem>> {
        match self.outcome {
            None | Some(Outcome::Completed) => filled_form.finish(&self.flags),
            Some(Outcome::NeedsReturn) => filled_form.finish_in_part(&self.flags),
            Some(Outcome::NoAccess) => Ok(filled_form.finish_unasked()),
        }
    }

    /// For an amendment that was written over as a whole: the customer's signature on what was
    /// `sent` stays, unless it names another signer or a refusal.
    pub fn inherit_sign_off(&mut self, sent: &Self) {
        let is_same_signer = match (&self.sign_off, &sent.sign_off) {
            (Some(SignOff::Signed { name, .. }), Some(SignOff::Signed { name: earlier, .. })) => {
                name == earlier
            }
            (given, _) => given.is_none(),
        };
        if self.amends.is_some() && is_same_signer {
            self.sign_off.clone_from(&sent.sign_off);
        }
    }

    /// Marks an inherited sign-off as given before the change, if there is one.
    pub fn mark_sign_off_if_changed(
        &mut self,
        form: &FilledForm,
        sent: &Self,
        its_form: &FilledForm,
    ) {
        let is_inherited = self.amends.is_some() && self.sign_off == sent.sign_off;
        let has_changed = self.signed_content(self.finish(form).ok())
            != sent.signed_content(sent.finish(its_form).ok());
        if let Some(SignOff::Signed { changed_since, .. }) = &mut self.sign_off {
            *changed_since |= is_inherited && has_changed;
        }
    }

    /// All that a customer signs for, with the given form of the draft's answers.
    pub fn signed_content<A: PartialEq>(&self, answers: A) -> impl PartialEq + use<A> {
        let minutes = self.time.map(|time| (time.travel_minutes, time.work_minutes));
        (answers, self.outcome, self.customer_notes.clone(), self.parts.clone(), minutes)
    }

    /// A draft of the same visit with nothing entered, which would become another report.
    pub fn emptied(&self, report_id: ReportId) -> Self {
        Self {
            base_revision: self.base_revision.clone(),
            form: self.form.clone(),
            place: self.place.clone(),
            ..Self::blank(report_id, self.job, self.started_at)
        }
    }

    /// With no access, the form's questions and its sign-off are not asked for.
    pub fn is_no_access(&self) -> bool {
        self.outcome == Some(Outcome::NoAccess)
    }

    /// Drops the files that neither an answer nor the sign-off names.
    pub fn keep_named_files(&mut self) {
        let mut named = Answer::files_in(&self.answers);
        named.extend(self.sign_off.as_ref().and_then(SignOff::signature));
        self.files.retain(|file| named.contains(&file.id));
        self.captions.retain(|file, _| named.contains(file));
    }

    /// Describes a file in one line. A blank text removes its caption.
    pub fn set_caption(&mut self, file: FileId, text: &str) {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.is_empty() {
            self.captions.remove(&file);
        } else {
            self.captions.insert(file, line);
        }
    }

    /// The captions of those of its files that a report takes.
    pub fn captions_of(&self, files: &[FileId]) -> BTreeMap<FileId, String> {
        let mut captions = self.captions.clone();
        captions.retain(|file, _| files.contains(file));
        captions
    }

    pub fn remove_file(&mut self, file: FileId) {
        Answer::remove_file(&mut self.answers, file);
        if let Some(sign_off) = &mut self.sign_off {
            sign_off.remove_signature(file);
        }
        self.files.retain(|other| other.id != file);
        self.captions.remove(&file);
    }

    /// Whether its time comes from the job's timer. Typed time and an amendment's do not.
    pub fn counts_timer(&self) -> bool {
        self.amends.is_none() && !self.time.is_some_and(|time| time.corrected)
    }

    /// The time that the report would carry if it were submitted `now`.
    pub fn time_spent(&self, timesheet: Timesheet, now: Moment) -> Option<TimeSpent> {
        // A timer that runs during an amendment is timing another visit.
        let timed = timesheet.spent(now).filter(|_| self.amends.is_none());
        match (self.time, timed) {
            (Some(earlier), Some(timed)) if !earlier.corrected => Some(TimeSpent {
                travel_minutes: earlier.travel_minutes.saturating_add(timed.travel_minutes),
                work_minutes: earlier.work_minutes.saturating_add(timed.work_minutes),
                doubtful: earlier.doubtful || timed.doubtful,
                corrected: false,
            }),
            (typed, timed) => typed.or(timed),
        }
    }
}

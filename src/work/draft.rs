//! A report that is still being written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Outcome, Part, SignOff, TimeSpent, Timesheet};
use crate::common::{
    CommandId, FileId, FileInfo, FormId, JobRef, Moment, ReportId, Revision, Time,
};
use crate::forms::{Answer, Answers, Flag};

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
    pub started_at: Time,
    /// `None` until the technician chooses one, which they must do before submitting.
    pub outcome: Option<Outcome>,
    /// As typed: a number may still be half a number.
    pub answers: Answers,
    pub flags: Vec<Flag>,
    pub notes: String,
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

impl Draft {
    /// A draft with nothing entered, on the plain form and for a job not yet on the server.
    pub fn blank(report_id: ReportId, job: JobRef, started_at: Time) -> Self {
        Self {
            report_id,
            job,
            base_revision: None,
            form: None,
            replaces: None,
            started_at,
            outcome: None,
            answers: Answers::new(),
            flags: Vec::new(),
            notes: String::new(),
            time: None,
            parts: Vec::new(),
            files: Vec::new(),
            captions: BTreeMap::new(),
            sign_off: None,
            place: String::new(),
        }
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

    /// The time that the report would carry if it were submitted `now`.
    pub fn time_spent(&self, timesheet: Timesheet, now: Moment) -> Option<TimeSpent> {
        match (self.time, timesheet.spent(now)) {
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

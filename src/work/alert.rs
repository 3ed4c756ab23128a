//! What has come from the office, and the technician has yet to see.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::{Display, EnumString};

use super::difference::Difference;
use super::job::Job;
use super::job_version::SeenJob;
use super::kinds::CommandKind;
use super::receipt::Decision;
use super::schedule::Schedule;
use super::urgency::Urgency;
use crate::common::{CommandId, JobRef, Time};
use crate::language::{Language, Phrase, ToPhrase, phrase};
use crate::outbox::Ruling;

/// A later alert has a greater id. When a job changes again, its alert gets a new one, so that
/// nobody can acknowledge a change that they were not shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct AlertId(pub i64);

/// One thing that is still to be seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Alert {
    pub id: AlertId,
    pub kind: AlertKind,
    pub job: Option<JobRef>,
    /// The job's number and title, or the contact's name.
    pub subject: String,
    pub urgency: Urgency,
    pub raised_at: Time,
    pub news: News,
}

/// What has happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AlertKind {
    Cancelled,
    /// The office has finished a job that was still open here.
    Closed,
    Reassigned,
    Changed,
    /// Only its appointment has changed.
    Moved,
    Message,
    Ruling,
    New,
}

/// What an alert has to show.
#[derive(Debug, Clone, PartialEq)]
pub enum News {
    NewJob(Box<Job>),
    /// `known` is the job as the technician last acknowledged it, however often it has changed since.
    /// It has no revision if its details were not kept, as across an upgrade or a revocation.
    Changed {
        known: Box<Job>,
        current: Box<Job>,
    },
    /// The job is cancelled, closed or no longer theirs.
    CalledOff {
        stopped_timer: bool,
    },
    Message {
        from: String,
        text: String,
    },
    Ruling {
        work: CommandKind,
        decision: Decision,
    },
}

impl AlertKind {
    /// So many alerts of this kind: "3 new jobs".
    pub fn counted(self, count: usize) -> Phrase {
        match self {
            Self::Cancelled => phrase!("alert-count-cancelled", count),
            Self::Closed => phrase!("alert-count-closed", count),
            Self::Reassigned => phrase!("alert-count-reassigned", count),
            Self::Changed => phrase!("alert-count-changed", count),
            Self::Moved => phrase!("alert-count-moved", count),
            Self::Message => phrase!("alert-count-message", count),
            Self::Ruling => phrase!("alert-count-ruling", count),
            Self::New => phrase!("alert-count-new", count),
        }
    }
}

impl Alert {
    /// What has happened, in a few words.
    pub fn headline(&self) -> Phrase {
        match (&self.news, self.kind) {
            (News::NewJob(_), _) => phrase!("alert-new-job"),
            (News::Changed { .. }, AlertKind::Moved) => phrase!("alert-job-moved"),
            (News::Changed { .. }, _) => phrase!("alert-job-changed"),
            (News::CalledOff { .. }, AlertKind::Cancelled) => phrase!("alert-job-cancelled"),
            (News::CalledOff { .. }, AlertKind::Closed) => phrase!("alert-job-closed"),
            (News::CalledOff { .. }, _) => phrase!("alert-job-reassigned"),
            (News::Message { from, .. }, _) => phrase!("alert-message-from", from),
            (News::Ruling { work, decision }, _) => match decision.ruling {
                Ruling::Accepted if decision.to_amend.is_some() => {
                    phrase!("alert-report-returned")
                }
                Ruling::Accepted => phrase!("alert-accepted", work = work.label()),
                Ruling::Dismissed => phrase!("alert-dismissed", work = work.label()),
                Ruling::Returned => phrase!("alert-returned", work = work.label()),
                Ruling::Unknown(code) => work.label().with_detail(code),
            },
        }
    }

    /// What it says beyond its headline and its differences. It may be empty.
    pub fn remark(&self) -> Phrase {
        match &self.news {
            News::NewJob(job) => job.address.to_phrase(),
            News::Changed { .. } | News::CalledOff { stopped_timer: false } => Phrase::EMPTY,
            News::CalledOff { stopped_timer: true } => {
                phrase!("alert-timer-stopped")
            }
            News::Message { text, .. } => text.to_phrase(),
            News::Ruling { decision, .. } => {
                decision.to_amend.as_ref().unwrap_or(&decision.note).to_phrase()
            }
        }
    }

    pub fn differences(
        &self,
        language: Language,
        in_words: impl Fn(Schedule) -> Phrase,
    ) -> Vec<Difference> {
        let News::Changed { known, current } = &self.news else { return Vec::new() };
        let mut differences = known.differences(current, language, in_words);
        if known.revision.0.is_empty() {
            for blank in differences.iter_mut().filter(|difference| difference.old.is_empty()) {
                blank.old = language.write(&phrase!("alert-not-known"));
            }
        }
        differences
    }

    /// Whether a report must wait for it to be acknowledged.
    pub fn changes_the_work(&self) -> bool {
        let News::Changed { known, current } = &self.news else { return false };
        !known.work_asked().differences(current.work_asked()).is_empty()
    }

    /// Whether only the technician's word clears it. The others go once their page has been opened.
    pub fn needs_acknowledging(&self) -> bool {
        matches!(self.news, News::Changed { .. } | News::CalledOff { .. })
    }
}

/// All that is unseen, in brief.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unseen {
    pub counts: BTreeMap<AlertKind, usize>,
    /// How many of them are about urgent jobs.
    pub urgent: usize,
    pub newest: AlertId,
    /// The first few. Urgent ones lead, then jobs that are called off. Routine new jobs come last.
    pub leading: Vec<Alert>,
    /// The one whose id is `newest`.
    pub latest: Option<Box<Alert>>,
}

impl Unseen {
    pub fn total(&self) -> usize {
        self.counts.values().sum()
    }

    pub fn count(&self, kind: AlertKind) -> usize {
        self.counts.get(&kind).copied().unwrap_or(0)
    }

    /// "1 changed job, 3 new jobs". It holds no customer's data.
    pub fn summary(&self) -> String {
        let counts = Phrase::listed(self.counts.iter().map(|(kind, &count)| kind.counted(count)));
        if self.urgent == 0 {
            counts.to_string()
        } else {
            format!("{counts} ({} urgent)", self.urgent)
        }
    }
}

/// What the technician has looked at.
#[derive(Debug, Clone, PartialEq)]
pub enum Seen {
    /// A job's page. That does not acknowledge a change.
    Job(SeenJob),
    /// These alerts, which they have read and acknowledged.
    Alerts(Vec<AlertId>),
    /// The count of routine new jobs, up to this alert. The office is not told that they were seen.
    NewJobs(AlertId),
    /// A job's conversation.
    Messages(JobRef),
    /// An item of the outbox, with the office's ruling on it.
    Ruling(CommandId),
}

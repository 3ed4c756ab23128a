//! A queued command together with its state in the outbox, as it is listed and shown.

use super::command::Command;
use super::customer_copy::CopyState;
use super::kinds::{CommandKind, CopyRequest};
use super::payload::About;
use super::receipt::{Decision, Refusal};
use crate::common::{CommandId, FileInfo, JobRef, RecordRef, ReportId, Time, Wait};
use crate::language::{Phrase, phrase};
use crate::outbox::{ItemError, ItemStatus, Phase, Ruling, Transfer};

/// One command, with its true state.
#[derive(Debug, Clone, PartialEq)]
pub struct OutboxItem {
    pub id: CommandId,
    pub kind: CommandKind,
    pub record: RecordRef,
    /// What it is: "Report", "Start of work", or a file's name.
    pub label: Phrase,
    /// The job's number and title, or the contact's name. Empty for work about no record.
    pub subject: String,
    pub made_at: Time,
    pub status: ItemStatus,
    pub phase: Phase,
    /// How often it has been sent.
    pub attempts: u32,
    /// The pause before the next attempt.
    pub wait: Option<Wait>,
    pub error: Option<ItemError>,
    pub waiting_for: Option<Blocker>,
    /// A file's progress, or that of all a report's files.
    pub transfer: Option<Transfer>,
    pub refusal: Option<Refusal>,
    pub decision: Option<Decision>,
    /// The report that it carries a version of.
    pub report: Option<ReportId>,
    /// A later version of that report has been made.
    pub is_amended: bool,
    /// For a request of the customer's copy.
    pub copy: Option<RequestedCopy>,
}

/// An email that was asked for, and the last that the server has said of it.
#[derive(Debug, Clone, PartialEq)]
pub struct RequestedCopy {
    pub request: CopyRequest,
    pub state: CopyState,
    pub detail: String,
}

impl OutboxItem {
    /// Where its email stands, once the server has the request. That is then shown in the place of
    /// "confirmed", which would read as if the email had gone.
    pub fn copy_state(&self) -> Option<CopyState> {
        self.copy.as_ref().filter(|_| self.phase == Phase::Confirmed).map(|copy| copy.state)
    }

    /// Whether the next step is the office's or its server's.
    pub fn is_with_the_office(&self) -> bool {
        self.phase == Phase::InReview || self.copy_state().is_some_and(CopyState::is_pending)
    }

    /// Its state, in a word or two.
    pub fn state_label(&self) -> Phrase {
        self.copy_state().map_or_else(|| self.phase.label(), CopyState::label)
    }

    /// The job that it is about, if it is about one.
    pub fn job(&self) -> Option<JobRef> {
        match self.kind.about() {
            About::Job | About::NewJob => Some(JobRef(self.record.0)),
            About::JobForOffice | About::Contact | About::NewContact | About::Nothing => None,
        }
    }

    /// The note with which the office has returned an accepted report, until that is amended.
    pub fn to_amend(&self) -> Option<&str> {
        self.decision.as_ref()?.to_amend.as_deref().filter(|_| !self.is_amended)
    }

    /// Its report, if it is the newest version of one that has not been given up.
    pub fn amendable_report(&self) -> Option<ReportId> {
        let is_kept = self.status.is_open() || self.status.is_confirmed();
        self.report.filter(|_| is_kept && !self.is_amended)
    }

    /// What it is and what it is about: "Note: J-1 Service the chiller".
    pub fn title(&self) -> Phrase {
        self.label.clone().with_detail(&self.subject)
    }

    /// Why it is not confirmed or not settled, where there is more to say than its phase.
    pub fn explanation(&self) -> Option<Phrase> {
        match (self.phase, &self.decision, &self.refusal, &self.waiting_for) {
            (Phase::Confirmed, ..) => {
                let returned = self
                    .to_amend()
                    .map(|note| phrase!("item-office-asks-amendment").with_detail(note));
                returned.or(self.copy.as_ref().map(|copy| copy.state.explanation(&copy.detail)))
            }
            (_, Some(Decision { ruling: Ruling::Unknown(code), note, .. }), ..) => {
                Some(phrase!("item-ruling-unknown", code).with_detail(note))
            }
            (Phase::Returned, Some(ruled), ..) => {
                Some(phrase!("item-office-sent-back").with_detail(&ruled.note))
            }
            (Phase::Dismissed, Some(ruled), ..) => {
                Some(phrase!("item-office-dismissed").with_detail(&ruled.note))
            }
            (_, _, Some(refusal), _) => {
                Some(refusal.reason.label().with_detail(refusal.particulars()))
            }
            (.., Some(first)) if first.subject.is_empty() => {
                Some(phrase!("item-waits-for", work = first.label))
            }
            (.., Some(first)) => {
                Some(phrase!("item-waits-for-other", work = first.label, subject = first.subject))
            }
            _ => self.error.map(|error| match error {
                ItemError::UnknownVerdict(verdict) => error.label().with_detail(verdict),
                _ => error.label(),
            }),
        }
    }
}

/// The item that another one waits for.
#[derive(Debug, Clone, PartialEq)]
pub struct Blocker {
    pub id: CommandId,
    pub label: Phrase,
    pub subject: String,
}

/// An item with what it carries and all that has happened to it.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemDetail {
    pub item: OutboxItem,
    pub command: Command,
    /// A report's files.
    pub files: Vec<FileInfo>,
    /// Oldest first. A run of equal failures is one entry.
    pub history: Vec<HistoryEntry>,
}

/// One line of an item's history.
#[derive(Debug, Clone, PartialEq)]
pub struct HistoryEntry {
    pub at: Time,
    pub words: Phrase,
}

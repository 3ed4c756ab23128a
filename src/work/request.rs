//! The changes that a technician can ask for, on a screen or on the command line.

use super::{Action, Activity, Draft, Seen, SitesLeftBehind, TimeEvent, UnsentText};
use crate::common::{CommandId, JobRef, RecordRef};

/// One change. It is made in one transaction, or not at all.
#[derive(Debug, Clone)]
pub enum Request {
    /// Queues work of any kind but a report. The record is the one that the work is about, a new
    /// id if the work creates one, or else [`NO_RECORD`](super::NO_RECORD).
    Queue(RecordRef, Action),
    /// Queues other work of the same kind in the place of an item that is refused or stuck.
    Correct(CommandId, Action),
    /// Queues what was typed into a prompt, and forgets the saved text.
    SendText(Box<UnsentText>),
    /// Moves jobs to the address that their contact has just been given.
    CorrectSites(SitesLeftBehind),
    Submit(Box<Draft>),
    Discard(Box<Draft>),
    Retry(CommandId),
    Resend(CommandId),
    LeaveToOffice(CommandId),
    Withdraw(CommandId),
    /// Clears alerts, and has the office told which jobs were seen.
    See(Seen),
    SyncNow,
}

impl Request {
    pub fn queue(record: impl Into<RecordRef>, action: Action) -> Self {
        Self::Queue(record.into(), action)
    }

    /// Begins travel, work or a pause on a job.
    pub fn track(job: JobRef, activity: Activity) -> Self {
        // The store works out whether the clock is doubtful.
        Self::queue(job, Action::TrackTime(TimeEvent { activity, doubtful: false }))
    }
}

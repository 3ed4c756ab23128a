//! The changes that a technician can ask for, on a screen or on the command line.

use super::{
    Action, Activity, ClockAction, Draft, HoursCorrection, Seen, SitesLeftBehind, TimeEvent,
    UnsentText, VisitKey, VisitRow,
};
use crate::common::{CommandId, FileInfo, JobRef, RecordRef};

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
    Clock(ClockAction),
    CorrectHours(HoursCorrection),
    Submit(Box<Draft>),
    Discard(Box<Draft>),
    /// Asks for the customer's copy of the job's latest report to be emailed to this address.
    SendCopy(JobRef, String),
    Retry(CommandId),
    Resend(CommandId),
    LeaveToOffice(CommandId),
    Withdraw(CommandId),
    /// Clears alerts, and has the office told which jobs were seen.
    See(Seen),
    /// Has the next sync fetch these earlier visits whole.
    FetchVisits(Vec<VisitKey>),
    /// Has a file that the server offers fetched ahead of all others.
    Fetch(FileInfo),
    StopFetching(FileInfo),
    SyncNow,
}

impl Request {
    pub fn queue(record: impl Into<RecordRef>, action: Action) -> Self {
        Self::Queue(record.into(), action)
    }

    /// Asks for the rest of these visits. `None` if all that can be had of them is here or coming.
    pub fn fetch_visits(rows: &[VisitRow]) -> Option<Self> {
        let brief = rows.iter().filter(|row| row.visit.holding.can_be_fetched());
        let keys = Vec::from_iter(brief.map(|row| row.visit.key));
        (!keys.is_empty()).then_some(Self::FetchVisits(keys))
    }

    /// Whether it stops a job's timer, if that is running, with all that the timer has counted.
    pub fn stops_timer_of(&self, job: JobRef) -> bool {
        match self {
            Self::Queue(record, Action::TrackTime(event)) if *record == job.into() => {
                event.stretch().is_none()
            }
            Self::Queue(_, Action::TrackTime(event)) => event.activity != Activity::Pause,
            _ => matches!(self, Self::Clock(_)),
        }
    }

    /// Begins travel, work or a pause on a job.
    pub fn track(job: JobRef, activity: Activity) -> Self {
        // The store works out the rest of the event from the job's timer.
        Self::queue(job, Action::TrackTime(TimeEvent::new(activity)))
    }
}

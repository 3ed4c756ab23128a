//! Jobs and contacts as the screens see them: the server's copy, with unconfirmed work laid over.

use std::ops::Range;

use jiff::tz::TimeZone;

use super::document::DocumentView;
use super::hours::HoursEntry;
use super::kinds::SiteCorrection;
use super::message::ConversationEntry;
use super::outbox_item::OutboxItem;
use super::progress::Progress;
use super::{
    Alert, AlertKind, Contact, CrewTime, Job, JobAnswer, JobStatus, Schedule, Timesheet, Urgency,
    VisitRow, Willingness,
};
use crate::common::{JobRef, Time};

/// Which jobs to list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray)]
pub enum JobFilter {
    /// Open jobs, today's, and any with a draft or unconfirmed work.
    #[default]
    Current,
    Today,
    /// Those with a draft or unconfirmed work.
    Unsent,
    /// Finished, cancelled or taken away.
    Done,
    All,
}

/// The parts of the job list, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// Open jobs whose priority puts them first, whatever their dates.
    Urgent,
    /// Due today, or in hand: with a timer, a draft, or a report that is unconfirmed or new.
    Today,
    Overdue,
    Upcoming,
    Unscheduled,
    Done,
}

/// A request for the start of the job list.
#[derive(Debug, Clone, PartialEq)]
pub struct JobQuery {
    pub filter: JobFilter,
    /// Words that must all appear in a job's number, title, customer, site or asset, or in
    /// the notes of its earlier visits.
    pub search: Option<String>,
    /// The technician's day, in their time zone.
    pub today: Range<Time>,
    /// That zone, in which a job with a day and no time is placed.
    pub zone: TimeZone,
    pub limit: usize,
}

/// The first jobs that match a query.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct JobPage {
    pub rows: Vec<JobRow>,
    /// A higher limit would bring more.
    pub more: bool,
}

/// A line of the job list.
#[derive(Debug, Clone, PartialEq)]
pub struct JobRow {
    pub id: JobRef,
    pub section: Section,
    pub number: String,
    pub title: String,
    pub customer: String,
    pub phone: String,
    pub email: String,
    pub address: String,
    pub asset: String,
    pub priority: String,
    /// Routine once the job is not open.
    pub urgency: Urgency,
    /// The kind of its alert, while that is still to be seen.
    pub news: Option<AlertKind>,
    /// The technician's answer, once the server has recorded it.
    pub answer: Option<Willingness>,
    pub schedule: Option<Schedule>,
    pub duration_minutes: Option<u32>,
    /// The other technicians who have it.
    pub crew: Vec<String>,
    pub is_lead: Option<bool>,
    /// What the server last said.
    pub status: JobStatus,
    /// What it will be if the server accepts the work that is waiting.
    pub local_status: JobStatus,
    /// It is no longer this technician's.
    pub taken_away: bool,
    pub progress: Progress,
}

/// All that the device knows about a job.
#[derive(Debug, Clone, PartialEq)]
pub struct JobDetail {
    /// Its contact includes unconfirmed edits; its status does not include unconfirmed work.
    pub job: Job,
    pub local_status: JobStatus,
    pub taken_away: bool,
    pub progress: Progress,
    pub has_draft: bool,
    /// What is still to be seen of it, oldest first.
    pub alerts: Vec<Alert>,
    /// The technician has looked at it as it now is.
    pub is_seen: bool,
    pub answer: Option<GivenAnswer>,
    /// Another of its crew has completed it, and this technician may still report.
    pub completed_by_crew: bool,
    pub timesheet: Timesheet,
    /// The stretches that make up what the timer holds.
    pub stretches: Vec<HoursEntry>,
    pub documents: Vec<DocumentView>,
    /// The reports on it, then the visits to its asset, then the others to its site.
    pub visits: Vec<VisitRow>,
    /// What the other technicians have spent on it.
    pub crew_time: Vec<CrewTime>,
    /// What was queued for it, oldest first.
    pub items: Vec<OutboxItem>,
    /// The office's messages and everyone's notes, oldest first.
    pub conversation: Vec<ConversationEntry>,
}

/// The technician's answer to a job.
#[derive(Debug, Clone, PartialEq)]
pub struct GivenAnswer {
    pub answer: JobAnswer,
    /// The server has recorded it.
    pub is_confirmed: bool,
}

/// The timer that is running.
#[derive(Debug, Clone, PartialEq)]
pub struct RunningTimer {
    /// Empty for a follow-up that the server has not numbered yet.
    pub job_number: String,
    pub timesheet: Timesheet,
}

/// A contact with its unconfirmed edits applied.
#[derive(Debug, Clone, PartialEq)]
pub struct ContactView {
    pub contact: Contact,
    pub progress: Progress,
}

/// A contact with the jobs that the terminal holds for them.
#[derive(Debug, Clone, PartialEq)]
pub struct ContactDetail {
    pub view: ContactView,
    pub jobs: Vec<ContactJob>,
}

/// A line of a contact's jobs.
#[derive(Debug, Clone, PartialEq)]
pub struct ContactJob {
    pub job: Job,
    pub local_status: JobStatus,
    pub progress: Progress,
}

/// The open jobs that are still at an address which the technician has just edited on their contact.
#[derive(Debug, Clone, PartialEq)]
pub struct SitesLeftBehind {
    pub correction: SiteCorrection,
    /// Each with its number, or its title if it has no number yet.
    pub jobs: Vec<(JobRef, String)>,
}

impl SitesLeftBehind {
    pub fn names(&self) -> Vec<&str> {
        self.jobs.iter().map(|(_, name)| name.as_str()).collect()
    }
}

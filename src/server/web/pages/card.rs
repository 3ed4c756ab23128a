//! A job in brief, as the board and the lists show it.

use minijinja::{Value, context};

use crate::language::{Phrase, phrase};
use crate::server::admin::{JobSummary, TechnicianResponse};
use crate::server::web::clock::Clock;
use crate::work::{JobStatus, Urgency, Willingness};

/// Where a card stands, which says what it need not repeat.
#[derive(Debug, Clone, Copy)]
pub(super) enum Place<'a> {
    /// In a list of any technicians and days.
    List,
    /// On the board, in this technician's row and under its day.
    Row(&'a str),
}

pub(super) fn card(job: &JobSummary, place: Place<'_>, clock: &Clock) -> Value {
    let (member, when) = match place {
        Place::List => (None, job.schedule.map(|it| clock.appointment(it))),
        Place::Row(name) => (Some(name), job.schedule.map(|it| clock.appointment_in_day(it))),
    };
    let others = job.technicians.iter().map(String::as_str).filter(|name| Some(*name) != member);
    let responses =
        job.responses.iter().filter(|it| member.is_none_or(|name| it.technician == name));
    let (state, label) = state(job, responses.map(Step::of).min());
    let is_urgent = job.urgency != Urgency::Routine && job.status.is_open();
    context! {
        id => job.id.to_string(),
        number => &*job.number,
        title => &*job.title,
        customer => &*job.customer,
        address => &*job.address,
        when => when.unwrap_or_default(),
        others => Phrase::listed(others),
        member => member.unwrap_or_default(),
        state,
        label,
        urgent => is_urgent.then_some(&*job.priority),
        is_late => job.is_late(clock.now, &clock.zone),
        // Only an open job can be moved.
        plan => job.status.is_open().then(|| job.plan_digest()),
    }
}

/// How far a job has come with a technician, the least welcome first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Declined,
    NotDelivered,
    NotSeen,
    Seen,
    Accepted,
}

impl Step {
    pub(super) fn of(response: &TechnicianResponse) -> Self {
        match response.answer {
            Some(Willingness::Declined) => Self::Declined,
            Some(Willingness::Accepted) => Self::Accepted,
            None if response.seen => Self::Seen,
            None if response.delivered => Self::NotSeen,
            None => Self::NotDelivered,
        }
    }

    /// The class that colours it, and its words.
    pub(super) fn shown(self) -> (&'static str, Phrase) {
        match self {
            Self::Declined => ("bad", phrase!("office-declined")),
            Self::NotDelivered => ("pending", phrase!("office-not-delivered")),
            Self::NotSeen => ("plain", phrase!("office-not-seen")),
            Self::Seen => ("known", phrase!("office-seen")),
            Self::Accepted => ("known", phrase!("office-job-accepted")),
        }
    }
}

/// The one thing to say of a job: the class that colours it, and its words.
fn state(job: &JobSummary, step: Option<Step>) -> (&'static str, Phrase) {
    let status = job.status.label();
    let class = status_class(job.status);
    match (job.status, step) {
        (JobStatus::Scheduled, None) => ("pending", phrase!("office-job-unassigned")),
        (JobStatus::Scheduled, Some(step)) => step.shown(),
        (JobStatus::Completed | JobStatus::Closed, _) => (class, status),
        // A technician who has not got the office's last change may be doing the wrong work.
        (_, Some(Step::NotDelivered)) => {
            ("pending", Phrase::clauses([status, phrase!("office-change-not-delivered")]))
        }
        (_, Some(Step::Declined)) if job.status.is_open() => {
            ("bad", Phrase::clauses([status, phrase!("office-declined")]))
        }
        _ => (class, status),
    }
}

pub(super) fn status_class(status: JobStatus) -> &'static str {
    match status {
        JobStatus::Travelling | JobStatus::InProgress | JobStatus::Paused => "active",
        JobStatus::NeedsReturn | JobStatus::NoAccess => "bad",
        JobStatus::Completed | JobStatus::Closed => "done",
        JobStatus::Scheduled | JobStatus::Cancelled | JobStatus::Unknown(_) => "plain",
    }
}

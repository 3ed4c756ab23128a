//! What the news in an order does to a job: its fields, its crew and its status.

use jiff::tz::TimeZone;

use super::summary::{ImportNotice, JobFieldChange};
use crate::language::{ToPhrase, phrase};
use crate::server::records::jobs::JobRow;
use crate::server::records::roster::Roster;
use crate::work::{ContactDetails, ImportedJob, JobStatus, OrderStatus};

/// How far an order may move a job's status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Authority {
    /// The office has named this one job.
    ByHand,
    Sheet,
    /// The row is compared with what 0.1.0 read, and its status may always have been there.
    FirstSinceUpgrade {
        is_schedule_in_doubt: bool,
    },
    /// A terminal gave the job back after a restore, and knows better than the sheet how it stands.
    Adoption,
}

/// Sets the fields that `news` gives, apart from the contact and the status.
pub(super) fn apply_fields(
    job: &mut JobRow,
    news: &ImportedJob,
    roster: &mut Roster,
    zone: &TimeZone,
) {
    if !news.title.is_empty() {
        job.title.clone_from(&news.title);
    }
    for (field, value) in [
        (&mut job.work.description, &news.description),
        (&mut job.work.address, &news.address),
        (&mut job.work.asset, &news.asset),
        (&mut job.priority, &news.priority),
    ] {
        if let Some(value) = value {
            field.clone_from(value);
        }
    }
    if let Some(form) = &news.form {
        job.work.form = Some(form.clone()).filter(|name| !name.is_empty());
    }
    if let Some(schedule) = news.schedule.filter(|schedule| *schedule != job.schedule) {
        job.schedule = schedule;
        job.scheduled_at = schedule.map(|schedule| schedule.span(zone).start);
    }
    if let Some(minutes) = news.duration_minutes {
        job.duration_minutes = minutes;
    }
    if let Some(names) = &news.technicians {
        job.crew = roster.crew(names);
    }
}

/// Sets the status of `new`, whose other fields are set, and says what the office should know.
pub(super) fn apply_status(
    old: &JobRow,
    new: &mut JobRow,
    news: &ImportedJob,
    authority: Authority,
) -> Option<ImportNotice> {
    if authority != Authority::Adoption && new.crew != old.crew {
        new.status = old.status_with(&new.crew);
    }
    match news.status {
        Some(OrderStatus::Finished) if old.status.is_open() => {
            end(new, JobStatus::Closed, authority)
        }
        Some(OrderStatus::Cancelled) if old.status.is_open() => {
            end(new, JobStatus::Cancelled, authority)
        }
        Some(OrderStatus::Open) if !old.status.is_open() => reopen(new, authority),
        _ => {
            let has_new_date =
                matches!(news.schedule, Some(Some(_))) && new.schedule != old.schedule;
            if has_new_date { visit_again(new, authority) } else { None }
        }
    }
}

fn reopen(job: &mut JobRow, authority: Authority) -> Option<ImportNotice> {
    // A technician's word that it is done outweighs a sheet, which may be out of date.
    if job.status == JobStatus::Completed && authority != Authority::ByHand {
        return Some(ImportNotice::NobodySent(job.status));
    }
    job.status = JobStatus::Scheduled;
    None
}

/// For a job that has been given a new date.
fn visit_again(job: &mut JobRow, authority: Authority) -> Option<ImportNotice> {
    let awaits_visit = matches!(job.status, JobStatus::NoAccess | JobStatus::NeedsReturn);
    if authority == Authority::Adoption || job.status.is_open() && !awaits_visit {
        return None;
    }
    if !awaits_visit || authority == (Authority::FirstSinceUpgrade { is_schedule_in_doubt: true }) {
        return Some(ImportNotice::NobodySent(job.status));
    }
    job.status = JobStatus::Scheduled;
    Some(ImportNotice::NewVisit)
}

/// Closes or cancels an open job, if the order may.
fn end(job: &mut JobRow, status: JobStatus, authority: Authority) -> Option<ImportNotice> {
    let may_end = match authority {
        Authority::ByHand | Authority::Sheet => true,
        Authority::FirstSinceUpgrade { .. } => job.status == JobStatus::Scheduled,
        Authority::Adoption => false,
    };
    if !may_end {
        return Some(ImportNotice::StaysOpen(job.status));
    }
    let notice = job.is_under_way().then_some(ImportNotice::WorkUnderWay);
    job.status = status;
    notice
}

/// The differences between two states of a job.
pub(super) fn job_changes(
    old: &JobRow,
    new: &JobRow,
    roster: &Roster,
    zone: &TimeZone,
) -> Vec<JobFieldChange> {
    if old == new {
        return Vec::new();
    }
    let values = |job: &JobRow| {
        let minutes = job.duration_minutes.map(|minutes| phrase!("minutes", minutes));
        [
            ("number", job.number.to_phrase()),
            ("title", job.title.to_phrase()),
            ("status", job.status.label()),
            ("technician", roster.names(&job.crew).join(" + ").into()),
            ("scheduled_at", job.schedule.map(|it| it.in_figures(zone)).unwrap_or_default()),
            ("duration", minutes.unwrap_or_default()),
            ("priority", job.priority.to_phrase()),
            ("address", job.work.address.to_phrase()),
            ("asset", job.work.asset.to_phrase()),
            ("form", job.work.form.to_phrase()),
            ("description", job.work.description.to_phrase()),
        ]
    };
    let pairs = values(old).into_iter().zip(values(new));
    let changes = pairs.map(|((field, old), (_, new))| JobFieldChange { field, old, new });
    // Two times that differ by seconds, or two people whose names differ by a mark, read the same.
    let has_changed = |change: &JobFieldChange| match change.field {
        "scheduled_at" => old.schedule != new.schedule,
        "technician" => old.crew != new.crew,
        _ => change.old != change.new,
    };
    changes.filter(has_changed).collect()
}

/// What `news` changes about a job's contact.
pub(super) fn contact_changes(contact: &ContactDetails, news: &ImportedJob) -> Vec<JobFieldChange> {
    let fields = [
        ("customer", &contact.name, &news.customer),
        ("phone", &contact.phone, &news.phone),
        ("email", &contact.email, &news.email),
    ];
    let change = |(field, old, new): (_, &String, &Option<String>)| {
        let new = new.clone().filter(|new| new != old)?;
        Some(JobFieldChange { field, old: old.to_phrase(), new: new.into() })
    };
    fields.into_iter().filter_map(change).collect()
}

//! Jobs as the office sees them, with how far each has reached its technicians.

use std::collections::HashMap;
use std::time::Duration;

use jiff::tz::TimeZone;
use rusqlite::{Connection, Result, params};
use serde::{Serialize, Serializer};

use super::responses::TechnicianResponse;
use crate::common::{ContactRef, JobRef, Time};
use crate::db::{one, rows};
use crate::server::records::feed::Kind;
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::{contacts, responses};
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::{JobStatus, Schedule, ScheduleFields, Urgency};

/// A job, and whether its technicians have it yet.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JobSummary {
    #[serde(rename = "ref")]
    pub id: JobRef,
    pub number: String,
    pub title: String,
    pub status: JobStatus,
    /// The first of `technicians`, or empty.
    pub technician: String,
    pub technicians: Vec<String>,
    pub contact: Option<ContactRef>,
    pub customer: String,
    pub phone: String,
    pub email: String,
    pub address: String,
    pub asset: String,
    pub form: Option<String>,
    pub priority: String,
    pub urgency: Urgency,
    #[serde(flatten, serialize_with = "as_fields")]
    pub schedule: Option<Schedule>,
    pub duration_minutes: Option<u32>,
    pub description: String,
    /// A device of each technician has stored it, with the office's last change to it.
    pub delivered: bool,
    /// When a device was last in touch, of the technician who is furthest behind.
    pub last_contact: Option<Time>,
    /// For each of `technicians`: delivered, seen, and accepted or declined.
    pub responses: Vec<TechnicianResponse>,
}

/// Whether a job has reached its technicians.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Unassigned,
    Delivered,
    /// A device has yet to fetch it.
    Waiting {
        last_contact: Time,
    },
    /// One of its technicians has no device.
    NoDevice,
}

impl JobSummary {
    /// Whether it is still to be done, and one of its technicians has declined it.
    pub fn is_declined(&self) -> bool {
        self.status.is_open() && self.responses.iter().any(TechnicianResponse::has_declined)
    }

    /// Whether its appointment is over, and nobody is at work on it.
    pub fn is_late(&self, now: Time, zone: &TimeZone) -> bool {
        let Some(schedule) = self.schedule else { return false };
        let end = match schedule {
            Schedule::At(at) => at + Duration::from_mins(self.duration_minutes.unwrap_or(0).into()),
            _ => schedule.span(zone).end,
        };
        self.status.is_open() && self.status != JobStatus::InProgress && end < now
    }

    pub fn delivery(&self) -> Delivery {
        if self.technicians.is_empty() {
            Delivery::Unassigned
        } else if self.delivered {
            Delivery::Delivered
        } else if let Some(last_contact) = self.last_contact {
            Delivery::Waiting { last_contact }
        } else {
            Delivery::NoDevice
        }
    }
}

fn as_fields<S: Serializer>(schedule: &Option<Schedule>, to: S) -> Result<S::Ok, S::Error> {
    ScheduleFields::from(*schedule).serialize(to)
}

/// How far a technician's devices have come.
struct DeviceProgress {
    name: String,
    /// The furthest `seq` of the feed that one of them has stored. `None` if they have no device.
    delivered: Option<i64>,
    last_contact: Option<Time>,
}

impl Database {
    /// Every job, oldest first.
    pub fn jobs(&self) -> Result<Vec<JobSummary>, Error> {
        self.read(|db| {
            let progress = progress_by_technician(db)?;
            Ok(jobs::map_all(db, |job| job_summary(db, job, &progress))?)
        })
    }

    /// The open jobs that one of their technicians has declined, oldest first.
    pub fn declined_jobs(&self) -> Result<Vec<JobSummary>, Error> {
        self.read(|db| {
            let mut declined = summaries(db, &responses::ever_declined(db)?)?;
            declined.retain(JobSummary::is_declined);
            Ok(declined)
        })
    }
}

/// The jobs with these row numbers, in that order.
pub(super) fn summaries(db: &Connection, numbers: &[i64]) -> Result<Vec<JobSummary>> {
    SummaryReader::new(db)?.read(numbers)
}

/// Reads jobs' summaries. It looks up the technicians' devices once, however many jobs follow.
pub(super) struct SummaryReader<'a> {
    db: &'a Connection,
    progress: HashMap<i64, DeviceProgress>,
}

impl<'a> SummaryReader<'a> {
    pub(super) fn new(db: &'a Connection) -> Result<Self> {
        Ok(Self { db, progress: progress_by_technician(db)? })
    }

    pub(super) fn read(&self, numbers: &[i64]) -> Result<Vec<JobSummary>> {
        let summary = |&n| job_summary(self.db, jobs::get(self.db, n)?, &self.progress);
        numbers.iter().map(summary).collect()
    }
}

fn progress_by_technician(db: &Connection) -> Result<HashMap<i64, DeviceProgress>> {
    let sql = "SELECT technicians.n, technicians.name, max(delivered) AS delivered,
                   max(last_contact) AS last_contact
               FROM technicians LEFT JOIN devices ON technician = technicians.n
                   AND EXISTS (SELECT 1 FROM tokens WHERE device = devices.n AND NOT revoked)
               GROUP BY technicians.n";
    let found = rows(db, sql, [], |row| {
        let last_contact = row.get::<_, Option<i64>>("last_contact")?.map(Time::from_millis);
        let devices = DeviceProgress {
            name: row.get("name")?,
            delivered: row.get("delivered")?,
            last_contact,
        };
        Ok((row.get("n")?, devices))
    })?;
    Ok(found.into_iter().collect())
}

fn job_summary(
    db: &Connection,
    job: JobRow,
    progress: &HashMap<i64, DeviceProgress>,
) -> Result<JobSummary> {
    let mut technicians = Vec::new();
    // For each technician, whether they have it and when they were last in touch.
    let mut deliveries = Vec::new();
    let mut responses = Vec::new();
    for technician in &job.crew {
        let devices = present(progress.get(technician))?;
        let sql = "SELECT seq FROM feed WHERE kind = ? AND record = ? AND technician = ?";
        let changed = one(db, sql, params![Kind::Job, job.n, technician], |row| row.get("seq"))?;
        technicians.push(devices.name.clone());
        let is_stored = devices.delivered.is_some() && devices.delivered >= changed;
        deliveries.push((is_stored, devices.last_contact));
        let response = responses::of(db, &job, *technician)?;
        responses.push(TechnicianResponse::new(devices.name.clone(), is_stored, response));
    }
    // The technician who is furthest behind stands for the crew.
    let (delivered, last_contact) = deliveries.into_iter().min().unwrap_or_default();
    let contact = job.contact.map(|n| contacts::get(db, n)).transpose()?.filter(|it| !it.deleted);
    let contact_ref = contact.as_ref().map(|contact| contact.id);
    let details = contact.map(|contact| contact.details).unwrap_or_default();
    Ok(JobSummary {
        id: job.id,
        number: job.number,
        title: job.title,
        status: job.status,
        technician: technicians.first().cloned().unwrap_or_default(),
        technicians,
        contact: contact_ref,
        customer: details.name,
        phone: details.phone,
        email: details.email,
        address: job.work.address,
        asset: job.work.asset,
        form: job.work.form,
        urgency: Urgency::of(&job.priority),
        priority: job.priority,
        schedule: job.schedule,
        duration_minutes: job.duration_minutes,
        description: job.work.description,
        delivered,
        last_contact,
        responses,
    })
}

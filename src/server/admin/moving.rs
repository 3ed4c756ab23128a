//! Moving and reassigning jobs, several at once, without overwriting anyone else's decision.

use jiff::civil::{self, Date};
use jiff::tz::TimeZone;

use super::import::{ImportOptions, JobChanges};
use super::jobs::JobSummary;
use crate::common::{Digest, Now};
use crate::language::phrase;
use crate::server::records::technicians::technician;
use crate::server::{Database, Error};
use crate::work::{ImportedJob, Schedule};

/// The most jobs in one move.
const MOST_MOVED: usize = 1_000;

/// A job as a dispatcher saw it when they chose it.
#[derive(Debug, Clone)]
pub(in crate::server) struct ChosenJob {
    /// Its number or ref.
    pub(in crate::server) name: String,
    /// Its [`JobSummary::plan_digest`] then.
    pub(in crate::server) plan_digest: String,
    /// The member of its crew under whom it was chosen. The others stay on it.
    pub(in crate::server) member: Option<String>,
}

/// Where jobs are to go. What it leaves out stays as it is.
#[derive(Debug, Clone, Default)]
pub(in crate::server) struct Move {
    pub(in crate::server) assignee: Option<Assignee>,
    pub(in crate::server) day: Option<Date>,
    pub(in crate::server) start: Option<Start>,
}

#[derive(Debug, Clone)]
pub(in crate::server) enum Assignee {
    Nobody,
    Technician(String),
}

#[derive(Debug, Clone, Copy)]
pub(in crate::server) enum Start {
    AnyTime,
    At(civil::Time),
}

impl JobSummary {
    /// Differs once someone has moved, reassigned or ended the job.
    pub(in crate::server) fn plan_digest(&self) -> String {
        let plan = serde_json::json!([self.technicians, self.schedule, self.status.is_open()]);
        hex::encode(&Digest::of(plan.to_string()).0[..6])
    }
}

impl Database {
    /// Moves all the jobs, or none if the plan of any has changed since it was chosen.
    pub(in crate::server) fn move_jobs(
        &mut self,
        now: &Now,
        chosen: &[ChosenJob],
        to: &Move,
        zone: &TimeZone,
    ) -> Result<Vec<JobChanges>, Error> {
        if chosen.len() > MOST_MOVED {
            return Err(Error::Refused(phrase!("office-too-many-moved", most = MOST_MOVED)));
        }
        if let Some(Assignee::Technician(name)) = &to.assignee {
            technician(&self.db, name)?;
        }
        let options = ImportOptions { zone: zone.clone(), ..ImportOptions::default() };
        self.all_or_nothing(|database| {
            let jobs: Vec<JobSummary> = chosen
                .iter()
                .map(|job| database.job_if_unchanged(job))
                .collect::<Result<_, _>>()?;
            let mut changes = Vec::new();
            for (index, job) in jobs.iter().enumerate() {
                if !job.status.is_open() {
                    let number = job.number.clone();
                    return Err(Error::WrongStatus {
                        number,
                        status: job.status,
                        action: phrase!("office-be-moved"),
                    });
                }
                // A crew's job may have been chosen under several of its members.
                if jobs[..index].iter().any(|earlier| earlier.id == job.id) {
                    continue;
                }
                let choices = chosen.iter().zip(&jobs).filter(|(_, other)| other.id == job.id);
                let members = Vec::from_iter(choices.filter_map(|(it, _)| it.member.as_ref()));
                let edits = ImportedJob {
                    technicians: to.assignee.as_ref().map(|new| new_crew(job, &members, new)),
                    schedule: to.new_schedule(job, zone)?.map(Some),
                    ..ImportedJob::default()
                };
                changes.extend(database.edit_job(now, &job.number, &edits, &options)?.jobs);
            }
            Ok(changes)
        })
    }

    /// The job, unless someone has moved, reassigned or ended it since it was chosen.
    pub(in crate::server) fn job_if_unchanged(
        &self,
        chosen: &ChosenJob,
    ) -> Result<JobSummary, Error> {
        let job = self.job(&chosen.name)?;
        if job.plan_digest() != chosen.plan_digest {
            return Err(Error::Overtaken { number: job.number });
        }
        Ok(job)
    }
}

/// The crew with `new` in the place of these members, or of all if none is named.
fn new_crew(job: &JobSummary, leaving: &[&String], new: &Assignee) -> Vec<String> {
    let newcomer = match new {
        Assignee::Nobody => None,
        Assignee::Technician(name) => Some(name),
    };
    if leaving.is_empty() {
        return newcomer.into_iter().cloned().collect();
    }
    let mut crew = Vec::new();
    for member in &job.technicians {
        let successor = if leaving.contains(&member) { newcomer } else { Some(member) };
        crew.extend(successor.filter(|name| !crew.contains(*name)).cloned());
    }
    crew
}

impl Move {
    /// `None` if the move leaves the appointment alone.
    fn new_schedule(&self, job: &JobSummary, zone: &TimeZone) -> Result<Option<Schedule>, Error> {
        if self.day.is_none() && self.start.is_none() {
            return Ok(None);
        }
        let Some(day) = self.day.or(job.schedule.map(|old| old.first_day(zone))) else {
            return Err(Error::Refused(phrase!("office-job-has-no-day", number = job.number)));
        };
        let time = match self.start {
            Some(Start::At(time)) => Some(time),
            Some(Start::AnyTime) => None,
            None => job.schedule.and_then(|old| old.time_of_day(zone)),
        };
        let moved = job.schedule.unwrap_or(Schedule::Day(day)).moved_to(day, time, zone);
        moved.map(Some).map_err(|error| Error::Refused(error.to_string().into()))
    }
}

//! What a dispatcher plans from: the jobs of some days, who can be reached, and what waits.

use std::ops::Range;

use jiff::tz::TimeZone;
use rusqlite::{Connection, Result, named_params};

use super::job_search::JobStage;
use super::listing::{JobSummary, summaries};
use crate::common::Time;
use crate::db::{Json, rows};
use crate::server::records::devices::{DAY, TOKEN_IDLE};
use crate::server::{Database, Error};
use crate::work::Schedule;

/// The most jobs that a board holds. Fifty technicians with eight a day have 2,000 in a week.
const MOST_JOBS: usize = 3_000;
/// The jobs that are shown of a queue.
const QUEUE_SHOWN: usize = 30;
/// A queue is counted no further than this.
pub(in crate::server) const QUEUE_COUNTED: usize = 1_000;

/// The work of some days.
#[derive(Debug, Clone)]
pub(in crate::server) struct Board {
    pub(in crate::server) technicians: Vec<Presence>,
    /// Those whose appointment touches the days, earliest first.
    pub(in crate::server) jobs: Vec<JobSummary>,
    /// The days have more jobs than a board holds.
    pub(in crate::server) is_cut_short: bool,
    pub(in crate::server) unassigned: Queue,
    pub(in crate::server) late: Queue,
    pub(in crate::server) undated: Queue,
}

/// The first of the jobs that wait for a decision.
#[derive(Debug, Clone)]
pub(in crate::server) struct Queue {
    pub(in crate::server) first: Vec<JobSummary>,
    /// At most [`QUEUE_COUNTED`].
    pub(in crate::server) count: usize,
}

/// What the office last heard from a technician.
#[derive(Debug, Clone)]
pub(in crate::server) struct Presence {
    pub(in crate::server) name: String,
    pub(in crate::server) is_suspended: bool,
    /// `None` if they have no terminal that may sync.
    pub(in crate::server) last_contact: Option<Time>,
    /// The items that their terminals then had yet to send.
    pub(in crate::server) backlog: u64,
}

impl Database {
    pub(in crate::server) fn presences(&self, now: Time) -> Result<Vec<Presence>, Error> {
        Ok(presences(&self.db, now)?)
    }

    pub(in crate::server) fn board(
        &self,
        now: Time,
        days: &Range<Time>,
        zone: &TimeZone,
    ) -> Result<Board, Error> {
        self.read(|db| {
            let mut found = appointments(db, days, zone)?;
            let is_cut_short = found.len() > MOST_JOBS;
            found.truncate(MOST_JOBS);
            let mut late = queue(db, now, JobStage::Late, "ends_at DESC")?;
            let shown = late.first.len();
            late.first.retain(|job| job.is_late(now, zone));
            late.count -= shown - late.first.len();
            Ok(Board {
                technicians: presences(db, now)?,
                jobs: summaries(db, &found)?,
                is_cut_short,
                unassigned: queue(db, now, JobStage::Unassigned, "urgency DESC, starts_at")?,
                undated: queue(db, now, JobStage::Undated, "urgency DESC, starts_at")?,
                late,
            })
        })
    }
}

/// The assigned jobs whose appointment touches the days. It gives one more than a board holds.
fn appointments(db: &Connection, days: &Range<Time>, zone: &TimeZone) -> Result<Vec<i64>> {
    // A whole day was indexed in the zone that the office then had, so the net is cast wider.
    let sql = "SELECT job, schedule, scheduled_at FROM job_index CROSS JOIN jobs ON jobs.n = job
               WHERE job IN (SELECT job FROM job_index
                   WHERE ends_at >= :first AND starts_at < :end AND is_assigned)
                   AND status != 'cancelled'
               ORDER BY starts_at, job";
    let values = named_params! {
        ":first": (days.start - DAY).millis(),
        ":end": (days.end + DAY).millis(),
    };
    let mut found = Vec::new();
    let mut query = db.prepare_cached(sql)?;
    let mut candidates = query.query(values)?;
    while let Some(row) = candidates.next()?
        && found.len() <= MOST_JOBS
    {
        let start = Time::from_millis(row.get("scheduled_at")?);
        let schedule = Json::maybe(row, "schedule")?;
        if schedule.unwrap_or(Schedule::At(start)).touches(days, zone) {
            found.push(row.get("job")?);
        }
    }
    Ok(found)
}

fn queue(db: &Connection, now: Time, stage: JobStage, order: &str) -> Result<Queue> {
    let condition = stage.condition();
    let sql = format!(
        "SELECT job FROM job_index WHERE {condition} AND :now IS NOT NULL
         ORDER BY {order} LIMIT {QUEUE_COUNTED}"
    );
    let found: Vec<i64> =
        rows(db, &sql, named_params! {":now": now.millis()}, |row| row.get("job"))?;
    let first = summaries(db, &found[..found.len().min(QUEUE_SHOWN)])?;
    Ok(Queue { first, count: found.len() })
}

fn presences(db: &Connection, now: Time) -> Result<Vec<Presence>> {
    let sql = "SELECT technicians.name, suspended, max(last_contact) AS last_contact,
                   coalesce(sum(backlog), 0) AS backlog
               FROM technicians LEFT JOIN devices ON technician = technicians.n
                   AND EXISTS (SELECT 1 FROM tokens
                       WHERE device = devices.n AND NOT revoked AND NOT held AND used_at > ?)
               GROUP BY technicians.n ORDER BY technicians.name COLLATE NOCASE";
    rows(db, sql, [(now - TOKEN_IDLE).millis()], |row| {
        Ok(Presence {
            name: row.get("name")?,
            is_suspended: row.get("suspended")?,
            last_contact: row.get::<_, Option<i64>>("last_contact")?.map(Time::from_millis),
            backlog: row.get("backlog")?,
        })
    })
}

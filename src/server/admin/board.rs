//! What a dispatcher plans from: the jobs of some days, who can be reached, and what waits.

use std::collections::HashMap;
use std::ops::Range;

use jiff::tz::TimeZone;
use rusqlite::{Connection, Result, named_params};

use super::job_search::JobStage;
use super::jobs::{JobSummary, SummaryReader, summaries};
use crate::common::Time;
use crate::db::{Json, rows};
use crate::server::records::devices::{DAY, TOKEN_IDLE};
use crate::server::{Database, Error};
use crate::work::Schedule;

/// The jobs that a board shows, shared equally among its technicians' days. Nobody can take in more,
/// and each costs time. A day with more than its share says so.
const JOBS_SHOWN: usize = 1_000;
/// How many are shown of the jobs that wait for a decision.
const QUEUE_SHOWN: usize = 30;
/// The jobs that wait for a decision are counted no further than this.
pub(in crate::server) const QUEUE_COUNTED: usize = 1_000;

/// The work of some days.
#[derive(Debug, Clone)]
pub(in crate::server) struct Board {
    pub(in crate::server) rows: Vec<BoardRow>,
    pub(in crate::server) unassigned: Queue,
    pub(in crate::server) late: Queue,
    pub(in crate::server) undated: Queue,
}

/// One technician's part of the board.
#[derive(Debug, Clone)]
pub(in crate::server) struct BoardRow {
    pub(in crate::server) technician: Presence,
    /// For each day, their jobs that touch it, earliest first.
    pub(in crate::server) days: Vec<Queue>,
}

/// The first of some jobs, and how many there are.
#[derive(Debug, Clone)]
pub(in crate::server) struct Queue {
    pub(in crate::server) first: Vec<JobSummary>,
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
        days: &[Range<Time>],
        zone: &TimeZone,
    ) -> Result<Board, Error> {
        self.read(|db| {
            let mut late = queue(db, now, JobStage::Late, "ends_at DESC")?;
            let shown = late.first.len();
            late.first.retain(|job| job.is_late(now, zone));
            late.count -= shown - late.first.len();
            Ok(Board {
                rows: board_rows(db, now, days, zone)?,
                unassigned: queue(db, now, JobStage::Unassigned, "urgency DESC, starts_at")?,
                undated: queue(db, now, JobStage::Undated, "urgency DESC, starts_at")?,
                late,
            })
        })
    }
}

fn board_rows(
    db: &Connection,
    now: Time,
    days: &[Range<Time>],
    zone: &TimeZone,
) -> Result<Vec<BoardRow>> {
    let technicians = presences(db, now)?;
    let share = (JOBS_SHOWN / (technicians.len() * days.len()).max(1)).max(1);
    let mut planned = appointments(db, days, zone)?;
    let reader = SummaryReader::new(db)?;
    let row = |technician: Presence| {
        let day = |index| {
            let jobs = planned.remove(&(technician.name.clone(), index)).unwrap_or_default();
            Ok(Queue { first: reader.read(&jobs[..jobs.len().min(share)])?, count: jobs.len() })
        };
        let days = (0..days.len()).map(day).collect::<Result<_>>()?;
        Ok(BoardRow { technician, days })
    };
    technicians.into_iter().map(row).collect()
}

/// The jobs of each technician's name and each place in `days`, earliest first.
fn appointments(
    db: &Connection,
    days: &[Range<Time>],
    zone: &TimeZone,
) -> Result<HashMap<(String, usize), Vec<i64>>> {
    let sql = "SELECT jobs.n, technicians.name, schedule, scheduled_at
               FROM job_index INDEXED BY jobs_by_time CROSS JOIN jobs ON jobs.n = job_index.job
               CROSS JOIN assignments ON assignments.job = jobs.n
               CROSS JOIN technicians ON technicians.n = technician
               WHERE ends_at >= :first AND starts_at < :end AND is_assigned AND status != 'cancelled'
               ORDER BY starts_at, jobs.n";
    // A whole day was indexed in the zone that the office then had, so a day more is read.
    let values = named_params! {
        ":first": days.first().map(|day| (day.start - DAY).millis()),
        ":end": days.last().map(|day| (day.end + DAY).millis()),
    };
    let mut planned = HashMap::<_, Vec<i64>>::new();
    rows(db, sql, values, |row| {
        let start = Time::from_millis(row.get("scheduled_at")?);
        let schedule = Json::maybe(row, "schedule")?.unwrap_or(Schedule::At(start));
        for index in (0..days.len()).filter(|&index| schedule.touches(&days[index], zone)) {
            planned.entry((row.get("name")?, index)).or_default().push(row.get("n")?);
        }
        Ok(())
    })?;
    Ok(planned)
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

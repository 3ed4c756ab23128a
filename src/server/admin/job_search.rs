//! Finding some jobs among many, without reading the rest.

use rusqlite::{Connection, named_params};
use strum::{Display, EnumString};

use super::jobs::{JobSummary, summaries};
use super::lookup;
use crate::common::Time;
use crate::common::text::fold;
use crate::db::{Json, rows};
use crate::server::records::firm;
use crate::server::records::technicians::technician;
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::DayRange;

/// The most words of a search that are looked for.
const SEARCH_WORDS: usize = 8;

/// Which jobs are wanted. The default is all of them.
#[derive(Debug, Clone, Default)]
pub struct JobFilter {
    /// Each word must be in the job's number, title, site, asset, customer or phone number.
    pub search: String,
    pub technician: Option<String>,
    pub stage: Option<JobStage>,
    /// The days on which their appointments begin, at the office.
    pub days: DayRange,
}

/// Where a job stands, as the office sorts its work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum JobStage {
    Open,
    /// Open, with no technician.
    Unassigned,
    /// Open and assigned, with no appointment.
    Undated,
    /// Open and assigned, after its appointment has ended.
    Late,
    Finished,
}

impl JobStage {
    /// A condition on `job_index`, which may name the present as `:now`.
    pub(super) fn condition(self) -> &'static str {
        // The first two repeat the condition of their index, so that SQLite may use it.
        match self {
            Self::Unassigned => {
                "is_open AND (NOT is_assigned OR starts_at IS NULL) AND is_assigned = 0"
            }
            Self::Undated => {
                "is_open AND (NOT is_assigned OR starts_at IS NULL) AND is_assigned = 1"
            }
            Self::Late => "is_open AND is_assigned AND ends_at < :now",
            Self::Open => "is_open",
            Self::Finished => "NOT is_open",
        }
    }
}

/// Some of a long listing, and where it goes on.
#[derive(Debug, Clone, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// What to ask for next, unless this is the last page.
    pub next: Option<i64>,
}

impl Database {
    /// The job with this number or ref.
    pub fn job(&self, name: &str) -> Result<JobSummary, Error> {
        self.read(|db| Ok(present(summaries(db, &[lookup::job(db, name)?.n])?.pop())?))
    }

    /// Gives `visit` each job that passes, oldest first. They are read a few at a time, from one
    /// snapshot.
    pub fn each_job<E: From<Error>>(
        &self,
        now: Time,
        filter: &JobFilter,
        mut visit: impl FnMut(JobSummary) -> Result<(), E>,
    ) -> Result<(), E> {
        const AT_ONCE: usize = 500;
        self.read(|db| {
            let mut found = matching(db, now, filter, i64::MAX, u32::MAX as usize)?;
            found.reverse();
            for some in found.chunks(AT_ONCE) {
                if let Err(error) = summaries(db, some)?.into_iter().try_for_each(&mut visit) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }

    /// Up to `count` jobs, newest first, from the place that an earlier page gave as its `next`.
    pub fn find_jobs(
        &self,
        now: Time,
        filter: &JobFilter,
        from: Option<i64>,
        count: usize,
    ) -> Result<Page<JobSummary>, Error> {
        self.read(|db| {
            let mut found = matching(db, now, filter, from.unwrap_or(i64::MAX), count + 1)?;
            let next = if found.len() > count { found.pop() } else { None };
            Ok(Page { items: summaries(db, &found)?, next })
        })
    }
}

fn matching(
    db: &Connection,
    now: Time,
    filter: &JobFilter,
    from: i64,
    count: usize,
) -> Result<Vec<i64>, Error> {
    let search = fold(&filter.search);
    let mut words = Vec::from_iter(search.split_whitespace().take(SEARCH_WORDS));
    // The longest word is the likeliest to rule a job out, and the others are tried only after it.
    words.sort_by_key(|word| word.len());
    let longest = containing(words.pop().unwrap_or_default());
    let technician = filter.technician.as_deref().map(|name| technician(db, name)).transpose()?;
    let period = lookup::period(filter.days, &firm::time_zone(db)?)?;
    // With no days given, jobs that have no appointment pass too.
    let starting = (filter.days != DayRange::default()).then_some(period);
    let sql = format!(
        "SELECT job FROM job_index NOT INDEXED
         WHERE job <= :from AND :now IS NOT NULL AND ({stage}) AND words GLOB :longest
             AND (:first IS NULL OR starts_at >= :first AND starts_at < :end)
             AND NOT EXISTS (SELECT 1 FROM json_each(:others) WHERE NOT instr(words, value))
             AND (:technician IS NULL
                 OR job IN (SELECT job FROM assignments WHERE technician = :technician))
         ORDER BY job DESC LIMIT :count",
        stage = filter.stage.map_or("true", JobStage::condition),
    );
    let values = named_params! {
        ":from": from,
        ":now": now.millis(),
        ":longest": longest,
        ":first": starting.as_ref().map(|range| range.start.millis()),
        ":end": starting.as_ref().map(|range| range.end.millis()),
        ":others": Json(&words),
        ":technician": technician,
        ":count": count,
    };
    Ok(rows(db, &sql, values, |row| row.get("job"))?)
}

/// A GLOB pattern for the texts that have `word` in them. SQLite runs that faster than `instr`.
fn containing(word: &str) -> String {
    let literal = |c: char| if "*?[".contains(c) { format!("[{c}]") } else { c.into() };
    format!("*{}*", String::from_iter(word.chars().map(literal)))
}

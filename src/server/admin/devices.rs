//! Technicians and their devices as the office sees them: who has access, and how syncing goes.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rusqlite::{Connection, Row};
use serde::Serialize;

use crate::common::{DeviceId, Now, Time};
use crate::db::{Json, Text, rows};
use crate::outbox::SyncStatistics;
use crate::server::records::devices::TOKEN_IDLE;
use crate::server::records::feed::Kind;
use crate::server::{Database, Error};
use crate::work::Verdict;

/// Someone who can be given jobs.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TechnicianSummary {
    pub name: String,
    pub suspended: bool,
}

/// A device, and the measures of everything that it has sent.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DeviceSummary {
    pub id: DeviceId,
    pub name: String,
    pub technician: String,
    pub revoked: bool,
    /// A restore could not tell whether it had been revoked. It has no access until it is allowed.
    pub held: bool,
    /// It has been silent for so long that it must sign in again.
    pub expired: bool,
    /// It has sent two commands under one number, so there is more than one copy of it.
    pub cloned: bool,
    pub enrolled_at: Time,
    pub last_contact: Time,
    /// The technician's open jobs that it has not stored as they now are.
    pub undelivered_jobs: usize,
    pub commands: usize,
    #[serde(flatten)]
    pub measures: SyncStatistics,
}

/// Whether a device may sync, and if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeviceAccess {
    Active,
    Revoked,
    /// It waits for the office to allow it after a restore.
    Held,
    Expired,
}

impl DeviceSummary {
    pub fn access(&self) -> DeviceAccess {
        if self.revoked {
            DeviceAccess::Revoked
        } else if self.held {
            DeviceAccess::Held
        } else if self.expired {
            DeviceAccess::Expired
        } else {
            DeviceAccess::Active
        }
    }

    fn read(row: &Row<'_>, tally: Tally, now: Time) -> rusqlite::Result<Self> {
        let age = |millis| now.since(Time::from_millis(millis));
        let token_used_at: Option<i64> = row.get("token_used_at")?;
        let backlog_oldest: Option<i64> = row.get("backlog_oldest")?;
        Ok(Self {
            id: Text::at(row, "id")?,
            name: row.get("name")?,
            technician: row.get("technician_name")?,
            revoked: token_used_at.is_none(),
            held: row.get::<_, Option<bool>>("held")?.unwrap_or(false),
            expired: token_used_at.is_some_and(|at| age(at) >= TOKEN_IDLE),
            cloned: tally.cloned,
            enrolled_at: Time::from_millis(row.get("enrolled_at")?),
            last_contact: Time::from_millis(row.get("last_contact")?),
            undelivered_jobs: row.get("undelivered_jobs")?,
            commands: tally.commands(),
            measures: SyncStatistics {
                backlog: row.get("backlog")?,
                backlog_age_seconds: backlog_oldest.map(|at| age(at).as_secs()),
                duplicates_prevented: row.get("repeats")?,
                ..tally.measures()
            },
        })
    }
}

impl Database {
    pub fn technicians(&self) -> Result<Vec<TechnicianSummary>, Error> {
        Ok(rows(&self.db, "SELECT name, suspended FROM technicians ORDER BY login", [], |row| {
            Ok(TechnicianSummary { name: row.get("name")?, suspended: row.get("suspended")? })
        })?)
    }

    pub fn devices(&self, now: &Now) -> Result<Vec<DeviceSummary>, Error> {
        self.devices_by_last(now, i64::MAX)
    }

    /// As [`Database::devices`], with measures of the latest work alone, which is quick to read.
    pub(in crate::server) fn devices_lately(&self, now: &Now) -> Result<Vec<DeviceSummary>, Error> {
        const LATEST_COMMANDS: i64 = 5_000;
        self.devices_by_last(now, LATEST_COMMANDS)
    }

    fn devices_by_last(&self, now: &Now, commands: i64) -> Result<Vec<DeviceSummary>, Error> {
        let sql = "SELECT devices.n, id, devices.name, technicians.name AS technician_name,
                       enrolled_at, last_contact, backlog, backlog_oldest, repeats,
                       (SELECT max(used_at) FROM tokens WHERE device = devices.n AND NOT revoked)
                           AS token_used_at,
                       (SELECT min(held) FROM tokens WHERE device = devices.n AND NOT revoked)
                           AS held,
                       (SELECT count(*)
                        FROM feed CROSS JOIN jobs INDEXED BY open_jobs ON jobs.n = record
                        WHERE feed.technician = devices.technician
                            AND seq > delivered AND kind = ? AND finished_at IS NULL
                            AND EXISTS (SELECT 1 FROM assignments WHERE job = jobs.n
                                AND assignments.technician = devices.technician))
                           AS undelivered_jobs
                   FROM devices JOIN technicians ON technicians.n = technician
                   ORDER BY login, devices.n";
        self.read(|db| {
            let mut tallies = tally(db, commands)?;
            Ok(rows(db, sql, [Kind::Job], |row| {
                let tally = tallies.remove(&row.get("n")?).unwrap_or_default();
                DeviceSummary::read(row, tally, now.time())
            })?)
        })
    }
}

/// What the ledger shows of one device.
#[derive(Default)]
struct Tally {
    sequences: HashSet<u32>,
    cloned: bool,
    /// From capture to acceptance, for each accepted command.
    delays: Vec<Duration>,
    conflicts: usize,
    rejections: usize,
}

impl Tally {
    fn commands(&self) -> usize {
        self.delays.len() + self.conflicts + self.rejections
    }

    fn measures(mut self) -> SyncStatistics {
        self.delays.sort_unstable();
        let share = |count: usize| count as f64 / self.commands().max(1) as f64;
        SyncStatistics {
            median_seconds_to_confirm: self
                .delays
                .get(self.delays.len() / 2)
                .map(Duration::as_secs_f64),
            longest_seconds_to_confirm: self.delays.last().map(Duration::as_secs_f64),
            rejection_rate: share(self.rejections),
            conflict_rate: share(self.conflicts),
            ..SyncStatistics::default()
        }
    }
}

/// Reads the last `commands` of the ledger. An index for this would cost every sync, to serve a rare
/// question.
fn tally(db: &Connection, commands: i64) -> rusqlite::Result<HashMap<i64, Tally>> {
    let mut tallies = HashMap::<i64, Tally>::new();
    let sql = "SELECT device, sequence, made_at, received_at, verdict FROM commands
               ORDER BY n DESC LIMIT ?";
    rows(db, sql, [commands], |row| {
        let tally = tallies.entry(row.get("device")?).or_default();
        if let Some(sequence) = row.get("sequence")? {
            tally.cloned |= !tally.sequences.insert(sequence);
        }
        match Json::at(row, "verdict")? {
            Verdict::Conflict(_) => tally.conflicts += 1,
            Verdict::Rejected(_) => tally.rejections += 1,
            Verdict::Accepted { .. } | Verdict::NotYet { .. } => {
                let made_at = Time::from_millis(row.get("made_at")?);
                let received_at = Time::from_millis(row.get("received_at")?);
                tally.delays.push(received_at.since(made_at));
            }
        }
        Ok(())
    })?;
    Ok(tallies)
}

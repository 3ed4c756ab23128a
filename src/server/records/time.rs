//! The time that technicians have spent on a job: what their reports say, and what no report does.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};

use super::feed::{self, Kind};
use super::jobs::JobRow;
use super::technicians::technician_name;
use crate::common::Time;
use crate::db::{Json, Text, rows};
use crate::server::storage::database::Tx;
use crate::work::time_log::{TimeMark, unreported_time};
use crate::work::{CrewTime, Outcome, TimeEntry, TimeSpent};

/// An entry, with the row number of its technician.
struct OwnedEntry {
    technician: i64,
    entry: TimeEntry,
}

/// Every entry of a job, oldest first.
pub(crate) fn entries(db: &Connection, job: i64, number: &str) -> Result<Vec<TimeEntry>> {
    Ok(owned_entries(db, job, number)?.into_iter().map(|owned| owned.entry).collect())
}

/// The total of each technician but one, in the order that they began.
pub(crate) fn of_others(db: &Connection, job: i64, technician: i64) -> Result<Vec<CrewTime>> {
    let mut totals: Vec<CrewTime> = Vec::new();
    let mut places = BTreeMap::new();
    for OwnedEntry { technician: owner, entry } in owned_entries(db, job, "")? {
        if owner == technician {
            continue;
        }
        let place = *places.entry(owner).or_insert_with(|| {
            totals.push(CrewTime { technician: entry.technician, ..CrewTime::default() });
            totals.len() - 1
        });
        let total = &mut totals[place];
        total.travel_minutes = total.travel_minutes.saturating_add(entry.travel_minutes);
        total.work_minutes = total.work_minutes.saturating_add(entry.work_minutes);
        total.activity = entry.running.or(total.activity);
    }
    totals.retain(|it| it.travel_minutes > 0 || it.work_minutes > 0 || it.activity.is_some());
    Ok(totals)
}

/// Tells a job's other technicians that this one's time on it has changed.
pub(crate) fn notify_others(tx: &Tx<'_>, job: &JobRow, technician: i64) -> Result<()> {
    let mut others = job.crew.iter().filter(|&&other| other != technician);
    others.try_for_each(|&other| feed::notify(tx, other, Kind::CrewTime, job.n))
}

fn owned_entries(db: &Connection, job: i64, number: &str) -> Result<Vec<OwnedEntry>> {
    let entry = |technician: i64, at: Time, spent: TimeSpent| -> Result<OwnedEntry> {
        let entry = TimeEntry {
            job: number.into(),
            technician: technician_name(db, technician)?,
            at,
            report_id: None,
            travel_minutes: spent.travel_minutes,
            work_minutes: spent.work_minutes,
            doubtful: spent.doubtful,
            running: None,
        };
        Ok(OwnedEntry { technician, entry })
    };

    let mut entries = Vec::new();
    let mut completed_at = None;
    let sql = "SELECT reports.id, technician, body -> '$.payload.time' AS time,
                   coalesce(unixepoch(body ->> '$.payload.reported_at') * 1000, made_at) AS made_at,
                   body ->> '$.payload.outcome' AS outcome
               FROM reports CROSS JOIN commands ON n = command
               WHERE job = ? AND json_valid(body) ORDER BY visited_at, command";
    rows(db, sql, [job], |row| {
        let made_at = Time::from_millis(row.get("made_at")?);
        let outcome: Outcome = Text::at(row, "outcome")?;
        completed_at = (outcome == Outcome::Completed).then_some(made_at);
        if let Some(spent) = Json::<Option<TimeSpent>>::maybe(row, "time")?.flatten() {
            let mut reported = entry(row.get("technician")?, made_at, spent)?;
            reported.entry.report_id = Some(Text::at(row, "id")?);
            entries.push(reported);
        }
        Ok(())
    })?;

    for log in logs(db, job)?.into_values() {
        for run in unreported_time(&log.marks, completed_at) {
            let mut unreported = entry(log.technician, run.began_at, run.spent)?;
            unreported.entry.running = run.running;
            entries.push(unreported);
        }
    }
    entries.sort_by_key(|owned| owned.entry.at);
    Ok(entries)
}

/// What one terminal did about a job, in order.
struct DeviceLog {
    technician: i64,
    marks: Vec<TimeMark>,
}

/// Each terminal has a timer of its own. A correction of a report empties it, as the first version did.
/// An amendment leaves it alone.
fn logs(db: &Connection, job: i64) -> Result<BTreeMap<i64, DeviceLog>> {
    let sql = "SELECT device, technician, sequence, made_at, body -> 'payload' AS event
               FROM events CROSS JOIN commands ON n = command
               WHERE job = ?1 AND json_valid(body) AND body ->> 'command_type' = 'track_time'
               UNION ALL
               SELECT version.device, version.technician, version.sequence, version.made_at, NULL
               FROM reports CROSS JOIN commands AS accepted ON accepted.n = first_command
               CROSS JOIN commands AS version
                   ON version.id = coalesce(accepted.replaces, accepted.id)
                       OR version.replaces = coalesce(accepted.replaces, accepted.id)
                       OR version.n IN (SELECT reviews.command FROM reviews WHERE report = reports.id)
               WHERE job = ?1 AND version.technician = accepted.technician
                   AND iif(json_valid(version.body), version.body ->> 'command_type', NULL)
                       IS NOT 'amend_report'
               ORDER BY sequence";
    let mut logs = BTreeMap::new();
    rows(db, sql, [job], |row| {
        let mark = match Json::maybe(row, "event")? {
            Some(event) => {
                TimeMark::Event { made_at: Time::from_millis(row.get("made_at")?), event }
            }
            None => TimeMark::Report,
        };
        let empty = DeviceLog { technician: row.get("technician")?, marks: Vec::new() };
        logs.entry(row.get::<_, i64>("device")?).or_insert(empty).marks.push(mark);
        Ok(())
    })?;
    Ok(logs)
}

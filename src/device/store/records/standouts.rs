//! The jobs whose place in the list does not follow from their dates: urgent, called off or unseen.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rusqlite::Connection;

use crate::db::{self, Text};
use crate::device::store::Result;
use crate::work::{AlertKind, Urgency};

/// Jobs are named by their rows' ids.
#[derive(Debug)]
pub(super) struct Standouts {
    urgent: HashMap<i64, Urgency>,
    /// The office's words for the priorities of those jobs.
    pub(super) urgent_priorities: Vec<String>,
    /// Cancelled, taken away, or closed by the office while a timer was in use.
    pub(super) called_off: BTreeSet<i64>,
    /// Those with an alert, and its kind. News of the job itself goes before a message or a ruling.
    pub(super) unseen: BTreeMap<i64, AlertKind>,
    /// The closed jobs that the list must show although no search by date would find them.
    pub(super) to_list: Vec<i64>,
}

impl Standouts {
    pub(super) fn load(db: &Connection) -> Result<Self> {
        let urgent_priorities = urgent_priorities(db)?;
        let urgent = urgent_jobs(db, &urgent_priorities)?;
        let sql = "SELECT id FROM jobs INDEXED BY jobs_called_off
                   WHERE (gone OR status = 'cancelled')
                   UNION ALL
                   SELECT id FROM timers CROSS JOIN jobs ON ref = job WHERE status = 'closed'";
        let called_off = db::rows(db, sql, (), |row| row.get("id"))?.into_iter().collect();

        let mut unseen = BTreeMap::new();
        let mut to_list = Vec::new();
        let sql = "SELECT jobs.id, open, kind FROM alerts CROSS JOIN jobs ON ref = job
                   ORDER BY topic = 'job', alerts.id";
        db::rows(db, sql, (), |row| {
            let id = row.get("id")?;
            let is_first = unseen.insert(id, Text::at(row, "kind")?).is_none();
            if is_first && !row.get::<_, bool>("open")? {
                to_list.push(id);
            }
            Ok(())
        })?;
        Ok(Self { urgent, urgent_priorities, called_off, unseen, to_list })
    }

    /// A job that is not open is never urgent.
    pub(super) fn urgency(&self, job: i64) -> Urgency {
        self.urgent.get(&job).copied().unwrap_or_default()
    }
}

/// An office has few words for priorities, so this steps through the index from one to the next.
fn urgent_priorities(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT priority FROM jobs INDEXED BY jobs_by_priority
               WHERE open AND priority <> '' AND priority > ? ORDER BY priority LIMIT 1";
    let mut urgent = Vec::new();
    let mut word = String::new();
    while let Some(next) = db::one(db, sql, [&word], |row| row.get("priority"))? {
        word = next;
        if Urgency::of(&word).is_urgent() {
            urgent.push(word.clone());
        }
    }
    Ok(urgent)
}

/// It reads the index alone, since a quarter of all jobs may be urgent.
fn urgent_jobs(db: &Connection, priorities: &[String]) -> Result<HashMap<i64, Urgency>> {
    let sql = "SELECT id FROM jobs INDEXED BY jobs_by_priority
               WHERE open AND priority <> '' AND priority = ?";
    let mut jobs = Vec::new();
    for priority in priorities {
        let urgency = Urgency::of(priority);
        jobs.extend(db::rows(db, sql, [priority], |row| Ok((row.get("id")?, urgency)))?);
    }
    Ok(jobs.into_iter().collect())
}

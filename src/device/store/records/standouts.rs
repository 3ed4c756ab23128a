//! The jobs whose place in the list does not follow from their dates: urgent, called off or unseen.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;

use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::work::{AlertKind, Urgency};

/// Jobs are named by their rows' ids.
#[derive(Debug)]
pub(super) struct Standouts {
    urgent: BTreeMap<i64, Urgency>,
    /// Cancelled, taken away, or closed by the office while a timer was in use.
    pub(super) called_off: BTreeSet<i64>,
    /// Those with an alert, and its kind. News of the job itself goes before a message or a ruling.
    pub(super) unseen: BTreeMap<i64, AlertKind>,
    /// The jobs that the list must show although no search by date would find them.
    pub(super) to_list: Vec<i64>,
}

impl Standouts {
    pub(super) fn load(db: &Connection) -> Result<Self> {
        let urgent = urgent_jobs(db)?;
        let sql = "SELECT id FROM jobs INDEXED BY jobs_called_off
                   WHERE (gone OR status = 'cancelled')
                   UNION ALL
                   SELECT id FROM timers CROSS JOIN jobs ON ref = job WHERE status = 'closed'";
        let called_off = db::rows(db, sql, (), |row| row.get("id"))?.into_iter().collect();

        let mut unseen = BTreeMap::new();
        let mut to_list = Vec::from_iter(urgent.keys().copied());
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
        Ok(Self { urgent, called_off, unseen, to_list })
    }

    /// A job that is not open is never urgent.
    pub(super) fn urgency(&self, job: i64) -> Urgency {
        self.urgent.get(&job).copied().unwrap_or_default()
    }
}

/// An office has few words for priorities, so each is read once and its jobs are found by index.
fn urgent_jobs(db: &Connection) -> Result<BTreeMap<i64, Urgency>> {
    let sql = "SELECT DISTINCT priority FROM jobs INDEXED BY jobs_by_priority
               WHERE open AND priority <> ''";
    let words: Vec<String> = db::rows(db, sql, (), |row| row.get("priority"))?;
    let mut urgencies = BTreeMap::from_iter(words.iter().map(|word| (&**word, Urgency::of(word))));
    urgencies.retain(|_, urgency| urgency.is_urgent());

    let sql = "SELECT id, priority FROM jobs INDEXED BY jobs_by_priority
               WHERE open AND priority <> '' AND priority IN (SELECT value FROM json_each(?))";
    let jobs = db::rows(db, sql, [Json(Vec::from_iter(urgencies.keys()))], |row| {
        let urgency = urgencies.get(row.get_ref("priority")?.as_str()?);
        Ok((row.get("id")?, urgency.copied().unwrap_or_default()))
    })?;
    Ok(jobs.into_iter().collect())
}

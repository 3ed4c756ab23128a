//! Finding one job, and gathering all that the terminal knows about it.

use super::{jobs, messages};
use crate::common::JobRef;
use crate::db::{self, Text};
use crate::device::store::alerts::{answers, reading, seen_jobs};
use crate::device::store::hours::job_time;
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::work::timers;
use crate::device::store::{Error, Result, Store, history};
use crate::language::phrase;
use crate::work::JobDetail;

impl Store {
    /// Finds a job by its ref or its number.
    pub fn find_job(&self, name: &str) -> Result<JobRef> {
        let name = name.trim();
        // After a restore the office may give a number again; the job that it still has wins.
        // SQLite would use neither index for an OR that holds a COLLATE.
        let sql = "SELECT ref, gone, number <> ?1 AS case_differs FROM jobs WHERE ref = lower(?1)
                   UNION SELECT ref, gone, number <> ?1 FROM jobs
                   WHERE number = ?1 COLLATE NOCASE AND number <> ''
                   ORDER BY gone, case_differs LIMIT 2";
        let found: Vec<(JobRef, (bool, bool))> = db::rows(&self.db, sql, [name], |row| {
            Ok((Text::at(row, "ref")?, (row.get("gone")?, row.get("case_differs")?)))
        })?;
        match found[..] {
            [] => Err(Error::Unknown(phrase!("what-job"), name.into())),
            [(_, first), (_, second)] if first == second => {
                Err(Error::AmbiguousNumber(name.into()))
            }
            [(job, _), ..] => Ok(job),
        }
    }

    pub fn job(&self, id: JobRef) -> Result<JobDetail> {
        self.read(|db| {
            let stored = jobs::load(db, id)?;
            let outbox = OutboxSnapshot::take(db)?;
            Ok(JobDetail {
                local_status: jobs::local_status(db, id, stored.job.status)?,
                taken_away: stored.taken_away,
                progress: outbox.progress(db, id.into())?,
                has_draft: outbox.has_draft(id),
                completed_by_crew: jobs::is_completed_by_crew(db, &stored.job)?,
                documents: self.documents_in(db, id)?,
                timesheet: timers::timesheet(db, id)?,
                stretches: job_time::in_timer(db, id)?,
                visits: history::read::visits_of(db, id)?,
                crew_time: history::read::crew_time(db, id)?,
                items: outbox.items_of(db, id.into())?,
                conversation: messages::thread(db, &outbox, id)?,
                alerts: reading::of_job(db, id)?,
                is_seen: seen_jobs::is_seen(db, &stored.job)?,
                answer: answers::given(db, &stored.job)?,
                job: stored.job,
            })
        })
    }
}

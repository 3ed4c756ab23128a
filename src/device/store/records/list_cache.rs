//! What one reading of the job list keeps in memory for the next.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Row};

use super::jobs;
use super::standouts::Standouts;
use crate::common::Time;
use crate::common::text::fold;
use crate::db::{self, DataVersion, Json};
use crate::device::store::Result;
use crate::device::store::history::search::NotesIndex;
use crate::device::store::outbox::queue::OPEN;
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::work::Schedule;

/// What one list leaves for the next, which is usually a keystroke later.
#[derive(Debug, Default)]
pub(crate) struct ListCache {
    pub(super) search: SearchIndex,
    pub(super) work: Option<WorkSnapshot>,
}

/// Enough about a job to place it in the list.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) id: i64,
    pub(super) open: bool,
    pub(super) schedule: Option<Schedule>,
}

impl Candidate {
    pub(super) const COLUMNS: &str =
        "open, scheduled_at, scheduled_until, scheduled_on, scheduled_last_day";

    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let schedule = jobs::read_schedule(row)?.schedule();
        Ok(Self { id: row.get("id")?, open: row.get("open")?, schedule })
    }
}

/// The technician's work, as it stands until the store or the day changes.
#[derive(Debug)]
pub(super) struct WorkSnapshot {
    as_of: (DataVersion, Time),
    pub(super) active: ActiveJobs,
    pub(super) outbox: OutboxSnapshot,
    pub(super) standouts: Standouts,
    /// The jobs of [`Standouts::to_list`].
    pub(super) standing_out: Vec<Candidate>,
}

impl WorkSnapshot {
    pub(super) fn renew(old: Option<Self>, db: &Connection, today: Time) -> Result<Self> {
        let as_of = (DataVersion::of(db)?, today);
        match old {
            Some(work) if work.as_of == as_of => Ok(work),
            _ => {
                let standouts = Standouts::load(db)?;
                let sql = format!(
                    "SELECT id, {} FROM jobs WHERE id IN (SELECT value FROM json_each(?))",
                    Candidate::COLUMNS
                );
                Ok(Self {
                    as_of,
                    active: ActiveJobs::load(db, today)?,
                    outbox: OutboxSnapshot::take(db)?,
                    standing_out: db::rows(db, &sql, [Json(&standouts.to_list)], Candidate::read)?,
                    standouts,
                })
            }
        }
    }
}

/// The table `search`, folded and in memory. Each search first reads what has been added to it.
#[derive(Debug, Default)]
pub(super) struct SearchIndex {
    read_to: i64,
    jobs: BTreeMap<i64, (Candidate, Box<str>)>,
    notes: NotesIndex,
}

impl SearchIndex {
    pub(super) fn refresh(&mut self, db: &Connection) -> Result<()> {
        let sql = &format!(
            "SELECT job AS id, n, words, {} FROM search WHERE n > ? ORDER BY n",
            Candidate::COLUMNS
        );
        db::rows(db, sql, [self.read_to], |row| {
            let job = Candidate::read(row)?;
            match row.get_ref("words")?.as_str_or_null()? {
                Some(words) => self.jobs.insert(job.id, (job, fold(words).into())),
                None => self.jobs.remove(&job.id),
            };
            self.read_to = row.get("n")?;
            Ok(())
        })?;
        self.notes.refresh(db)
    }

    pub(super) fn matches(&self, search: &str) -> Vec<Candidate> {
        let search = fold(search);
        let words = search.split_whitespace().map(|word| (word, self.notes.jobs_with(word)));
        let words = Vec::from_iter(words);
        let found = self.jobs.values().filter(|(job, text)| {
            words.iter().all(|(word, noted)| text.contains(word) || noted.contains(job.id))
        });
        found.map(|&(candidate, _)| candidate).collect()
    }
}

/// The jobs that have a draft, a timer, unconfirmed work, or work that was answered today.
#[derive(Debug)]
pub(super) struct ActiveJobs {
    pub(super) jobs: Vec<Candidate>,
    /// Those that are being worked on, and so belong to today whatever their dates.
    pub(super) in_hand: BTreeSet<i64>,
    pub(super) unsent: BTreeSet<i64>,
}

impl ActiveJobs {
    /// Work confirmed today stays active, so that it is seen to turn green. Raising, accepting or
    /// writing about next week's job does not make it today's. Nor does the stopped timer of a
    /// crew's member, which no report need ever empty, once the visit is over.
    fn load(db: &Connection, since: Time) -> Result<Self> {
        let columns = Candidate::COLUMNS;
        let is_work =
            "kind NOT IN ('create_job', 'answer_job', 'add_note', 'correct_site', 'correct_time',
                          'send_copy')";
        let sql = &format!(
            "SELECT j.id, {columns}, max(unsent) AS unsent, max(in_hand) AS in_hand FROM (
                       SELECT job, 1 AS unsent, 1 AS in_hand FROM drafts
                       UNION ALL SELECT record, 1, {is_work} FROM outbox WHERE {OPEN}
                       UNION ALL SELECT record, 0, 1 FROM outbox
                           WHERE answered_at >= ? AND {is_work}
                       UNION ALL SELECT job, 0, 1 FROM timers CROSS JOIN jobs ON ref = job
                           WHERE is_lead IS NOT 0 OR timesheet ->> '$.current[0]' <> 'pause'
                               OR status IN ('travelling', 'in_progress', 'paused')
                   ) CROSS JOIN jobs j ON j.ref = job GROUP BY j.id"
        );
        let mut in_hand = BTreeSet::new();
        let mut unsent = BTreeSet::new();
        let jobs = db::rows(db, sql, [since.millis()], |row| {
            let job = Candidate::read(row)?;
            if row.get("in_hand")? {
                in_hand.insert(job.id);
            }
            if row.get("unsent")? {
                unsent.insert(job.id);
            }
            Ok(job)
        })?;
        Ok(Self { jobs, in_hand, unsent })
    }
}

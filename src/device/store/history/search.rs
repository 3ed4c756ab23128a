//! The notes of earlier visits, folded and in memory, for the search of the job list.

use std::cell::Cell;
use std::collections::HashMap;

use rusqlite::Connection;

use super::version;
use crate::common::text::fold;
use crate::db;
use crate::device::store::Result;

/// Nearly all notes hold a shorter word than this, in bytes, so it is not looked for in them.
const SHORTEST_WORD: usize = 3;

/// Each site's notes. They are read again when the history has changed.
#[derive(Debug, Default)]
pub(crate) struct NotesIndex {
    version: Option<i64>,
    notes: Vec<String>,
    /// The row of each job that has notes, in ascending order, with their place in `notes`.
    places: Vec<(i64, usize)>,
}

impl NotesIndex {
    pub(crate) fn refresh(&mut self, db: &Connection) -> Result<()> {
        let version = Some(version::read(db)?);
        if version == self.version {
            return Ok(());
        }
        let mut notes: Vec<String> = Vec::new();
        let mut sites: HashMap<String, usize> = HashMap::new();
        let sql = "SELECT site, concat_ws(char(10), report ->> 'customer_notes',
                       coalesce(report, brief) ->> 'notes') AS notes
                   FROM visits LEFT JOIN whole_visits ON visit = n";
        db::rows(db, sql, (), |row| {
            let place = *sites.entry(row.get("site")?).or_insert_with(|| {
                notes.push(String::new());
                notes.len() - 1
            });
            notes[place] += &fold(row.get_ref("notes")?.as_str_or_null()?.unwrap_or_default());
            notes[place].push('\n');
            Ok(())
        })?;
        let sql = "SELECT id, site FROM job_histories CROSS JOIN jobs ON ref = job ORDER BY id";
        let jobs = db::rows(db, sql, (), |row| {
            let job: i64 = row.get("id")?;
            Ok(sites.get(row.get_ref("site")?.as_str()?).map(|&place| (job, place)))
        })?;
        *self = Self { version, notes, places: jobs.into_iter().flatten().collect() };
        Ok(())
    }

    /// The jobs whose site's notes hold a folded word.
    pub(crate) fn jobs_with(&self, word: &str) -> JobSet {
        if word.len() < SHORTEST_WORD {
            return JobSet::default();
        }
        let has_word = Vec::from_iter(self.notes.iter().map(|notes| notes.contains(word)));
        let jobs = self.places.iter().filter(|&&(_, place)| has_word[place]).map(|&(job, _)| job);
        JobSet { jobs: jobs.collect(), passed: Cell::new(0) }
    }
}

/// Rows of jobs, to be asked about in ascending order. That costs next to nothing for each.
#[derive(Debug, Default)]
pub(crate) struct JobSet {
    jobs: Vec<i64>,
    /// How many of them are below the row that was last asked about.
    passed: Cell<usize>,
}

impl JobSet {
    pub(crate) fn contains(&self, job: i64) -> bool {
        let below = self.jobs[self.passed.get()..].iter().take_while(|&&row| row < job).count();
        self.passed.set(self.passed.get() + below);
        self.jobs.get(self.passed.get()) == Some(&job)
    }
}

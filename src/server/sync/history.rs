//! The part of a pull that brings earlier visits. It reads the feed a second time, behind the jobs.
//!
//! A site's visits go with the first of a technician's open jobs there, and each later one goes
//! alone. So a device is not sent again what it holds, and the server keeps no list of that.

use std::collections::HashSet;

use rusqlite::{Result, named_params, params};

use crate::common::JobRef;
use crate::db::{Text, exists, one, rows};
use crate::protocol::Changes;
use crate::server::records::feed::{Change, Kind};
use crate::server::records::{catalogue, sites, time, uploads, visits};
use crate::server::storage::database::{Tx, present};
use crate::work::history::WHOLE_VISITS;
use crate::work::{JobHistory, WantedVisit, WholeVisit};

/// The text in a page. Commands and new jobs wait while one arrives, so it is far smaller than a page of jobs.
const PAGE_BYTES: usize = 128 << 10;
/// About what a record takes besides its free text.
const RECORD_BYTES: usize = 250;

/// How far a device has come in this second reading of the feed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct HistoryPosition {
    read: i64,
    /// Until it has first caught up, where the feed ended when it began. What happened before that
    /// comes with its jobs.
    began: i64,
}

impl HistoryPosition {
    /// That of a device that has caught up at `seq`.
    pub(super) fn at(seq: i64) -> Self {
        Self { read: seq, began: 0 }
    }

    /// That of a device that first asks for history when the feed ends at `seq`.
    pub(super) fn beginning_at(seq: i64) -> Self {
        Self { read: 0, began: seq }
    }

    /// Reads its part of a cursor that was made at `seq`.
    pub(super) fn parse(text: &str, seq: i64) -> Option<Self> {
        if text.is_empty() {
            return Some(Self::at(seq));
        }
        let (read, began) = text.split_once('.')?;
        let number = |digits| i64::from_str_radix(digits, 16).ok();
        Some(Self { read: number(read)?, began: number(began)? })
    }

    /// Its part of a cursor that is made at `seq`, which is empty once it has caught up.
    pub(super) fn text(self, seq: i64) -> String {
        if self == Self::at(seq) {
            String::new()
        } else {
            format!("{:x}.{:x}", self.read, self.began)
        }
    }
}

/// Adds one page of history to a reply.
pub(super) struct HistoryPull<'a> {
    tx: &'a Tx<'a>,
    technician: i64,
    changes: &'a mut Changes,
    bytes: usize,
    jobs_sent: HashSet<i64>,
    visits_sent: HashSet<i64>,
}

/// As much of a job as its history depends on.
struct JobAtSite {
    n: i64,
    id: JobRef,
    site: i64,
    asset: String,
}

impl<'a> HistoryPull<'a> {
    pub(super) fn new(tx: &'a Tx<'a>, technician: i64, changes: &'a mut Changes) -> Self {
        let jobs_sent = HashSet::new();
        Self { tx, technician, changes, bytes: 0, jobs_sent, visits_sent: HashSet::new() }
    }

    /// Adds at most `limit` entries. If others wait, it gives the position to go on from.
    pub(super) fn page(
        mut self,
        from: HistoryPosition,
        limit: usize,
    ) -> Result<Option<HistoryPosition>> {
        let mut read = from.read;
        for (count, change) in self.waiting(from, limit + 1)?.into_iter().enumerate() {
            if count == limit || self.bytes > PAGE_BYTES {
                return Ok(Some(HistoryPosition { read, ..from }));
            }
            if change.kind == Kind::History {
                self.add_new_visit(change)?;
            } else {
                let job = self.add_job(change.record)?;
                if change.kind == Kind::Job {
                    self.add_earlier_visits(&job, change.seq)?;
                }
            }
            read = change.seq;
        }
        Ok(None)
    }

    /// Jobs that have no history are passed over here, so that they cost no further request. One
    /// that has been moved may have left a site that had some.
    fn waiting(&self, from: HistoryPosition, count: usize) -> Result<Vec<Change>> {
        let sql = "SELECT seq, kind, record FROM feed
                   WHERE technician = :technician AND seq > :read AND CASE kind
                       WHEN :history THEN seq > :began
                       WHEN :crew_time THEN seq > :began AND EXISTS (
                           SELECT 1 FROM assignments WHERE job = record AND technician = :technician)
                       WHEN :job THEN EXISTS (
                           SELECT 1 FROM jobs WHERE n = record AND finished_at IS NULL
                               AND (was_moved
                                    OR EXISTS (SELECT 1 FROM reports WHERE site = jobs.site)
                                    OR EXISTS (SELECT 1 FROM reports WHERE job = jobs.n)
                                    OR EXISTS (SELECT 1 FROM events WHERE job = jobs.n))
                               AND EXISTS (SELECT 1 FROM assignments
                                           WHERE job = jobs.n AND technician = :technician))
                   END
                   ORDER BY seq LIMIT :count";
        let values = named_params! {
            ":technician": self.technician,
            ":read": from.read,
            ":began": from.began,
            ":history": Kind::History,
            ":crew_time": Kind::CrewTime,
            ":job": Kind::Job,
            ":count": count,
        };
        rows(self.tx, sql, values, Change::read)
    }

    fn add_job(&mut self, n: i64) -> Result<JobAtSite> {
        let sql = "SELECT ref, site, asset FROM jobs WHERE n = ?";
        let job = present(one(self.tx, sql, [n], |row| {
            let id = Text::at(row, "ref")?;
            Ok(JobAtSite { n, id, site: row.get("site")?, asset: row.get("asset")? })
        })?)?;
        if self.jobs_sent.insert(n) {
            let crew_time = time::of_others(self.tx, n, self.technician)?;
            self.bytes += RECORD_BYTES / 2 * (1 + crew_time.len());
            let site = sites::name(job.site);
            self.changes.job_histories.push(JobHistory { job: job.id, site, crew_time });
        }
        Ok(job)
    }

    /// The visits of a job that the feed has at `seq`, less those that came with an earlier job.
    fn add_earlier_visits(&mut self, job: &JobAtSite, seq: i64) -> Result<()> {
        let mut ranks = visits::latest_on_job(self.tx, job.n)?;
        if !self.has_job_before(seq, job.site, None)? {
            ranks.extend(visits::latest_at_site(self.tx, job.site)?);
        }
        if !self.has_job_before(seq, job.site, Some(&job.asset))? {
            ranks.extend(visits::latest_on_asset(self.tx, job.site, &job.asset)?);
        }
        ranks.sort_unstable();
        for rank in ranks {
            if !self.visits_sent.contains(&rank.command)
                && let Some(visit) = visits::get(self.tx, rank.command)?
            {
                self.add_visit(rank.command, visit);
            }
        }
        Ok(())
    }

    /// Whether the device was sent an open job at this site, and on this asset if one is given,
    /// before `seq`. Any change to a job moves it in the feed, so it has been there ever since.
    fn has_job_before(&self, seq: i64, site: i64, asset: Option<&str>) -> Result<bool> {
        let sql = format!(
            "SELECT 1 FROM jobs CROSS JOIN assignments ON job = n
             CROSS JOIN feed ON kind = ?1 AND record = n AND feed.technician = ?2
             WHERE site = ?3 AND finished_at IS NULL AND assignments.technician = ?2 AND seq < ?4
                 AND {}",
            if asset.is_some() { "asset = ?5" } else { "?5 IS NULL" }
        );
        exists(self.tx, &sql, params![Kind::Job, self.technician, site, seq, asset])
    }

    fn add_new_visit(&mut self, change: Change) -> Result<()> {
        let Some(visit) = visits::get(self.tx, change.record)? else { return Ok(()) };
        let sql = "SELECT 1 FROM assignments CROSS JOIN jobs ON n = job
                   WHERE job = ?1 AND technician = ?2 AND (finished_at IS NULL OR ?2 != ?3)";
        let is_on_their_job = exists(self.tx, sql, [visit.job, self.technician, visit.technician])?;
        if is_on_their_job {
            self.add_job(visit.job)?;
        } else if !self.has_job_before(change.seq, visit.site, None)? {
            return Ok(());
        }
        // Until a site has had a visit, the device has not been told which of its jobs are there.
        let sql = "SELECT 1 FROM reports WHERE site = ? AND command < ?";
        if !exists(self.tx, sql, [visit.site, change.record])? {
            for job in visits::open_jobs_at(self.tx, self.technician, visit.site)? {
                self.add_job(job)?;
            }
        }
        self.add_visit(change.record, visit);
        Ok(())
    }

    fn add_visit(&mut self, command: i64, visit: visits::StoredVisit) {
        if self.visits_sent.insert(command) {
            self.bytes += RECORD_BYTES + visit.summary.brief.notes.len();
            self.changes.visits.push(visit.summary);
        }
    }
}

/// Those of the wanted visits that the technician may read, as many as fit in a page.
pub(super) fn whole_visits(
    tx: &Tx<'_>,
    technician: i64,
    wanted: &[WantedVisit],
) -> Result<Vec<WholeVisit>> {
    let mut given = Vec::new();
    let mut bytes = 0;
    for want in wanted.iter().take(WHOLE_VISITS) {
        let Some(visit) = visits::readable(tx, technician, want.id)? else { continue };
        let form = visit.report.form.as_ref().filter(|_| want.with_form);
        let form = form.map(|id| catalogue::form_version(tx, id)).transpose()?.flatten();
        let whole = WholeVisit {
            id: want.id,
            version: visit.summary.version,
            files: uploads::kept(tx, visit.technician, &visit.report.files)?,
            form: form.map(|form| (*form).clone()),
            report: visit.report,
        };
        bytes += serde_json::to_vec(&whole).map_or(0, |json| json.len());
        given.push(whole);
        if bytes > PAGE_BYTES {
            break;
        }
    }
    Ok(given)
}

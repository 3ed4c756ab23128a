//! The job list: urgent work and today first, and as quick for a hundred thousand jobs as for ten.
//!
//! Candidates come from the date index, or from the search index when there is a search. One
//! ranking orders them, and only the rows that are shown are read in full.

use std::cmp::Reverse;
use std::ops::Range;

use rusqlite::{Connection, named_params};

use super::jobs;
use super::list_cache::{Candidate, ListCache, WorkSnapshot};
use crate::common::Time;
use crate::db::{self, Text};
use crate::device::store::alerts::answers;
use crate::device::store::connection::enlarge_page_cache;
use crate::device::store::{Result, Store, connection};
use crate::work::{JobFilter, JobPage, JobQuery, JobRow, Section, Urgency};

/// A job's place in the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    section: Section,
    urgency: Reverse<Urgency>,
    /// These two are negative where the latest comes first.
    date: i64,
    row: i64,
}

impl Store {
    /// An empty search lists all, and gets the index ready for the letters that will follow.
    pub fn jobs(&mut self, query: &JobQuery) -> Result<JobPage> {
        enlarge_page_cache(&self.db)?;
        let db = &connection::snapshot(&self.db)?;
        let ListCache { search: index, work } = &mut self.lists;
        if query.search.is_some() {
            index.refresh(db)?;
        }
        let renewed = WorkSnapshot::renew(work.take(), db, query.today.start)?;
        let work = &*work.insert(renewed);
        let candidates = match &query.search {
            Some(search) if !search.is_empty() => index.matches(search),
            _ => by_date(db, query, work)?,
        };
        let mut ranks: Vec<Rank> =
            candidates.into_iter().filter_map(|job| rank(job, query, work)).collect();
        let more = ranks.len() > query.limit;
        if more {
            ranks.select_nth_unstable(query.limit);
            ranks.truncate(query.limit);
        }
        ranks.sort_unstable();
        let rows = ranks.into_iter().filter_map(|rank| job_row(db, work, rank).transpose());
        Ok(JobPage { rows: rows.collect::<Result<_>>()?, more })
    }
}

/// The head of each section, which between them hold the head of the list.
fn by_date(db: &Connection, query: &JobQuery, work: &WorkSnapshot) -> Result<Vec<Candidate>> {
    const HEADS: [&str; 12] = [
        // With a time.
        "open = 1 AND scheduled_on IS NULL AND scheduled_at >= :start ORDER BY scheduled_at, id",
        "open = 1 AND scheduled_on IS NULL AND scheduled_at < :start
         ORDER BY scheduled_at DESC, id DESC",
        "open = 0 AND scheduled_on IS NULL AND scheduled_at >= :start AND scheduled_at < :end
         ORDER BY scheduled_at, id",
        "open = 0 AND scheduled_on IS NULL AND scheduled_at IS NOT NULL
         ORDER BY scheduled_at DESC, id DESC",
        // With a day.
        "open = 1 AND scheduled_on >= :today ORDER BY scheduled_on, scheduled_at, id",
        "open = 1 AND scheduled_on < :today ORDER BY scheduled_on DESC, scheduled_at DESC, id DESC",
        "open = 0 AND scheduled_on = :today ORDER BY scheduled_at, id",
        "open = 0 AND scheduled_on IS NOT NULL
         ORDER BY scheduled_on DESC, scheduled_at DESC, id DESC",
        // Begun before today, and not over.
        "scheduled_until > :start AND scheduled_at < :start ORDER BY scheduled_at, id",
        "scheduled_last_day >= :today AND scheduled_on < :today ORDER BY scheduled_on, id",
        // With no date.
        "open = 1 AND scheduled_on IS NULL AND scheduled_at IS NULL ORDER BY id",
        "open = 0 AND scheduled_on IS NULL AND scheduled_at IS NULL ORDER BY id DESC",
    ];
    let columns = Candidate::COLUMNS;
    let head = |tail| {
        format!(
            "SELECT id, {columns} FROM (SELECT id, {columns} FROM jobs WHERE {tail} LIMIT :limit)"
        )
    };
    let limit = query.limit.saturating_add(work.active.jobs.len() + 1);
    let limit = i64::try_from(limit).unwrap_or(i64::MAX);
    let params = named_params! {
        ":start": query.today.start.millis(),
        ":end": query.today.end.millis(),
        ":today": Text(query.today.start.date(&query.zone)),
        ":limit": limit,
    };
    let mut jobs = db::rows(db, &HEADS.map(head).join(" UNION "), params, Candidate::read)?;
    for priority in &work.standouts.urgent_priorities {
        jobs.extend(first_of_priority(db, priority, limit)?);
    }
    jobs.extend(work.active.jobs.iter().chain(&work.standing_out));
    jobs.sort_unstable_by_key(|job| job.id);
    jobs.dedup_by_key(|job| job.id);
    Ok(jobs)
}

/// The earliest open jobs of one priority: those with a time or no date, and those with a day.
fn first_of_priority(db: &Connection, priority: &str, limit: i64) -> Result<Vec<Candidate>> {
    let mut jobs = Vec::new();
    for dated in ["scheduled_on IS NULL", "scheduled_on IS NOT NULL"] {
        let sql = format!(
            "SELECT id, {} FROM jobs INDEXED BY jobs_by_priority
             WHERE open AND priority <> '' AND priority = ? AND {dated}
             ORDER BY scheduled_on, scheduled_at, id LIMIT ?",
            Candidate::COLUMNS
        );
        jobs.extend(db::rows(db, &sql, (priority, limit), Candidate::read)?);
    }
    Ok(jobs)
}

/// `None` if the filter leaves the job out.
fn rank(job: Candidate, query: &JobQuery, work: &WorkSnapshot) -> Option<Rank> {
    let span = job.schedule.map(|schedule| schedule.span(&query.zone));
    let urgency = work.standouts.urgency(job.id);
    let section = section(job, urgency, span.as_ref(), query, work);
    let is_unsent = || work.active.unsent.contains(&job.id);
    let wanted = match query.filter {
        JobFilter::Current => {
            section != Section::Done || is_unsent() || work.standouts.unseen.contains_key(&job.id)
        }
        JobFilter::Today => matches!(section, Section::Urgent | Section::Today),
        JobFilter::Unsent => is_unsent(),
        JobFilter::Done => section == Section::Done,
        JobFilter::All => true,
    };
    // What lies behind is listed latest first.
    let sign = if matches!(section, Section::Overdue | Section::Done) { -1 } else { 1 };
    // Urgent work with no date is for now.
    let undated = if section == Section::Urgent { i64::MIN } else { i64::MAX };
    wanted.then(|| Rank {
        section,
        urgency: Reverse(urgency),
        date: span.map_or(undated, |span| sign * span.start.millis()),
        row: sign * job.id,
    })
}

fn section(
    job: Candidate,
    urgency: Urgency,
    span: Option<&Range<Time>>,
    query: &JobQuery,
    work: &WorkSnapshot,
) -> Section {
    let WorkSnapshot { active, standouts, .. } = work;
    if !job.open && (query.filter == JobFilter::Done || standouts.called_off.contains(&job.id)) {
        return Section::Done;
    }
    if urgency.is_urgent() {
        return Section::Urgent;
    }
    let today = &query.today;
    let is_today = |span: &Range<Time>| today.contains(&span.start) || span.contains(&today.start);
    if active.in_hand.contains(&job.id) || span.is_some_and(is_today) {
        return Section::Today;
    }
    if !job.open {
        return Section::Done;
    }
    match span {
        Some(span) if span.start < today.start => Section::Overdue,
        Some(_) => Section::Upcoming,
        None => Section::Unscheduled,
    }
}

fn job_row(db: &Connection, work: &WorkSnapshot, rank: Rank) -> Result<Option<JobRow>> {
    let row_id = rank.row.abs();
    let sql = "SELECT ref FROM jobs WHERE id = ?";
    let Some(id) = db::one(db, sql, [row_id], |row| Text::at(row, "ref"))? else {
        return Ok(None);
    };
    let jobs::StoredJob { job, taken_away, .. } = jobs::load(db, id)?;
    let schedule = job.schedule();
    let answer = answers::given(db, &job)?.filter(|given| given.is_confirmed);
    let contact = job.contact.map(|contact| contact.details).unwrap_or_default();
    Ok(Some(JobRow {
        id,
        section: rank.section,
        urgency: rank.urgency.0,
        news: work.standouts.unseen.get(&row_id).copied(),
        answer: answer.map(|given| given.answer.answer),
        local_status: jobs::local_status(db, id, job.status)?,
        progress: work.outbox.progress(db, id.into())?,
        taken_away,
        schedule,
        customer: contact.name,
        phone: contact.phone,
        email: contact.email,
        number: job.number,
        title: job.title,
        address: job.address,
        asset: job.asset,
        priority: job.priority,
        duration_minutes: job.duration_minutes,
        crew: job.crew,
        is_lead: job.is_lead,
        status: job.status,
    }))
}

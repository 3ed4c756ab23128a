//! What a new visit's report can take from the visit before it.

use rusqlite::Connection;

use super::versions;
use crate::device::store::history::read::{content, visits_of};
use crate::device::store::records::{catalogue, jobs};
use crate::device::store::{Result, Store};
use crate::forms::{Answers, AssetRow, Form};
use crate::work::{Draft, LastVisit, Relation, Report};

impl Store {
    /// The latest visit to a draft's job, if the draft is a report of its own on a later one.
    pub fn last_visit(&self, draft: &Draft) -> Result<Option<LastVisit>> {
        if draft.follows().is_some() {
            return Ok(None);
        }
        self.read(|db| {
            let form = catalogue::form(db, draft.form.as_ref())?;
            let visits = [own_visit(db, draft, &form)?, visit_in_history(db, draft, &form)?];
            // History may not have the technician's own report yet, or not its latest version.
            let latest = visits.into_iter().flatten().max_by_key(|it| (it.at, it.own.is_some()));
            Ok(latest.map(|visit| on_same_assets(visit, draft, &form)))
        })
    }
}

/// The job's list of assets may have changed since, so each takes the answers under its own name.
fn on_same_assets(visit: LastVisit, draft: &Draft, form: &Form) -> LastVisit {
    if !form.is_for_each_asset() || visit.answers.is_empty() {
        return visit;
    }
    let answers = AssetRow::answers_for(&AssetRow::all_in(&draft.answers), &visit.answers);
    LastVisit { answers, ..visit }
}

fn own_visit(db: &Connection, draft: &Draft, form: &Form) -> Result<Option<LastVisit>> {
    let Some(report) = versions::latest_on(db, draft.job)? else { return Ok(None) };
    let Some(current) = versions::current(db, report)? else { return Ok(None) };
    let old_form = catalogue::form(db, current.report.form.as_ref()).ok();
    Ok(Some(LastVisit {
        at: current.reported_at,
        own: Some(report),
        answers: old_form.map(|old| reusable(&current.report, &old, form)).unwrap_or_default(),
    }))
}

/// A report by another of the crew on a job that is finished is of the same visit.
fn visit_in_history(db: &Connection, draft: &Draft, form: &Form) -> Result<Option<LastVisit>> {
    let job = jobs::load(db, draft.job)?.job;
    let latest = visits_of(db, job.id)?.into_iter().find(|row| row.relation == Relation::Job);
    let Some(row) = latest.filter(|_| job.status.is_open()) else { return Ok(None) };
    let Some(held) = content(db, row.visit.key)? else { return Ok(None) };
    let answers = reusable(&held.report, &held.form, form);
    Ok((!answers.is_empty()).then_some(LastVisit { at: row.visit.brief.at, own: None, answers }))
}

fn reusable(report: &Report, old: &Form, new: &Form) -> Answers {
    if old.name == new.name { new.starting_from(&report.answers) } else { Answers::new() }
}

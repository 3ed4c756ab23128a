//! Checking a sheet against one snapshot of the server, before anything is written.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, Result};

use super::fields::is_over;
use super::importer::Importer;
use super::lineage::{Predecessor, SheetFingerprint};
use super::options::ImportOptions;
use super::summary::{ImportSummary, JobChanges};
use super::update::Update;
use crate::common::text::quoted;
use crate::language::{Phrase, phrase};
use crate::server::records::catalogue;
use crate::server::records::roster::Roster;
use crate::work::{BadRow, ImportedJob, JobStatus};

/// What a sheet would do.
#[derive(Debug)]
pub struct JobPlan<'a> {
    /// The rows that cannot be imported. Applying the plan leaves them out.
    pub bad: Vec<BadRow>,
    pub(super) rows: Vec<PlannedRow<'a>>,
    /// The technicians to create.
    pub(super) technicians: Vec<String>,
    pub(super) orders: &'a [ImportedJob],
    pub(super) options: &'a ImportOptions,
    pub(super) sheet: SheetFingerprint,
    pub(super) predecessor: Predecessor,
}

#[derive(Debug)]
pub(super) struct PlannedRow<'a> {
    pub(super) order: &'a ImportedJob,
    pub(super) outcome: RowOutcome,
    pub(super) needs_writing: bool,
    /// The technicians to whom it gives work that they do not have yet.
    pub(super) given_to: Vec<i64>,
    /// Why it cannot be imported, apart from its technicians.
    pub(super) faults: Vec<BadRow>,
}

#[derive(Debug)]
pub(super) enum RowOutcome {
    New,
    Known(JobChanges),
    /// There is no such job, and its row says that there is nothing to do.
    Over,
}

impl<'a> JobPlan<'a> {
    pub(super) fn make(
        db: &Connection,
        sheet: SheetFingerprint,
        orders: &'a [ImportedJob],
        options: &'a ImportOptions,
    ) -> Result<Self> {
        let predecessor = sheet.predecessor(db)?;
        let mut importer = Importer::new(Roster::load(db)?, options, orders, predecessor.as_of);
        let mut firsts = HashMap::<&str, &ImportedJob>::with_capacity(orders.len());
        let mut rows = Vec::with_capacity(orders.len());
        for order in orders {
            let first = *firsts.entry(&order.number).or_insert(order);
            rows.push(if order.number.trim().is_empty() {
                PlannedRow::left_out(order, phrase!("sheet-number-empty"), Phrase::EMPTY)
            } else if !std::ptr::eq(first, order) {
                PlannedRow::repeat_of(first, order)
            } else if let Some(job) = importer.find(db, order)? {
                PlannedRow::for_update(db, order, &importer.update_from_sheet(db, job, order)?)?
            } else if is_over(order) {
                let needs_writing = importer.version_without_job(db, order)?.is_some();
                PlannedRow { needs_writing, ..PlannedRow::over(order) }
            } else {
                PlannedRow::for_new_job(db, order, &mut importer.roster)?
            });
        }
        let bad = check_technicians(&mut rows, &importer.roster, options);
        let technicians = newcomers(&rows, &importer.roster);
        Ok(Self { bad, rows, technicians, orders, options, sheet, predecessor })
    }

    /// What its good rows come to.
    pub fn forecast(self) -> ImportSummary {
        let mut imported =
            ImportSummary { technicians: self.technicians, ..ImportSummary::default() };
        for row in self.rows {
            match row.outcome {
                RowOutcome::Over => imported.finished += 1,
                RowOutcome::New => {
                    imported.created += 1;
                    imported.unassigned += usize::from(row.given_to.is_empty());
                    imported.new_jobs.push(row.order.number.clone());
                }
                RowOutcome::Known(job) => {
                    if job.changes.is_empty() {
                        imported.unchanged += 1;
                    } else {
                        imported.updated += 1;
                    }
                    if !job.changes.is_empty() || job.notice.is_some() || !job.kept.is_empty() {
                        imported.jobs.push(job);
                    }
                }
            }
        }
        imported
    }
}

impl<'a> PlannedRow<'a> {
    fn over(order: &'a ImportedJob) -> Self {
        let outcome = RowOutcome::Over;
        Self { order, outcome, needs_writing: false, given_to: Vec::new(), faults: Vec::new() }
    }

    /// A row that is bad, unless there is nothing to do for it anyway.
    fn left_out(order: &'a ImportedJob, cause: Phrase, detail: Phrase) -> Self {
        let mut row = Self::over(order);
        if !is_over(order) {
            row.refuse(cause, detail);
        }
        row
    }

    fn repeat_of(first: &ImportedJob, order: &'a ImportedJob) -> Self {
        let mut row = Self::over(order);
        if !(is_over(first) && is_over(order)) {
            let detail =
                phrase!("sheet-job-also-on", number = quoted(&order.number), line = first.line);
            row.refuse(phrase!("sheet-number-twice"), detail);
        }
        row
    }

    pub(super) fn for_new_job(
        db: &Connection,
        order: &'a ImportedJob,
        roster: &mut Roster,
    ) -> Result<Self> {
        let given_to = roster.crew(order.technicians.as_deref().unwrap_or_default());
        let mut row =
            Self { outcome: RowOutcome::New, needs_writing: true, given_to, ..Self::over(order) };
        if order.title.trim().is_empty() {
            row.refuse(phrase!("sheet-title-empty"), Phrase::EMPTY);
        }
        row.check_form(db, order)?;
        Ok(row)
    }

    pub(super) fn for_update(
        db: &Connection,
        order: &'a ImportedJob,
        update: &Update,
    ) -> Result<Self> {
        let Update { old, new, .. } = update;
        let is_sent_again = new.status == JobStatus::Scheduled && old.status != new.status;
        let mut given_to = new.crew.clone();
        given_to.retain(|&technician| is_sent_again || !old.is_of(technician));
        let mut row = Self {
            outcome: RowOutcome::Known(update.summary.clone()),
            needs_writing: update.needs_writing(),
            given_to,
            ..Self::over(order)
        };
        row.check_form(db, &update.applied)?;
        Ok(row)
    }

    fn check_form(&mut self, db: &Connection, news: &ImportedJob) -> Result<()> {
        if let Some(form) = news.form.as_ref().filter(|name| !name.is_empty())
            && !catalogue::has_form(db, form)?
        {
            let cause = phrase!("sheet-unknown-form", form = quoted(form));
            self.refuse(cause, Phrase::EMPTY);
        }
        Ok(())
    }

    fn refuse(&mut self, cause: Phrase, detail: Phrase) {
        self.faults.push(BadRow { line: self.order.line, cause, detail });
    }
}

/// Refuses work for a suspended technician or a name that seems mistyped. Then it takes every bad
/// row out of `rows`, and gives their faults.
pub(super) fn check_technicians(
    rows: &mut Vec<PlannedRow<'_>>,
    roster: &Roster,
    options: &ImportOptions,
) -> Vec<BadRow> {
    let mut uses = HashMap::new();
    for &technician in rows.iter().flat_map(|row| &row.given_to) {
        *uses.entry(technician).or_default() += 1;
    }
    let objections = roster.objections(&uses, &options.new_technicians);
    let mut bad = Vec::new();
    rows.retain_mut(|row| {
        for cause in row.given_to.clone().iter().filter_map(|it| objections.get(it)) {
            row.refuse(cause.clone(), Phrase::EMPTY);
        }
        let is_good = row.faults.is_empty();
        bad.append(&mut row.faults);
        is_good
    });
    bad
}

/// The names of the technicians whom these rows need and the server lacks, in the sheet's order.
pub(super) fn newcomers(rows: &[PlannedRow<'_>], roster: &Roster) -> Vec<String> {
    let mut seen = HashSet::new();
    let named = rows.iter().flat_map(|row| &row.given_to).copied();
    let new: Vec<_> = named.filter(|&it| Roster::is_newcomer(it) && seen.insert(it)).collect();
    roster.names(&new)
}

//! Adding and editing one job, with the checks that a sheet's row gets.

use super::fields::{given, is_over};
use super::importer::Importer;
use super::options::ImportOptions;
use super::plan::{PlannedRow, check_technicians, newcomers};
use super::summary::ImportSummary;
use crate::common::Now;
use crate::common::text::quoted;
use crate::language::phrase;
use crate::server::admin::lookup::job_to_change;
use crate::server::records::roster::Roster;
use crate::server::records::technicians::create_technician;
use crate::server::records::{identifiers, jobs};
use crate::server::storage::database::Tx;
use crate::server::{Database, Error};
use crate::work::ImportedJob;

impl Database {
    /// Creates a job. If the order has no number, the server invents one.
    pub fn add_job(
        &mut self,
        now: &Now,
        mut order: ImportedJob,
        options: &ImportOptions,
    ) -> Result<ImportSummary, Error> {
        if is_over(&order) {
            return Err(Error::Refused("a new job cannot be finished or cancelled".into()));
        }
        self.write(now, |tx| {
            if order.number.trim().is_empty() {
                order.number = identifiers::new_number(tx, "J", now.id())?;
            } else if jobs::by_number(tx, &order.number)?.is_some() {
                let number = &order.number;
                let message = phrase!("office-job-exists", number = quoted(number));
                return Err(Error::Refused(message));
            }
            let mut roster = Roster::load(tx)?;
            let row = PlannedRow::for_new_job(tx, &order, &mut roster)?;
            let unassigned = usize::from(row.given_to.is_empty());
            let technicians = admit(tx, row, &roster, options)?;
            Importer::new(Roster::load(tx)?, options, &[], None).create(tx, &order)?;
            // A job with no technician is in no feed, but it is a change all the same.
            tx.next_seq()?;
            let new_jobs = vec![order.number.clone()];
            Ok(ImportSummary {
                created: 1,
                unassigned,
                new_jobs,
                technicians,
                ..ImportSummary::default()
            })
        })
    }

    /// Sets the fields that `edits` gives. The result lists the job even if nothing has changed.
    pub fn edit_job(
        &mut self,
        now: &Now,
        name: &str,
        edits: &ImportedJob,
        options: &ImportOptions,
    ) -> Result<ImportSummary, Error> {
        self.write(now, |tx| {
            let job = job_to_change(tx, name)?;
            if !edits.number.is_empty() && edits.number != job.number {
                let message = "a job keeps its number, by which sheets and terminals know it";
                return Err(Error::Refused(message.into()));
            }
            if given(edits).is_empty() {
                return Err(Error::Refused(
                    "give a field to change, such as --scheduled-at".into(),
                ));
            }
            let mut importer = Importer::new(Roster::load(tx)?, options, &[], None);
            let rehearsal = importer.update_by_hand(tx, job.clone(), edits)?;
            let row = PlannedRow::for_update(tx, edits, &rehearsal)?;
            let technicians = admit(tx, row, &importer.roster, options)?;

            // New technicians have their row numbers only now.
            importer.roster = Roster::load(tx)?;
            let update = importer.update_by_hand(tx, job, edits)?;
            let changes = importer.store(tx, update, None)?;
            tx.next_seq()?;
            let updated = usize::from(!changes.changes.is_empty());
            Ok(ImportSummary {
                updated,
                technicians,
                jobs: vec![changes],
                ..ImportSummary::default()
            })
        })
    }
}

/// Refuses a bad order. Otherwise it creates the technicians who are new, and names them.
fn admit(
    tx: &Tx<'_>,
    row: PlannedRow<'_>,
    roster: &Roster,
    options: &ImportOptions,
) -> Result<Vec<String>, Error> {
    let mut rows = vec![row];
    if let Some(bad) = check_technicians(&mut rows, roster, options).into_iter().next() {
        return Err(Error::Refused(bad.cause));
    }
    let names = newcomers(&rows, roster);
    names.iter().try_for_each(|name| create_technician(tx, name))?;
    Ok(names)
}

//! Importing a whole job sheet: planning it, and then writing it in short turns.

use super::fields;
use super::importer::Importer;
use super::lineage::SheetFingerprint;
use super::options::{ImportMode, ImportOptions};
use super::plan::{JobPlan, RowOutcome};
use super::summary::ImportSummary;
use crate::common::Now;
use crate::server::records::roster::Roster;
use crate::server::records::technicians::create_technician;
use crate::server::{Database, Error};
use crate::work::{BadRow, ImportedJob};

impl Database {
    /// Imports orders with the default options, unless one of them is bad.
    pub fn import_jobs(
        &mut self,
        now: &Now,
        orders: &[ImportedJob],
    ) -> Result<ImportSummary, Error> {
        self.import_job_rows(
            now,
            orders,
            Vec::new(),
            &ImportOptions::default(),
            ImportMode::default(),
        )
    }

    /// Imports the rows of a job sheet. `bad` has the faults that were found in reading it.
    pub fn import_job_rows(
        &mut self,
        now: &Now,
        orders: &[ImportedJob],
        mut bad: Vec<BadRow>,
        options: &ImportOptions,
        mode: ImportMode,
    ) -> Result<ImportSummary, Error> {
        let mut plan = self.plan_jobs(orders, options)?;
        bad.append(&mut plan.bad);
        mode.check(&bad, plan.rows.len())?;
        let imported = if mode.dry_run { plan.forecast() } else { self.apply_jobs(now, plan)? };
        Ok(ImportSummary { skipped: bad, ..imported })
    }

    /// Finds what a sheet would do, without holding up anyone who writes.
    pub fn plan_jobs<'a>(
        &self,
        orders: &'a [ImportedJob],
        options: &'a ImportOptions,
    ) -> Result<JobPlan<'a>, Error> {
        let sheet = SheetFingerprint::of(&options.sheet, orders);
        self.read(|db| Ok(JobPlan::make(db, sheet, orders, options)?))
    }

    /// Imports the good rows of a plan.
    pub fn apply_jobs(&mut self, now: &Now, mut plan: JobPlan<'_>) -> Result<ImportSummary, Error> {
        let import = self.write(now, |tx| plan.sheet.begin(tx))?;
        self.write_in_turns(now, &plan.technicians, |tx, name| Ok(create_technician(tx, name)?))?;

        let roster = self.read(|db| Ok(Roster::load(db)?))?;
        let mut importer = Importer::new(roster, plan.options, plan.orders, plan.predecessor.as_of);
        let to_write = plan.rows.iter_mut().filter(|row| row.needs_writing);
        self.write_in_turns(now, to_write, |tx, row| {
            let order = row.order;
            if let Some(job) = importer.find(tx, order)? {
                let update = importer.update_from_sheet(tx, job, order)?;
                row.outcome = RowOutcome::Known(importer.store(tx, update, Some(import))?);
                return Ok(());
            }
            if let Some(version) = importer.version_without_job(tx, order)? {
                version.save(tx, &order.number, import)?;
            }
            if !fields::is_over(order) {
                importer.create(tx, order)?;
                row.outcome = RowOutcome::New;
            }
            Ok(())
        })?;

        self.write(now, |tx| plan.sheet.finish(tx, import, plan.predecessor))?;
        Ok(plan.forecast())
    }
}

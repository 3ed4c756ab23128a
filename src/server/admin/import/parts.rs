//! Replacing the parts catalogue with a sheet. Devices hear only of the differences.

use super::options::ImportMode;
use super::summary::ImportSummary;
use crate::common::Now;
use crate::server::records::catalogue::{self, store_part};
use crate::server::{Database, Error};
use crate::work::{BadRow, CataloguePart};

impl Database {
    /// Makes `parts` the whole catalogue.
    pub fn import_parts(
        &mut self,
        now: &Now,
        parts: &[CataloguePart],
    ) -> Result<ImportSummary, Error> {
        self.import_part_rows(now, parts, Vec::new(), ImportMode::default())
    }

    /// The same for a sheet of which some rows may have been `skipped`.
    pub(in crate::server) fn import_part_rows(
        &mut self,
        now: &Now,
        parts: &[CataloguePart],
        skipped: Vec<BadRow>,
        mode: ImportMode,
    ) -> Result<ImportSummary, Error> {
        let mut imported = ImportSummary { skipped, ..ImportSummary::default() };
        let mut not_in_sheet = catalogue::parts(&self.db)?;
        let mut to_store = Vec::new();
        for part in parts {
            match not_in_sheet.remove(&part.sku) {
                Some(old) if old == *part => {
                    imported.unchanged += 1;
                    continue;
                }
                Some(_) => imported.updated += 1,
                None => imported.created += 1,
            }
            to_store.push(part);
        }
        if !imported.skipped.is_empty() {
            imported.kept_missing_parts = !not_in_sheet.is_empty();
            not_in_sheet.clear();
        }
        imported.removed = not_in_sheet.len();

        if !mode.dry_run {
            self.write_in_turns(now, to_store, |tx, part| {
                Ok(store_part(tx, &part.sku, Some(part))?)
            })?;
            // Parts are removed last, so an import that is cut short has lost none.
            self.write_in_turns(now, not_in_sheet.keys(), |tx, sku| {
                Ok(store_part(tx, sku, None)?)
            })?;
        }
        Ok(imported)
    }
}

//! `attach_original`: kept as any file is, if it is the photo that its viewing copy announced.

use rusqlite::Result;

use crate::server::records::{erasure, record_changes, uploads};
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Invalid, OriginalPhoto};

impl Rule for OriginalPhoto {
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding> {
        // Its customer was erased while it was on its way, so nobody is to have it.
        if erasure::is_erased_upload(case.tx, case.technician, self.viewing_copy)? {
            erasure::mark(case.tx, case.command.command_id.0)?;
            return Ok(Finding::AlreadyApplied);
        }
        let finding = self.file.judge(case, recalled)?;
        if !matches!(finding, Finding::Apply) {
            return Ok(finding);
        }
        let copy = uploads::of(case.tx, case.technician, self.viewing_copy)?;
        let announced = copy.and_then(|upload| upload.file?.original);
        if announced.as_deref() == Some(&self.file.as_original()) {
            return Ok(Finding::Apply);
        }
        if let Some(upload) = uploads::of(case.tx, case.technician, self.file.id)? {
            upload.keep(case.tx, &self.file, false)?;
        }
        Ok(Finding::invalid(&Invalid::Original))
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        self.file.office_obstacle(case)
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        self.file.apply_effect(case, ledger_row)?;
        record_changes::note_reports_with(case.tx, self.viewing_copy)
    }

    fn is_evidence(&self) -> bool {
        true
    }
}

//! `add_note`: a note is always recorded, whatever has become of its job.

use rusqlite::Result;

use crate::server::records::messages;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::Note;

impl Rule for Note {
    fn judge(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        case.add_job_event(ledger_row)?;
        messages::add_note(case.tx, case.job()?, ledger_row)
    }
}

//! `correct_time`: always recorded. It counts for the stretch that it names, if that is known.

use rusqlite::Result;

use crate::server::records::time;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::TimeCorrection;

impl Rule for TimeCorrection {
    fn judge(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        let job = case.job()?;
        time::mark(case.tx, job.n, ledger_row, self.began_at)?;
        time::notify_others(case.tx, job, case.technician)?;
        case.add_job_event(ledger_row)
    }
}

//! `answer_job`: an answer is always recorded, and changes nothing about its job.

use rusqlite::Result;

use crate::server::records::responses;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::JobAnswer;

impl Rule for JobAnswer {
    fn judge(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        responses::note_answer(case.tx, case.job()?, case.technician, self, ledger_row)
    }
}

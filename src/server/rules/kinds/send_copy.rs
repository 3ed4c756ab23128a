//! `send_copy`: the email joins the queue, whatever has become of its job. It waits there for its
//! report.

use rusqlite::Result;

use crate::server::records::copies::{self, CopyRow};
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{CopyRequest, Reason, Refusal};

impl Rule for CopyRequest {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        let job = case.job()?.id;
        let others = copies::of_report(case.tx, self.report_id)?;
        if others.iter().filter(|copy| copy.job == job).count() >= copies::PER_REPORT {
            let detail = format!("a report can have at most {} copies", copies::PER_REPORT);
            return Ok(Finding::Rejected(Refusal { detail, ..Reason::BusinessRule.into() }));
        }
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        // After a restore, what became of the email may be known before its command comes again.
        let id = case.command.command_id;
        let new = CopyRow::new(id, case.job()?.id, self, case.tx.now.time());
        copies::find(case.tx, id)?.unwrap_or(new).save(case.tx)
    }

    fn judge_accepted_before(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    /// It holds no work to be saved, and the office can send a copy of its own.
    fn is_reviewed(&self) -> bool {
        false
    }
}

//! `reopen_job`: a technician may reopen a job of theirs that is completed but not yet closed.

use rusqlite::Result;

use crate::server::records::jobs;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{JobStatus, Reason, Reopening};

impl Rule for Reopening {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(match case.why_job_is_over()? {
            None => Finding::AlreadyApplied,
            Some(Reason::JobClosed) if case.job()?.status == JobStatus::Completed => Finding::Apply,
            Some(reason) => Finding::rejected(reason),
        })
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        jobs::set_status(case.tx, case.job()?, JobStatus::Scheduled)
    }

    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        let finding = self.judge(case, recalled)?;
        Ok(if finding.job_has_moved_on() { Finding::AlreadyApplied } else { finding })
    }

    /// The technician has the answer at once, and no work is at stake.
    fn is_reviewed(&self) -> bool {
        false
    }
}

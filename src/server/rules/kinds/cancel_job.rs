//! `cancel_job`: a technician may cancel their own follow-up, until the office has changed it.

use rusqlite::Result;

use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Cancellation, JobStatus, Reason, Refusal};

impl Rule for Cancellation {
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding> {
        let job = case.job()?;
        Ok(if job.raised_by != Some(case.technician) {
            Finding::rejected(Reason::NotPermitted)
        } else if job.status == JobStatus::Cancelled {
            Finding::AlreadyApplied
        } else if !job.status.is_open() {
            Finding::conflict(Reason::JobClosed)
        } else if job.changed_by_office {
            let changes = recalled.changes_since(case.tx, case.command, job)?;
            Finding::Conflict(Refusal { changes, ..Reason::ChangedByOffice.into() })
        } else {
            Finding::Apply
        })
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        case.update_job_status()
    }
}

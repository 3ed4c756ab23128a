//! `amend_report`: a later version replaces the technician's own report until the office closes the job.
//!
//! If no version of the report counts yet, the amendment is judged as the report itself would be.

use rusqlite::Result;

use super::submit_report::check_against_form;
use crate::server::records::reports::{self, CurrentVersion};
use crate::server::rules::case::{Case, Subject};
use crate::server::rules::filing;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Amendment, JobStatus, Reason};

impl Rule for Amendment {
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding> {
        match reports::current(case.tx, self.report.report_id)? {
            Some(current) => judge_as_successor(self, &current, case),
            None => self.report.judge(case, recalled),
        }
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let obstacle = self.report.office_obstacle(case)?;
        let current = reports::current(case.tx, self.report.report_id)?;
        let is_anothers = current.is_some_and(|current| !is_own(&current, case));
        Ok(obstacle.or(is_anothers.then_some(Obstacle::AnothersReport)))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        filing::file(case, ledger_row)
    }

    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        let Some(current) = reports::current(case.tx, self.report.report_id)? else {
            return self.report.judge_accepted_before(case, recalled);
        };
        let finding = judge_as_successor(self, &current, case)?;
        let stands = finding.job_has_moved_on() || finding.reason() == Some(Reason::UnknownForm);
        Ok(if stands { Finding::Apply } else { finding })
    }

    fn can_replace_accepted(&self) -> bool {
        true
    }
}

/// The visit is over, so it does not matter whose the job is now, or what it asks for.
fn judge_as_successor(
    amendment: &Amendment,
    current: &CurrentVersion,
    case: &Case<'_>,
) -> Result<Finding> {
    if !is_own(current, case) {
        return Ok(Finding::rejected(Reason::NotPermitted));
    }
    if current.command.action == case.command.action {
        return Ok(Finding::AlreadyApplied);
    }
    if current.number >= amendment.version {
        return Ok(Finding::conflict(Reason::AlreadyAccepted));
    }
    if let Some(refusal) = check_against_form(&amendment.report, case)? {
        return Ok(refusal);
    }
    Ok(match case.job()?.status {
        JobStatus::Closed => Finding::conflict(Reason::JobClosed),
        JobStatus::Cancelled => Finding::conflict(Reason::JobCancelled),
        _ => Finding::Apply,
    })
}

fn is_own(current: &CurrentVersion, case: &Case<'_>) -> bool {
    current.technician == case.technician
        && matches!(&case.subject, Subject::Job(job) if job.n == current.job)
}

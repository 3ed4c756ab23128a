//! `track_time`: time is always recorded. It moves the job only while that is open and theirs.

use rusqlite::Result;

use crate::server::records::{crews, jobs, time};
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::TimeEvent;

impl Rule for TimeEvent {
    fn judge(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        let job = case.job()?;
        if case.why_job_is_over()?.is_none() {
            crews::note_status(case.tx, job.n, case.technician, self.activity.status())?;
            jobs::set_status(case.tx, job, crews::status(case.tx, job.n)?)?;
        }
        time::mark(case.tx, job.n, ledger_row, case.command.made_at)?;
        time::notify_others(case.tx, job, case.technician)?;
        case.add_job_event(ledger_row)
    }
}

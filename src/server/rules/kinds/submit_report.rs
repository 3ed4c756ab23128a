//! `submit_report`: a report is filed if it fits its form, and its job still asks for that work.

use std::sync::{Arc, LazyLock};

use rusqlite::Result;

use crate::forms::Form;
use crate::server::records::{catalogue, jobs, ledger, reports, uploads};
use crate::server::rules::case::Case;
use crate::server::rules::filing::{self, joins_crew};
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Reason, Refusal, Report};

impl Rule for Report {
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding> {
        if let Some(current) = reports::current(case.tx, self.report_id)? {
            return Ok(case.compare_with(&ledger::get(case.tx, current.ledger_row)?));
        }
        if let Some(refusal) = check_against_form(self, case)? {
            return Ok(refusal);
        }
        let job = case.job()?;
        if let Some(reason) = case.why_job_is_over()?
            && !joins_crew(self, case)?
        {
            return Ok(Finding::conflict(reason));
        }
        if !recalled.is_on_current_work(case.tx, case.command, job)? {
            let changes = recalled.changes_since(case.tx, case.command, job)?;
            return Ok(Finding::Conflict(Refusal { changes, ..Reason::WorkChanged.into() }));
        }
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let current = reports::current(case.tx, self.report_id)?.map(|current| current.number);
        if current > case.command.action.report_version() {
            return Ok(Some(Obstacle::LaterVersionAccepted));
        }
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        filing::file(case, ledger_row)
    }

    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        let finding = self.judge(case, recalled)?;
        let stands = matches!(finding, Finding::Apply)
            || finding.job_has_moved_on()
            || finding.reason() == Some(Reason::UnknownForm);
        if !stands {
            return Ok(finding);
        }
        // The job was theirs then, though the restore has lost that, so their report ends it.
        let job = case.job()?;
        if job.status.is_open() && !job.is_of(case.technician) {
            jobs::set_status(case.tx, job, self.outcome.status())?;
        }
        Ok(Finding::Apply)
    }

    /// The version that the office accepts is filed in the place of the other.
    fn can_replace_accepted(&self) -> bool {
        true
    }
}

/// The refusal for a report whose form is unknown, or whose answers do not fit it.
pub(super) fn check_against_form(report: &Report, case: &Case<'_>) -> Result<Option<Finding>> {
    static PLAIN: LazyLock<Arc<Form>> = LazyLock::new(|| Form::plain().into());

    let form = match &report.form {
        Some(id) => catalogue::form_version(case.tx, id)?,
        None => Some(PLAIN.clone()),
    };
    let Some(form) = form else {
        return Ok(Some(Finding::conflict(Reason::UnknownForm)));
    };
    let files = uploads::kept(case.tx, case.technician, &report.files)?;
    let file_type = |id| files.iter().find(|file| file.id == id).map(|file| file.media_type);
    let misfit = form.check_shape(&report.answers, file_type).err();
    Ok(misfit.map(|misfit| Finding::invalid(&misfit)))
}

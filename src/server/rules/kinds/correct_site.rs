//! `correct_site`: an open job takes the new address, unless the office has given it a third.

use rusqlite::Result;

use crate::server::records::jobs;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{ChangedField, ContactField, Difference, Reason, Refusal, SiteCorrection};

impl Rule for SiteCorrection {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        match case.why_job_is_over()? {
            Some(reason) => Ok(Finding::conflict(reason)),
            None => Ok(compare(self, &case.job()?.work.address)),
        }
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(Obstacle::unless_job_is_known(case))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        jobs::restate_address(case.tx, &mut case.job()?.clone(), &self.new)
    }

    fn judge_accepted_before(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(compare(self, &case.job()?.work.address))
    }
}

fn compare(correction: &SiteCorrection, address: &str) -> Finding {
    if address == correction.new {
        Finding::AlreadyApplied
    } else if address == correction.old {
        Finding::Apply
    } else {
        let detail = ContactField::Address.to_string();
        let changes =
            Vec::from_iter(Difference::between(ChangedField::Site, &correction.old, address));
        Finding::Conflict(Refusal { detail, changes, ..Reason::FieldChanged.into() })
    }
}

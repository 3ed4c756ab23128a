//! `request_job`: a follow-up becomes a job with no technician, for the office to assign.

use rusqlite::Result;

use super::create_job::store_follow_up;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Created, JobRequest};

impl Rule for JobRequest {
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding> {
        self.0.judge(case, recalled)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        self.0.office_obstacle(case)
    }

    fn apply_effect(&self, _: &Case<'_>, _: i64) -> Result<()> {
        // `create` has done all that there is to do.
        Ok(())
    }

    fn create(&self, case: &Case<'_>) -> Result<()> {
        store_follow_up(&self.0, case, Vec::new())
    }

    fn created(&self, case: &Case<'_>) -> Result<Option<Created>> {
        self.0.created(case)
    }

    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        self.0.judge_accepted_before(case, recalled)
    }
}

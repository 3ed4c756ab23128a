//! `request_part`: a request for a part is always put before the office.

use rusqlite::Result;

use crate::db::run;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::PartRequest;

impl Rule for PartRequest {
    fn judge(&self, _: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, _: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(None)
    }

    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()> {
        run(case.tx, "INSERT INTO part_requests (command) VALUES (?)", [ledger_row]).map(drop)
    }
}

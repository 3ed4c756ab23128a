//! `record_attendance`: a period is stored, unless someone else has changed the same time.

use rusqlite::Result;

use crate::server::records::attendance;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{AttendanceChange, Reason, Refusal};

impl Rule for AttendanceChange {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        let Some(held) = attendance::find(case.tx, self.attendance.id)? else {
            return Ok(Finding::Apply);
        };
        if held.technician != case.technician {
            return Ok(Finding::rejected(Reason::NotPermitted));
        }
        let changes = self.clashes_with(held.attendance.period);
        if changes.is_empty() {
            return Ok(Finding::Apply);
        }
        Ok(Finding::Conflict(Refusal { changes, ..Reason::FieldChanged.into() }))
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let held = attendance::find(case.tx, self.attendance.id)?;
        let is_anothers = held.is_some_and(|held| held.technician != case.technician);
        Ok(is_anothers.then_some(Obstacle::RecordExists))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        let held = attendance::find(case.tx, self.attendance.id)?;
        let changed = self.applied_to(held.as_ref().map(|held| &held.attendance));
        attendance::put(case.tx, case.technician, &changed, held.as_ref())
    }
}

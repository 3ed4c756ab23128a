//! `delete_contact`: a technician may delete a contact of their own that nobody else has used.

use rusqlite::{Result, params};

use crate::db::exists;
use crate::server::records::contacts;
use crate::server::rules::case::{Case, Subject};
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{ContactDeletion, Reason};

impl Rule for ContactDeletion {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        let contact = case.contact()?;
        Ok(if contact.created_by != Some(case.technician) {
            Finding::rejected(Reason::NotPermitted)
        } else if contact.deleted {
            Finding::AlreadyApplied
        } else if contact.changed_by_another || is_on_a_job(case)? {
            Finding::conflict(Reason::ChangedByOffice)
        } else {
            Finding::Apply
        })
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let is_known = matches!(case.subject, Subject::Contact(_));
        Ok((!is_known).then_some(Obstacle::ContactGone))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        contacts::delete(case.tx, case.contact()?)
    }
}

/// A follow-up that the technician raised and then cancelled does not count.
fn is_on_a_job(case: &Case<'_>) -> Result<bool> {
    let sql = "SELECT 1 FROM jobs
               WHERE contact = ?
                   AND (raised_by IS NOT ? OR status != 'cancelled' OR changed_by_office)";
    exists(case.tx, sql, params![case.contact()?.n, case.technician])
}

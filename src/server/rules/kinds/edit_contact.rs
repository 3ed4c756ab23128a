//! `edit_contact`: an edit is merged, unless someone else has changed one of the same fields.

use rusqlite::Result;

use crate::server::records::contacts;
use crate::server::rules::case::{Case, Subject};
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{ContactEdit, Difference, Reason, Refusal};

impl Rule for ContactEdit {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        let contact = case.contact()?;
        if contact.deleted {
            return Ok(Finding::conflict(Reason::UnknownRecord));
        }
        let clashes = self.changes.iter().filter(|change| contact.details.clashes_with(change));
        let Some(first) = clashes.clone().next() else { return Ok(Finding::Apply) };
        let changes = clashes.filter_map(|change| {
            Difference::between(change.field.into(), &change.old, contact.details.get(change.field))
        });
        Ok(Finding::Conflict(Refusal {
            detail: first.field.to_string(),
            changes: changes.collect(),
            ..Reason::FieldChanged.into()
        }))
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let exists = matches!(&case.subject, Subject::Contact(contact) if !contact.deleted);
        Ok((!exists).then_some(Obstacle::ContactGone))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        let contact = case.contact()?;
        let mut details = contact.details.clone();
        details.apply(&self.changes);
        contacts::edit(case.tx, contact, &details, Some(case.technician))
    }
}

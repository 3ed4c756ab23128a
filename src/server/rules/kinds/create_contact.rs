//! `create_contact`: a contact is created under the ref that the device gave it.

use rusqlite::Result;

use crate::server::records::contacts;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{ContactDetails, Created};

impl Rule for ContactDetails {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        Ok(match contacts::by_ref(case.tx, case.command.contact())? {
            Some(existing) => Finding::ref_in_use(existing.created_by, case.technician),
            None => Finding::Apply,
        })
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(self.created(case)?.map(|_| Obstacle::RecordExists))
    }

    fn apply_effect(&self, _: &Case<'_>, _: i64) -> Result<()> {
        // `create` has done all that there is to do.
        Ok(())
    }

    fn create(&self, case: &Case<'_>) -> Result<()> {
        contacts::insert(case.tx, case.command.contact(), self, Some(case.technician))?;
        Ok(())
    }

    fn created(&self, case: &Case<'_>) -> Result<Option<Created>> {
        let contact = contacts::by_ref(case.tx, case.command.contact())?;
        Ok(contact.map(|contact| Created { id: contact.n.to_string(), number: None }))
    }
}

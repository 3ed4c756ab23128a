//! `edit_contact`: changes to some of a contact's fields.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::language::{Phrase, phrase};
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::contact::FieldChange;
use crate::work::job::JobStatus;
use crate::work::kinds::create_contact::check_field;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-edit-contact"), about: About::Contact, order: Order::InTurn };

/// The fields of a contact that the technician changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContactEdit {
    pub changes: Vec<FieldChange>,
}

impl Payload for ContactEdit {
    fn check(&self) -> Result<(), Invalid> {
        if self.changes.is_empty() {
            return Err(Invalid::Empty(phrase!("what-edit")));
        }
        self.changes.iter().try_for_each(|change| check_field(change.field, &change.new))
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let changes = self.changes.iter().map(|change| {
            phrase!("work-field-set-to", field = change.field.label(), value = change.new)
        });
        Description {
            label: None,
            gist: Some(Phrase::listed(changes)),
            details: self.changes.iter().map(Detail::Change).collect(),
        }
    }
}

//! `create_contact`: a contact that the technician adds.

use strum::VariantArray;

use crate::common::limits::LINE_CHARS;
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::contact::{ContactDetails, ContactField};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo = KindInfo {
    name: || phrase!("kind-create-contact"),
    about: About::NewContact,
    order: Order::InTurn,
};

impl Payload for ContactDetails {
    fn check(&self) -> Result<(), Invalid> {
        ContactField::VARIANTS.iter().try_for_each(|&field| check_field(field, self.get(field)))
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        Description {
            label: None,
            gist: Some(self.name.to_phrase()),
            details: vec![Detail::Contact(self)],
        }
    }
}

pub(super) fn check_field(field: ContactField, value: &str) -> Result<(), Invalid> {
    match field {
        ContactField::Name => required(phrase!("what-name"), value, LINE_CHARS),
        ContactField::Phone => optional(phrase!("what-phone-number"), value, LINE_CHARS),
        ContactField::Email => optional(phrase!("what-email-address"), value, LINE_CHARS),
        ContactField::Address => optional(phrase!("what-address"), value, LINE_CHARS),
    }
}

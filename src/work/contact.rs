//! Contacts, and edits to them as differences that merge field by field.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::common::ContactRef;
use crate::language::{Phrase, phrase};

/// A customer or a person on site.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Contact {
    #[serde(rename = "ref")]
    pub id: ContactRef,
    #[serde(flatten)]
    pub details: ContactDetails,
    /// This technician created it, and so may delete it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
}

/// What can be typed about a contact. A missing field is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContactDetails {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub phone: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub email: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub address: String,
}

/// One field of a contact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ContactField {
    Name,
    Phone,
    Email,
    Address,
}

/// One field's value as the technician saw it, and as they left it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FieldChange {
    pub field: ContactField,
    pub old: String,
    pub new: String,
}

impl ContactField {
    pub fn label(self) -> Phrase {
        match self {
            Self::Name => phrase!("contact-name"),
            Self::Phone => phrase!("contact-phone"),
            Self::Email => phrase!("contact-email"),
            Self::Address => phrase!("contact-address"),
        }
    }
}

impl ContactDetails {
    pub fn get(&self, field: ContactField) -> &str {
        match field {
            ContactField::Name => &self.name,
            ContactField::Phone => &self.phone,
            ContactField::Email => &self.email,
            ContactField::Address => &self.address,
        }
    }

    pub fn set(&mut self, field: ContactField, value: String) {
        match field {
            ContactField::Name => self.name = value,
            ContactField::Phone => self.phone = value,
            ContactField::Email => self.email = value,
            ContactField::Address => self.address = value,
        }
    }

    /// Pairs each field's value here with its value in `edited`, whether or not they differ.
    pub fn beside(&self, edited: &Self) -> Vec<FieldChange> {
        let change = |&field| FieldChange {
            field,
            old: self.get(field).into(),
            new: edited.get(field).into(),
        };
        ContactField::VARIANTS.iter().map(change).collect()
    }

    /// Whether someone else has given this change's field a third value.
    pub fn clashes_with(&self, change: &FieldChange) -> bool {
        let value = self.get(change.field);
        value != change.old && value != change.new
    }

    pub fn apply(&mut self, changes: &[FieldChange]) {
        for change in changes {
            self.set(change.field, change.new.clone());
        }
    }
}

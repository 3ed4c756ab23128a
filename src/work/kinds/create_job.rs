//! `create_job`: a follow-up job.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::{LINE_CHARS, TEXT_CHARS};
use crate::common::{ContactRef, JobRef, RecordRef};
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload, Record};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-create-job"), about: About::NewJob, order: Order::InTurn };

/// A job that a technician raises for themselves. It takes its site from its parent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FollowUp {
    pub parent: Parent,
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The name of its form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
    /// The day that it is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub scheduled_on: Option<Date>,
}

impl FollowUp {
    /// One with no details, form or date.
    pub fn new(parent: Parent, title: String) -> Self {
        Self { parent, title, description: String::new(), form: None, scheduled_on: None }
    }
}

/// What a follow-up is raised for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Parent {
    Contact(ContactRef),
    Job(JobRef),
}

impl From<Parent> for Record {
    fn from(parent: Parent) -> Self {
        match parent {
            Parent::Contact(contact) => Record::Contact(contact),
            Parent::Job(job) => Record::Job(job),
        }
    }
}

impl From<Parent> for RecordRef {
    fn from(parent: Parent) -> Self {
        Record::from(parent).into()
    }
}

impl Payload for FollowUp {
    fn check(&self) -> Result<(), Invalid> {
        required(phrase!("what-title"), &self.title, LINE_CHARS)?;
        optional(phrase!("what-description"), &self.description, TEXT_CHARS)
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies { parent: Some(self.parent.into()), ..Dependencies::default() }
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let mut details = vec![
            Detail::Title(&self.title),
            Detail::Field { name: phrase!("field-details"), value: &self.description },
            Detail::Field {
                name: phrase!("field-form"),
                value: self.form.as_deref().unwrap_or_default(),
            },
        ];
        details
            .extend(self.scheduled_on.map(|day| Detail::Day { name: phrase!("field-date"), day }));
        Description { label: None, gist: Some(self.title.to_phrase()), details }
    }
}

//! What each kind of work must say about itself. The kinds are in `kinds/`.

use jiff::civil::Date;

use super::checks::Invalid;
use super::contact::{ContactDetails, FieldChange};
use super::job::JobStatus;
use super::report::{Part, Report};
use crate::common::{ContactRef, FileId, FileInfo, JobRef, RecordRef, Time};
use crate::language::Phrase;
use crate::outbox::Order;

/// What holds for every command of a kind, and so is known without reading its payload.
#[derive(Debug, Clone, Copy)]
pub(super) struct KindInfo {
    /// What people call it.
    pub(super) name: fn() -> Phrase,
    pub(super) about: About,
    pub(super) order: Order,
}

/// What a command's `record_ref` names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum About {
    Job,
    Contact,
    /// The job that the command creates.
    NewJob,
    /// A job that the command creates and that the technician does not get.
    JobForOffice,
    /// The contact that the command creates.
    NewContact,
    /// No record: the command concerns only the technician who made it.
    Nothing,
}

/// What one kind of command carries.
pub(super) trait Payload {
    /// The checks that need nothing but the payload. Device and server both make them.
    fn check(&self) -> Result<(), Invalid>;

    fn dependencies(&self) -> Dependencies<'_>;

    /// The status that it gives a job that is open and the technician's.
    fn job_status(&self) -> Option<JobStatus>;

    fn describe(&self) -> Description<'_>;
}

/// What a command relies on, apart from the record that it is about.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dependencies<'a> {
    /// For a command that creates a record, the record that it is created for.
    pub parent: Option<Record>,
    /// Files that other commands must have attached.
    pub files: &'a [FileId],
    /// The file that it attaches, whose bytes must have been uploaded.
    pub upload: Option<&'a FileInfo>,
}

/// The ref of a record, with the type of the record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Record {
    Job(JobRef),
    Contact(ContactRef),
}

impl From<Record> for RecordRef {
    fn from(record: Record) -> Self {
        match record {
            Record::Job(job) => job.into(),
            Record::Contact(contact) => contact.into(),
        }
    }
}

/// A command in words. The screens, the exports and the office's lists all draw on this.
#[derive(Debug, Default)]
pub(super) struct Description<'a> {
    /// Its name in the outbox, where that says more than the name of its kind.
    pub(super) label: Option<Phrase>,
    /// What it says, in one line.
    pub(super) gist: Option<Phrase>,
    /// All that it carries.
    pub(super) details: Vec<Detail<'a>>,
}

/// A piece of what a command carries. The screens and the exports each lay it out in their own way.
#[derive(Debug, Clone)]
pub enum Detail<'a> {
    Title(&'a str),
    /// A short value. An empty one is not shown.
    Field {
        name: Phrase,
        value: &'a str,
    },
    Day {
        name: Phrase,
        day: Date,
    },
    Time {
        name: Phrase,
        at: Time,
    },
    /// Text of any length.
    Paragraph {
        name: Phrase,
        text: &'a str,
    },
    File(&'a FileInfo),
    Contact(&'a ContactDetails),
    Change(&'a FieldChange),
    Part(&'a Part),
    Report(&'a Report),
}

//! The kinds of work: one file for each, named after its `command_type`.
//!
//! Other code asks an [`Action`] or a [`CommandKind`] what it needs to know, and does not match on
//! it. "Adding a kind of work" in `docs/architecture.md` lists the steps for a new one.

mod add_note;
mod amend_report;
mod answer_job;
mod attach_file;
mod attach_original;
mod cancel_job;
mod correct_site;
mod correct_time;
mod create_contact;
mod create_job;
mod delete_contact;
mod edit_contact;
mod record_attendance;
mod reopen_job;
mod request_job;
mod request_part;
mod send_copy;
mod submit_report;
mod track_time;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, EnumString, IntoStaticStr, VariantArray};

pub use self::add_note::Note;
pub use self::amend_report::Amendment;
pub use self::answer_job::{JobAnswer, Willingness};
pub use self::attach_original::OriginalPhoto;
pub use self::cancel_job::Cancellation;
pub use self::correct_site::SiteCorrection;
pub use self::correct_time::TimeCorrection;
pub use self::create_job::{FollowUp, Parent};
pub use self::delete_contact::ContactDeletion;
pub use self::edit_contact::ContactEdit;
pub use self::record_attendance::AttendanceChange;
pub use self::reopen_job::Reopening;
pub use self::request_job::JobRequest;
pub use self::request_part::PartRequest;
pub use self::send_copy::CopyRequest;
pub use self::track_time::TimeEvent;
use super::checks::Invalid;
use super::contact::ContactDetails;
use super::job::JobStatus;
use super::payload::{About, Dependencies, Detail, KindInfo, Payload};
use super::report::{FIRST_VERSION, Report};
use crate::common::{FileId, FileInfo};
use crate::language::Phrase;
use crate::outbox::Order;

/// A command's type and payload.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "command_type", content = "payload", rename_all = "snake_case")]
#[strum_discriminants(name(CommandKind), derive(Display, EnumString, IntoStaticStr, VariantArray))]
#[strum_discriminants(derive(Serialize, Deserialize))]
#[strum_discriminants(strum(serialize_all = "snake_case"), serde(rename_all = "snake_case"))]
pub enum Action {
    /// Travel, work or a pause began at `made_at`.
    TrackTime(TimeEvent),
    CorrectTime(TimeCorrection),
    RecordAttendance(AttendanceChange),
    AddNote(Note),
    /// Has the server check an uploaded file and keep it for the job.
    AttachFile(FileInfo),
    /// The same for the original of a viewing copy. It goes behind all other work.
    AttachOriginal(OriginalPhoto),
    SubmitReport(Box<Report>),
    AmendReport(Box<Amendment>),
    CreateContact(ContactDetails),
    EditContact(ContactEdit),
    DeleteContact(ContactDeletion),
    CreateJob(FollowUp),
    RequestJob(JobRequest),
    RequestPart(PartRequest),
    CancelJob(Cancellation),
    CorrectSite(SiteCorrection),
    AnswerJob(JobAnswer),
    SendCopy(CopyRequest),
    /// Never queued: the server decides at once.
    ReopenJob(Reopening),
}

impl CommandKind {
    fn info(self) -> KindInfo {
        match self {
            Self::TrackTime => track_time::INFO,
            Self::CorrectTime => correct_time::INFO,
            Self::RecordAttendance => record_attendance::INFO,
            Self::AddNote => add_note::INFO,
            Self::AttachFile => attach_file::INFO,
            Self::AttachOriginal => attach_original::INFO,
            Self::SubmitReport => submit_report::INFO,
            Self::AmendReport => amend_report::INFO,
            Self::CreateContact => create_contact::INFO,
            Self::EditContact => edit_contact::INFO,
            Self::DeleteContact => delete_contact::INFO,
            Self::CreateJob => create_job::INFO,
            Self::RequestJob => request_job::INFO,
            Self::RequestPart => request_part::INFO,
            Self::AnswerJob => answer_job::INFO,
            Self::CancelJob => cancel_job::INFO,
            Self::CorrectSite => correct_site::INFO,
            Self::SendCopy => send_copy::INFO,
            Self::ReopenJob => reopen_job::INFO,
        }
    }

    /// What people call this kind.
    pub fn label(self) -> Phrase {
        (self.info().name)()
    }

    pub fn about(self) -> About {
        self.info().about
    }

    pub fn order(self) -> Order {
        self.info().order
    }

    /// Whether it carries a version of a report.
    pub fn is_report(self) -> bool {
        matches!(self, Self::SubmitReport | Self::AmendReport)
    }
}

impl Action {
    fn payload(&self) -> &dyn Payload {
        match self {
            Self::TrackTime(event) => event,
            Self::CorrectTime(correction) => correction,
            Self::RecordAttendance(change) => change,
            Self::AddNote(note) => note,
            Self::AttachFile(file) => file,
            Self::AttachOriginal(photo) => photo,
            Self::SubmitReport(report) => report.as_ref(),
            Self::AmendReport(amendment) => amendment.as_ref(),
            Self::CreateContact(details) => details,
            Self::EditContact(edit) => edit,
            Self::DeleteContact(deletion) => deletion,
            Self::CreateJob(follow_up) => follow_up,
            Self::RequestJob(request) => request,
            Self::RequestPart(request) => request,
            Self::AnswerJob(answer) => answer,
            Self::CancelJob(cancellation) => cancellation,
            Self::CorrectSite(correction) => correction,
            Self::SendCopy(request) => request,
            Self::ReopenJob(reopening) => reopening,
        }
    }

    /// The same work as a prompt would hold it, if this kind is typed into a prompt.
    pub fn to_typed(&self) -> Option<TypedWork> {
        match self {
            Self::AddNote(note) => Some(TypedWork::AddNote(note.clone())),
            Self::CreateContact(details) => Some(TypedWork::CreateContact(details.clone())),
            Self::EditContact(edit) => Some(TypedWork::EditContact(edit.clone())),
            Self::CreateJob(follow_up) => Some(TypedWork::CreateJob(follow_up.clone())),
            Self::RequestJob(request) => Some(TypedWork::RequestJob(request.clone())),
            Self::TrackTime(_)
            | Self::CorrectTime(_)
            | Self::RecordAttendance(_)
            | Self::CorrectSite(_)
            | Self::RequestPart(_)
            | Self::SendCopy(_)
            | Self::AttachFile(_)
            | Self::AttachOriginal(_)
            | Self::SubmitReport(_)
            | Self::AmendReport(_)
            | Self::DeleteContact(_)
            | Self::AnswerJob(_)
            | Self::CancelJob(_)
            | Self::ReopenJob(_) => None,
        }
    }

    pub fn kind(&self) -> CommandKind {
        self.into()
    }

    /// The checks that need nothing but the payload. Device and server both make them.
    pub fn check(&self) -> Result<(), Invalid> {
        self.payload().check()
    }

    pub fn dependencies(&self) -> Dependencies<'_> {
        self.payload().dependencies()
    }

    /// The status that it gives a job that is open and the technician's.
    pub fn status(&self) -> Option<JobStatus> {
        self.payload().job_status()
    }

    /// Its name in the outbox: "Report", "Start of work", or a file's name.
    pub fn label(&self) -> Phrase {
        self.payload().describe().label.unwrap_or_else(|| self.kind().label())
    }

    /// What it says, in one line.
    pub fn gist(&self) -> Option<Phrase> {
        self.payload().describe().gist
    }

    /// What it is and what it says, in one line: "Note: Gate code 1142".
    pub fn summary(&self) -> Phrase {
        self.kind().label().with_detail(self.gist())
    }

    /// All that it carries, for a person to read.
    pub fn details(&self) -> Vec<Detail<'_>> {
        self.payload().describe().details
    }

    /// The report that it carries, in its first version or a later one.
    pub fn report(&self) -> Option<&Report> {
        if let Self::SubmitReport(report) = self {
            return Some(report);
        }
        self.amendment().map(|amendment| &amendment.report)
    }

    pub fn report_mut(&mut self) -> Option<&mut Report> {
        if let Self::SubmitReport(report) = self {
            return Some(report);
        }
        if let Self::AmendReport(amendment) = self { Some(&mut amendment.report) } else { None }
    }

    /// Which version of its report it carries.
    pub fn report_version(&self) -> Option<u32> {
        let amended = self.amendment().map(|amendment| amendment.version);
        self.report().map(|_| amended.unwrap_or(FIRST_VERSION))
    }

    pub fn amendment(&self) -> Option<&Amendment> {
        if let Self::AmendReport(amendment) = self { Some(amendment) } else { None }
    }

    /// The note that it carries.
    pub fn note(&self) -> Option<&Note> {
        if let Self::AddNote(note) = self { Some(note) } else { None }
    }

    /// The request for a part that it carries.
    pub fn part_request(&self) -> Option<&PartRequest> {
        if let Self::RequestPart(request) = self { Some(request) } else { None }
    }

    /// The email that it asks for.
    pub fn copy_request(&self) -> Option<&CopyRequest> {
        if let Self::SendCopy(request) = self { Some(request) } else { None }
    }

    /// The file that it attaches.
    pub fn attachment(&self) -> Option<&FileInfo> {
        self.dependencies().upload
    }

    /// The files that it attaches or names.
    pub fn file_ids(&self) -> Vec<FileId> {
        let Dependencies { files, upload, .. } = self.dependencies();
        upload.map(|file| file.id).into_iter().chain(files.iter().copied()).collect()
    }
}

/// The kinds of work that are typed into a prompt. Its JSON is that of the matching [`Action`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command_type", content = "payload", rename_all = "snake_case")]
pub enum TypedWork {
    AddNote(Note),
    CreateContact(ContactDetails),
    EditContact(ContactEdit),
    CreateJob(FollowUp),
    RequestJob(JobRequest),
}

impl From<TypedWork> for Action {
    fn from(typed: TypedWork) -> Self {
        match typed {
            TypedWork::AddNote(note) => Self::AddNote(note),
            TypedWork::CreateContact(details) => Self::CreateContact(details),
            TypedWork::EditContact(edit) => Self::EditContact(edit),
            TypedWork::CreateJob(follow_up) => Self::CreateJob(follow_up),
            TypedWork::RequestJob(request) => Self::RequestJob(request),
        }
    }
}

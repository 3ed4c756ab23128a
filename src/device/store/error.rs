//! Why the store did not do what was asked. In every case it is unchanged.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::common::{FileId, limits};
use crate::db;
use crate::device::keys;
use crate::forms::Problem;
use crate::outbox::{IllegalMove, Phase};
use crate::work::{CommandKind, Invalid, JobStatus};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message can be shown to a technician as it is.
#[derive(Debug, Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Error {
    #[error(transparent)]
    Database(#[from] db::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },

    #[error("a background task failed: {0}")]
    Task(io::Error),

    #[error("the store was damaged, and has just been salvaged; try again")]
    Replaced,
    #[error(
        "the store is damaged, and the disk has no room to salvage it; free as much space as the \
         store takes, or carry the work off with `jobsheet bundle` or `jobsheet export`"
    )]
    NoRoomToSalvage,

    #[error(transparent)]
    Keys(keys::Error),
    #[error("this device is not enrolled; run `jobsheet enroll URL CODE`")]
    NotEnrolled,
    #[error("this store belongs to {0} at another server or under another name")]
    OtherAccount(String),
    #[error(
        "this device's server does not read bundles (Odoo does not); \
         sync over another link, or carry a readable copy from `jobsheet export`"
    )]
    NoBundles,
    #[error(transparent)]
    Bundle(#[from] crate::protocol::bundle::Error),
    #[error("{} is already there; choose another name", .0.display())]
    InTheWay(PathBuf),
    #[error("there is no draft or unconfirmed work to export")]
    NothingToExport,

    #[error("{}: this server does not take that kind of work yet", .0.label())]
    NotTaken(CommandKind),

    #[error("this server cannot give a follow-up a date yet; put the date in its details")]
    NoFollowUpDate,
    #[error("this terminal no longer holds that visit")]
    VisitGone,
    #[error("the form {form} has a question of the type `{kind}`; install a newer jobsheet")]
    UnknownQuestion { form: String, kind: String },
    #[error("the form {0} could not be read; install a newer jobsheet, or tell the office")]
    UnreadableForm(String),
    #[error("there is no {0} {1} on this device")]
    Unknown(&'static str, String),
    #[error("more than one job has the number {0}; name it by its ref")]
    AmbiguousNumber(String),
    #[error("{0} screens are open on this store; close one")]
    TooManyScreens(u32),
    #[error("this job is {}{}", .0.label(), if *.0 == JobStatus::Completed { "; amend its report, or reopen it for a new visit" } else { "" })]
    JobNotOpen(JobStatus),
    #[error("the server has not confirmed this job as completed, so there is nothing to reopen")]
    NotCompleted,
    #[error("only a {0} that you created can be removed from here; ask the office")]
    NotOwn(&'static str),
    #[error("this contact is on a job that is not cancelled")]
    ContactInUse,
    #[error("the office has changed this job; read the change first")]
    JobChanged,
    #[error("this job has a draft report; submit or discard that first")]
    HasDraft,
    #[error("this terminal holds no report of yours on this job, so there is nothing to amend")]
    NothingToAmend,
    #[error("the amendment says just what the report does")]
    NothingChanged,
    #[error("you are clocked in already")]
    ClockedIn,
    #[error("you are not clocked in")]
    NotClockedIn,
    #[error("you are on a break already")]
    OnBreak,
    #[error("that time is in your report on {0}; amend the report to correct it")]
    TimeIsReported(String),
    #[error(transparent)]
    Hours(#[from] crate::work::CorrectionError),
    #[error("this report has already been submitted")]
    Submitted,
    #[error("this report has just been changed on another screen; look it over and try again")]
    DraftChanged,
    #[error("this item could not be read; enter it again, and withdraw this one")]
    Unreadable,
    #[error("the item that this corrects is being sent just now; try again in a moment")]
    BeingSent,
    #[error("a correction of this report is open as a draft; finish or discard it first")]
    BeingCorrected,
    #[error("this terminal has no report on that job to send a copy of")]
    NoReportToCopy,
    #[error("a copy for {0} is on its way already")]
    CopyOnItsWay(String),
    #[error("this item is {}, so there is nothing to retry, correct or withdraw", .0.label())]
    NotStuck(Phase),
    #[error("this item was refused, so sending it unchanged cannot help; resend or correct it")]
    Refused,
    #[error("a correction must be of the same kind as the item that it replaces")]
    OtherKind,

    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Answers(Vec<Problem>),
    #[error(transparent)]
    Shape(#[from] crate::forms::ShapeError),
    #[error("this form needs the customer's sign-off, or the reason why there is none")]
    SignOffMissing,
    #[error("the quantity of {part} must be given in {unit}")]
    OtherUnit { part: String, unit: String },
    #[error("the report's outcome has not been chosen")]
    OutcomeMissing,
    #[error("this is larger than the {} MiB that one item may be", limits::COMMAND_BYTES >> 20)]
    TooLarge,
    #[error("{0} was not copied in whole; attach it again")]
    FileIncomplete(String),
    #[error("the store's copy of an attached file is damaged")]
    FileDamaged(FileId),
    #[error("{0} cannot be made smaller: {1}")]
    Picture(String, Box<image::ImageError>),
    #[error("the import was cancelled")]
    Cancelled,
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl Error {
    /// Whether the store should be checked. A page that fails its MAC is read as zeros, which can
    /// surface as any sort of unexpected value.
    pub fn may_be_damage(&self) -> bool {
        use db::Error::{Damaged, Migration, Other};
        matches!(self, Self::Database(Damaged | Migration(_) | Other(_)) | Self::Replaced)
    }

    /// Whether the disk is full or read-only.
    pub(super) fn is_unwritable(&self) -> bool {
        use db::Error::{CannotOpen, Disk, DiskFull, ReadOnly};
        use io::ErrorKind::{QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match self {
            Self::Database(CannotOpen | Disk | DiskFull | ReadOnly) | Self::NoRoomToSalvage => true,
            Self::File { cause, .. } => {
                matches!(cause.kind(), QuotaExceeded | ReadOnlyFilesystem | StorageFull)
            }
            _ => false,
        }
    }

    /// Whether another program held the store for too long, so that trying again may work.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Database(db::Error::Busy))
    }

    /// Logs its kind alone. Its message may hold an answer, a customer or a file's name.
    pub fn log(&self, what: &str) {
        let code: &str = match self {
            Self::Database(cause) => cause.into(),
            Self::Keys(cause) => cause.into(),
            other => other.into(),
        };
        tracing::error!(code, "{what}");
    }
}

impl From<keys::Error> for Error {
    fn from(error: keys::Error) -> Self {
        match error {
            keys::Error::File { path, cause } => Self::File { path, cause },
            other => Self::Keys(other),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        rusqlite::Error::ToSqlConversionFailure(error.into()).into()
    }
}

/// Names the file in a file's error.
pub(super) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::File { path: path.into(), cause })
    }
}

//! Why the store did not do what was asked. In every case it is unchanged.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::common::{FileId, limits};
use crate::db;
use crate::device::keys;
use crate::forms::Problem;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::{IllegalMove, Phase};
use crate::work::{CommandKind, Invalid, JobStatus};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message can be shown to a technician as it is.
#[derive(Debug, Error, strum::IntoStaticStr)]
#[error("{}", self.to_phrase())]
#[strum(serialize_all = "snake_case")]
pub enum Error {
    #[error(transparent)]
    Database(#[from] db::Error),
    File {
        path: PathBuf,
        cause: io::Error,
    },

    Task(io::Error),

    Replaced,
    NoRoomToSalvage,

    #[error(transparent)]
    Keys(keys::Error),
    NotEnrolled,
    OtherAccount(String),
    NoBundles,
    #[error(transparent)]
    Bundle(#[from] crate::protocol::bundle::Error),
    InTheWay(PathBuf),
    NothingToExport,

    NotTaken(CommandKind),

    NoFollowUpDate,
    VisitGone,
    UnknownQuestion {
        form: String,
        kind: String,
    },
    UnreadableForm(String),
    Unknown(Phrase, String),
    AmbiguousNumber(String),
    TooManyScreens(u32),
    JobNotOpen(JobStatus),
    NotCompleted,
    NotOwn(Phrase),
    ContactInUse,
    JobChanged,
    HasDraft,
    NothingToAmend,
    NothingChanged,
    ClockedIn,
    NotClockedIn,
    OnBreak,
    TimeIsReported(String),
    #[error(transparent)]
    Hours(#[from] crate::work::CorrectionError),
    Submitted,
    DraftChanged,
    Unreadable,
    BeingSent,
    BeingCorrected,
    NoReportToCopy,
    CopyOnItsWay(String),
    NotStuck(Phase),
    Refused,
    OtherKind,

    #[error(transparent)]
    Invalid(#[from] Invalid),
    Answers(Vec<Problem>),
    #[error(transparent)]
    Shape(#[from] crate::forms::ShapeError),
    SignOffMissing,
    OtherUnit {
        part: String,
        unit: String,
    },
    OutcomeMissing,
    TooLarge,
    FileIncomplete(String),
    FileDamaged(FileId),
    Picture(String, Box<image::ImageError>),
    Cancelled,
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl ToPhrase for Error {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Database(error) => error.to_phrase(),
            Self::File { path, cause } => path.display().to_phrase().with_detail(cause),
            Self::Task(cause) => phrase!("store-background-task-failed", cause = cause.to_string()),
            Self::Replaced => phrase!("store-salvaged"),
            Self::NoRoomToSalvage => phrase!("store-no-room-to-salvage"),
            Self::Keys(error) => error.to_phrase(),
            Self::NotEnrolled => phrase!("store-not-enrolled"),
            Self::OtherAccount(technician) => {
                phrase!("store-other-owner", technician)
            }
            Self::NoBundles => phrase!("store-no-bundles"),
            Self::Bundle(error) => error.to_string().into(),
            Self::InTheWay(path) => {
                phrase!("store-path-exists", path = path.display())
            }
            Self::NothingToExport => phrase!("store-nothing-to-export"),
            Self::NotTaken(work) => phrase!("store-unsupported-work", work = work.label()),
            Self::NoFollowUpDate => phrase!("store-follow-up-cannot-have-date"),
            Self::VisitGone => phrase!("store-visit-gone"),
            Self::UnknownQuestion { form, kind } => {
                phrase!("store-unknown-question-type", form, kind)
            }
            Self::UnreadableForm(form) => phrase!("store-form-unreadable", form),
            Self::Unknown(what, name) => phrase!("store-not-found", what, name),
            Self::AmbiguousNumber(number) => phrase!("store-ambiguous-number", number),
            Self::TooManyScreens(count) => phrase!("store-too-many-screens", count),
            Self::JobNotOpen(JobStatus::Completed) => phrase!("store-job-completed"),
            Self::JobNotOpen(status) => phrase!("store-job-status", status = status.label()),
            Self::NotCompleted => phrase!("store-nothing-to-reopen"),
            Self::NotOwn(what) => phrase!("store-not-yours-to-remove", what),
            Self::ContactInUse => phrase!("store-contact-in-use"),
            Self::JobChanged => phrase!("store-change-unread"),
            Self::HasDraft => phrase!("store-job-has-draft"),
            Self::NothingToAmend => phrase!("store-nothing-to-amend"),
            Self::NothingChanged => phrase!("store-amendment-unchanged"),
            Self::ClockedIn => phrase!("store-clocked-in-already"),
            Self::NotClockedIn => phrase!("store-not-clocked-in"),
            Self::OnBreak => phrase!("store-on-break-already"),
            Self::TimeIsReported(job) => phrase!("store-time-reported", job),
            Self::Hours(error) => error.to_phrase(),
            Self::Submitted => phrase!("store-report-already-submitted"),
            Self::DraftChanged => phrase!("store-draft-changed"),
            Self::Unreadable => phrase!("store-item-unreadable"),
            Self::BeingSent => phrase!("store-item-being-sent"),
            Self::BeingCorrected => phrase!("store-correction-open"),
            Self::NoReportToCopy => phrase!("store-no-report-to-copy"),
            Self::CopyOnItsWay(address) => phrase!("store-copy-pending", address),
            Self::NotStuck(phase) => {
                phrase!("store-item-settled", phase = phase.label())
            }
            Self::Refused => phrase!("store-item-refused"),
            Self::OtherKind => phrase!("store-correction-of-other-kind"),
            Self::Invalid(error) => error.to_phrase(),
            Self::Answers(problems) => Phrase::joined(
                problems.iter().map(|it| it.path.to_phrase().with_detail(&it.cause)),
                "\n",
            ),
            Self::Shape(error) => error.to_string().into(),
            Self::SignOffMissing => phrase!("store-needs-sign-off"),
            Self::OtherUnit { part, unit } => phrase!("store-wrong-unit", part, unit),
            Self::OutcomeMissing => phrase!("store-no-outcome"),
            Self::TooLarge => {
                phrase!("store-item-too-large", most = limits::COMMAND_BYTES >> 20)
            }
            Self::FileIncomplete(name) => phrase!("store-file-incomplete", name),
            Self::FileDamaged(_) => phrase!("store-file-damaged"),
            Self::Picture(name, cause) => {
                phrase!("store-cannot-shrink", cause = cause.to_string(), name)
            }
            Self::Cancelled => phrase!("store-import-cancelled"),
            Self::Move(error) => error.to_string().into(),
        }
    }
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

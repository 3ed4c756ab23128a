//! Backups, and going back to one.
//!
//! A backup is a sealed copy of the database. One that a person asks for holds the attached files
//! too. The automatic ones share a file store, so that each file is copied once.
//!
//! | Module | Job |
//! |---|---|
//! | `snapshot` | Making a verified copy of the database |
//! | `archive`, `rotation` | The folder of automatic backups, and which of them are kept |
//! | `restore` | Verifying a backup, and putting it in the database's place |
//! | `loss` | What a restore would lose |
//! | `carry_over` | What it takes from the database that it replaces: access, refusals and forms |
//! | `office_access` | The same for the office's users, API tokens and webhooks |
//! | `sent_mail` | The same for customers' copies, so that none is emailed again |
//! | `erasures` | The same for erased customers, so that none comes back |
//! | `check` | Finding damaged files, and mending them from the backups |

mod archive;
mod carry_over;
pub(super) mod check;
mod erasures;
mod loss;
mod office_access;
mod restore;
mod rotation;
mod sent_mail;
mod snapshot;

pub(super) use self::rotation::DAYS_KEPT;
pub(super) use archive::Archive;
pub use archive::AutomaticBackup;
pub use loss::{RecordCounts, ReplacedData, RestoreLoss};
pub use restore::{PreparedRestore, RestoreSummary};

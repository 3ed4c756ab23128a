//! The built-in server, which keeps the rules of `docs/protocol.md`.
//!
//! [`Database`] is all of its behaviour: synchronous, over one SQLite file and a folder of attached
//! files, with no socket. [`Server`] puts HTTP in front of it. The office's commands open the same
//! file from their own process, so they work whether or not it is being served.
//!
//! | Module | Job |
//! |---|---|
//! | `storage` | The data folder, the database's transactions, and attached files |
//! | `records` | The tables: jobs, contacts, technicians, judged commands, the feed of changes |
//! | `rules` | Judging commands and applying them |
//! | `sync` | What a device can ask for |
//! | `admin` | What the office can do and see |
//! | `backup` | Backups, restores, and finding damage |
//! | `upkeep` | What a running server does for itself |
//! | `web` | The office's pages |
//! | `mail` | Emailing customers' copies |
//! | `http` | Routes, limits and group commit |
//! | `certificate` | The certificate for TLS |

mod admin;
mod backup;
mod bad_rows;
mod certificate;
mod error;
mod http;
mod mail;
mod records;
mod rules;
mod storage;
mod sync;
mod upkeep;
mod web;

pub use admin::users::{PASSWORD_LINK_LIFE, Role, User};
pub use admin::webhooks::{WebhookFailure, WebhookSummary};
pub use admin::{ApiTokenSummary, Erasure, ExportContents, RecurringJob, ReportFilter};
pub use admin::{AttachedDocument, DocumentSummary, NewDocument};
pub use admin::{AttendanceSummary, HoursFilter};
pub use admin::{
    ContactSummary, Delivery, DeviceAccess, DeviceSummary, ImportMode, ImportNotice, ImportOptions,
    ImportSummary, JobChanges, JobEvent, JobFieldChange, JobPlan, JobSummary, MessageSummary,
    PublishedForm, RefusedWork, ServerFolder, TechnicianResponse, TechnicianSummary,
    refused_work_json, report_json,
};
pub use admin::{
    CopySummary, FirmChange, FirmSettings, LOGO_BYTES, LogoChange, MailServerChange,
    MailServerSummary,
};
pub use admin::{
    Discrepancy, DiscrepancyReason, PartRequestSummary, RequestScope, Settlement, StockCount,
    StockFilter, StockMoveSummary, StockSummary, discrepancy_json,
};
pub use admin::{JobFilter, JobStage, Page};
pub use admin::{ReportVersion, report_version_json};
pub use backup::check::{CheckSummary, DamagedFile, FileFault, Remedy};
pub use backup::{
    AutomaticBackup, PreparedRestore, RecordCounts, ReplacedData, RestoreLoss, RestoreSummary,
};
pub use bad_rows::BadRows;
pub use certificate::{CertificateChoice, TlsIdentity};
pub use error::Error;
pub use http::{ServeOptions, Server, TusRequest};
pub use mail::{AttemptResult, DueCopy};
pub use records::documents::DocumentScope;
pub use records::firm::MailSecurity;
pub use records::job_log::{JobEdit, JobLogEntry};
pub use records::stock::MoveKind;
pub use records::uploads::UploadProgress;
pub use storage::database::{Database, Settings};
pub use storage::files::{FileProgress, OnProgress};
pub use sync::download::FilePart;
pub use sync::hold::News;
pub use web::{Access, ROUTES, Route, password_path};

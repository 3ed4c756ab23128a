//! The office's actions, and what it can see. The command line and the pages only call these.
//!
//! They are methods of [`Database`](super::Database), or of [`ServerFolder`] if they may have to
//! make the server first. They name jobs by number or ref, and technicians in any case.

mod access;
mod api_tokens;
pub(super) mod board;
pub(super) mod changes;
mod contacts;
mod copies;
mod devices;
mod dispatch;
mod documents;
mod erasure;
mod events;
mod export;
mod firm;
mod folder;
mod forms;
mod hours;
mod import;
mod inbox;
mod job_search;
mod jobs;
mod json;
mod long_lists;
mod lookup;
mod loopback;
mod mail_server;
mod messages;
pub(super) mod moving;
mod part_requests;
mod recurring;
mod renaming;
mod report_search;
mod reports;
mod responses;
mod review;
pub(super) mod sessions;
mod sheets;
mod stock;
mod stock_export;
mod stock_moves;
mod stock_sheet;
mod time;
mod upgrade;
pub(super) mod users;
pub(super) mod webhooks;

pub use self::api_tokens::ApiTokenSummary;
pub use self::contacts::ContactSummary;
pub use self::copies::CopySummary;
pub use self::devices::{DeviceAccess, DeviceSummary, TechnicianSummary};
pub use self::documents::{AttachedDocument, DocumentSummary, NewDocument};
pub use self::erasure::Erasure;
pub use self::events::JobEvent;
pub use self::export::ExportContents;
pub use self::firm::{FirmChange, FirmSettings, LOGO_BYTES, LogoChange};
pub use self::folder::ServerFolder;
pub use self::forms::PublishedForm;
pub use self::hours::{AttendanceSummary, HoursFilter};
pub use self::import::{
    ImportMode, ImportNotice, ImportOptions, ImportSummary, JobChanges, JobFieldChange, JobPlan,
};
pub use self::job_search::{JobFilter, JobStage, Page};
pub use self::jobs::{Delivery, JobSummary};
pub use self::json::{discrepancy_json, refused_work_json, report_json, report_version_json};
pub use self::mail_server::{MailServerChange, MailServerSummary};
pub use self::messages::MessageSummary;
pub use self::part_requests::{PartRequestSummary, RequestScope};
pub use self::recurring::RecurringJob;
pub use self::report_search::ReportFilter;
pub use self::reports::ReportVersion;
pub use self::responses::TechnicianResponse;
pub use self::review::RefusedWork;
pub use self::stock::{StockCount, StockFilter, StockSummary};
pub use self::stock_moves::{Discrepancy, DiscrepancyReason, Settlement, StockMoveSummary};

//! Jobs, and the work that technicians do on them: commands, reports, contacts and receipts.
//!
//! It is free of storage, network and screen. Time, ids and randomness come in as a
//! [`Now`](crate::common::Now), so every rule here can be replayed.

mod alert;
pub mod assets;
mod checks;
mod command;
mod contact;
mod crew;
mod customer_copy;
mod difference;
mod document;
mod draft;
mod draft_merge;
mod draft_transfer;
pub mod history;
mod history_views;
mod hours;
mod imported_job;
mod job;
mod job_version;
mod job_views;
mod kinds;
mod message;
mod outbox_item;
mod payload;
mod progress;
mod quantity;
mod receipt;
mod recurrence;
mod report;
mod report_changes;
mod request;
mod schedule;
pub mod site;
mod stock;
mod text_export;
mod timesheet;
mod unsent_text;
mod urgency;

pub use alert::{Alert, AlertId, AlertKind, News, Seen, Unseen};
pub use checks::Invalid;
pub use command::{Command, NO_RECORD};
pub use contact::{Contact, ContactDetails, ContactField, FieldChange};
pub use customer_copy::{CopyState, CopyStatus};
pub use difference::{ChangedField, Difference, WorkAsked};
pub use document::{Availability, Document, DocumentView, DownloadError};
pub use draft::{Amends, Draft, LastVisit};
pub use history::{
    AssetHistory, CrewTime, HistoryRequest, JobHistory, SiteVisit, Visit, WantedVisit, WholeVisit,
};
pub use history_views::{
    Holding, Relation, VisitContent, VisitDetail, VisitKey, VisitRow, VisitSummary,
};
pub use hours::*;
pub use imported_job::{BadRow, ImportedJob, OrderStatus};
pub use job::{CataloguePart, Job, JobStatus};
pub use job_version::{JobVersion, SeenJob};
pub use job_views::{
    ContactDetail, ContactJob, ContactView, GivenAnswer, JobDetail, JobFilter, JobPage, JobQuery,
    JobRow, RunningTimer, Section, SitesLeftBehind,
};
pub use kinds::*;
pub use message::{Author, ConversationEntry, JobMessage};
pub use outbox_item::{Blocker, HistoryEntry, ItemDetail, OutboxItem, RequestedCopy};
pub use payload::{About, Dependencies, Detail, Record};
pub use progress::Progress;
pub use quantity::{Quantity, QuantityError};
pub use receipt::{Created, Current, Decision, Missing, Reason, Receipt, Refusal, Verdict};
pub use report::{Amended, FIRST_VERSION, FiledReport, Outcome, Part, Report, SignOff, TimeSpent};
pub use report_changes::{ReportChange, ReportText};
pub use request::Request;
pub use schedule::{Schedule, ScheduleFields};
pub use stock::{
    CountedPart, PartAnswer, PartOutcome, RequestedPart, StockChanges, StockLine, Usage, Van,
};
pub use text_export::{ExportScope, TextExport};
pub use timesheet::{Activity, Timesheet};
pub use unsent_text::{Target, UnsentText};
pub use urgency::Urgency;

pub use crate::outbox::Ruling;
pub use recurrence::{BadInterval, Interval, Recurrence};

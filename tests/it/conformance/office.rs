//! What the suite needs of the office behind a server. Every method panics if it fails.

use jobsheet::common::{CommandId, ContactRef, Digest, FileId, JobRef, ReportId, Time};
use jobsheet::forms::Form;
use jobsheet::server::DocumentScope;
use jobsheet::work::{CataloguePart, ContactField, Report, Ruling, Willingness};

use super::builtin::BuiltIn;
use super::hours_office::HoursOffice;
use super::stock_office::StockOffice;
use super::unique;
use crate::support::mail::MailServer;
use crate::support::odoo::Odoo;

/// The server under test: the Odoo lab if the environment names one, or else the built-in server.
pub fn connect() -> Box<dyn Office> {
    match Odoo::from_env() {
        Some(odoo) => Box::new(odoo),
        None => Box::new(BuiltIn::start()),
    }
}

/// An office's actions, and its view of what devices have sent.
pub trait Office: HoursOffice + StockOffice {
    /// What comes before `/jobsheet/v1`.
    fn url(&self) -> String;
    fn add_technician(&self, name: &str);
    /// A new enrolment code.
    fn invite(&self, technician: &str) -> String;
    /// Takes away the right to work.
    fn suspend(&self, technician: &str);
    /// Gives it back.
    fn reinstate(&self, technician: &str);
    /// Ends the access of all their devices.
    fn revoke(&self, technician: &str);

    fn add_jobs(&self, technician: &str, jobs: &[JobSpec]) -> Vec<JobRef>;
    fn change_job(&self, job: JobRef, change: Change);
    fn edit_contact(&self, contact: ContactRef, field: ContactField, value: &str);
    /// Writes to a job's technicians.
    fn message(&self, job: JobRef, text: &str);
    fn attach(&self, job: JobRef, scope: DocumentScope, name: &str, content: &[u8]);
    fn detach(&self, job: JobRef, document: FileId);
    fn publish_form(&self, form: &Form);
    fn add_part(&self, part: &CataloguePart);
    fn remove_part(&self, sku: &str);
    /// For the office that this technician works for.
    fn set_originals_first(&self, technician: &str, is_required: bool);
    /// The mail server that it sends to. It has one from the first call on.
    fn mail_server(&self) -> &MailServer;
    /// Has the mail that is due sent, if the server under test does not do so by itself.
    fn send_mail(&self) {}

    /// A technician's entries that can still be ruled on.
    fn review(&self, technician: &str) -> Vec<CommandId>;
    /// False if the server will not let the office do that.
    fn rule(&self, entry: CommandId, ruling: Ruling, note: &str) -> bool;
    /// Asks for an amendment of an accepted report.
    fn return_report(&self, report: ReportId, note: &str);

    /// How far a job has come with each of its technicians.
    fn responses(&self, job: JobRef) -> Vec<Response>;
    /// A job's accepted reports. The suite reads their ids, notes, parts and files.
    fn reports(&self, job: JobRef) -> Vec<Report>;
    /// The notes of each version of a report that has counted, oldest first.
    fn version_notes(&self, report: ReportId) -> Vec<String>;
    /// The text of a job's accepted notes, in order.
    fn notes(&self, job: JobRef) -> Vec<String>;
    /// How many time events a job has.
    fn time_events(&self, job: JobRef) -> usize;
    /// All of a technician's travel and work on a job, in minutes, as the office counts it.
    fn minutes(&self, job: JobRef, technician: &str) -> [u32; 2];
    /// The files of a job's accepted reports, in order.
    fn photos(&self, job: JobRef) -> Vec<HeldPhoto>;
    /// A file that is attached or in review.
    fn file(&self, id: FileId) -> Option<Vec<u8>>;
}

/// One technician's part in a job, as the office sees it.
#[derive(Debug, serde::Deserialize)]
pub struct Response {
    pub technician: String,
    pub delivered: bool,
    pub seen: bool,
    pub answer: Option<Willingness>,
    pub reason: String,
}

/// A file of a report, as the office is shown it.
#[derive(PartialEq)]
pub struct HeldPhoto {
    pub caption: String,
    pub original_sha256: Digest,
    pub is_original_held: bool,
    /// The original if it is held, and else the viewing copy.
    pub content: Vec<u8>,
}

/// A job to create. Jobs with the same customer and address share a contact.
#[derive(Debug, Clone, Default)]
pub struct JobSpec {
    pub title: String,
    pub description: String,
    pub address: String,
    pub asset: String,
    pub form: Option<String>,
    /// With none, the job has no contact.
    pub customer: String,
    pub phone: String,
    pub scheduled_at: Option<Time>,
}

impl JobSpec {
    /// A job for a customer of its own.
    pub fn typical() -> Self {
        Self {
            title: "Chiller trips on start".into(),
            description: "Check the contactor.".into(),
            address: "4 Mill Lane".into(),
            asset: "CH-1".into(),
            customer: unique("Dairy"),
            phone: "555 0100".into(),
            ..Self::default()
        }
    }
}

/// Something that a dispatcher does to a job.
#[derive(Debug, Clone)]
pub enum Change {
    Description(String),
    Address(String),
    Asset(String),
    /// Several of them.
    Assets(Vec<String>),
    Form(String),
    Priority(String),
    ScheduledAt(Time),
    Technician(String),
    /// These technicians and no others. With none, the job is unassigned.
    Crew(Vec<String>),
    Cancel,
    /// Finishes it for good, as billing does.
    Close,
}

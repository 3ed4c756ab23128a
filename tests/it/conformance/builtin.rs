//! The built-in server under test: the real program, with its database opened beside it.

use std::cell::{OnceCell, RefCell, RefMut};
use std::time::Duration;

use jobsheet::common::{CommandId, ContactRef, FileId, JobRef, Now, ReportId};
use jobsheet::forms::Form;
use jobsheet::server::{Database, DocumentScope, Error, JobSummary};
use jobsheet::work::{
    Action, CataloguePart, CommandKind, ContactField, ImportedJob, Report, Ruling, Schedule,
};

use super::office::{Change, HeldPhoto, JobSpec, Office, Response};
use super::unique;
use crate::support::documents;
use crate::support::mail::MailServer;
use crate::support::office::Server;

pub struct BuiltIn {
    db: RefCell<Database>,
    catalogue: RefCell<Vec<CataloguePart>>,
    server: Server,
    mail: OnceCell<MailServer>,
}

impl BuiltIn {
    pub fn start() -> Self {
        let server = Server::start();
        Self {
            db: server.database().into(),
            catalogue: RefCell::default(),
            server,
            mail: OnceCell::new(),
        }
    }

    pub(super) fn database(&self) -> RefMut<'_, Database> {
        self.db.borrow_mut()
    }

    fn job(&self, id: JobRef) -> JobSummary {
        self.database().jobs().unwrap().into_iter().find(|job| job.id == id).unwrap()
    }

    fn events(&self, job: JobRef) -> impl Iterator<Item = Action> {
        self.database()
            .events(Some(&job.to_string()))
            .unwrap()
            .into_iter()
            .map(|event| event.action)
    }

    fn import_catalogue(&self) {
        self.database().import_parts(&Now::read(), &self.catalogue.borrow()).unwrap();
    }
}

impl Office for BuiltIn {
    fn url(&self) -> String {
        self.server.url().into()
    }

    fn add_technician(&self, name: &str) {
        self.database().add_technician(&Now::read(), name).unwrap();
    }

    fn invite(&self, technician: &str) -> String {
        self.database().invite(&Now::read(), technician, Duration::from_secs(3600)).unwrap().0
    }

    fn suspend(&self, technician: &str) {
        self.database().set_suspended(&Now::read(), technician, true).unwrap();
    }

    fn reinstate(&self, technician: &str) {
        self.database().set_suspended(&Now::read(), technician, false).unwrap();
    }

    fn revoke(&self, technician: &str) {
        self.database().revoke(&Now::read(), technician, None).unwrap();
    }

    fn add_jobs(&self, technician: &str, jobs: &[JobSpec]) -> Vec<JobRef> {
        let order = |job: JobSpec| ImportedJob {
            number: unique("J"),
            title: job.title,
            technicians: Some(vec![technician.into()]),
            description: Some(job.description),
            customer: Some(job.customer),
            address: Some(job.address),
            phone: Some(job.phone),
            schedule: Some(job.scheduled_at.map(Schedule::At)),
            asset: Some(job.asset),
            form: job.form,
            ..ImportedJob::default()
        };
        let orders = Vec::from_iter(jobs.iter().cloned().map(order));
        self.database().import_jobs(&Now::read(), &orders).unwrap();
        let all = self.database().jobs().unwrap();
        all[all.len() - jobs.len()..].iter().map(|job| job.id).collect()
    }

    fn change_job(&self, job: JobRef, change: Change) {
        let JobSummary { number, title, technician, .. } = self.job(job);
        let (now, mut db) = (&Now::read(), self.database());
        let mut order = ImportedJob {
            number,
            title,
            technicians: Some(vec![technician]),
            ..ImportedJob::default()
        };
        match change {
            Change::Description(text) => order.description = Some(text),
            Change::Address(text) => order.address = Some(text),
            Change::Asset(text) => order.asset = Some(text),
            Change::Assets(names) => order.asset = Some(names.join("; ")),
            Change::Form(name) => order.form = Some(name),
            Change::Priority(text) => order.priority = Some(text),
            Change::ScheduledAt(time) => order.schedule = Some(Some(Schedule::At(time))),
            Change::Technician(name) => return db.assign(now, &order.number, &name).unwrap(),
            Change::Crew(names) => return db.assign_crew(now, &order.number, &names).unwrap(),
            Change::Cancel => return db.cancel(now, &order.number).unwrap(),
            Change::Close => return db.close(now, &order.number).unwrap(),
        }
        db.import_jobs(now, &[order]).unwrap();
    }

    fn edit_contact(&self, contact: ContactRef, field: ContactField, value: &str) {
        self.database().edit_contact(&Now::read(), contact, &[(field, value.into())]).unwrap();
    }

    fn message(&self, job: JobRef, text: &str) {
        self.database().send_message(&Now::read(), &job.to_string(), "", text).unwrap();
    }

    fn attach(&self, job: JobRef, scope: DocumentScope, name: &str, content: &[u8]) {
        let job = job.to_string();
        documents::attach(&mut self.database(), &Now::read(), &job, scope, (name, content))
            .unwrap();
    }

    fn detach(&self, job: JobRef, document: FileId) {
        let (job, document) = (job.to_string(), document.to_string());
        self.database().detach_document(&Now::read(), &job, &document).unwrap();
    }

    fn publish_form(&self, form: &Form) {
        self.database().publish_form(&Now::read(), form).unwrap();
    }

    fn add_part(&self, part: &CataloguePart) {
        self.catalogue.borrow_mut().push(part.clone());
        self.import_catalogue();
    }

    fn remove_part(&self, sku: &str) {
        self.catalogue.borrow_mut().retain(|part| part.sku != sku);
        self.import_catalogue();
    }

    fn mail_server(&self) -> &MailServer {
        self.mail.get_or_init(|| {
            let mail = MailServer::start();
            mail.use_for(&self.server);
            mail
        })
    }

    fn review(&self, technician: &str) -> Vec<CommandId> {
        let entries = self.database().review().unwrap().into_iter();
        entries.filter(|entry| entry.technician == technician).map(|entry| entry.id).collect()
    }

    fn rule(&self, entry: CommandId, ruling: Ruling, note: &str) -> bool {
        let now = &Now::read();
        match match ruling {
            Ruling::Unknown(code) => panic!("no office can rule {code}"),
            Ruling::Accepted => self.database().accept(now, entry, None),
            Ruling::Dismissed => self.database().dismiss(now, entry, note),
            Ruling::Returned => self.database().send_back(now, entry, note),
        } {
            Err(Error::Refused(_)) => false,
            result => result.map(|()| true).unwrap(),
        }
    }

    fn return_report(&self, report: ReportId, note: &str) {
        self.database().return_report(&Now::read(), report, note).unwrap();
    }

    fn version_notes(&self, report: ReportId) -> Vec<String> {
        let versions = self.database().report_versions(report).unwrap();
        versions.into_iter().map(|version| version.filed.report.notes).collect()
    }

    fn responses(&self, job: JobRef) -> Vec<Response> {
        serde_json::from_value(serde_json::json!(self.job(job).responses)).unwrap()
    }

    fn reports(&self, job: JobRef) -> Vec<Report> {
        let number = self.job(job).number;
        let all = self.database().reports().unwrap().into_iter();
        all.filter(|filed| filed.job_number == number).map(|filed| filed.report).collect()
    }

    fn notes(&self, job: JobRef) -> Vec<String> {
        let text = |action| match action {
            Action::AddNote(note) => Some(note.text),
            _ => None,
        };
        self.events(job).filter_map(text).collect()
    }

    fn time_events(&self, job: JobRef) -> usize {
        self.events(job).filter(|action| action.kind() == CommandKind::TrackTime).count()
    }

    fn minutes(&self, job: JobRef, technician: &str) -> [u32; 2] {
        let entries = self.database().time_entries(Some(&job.to_string())).unwrap();
        let theirs = entries.iter().filter(|entry| entry.technician == technician);
        theirs
            .fold([0, 0], |[travel, work], it| [travel + it.travel_minutes, work + it.work_minutes])
    }

    fn set_originals_first(&self, _technician: &str, is_required: bool) {
        self.server.run(&["settings", "--originals-first", &is_required.to_string()]);
    }

    fn photos(&self, job: JobRef) -> Vec<HeldPhoto> {
        let number = self.job(job).number;
        let reports = self.database().reports().unwrap();
        let mut photos = Vec::new();
        for filed in reports.iter().filter(|filed| filed.job_number == number) {
            photos.extend(filed.files.iter().map(|file| HeldPhoto {
                caption: filed.report.captions.get(&file.id).cloned().unwrap_or_default(),
                original_sha256: file.as_attached().sha256,
                is_original_held: !file.awaits_original(&filed.held_originals),
                content: self.file(file.best(&filed.held_originals).id).unwrap(),
            }));
        }
        photos
    }

    fn file(&self, id: FileId) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.database().read_file(id, &mut bytes).ok().map(|()| bytes)
    }
}

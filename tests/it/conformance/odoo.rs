//! Odoo under test. The office does what a dispatcher would, and reads what one would see.

use std::collections::HashMap;
use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine};
use jobsheet::common::{CommandId, ContactRef, FileId, JobRef, ReportId, Time};
use jobsheet::forms::Form;
use jobsheet::server::DocumentScope;
use jobsheet::work::{CataloguePart, ContactField, Report, Ruling};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::office::{Change, HeldPhoto, JobSpec, Office, Response};
use crate::support::mail::MailServer;
use crate::support::odoo::Odoo;

/// Held to change users. With each new user, Odoo adds to its general channel everyone who is
/// missing there, such as a reinstated user, and of two requests that do so at once, one fails.
pub(super) static ADMINISTRATOR: Mutex<()> = Mutex::new(());

impl Office for Odoo {
    fn url(&self) -> String {
        self.url.clone()
    }

    fn add_technician(&self, name: &str) {
        let ids = self.create("fsm.person", &[json!({"name": name})]);
        let _alone = ADMINISTRATOR.lock();
        self.call("fsm.person", "action_jobsheet_make_technician", json!({"ids": ids}));
    }

    fn invite(&self, technician: &str) -> String {
        typed(&self.call(
            "fsm.person",
            "jobsheet_invite",
            json!({"ids": [self.worker(technician)]}),
        ))
    }

    fn suspend(&self, technician: &str) {
        let user = self.id("res.users", "login", technician);
        let _alone = ADMINISTRATOR.lock();
        self.write("res.users", &user, json!({"active": false}));
    }

    fn reinstate(&self, technician: &str) {
        let archived = json!([["login", "=", technician], ["active", "=", false]]);
        let ids = self.ids("res.users", archived);
        let _alone = ADMINISTRATOR.lock();
        self.call("res.users", "write", json!({"ids": ids, "vals": {"active": true}}));
    }

    fn revoke(&self, technician: &str) {
        let ids = self.ids("jobsheet.device", json!([["login", "=", technician]]));
        self.call("jobsheet.device", "action_revoke", json!({"ids": ids}));
    }

    fn add_jobs(&self, technician: &str, jobs: &[JobSpec]) -> Vec<JobRef> {
        let worker = self.worker(technician);
        let (mut sites, mut assets, mut forms) = (HashMap::new(), HashMap::new(), HashMap::new());
        let orders = Vec::from_iter(jobs.iter().map(|job| {
            let site = sites.entry((&job.customer, &job.address));
            json!({
                "person_id": worker,
                "jobsheet_title": job.title,
                "description": html(&job.description),
                "location_id": site.or_insert_with(|| self.site(&self.customer(job), &job.address)),
                "equipment_ids": assets.entry(&job.asset).or_insert_with(|| self.equipment(&job.asset)),
                "jobsheet_form_id": forms.entry(&job.form).or_insert_with(|| job.form.as_deref().map(|name| self.form(name))),
                "scheduled_date_start": job.scheduled_at.map_or(json!(false), time),
            })
        }));
        let ids =
            Vec::from_iter(orders.chunks(200).flat_map(|some| self.create("fsm.order", some)));
        let made = self.read("fsm.order", json!([["id", "in", ids]]), &["jobsheet_ref"]);
        made.iter().map(|order| typed(&order["jobsheet_ref"])).collect()
    }

    fn change_job(&self, job: JobRef, change: Change) {
        let order = self.order(job);
        let values = match change {
            Change::Description(text) => json!({"description": html(&text)}),
            Change::Address(street) => {
                let location = self.field("fsm.order", &order, "location_id");
                let owner = self.field("fsm.location", &location, "owner_id");
                json!({"location_id": self.site(&owner, &street)})
            }
            Change::Asset(name) => json!({"equipment_ids": self.equipment(&name)}),
            Change::Assets(names) => {
                let one = |name| self.ensure("fsm.equipment", json!({"name": name}), json!({}));
                json!({"equipment_ids": [[6, 0, Vec::from_iter(names.iter().map(one))]]})
            }
            Change::Form(name) => json!({"jobsheet_form_id": self.form(&name)}),
            Change::Priority(word) => {
                let level = ["normal", "low", "high", "urgent"].iter().position(|it| *it == word);
                json!({"priority": level.unwrap().to_string()})
            }
            Change::ScheduledAt(at) => json!({"scheduled_date_start": time(at)}),
            Change::Technician(name) => json!({"person_id": self.worker(&name)}),
            Change::Crew(names) => {
                let workers = Vec::from_iter(names.iter().map(|name| self.worker(name)));
                let first = workers.first().map_or(json!(false), |worker| json!(worker));
                let others = workers.get(1..).unwrap_or_default();
                json!({"person_id": first, "jobsheet_crew_ids": [[6, 0, others]]})
            }
            Change::Cancel => json!({"stage_id": self.id("fsm.stage", "name", "Cancelled")}),
            Change::Close => {
                let closed = json!({"stage_type": "order", "is_closed": true, "sequence": 90});
                json!({"stage_id": self.ensure("fsm.stage", json!({"name": "Invoiced"}), closed)})
            }
        };
        self.write("fsm.order", &order, values);
    }

    fn edit_contact(&self, contact: ContactRef, field: ContactField, value: &str) {
        let field =
            if field == ContactField::Address { "street".into() } else { field.to_string() };
        let partner = self.id("res.partner", "jobsheet_ref", contact);
        self.write("res.partner", &partner, json!({field: value}));
    }

    fn message(&self, job: JobRef, text: &str) {
        let arguments = json!({"ids": [self.order(job)], "text": text});
        self.call("fsm.order", "jobsheet_send_message", arguments);
    }

    fn attach(&self, job: JobRef, scope: DocumentScope, name: &str, content: &[u8]) {
        let order = self.order(job);
        let (field, owner) = match scope {
            DocumentScope::Job => ("order_id", order),
            DocumentScope::Asset => {
                ("equipment_id", self.field("fsm.order", &order, "equipment_ids")[0].take())
            }
        };
        let content = BASE64_STANDARD.encode(content);
        self.create(
            "jobsheet.document",
            &[json!({"name": name, "content": content, field: owner})],
        );
    }

    fn detach(&self, _: JobRef, document: FileId) {
        let ids = [self.id("jobsheet.document", "uuid", document)];
        self.call("jobsheet.document", "unlink", json!({"ids": ids}));
    }

    fn publish_form(&self, form: &Form) {
        let definition = serde_json::to_string(form).unwrap();
        self.call("jobsheet.form", "publish", json!({"definition": definition}));
    }

    fn add_part(&self, part: &CataloguePart) {
        self.remove_part(&part.sku);
        self.create("jobsheet.part", &[json!(part)]);
    }

    fn remove_part(&self, sku: &str) {
        let ids = self.ids("jobsheet.part", json!([["sku", "=", sku]]));
        self.call("jobsheet.part", "unlink", json!({"ids": ids}));
    }

    fn mail_server(&self) -> &MailServer {
        MailServer::of_odoo(self)
    }

    fn send_mail(&self) {
        self.send_copies();
    }

    fn review(&self, technician: &str) -> Vec<CommandId> {
        let open =
            json!([["user_id.login", "=", technician], ["state", "in", ["open", "returned"]]]);
        self.read("jobsheet.command", open, &["uuid"]).iter().map(|it| typed(&it["uuid"])).collect()
    }

    fn rule(&self, entry: CommandId, ruling: Ruling, note: &str) -> bool {
        let ids = [self.id("jobsheet.command", "uuid", entry)];
        let (method, arguments) = match ruling {
            Ruling::Unknown(code) => panic!("no office can rule {code}"),
            Ruling::Accepted => ("action_accept", json!({"ids": ids})),
            Ruling::Dismissed => ("action_dismiss", json!({"ids": ids})),
            Ruling::Returned => ("action_return", json!({"ids": ids, "note": note})),
        };
        self.try_call("jobsheet.command", method, arguments).is_ok()
    }

    fn return_report(&self, report: ReportId, note: &str) {
        let ids = [self.id("jobsheet.report", "uuid", report)];
        self.call("jobsheet.report", "action_return", json!({"ids": ids, "note": note}));
    }

    fn version_notes(&self, report: ReportId) -> Vec<String> {
        let payloads = |model, field| self.read(model, json!([[field, "=", report]]), &["payload"]);
        let mut versions = payloads("jobsheet.report.version", "report_id.uuid");
        versions.extend(payloads("jobsheet.report", "uuid"));
        let notes = |row: &Value| {
            serde_json::from_str::<Report>(row["payload"].as_str().unwrap()).unwrap().notes
        };
        versions.iter().map(notes).collect()
    }

    fn responses(&self, job: JobRef) -> Vec<Response> {
        let shown = self.field("fsm.order", &self.order(job), "jobsheet_response_details");
        shown.as_str().unwrap_or_default().lines().map(response).collect()
    }

    fn reports(&self, job: JobRef) -> Vec<Report> {
        let fields = ["uuid", "outcome", "answers", "notes", "part_ids", "file_ids", "signed_by"];
        let report = |row: Value| {
            let lines = |model, ids: &str, fields| {
                self.read(model, json!([["id", "in", row[ids]]]), fields)
            };
            let parts = lines("jobsheet.report.part", "part_ids", &["sku", "name", "quantity"]);
            let files = lines("jobsheet.file", "file_ids", &["uuid"]);
            let signer = row["signed_by"].as_str();
            typed(&filled(json!({
                "sign_off": signer.map(|name| json!({"signed": {"name": name}})),
                "report_id": row["uuid"],
                "outcome": row["outcome"],
                "answers": row["answers"],
                "notes": row["notes"],
                "parts": Vec::from_iter(parts.into_iter().map(filled)),
                "files": Vec::from_iter(files.iter().map(|file| &file["uuid"])),
            })))
        };
        self.read("jobsheet.report", on(job), &fields).into_iter().map(report).collect()
    }

    fn notes(&self, job: JobRef) -> Vec<String> {
        let comments = json!([
            ["model", "=", "fsm.order"],
            ["res_id", "=", self.order(job)],
            ["subtype_id.name", "=", "Note from the Technician"],
        ]);
        let messages = self.read("mail.message", comments, &["body"]);
        messages.iter().map(|message| text(message["body"].as_str().unwrap())).collect()
    }

    fn time_events(&self, job: JobRef) -> usize {
        self.ids("jobsheet.time", on(job)).len()
    }

    fn minutes(&self, job: JobRef, technician: &str) -> [u32; 2] {
        let theirs = json!([on(job)[0], ["user_id.login", "=", technician]]);
        let fields = ["travel_hours", "work_hours"];
        let lines = ["jobsheet.report", "jobsheet.time.run"]
            .map(|model| self.read(model, theirs.clone(), &fields))
            .concat();
        let hours = |field: &str| lines.iter().map(|line| typed::<f64>(&line[field])).sum::<f64>();
        fields.map(|field| (hours(field) * 60.0).round() as u32)
    }

    /// Tests share one database, so the technician joins or leaves a company that has the setting.
    fn set_originals_first(&self, technician: &str, is_required: bool) {
        let user = self.id("res.users", "login", technician);
        let _alone = ADMINISTRATOR.lock();
        let setting = json!({"jobsheet_originals_first": true});
        let company = self.ensure("res.company", json!({"name": "Originals first"}), setting);
        let companies = if is_required { json!([1, company]) } else { json!([1]) };
        self.write("res.users", &user, json!({"company_ids": [[6, 0, companies]]}));
    }

    fn photos(&self, job: JobRef) -> Vec<HeldPhoto> {
        let mut photos = Vec::new();
        for row in self.read("jobsheet.report", on(job), &["payload"]) {
            let report: Value = serde_json::from_str(row["payload"].as_str().unwrap()).unwrap();
            for id in report["files"].as_array().unwrap() {
                let id = id.as_str().unwrap();
                photos.push(self.photo(id, report["captions"][id].as_str().unwrap_or_default()));
            }
        }
        photos
    }

    fn file(&self, id: FileId) -> Option<Vec<u8>> {
        Odoo::file(self, id)
    }
}

impl Odoo {
    fn worker(&self, name: &str) -> Value {
        self.id("fsm.person", "name", name)
    }

    fn order(&self, job: JobRef) -> Value {
        self.id("fsm.order", "jobsheet_ref", job)
    }

    fn form(&self, name: &str) -> Value {
        self.id("jobsheet.form", "name", name)
    }

    fn field(&self, model: &str, id: &Value, name: &str) -> Value {
        self.read(model, json!([["id", "=", id]]), &[name])[0][name].take()
    }

    fn photo(&self, id: &str, caption: &str) -> HeldPhoto {
        let fields = ["sha256", "original_uuid", "original_sha256", "original_state"];
        let file = self.read("jobsheet.file", json!([["uuid", "=", id]]), &fields).remove(0);
        let is_copy = file["original_state"] != false;
        let best =
            if file["original_state"] == "held" { &file["original_uuid"] } else { &json!(id) };
        HeldPhoto {
            caption: caption.into(),
            original_sha256: typed(&file[if is_copy { "original_sha256" } else { "sha256" }]),
            is_original_held: file["original_state"] != "waiting",
            content: self.file(best.as_str().unwrap()).unwrap(),
        }
    }

    /// A site with no customer is the company's own.
    fn customer(&self, job: &JobSpec) -> Value {
        if job.customer.is_empty() {
            return self.field("res.company", &json!(1), "partner_id");
        }
        let key = json!({"name": job.customer, "street": job.address});
        self.ensure("res.partner", key, json!({"phone": job.phone}))
    }

    fn site(&self, owner: &Value, street: &str) -> Value {
        self.ensure(
            "fsm.location",
            json!({"owner_id": owner, "street": street}),
            json!({"name": street}),
        )
    }

    /// The value for an order's `equipment_ids` that sets it to this one, or to none.
    fn equipment(&self, name: &str) -> Value {
        let one = || self.ensure("fsm.equipment", json!({"name": name}), json!({}));
        json!([[6, 0, Vec::from_iter((!name.is_empty()).then(one))]])
    }
}

/// Reads a line of an order's responses, such as `Ben: seen, declined, “No van”`.
fn response(line: &str) -> Response {
    let (technician, states) = line.split_once(": ").unwrap();
    let mut states = states.splitn(3, ", ");
    let progress = states.next().unwrap();
    Response {
        technician: technician.into(),
        delivered: progress != "not delivered",
        seen: progress == "seen",
        answer: states.next().map(|answer| typed(&json!(answer))),
        reason: states.next().unwrap_or_default().trim_matches(['“', '”']).into(),
    }
}

fn on(job: JobRef) -> Value {
    json!([["order_id.jobsheet_ref", "=", job]])
}

pub(super) fn typed<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

/// Odoo says `false` for whatever is empty.
fn filled(mut record: Value) -> Value {
    record.as_object_mut().unwrap().retain(|_, value| *value != false);
    record
}

pub(super) fn time(at: Time) -> Value {
    at.0.strftime("%Y-%m-%d %H:%M:%S").to_string().into()
}

const ESCAPES: [(&str, &str); 4] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\n", "<br>")];

fn html(text: &str) -> String {
    let escaped = ESCAPES.iter().fold(text.to_owned(), |it, (plain, html)| it.replace(plain, html));
    format!("<p>{escaped}</p>")
}

fn text(html: &str) -> String {
    let inner = html.strip_prefix("<p>").and_then(|it| it.strip_suffix("</p>")).unwrap();
    ESCAPES.iter().rev().fold(inner.to_owned(), |it, (plain, html)| it.replace(html, plain))
}

//! A device that is nothing but HTTP, and so can also send what the real client never would.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use jobsheet::common::{CommandId, ContactRef, Digest, FileId, JobRef, MediaType};
use jobsheet::protocol::{
    Changes, Cursor, ENROL_PATH, Problem, SYNC_PATH, SyncReply, UPLOADS_PATH, batch_key,
};
use jobsheet::work::{Job, JobStatus, Verdict};
use reqwest::Method;
use reqwest::blocking::{Client, ClientBuilder, RequestBuilder, Response};
use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::pty::PATIENCE;

pub const BYTES_TYPE: &str = "application/offset+octet-stream";

/// A client that trusts no certificate and uses no proxy.
pub fn client_builder() -> ClientBuilder {
    #[expect(deprecated, reason = "it is the provider that the program is built with")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // Servers come and go on reused ports, so no connection is kept.
    Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0).timeout(2 * PATIENCE)
}

pub static HTTP: LazyLock<Client> = LazyLock::new(|| client_builder().build().unwrap());

/// Sends a request, and again for as long as the server asks for that.
pub fn send(request: RequestBuilder) -> Response {
    for _ in 0..100 {
        let response = request.try_clone().unwrap().send().unwrap();
        if ![429, 503].contains(&response.status().as_u16()) {
            return response;
        }
        thread::sleep(Duration::from_secs(header(&response, "retry-after").parse().unwrap()));
    }
    panic!("the server stays busy");
}

pub fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    let value = response.headers().get(name);
    value.unwrap_or_else(|| panic!("no {name} in {response:?}")).to_str().unwrap()
}

/// The code of a refusal, which must be well formed and come with its proper status.
#[track_caller]
pub fn problem(response: Response) -> String {
    let status = response.status().as_u16();
    assert_eq!(header(&response, "jobsheet-protocol"), "1");
    let text = response.text().unwrap();
    let problem: Problem =
        serde_json::from_str(&text).unwrap_or_else(|_| panic!("{status}: {text}"));
    assert_eq!(status, problem.code.status(), "{problem:?}");
    problem.code.to_string()
}

/// A verdict in a few words, such as `conflict job_cancelled` or `not_yet file`.
pub fn words(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Accepted { .. } => "accepted".into(),
        Verdict::Conflict(refusal) => format!("conflict {}", refusal.reason),
        Verdict::Rejected(refusal) => format!("rejected {}", refusal.reason),
        Verdict::NotYet { missing } => {
            format!("not_yet {}", json!(missing).as_object().unwrap().keys().next().unwrap())
        }
    }
}

pub fn new_id<T: From<Uuid>>() -> T {
    Uuid::new_v4().into()
}

pub fn id_of(command: &Value) -> CommandId {
    command["command_id"].as_str().unwrap().parse().unwrap()
}

/// A copy of a JSON object, with some fields of it and of the objects in it replaced.
pub fn with(original: &Value, changes: Value) -> Value {
    match (original, changes) {
        (Value::Object(fields), Value::Object(changes)) => {
            let mut fields = fields.clone();
            for (name, change) in changes {
                let new = with(fields.get(&name).unwrap_or(&Value::Null), change);
                fields.insert(name, new);
            }
            fields.into()
        }
        (_, change) => change,
    }
}

/// Bytes that start as a JPEG does.
pub fn photo(length: usize) -> Vec<u8> {
    let noise = std::iter::repeat_with(|| fastrand::u8(..));
    [0xFF, 0xD8, 0xFF, 0xE0].into_iter().chain(noise).take(length).collect()
}

pub struct Device {
    pub url: String,
    pub technician: String,
    pub id: Uuid,
    pub token: String,
    pub cursor: Option<Cursor>,
    /// The jobs that it has pulled, as they stood at its last pull.
    pub jobs: BTreeMap<JobRef, Job>,
    sequence: AtomicU32,
}

impl Device {
    /// A device that has made its token and not yet enrolled.
    pub fn new(url: &str, technician: &str) -> Self {
        Self {
            url: url.into(),
            technician: technician.into(),
            id: new_id(),
            token: Uuid::new_v4().simple().to_string(),
            cursor: None,
            jobs: BTreeMap::new(),
            sequence: AtomicU32::new(1),
        }
    }

    pub fn enrol(url: &str, technician: &str, code: &str) -> Self {
        let device = Self::new(url, technician);
        assert_eq!(device.present(&device.enrolment(code)).status(), 200);
        device
    }

    pub fn enrolment(&self, code: &str) -> Value {
        let digest = Digest::of(&self.token);
        json!({"code": code, "device_id": self.id, "device_name": "van-12", "token_sha256": digest})
    }

    pub fn present(&self, enrolment: &Value) -> Response {
        let request =
            HTTP.post(format!("{}{ENROL_PATH}", self.url)).header("jobsheet-protocol", "1");
        send(request.header("idempotency-key", self.id.to_string()).json(enrolment))
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = HTTP.request(method, format!("{}{path}", self.url));
        request.header("jobsheet-protocol", "1").bearer_auth(&self.token)
    }

    /// A sync request that still lacks its body.
    pub fn post(&self) -> RequestBuilder {
        self.request(Method::POST, SYNC_PATH).header("content-type", "application/json")
    }

    pub fn try_sync(&self, cursor: Option<&Cursor>, limit: u32, commands: &[&Value]) -> Response {
        let mut request = self.post();
        if !commands.is_empty() {
            request =
                request.header("idempotency-key", batch_key(commands.iter().copied().map(id_of)));
        }
        send(request.json(&json!({"cursor": cursor, "limit": limit, "commands": commands})))
    }

    /// One exchange, which leaves the device's own cursor as it was.
    pub fn sync(&self, cursor: Option<&Cursor>, limit: u32, commands: &[&Value]) -> SyncReply {
        let response = self.try_sync(cursor, limit, commands);
        let (status, text) = (response.status(), response.text().unwrap());
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }

    /// The verdicts on a batch, which must each name their command.
    pub fn push(&self, commands: &[&Value]) -> Vec<Verdict> {
        let receipts = self.sync(self.cursor.as_ref(), 0, commands).receipts;
        let named = receipts.iter().map(|receipt| receipt.command_id);
        assert!(named.eq(commands.iter().copied().map(id_of)), "{receipts:?}");
        receipts.into_iter().map(|receipt| receipt.verdict).collect()
    }

    pub fn verdict(&self, command: &Value) -> Verdict {
        self.push(&[command]).remove(0)
    }

    /// Sends a command, which must get this verdict.
    #[track_caller]
    pub fn expect(&self, command: &Value, expected: &str) {
        let verdict = self.verdict(command);
        assert_eq!(words(&verdict), expected, "{verdict:?} for {:.600}", command.to_string());
    }

    #[track_caller]
    pub fn expect_all(&self, batch: &[(&Value, &str)]) {
        let (commands, expected): (Vec<_>, Vec<_>) = batch.iter().copied().unzip();
        assert_eq!(Vec::from_iter(self.push(&commands).iter().map(words)), expected);
    }

    /// Pulls one page.
    pub fn page(&mut self, limit: u32) -> SyncReply {
        let reply = self.sync(self.cursor.as_ref(), limit, &[]);
        self.cursor = Some(reply.cursor.clone().expect("the server knows its own cursor"));
        let Changes { jobs, statuses, removed_jobs, .. } = &reply.changes;
        self.jobs.extend(jobs.iter().map(|job| (job.id, job.clone())));
        for (&status, ids) in statuses {
            ids.iter()
                .for_each(|&id| _ = self.jobs.entry(id).and_modify(|job| job.status = status));
        }
        self.jobs.retain(|id, _| !removed_jobs.contains(id));
        reply
    }

    /// Pulls until nothing waits, and gives all that came but the statuses.
    pub fn pull(&mut self) -> Changes {
        let mut all = Changes::default();
        loop {
            let SyncReply { changes, more, .. } = self.page(5_000);
            all.forms.extend(changes.forms);
            all.jobs.extend(changes.jobs);
            all.removed_jobs.extend(changes.removed_jobs);
            all.contacts.extend(changes.contacts);
            all.removed_contacts.extend(changes.removed_contacts);
            all.histories.extend(changes.histories);
            all.parts.extend(changes.parts);
            all.removed_parts.extend(changes.removed_parts);
            all.messages.extend(changes.messages);
            all.part_answers.extend(changes.part_answers);
            all.attendance.extend(changes.attendance);
            all.decisions.extend(changes.decisions);
            all.copies.extend(changes.copies);
            if !more {
                return all;
            }
        }
    }

    /// A job as the server has it now.
    pub fn job(&mut self, id: JobRef) -> Job {
        self.pull();
        self.jobs[&id].clone()
    }

    pub fn status(&mut self, id: JobRef) -> JobStatus {
        self.job(id).status
    }

    /// A command on the first revision of a record that the server has confirmed.
    pub fn command(&self, kind: &str, record: impl Serialize, payload: Value) -> Value {
        json!({
            "command_id": Uuid::new_v4(),
            "sequence": self.sequence.fetch_add(1, Ordering::Relaxed),
            "made_at": "2027-01-01T09:12:00Z",
            "record_ref": record,
            "base_revision": "0",
            "command_type": kind,
            "payload": payload,
        })
    }

    /// The same work under a new id, with some of its payload changed.
    pub fn again(&self, command: &Value, changes: Value) -> Value {
        let sequence = self.sequence.fetch_add(1, Ordering::Relaxed);
        with(
            command,
            json!({"command_id": Uuid::new_v4(), "sequence": sequence, "payload": changes}),
        )
    }

    /// Every correction names the first command of its chain.
    pub fn correction(&self, command: &Value, changes: Value) -> Value {
        let origin = command.get("replaces").unwrap_or(&command["command_id"]);
        with(&self.again(command, changes), json!({"replaces": origin}))
    }

    pub fn note(&self, job: JobRef, text: &str) -> Value {
        self.command("add_note", job, json!({"text": text}))
    }

    pub fn track(&self, job: JobRef, activity: &str) -> Value {
        self.command("track_time", job, json!({"activity": activity}))
    }

    /// A new report that completes the job, with `fields` beside or in place of the usual ones.
    pub fn report(&self, job: JobRef, fields: Value) -> Value {
        let usual = json!({"report_id": Uuid::new_v4(), "outcome": "completed", "answers": {}});
        self.command("submit_report", job, with(&usual, fields))
    }

    /// A later version of a command's report, with some of it changed.
    pub fn amendment(&self, report: &Value, version: u32, changes: Value) -> Value {
        let about = json!({"version": version, "reported_at": "2027-01-01T09:12:00Z"});
        let envelope = json!({"command_type": "amend_report", "made_at": "2027-01-02T17:00:00Z"});
        with(&self.again(report, with(&about, changes)), envelope)
    }

    pub fn new_contact(&self, contact: ContactRef) -> Value {
        let details = json!({"name": "Hill Farm", "phone": "555 0111", "address": "Top Road"});
        offline(&self.command("create_contact", contact, details))
    }

    pub fn follow_up(&self, job: JobRef, parent: Value) -> Value {
        self.command("create_job", job, json!({"parent": parent, "title": "Replace the belt"}))
    }

    /// A tus request for the collection, or for one upload.
    pub fn tus(&self, method: Method, id: Option<FileId>) -> RequestBuilder {
        let path = id.map_or(UPLOADS_PATH.into(), |id| format!("{UPLOADS_PATH}/{id}"));
        self.request(method, &path).header("tus-resumable", "1.0.0")
    }

    /// Creates an upload, with its first bytes if there are any.
    pub fn create(&self, id: FileId, length: usize, first: &[u8]) -> Response {
        let mut request = self.tus(Method::POST, None).header("idempotency-key", id.to_string());
        if !first.is_empty() {
            request = request.header("content-type", BYTES_TYPE);
        }
        send(request.header("upload-length", length).body(first.to_vec()))
    }

    pub fn patch(&self, id: FileId, offset: usize, bytes: &[u8]) -> Response {
        let request = self.tus(Method::PATCH, Some(id)).header("idempotency-key", id.to_string());
        send(
            request
                .header("content-type", BYTES_TYPE)
                .header("upload-offset", offset)
                .body(bytes.to_vec()),
        )
    }

    /// Where an upload stands, or `None` if the server has no such upload.
    pub fn offset(&self, id: FileId) -> Option<usize> {
        let response = send(self.tus(Method::HEAD, Some(id)));
        (response.status() != 404).then(|| header(&response, "upload-offset").parse().unwrap())
    }

    pub fn attach(&self, job: JobRef, id: FileId, bytes: &[u8]) -> Value {
        let (sha256, media_type) = (Digest::of(bytes), MediaType::sniff(bytes));
        let file = json!({"id": id, "name": "site.jpg", "bytes": bytes.len(), "sha256": sha256, "media_type": media_type});
        self.command("attach_file", job, file)
    }

    /// Uploads a file, and gives its id and the command that would attach it.
    pub fn upload(&self, job: JobRef, bytes: &[u8]) -> (FileId, Value) {
        let id = new_id();
        assert_eq!(self.create(id, bytes.len(), bytes).status(), 201);
        (id, self.attach(job, id, bytes))
    }

    /// Uploads a file and attaches it.
    pub fn attached(&self, job: JobRef, bytes: &[u8]) -> FileId {
        let (id, attach) = self.upload(job, bytes);
        self.expect(&attach, "accepted");
        id
    }
}

/// The command as it is made while its record exists only on the device.
pub fn offline(command: &Value) -> Value {
    with(command, json!({"base_revision": null}))
}

//! The screens' model, with its effects carried out in turn and its time in the test's hands.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use jobsheet::common::{Digest, JobRef, Moment, Now, Time};
use jobsheet::device::store::{Import, Store};
use jobsheet::device::sync::{Answer, Call, Failure, Request, Syncer};
use jobsheet::formats::sample_forms;
use jobsheet::forms::Form;
use jobsheet::language::ToPhrase;
use jobsheet::outbox::LinkError;
use jobsheet::protocol::ReceivedReply;
use jobsheet::server::Database;
use jobsheet::tui::runtime::{self, Decoder, Token};
use jobsheet::tui::{
    self, Appearance, AttachmentSource, AutosaveSubject, Effect, FolderEntry, FolderEntryKind,
    Frame, Input, Intent, Message, Model, Picture, Query, QueryAnswer, Settings, StoreState,
};
use jobsheet::work::{self, CataloguePart, Draft, ImportedJob, Schedule};
use regex::Regex;
use serde_json::json;

use crate::support::device::photo;
use crate::support::tape::{self, Step};

const PHOTO_BYTES: usize = 40_000;
static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| sample_forms().unwrap());

pub struct TestApp {
    pub model: Model,
    pub store: Store,
    pub office: Database,
    syncer: Syncer,
    moment: Moment,
    actions: u128,
    size: (u16, u16),
    /// Effects that are not yet carried out.
    pub backlog: VecDeque<Effect>,
    /// The name of each intent that has been.
    pub intents: Vec<String>,
    pub quit: bool,
    pub bells: usize,
    /// What any file that is attached holds.
    pub camera_roll: Vec<u8>,
}

pub fn settings() -> Settings {
    let appearance = Appearance::default();
    Settings {
        appearance,
        mouse: true,
        camera: false,
        has_viewer: false,
        language: None,
        zone: TimeZone::UTC,
        lock_after: None,
        owners: Vec::new(),
    }
}

/// J-1 has the chiller form, J-2 the plain one, J-3 the checklist and J-4 the installation.
fn orders(morning: Time) -> Vec<ImportedJob> {
    let jobs = [
        ("Chiller trips on high pressure", "Harbour View Hotel", Some("chiller_service"), 1),
        ("Cold room door will not seal", "Millbrook Bakery", None, 3),
        ("Plant room safety inspection", "Northgate Library", Some("safety_checklist"), 5),
        ("Install split unit", "Ashdown Dental Practice", Some("installation"), 26),
    ];
    let order =
        |(number, (title, customer, form, hours)): (u32, (&str, &str, Option<&str>, u64))| {
            ImportedJob {
                number: format!("J-{number}"),
                title: title.into(),
                technicians: Some(vec!["sam".into()]),
                description: Some("Roof key from reception. No drilling before 10:00.".into()),
                customer: Some(customer.into()),
                address: Some(format!("{number} Quay Street")),
                phone: Some("01632 960114".into()),
                schedule: Some(Some(Schedule::At(morning + Duration::from_secs(hours * 3600)))),
                asset: Some(format!("Unit {number}")),
                form: form.map(Into::into),
                ..ImportedJob::default()
            }
        };
    (1..).zip(jobs).map(order).collect()
}

impl TestApp {
    /// An enrolled terminal at eight in the morning, with the day's jobs pulled.
    pub fn new() -> Self {
        let moment =
            Moment { wall: Time("2027-03-08T08:00:00Z".parse().unwrap()), ..Moment::default() };
        let now = Now::new(moment, 1 << 100);
        let (mut office, mut store) =
            (Database::in_memory(&now).unwrap(), Store::in_memory().unwrap());
        for form in &*FORMS {
            office.publish_form(&now, form).unwrap();
        }
        office.import_jobs(&now, &orders(moment.wall)).unwrap();
        let part = |sku: &str, name: &str, barcode: &str| CataloguePart {
            sku: sku.into(),
            name: name.into(),
            barcode: barcode.into(),
            unit: String::new(),
        };
        let parts =
            [part("BLT-A42", "Fan belt A42", "2000000000015"), part("CAP-35", "Run capacitor", "")];
        office.import_parts(&now, &parts).unwrap();

        let applicant = store.begin_enrolment(&now).unwrap();
        let request = json!({
            "code": office.invite(&now, "sam", Duration::from_secs(60)).unwrap(),
            "device_id": applicant.device_id,
            "device_name": "app",
            "token_sha256": Digest::of(&applicant.token.0),
        });
        let reply = office.enrol(&now, &serde_json::from_value(request).unwrap()).unwrap();
        let endpoint = jobsheet::device::store::Endpoint {
            url: "https://jobs.example.com".into(),
            pin: None,
            authority: None,
        };
        store.finish_enrolment(&endpoint, &reply).unwrap();
        let mut app = Self::assemble(store, office, moment);
        app.sync();
        app
    }

    /// The screens of a store that some other program syncs, from the present moment on. Its
    /// `office` is empty, and is never reached.
    pub fn on_store(store: Store) -> Self {
        let now = Now::read();
        let moment = Moment { wall: now.time(), ..Moment::default() };
        let app = Self::assemble(store, Database::in_memory(&now).unwrap(), moment);
        // Its ids must differ from those of every other terminal of the same server.
        Self { actions: fastrand::u64(..).into(), ..app }
    }

    fn assemble(mut store: Store, office: Database, moment: Moment) -> Self {
        let now = Now::new(moment, 1 << 101);
        let syncer = Syncer::start(&mut store, Duration::from_secs(30), &now).unwrap();
        let model =
            Model::new(settings(), StoreState::Open { demo: false }, (80, 24).into(), moment);
        let (backlog, intents) = Default::default();
        Self {
            model,
            store,
            office,
            syncer,
            moment,
            actions: 0,
            size: (80, 24),
            backlog,
            intents,
            quit: false,
            bells: 0,
            camera_roll: photo(1, PHOTO_BYTES),
        }
    }

    /// A new run of the program, on the same store.
    pub fn restart(&mut self, settings: Settings, start: StoreState) -> &mut Self {
        self.model = Model::new(settings, start, self.size.into(), self.moment);
        self.backlog.clear();
        self.quit = false;
        self.pass(Duration::ZERO)
    }

    pub fn now(&mut self) -> Now {
        self.actions += 1;
        Now::new(self.moment, self.actions << 16)
    }

    pub fn job(&self, number: &str) -> JobRef {
        self.store.find_job(number).unwrap()
    }

    /// What a restart would find.
    pub fn draft(&mut self, number: &str) -> Draft {
        let now = self.now();
        self.store.open_draft(self.job(number), &now).unwrap().draft
    }

    /// Hands a message over, and leaves its effects to wait.
    pub fn post(&mut self, message: Message) {
        if let Message::Resize(size) = message {
            self.size = (size.width, size.height);
        }
        self.backlog.extend(tui::update(&mut self.model, message));
    }

    pub fn tell(&mut self, message: Message) -> &mut Self {
        self.post(message);
        while let Some(effect) = self.backlog.pop_front() {
            self.perform(effect);
        }
        self
    }

    pub fn tick(&mut self, span: Duration) -> Message {
        self.moment.wall = self.moment.wall + span;
        self.moment.uptime += span;
        Message::Tick(self.moment)
    }

    pub fn pass(&mut self, span: Duration) -> &mut Self {
        let tick = self.tick(span);
        self.tell(tick)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.tell(Message::Resize((columns, rows).into()))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.tell(Message::Input(Input::Paste(text.into())))
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        let (mut decoder, now) = (Decoder::default(), Instant::now());
        let mut tokens = decoder.feed(bytes.as_bytes(), now);
        tokens.extend(decoder.feed(&[], now + Duration::from_secs(9)));
        for token in tokens {
            let Token::Input(input) = token else { panic!("{bytes:?} is a scanner's") };
            self.tell(Message::Input(input));
        }
        self
    }

    /// Plays a tape. Nothing is left to wait for, so each `Wait` must hold at once.
    #[track_caller]
    pub fn play(&mut self, tape: &str) -> &mut Self {
        for (line, step) in tape::parse(tape).unwrap() {
            match step {
                Step::Send(keys) => _ = self.send(&keys),
                Step::Arrow(letter) => _ = self.send(&format!("\x1b[{letter}")),
                Step::Escape => _ = self.send("\x1b"),
                Step::WaitScreen(pattern) => {
                    let (text, place) = (self.text(), tape::place(tape, line));
                    assert!(Regex::new(&pattern).unwrap().is_match(&text), "{place}\n{text}");
                }
                other => panic!("{other:?} needs a terminal"),
            }
        }
        self
    }

    pub fn frame(&self) -> Frame {
        tui::view(&self.model)
    }

    pub fn text(&self) -> String {
        let buffer = self.frame().buffer;
        let mut text = String::new();
        for row in buffer.area.rows() {
            let mut cells = row.positions().map(|at| buffer[at].symbol());
            let mut line = String::new();
            while let Some(symbol) = cells.next() {
                line += symbol;
                (1..tui::width(symbol)).for_each(|_| _ = cells.next());
            }
            text = text + line.trim_end() + "\n";
        }
        text
    }

    pub fn snapshot(&self, name: &str) {
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, self.text());
        });
    }

    pub fn perform(&mut self, effect: Effect) {
        let now = self.now();
        let words = |why: anyhow::Error| runtime::explain(&why);
        let message = match effect {
            Effect::Read(query) => {
                let data = sample(&query, self.moment.wall)
                    .map_or_else(|| runtime::read(&mut self.store, query.clone()), Ok);
                return self.post(Message::Read(query, data.map_err(words)));
            }
            Effect::Do(intent) => {
                self.intents.push(name(&intent));
                Message::IntentFinished(
                    runtime::write(&mut self.store, intent, &now).map_err(words),
                )
            }
            Effect::SaveDraft(draft) => {
                let saved = self.store.save_draft(&draft, &now);
                Message::Saved(
                    AutosaveSubject::Draft(draft.job),
                    saved.map_err(|why| why.to_phrase()),
                )
            }
            Effect::SaveUnsentTexts(texts) => Message::Saved(
                AutosaveSubject::UnsentText,
                self.store.save_unsent_texts(&texts).map_err(|why| why.to_phrase()),
            ),

            Effect::Import(id, source) => {
                let name = match source {
                    AttachmentSource::File { path, .. } => {
                        path.file_name().unwrap().display().to_string()
                    }
                    _ => "signature.png".into(),
                };
                let import = Import::from_bytes(name, self.camera_roll.clone());
                let file = self.store.import(import, &now, |_| ControlFlow::Continue(()));
                Message::Imported(id, file.map_err(|why| why.to_phrase()))
            }
            Effect::See(seen) => {
                runtime::write(&mut self.store, work::Request::See(seen).into(), &now).unwrap();
                return self.post(Message::Changed);
            }
            Effect::Bell => return self.bells += 1,
            Effect::Quit(_) => return self.quit = true,
            Effect::CancelImport(_)
            | Effect::OpenInViewer(_)
            | Effect::CloseViewers
            | Effect::RememberTheme(_)
            | Effect::RememberLanguage(_)
            | Effect::Reopen(_)
            | Effect::Repaint
            | Effect::Suspend => {
                return;
            }
        };
        self.post(message);
        self.post(Message::Changed);
    }

    /// Syncs until there is nothing left to do.
    pub fn sync(&mut self) -> &mut Self {
        while self.exchange(|call, office, now| Ok(serve(call, office, now, usize::MAX))) {}
        self
    }

    /// Makes one attempt, which fails.
    pub fn fail(&mut self, error: LinkError) -> &mut Self {
        assert!(self.exchange(|_, _, _| Err(Failure::Link(error))));
        self
    }

    /// Makes one attempt, in which the server takes only so much of each file.
    pub fn trickle(&mut self, bytes: usize) -> &mut Self {
        assert!(self.exchange(|call, office, now| Ok(serve(call, office, now, bytes))));
        self
    }

    /// Says whether there was anything to send.
    fn exchange(
        &mut self,
        carry: impl Fn(Call, &mut Database, &Now) -> Result<Answer, Failure>,
    ) -> bool {
        let now = self.now();
        let calls = self.syncer.next(&mut self.store, &now).unwrap().calls;
        let any = !calls.is_empty();
        for call in calls {
            let (lane, outcome) = (call.lane, carry(call, &mut self.office, &now));
            self.syncer.finish(&mut self.store, lane, outcome, &now).unwrap();
        }
        self.tell(Message::Changed);
        any
    }
}

fn name(intent: &Intent) -> String {
    format!("{intent:?}").split(|c: char| !c.is_alphabetic()).next().unwrap().into()
}

pub fn serve(call: Call, office: &mut Database, now: &Now, most: usize) -> Answer {
    let token = &call.account.token.0;
    let (file, offset, bytes) = match call.request {
        Request::Sync { body, .. } => {
            return Answer::Synced(
                ReceivedReply {
                    reply: office.sync(now, token, *body).unwrap(),
                    unread: Vec::new(),
                }
                .into(),
            );
        }
        Request::Create { file, length, bytes, .. } => {
            match office.create_upload(now, token, file, length).unwrap().offset {
                0 => (file, 0, bytes),
                // As over HTTP, an upload that has already begun does not take the body.
                offset => return Answer::Uploaded { upload: file.to_string(), offset },
            }
        }
        Request::Append { file, offset, bytes, .. } => (file, offset, bytes),
        Request::Hold(_) | Request::Ping { .. } => unreachable!("this syncer only polls"),
        Request::Download { file, range } => {
            let start = range.start;
            let mut bytes = office.download(now, token, file, range).unwrap().bytes;
            bytes.truncate(most);
            return Answer::Downloaded { start, bytes };
        }
        Request::Locate { upload } => {
            let offset =
                office.upload_progress(now, token, upload.parse().unwrap()).unwrap().offset;
            return Answer::Uploaded { upload, offset };
        }
    };
    let progress = office.append_upload(now, token, file, offset, &bytes[..bytes.len().min(most)]);
    Answer::Uploaded { upload: file.to_string(), offset: progress.unwrap().offset }
}

/// A memory card with two photos, so that no picture of a screen depends on this machine's files.
fn sample(query: &Query, now: Time) -> Option<QueryAnswer> {
    let entry = |name: &str, kind| FolderEntry {
        name: name.into(),
        path: format!("/media/card/{name}").into(),
        kind,
    };
    let file = FolderEntryKind::File { bytes: PHOTO_BYTES as u64, modified: now };
    match query {
        Query::Folder(_) => Some(QueryAnswer::Folder(vec![
            entry("IMG_0002.jpg", file),
            entry("IMG_0001.jpg", file),
            entry("DCIM", FolderEntryKind::Removable),
        ])),
        Query::Picture(_) => {
            let shade = |x, y| image::Rgb([(x * 4) as u8, 90, (y * 5) as u8]);
            Some(QueryAnswer::Picture(Picture(image::RgbImage::from_fn(64, 48, shade))))
        }
        _ => None,
    }
}

//! Two screens, or a screen and the command line, on one draft.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use jobsheet::common::{FileId, JobRef, Now};
use jobsheet::device::store::{Error, Import, Store};
use jobsheet::forms::{Answer, Answers};
use jobsheet::work::{Action, Draft, SignOff};

use super::{amara, draft, open, saved_draft};
use crate::support::cases;
use crate::support::device::{Device, eventually, photo};
use crate::support::pty::Terminal;

/// What a screen is to the store: a connection, and the draft as it shows it.
struct Writer {
    store: Store,
    draft: Draft,
}

impl Writer {
    fn open(device: &Device, job: &str) -> Self {
        let store = open(device);
        let draft = store.open_draft(store.find_job(job).unwrap(), &Now::read()).unwrap().draft;
        Self { store, draft }
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Draft)) {
        edit(&mut self.draft);
        self.store.save_draft(&self.draft, &Now::read()).unwrap();
    }

    fn attach(&mut self) -> FileId {
        let import = Import::from_bytes("a.jpg".into(), photo(1, 100));
        let file = self.store.import(import, &Now::read(), |_| ControlFlow::Continue(())).unwrap();
        let id = file.id;
        self.edit(|draft| {
            draft.files.push(file);
            draft
                .answers
                .insert("photos".into(), Answer::of_files(draft.files.iter().map(|f| f.id)));
        });
        id
    }

    fn reload(&mut self, job: JobRef) {
        self.draft = self.store.open_draft(job, &Now::read()).unwrap().draft;
    }
}

/// The words and files that are in the job's draft or in a report on it.
fn held(store: &mut Store, job: JobRef) -> BTreeSet<String> {
    let draft = store.saved_draft(job).unwrap();
    let mut contents = Vec::from_iter(draft.map(|draft| (draft.notes, draft.answers)));
    for item in store.all_items().unwrap().iter().filter(|item| item.record == job.into()) {
        if let Action::SubmitReport(report) = store.item(item.id).unwrap().command.action {
            contents.push((report.notes, report.answers));
        }
    }
    let mut held = BTreeSet::new();
    for (notes, answers) in contents {
        held.extend(notes.split_whitespace().map(String::from));
        for file in Answer::files_in(&answers) {
            let sql =
                "SELECT 1 FROM files JOIN chunks ON file = files.id JOIN outbox ON provides = file
                       WHERE file = ?";
            assert!(store.connection().prepare(sql).unwrap().exists([file.to_string()]).unwrap());
            held.insert(file.to_string());
        }
    }
    held
}

#[test]
fn in_any_order_nothing_goes_that_its_remover_had_not_seen() {
    let (_server, whole) = amara();
    let mut refusals = 0;
    for seed in 0..cases(30) {
        let (device, mut rng) = (whole.image(), Rng::with_seed(seed));
        let mut writers = [Writer::open(&device, "J-1"), Writer::open(&device, "J-1")];
        let job = writers[0].draft.job;
        let mut owed = BTreeSet::new();
        for step in 0..30 {
            let writer = &mut writers[rng.usize(..2)];
            // This outcome leaves the job open for the next report.
            writer.draft.outcome = Some(jobsheet::work::Outcome::NeedsReturn);
            writer.edit(|_| {});
            let now = &Now::read();
            let ended = match rng.u8(..12) {
                0..4 => {
                    writer.edit(|draft| draft.notes += &format!(" word{step} "));
                    owed.insert(format!("word{step}"));
                    None
                }
                4..6 => {
                    owed.insert(writer.attach().to_string());
                    None
                }
                6 => {
                    if let Some(file) = writer.draft.files.first().map(|file| file.id) {
                        writer.edit(|draft| draft.remove_file(file));
                        owed.remove(&file.to_string());
                    }
                    None
                }
                7 => Some(writer.store.submit(writer.draft.clone(), now).map(drop)),
                8 => Some(writer.store.discard_draft(&writer.draft, now).inspect(|()| {
                    let seen = format!("{:?}", writer.draft);
                    owed.retain(|it| {
                        !seen.contains(&format!("{it} ")) && !seen.contains(&format!("{it}\""))
                    });
                })),
                9 => Some(Ok(())),
                _ => {
                    writer.edit(|draft| draft.place = format!("row {step}"));
                    None
                }
            };
            match ended {
                Some(Err(Error::DraftChanged | Error::Submitted)) => refusals += 1,
                Some(ended) => ended.map(|()| writer.reload(job)).unwrap(),
                None => {}
            }
            let held = held(&mut writer.store, job);
            let lost = Vec::from_iter(owed.difference(&held));
            assert!(lost.is_empty(), "seed {seed}, step {step}: {lost:?}");
        }
    }
    assert!(refusals > 10);
}

#[test]
fn two_answers_to_one_question_are_both_kept_and_a_signature_covers_only_what_it_saw() {
    let (_server, device) = amara();
    let row = |name: &str| Answers::from([("name".into(), name.into())]);
    let mut first = Writer::open(&device, "J-1");
    first.edit(|draft| _ = draft.answers.insert("units".into(), Answer::Rows(vec![row("old")])));
    let mut second = Writer::open(&device, "J-1");
    for (writer, pressure, unit) in [(&mut first, "21", "north"), (&mut second, "12", "south")] {
        writer.edit(|draft| {
            draft.answers.insert("pressure".into(), pressure.into());
            draft.answers.insert("units".into(), Answer::Rows(vec![row("old"), row(unit)]));
        });
    }
    let signed =
        |changed_since| SignOff::Signed { name: "Ada".into(), signature: None, changed_since };
    first.edit(|draft| draft.sign_off = Some(signed(false)));

    let merged = saved_draft(&device, "J-1");
    assert_eq!(merged.answers["pressure"], "12".into());
    assert_eq!(merged.notes, "pressure, as entered on another screen: 21");
    assert_eq!(merged.answers["units"], Answer::Rows(["old", "north", "south"].map(row).into()));
    assert_eq!(merged.sign_off, Some(signed(true)));
}

#[test]
fn a_report_from_the_command_line_leaves_an_open_draft_alone() {
    let (_server, device) = amara();
    draft(&device, "J-1", "typed");
    let mut screen = Writer::open(&device, "J-1");
    device.report("J-1", "from a file", &[&photo(2, 100)]);
    screen.edit(|draft| draft.notes += " and more");
    let kept = saved_draft(&device, "J-1");
    assert_eq!((kept.notes.as_str(), kept.files.len()), ("typed and more", 1));
    assert_eq!(device.outbox("phase"), ["in_draft", "waiting", "waiting"]);
}

/// A screen with the first job's report open at its notes.
fn at_the_notes(device: &Device) -> Terminal {
    std::fs::write(device.path("config.toml"), "scan_gap_ms = 0").unwrap();
    let mut terminal = device.screen().env("JOBSHEET_CONFIG", "config.toml").start();
    terminal.wait_for("J-1");
    terminal.send("\rr");
    terminal.wait_for("draft saved");
    terminal
}

#[test]
fn two_screens_show_each_others_changes_and_follow_a_submit() {
    let (server, device) = amara();
    draft(&device, "J-1", "begun");
    Writer::open(&device, "J-1").edit(|draft| {
        draft.outcome = Some(jobsheet::work::Outcome::Completed);
        draft.place = ":notes".into();
    });
    let [mut a, mut b] = [(); 2].map(|()| at_the_notes(&device));
    a.send(" in A");
    b.wait_for("begun in A");
    b.send(" in B");
    a.wait_for("begun in A in B");
    b.send("\x1b[A");
    let moved = || Some(saved_draft(&device, "J-1")).filter(|draft| draft.place != ":notes");
    let kept = eventually("the move", moved);
    assert_eq!((kept.notes.as_str(), kept.files.len()), ("begun in A in B", 1));

    a.send("\x12");
    a.wait_for("Ready to submit");
    a.send("\r");
    b.wait_for("submitted or thrown away on another screen");
    let report = eventually("the report", || server.list("reports").pop());
    assert_eq!(
        (&report["notes"], &report["files"][0]["bytes"]),
        (&kept.notes.into(), &3000.into())
    );
}

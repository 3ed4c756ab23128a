//! Saved means saved, and what is not saved says why.

use std::fs;

use jobsheet::common::{Digest, Now};
use jobsheet::device::store::Error;
use jobsheet::work::{ContactDetails, Target, TypedWork, UnsentText};

use super::Field;
use crate::support::device::{Device, eventually, photo};

#[test]
fn a_failure_between_the_draft_and_its_command_leaves_neither() {
    let Field { device, .. } = Field::new();
    let mut store = device.unlock().open().unwrap();
    let job = store.find_job("J-1").unwrap();
    let fail = "CREATE TEMP TRIGGER fail BEFORE INSERT ON outbox
                BEGIN SELECT RAISE(ABORT, 'injected'); END";

    // Attaching writes the draft and then queues the file's command.
    let mut draft = store.open_draft(job, &Now::read()).unwrap().draft;
    let import = jobsheet::device::store::Import::from_bytes("a.jpg".into(), photo(1, 100));
    let file = store.import(import, &Now::read(), |_| std::ops::ControlFlow::Continue(()));
    draft.files.push(file.unwrap());
    store.connection().execute_batch(fail).unwrap();
    assert!(matches!(store.save_draft(&draft, &Now::read()), Err(Error::Database(_))));
    assert!(!store.job(job).unwrap().has_draft);
    assert_eq!(store.all_items().unwrap(), []);

    // Submitting turns the draft into a command. The draft that was saved before stays whole.
    draft.files.clear();
    draft.outcome = Some(jobsheet::work::Outcome::Completed);
    draft.notes = "as last saved".into();
    store.save_draft(&draft, &Now::read()).unwrap();
    let finished = jobsheet::work::Draft { notes: "finished".into(), ..draft.clone() };
    assert!(matches!(store.submit(finished.clone(), &Now::read()), Err(Error::Database(_))));
    assert_eq!(store.open_draft(job, &Now::read()).unwrap().draft, draft);
    assert_eq!(store.all_items().unwrap(), []);

    store.connection().execute_batch("DROP TRIGGER fail").unwrap();
    store.submit(finished.clone(), &Now::read()).unwrap();
    assert!(!store.job(job).unwrap().has_draft);
    assert!(matches!(store.save_draft(&draft, &Now::read()), Err(Error::Submitted)));
    assert!(matches!(store.submit(finished, &Now::read()), Err(Error::Submitted)));
    assert_eq!(device.outbox("state"), ["pending"]);
}

#[test]
fn removing_the_source_of_an_attached_file_changes_nothing() {
    let field = Field::new();
    let photo = photo(1, 700_000);
    field.device.report("J-1", "", &[&photo]);
    fs::remove_file(field.device.path("0.jpg")).unwrap();
    field.device.run(&["sync"]);

    let db = field.server.database();
    let mut held = Vec::new();
    db.read_file(db.reports().unwrap()[0].files[0].id, &mut held).unwrap();
    assert_eq!(Digest::of(held), Digest::of(photo));
}

#[test]
fn bad_input_names_its_cause_and_queues_nothing() {
    let Field { device, .. } = Field::new();
    fs::write(device.path("good.json"), r#"{"outcome": "completed"}"#).unwrap();
    fs::write(device.path("odd.json"), r#"{"outcome": "completed", "answers": {"x": 1}}"#).unwrap();
    fs::write(device.path("empty.jpg"), "").unwrap();
    let attach = |what| ["report", "J-1", "--file", "good.json", "--attach", what];
    let cases: [(&[&str], &str); 9] = [
        (&["start", "J-9"], "no job J-9"),
        (&["note", "J-1", "  "], "note is empty"),
        (&["cancel", "J-1"], "only a follow-up that you created"),
        (&["report", "J-1", "--file", "gone.json"], "gone.json"),
        (&["report", "J-1", "--file", "odd.json"], "x: the form has no such question"),
        (&attach("photos=gone.jpg"), "gone.jpg: No such file"),
        (&attach("photos=empty.jpg"), "between 1 byte"),
        (&attach("photos=data"), "not an ordinary file"),
        (&attach("pictures=good.json"), "those are: photos"),
    ];
    for (arguments, cause) in cases {
        let message = device.exits(1, arguments);
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
    assert_eq!(device.json(&["outbox", "--all"]), serde_json::json!([]));
}

#[test]
fn a_wrong_key_is_named_and_harms_nothing() {
    let Field { device, .. } = Field::new();
    device.run(&["note", "J-1", "kept"]);
    let key = fs::read(device.path("key")).unwrap();
    fs::write(device.path("key"), "0".repeat(64)).unwrap();
    assert!(device.exits(1, &["outbox"]).contains("wrong key file"));
    fs::write(device.path("key"), key).unwrap();
    assert_eq!(device.outbox("command_type"), ["add_note"]);
    assert!(Device::blank().exits(1, &["jobs"]).contains("not enrolled"));
}

#[test]
fn a_file_that_changes_while_it_is_copied_is_not_attached() {
    let Field { device, .. } = Field::new();
    fs::write(device.path("a.jpg"), photo(1, 9_000)).unwrap();
    let import = jobsheet::device::store::Import::open(&device.path("a.jpg"), None).unwrap();
    fs::write(device.path("a.jpg"), photo(1, 4_000)).unwrap();
    let mut store = device.unlock().open().unwrap();
    let file = store.import(import, &Now::read(), |_| std::ops::ControlFlow::Continue(()));
    assert!(matches!(file, Err(Error::FileIncomplete(_))), "{file:?}");
}

#[test]
fn a_screen_takes_up_what_another_was_typing_only_once_that_has_ended() {
    let Field { device, .. } = Field::new();
    let screen = || device.unlock().open().unwrap();
    let typing = |name: &str| {
        let details = ContactDetails { name: name.into(), ..ContactDetails::default() };
        UnsentText {
            about: String::new(),
            target: Target::NewContact,
            action: TypedWork::CreateContact(details),
        }
    };
    let (mut first, mut second) = (screen(), screen());
    first.save_unsent_texts(&[typing("Ann")]).unwrap();
    assert_eq!(second.unsent_texts().unwrap(), []);
    second.save_unsent_texts(&[typing("Bo")]).unwrap();
    first.save_unsent_texts(&[]).unwrap();
    drop((first, second));
    // A child that another test is starting may hold a copy of a lock for a moment.
    assert_eq!(
        eventually("the unsent text", || screen().unsent_texts().unwrap().pop()),
        typing("Bo")
    );
}

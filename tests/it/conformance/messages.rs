//! The conversation on a job.

use jobsheet::protocol::Changes;
use jobsheet::work::{Author, Ruling};
use serde_json::json;

use super::device::id_of;
use super::office::Change;
use super::{Scene, newcomer};

/// Each message once, in the order that it first came.
fn said(changes: &Changes) -> Vec<(Author, &str)> {
    let mut seen = std::collections::HashSet::new();
    let fresh = changes.messages.iter().filter(|message| seen.insert(message.id));
    fresh.map(|message| (message.author, message.text.as_str())).collect()
}

#[test]
fn a_question_and_its_answer_are_one_thread_and_cause_no_conflict() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let answer = "Use <b>the</b> north door & ring twice.\nCode 1142";
    let question = device.note(job, "Which door?");
    device.expect(&question, "accepted");
    office.message(job, answer);

    let changes = device.pull();
    assert_eq!(said(&changes), [(Author::Own, "Which door?"), (Author::Office, answer)]);
    assert_eq!(changes.messages[0].id.0, id_of(&question).0);
    assert!(changes.messages.iter().all(|message| message.job == job));
    assert!(changes.messages[0].at <= changes.messages[1].at);
    device.expect(&device.report(job, json!({})), "accepted");
}

#[test]
fn a_message_does_not_stop_a_technician_cancelling_their_follow_up() {
    let Scene { office, device, job, .. } = Scene::new();
    let follow_up = super::device::new_id();
    device.expect(&device.follow_up(follow_up, json!({"job": job})), "accepted");
    office.message(follow_up, "Is this still needed?");
    device.expect(&device.command("cancel_job", follow_up, json!({})), "accepted");
}

#[test]
fn the_thread_goes_to_whoever_has_the_job_and_to_nobody_else() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let mut colleague = newcomer(&*office);
    device.expect(&device.note(job, "Valve is seized"), "accepted");
    office.message(job, "Leave it");
    assert_eq!(said(&colleague.pull()), []);

    office.change_job(job, Change::Technician(colleague.technician.clone()));
    office.message(job, "Bring a torch");
    let changes = colleague.pull();
    assert_eq!(
        said(&changes),
        [
            (Author::Crew, "Valve is seized"),
            (Author::Office, "Leave it"),
            (Author::Office, "Bring a torch")
        ]
    );
    assert!(changes.messages[0].from.eq_ignore_ascii_case(&device.technician));
    assert_eq!(said(&device.pull()), []);
    assert_eq!(said(&device.sync(None, 5_000, &[]).changes), []);
}

#[test]
fn each_of_a_crew_gets_the_others_notes() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let mut colleague = newcomer(&*office);
    let crew = vec![device.technician.clone(), colleague.technician.clone()];
    office.change_job(job, Change::Crew(crew));
    device.pull();
    colleague.pull();
    colleague.expect(&colleague.note(job, "On the roof"), "accepted");
    assert_eq!(said(&device.pull()), [(Author::Crew, "On the roof")]);
}

#[test]
fn a_message_never_comes_before_its_job() {
    let Scene { office, device, job, .. } = Scene::new();
    office.message(job, "First");
    office.change_job(job, Change::Description("Then this.".into()));
    let mut cursor = None;
    let mut has_job = false;
    let mut has_message = false;
    loop {
        let reply = device.sync(cursor.as_ref(), 1, &[]);
        has_job |= reply.changes.jobs.iter().any(|sent| sent.id == job);
        has_message |= !reply.changes.messages.is_empty();
        assert!(has_job || !has_message);
        cursor = reply.cursor;
        if !reply.more {
            break;
        }
    }
    assert!(has_message);
}

#[test]
fn a_refused_note_joins_the_thread_only_if_the_office_accepts_it() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let note = device.note(job, "Written while suspended");
    office.suspend(&device.technician);
    device.expect(&note, "rejected not_permitted");
    office.reinstate(&device.technician);
    assert_eq!(said(&device.pull()), []);
    assert!(office.rule(id_of(&note), Ruling::Accepted, ""));
    assert_eq!(said(&device.pull()), [(Author::Own, "Written while suspended")]);
}

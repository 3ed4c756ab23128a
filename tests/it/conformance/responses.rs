//! Seen, accepted and declined; conflicts that name their fields; and urgent jobs going first.

use jobsheet::common::JobRef;
use jobsheet::protocol::SyncReply;
use jobsheet::work::{ContactField, JobStatus, JobVersion, Ruling, Verdict, Willingness};
use serde_json::{Value, json};

use super::device::{Device, id_of, new_id, problem, send, with};
use super::office::{Change, JobSpec, Office, Response};
use super::{Scene, newcomer};

fn tell_seen(device: &Device, job: JobRef, version: &JobVersion) -> SyncReply {
    tell(device, &json!({"job": job, "version": version}))
}

fn tell(device: &Device, seen: &Value) -> SyncReply {
    let request = json!({"cursor": device.cursor, "limit": 100, "seen": [seen]});
    send(device.post().json(&request)).error_for_status().unwrap().json().unwrap()
}

fn answer(device: &mut Device, job: JobRef, answer: &str, reason: &str) -> Value {
    let version = device.job(job).version();
    device.command(
        "answer_job",
        job,
        json!({"answer": answer, "reason": reason, "version": version}),
    )
}

fn response(office: &dyn Office, job: JobRef, device: &Device) -> Response {
    office.responses(job).into_iter().find(|it| it.technician == device.technician).unwrap()
}

fn changes(verdict: &Verdict) -> Value {
    json!(verdict.refusal().unwrap().changes)
}

#[test]
fn a_job_is_seen_while_it_is_as_it_was_seen() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let first = device.job(job).version();
    let before = response(&*office, job, &device);
    assert!(before.delivered && !before.seen);
    let reply = tell_seen(&device, job, &first);
    assert!(reply.cursor.is_some() && reply.cursor != device.cursor, "a new cursor vouches for it");
    assert!(response(&*office, job, &device).seen);

    let later = Change::ScheduledAt(jobsheet::common::Time::from_millis(1_900_000_000_000));
    for change in [later, Change::Priority("high".into()), Change::Cancel] {
        office.change_job(job, change);
        tell_seen(&device, job, &first);
        assert!(!response(&*office, job, &device).seen);
        let version = device.job(job).version();
        tell_seen(&device, job, &version);
        tell_seen(&device, job, &first);
        assert!(response(&*office, job, &device).seen);
    }
}

#[test]
fn a_change_that_was_seen_and_then_undone_leaves_the_job_unseen() {
    let Scene { office, mut device, job, .. } = Scene::new();
    office.change_job(job, Change::Priority("high".into()));
    let first = device.job(job).version();
    tell_seen(&device, job, &first);
    office.change_job(job, Change::Priority("low".into()));
    let second = device.job(job).version();
    office.change_job(job, Change::Priority("high".into()));
    assert!(response(&*office, job, &device).seen);

    tell(&device, &json!({"job": job, "version": second, "replaces": first}));
    assert!(!response(&*office, job, &device).seen);
    tell(&device, &json!({"job": job, "version": first, "replaces": second}));
    assert!(response(&*office, job, &device).seen);
}

#[test]
fn word_of_a_job_that_is_not_theirs_is_passed_over() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let version = device.job(job).version();
    let stranger = newcomer(&*office);
    tell_seen(&stranger, job, &version);
    tell_seen(&stranger, new_id(), &version);
    tell_seen(&device, job, &JobVersion("not a version".into()));
    stranger.expect(&answer(&mut device, job, "declined", "No"), "rejected not_permitted");
    office.change_job(job, Change::Crew(vec![device.technician, stranger.technician]));
    assert!(office.responses(job).iter().all(|it| !it.seen && it.answer.is_none()));
}

#[test]
fn too_many_seen_jobs_are_refused() {
    let Scene { office: _office, device, job, .. } = Scene::new();
    let seen = vec![json!({"job": job, "version": "0000000000000000"}); 1_001];
    let request = json!({"cursor": null, "limit": 0, "seen": seen});
    assert_eq!(problem(send(device.post().json(&request))), "too_large");
}

#[test]
fn each_of_a_crew_answers_alone_and_only_an_acceptance_lapses() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let mut mate = newcomer(&*office);
    office.change_job(job, Change::Crew(vec![device.technician.clone(), mate.technician.clone()]));
    let accepting = answer(&mut device, job, "accepted", "");
    device.expect(&accepting, "accepted");
    let declining = answer(&mut mate, job, "declined", "No ladder");
    mate.expect(&declining, "accepted");
    let own = response(&*office, job, &device);
    assert_eq!((own.seen, own.answer), (true, Some(Willingness::Accepted)));
    assert_eq!(mate.status(job), JobStatus::Scheduled);

    office.change_job(job, Change::Description("Bring a ladder".into()));
    assert_eq!(response(&*office, job, &device).answer, None);
    let theirs = response(&*office, job, &mate);
    assert_eq!((theirs.answer, &*theirs.reason), (Some(Willingness::Declined), "No ladder"));

    let accepting = answer(&mut mate, job, "accepted", "");
    mate.expect_all(&[(&accepting, "accepted"), (&declining, "accepted")]);
    assert_eq!(response(&*office, job, &mate).answer, Some(Willingness::Accepted));
}

#[test]
fn an_answer_needs_its_reason_and_its_version_and_is_never_a_conflict() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let good = answer(&mut device, job, "declined", "No ladder");
    let long = "x".repeat(501);
    let faults = [
        json!({"reason": " "}),
        json!({"reason": long}),
        json!({"version": "7"}),
        json!({"answer": "maybe"}),
    ];
    for fault in faults {
        device.expect(&device.again(&good, fault), "rejected invalid");
    }
    office.change_job(job, Change::Cancel);
    device.expect(&good, "accepted");
}

#[test]
fn a_conflict_says_how_the_work_has_changed_since_its_revision() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let first = device.job(job);
    office.change_job(job, Change::Description("Restart it.".into()));
    let second = device.job(job);
    office.change_job(job, Change::Description("DO NOT restart it.".into()));
    office.change_job(job, Change::Address("9 Dock Road".into()));
    let site = device.job(job).address;

    for known in [first, second] {
        let report = with(&device.report(job, json!({})), json!({"base_revision": known.revision}));
        let expected = json!([
            {"field": "instructions", "old": known.description, "new": "DO NOT restart it."},
            {"field": "site", "old": known.address, "new": site},
        ]);
        assert_eq!(changes(&device.verdict(&report)), expected);
    }
}

#[test]
fn a_contacts_conflict_says_what_the_field_was_and_is() {
    let Scene { office, device, contact, .. } = Scene::new();
    office.edit_contact(contact, ContactField::Phone, "555 0199");
    let edit = json!({"changes": [{"field": "phone", "old": "555 0100", "new": "555 0101"}]});
    let verdict = device.verdict(&device.command("edit_contact", contact, edit));
    assert_eq!(
        changes(&verdict),
        json!([{"field": "phone", "old": "555 0100", "new": "555 0199"}])
    );
}

#[test]
fn a_recalled_conflict_keeps_its_changes() {
    let Scene { office: _office, device, job, .. } = Scene::new();
    let report = device.report(job, json!({}));
    let told = json!([{"field": "asset", "old": "CH-1", "new": "CH-2"}]);
    let receipt = json!({"command_id": id_of(&report), "verdict": "conflict",
                         "reason": "work_changed", "changes": told});
    let request = json!({"cursor": null, "limit": 0, "commands": [report], "recall": {"receipts": [receipt]}});
    let reply: SyncReply = send(device.post().json(&request)).json().unwrap();
    assert_eq!(changes(&reply.receipts[0].verdict), told);
}

#[test]
fn an_urgent_job_with_no_date_is_in_the_first_reply_of_a_long_pull() {
    let office = super::office::connect();
    let mut device = newcomer(&*office);
    let routine = JobSpec { title: "Service".into(), ..JobSpec::default() };
    let jobs = office.add_jobs(&device.technician, &vec![routine; 320]);
    office.change_job(jobs[300], Change::Priority("urgent".into()));
    let reply = device.page(5_000);
    assert!(reply.more);
    assert_eq!(reply.changes.jobs[0].id, jobs[300]);
}

#[test]
fn an_answer_that_the_office_accepts_late_does_not_undo_a_later_one() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let declining = answer(&mut device, job, "declined", "No ladder");
    let accepting = answer(&mut device, job, "accepted", "");
    office.suspend(&device.technician);
    device.expect(&declining, "rejected not_permitted");
    office.reinstate(&device.technician);
    device.expect(&accepting, "accepted");

    assert!(office.rule(id_of(&declining), Ruling::Accepted, ""));
    assert_eq!(response(&*office, job, &device).answer, Some(Willingness::Accepted));
}

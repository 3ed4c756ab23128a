//! The pull: what it holds, its pages, and its cursor.

use std::collections::BTreeSet;
use std::time::Duration;

use jobsheet::common::Revision;
use jobsheet::protocol::{Changes, Cursor};
use jobsheet::work::{CataloguePart, JobStatus, Outcome};
use serde_json::json;

use super::office::{Change, JobSpec};
use super::{Scene, form, newcomer, office, unique};

const DAY: Duration = Duration::from_secs(24 * 3600);

fn bare(title: &str) -> JobSpec {
    JobSpec { title: title.into(), ..JobSpec::default() }
}

#[test]
fn a_technician_is_sent_their_own_jobs_as_the_office_has_them() {
    let Scene { office, job: foreign, .. } = Scene::new();
    let mut device = newcomer(&*office);
    let scheduled_at = Some(device.sync(None, 0, &[]).time.whole_seconds());
    let spec =
        JobSpec { title: "صيانة <b> & \"more\"".into(), scheduled_at, ..JobSpec::typical() };
    let ids = office.add_jobs(&device.technician, &[spec.clone(), bare("No customer")]);
    let job = device.job(ids[0]);
    assert_eq!(
        (job.title, job.description, job.address, job.asset, job.scheduled_at),
        (spec.title, spec.description, spec.address, spec.asset, spec.scheduled_at),
    );
    assert_eq!(
        (job.status, job.revision, job.form),
        (JobStatus::Scheduled, Revision::first(), None)
    );
    let contact = job.contact.unwrap();
    assert_eq!(
        (contact.details.name, contact.details.phone, contact.own),
        (spec.customer, spec.phone, false)
    );
    assert_eq!(device.jobs[&ids[1]].contact, None);
    assert!(device.jobs.len() == 2 && !device.jobs.contains_key(&foreign));
}

#[test]
fn a_job_that_is_taken_away_is_reported_and_comes_back_whole() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let mut colleague = newcomer(&*office);
    colleague.pull();
    office.change_job(job, Change::Technician(colleague.technician.clone()));
    let Changes { jobs, removed_jobs, .. } = device.pull();
    assert_eq!((jobs, removed_jobs), (vec![], vec![job]));
    assert_eq!(colleague.pull().jobs[0].id, job);

    office.change_job(job, Change::Technician(device.technician.clone()));
    assert_eq!(device.status(job), JobStatus::Scheduled);
    assert_eq!(colleague.pull().removed_jobs, [job]);
}

#[test]
fn a_cursor_can_be_used_again_after_a_lost_reply() {
    let Scene { office, device, job, .. } = Scene::new();
    office.change_job(job, Change::Priority("high".into()));
    for _ in 0..2 {
        let changes = device.sync(device.cursor.as_ref(), 5_000, &[]).changes;
        assert_eq!(changes.jobs[0].priority, "high");
    }
}

#[test]
fn an_unknown_cursor_gets_null_and_nothing_is_applied() {
    let Scene { office, device, job, .. } = Scene::new();
    let note = device.note(job, "After a restore");
    for cursor in ["", "nonsense", "1.1", "1.1.1", "99999999999999999999999999.0", "\0"] {
        let reply = device.sync(Some(&Cursor(cursor.into())), 5_000, &[&note]);
        assert_eq!(
            (reply.cursor, reply.receipts, reply.changes),
            (None, vec![], Changes::default())
        );
    }
    assert_eq!(office.notes(job), [""; 0]);
}

#[test]
fn small_pages_miss_nothing_while_things_change() {
    let office = office::connect();
    let mut device = newcomer(&*office);
    let ids = office.add_jobs(&device.technician, &vec![bare("Filter change"); 7]);
    let mut interruptions = ids.iter().rev().take(3);
    assert!(device.page(0).changes.jobs.is_empty());
    loop {
        let reply = device.page(2);
        assert!(reply.changes.jobs.len() + reply.changes.parts.len() <= 2);
        match interruptions.next() {
            Some(&job) => device.expect(&device.track(job, "work"), "accepted"),
            None if reply.more => {}
            None => break,
        }
    }
    let statuses = Vec::from_iter(ids.iter().map(|id| device.jobs[id].status));
    assert_eq!(
        statuses,
        [[JobStatus::Scheduled; 4].as_slice(), &[JobStatus::InProgress; 3]].concat()
    );
}

#[test]
fn a_long_first_pull_starts_with_todays_jobs_and_their_form() {
    let office = office::connect();
    let (mut device, form) = (newcomer(&*office), form(&unique("form")));
    office.publish_form(&form);
    let now = device.sync(None, 0, &[]).time;
    let mut specs = vec![JobSpec { scheduled_at: Some(now + 20 * DAY), ..bare("Later") }; 600];
    specs.extend(vec![
        JobSpec {
            scheduled_at: Some(now),
            form: Some(form.name.clone()),
            ..bare("Today")
        };
        60
    ]);
    let ids = office.add_jobs(&device.technician, &specs);

    let first = device.page(5_000);
    assert!(first.more && first.changes.jobs.len() < 300);
    assert!(ids[600..].iter().all(|id| device.jobs.contains_key(id)));
    assert!(first.changes.forms.contains(&form));
    device.pull();
    assert_eq!(BTreeSet::from_iter(device.jobs.keys()), BTreeSet::from_iter(&ids));
}

#[test]
fn a_form_comes_in_its_newest_version_and_no_later_than_its_jobs() {
    let office = office::connect();
    let (mut device, name) = (newcomer(&*office), unique("form"));
    let [first, second, third] = [(); 3].map(|()| form(&name));
    office.publish_form(&first);
    office.add_jobs(
        &device.technician,
        &vec![JobSpec { form: Some(name.clone()), ..bare("Service") }; 2],
    );
    office.publish_form(&second);
    let mut forms = Vec::new();
    while device.jobs.is_empty() {
        forms.extend(device.page(1).changes.forms.into_iter().filter(|form| form.name == name));
    }
    assert_eq!(forms.last(), Some(&second));
    office.publish_form(&third);
    assert!(device.pull().forms.contains(&third));
}

#[test]
fn the_catalogue_and_its_changes_reach_devices() {
    let Scene { office, mut device, .. } = Scene::new();
    let part = CataloguePart {
        sku: unique("P"),
        name: "Contactor".into(),
        barcode: unique("0501"),
        unit: "m".into(),
    };
    office.add_part(&part);
    assert!(device.pull().parts.contains(&part));
    office.remove_part(&part.sku);
    assert!(device.pull().removed_parts.contains(&part.sku));
    assert!(!newcomer(&*office).pull().parts.contains(&part));
}

#[test]
fn a_job_comes_with_the_last_five_visits_to_its_customers_asset() {
    let office = office::connect();
    let (mut earlier, mut later, site) =
        (newcomer(&*office), newcomer(&*office), JobSpec::typical());
    let jobs = office.add_jobs(&earlier.technician, &[site.clone(), JobSpec::typical()]);
    let visit = |job, notes: &str| {
        earlier.expect(
            &earlier.report(job, json!({"outcome": "needs_return", "notes": notes})),
            "accepted",
        );
    };
    ["1", "2", "3", "4", "5", "6"].into_iter().for_each(|notes| visit(jobs[0], notes));
    visit(jobs[1], "Another customer's asset of the same name");

    let job = office.add_jobs(&later.technician, std::slice::from_ref(&site))[0];
    let notes = |changes: &Changes| {
        Vec::from_iter(changes.histories[0].visits.iter().map(|visit| visit.notes.clone()))
    };
    let changes = later.pull();
    assert_eq!(notes(&changes), ["6", "5", "4", "3", "2"]);
    visit(jobs[0], "7");
    assert_eq!(notes(&later.pull()), ["7", "6", "5", "4", "3"]);

    let history = &changes.histories[0];
    assert_eq!(
        (history.contact, &history.asset),
        (later.job(job).contact.map(|it| it.id), &site.asset)
    );
    let latest = &history.visits[0];
    assert_eq!(
        (&latest.job_number, latest.outcome),
        (&earlier.job(jobs[0]).number, Outcome::NeedsReturn)
    );
}

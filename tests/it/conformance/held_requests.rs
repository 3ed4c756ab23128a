//! Requests that are held open. A server that does not list the feature passes them all.

use std::thread;

use jobsheet::protocol::limits::HOLD_SECONDS;
use jobsheet::protocol::{Changes, Cursor, Feature, SyncReply, WAIT_PATH};
use jobsheet::work::{CataloguePart, ContactField};
use reqwest::Method;
use reqwest::blocking::Response;
use serde_json::json;

use super::device::{Device, problem, send};
use super::office::{Change, JobSpec};
use super::{Scene, form, newcomer, unique};

/// `None` if the server holds no requests.
fn scene() -> Option<Scene> {
    let scene = Scene::new();
    let request = json!({"cursor": scene.device.cursor, "limit": 0, "ask_capabilities": true});
    let reply: SyncReply = send(scene.device.post().json(&request)).json().unwrap();
    reply.capabilities.is_some_and(|said| said.has(Feature::HeldRequests)).then_some(scene)
}

fn wait(device: &Device, cursor: Option<&Cursor>, seconds: u32) -> Response {
    let request = json!({"cursor": cursor, "seconds": seconds});
    send(device.request(Method::POST, WAIT_PATH).json(&request))
}

/// The reply to a request that is made as `action` begins. Which arrives first must not matter.
fn wait_during(device: &Device, action: impl FnOnce()) -> Response {
    thread::scope(|scope| {
        let waiting = scope.spawn(|| wait(device, device.cursor.as_ref(), HOLD_SECONDS));
        action();
        waiting.join().unwrap()
    })
}

/// Takes a reply as a terminal does, whichever way the server chose to answer.
fn changes(device: &mut Device, response: Response) -> Changes {
    if response.status() == 205 {
        return device.pull();
    }
    assert_eq!(response.status(), 200);
    let reply: SyncReply = response.json().unwrap();
    assert!(reply.cursor.is_some() && reply.cursor != device.cursor, "{reply:?}");
    device.cursor = reply.cursor;
    reply.changes
}

/// Waits through whatever else a shared server has for everyone, until `is_there`.
fn expect_push(device: &mut Device, action: impl FnOnce(), is_there: impl Fn(&Changes) -> bool) {
    let mut response = wait_during(device, action);
    while !is_there(&changes(device, response)) {
        response = wait(device, device.cursor.as_ref(), HOLD_SECONDS);
    }
}

#[test]
fn each_kind_of_change_ends_a_held_request() {
    let Some(Scene { office, mut device, job, contact }) = scene() else { return };
    let technician = device.technician.clone();
    let add_job = || drop(office.add_jobs(&technician, &[JobSpec::typical()]));
    expect_push(&mut device, add_job, |changes| changes.jobs.iter().any(|it| it.id != job));

    let edit = || office.edit_contact(contact, ContactField::Phone, "555 0199");
    expect_push(&mut device, edit, |changes| {
        let of_jobs = changes.jobs.iter().filter_map(|job| job.contact.as_ref());
        of_jobs.chain(&changes.contacts).any(|it| it.details.phone == "555 0199")
    });

    let form = form(&unique("form"));
    let has_form = |changes: &Changes| changes.forms.iter().any(|it| it.name == form.name);
    expect_push(&mut device, || office.publish_form(&form), has_form);

    let part: CataloguePart =
        serde_json::from_value(json!({"sku": unique("P"), "name": "Belt"})).unwrap();
    let has_part = |changes: &Changes| changes.parts.iter().any(|it| it.sku == part.sku);
    expect_push(&mut device, || office.add_part(&part), has_part);

    let take_away = || office.change_job(job, Change::Crew(Vec::new()));
    expect_push(&mut device, take_away, |changes| changes.removed_jobs.contains(&job));
}

#[test]
fn a_change_from_before_the_request_is_not_waited_for() {
    let Some(Scene { office, mut device, job, .. }) = scene() else { return };
    office.change_job(job, Change::Description("Bring a ladder".into()));
    let response = wait(&device, device.cursor.as_ref(), HOLD_SECONDS);
    assert_eq!(changes(&mut device, response).jobs[0].description, "Bring a ladder");
}

#[test]
fn nobody_hears_of_another_technicians_job() {
    let Some(Scene { office, job, .. }) = scene() else { return };
    let mut other = newcomer(&*office);
    other.pull();
    office.change_job(job, Change::Description("Bring a ladder".into()));
    // A shared server may have a new form or part for everyone.
    let response = wait(&other, other.cursor.as_ref(), 1);
    if response.status() != 204 {
        assert_eq!(changes(&mut other, response).jobs, []);
    }
}

#[test]
fn an_unknown_cursor_is_told_to_ask() {
    let Some(Scene { device, office: _office, .. }) = scene() else { return };
    let unknown = Cursor("ffff.ffff".into());
    assert_eq!(wait(&device, Some(&unknown), HOLD_SECONDS).status(), 205);
    assert_eq!(problem(wait(&device, None, HOLD_SECONDS)), "bad_request");
}

#[test]
fn a_revocation_ends_a_held_request() {
    let Some(Scene { office, mut device, .. }) = scene() else { return };
    let mut response = wait_during(&device, || office.revoke(&device.technician));
    if response.status() == 200 {
        changes(&mut device, response);
        response = wait(&device, device.cursor.as_ref(), HOLD_SECONDS);
    }
    if response.status() == 205 {
        response = device.try_sync(device.cursor.as_ref(), 0, &[]);
    }
    assert_eq!(problem(response), "revoked");
}

#[test]
fn a_command_is_answered_while_a_request_is_held() {
    let Some(Scene { office, device, job, .. }) = scene() else { return };
    let response = wait_during(&device, || {
        device.expect(&device.note(job, "Gate code 1142"), "accepted");
        office.change_job(job, Change::Cancel);
    });
    assert!(response.status().is_success(), "{response:?}");
    assert_eq!(office.notes(job), ["Gate code 1142"]);
}

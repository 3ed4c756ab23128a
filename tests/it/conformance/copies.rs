//! The customer's copy, from the request to a mail server on loopback.

use jobsheet::common::{JobRef, ReportId};
use jobsheet::work::{CopyState, CopyStatus, Ruling, Verdict};
use serde_json::{Value, json};

use super::device::{Device, id_of, new_id, send};
use super::office::{Change, JobSpec};
use super::{Scene, newcomer, unique};
use crate::support::device::eventually;
use crate::support::mail::{FIRM, Mishap, SENDER};
use crate::support::photos::{PLACE, placed_photo};

fn address() -> String {
    format!("{}@example.com", unique("customer"))
}

fn request(device: &Device, job: JobRef, report: &Value, to: &str) -> Value {
    device.command("send_copy", job, json!({"report_id": report["payload"]["report_id"], "to": to}))
}

impl Scene {
    /// A scene whose office has a mail server, with a report that has been accepted.
    fn with_mail() -> (Self, Value) {
        let scene = Self::new();
        scene.office.mail_server();
        let report = scene.device.report(scene.job, json!({}));
        scene.device.expect(&report, "accepted");
        (scene, report)
    }

    fn ask(&self, report: &Value, to: &str) -> Value {
        let asked = request(&self.device, self.job, report, to);
        self.device.expect(&asked, "accepted");
        asked
    }

    fn wait_until(&mut self, asked: &Value, state: CopyState) -> CopyStatus {
        eventually(&format!("a copy that is {state}"), || {
            self.office.send_mail();
            let mut copies = self.device.pull().copies.into_iter();
            copies.find(|copy| copy.command_id == id_of(asked) && copy.state == state)
        })
    }

    /// Sends one more copy. Whatever was due before it has then been tried.
    fn drain(&mut self, report: &Value) {
        let last = self.ask(report, &address());
        self.wait_until(&last, CopyState::Sent);
    }
}

#[test]
fn a_copy_goes_once_with_all_that_is_the_customers_and_nothing_else() {
    let mut scene = Scene::new();
    scene.office.mail_server();
    let photo = scene.device.attached(scene.job, &placed_photo());
    let report = json!({
        "notes": "Secret notes",
        "customer_notes": "Replaced <the> contactor",
        "answers": {"photos": [photo]},
        "files": [photo],
        "flags": [{"question": "photos", "reason": "Secret flag"}],
        "parts": [{"sku": "P-1", "name": "Coil", "quantity": 2}],
        "sign_off": {"refused": {"reason": "Secret refusal"}},
    });
    let report = scene.device.report(scene.job, report);
    let to = address();
    let asked = request(&scene.device, scene.job, &report, &to);
    scene.device.expect_all(&[(&report, "accepted"), (&asked, "accepted")]);
    scene.wait_until(&asked, CopyState::Sent);
    scene.device.expect(&asked, "accepted");
    scene.drain(&report);

    let [email] = &scene.office.mail_server().taken(&to)[..] else { panic!("not once") };
    assert!(email.header("From").contains(FIRM) && email.header("From").contains(SENDER));
    assert_eq!(email.header("To"), to);
    let words = email.words();
    for wanted in [FIRM, "Replaced <the> contactor", "Coil", "4 Mill Lane", "Not signed"] {
        assert!(words.contains(wanted), "{wanted} is not in {words}");
    }
    assert!(!words.contains("Secret"), "{words}");
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
    let parts = email.parts("");
    assert!(parts.iter().any(|part| holds(part, b"\xFF\xD8\xFF")), "it has no photo");
    assert!(holds(&placed_photo(), PLACE) && !parts.iter().any(|part| holds(part, PLACE)));
}

#[test]
fn a_copy_waits_until_its_report_is_accepted() {
    let (mut scene, first) = Scene::with_mail();
    scene.office.change_job(scene.job, Change::Close);
    let refused = scene.device.report(scene.job, json!({}));
    scene.device.expect(&refused, "conflict job_closed");
    let to = address();
    let asked = scene.ask(&refused, &to);
    scene.wait_until(&asked, CopyState::AwaitingReport);
    scene.drain(&first);
    assert!(scene.office.mail_server().taken(&to).is_empty());

    assert!(scene.office.rule(id_of(&refused), Ruling::Accepted, ""));
    scene.wait_until(&asked, CopyState::Sent);
    assert_eq!(scene.office.mail_server().taken(&to).len(), 1);
}

#[test]
fn a_copy_of_an_amended_report_waits_for_that_version_and_shows_it_alone() {
    let mut scene = Scene::new();
    scene.office.mail_server();
    let report = scene.device.report(scene.job, json!({"customer_notes": "Read 61 bar"}));
    scene.device.expect(&report, "accepted");
    let to = address();
    let mut asked = request(&scene.device, scene.job, &report, &to);
    asked["payload"]["version"] = json!(2);
    scene.device.expect(&asked, "accepted");
    scene.wait_until(&asked, CopyState::AwaitingReport);

    let changes = json!({"reason": "Secret reason", "customer_notes": "Read 21 bar"});
    scene.device.expect(&scene.device.amendment(&report, 2, changes), "accepted");
    scene.wait_until(&asked, CopyState::Sent);
    let words = scene.office.mail_server().wait_for(&to).words();
    assert!(words.contains("21 bar") && !words.contains("61 bar") && !words.contains("Secret"));
}

#[test]
fn a_copy_is_tried_again_only_while_the_mail_server_cannot_have_taken_it() {
    let (mut scene, report) = Scene::with_mail();
    let cases = [
        (Mishap::Refuse("451 Try later"), CopyState::Sent, 1),
        (Mishap::Refuse("550 No such user"), CopyState::Failed, 0),
        (Mishap::HangUp, CopyState::Uncertain, 1),
    ];
    for (mishap, state, taken) in cases {
        let to = address();
        scene.office.mail_server().plan(&to, &[mishap]);
        let asked = scene.ask(&report, &to);
        let status = scene.wait_until(&asked, state);
        assert_eq!(status.detail == "550 No such user", state == CopyState::Failed, "{status:?}");
        scene.drain(&report);
        assert_eq!(scene.office.mail_server().taken(&to).len(), taken, "{state}");
    }
}

#[test]
fn a_copy_that_a_restored_server_had_accepted_before_is_not_sent_again() {
    let (mut scene, report) = Scene::with_mail();
    for (remembered, state) in [("sent", CopyState::Sent), ("waiting", CopyState::Uncertain)] {
        let to = address();
        let asked = request(&scene.device, scene.job, &report, &to);
        let recall = json!({"copies": [{"command_id": id_of(&asked), "state": remembered}]});
        let body = json!({"cursor": null, "limit": 0, "commands": [asked], "recall": recall});
        assert!(send(scene.device.post().json(&body)).status().is_success());
        scene.wait_until(&asked, state);
        scene.drain(&report);
        assert!(scene.office.mail_server().taken(&to).is_empty());
    }
}

#[test]
fn nobody_gets_a_copy_of_a_report_on_a_job_that_was_never_theirs() {
    let (mut scene, report) = Scene::with_mail();
    let mut other = newcomer(&*scene.office);
    let own_job = scene.office.add_jobs(&other.technician, &[JobSpec::typical()])[0];
    other.pull();
    let to = address();
    other.expect(&request(&other, scene.job, &report, &to), "rejected not_permitted");
    other.expect(&request(&other, own_job, &report, &to), "accepted");
    scene.drain(&report);
    assert_eq!(other.pull().copies[0].state, CopyState::AwaitingReport);
    assert!(scene.office.mail_server().taken(&to).is_empty());
}

#[test]
fn a_request_names_one_address_and_a_report_has_at_most_twenty() {
    let Scene { office: _office, device, job, .. } = Scene::new();
    let report = json!({"payload": {"report_id": new_id::<ReportId>()}});
    for bad in ["", "ann", "a@example.com, b@example.com", "a@example.com\nBcc: b", "a%b@c.co"] {
        device.expect(&request(&device, job, &report, bad), "rejected invalid");
    }
    let twenty = Vec::from_iter((0..20).map(|_| request(&device, job, &report, &address())));
    let verdicts = device.push(&Vec::from_iter(&twenty));
    assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Accepted { .. })));
    device.expect(&request(&device, job, &report, &address()), "rejected business_rule");
}

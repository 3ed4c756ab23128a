//! The office's commands, run as a person would run them.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use jobsheet::common::{Digest, JobRef};
use serde_json::json;

use super::staff;
use crate::conformance::device::{Device, id_of, new_id, photo, problem, send, with};
use crate::support::office::Server;

#[test]
fn accepted_and_refused_reports_are_listed_in_one_shape() {
    let server = Server::start();
    let ((device, jobs), bytes) = (staff(&server), photo(200));
    server.run(&["cancel", &jobs[1].to_string()]);
    let parts = json!([{"sku": "P-1", "name": "Belt", "quantity": 2}]);
    let [_, refused] = jobs.map(|job| {
        let file = device.attached(job, &bytes);
        let report = device.report(job, json!({"notes": "Done", "parts": parts, "files": [file]}));
        device.push(&[&report]);
        id_of(&report).to_string()
    });
    let file = json!({"name": "site.jpg", "bytes": 200, "sha256": Digest::of(&bytes)});
    let work = json!({"outcome": "completed", "answers": {}, "notes": "Done", "parts": parts});
    for (list, own) in [
        ("reports", json!({"job": "J-1"})),
        ("review", json!({"job": "J-2", "id": refused, "reason": "job_cancelled"})),
    ] {
        let listed = server.list(list);
        assert_eq!(listed, [with(&listed[0], with(&work, own))]);
        let files = &listed[0]["files"];
        assert_eq!(*files, json!([with(&files[0], file.clone())]));
    }

    server.run(&["review", "file", &refused, "1", "seen.jpg"]);
    assert_eq!(fs::read(server.path("seen.jpg")).unwrap(), bytes);
    server.run(&["review", "return", &refused, "--reason", "Why?"]);
    assert!(server.run(&["review"]).contains("job_cancelled (returned)"));
    server.run(&["review", "accept", &refused]);
    assert!(server.refusal(&["review", "dismiss", &refused]).contains("accepted already"));
    assert_eq!((server.list("reports").len(), server.list("review").len()), (2, 0));
}

#[test]
fn work_for_an_unknown_job_is_accepted_onto_the_one_that_the_office_names() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let report = device.report(new_id::<JobRef>(), json!({"job_number": "J-OLD"}));
    device.expect(&report, "conflict unknown_record");
    let id = &id_of(&report).to_string();
    assert_eq!(server.list("review")[0]["job"], "J-OLD");
    assert!(server.refusal(&["review", "accept", id]).contains("--job"));
    server.run(&["review", "accept", id, "--job", "J-2"]);
    assert_eq!(server.list("reports")[0]["job"], "J-2");
    assert_eq!(server.list("jobs")[1]["status"], "completed");
}

#[test]
fn a_job_is_undelivered_until_a_device_shows_that_it_has_stored_it() {
    let server = Server::start();
    let (mut device, [job, _]) = staff(&server);
    let delivered =
        || Vec::from_iter(server.list("jobs").iter().map(|job| job["delivered"] == true));
    assert_eq!(delivered(), [false, false]);
    device.pull();
    device.expect(&device.track(job, "work"), "accepted");
    device.sync(None, 0, &[&device.command("reopen_job", job, json!({}))]);
    server.add_jobs("amara", &["J-3"]);
    server.run(&["cancel", "J-2"]);
    assert_eq!(delivered(), [true, false, false]);
    assert!(server.run(&["jobs"]).contains("undelivered; last contact 20"));
    assert_eq!(server.list("devices")[0]["undelivered_jobs"], 1);
}

#[test]
fn devices_are_listed_with_their_measures_and_clones() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    let (note, report) = (device.note(job, "One"), device.report(job, json!({})));
    device.push(&[&note, &note, &report, &device.report(job, json!({})), &device.note(job, "")]);
    let backlog = json!({"cursor": null, "limit": 1, "backlog": {"items": 3, "oldest": "2020-01-01T00:00:00Z"}});
    send(device.post().json(&backlog));
    let listed = &server.list("devices")[0];
    let expected = json!({
        "id": device.id, "technician": "amara", "cloned": false, "commands": 4, "backlog": 3,
        "rejection_rate": 0.25, "conflict_rate": 0.25, "duplicates_prevented": 1,
    });
    assert_eq!(*listed, with(listed, expected));
    assert!(listed["backlog_age_seconds"].as_u64().unwrap() > 365 * 86_400);

    device.push(&[&with(&device.note(job, "Two"), json!({"sequence": note["sequence"]}))]);
    assert!(server.run(&["devices"]).contains("active, cloned"));
}

#[test]
fn one_device_or_all_can_be_revoked_and_unused_codes_go_with_all() {
    let server = Server::start();
    let (lost, _) = staff(&server);
    let spare = Device::enrol(server.url(), "amara", &server.invite("AMARA"));
    server.run(&["revoke", "amara", "--device", &lost.id.to_string()]);
    assert_eq!(problem(lost.try_sync(None, 0, &[])), "revoked");
    spare.sync(None, 0, &[]);

    let (code, late) = (server.invite("amara"), Device::new(server.url(), "amara"));
    server.run(&["revoke", "amara"]);
    assert_eq!(problem(spare.try_sync(None, 0, &[])), "revoked");
    assert_eq!(problem(late.present(&late.enrolment(&code))), "bad_code");
}

#[test]
fn settings_standing_and_recovery_codes_pass_between_office_and_device() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    server.run(&["settings", "--retention-days", "7"]);
    assert_eq!(device.sync(None, 0, &[]).retention_days, 7);

    server.run(&["suspend", "amara"]);
    device.expect(&device.note(job, "Refused"), "rejected not_permitted");
    server.run(&["reinstate", "amara"]);
    device.expect(&device.note(job, "Taken"), "accepted");
    assert_eq!(server.list("events")[0]["payload"]["text"], "Taken");

    for (limit, code) in [(1, "FIRST"), (0, "SECOND")] {
        send(device.post().json(&json!({"cursor": null, "limit": limit, "recovery_code": code})));
        assert_eq!(server.run(&["recovery-code", "amara"]), code);
    }
}

#[test]
fn a_mistaken_command_names_its_cause_and_changes_nothing() {
    let server = Server::stopped(&[]);
    assert!(server.refusal(&["jobs"]).contains("there is no server in"));
    server.add_jobs("amara", &["J-1"]);
    server.run(&["close", "J-1"]);
    let before = server.list("jobs");
    for (arguments, cause) in [
        (&["cancel", "J-9"][..], "there is no job \"J-9\""),
        (&["cancel", "J-1"], "job J-1 is closed"),
        (&["assign", "J-1", "amra"], "there is no technician \"amra\""),
        (&["invite", "amra"], "--new creates one"),
        (&["invite", "--new", &"a".repeat(2000)], "characters"),
        (&["backup", "data/server.db"], "the server's own database"),
        (&["backup", "missing/copy.db"], "no backup was written"),
    ] {
        let message = server.refusal(arguments);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(server.list("jobs"), before);
}

#[test]
fn what_a_device_sent_cannot_disturb_the_offices_terminal() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    let hostile = "a\x1b[2J\u{9b}\u{202e}b";
    let contact = device.again(&device.new_contact(new_id()), json!({"name": hostile}));
    device.push(&[&device.note(job, hostile), &device.note(new_id(), hostile), &contact]);
    for list in ["events", "review", "contacts"] {
        for shown in [server.run(&[list]), server.run(&[list, "--json"])] {
            assert!(
                shown.contains("[2J") && !shown.contains(['\x1b', '\u{9b}', '\u{202e}']),
                "{shown}"
            );
        }
    }
}

#[test]
fn only_the_owner_can_read_the_data_and_no_credential_is_in_it() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let code = server.invite("amara").replace('-', "");
    server.run(&["backup", "copy.db"]);
    let files = fs::read_dir(server.data_dir()).unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([server.data_dir(), server.path("copy.db")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    let copy = String::from_utf8_lossy(&fs::read(server.path("copy.db")).unwrap()).replace('-', "");
    assert!(copy.contains("amara") && !copy.contains(&code) && !copy.contains(&device.token));
}

#[test]
fn a_rival_report_is_dismissed_with_a_code_and_its_terminal_is_told_why() {
    let server = Server::start();
    let (mut device, [job, _]) = staff(&server);
    server.run(&["cancel", "J-1"]);
    let rival = device.report(job, json!({}));
    let chosen = device.again(&rival, json!({"notes": "From a clone"}));
    device.expect_all(&[(&rival, "conflict job_cancelled"), (&chosen, "conflict job_cancelled")]);
    server.run(&["review", "accept", chosen["command_id"].as_str().unwrap()]);

    let notes = Vec::from_iter(device.pull().decisions.into_iter().map(|decision| decision.note));
    assert_eq!(notes, ["", "Another version of this report was accepted."]);
    let sql = "SELECT note, cause FROM reviews WHERE ruling = 'dismissed'";
    let stored: (String, String) =
        server.database().connection().query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!(stored, (String::new(), "other_version_accepted".into()));
}

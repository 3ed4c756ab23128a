//! What must hold for every kind of work.

use jobsheet::work::{Action, CommandKind, UnsentText};
use serde_json::json;
use strum::VariantArray;

use crate::support::device::{Device, photo};
use crate::support::office::Server;
use crate::support::photos::camera_photo;

/// Makes one command of this kind at the command line. `job` is open, and has had no work.
fn make(kind: CommandKind, device: &Device, job: &str) {
    let new_ref = |arguments: &[&str]| device.run(arguments).trim().to_owned();
    let new_contact = || new_ref(&["contact", "add", "--name", "Ada"]);
    let new_job = || new_ref(&["follow-up", "--job", job, "--title", "Fit the belt"]);
    match kind {
        CommandKind::TrackTime => device.run(&["start", job]),
        CommandKind::CorrectTime => {
            device.run(&["travel", job]);
            let entries = device.json(&["timesheet", "--entries"]);
            let entry = entries.as_array().unwrap().iter().find(|it| it["job"] == job).unwrap();
            device.run(&[
                "correct-hours",
                entry["id"].as_str().unwrap(),
                "--until=now",
                "--reason=A",
            ])
        }
        CommandKind::RecordAttendance => device.run(&["clock-in"]),
        CommandKind::AddNote => device.run(&["note", job, "Gate code 1142"]),
        CommandKind::AttachFile => device.report(job, "", &[&photo(1, 900)]),
        CommandKind::AttachOriginal => device.report(job, "", &[&camera_photo(1)]),
        CommandKind::SubmitReport => device.report(job, "", &[]),
        CommandKind::AmendReport => {
            device.report(job, "Belt changed", &[]);
            device.amend(job, &json!({"outcome": "completed", "notes": "Fan changed"}))
        }
        CommandKind::CreateContact => new_contact(),
        CommandKind::EditContact => device.run(&["contact", "edit", &new_contact(), "--phone=555"]),
        CommandKind::DeleteContact => device.run(&["contact", "delete", &new_contact()]),
        CommandKind::CreateJob => new_job(),
        CommandKind::RequestJob => {
            new_ref(&["follow-up", "--job", job, "--title=A", "--for-office"])
        }
        CommandKind::RequestPart => device.run(&["request-part", "--unlisted", "Ladder", "1"]),
        CommandKind::CorrectSite => device.run(&["site", job, "4b Mill Lane"]),
        CommandKind::AnswerJob => device.run(&["decline", job, "--reason", "No ladder"]),
        CommandKind::SendCopy => {
            device.report(job, "", &[]);
            device.run(&["copy", job, "--to", "ann@example.com"])
        }
        CommandKind::CancelJob => device.run(&["cancel", &new_job()]),
        CommandKind::ReopenJob => {
            device.report(job, "", &[]);
            device.run(&["sync"]);
            device.run(&["reopen", job])
        }
    };
}

#[test]
fn every_kind_runs_from_the_command_line_to_the_server() {
    let server = Server::start();
    let jobs = Vec::from_iter(CommandKind::VARIANTS.iter().map(|&kind| <&str>::from(kind)));
    server.add_jobs("amara", &jobs);
    let device = Device::enrolled(&server, server.url(), "amara");
    device.run(&["sync"]);

    for (&kind, job) in CommandKind::VARIANTS.iter().zip(jobs) {
        make(kind, &device, job);
    }
    device.run(&["sync"]);

    let items = device.json(&["outbox", "--all"]);
    let items = items.as_array().unwrap();
    for kind in CommandKind::VARIANTS {
        assert!(items.iter().any(|item| item["command_type"] == json!(kind)), "no {kind} was made");
    }
    for item in items {
        assert_eq!(item["phase"], "confirmed", "{item}");
    }
}

#[test]
fn payloads_keep_their_json_and_their_words() {
    let change = json!({"field": "phone", "old": "", "new": "555"});
    let parent = json!({"job": "00000000-0000-0000-0000-000000000007"});
    let cases = [
        ("track_time", json!({"activity": "work"}), "Start of work", "Time: work"),
        (
            "track_time",
            json!({"activity": "pause", "doubtful": true}),
            "Pause",
            "Time: pause (doubtful clock)",
        ),
        ("add_note", json!({"text": "Gate 1142"}), "Note", "Note: Gate 1142"),
        ("create_contact", json!({"name": "Ada"}), "New contact", "New contact: Ada"),
        (
            "edit_contact",
            json!({"changes": [change]}),
            "Contact edit",
            "Contact edit: phone to 555",
        ),
        ("delete_contact", json!({}), "Contact deletion", "Contact deletion"),
        ("create_job", json!({"parent": parent, "title": "Belt"}), "Follow-up", "Follow-up: Belt"),
        ("cancel_job", json!({}), "Cancellation", "Cancellation"),
        ("reopen_job", json!({}), "Reopening", "Reopening"),
    ];
    for (command_type, payload, label, summary) in cases {
        let wire = json!({"command_type": command_type, "payload": payload});
        let action: Action = serde_json::from_value(wire.clone()).unwrap();
        assert_eq!(json!(action), wire);
        assert_eq!(action.label().to_string(), label);
        assert_eq!(action.summary().to_string(), summary);
        if let Some(typed) = action.to_typed() {
            let stored = json!({"about": "", "aim": "new_contact", "action": wire});
            let unsent: UnsentText = serde_json::from_value(stored).unwrap();
            assert_eq!(unsent.action, typed);
            assert_eq!(Action::from(typed), action);
        }
    }
}

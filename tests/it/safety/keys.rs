//! Passphrases, key files, recovery codes, and terminals that several people share.

use std::fs;

use jobsheet::device::keys;
use jobsheet::device::store::{Credential, Error, Unlocked};
use jobsheet::netem::{Link, Profile};

use super::{amara, open};
use crate::support::device::Device;
use crate::support::office::Server;
use crate::support::pty::{Launch, Terminal};

/// Runs a command with no key file, and answers each of its prompts.
fn prompted(device: &Device, arguments: &[&str], answers: &[(&str, &str)]) -> Terminal {
    let launch = Launch::jobsheet().args(["--data-dir", "data"]).args(arguments);
    let mut terminal = launch.cwd(device.path("")).start();
    for (prompt, answer) in answers {
        terminal.wait_for(prompt);
        terminal.send(format!("{answer}\r"));
    }
    terminal
}

/// Runs a command with another key file, and gives its message if it fails.
fn with_key(device: &Device, key: &str, arguments: &[&str]) -> Result<String, String> {
    let output = device.command(&[arguments, &["--key-file", key]].concat()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn recover(device: &Device, code: &str) -> Result<String, String> {
    with_key(device, "key", &["recover", code])
}

#[test]
fn a_passphrase_can_be_changed_and_a_forgotten_one_costs_no_work() {
    let (server, device) = (Server::start(), Device::blank());
    server.add_jobs("amara", &["J-1"]);
    let choose = |passphrase| [("Choose", passphrase), ("again", passphrase)];
    let enrol = ["enroll", server.url(), &server.invite("amara")];
    prompted(&device, &enrol, &[("Choose", "short")]).wait_for("at least 8");
    prompted(&device, &enrol, &choose("first words")).wait_for("Enrolled");
    let first = [("Passphrase", "first words")];
    prompted(&device, &["contact", "add", "--name", "Unsent"], &first).wait_for("Saved");

    let change = [&first[..], &choose("second words")].concat();
    prompted(&device, &["passphrase"], &change).wait_for("is changed");
    prompted(&device, &["outbox"], &first).wait_for("wrong passphrase");

    let spoken = server.run(&["recovery-code", "amara"]).replace('-', " ");
    drop(server);
    let answers = [&[("Recovery code", &spoken[..])][..], &choose("caf\u{e9} au lait")].concat();
    prompted(&device, &["recover"], &answers).wait_for("all work kept");
    prompted(&device, &["outbox"], &[("Passphrase", "cafe\u{301} au lait")]).wait_for("Unsent");
}

#[test]
fn a_used_recovery_code_works_until_the_office_holds_the_next() {
    let (mut server, _) = amara();
    server.add_jobs("ben", &["B-1"]);
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    let device = Device::enrolled(&server, &link.url(), "ben");
    let held = |server: &Server| server.run(&["recovery-code", "ben"]);
    let first = held(&server);
    server.run(&["backup", "old.db"]);
    assert!(recover(&device, &first[1..]).unwrap_err().contains("30 digits"));
    assert!(recover(&device, &"1".repeat(30)).unwrap_err().contains("wrong recovery code"));

    recover(&device, &first).unwrap();
    recover(&device, &first).unwrap();
    link.lose_next_reply("sync").unwrap();
    device.exits(3, &["sync"]);
    let second = held(&server);
    assert_ne!(second, first);
    recover(&device.image(), &first).unwrap();
    recover(&device.image(), &second).unwrap();

    device.run(&["note", "B-1", "so that a restore is noticed"]);
    device.run(&["sync"]);
    recover(&device, &first).unwrap_err();

    server.stop();
    server.run(&["restore", "old.db"]);
    server.restart();
    device.run(&["sync"]);
    assert_eq!(held(&server), second);
    recover(&device, &second).unwrap();
}

#[test]
fn a_service_opens_the_store_with_a_systemd_credential() {
    let (_server, device) = amara();
    device.run(&["key", "add", "credentials/jobsheet.key"]);
    let mut service = std::process::Command::new(crate::support::pty::PROGRAM);
    service.env_clear().env("CREDENTIALS_DIRECTORY", device.path("credentials"));
    service.env("JOBSHEET_DATA_DIR", device.path("data")).arg("sync");
    assert!(service.output().unwrap().status.success());

    assert!(device.exits(1, &["key", "remove"]).contains("set a passphrase first"));
    open(&device).set_credential(&Credential::Passphrase("long enough".to_owned().into())).unwrap();
    device.run(&["key", "remove"]);
    assert!(!service.output().unwrap().status.success());
}

#[test]
fn the_next_person_can_neither_read_unsent_work_nor_be_credited_with_it() {
    let (server, device) = amara();
    server.add_jobs("ben", &["B-1"]);
    device.report("J-1", "by amara", &[]);
    let enrol = ["enroll", server.url(), &server.invite("ben")];
    assert!(device.exits(1, &enrol).contains("another technician"));
    assert!(with_key(&device, "ben.key", &enrol).unwrap_err().contains("--new"));

    with_key(&device, "ben.key", &[&enrol[..], &["--new"]].concat()).unwrap();
    with_key(&device, "ben.key", &["sync"]).unwrap();
    let jobs = with_key(&device, "ben.key", &["jobs"]).unwrap();
    assert!(jobs.contains("B-1") && !jobs.contains("J-1"), "{jobs}");
    assert!(server.list("reports").is_empty());
    let bens = Credential::KeyFile(fs::read(device.path("ben.key")).unwrap().into());
    assert!(matches!(
        Unlocked::unlock(&device.path("data/store"), &bens),
        Err(Error::Keys(keys::Error::WrongKey(_)))
    ));

    device.run(&["enroll", server.url(), &server.invite("amara")]);
    device.run(&["sync"]);
    assert_eq!(server.list("reports")[0]["technician"], "amara");
}

#[test]
fn a_name_is_needed_only_where_one_key_opens_several_stores() {
    let (server, device) = amara();
    server.add_jobs("Ben Ode", &["B-1"]);
    device.exits(1, &["enroll", "--new", server.url(), "WRONG-CODE"]);
    assert_eq!(device.list("jobs").len(), 5);

    device.run(&["enroll", "--new", server.url(), &server.invite("Ben Ode")]);
    let message = device.exits(1, &["jobs"]);
    assert!(message.contains("amara / store, Ben Ode / store-2"), "{message}");
    assert_eq!(device.json(&["--as", "ben ode", "status"])["technician"], "Ben Ode");
    assert_eq!(device.json(&["--as", "store", "status"])["technician"], "amara");
}

#[test]
fn an_enrolment_whose_reply_was_lost_is_finished_by_repeating_it() {
    let (server, device) = (Server::start(), Device::blank());
    server.add_jobs("amara", &["J-1"]);
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    link.lose_next_reply("enroll").unwrap();
    let enrol = ["enroll", &link.url(), &server.invite("amara")];
    device.exits(1, &enrol);
    device.run(&enrol);
    assert_eq!(server.list("devices").len(), 1);
    recover(&device, &server.run(&["recovery-code", "amara"])).unwrap();
}

#[test]
fn a_recovery_code_may_be_typed_in_arabic_digits() {
    let (server, device) = amara();
    let arabic = |c: char| c.to_digit(10).and_then(|it| char::from_u32(0x660 + it)).unwrap_or(c);
    let code: String = server.run(&["recovery-code", "amara"]).chars().map(arabic).collect();
    assert!(!code.contains(|c: char| c.is_ascii_digit()));
    recover(&device, &code).unwrap();
}

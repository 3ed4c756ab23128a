//! Carrying work to the office when the modem is dead.

use std::fs;

use jobsheet::common::Digest;

use super::{amara, draft, half_send, open};
use crate::support::device::{Device, photo};
use crate::support::office::Server;

fn carry(device: &Device, server: &Server, options: &[&str]) -> String {
    device.run(&[&["bundle", "carried"], options].concat());
    fs::copy(device.path("carried"), server.path("carried")).unwrap();
    let output = server.command(&["import-bundle", "carried"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// A new contact, its follow-up, and a report on that with a photo.
fn new_customer(device: &Device) {
    let contact = device.run(&["contact", "add", "--name", "Zainab Quist"]);
    let job = device.run(&["follow-up", "--contact", &contact, "--title", "Leak"]);
    device.report(&job, "fixed", &[&photo(2, 3000)]);
}

#[test]
fn a_bundle_and_a_later_sync_have_one_effect_each() {
    let (server, device) = amara();
    let large = photo(1, 270_000);
    device.run(&["note", "J-1", "arrived"]);
    device.report("J-1", "done", &[&large]);
    half_send(&server, &device);
    new_customer(&device);
    draft(&device, "J-2", "not submitted");
    let queue = device.list("outbox");

    assert!(carry(&device, &server, &[]).contains("7 accepted, 0 for review, 0 here already"));
    assert_eq!(device.list("outbox"), queue);
    let office = || ["reports", "contacts", "review"].map(|name| server.list(name));
    let after_import = office();
    assert_eq!(after_import[0][0]["files"][0]["sha256"], Digest::of(&large).to_string());

    assert!(server.run(&["import-bundle", "carried"]).contains("0 accepted, 0 for review, 7 here"));
    device.run(&["sync"]);
    assert_eq!(device.outbox("phase"), ["in_draft"]);
    assert_eq!(device.json(&["status"])["measures"]["duplicates_prevented"], 7);
    assert_eq!((office(), server.list("jobs").len()), (after_import, 6));
}

#[test]
fn a_tampered_or_foreign_bundle_is_refused_whole() {
    let (server, device) = amara();
    device.report("J-1", "first", &[]);
    device.report("J-2", "second", &[&photo(1, 3000)]);
    device.run(&["bundle", "carried"]);
    let whole = fs::read(device.path("carried")).unwrap();
    let refusal = |server: &Server, bytes: &[u8]| {
        fs::write(server.path("carried"), bytes).unwrap();
        server.refusal(&["import-bundle", "carried"])
    };
    for at in [20, whole.len() / 2, whole.len() - 1] {
        let mut changed = whole.clone();
        changed[at] ^= 1;
        assert!(refusal(&server, &changed).contains("altered"), "byte {at}");
    }
    assert!(refusal(&server, &whole[..whole.len() - 1]).contains("cut short"));
    assert!(refusal(&amara().0, &whole).contains("another office"));

    let another_key = "UPDATE account SET signing_seed = zeroblob(32)";
    open(&device).connection().execute(another_key, ()).unwrap();
    device.run(&["bundle", "carried"]);
    assert!(refusal(&server, &fs::read(device.path("carried")).unwrap()).contains("not signed"));
    assert!(server.list("reports").is_empty() && server.list("review").is_empty());
}

#[test]
fn a_revoked_devices_work_goes_to_review_and_can_be_accepted() {
    let (server, device) = amara();
    new_customer(&device);
    server.run(&["revoke", "amara"]);
    device.exits(4, &["sync"]);
    assert!(carry(&device, &server, &[]).contains("3 for review"));
    assert!(server.list("reports").is_empty());

    for entry in server.list("review") {
        server.run(&["review", "accept", entry["id"].as_str().unwrap()]);
    }
    device.run(&["enroll", server.url(), &server.invite("amara")]);
    device.run(&["sync"]);
    let reports = server.list("reports");
    assert_eq!((reports.len(), &reports[0]["files"][0]["bytes"]), (1, &3000.into()));
}

#[test]
fn a_restored_server_asks_for_the_work_that_it_has_lost() {
    let (mut server, device) = amara();
    server.run(&["backup", "old.db"]);
    device.report("J-1", "confirmed, then lost", &[&photo(1, 3000)]);
    device.run(&["sync"]);
    let newer = Device::enrolled(&server, server.url(), "amara");
    server.stop();
    // With the database lost too, nothing says that the newer device has enrolled.
    fs::remove_dir_all(server.data_dir()).unwrap();
    server.run(&["restore", "old.db"]);
    device.run(&["bundle", server.path("early").to_str().unwrap()]);
    assert!(server.refusal(&["import-bundle", "early"]).contains("`server allow`"));
    server.run(&["allow", "amara"]);

    device.report("J-2", "unsent", &[]);
    assert!(carry(&device, &server, &[]).contains("bundle --all"));
    assert!(!carry(&device, &server, &["--all"]).contains("restored"));
    assert_eq!(server.list("reports").len(), 2);
    newer.run(&["bundle", server.path("newer").to_str().unwrap()]);
    assert!(server.refusal(&["import-bundle", "newer"]).contains("enrol again"));
}

#[test]
fn no_bundle_is_written_over_another_file_or_for_a_server_that_reads_none() {
    let (_server, device) = amara();
    assert!(device.exits(1, &["bundle", "key"]).contains("already there"));
    open(&device).connection().execute("UPDATE account SET office_key = NULL", ()).unwrap();
    assert!(device.exits(1, &["bundle", "carried"]).contains("no key for bundles"));
    assert!(!device.path("carried").exists());
}

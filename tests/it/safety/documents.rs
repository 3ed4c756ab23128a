//! Documents and messages on a terminal's disk: encrypted, and gone when they should be.

use std::fs;

use serde_json::json;

use super::retention::age;
use super::{amara, files_under, open};
use crate::support::device::Device;
use crate::support::office::Server;

const SECRET: &str = "The alarm code is 7781. ";

/// J-1 has a document and a message, and the terminal holds both.
fn briefed() -> (Server, Device) {
    let (server, device) = amara();
    fs::write(server.path("access.txt"), SECRET.repeat(20_000)).unwrap();
    server.run(&["attach", "J-1", "access.txt"]);
    server.run(&["message", "J-1", SECRET]);
    device.run(&["sync"]);
    assert!(decrypted(&device).matches(SECRET).count() > 10_000);
    (server, device)
}

/// Every row of the store, in the clear.
fn decrypted(device: &Device) -> String {
    let clear = tempfile::NamedTempFile::new().unwrap();
    let mut store = open(device);
    store.connection().execute("ATTACH ? AS clear KEY ''", [clear.path().to_str()]).unwrap();
    store.connection().query_row("SELECT sqlcipher_export('clear')", (), |_| Ok(())).unwrap();
    String::from_utf8_lossy(&fs::read(clear.path()).unwrap()).into_owned()
}

#[track_caller]
fn assert_cleared(device: &Device) {
    let rows = decrypted(device);
    for trace in [SECRET, "access.txt"] {
        assert!(!rows.contains(trace), "{trace:?} is still there");
    }
}

#[test]
fn a_document_is_encrypted_until_it_is_saved() {
    let (_server, device) = briefed();
    for file in files_under(&device.path("data")) {
        assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains(SECRET), "{file:?}");
    }
    assert_eq!(device.json(&["documents", "J-1"])[0]["state"], "held");
    assert_eq!(device.json(&["documents", "J-2"]), json!([]));
    device.run(&["documents", "J-1", "--save", "out"]);
    assert!(fs::read_to_string(device.path("out/access.txt")).unwrap() == SECRET.repeat(20_000));
}

#[test]
fn a_revocation_clears_them_even_from_a_job_with_unsent_work() {
    let (server, device) = briefed();
    device.run(&["note", "J-1", "Unsent"]);
    server.run(&["revoke", "amara"]);
    device.exits(4, &["sync"]);
    assert_cleared(&device);
}

#[test]
fn the_retention_period_clears_them() {
    let (_server, device) = briefed();
    device.report("J-1", "Done", &[]);
    device.run(&["sync"]);
    assert_eq!(device.json(&["documents", "J-1"])[0]["state"], "held");
    age(&device, 31);
    device.run(&["sync"]);
    assert_cleared(&device);
}

#[test]
fn they_leave_with_a_job_that_goes_to_someone_else() {
    let (server, device) = briefed();
    device.run(&["seen", "--all"]);
    server.run(&["invite", "--new", "ben"]);
    server.run(&["assign", "J-1", "ben"]);
    device.run(&["sync"]);
    assert_cleared(&device);
}

//! What a released version stored must open whole in every later one. `tests/fixtures/make` says
//! how the samples were made.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::device::Device;
use crate::support::office::Server;

/// Each sample holds the same work in the same states, and from format 2 on some more besides.
const FORMATS: [u32; 2] = [1, 2];

fn fixture(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}/{name}"))
}

pub fn server(format: u32) -> Server {
    let server = Server::stopped(&[]);
    fs::create_dir(server.data_dir()).unwrap();
    fs::copy(fixture(format, "server.db"), server.data_dir().join("server.db")).unwrap();
    server
}

pub fn device(format: u32) -> Device {
    let device = Device::blank();
    fs::create_dir_all(device.path("data/store")).unwrap();
    fs::copy(fixture(format, "key"), device.path("key")).unwrap();
    for name in ["keys.json", "store.db", "store.db-wal"] {
        if fixture(format, name).exists() {
            fs::copy(fixture(format, name), device.path("data/store").join(name)).unwrap();
        }
    }
    device
}

/// The notes of each report that has some, with the size of its photo.
fn work(list: &[Value]) -> Vec<(&str, u64)> {
    list.iter()
        .filter_map(|it| it["notes"].as_str().zip(it["files"][0]["bytes"].as_u64()))
        .filter(|(notes, _)| !notes.is_empty())
        .collect()
}

#[test]
fn a_device_store_of_each_format_keeps_every_item_and_syncs_on() {
    for (format, confirmed) in FORMATS.into_iter().zip([3, 8]) {
        let (mut server, device) = (server(format), device(format));
        let states =
            ["conflict", "rejected", "retry_wait", "sending", "pending", "pending", "pending"];
        assert_eq!(device.outbox("state"), states);
        assert_eq!(device.json(&["status"])["counts"]["acknowledged"], confirmed);
        assert_eq!(device.list("jobs").len(), 7);

        server.restart();
        device.run(&["enroll", server.url(), &server.invite("north")]);
        device.exits(4, &["sync", "--timeout", "60"]);
        assert_eq!(device.outbox("state"), states[..3]);
        assert_eq!(work(&server.list("reports")), [("acknowledged", 26), ("pending", 26)]);
    }
}

#[test]
fn a_server_store_and_a_bundle_of_each_format_give_up_all_their_work() {
    for format in FORMATS {
        let server = server(format);
        assert_eq!(work(&server.list("reports")), [("acknowledged", 26)]);
        let review = server.list("review");
        assert_eq!((review.len(), work(&review)), (2, vec![("conflict", 26)]));

        server.run(&["import-bundle", fixture(format, "work.bundle").to_str().unwrap()]);
        assert_eq!(work(&server.list("reports")), [("acknowledged", 26), ("pending", 26)]);
        assert_eq!(server.list("events").len(), 2);
    }
}

#[test]
fn what_format_2_added_is_there_on_both_sides() {
    let (server, device) = (server(2), device(2));
    let amended = server.list("reports").into_iter().find(|it| it["job"] == "J-3").unwrap();
    assert_eq!(
        (&amended["version"], &amended["files"][0]["original"]),
        (&2.into(), &"held".into())
    );
    assert_eq!(server.list("stock")[0]["quantity"], 10.5);
    assert_eq!(device.list("stock")[0]["confirmed"], 10.5);
    assert_eq!(server.list("attendance")[0]["minutes"], 480);
    assert!(server.run(&["users"]).contains("dana"));
    assert!(server.run(&["documents"]).contains("codes.txt"));
    assert!(device.run(&["documents", "J-6"]).contains("codes.txt"));
    assert!(device.run(&["messages", "J-6"]).contains("Ring first."));
    server.run(&["check"]);
}

#[test]
fn the_items_of_format_1_keep_their_names_and_histories() {
    let device = device(1);
    let store = device.unlock().open().unwrap();
    let items = store.all_items().unwrap();
    let mut lines = Vec::new();
    for item in &items {
        let history = store.item(item.id).unwrap().history;
        lines.push(format!("{}: {}", item.label, history.last().unwrap().words));
    }
    for expected in ["Report: Confirmed by the server", "Report: Conflict: ", ".jpg: "] {
        assert!(lines.iter().any(|line| line.contains(expected)), "{expected} in {lines:#?}");
    }
}

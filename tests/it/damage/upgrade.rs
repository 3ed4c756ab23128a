//! The upgrade from format 1, when it is killed, has no room, or meets damage.

use std::fs;
use std::time::Duration;

use serde_json::Value;

use super::{DATABASE, PAGE, damaged_copy, harm, jobs_reported, wipe};
use crate::formats::{device, server};
use crate::safety::limited;
use crate::support::device::Device;

/// The items, without what a salvage or a later attempt may change.
fn work(device: &Device) -> Vec<[Value; 3]> {
    let items = device.json(&["outbox", "--all"]);
    let fields = |item: &Value| ["command_id", "state", "phase"].map(|name| item[name].clone());
    items.as_array().unwrap().iter().map(fields).collect()
}

#[test]
fn a_kill_at_any_point_of_the_upgrade_loses_nothing() {
    let expected = work(&device(1));
    assert_eq!(expected.len(), 10);
    // Each run is killed a little later than the last, until one ends by itself.
    let mut kills = 0;
    for delay in (0..).map(|step: u64| Duration::from_micros(step * (1000 + step * 100))) {
        let device = device(1);
        let mut running = device.spawn(&["status"]);
        std::thread::sleep(delay);
        let has_ended = running.0.try_wait().unwrap().is_some();
        drop(running);
        assert_eq!(work(&device), expected, "killed after {delay:?}");
        assert!(!damaged_copy(&device).exists());
        if has_ended {
            break;
        }
        kills += 1;
    }
    println!("{kills} kills");
    assert!(kills > 0);
}

#[test]
fn with_no_room_to_upgrade_the_work_can_still_be_read_and_carried_off() {
    let expected = work(&device(1));
    // In blocks of 512 bytes: no room for the file that SQLite shares, and none for the log.
    for limit in ["-f 16", "-f 70"] {
        let (server, device) = (server(1), device(1));
        let (status, message) = limited(&device, limit, &["note", "J-6", "not saved"]);
        assert!(status == Some(1) && message.contains("full"), "{message}");
        for command in [&["outbox"][..], &["bundle", "carried"], &["export", "copy"]] {
            let (status, message) = limited(&device, limit, command);
            assert_eq!(status, Some(0), "{command:?}: {message}");
        }
        assert!(
            fs::read_to_string(device.path("copy/work.txt")).unwrap().contains("Notes: pending")
        );
        server.run(&["import-bundle", device.path("carried").to_str().unwrap()]);
        assert!(jobs_reported(&server).contains("J-5"));
        assert_eq!(work(&device), expected);
    }
}

#[test]
fn a_damaged_store_of_format_1_is_salvaged_into_the_new_format() {
    let expected = work(&device(1));
    let flipped = device(1);
    harm(&flipped.path(DATABASE), |bytes| bytes[PAGE - 200] ^= 1);
    let wiped = device(1);
    wipe(&wiped, 512..2 * PAGE);
    for device in [flipped, wiped] {
        assert_eq!(work(&device), expected);
        assert!(damaged_copy(&device).exists());
        assert_eq!(device.list("jobs").len(), 7);
    }
}

/// A salvage relies on it to tell which table a page is of.
#[test]
fn an_upgraded_store_has_its_tables_on_the_same_pages_as_a_new_one() {
    let roots = |mut store: jobsheet::device::store::Store| -> Vec<(String, u32)> {
        let sql = "SELECT name, rootpage FROM sqlite_schema ORDER BY name";
        jobsheet::db::rows(store.connection(), sql, (), |row| row.try_into()).unwrap()
    };
    let upgraded = device(1);
    let new = jobsheet::device::store::Store::in_memory().unwrap();
    assert_eq!(roots(upgraded.unlock().open().unwrap()), roots(new));
}

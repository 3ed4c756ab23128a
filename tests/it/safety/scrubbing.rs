//! What a revocation or the retention period drops is gone from every file, even for one who has
//! the key.

use std::fs;

use jobsheet::common::Now;
use jobsheet::work::ImportedJob;

use super::retention::age;
use super::{files_under, open};
use crate::support::device::{Device, eventually, photo};
use crate::support::office::Server;

const CUSTOMERS: usize = 300;

/// A terminal with many customers, two confirmed reports, and the copy that a salvage has kept.
fn once_damaged() -> (Server, Device) {
    let server = Server::start();
    let order = |n| ImportedJob {
        number: format!("J-{n}"),
        title: format!("Service chiller {n}"),
        technicians: Some(vec!["amara".into()]),
        customer: Some(format!("Okonkwo Dairy {}", n * 7919 % CUSTOMERS)),
        address: Some(format!("{n} Harbour Lane")),
        ..ImportedJob::default()
    };
    let orders = Vec::from_iter((0..CUSTOMERS).map(order));
    server.database().import_jobs(&Now::read(), &orders).unwrap();
    let device = Device::enrolled(&server, server.url(), "amara");
    let mut picture = photo(1, 600_000);
    picture[1000..].chunks_exact_mut(1000).for_each(|part| part[..9].copy_from_slice(b"in photo "));
    device.report("J-1", "confirmed work", &[&picture]);
    device.report("J-2", "confirmed work", &[]);
    device.run(&["sync"]);
    let mut bytes = fs::read(device.path("data/store/store.db")).unwrap();
    bytes[4000] ^= 1;
    fs::write(device.path("data/store/store.db"), bytes).unwrap();
    device.run(&["note", "J-3", "never sent"]);
    assert!(device.path("data/store/damaged-1.db").exists());
    (server, device)
}

/// Every page of the database's file and every frame of its log, decrypted, free space included.
fn assert_gone(device: &Device, dropped: &[&str]) {
    let names = files_under(&device.path("data/store"));
    assert!(names.iter().all(|name| !name.to_string_lossy().contains("damaged")), "{names:?}");
    let clear = device.image().unlock().decrypted_pages().unwrap();
    let clear = String::from_utf8_lossy(&clear);
    assert!(clear.contains("never sent"));
    for text in dropped {
        assert_eq!(clear.matches(text).count(), 0, "{text}");
    }
}

#[test]
fn what_a_revocation_drops_does_not_come_back_after_a_kill() {
    let (server, device) = once_damaged();
    let keeps_the_log = open(&device);
    server.run(&["revoke", "amara"]);
    let service = device.spawn(&["sync", "--watch"]);
    let is_scrubbed = || {
        let sql = "SELECT revoked AND NOT scrub_due FROM link";
        open(&device).connection().query_row(sql, (), |row| row.get::<_, bool>(0)).unwrap()
    };
    eventually("the revocation", || is_scrubbed().then_some(()));
    drop(service);
    assert_gone(&device, &["Okonkwo", "okonkwo", "Harbour", "chiller"]);

    // The refusal's date is the second witness, beside the terminal's own.
    age(&device, 31);
    let sql = "UPDATE link SET server_time = 0; UPDATE outbox SET running_time = NULL";
    open(&device).connection().execute_batch(sql).unwrap();
    assert!(device.run(&["outbox", "--all"]).contains("confirmed"));
    device.exits(4, &["sync"]);
    assert_gone(&device, &["confirmed work", "in photo"]);
    drop(keeps_the_log);
}

#[test]
fn what_the_retention_period_drops_is_gone_from_every_file() {
    let (_server, device) = once_damaged();
    let _keeps_the_log = open(&device);
    age(&device, 29);
    device.run(&["sync"]);
    assert!(device.path("data/store/damaged-1.db").exists());
    age(&device, 2);
    device.run(&["sync"]);
    assert_gone(&device, &["confirmed work", "in photo"]);
}

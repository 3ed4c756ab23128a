//! A server whose database is locked by another program, or whose disk is full.

use rustix::process::{Resource, Rlimit, prlimit};

use super::staff;
use super::worked::problems;
use crate::conformance::device::new_id;
use crate::support::device::{Device, eventually, photo};
use crate::support::office::Server;

#[test]
fn reads_are_answered_while_another_program_holds_the_write_lock() {
    let mut server = Server::stopped(&[]);
    server.restart();
    let (mut device, [job, _]) = staff(&server);
    let upload = new_id();
    device.create(upload, 10, b"abc");
    server.add_jobs("amara", &["J-3"]);
    // It then knows no token, and must look this one up.
    server.restart();

    let mut importer = server.database();
    importer.connection().execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(device.pull().jobs.len(), 1);
    device.page(10);
    assert_eq!(device.offset(upload), Some(3));
    assert_eq!(problems(&server), [""; 0]);
    assert_eq!(server.list("jobs")[2]["delivered"], false);

    // What the polls showed of the device is noted once the lock is free.
    importer.connection().execute_batch("ROLLBACK").unwrap();
    eventually("the delivery", || (server.list("jobs")[2]["delivered"] == true).then_some(()));
    device.expect(&device.note(job, "Written at last"), "accepted");
}

#[test]
fn a_full_disk_is_named_by_health_and_on_the_terminal_until_there_is_room() {
    let server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let device = Device::enrolled(&server, server.url(), "amara");
    let limit_file_size = |bytes| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: bytes, maximum: None })
    };
    limit_file_size(Some(0)).unwrap();
    device.report("J-1", "kept", &[&photo(1, 50_000)]);
    let said = device.exits(3, &["sync"]);
    assert!(said.contains("server disk full"), "{said}");
    assert!(problems(&server).contains(&"disk_full".into()));

    limit_file_size(None).unwrap();
    assert!(!problems(&server).contains(&"disk_full".into()));
    device.run(&["sync", "--timeout", "60"]);
    assert_eq!(server.list("reports").len(), 1);
}

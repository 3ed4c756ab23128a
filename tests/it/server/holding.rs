//! What the built-in server does with the requests that it holds.

use std::thread::{self, JoinHandle};

use jobsheet::common::Digest;
use jobsheet::protocol::limits::HOLD_SECONDS;
use jobsheet::protocol::{SyncReply, WAIT_PATH};
use reqwest::Method;
use reqwest::blocking::Response;
use serde_json::{Value, json};

use super::staff;
use crate::conformance::device::Device;
use crate::support::device::eventually;
use crate::support::held::until_held;
use crate::support::office::Server;

fn hold(device: &Device) -> JoinHandle<Response> {
    let body = json!({"cursor": device.cursor, "seconds": HOLD_SECONDS});
    let request = device.request(Method::POST, WAIT_PATH).json(&body);
    thread::spawn(move || request.send().unwrap())
}

/// Waits until the server has taken the cursor of the only device's first held request.
fn until_noted(server: &Server) {
    let is_noted = || (server.list("devices")[0]["undelivered_jobs"] == 0).then_some(());
    eventually("the first jobs delivered", is_noted);
}

fn second_technician(server: &Server) -> Device {
    server.add_jobs("bo", &["J-3"]);
    let mut device = Device::enrol(server.url(), "bo", &server.invite("bo"));
    device.pull();
    device
}

#[test]
fn a_change_concerns_only_its_technicians_and_a_stop_ends_the_rest() {
    let mut server = Server::start();
    let (amara, _) = staff(&server);
    let bo = second_technician(&server);
    let amaras = hold(&amara);
    let bos = hold(&bo);
    until_held(&server, 2);

    let before = server.database().news_after(0).unwrap().seq;
    server.run(&["cancel", "J-1"]);
    let concerned = server.database().news_after(before).unwrap().tokens;
    assert_eq!(concerned, [Digest::of(&amara.token)]);
    assert_eq!(amaras.join().unwrap().status(), 200);
    until_held(&server, 1);

    assert!(server.stop().success());
    assert_eq!(bos.join().unwrap().status(), 204);
}

#[test]
fn a_job_that_is_pushed_is_delivered_only_once_its_cursor_comes_back() {
    let server = Server::start();
    let (mut device, _) = staff(&server);
    let held = hold(&device);
    until_noted(&server);
    let terminal = || server.list("devices").remove(0);
    let last_contact = terminal()["last_contact"].clone();

    server.add_jobs("amara", &["J-9"]);
    let reply: SyncReply = held.join().unwrap().json().unwrap();
    assert_eq!(terminal()["undelivered_jobs"], 1);
    assert_eq!(terminal()["last_contact"], last_contact);

    device.cursor = reply.cursor;
    let body = json!({"cursor": device.cursor, "seconds": 0});
    let again = device.request(Method::POST, WAIT_PATH).json(&body).send().unwrap();
    assert_eq!(again.status(), 204);
    assert_eq!(terminal()["undelivered_jobs"], 0);
}

#[test]
fn a_request_that_only_repeats_the_last_one_is_not_written_down_and_still_hears_of_changes() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let wait = |backlog: Value| {
        let body = json!({"cursor": device.cursor, "seconds": 0, "backlog": backlog});
        device.request(Method::POST, WAIT_PATH).json(&body).send().unwrap().status()
    };
    let mut database = server.database();
    let mut writes = || -> i64 {
        database.connection().pragma_query_value(None, "data_version", |row| row.get(0)).unwrap()
    };
    assert_eq!(wait(Value::Null), 204);
    let before = writes();
    assert_eq!(wait(Value::Null), 204);
    assert_eq!(writes(), before);

    let backlog = json!({"items": 2, "oldest": "2027-01-04T09:12:00Z"});
    assert_eq!(wait(backlog.clone()), 204);
    assert_ne!(writes(), before);
    server.run(&["cancel", "J-1"]);
    assert_eq!(wait(backlog), 200);
}

#[test]
fn a_batch_ends_its_own_devices_request_so_that_nothing_is_sent_twice() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    let held = hold(&device);
    until_noted(&server);
    device.expect(&device.track(job, "work"), "accepted");
    assert_eq!(held.join().unwrap().status(), 204);
}

#[test]
fn one_token_holds_at_most_four_requests() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let oldest = hold(&device);
    until_held(&server, 1);
    let others = Vec::from_iter((0..4).map(|_| hold(&device)));
    assert_eq!(oldest.join().unwrap().status(), 204);
    until_held(&server, 4);

    server.run(&["cancel", "J-1"]);
    for held in others {
        assert_eq!(held.join().unwrap().status(), 200);
    }
}

#[test]
fn a_merge_brings_each_terminal_the_others_jobs() {
    let server = Server::start();
    let (amara, _) = staff(&server);
    let bo = second_technician(&server);
    let held = [hold(&amara), hold(&bo)];
    until_held(&server, 2);
    server.run(&["merge-technicians", "bo", "amara"]);
    for request in held {
        assert_eq!(request.join().unwrap().status(), 200);
    }
}

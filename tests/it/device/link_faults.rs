//! A real link that loses replies, goes silent, drops, or leads somewhere else.

use jobsheet::common::Digest;
use jobsheet::netem::{Profile, Signal, WITH_COMMANDS};
use serde_json::json;

use super::{Field, each};
use crate::support::device::{eventually, photo};
use crate::support::stranger;

#[test]
fn a_lost_reply_leaves_one_effect_and_then_a_confirmation() {
    let Field { server, link, device } = Field::new();
    device.report("J-1", "", &[]);
    link.lose_next_reply(WITH_COMMANDS).unwrap();
    device.exits(3, &["sync"]);
    assert_eq!(
        (server.list("reports").len(), device.outbox("state")),
        (1, vec![json!("retry_wait")])
    );

    device.run(&["sync"]);
    assert_eq!(server.list("reports").len(), 1);
    assert_eq!(device.json(&["status"])["measures"]["duplicates_prevented"], 1);
    assert_eq!(server.list("devices")[0]["duplicates_prevented"], 1);
}

#[test]
fn a_large_request_takes_the_connection_that_was_opened_while_it_was_compressed() {
    let Field { link, device, .. } = &Field::new();
    let sync_note = |text: &str| {
        device.run(&["note", "J-1", text]);
        link.take_counters();
        device.run(&["sync"]);
        let counters = link.take_counters();
        (counters.connections, counters.requests)
    };
    assert_eq!(sync_note(&"Gate code 1142. ".repeat(2500)), sync_note("Gate code 1142."));
}

#[test]
fn an_item_left_sending_by_a_kill_goes_again_under_the_same_id() {
    let Field { server, link, device } = Field::new();
    let id = device.report("J-1", "", &[]);
    link.set_signal(Signal::Silent).unwrap();
    let syncing = device.spawn(&["sync"]);
    eventually("it being sent", || (device.outbox("state") == ["sending"]).then_some(()));
    drop(syncing);
    assert_eq!(device.json(&["status"])["work"]["waiting"], 1);

    link.set_signal(Signal::Up).unwrap();
    device.run(&["sync"]);
    let item = &device.json(&["outbox", "--all"])[0];
    assert_eq!([&item["command_id"], &item["attempts"]], [&json!(id), &json!(2)]);
    assert_eq!(server.list("reports").len(), 1);
}

#[test]
fn a_failure_stores_its_cause_and_its_pause() {
    let Field { link, device, server: _server } = Field::new();
    device.run(&["start", "J-1"]);
    link.set_signal(Signal::Down).unwrap();
    assert!(device.exits(3, &["sync"]).contains("connection refused"));
    let item = &device.list("outbox")[0];
    assert!(item["last_error"] == "refused" && item["next_attempt_at"].is_string(), "{item}");
}

#[test]
fn nothing_but_our_server_can_confirm_reject_or_sign_out() {
    let Field { server, link, device } = Field::new();
    let id = device.report("J-1", "", &[]);
    let other_server = json!({
        "server_id": id, "time": "2027-01-01T00:00:00Z", "retention_days": 0, "cursor": "1",
        "receipts": [{"command_id": id, "verdict": "accepted"}],
    });
    let ours = "200 OK\r\njobsheet-protocol: 1\r\nidempotency-key: {key}\r\n\r\n";
    let replies = [
        ("200 OK\r\ncontent-type: text/html\r\n\r\n<h1>Hotel Wi-Fi</h1>", 3, "portal"),
        ("302 Found\r\nlocation: /login\r\n\r\n", 3, "portal"),
        ("511 Network Authentication Required\r\n\r\n", 3, "portal"),
        ("403 Forbidden\r\n\r\n{\"code\": \"revoked\", \"message\": \"\"}", 3, "portal"),
        (&format!("200 OK\r\n\r\n{other_server}"), 3, "portal"),
        ("nonsense", 3, "portal"),
        ("502 Bad Gateway\r\n\r\n", 3, "server_down"),
        ("503 Busy\r\nretry-after: 600\r\n\r\n", 3, "server_busy"),
        ("500 Oops\r\n\r\n", 3, "server_error"),
        (&format!("{ours}{{\"receipts\": ["), 3, "garbled"),
        (&format!("{ours}{other_server}"), 4, "wrong_server"),
        (
            "426 Old\r\njobsheet-protocol: 2\r\n\r\n{\"code\":\"too_old\",\"message\":\"\"}",
            4,
            "too_old",
        ),
    ];
    for (reply, status, cause) in replies {
        link.set_upstream(stranger::answering(format!("HTTP/1.0 {reply}"))).unwrap();
        device.exits(status, &["sync"]);
        assert_eq!(device.json(&["status"])["link"]["trouble"], cause, "{reply}");
    }
    assert_eq!((device.outbox("phase"), device.list("jobs").len()), (vec![json!("waiting")], 3));

    link.set_upstream(server.address()).unwrap();
    device.run(&["sync"]);
    assert_eq!(server.list("reports").len(), 1);
}

#[test]
fn an_upload_resumes_across_cuts_and_a_restart_of_both_ends() {
    const BYTES: usize = 1_500_000;
    let Field { mut server, link, device } = Field::new();
    let photo = photo(1, BYTES);
    device.report("J-1", "", &[&photo]);
    link.set_profile(Profile { cut_every: Some(300_000), ..Profile::limited(10, 8_000, 8_000) });
    let before = link.counters().bytes_up;

    let syncing = device.spawn(&["sync", "--watch"]);
    let sent = || device.outbox("transfer").first().map(|it| it["bytes_sent"].as_u64().unwrap());
    eventually("part of it sent", || sent().is_none_or(|sent| sent > 400_000).then_some(()));
    drop(syncing);
    server.restart();
    device.run(&["sync", "--timeout", "60"]);

    let counters = link.counters();
    assert!(counters.cuts >= 3 && counters.bytes_up - before < 2 * BYTES as u64, "{counters:?}");
    assert_eq!(server.list("reports")[0]["files"][0]["sha256"], Digest::of(photo).to_string());
}

#[test]
fn a_watching_service_is_woken_by_other_processes_and_nothing_goes_twice() {
    let Field { server, link, device } = Field::new();
    let before = link.counters().requests;
    let _service = device.spawn(&["sync", "--watch"]);
    eventually("its first pull", || (link.counters().requests > before).then_some(()));

    device.report("J-1", "", &[]);
    eventually("the report", || device.list("outbox").is_empty().then_some(()));
    device.report("J-2", "", &[]);
    server.add_jobs(super::TECHNICIAN, &["J-4"]);
    device.run(&["sync"]);

    assert_eq!(device.list("jobs").len(), 4);
    let items = device.json(&["outbox", "--all"]);
    assert_eq!(each(items.as_array().unwrap(), "attempts"), [1, 1]);
    assert_eq!(server.list("devices")[0]["duplicates_prevented"], 0);
}

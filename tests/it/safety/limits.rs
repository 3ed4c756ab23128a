//! The device's own limits, under a cap on its memory.

use std::fs::{self, File};

use jobsheet::netem::{Link, Profile};
use jobsheet::protocol::Coding;

use super::{amara, limited};
use crate::support::device::{Device, photo};
use crate::support::stranger;

/// `ulimit -d` counts all that a process can write to, in KiB.
const CAP_256_MB: &str = "-d 250000";
const CAP_50_MB: &str = "-d 48800";

#[test]
fn input_past_a_limit_is_refused_by_name_and_queues_nothing() {
    let (_server, device) = amara();
    File::create(device.path("huge")).unwrap().set_len(2 << 30).unwrap();
    fs::write(device.path("plain.json"), r#"{"outcome": "completed"}"#).unwrap();
    let nested = format!(r#"{{"outcome": "completed", "answers": {}"#, r#"{"a":["#.repeat(99_999));
    fs::write(device.path("nested.json"), nested).unwrap();
    for (arguments, cause) in [
        (&["report", "J-1", "--file", "huge"][..], "MiB"),
        (&["report", "J-1", "--file", "nested.json"], "nested.json"),
        (&["report", "J-1", "--file", "plain.json", "--attach", "photos=huge"], "1 GiB"),
        (&["note", "J-1", &"n".repeat(50_001)], "50000 characters"),
    ] {
        let (status, message) = limited(&device, CAP_256_MB, arguments);
        assert!(status == Some(1) && message.contains(cause), "{status:?}: {message}");
    }
    assert!(device.list("outbox").is_empty());
}

#[test]
fn a_reply_that_unpacks_to_a_gigabyte_is_dropped() {
    let (server, _) = amara();
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    let device = Device::enrolled(&server, &link.url(), "amara");
    let body = Coding::Gzip.encode(vec![b' '; 1 << 20]).unwrap().repeat(1024);
    let head = format!(
        "HTTP/1.1 200 OK\r\nJobsheet-Protocol: 1\r\nContent-Encoding: gzip\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    link.set_upstream(stranger::answering([head.into(), body].concat())).unwrap();
    let (status, message) = limited(&device, CAP_256_MB, &["sync"]);
    assert!(status == Some(3) && message.contains("garbled"), "{status:?}: {message}");
}

#[test]
fn an_attachment_larger_than_the_memory_allowed_goes_through() {
    let (server, device) = amara();
    // It must not begin as a picture does, since a picture is held whole to make its viewing copy.
    let video = photo(1, 1_000_004)[4..].repeat(52);
    let arguments = device.report_arguments("J-1", "video", &[&video]);
    for arguments in [arguments, vec!["sync".into()]] {
        let (status, message) = limited(&device, CAP_50_MB, &arguments);
        assert_eq!(status, Some(0), "{message}");
    }
    assert_eq!(server.list("reports")[0]["files"][0]["bytes"], 52_000_000);
}

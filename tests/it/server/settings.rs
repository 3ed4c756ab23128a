//! The firm's settings: its name, logo, time zone and mail server.

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use jobsheet::common::email::{self, BadAddress};
use serde_json::{Value, json};

use crate::support::office::Server;

fn settings(server: &Server, options: &str) -> Value {
    let arguments = Vec::from_iter(["settings"].into_iter().chain(options.split_whitespace()));
    serde_json::from_str(&server.run(&arguments)).unwrap()
}

#[test]
fn the_offices_times_are_in_the_firms_zone_whatever_the_machines() {
    let server = Server::stopped(&[]);
    assert_eq!(settings(&server, "--time-zone asia/tokyo")["time_zone"], "Asia/Tokyo");
    server.run(&["add-job", "--title=A", "--scheduled-at=2027-03-15 09:00"]);
    assert_eq!(server.list("jobs")[0]["scheduled_at"], "2027-03-15T00:00:00Z");
    assert!(server.run(&["jobs"]).contains("2027-03-15 09:00"));

    assert_eq!(settings(&server, "--time-zone=")["time_zone"], Value::Null);
    assert!(server.run(&["jobs"]).contains("2027-03-15 00:00"));
}

#[test]
fn a_logo_is_kept_small_and_can_be_removed() {
    let server = Server::stopped(&[]);
    let mut png = Cursor::new(Vec::new());
    RgbaImage::new(1200, 300).write_to(&mut png, ImageFormat::Png).unwrap();
    fs::write(server.path("logo.png"), png.into_inner()).unwrap();
    assert_eq!(settings(&server, "--logo logo.png")["has_logo"], true);
    let kept = image::load_from_memory(&server.database().logo().unwrap().unwrap().bytes).unwrap();
    assert_eq!((kept.width(), kept.height()), (600, 150));
    assert_eq!(settings(&server, "--logo=")["has_logo"], false);
}

#[test]
fn mail_is_encrypted_unless_the_office_says_otherwise_of_that_very_server() {
    let server = Server::stopped(&[]);
    for (options, wanted) in [
        ("--mail-server localhost --mail-from a@example.com", ["localhost:587", "starttls"]),
        ("--mail-server localhost:465", ["localhost:465", "tls"]),
        ("--mail-server localhost --mail-security none", ["localhost:25", "none"]),
        ("--mail-server localhost:25 --mail-from b@example.com", ["localhost:25", "none"]),
        ("--mail-server [::1]:25", ["[::1]:25", "starttls"]),
    ] {
        let mail = &settings(&server, options)["mail_server"];
        assert_eq!(json!([mail["server"], mail["security"]]), json!(wanted), "{options}");
    }
    assert_eq!(settings(&server, "--mail-server=")["mail_server"], Value::Null);
}

#[test]
fn a_bad_setting_is_named_and_changes_nothing() {
    let server = Server::stopped(&[]);
    fs::write(server.path("secret"), "hunter2\n").unwrap();
    let login = "--mail-user office --mail-password-file secret";
    let set = format!("--mail-server smtp.example.com --mail-from a@example.com {login}");
    let before = settings(&server, &set);
    assert!(!before.to_string().contains("hunter2"));

    for (option, cause) in [
        ("--time-zone=Mars/Olympus", "no time zone \"Mars/Olympus\""),
        ("--logo=secret", "must be a PNG"),
        ("--logo=absent.png", "cannot read absent.png"),
        ("--mail-from=office", "not an email address"),
        ("--mail-server=smtp://smtp.example.com", "is not a mail server"),
        ("--mail-server=other.example.com", "give the password of office"),
        ("--mail-security=none", "only over TLS"),
        ("--mail-ca-file=secret", "not a certificate"),
    ] {
        let refusal = server.refusal(&["settings", "--firm-name=A", "--retention-days=9", option]);
        assert!(refusal.contains(cause), "{option}: {refusal}");
    }
    assert_eq!(settings(&server, ""), before);
}

#[test]
fn an_address_is_one_plain_address() {
    for good in ["a@b.co", "o'neil+site.2@mail.example-firm.com"] {
        assert_eq!(email::check(good), Ok(()));
    }
    for (bad, why) in [
        (" ", BadAddress::Empty),
        ("a@b.co; c@d.co", BadAddress::Several),
        ("zoë@b.co", BadAddress::NotAscii),
        ("a@b.co\r\nBcc: x", BadAddress::Malformed),
        ("Ann <a@b.co>", BadAddress::Malformed),
        ("a@example", BadAddress::Malformed),
        ("a@b.co.", BadAddress::Malformed),
        ("a..b@c.co", BadAddress::Malformed),
    ] {
        assert_eq!(email::check(bad), Err(why), "{bad}");
    }
}

//! Keyboards in other modes, and config files with mistakes in them.

use std::fs;

use jobsheet::device::store::Credential;

use super::{TO_NOTES, depot};
use crate::support::device::eventually;
use crate::support::pty::{Launch, Terminal};

#[test]
fn in_a_field_alt_does_nothing_and_the_keypad_types_digits() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play(TO_NOTES).play(r#"Type "At " Wait+Screen /At/"#);
    terminal.send("\x1bt\x1b\x7f\x1b\r\x1bOr\x1bOq\x1bOn\x1bOu");
    terminal.wait_for(r"At 21\.5\n");
    assert!(device.list("outbox").is_empty());
}

#[test]
fn a_mistake_in_the_config_file_is_shown_before_and_after_signing_in() {
    let (_server, device) = depot();
    let passphrase = Credential::Passphrase("long enough".to_owned().into());
    device.unlock().open().unwrap().set_credential(&passphrase).unwrap();
    fs::write(device.path("config.toml"), "scan_gap_ms = 0\nthem = \"light\"\n").unwrap();
    let launch = Launch::jobsheet().args(["--data-dir", "data"]).cwd(device.path(""));
    let mut terminal = launch.env("JOBSHEET_CONFIG", "config.toml").start();
    terminal.wait_for("(?s)is locked.*Line 2 of config.toml.*`them`");
    terminal.send("long enough\r");
    terminal.wait_for("(?s)J-2.*Line 2 of config.toml");
    terminal.play(TO_NOTES);
}

#[test]
fn a_config_file_that_cannot_be_read_stops_no_work() {
    let (_server, device) = depot();
    let terminal = device.screen().env("JOBSHEET_CONFIG", "missing.toml").start();
    terminal.wait_for("(?s)J-2.*missing.toml.*No such file");
}

#[test]
fn the_theme_is_remembered_until_the_config_file_names_another() {
    let (_server, device) = depot();
    let start = |config: &str| {
        fs::write(device.path("config.toml"), config).unwrap();
        let launch = device.screen().env("XDG_STATE_HOME", device.path("state"));
        let terminal = launch.env("JOBSHEET_CONFIG", "config.toml").start();
        terminal.wait_for("J-2");
        terminal
    };
    let header = |terminal: &Terminal| terminal.cell_of("Contacts").bgcolor();
    let mut terminal = start("");
    let dark = header(&terminal);
    terminal.play(r#"Type "T" Wait+Screen /Theme: light/"#);
    let light = header(&terminal);
    let saved = || fs::read_to_string(device.path("state/jobsheet/theme.toml")).ok();
    eventually("the choice", || saved().filter(|text| text.contains("light")));
    terminal.kill();

    assert_ne!(light, dark);
    assert_eq!(header(&start("")), light);
    let sunlight = header(&start("theme = 'sunlight'"));
    assert!(sunlight != light && sunlight != dark);
}

//! Pictures on terminals with and without graphics, and files in the configured viewer.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use jobsheet::common::Now;
use jobsheet::device::store::Credential;
use regex::Regex;

use super::depot;
use crate::support::device::{Device, eventually};
use crate::support::documents::{drawing, manual};
use crate::support::office::Server;
use crate::support::pty::{Launch, Terminal};

const TO_DOCUMENT: &str = r#"
    Wait+Screen /J-2/ Enter Wait+Screen /on this device/
    Type "b" Wait+Screen /From the office/ Enter
"#;
const SIXEL_START: &str = "\x1bP0;1q";

fn with_document(name: &str, content: &[u8]) -> (Server, Device) {
    let (server, device) = depot();
    fs::write(server.path(name), content).unwrap();
    server.run(&["attach", "J-1", name]);
    device.run(&["sync"]);
    (server, device)
}

/// Waits until the program has written something that matches, and gives all of its output.
fn wait_for_output(terminal: &Terminal, pattern: &str) -> String {
    let regex = Regex::new(pattern).unwrap();
    let output = || String::from_utf8_lossy(&terminal.output()).into_owned();
    eventually(pattern, || Some(output()).filter(|output| regex.is_match(output)))
}

#[test]
fn the_screen_keeps_downloads_to_the_configured_quota() {
    let (_server, device) = with_document("wiring.png", &drawing());
    fs::write(device.path("config.toml"), "download_quota_mb = 7").unwrap();
    let _terminal = device.screen().env("JOBSHEET_CONFIG", device.path("config.toml")).start();
    let quota = || device.unlock().open().unwrap().download_status(&Now::read()).unwrap().quota;
    eventually("the quota", || (quota() == 7_000_000).then_some(()));
}

#[test]
fn a_silent_terminal_is_asked_once_and_gets_half_blocks_and_all_its_keys() {
    let (_server, device) = with_document("wiring.png", &drawing());
    let mut terminal = device.screen().start();
    terminal.wait_for("J-2");
    assert!(!wait_for_output(&terminal, "").contains("\x1b[c"));
    terminal.play(TO_DOCUMENT).play(r#"Wait+Screen /▀▀▀/ Type "+" Wait+Screen /2×/"#);
    terminal.play("Escape Wait+Screen /From the office/");
    let output = wait_for_output(&terminal, "");
    assert_eq!(output.matches("\x1b[c").count(), 1);
    assert!(!output.contains(SIXEL_START) && !output.contains("\x1b_G"));
}

#[test]
fn a_terminal_that_answers_gets_sixels_within_its_limits_until_the_picture_is_left() {
    let (_server, device) = with_document("wiring.png", &drawing());
    let mut terminal = device.screen().start();
    terminal.play(TO_DOCUMENT).wait_for("▀▀▀");
    wait_for_output(&terminal, r"\x1b\[16t\x1b\[c");
    terminal.send("\x1b[6;8;4t\x1b[?62;4;22c");
    wait_for_output(&terminal, r#"(?s)\x1b\[\?1;1;0S.*\x1bP0;1q"1;1;312;156#"#);
    terminal.send("\x1b[?1;0;4S\x1b[?2;0;200;200S");
    let output = wait_for_output(&terminal, r#"\x1bP0;1q"1;1;200;100#[^\x1b]*\x1b"#);
    let picture = output.rsplit(SIXEL_START).next().unwrap();
    assert!(picture.contains("#3;2;") && !picture.contains("#4;2;"), "{picture}");
    assert!(!terminal.text().contains('▀'));

    terminal.play("Escape Wait+Screen /From the office/");
    let output = wait_for_output(&terminal, "");
    assert!(output.rsplit(SIXEL_START).next().unwrap().contains("\x1b[2J"));
}

#[test]
fn kitty_gets_the_pixels_in_the_stream_and_is_told_to_forget_them() {
    let (_server, device) = with_document("wiring.png", &drawing());
    let mut terminal = device.screen().env("TERM", "xterm-kitty").start();
    terminal.play(TO_DOCUMENT);
    let output = wait_for_output(&terminal, r"(?s)s=780,v=390,.*m=0;[^\x1b]*\x1b\\");
    let chunk = Regex::new(r"\x1b_G[^;]*q=2,m=[01];([^\x1b]*)").unwrap();
    let payload = String::from_iter(chunk.captures_iter(&output).map(|it| it[1].to_owned()));
    let mut pixels = Vec::new();
    let compressed = BASE64_STANDARD.decode(payload).unwrap();
    flate2::read::ZlibDecoder::new(&compressed[..]).read_to_end(&mut pixels).unwrap();
    let picture = image::RgbImage::from_raw(780, 390, pixels).unwrap();
    let colours = [(0, 0), (400, 200), (779, 389)].map(|at| picture[at].0);
    assert_eq!(colours, [[255, 0, 0], [255; 3], [0, 0, 255]]);
    terminal.play("Escape");
    wait_for_output(&terminal, "a=d,d=I");
}

/// Starts the program with this `viewer`, and opens the document in it.
fn open_with(device: &Device, viewer: &str) -> Terminal {
    let passphrase = Credential::Passphrase("long enough".to_owned().into());
    device.unlock().open().unwrap().set_credential(&passphrase).unwrap();
    fs::write(device.path("config.toml"), format!("viewer = '''{viewer}'''")).unwrap();
    let launch = Launch::jobsheet().args(["--data-dir", "data"]).cwd(device.path(""));
    let launch = launch.env("JOBSHEET_CONFIG", "config.toml").env("SEEN", device.path("seen"));
    let mut terminal = launch.start();
    terminal.play(r#"Wait+Screen /is locked/ Type "long enough" Enter"#).play(TO_DOCUMENT);
    terminal.play("Wait+Screen /Open in the viewer/ Enter");
    terminal
}

/// Opens a viewer that stays, since it waits for a terminal that it may not have. Gives the path and
/// the process that it reports.
fn open_and_stay(device: &Device) -> (Terminal, PathBuf, PathBuf) {
    let _ = fs::remove_file(device.path("seen"));
    let terminal = open_with(device, r#"echo "$1 /proc/$$/cwd" > "$SEEN"; exec cat /dev/tty"#);
    let read = || fs::read_to_string(device.path("seen")).ok().filter(|it| it.ends_with('\n'));
    let seen = eventually("the viewer", read);
    let (file, process) = seen.trim_end().rsplit_once(' ').unwrap();
    (terminal, file.into(), process.into())
}

fn wait_until_closed(file: &Path, process: &Path) {
    let is_closed = || !file.parent().unwrap().exists() && process.read_link().is_err();
    eventually("the viewer's end", || is_closed().then_some(()));
}

#[test]
fn a_viewers_copy_is_in_memory_and_goes_with_a_lock_a_kill_or_a_revocation() {
    let content = manual(1, 50_000);
    let (server, device) = with_document("$(touch x); -rf.pdf", &content);

    let (mut terminal, file, process) = open_and_stay(&device);
    assert!(file.starts_with("/dev/shm") && file.extension().unwrap() == "pdf", "{file:?}");
    assert!(fs::read(&file).unwrap() == content && process.read_link().is_ok());
    terminal
        .play(r#"Escape Escape Escape Wait+Screen /1 Jobs/ Type "K" Wait+Screen /Locked: sam/"#);
    wait_until_closed(&file, &process);
    terminal.kill();

    let (mut terminal, file, process) = open_and_stay(&device);
    terminal.kill();
    wait_until_closed(&file, &process);

    let (mut terminal, file, process) = open_and_stay(&device);
    server.run(&["revoke", "sam"]);
    terminal.play(r#"Type "y" Wait+Screen /no longer available/"#);
    wait_until_closed(&file, &process);
}

#[test]
fn what_a_viewer_prints_is_shown_and_so_is_why_it_failed() {
    let (_server, device) = with_document("manual.pdf", &manual(1, 5_000));
    open_with(&device, r#"head -c 8 "$1"; printf '\fPage two'"#).wait_for("%PDF-1.4 *\n Page two");
    open_with(&device, r#"no-such-viewer "$1""#)
        .wait_for(r"(?s)manual.pdf: the viewer.*not\s+found");
}

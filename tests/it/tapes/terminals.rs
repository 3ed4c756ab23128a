//! The terminals that technicians really have.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::Arc;
use std::time::Duration;

use jobsheet::tui::StoreState;
use jobsheet::tui::runtime::{self, Startup};
use portable_pty::{PtySize, native_pty_system};
use rustix::fs::OFlags;

use super::{TO_NOTES, depot, saved_notes};
use crate::support::device::{Running, eventually, photo};
use crate::support::pty::Launch;

#[test]
fn when_the_terminal_goes_with_no_signal_the_draft_is_saved_and_the_process_ends() {
    let (_server, device) = depot();
    let master = native_pty_system().openpty(PtySize::default()).unwrap().master;
    // It is nobody's controlling terminal, so closing it signals nobody.
    let mut line = File::options();
    line.read(true).write(true).custom_flags(OFlags::NOCTTY.bits().cast_signed());
    let line = || line.open(master.tty_name().unwrap()).unwrap();
    let mut program = Running(device.command(&[]).stdin(line()).stdout(line()).spawn().unwrap());
    let (mut screen, mut keyboard) =
        (master.try_clone_reader().unwrap(), master.take_writer().unwrap());
    let (mut parser, mut buffer) = (vt100::Parser::default(), [0; 4096]);
    for (seen, keys) in
        [("J-2", "r"), ("Outcome", "1\t"), ("What you found", "Cut off"), ("Cut off", "")]
    {
        while !parser.screen().contents().contains(seen) {
            let count = screen.read(&mut buffer).unwrap();
            assert!(count > 0, "it ended before showing {seen}");
            parser.process(&buffer[..count]);
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    drop((keyboard, screen, master));
    assert!(eventually("its end", || program.0.try_wait().unwrap()).success());
    assert_eq!(saved_notes(&device).trim_end(), "Cut off");
}

#[test]
fn a_line_with_no_size_is_80_by_24_unless_told_otherwise() {
    let (_server, device) = depot();
    let footer = |launch: Launch| {
        let text = launch.size(0, 0).start().wait_for("(?s)J-2.*help");
        text.lines()
            .enumerate()
            .find(|(_, row)| row.ends_with("help"))
            .map(|(y, row)| (row.chars().count() + 1, y + 1))
    };
    assert_eq!(footer(device.screen()), Some((80, 24)));
    assert_eq!(footer(device.screen().env("COLUMNS", "60").env("LINES", "20")), Some((60, 20)));
}

#[test]
fn it_follows_the_window_down_to_nothing_and_back() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.wait_for("J-2");
    terminal.resize(3, 2);
    terminal.play("Down Enter").wait_until_read();
    terminal.resize(120, 40);
    terminal.wait_until("the job, drawn anew", |screen| {
        screen.rows(110, 10.try_into().unwrap()).nth(39).filter(|row| row.contains("help"))
    });
    terminal.wait_for("^ J-2");
}

#[test]
fn keys_sent_before_the_first_screen_are_kept_and_nothing_is_asked_of_the_terminal() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play("Down Enter Wait+Screen /^ J-2/");
    let output = String::from_utf8_lossy(&terminal.output()).into_owned();
    let queries = regex::Regex::new(r"\x1b(\[[>=?]?[\d;]*(\$p|[cnqtu])|[\]P_])").unwrap();
    assert_eq!(queries.find(&output), None);
}

#[test]
fn an_arrow_that_arrives_in_pieces_is_an_arrow() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play(TO_NOTES).play(r#"Type "ac" Wait+Screen /ac\n/"#);
    // Only the pause after `ESC [` is tried here: on a loaded machine, one after a lone ESC could
    // stretch into the Esc key. The decoder's own tests try that one in virtual time.
    terminal.send("\x1b[");
    terminal.wait_until_read();
    terminal.send("Db");
    terminal.wait_for("abc\n");
}

#[test]
fn while_output_is_stopped_saving_and_syncing_go_on() {
    let (server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play(TO_NOTES).set_flow(false);
    terminal.play(r#"Ctrl+S Type "Typed blind""#);
    eventually("the draft", || (saved_notes(&device) == "Typed blind").then_some(()));
    terminal.play("Down 6 Enter 2");
    eventually("the report", || (server.list("reports").len() == 1).then_some(()));
    assert!(!terminal.text().contains("Typed blind"));
    terminal.set_flow(true);
    terminal.wait_for("Report confirmed");
}

#[test]
fn a_scan_on_the_review_does_not_press_submit() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play(TO_NOTES).play("Ctrl+R Wait+Screen /Submit report/");
    terminal.send("0104012345\x1d21qD\r\n");
    terminal.play("Wait+Screen /kept scan: 0104012345.21qD/ Escape Ctrl+V Ctrl+C").wait_for_exit();
    assert_eq!(saved_notes(&device), "0104012345\x1d21qD\n");
    assert!(device.list("outbox").is_empty());
}

#[test]
fn escape_sequences_in_job_text_and_file_names_are_shown_harmlessly() {
    let (server, device) = depot();
    let hostile = "A\x1b]0;owned\x07\x1b[41m\u{9b}2J\u{202e}Z";
    server.import(&format!("number,title,technician,description\nJ-1,{hostile},sam,{hostile}\n"));
    fs::write(device.path(format!("{hostile}.jpg")), photo(1, 100)).unwrap();
    let mut terminal = device.screen().start();
    terminal.play(r#"Wait+Screen /owned/ Enter Wait+Screen /(?s)Instructions.*owned/ Type "r""#);
    terminal.play(r#"Wait+Screen /Outcome/ Type "1" Wait+Screen /Space attaches/ Space Wait+Screen /Attach a file/ Type "owned""#);
    terminal.play("Wait+Screen /(?s)Path owned.*A.+owned/ Enter Wait+Screen /jpg .100 B./");
    for output in [String::from_utf8(terminal.output()).unwrap(), device.run(&["jobs"])] {
        assert!(output.contains("owned"));
        for piece in ["\x1b]", "owned\x07", "\x1b[41m", "\u{9b}", "\u{202e}"] {
            assert!(!output.contains(piece), "{piece:?}");
        }
    }
}

#[test]
fn no_color_means_no_colour() {
    let (_server, device) = depot();
    let terminal = device.screen().env("NO_COLOR", "1").start();
    terminal.wait_for("J-2");
    let colour = regex::bytes::Regex::new(r"\x1b\[[\d;]*\d\d[\d;]*m").unwrap();
    assert_eq!(colour.find(&terminal.output()), None);
    assert!(terminal.cell_of("1 Jobs").inverse());
}

#[test]
fn it_suspends_to_the_shell_and_resumes_where_it_was() {
    let (_server, device) = depot();
    let mut terminal = Launch::shell().cwd(device.path("")).start();
    terminal.play(r#"Wait Type "jobsheet --data-dir data --key-file key" Enter"#).play(TO_NOTES);
    terminal.play(r#"Type "Before" Ctrl+Z Wait+Screen /Stopped/ Wait"#);
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert_eq!(saved_notes(&device), "Before");
    // Stopped, it must not keep the right to sync from others.
    device.run(&["note", "J-2", "Meanwhile"]);
    device.run(&["sync"]);
    terminal.play(
        r#"Type "fg" Enter Wait+Screen /Before/ Type " and after" Wait+Screen /Before and after/"#,
    );
}

#[test]
fn a_typed_character_writes_under_200_bytes_with_its_autosave() {
    let (_server, device) = depot();
    let mut terminal = device.screen().start();
    terminal.play(TO_NOTES).play(r#"Type "A" Wait+Screen /(?s)draft saved.*1 draft/"#);
    for text in ["Ab", "Abc"] {
        let before = terminal.output().len();
        terminal.send(&text[text.len() - 1..]);
        terminal.wait_for(&format!("(?s)draft saved.*{text}\n"));
        let written = terminal.output().len() - before;
        assert!(written < 200, "{written} bytes");
    }
}

/// The program has no way to be made to panic, so this test runs its own binary as the program.
#[test]
fn a_panic_restores_the_terminal_and_says_what_happened() {
    const AS_PROGRAM: &str = "JOBSHEET_TEST_PANICS";
    if std::env::var_os(AS_PROGRAM).is_some() {
        let options = runtime::Options {
            download_quota: None,
            settings: crate::screens::app::settings(),
            size: None,
            fallback_size: (80, 24).into(),
            scan_gap: Duration::ZERO,
            camera: None,
            viewer: None,
            graphics: runtime::GraphicsSetting::None,
            gpsd: ([127, 0, 0, 1], 0).into(),
            home: None,
            remembered_theme: None,
            remembered_language: None,
            folders: Vec::new(),
            warning: None,
        };
        let door = Startup::Ask(StoreState::Locked, Arc::new(|_| panic!("the door fell off")));
        return println!("{}", runtime::run(options, door).unwrap_err());
    }
    let this_test = std::thread::current().name().unwrap().to_owned();
    let program = Launch::program(std::env::current_exe().unwrap()).env(AS_PROGRAM, "1");
    let mut terminal = program.args(["--exact", "--nocapture", &this_test]).start();
    terminal.wait_for("Passphrase");
    assert!(terminal.screen().alternate_screen());

    terminal.play(r#"Type "x" Wait+Screen /[*•]/ Enter Wait+Screen /the door fell off/"#);
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert!(terminal.wait_for_exit().success());
}

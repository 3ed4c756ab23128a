//! Every screen, and what must be true of each.

use std::time::Duration;

use jobsheet::outbox::LinkError;
use jobsheet::tui::{Appearance, Colours, Settings, StoreState};
use ratatui::style::Color;

use super::alerts::order;
use super::app::{TestApp, settings};
use super::hours::{morning, overnight};
use super::job_changes::reporting;
use super::viewer::office_attaches;
use crate::support::documents::{drawing, manual};

/// A way to a screen, and what must be in sight on it at any usable size.
pub struct Scene {
    pub name: &'static str,
    pub reach: fn(&mut TestApp) -> &mut TestApp,
    needs: &'static [&'static str],
}

const fn scene(
    name: &'static str,
    needs: &'static [&'static str],
    reach: fn(&mut TestApp) -> &mut TestApp,
) -> Scene {
    Scene { name, reach, needs }
}

/// The plain report of J-2, with a photo, a note and a part, left on its parts.
fn filled(app: &mut TestApp) -> &mut TestApp {
    app.play(r#"Down Enter Type "s""#).pass(Duration::from_secs(25 * 60));
    app.play(
        r#"Type "r1" Space Enter Tab 2 Type "Fitted a new gasket." Tab Space Type "belt" Enter 2"#,
    )
}

fn submitted(app: &mut TestApp) -> &mut TestApp {
    filled(app).play(r#"Ctrl+R Enter"#)
}

fn conflicted(app: &mut TestApp) -> &mut TestApp {
    let now = submitted(app).now();
    app.office.cancel(&now, "J-2").unwrap();
    app.sync()
}

fn signing(app: &mut TestApp) -> &mut TestApp {
    filled(app).play("Tab Tab Space")
}

fn changed_under_a_report(app: &mut TestApp) -> &mut TestApp {
    reporting(app).instruct("J-2", "Roof key from reception. DO NOT restart the chiller.")
}

pub const SCENES: &[Scene] = &[
    scene("hours", &["Clocked in", "Clock out", "Week", "2 h 10"], morning),
    scene("hours_of_a_day", &["08:20 to 10:30", "2 h 10"], |app| morning(app).play("Enter")),
    scene("timer_left_on", &["left on", "Stopped at"], |app| overnight(app).play(r#"Type "p""#)),
    scene("alert_while_typing", &["Belt was", "EMERGENCY", "Gas smell", "DO NOT"], |app| {
        changed_under_a_report(app).dispatch(&[order("J-9", "emergency")])
    }),
    scene("alert_in_review", &["Read the change", "Was: ", "DO NOT"], |app| {
        changed_under_a_report(app).play("Ctrl+R")
    }),
    scene("alert_change", &["Got it", "Was: ", "DO NOT"], |app| {
        changed_under_a_report(app).play("Ctrl+N")
    }),
    scene("alert_new_job", &["EMERGENCY", "9 Dock Road", "Accept", "Decline"], |app| {
        app.dispatch(&[order("J-9", "emergency")]).play("Ctrl+N")
    }),
    scene("alert_decline", &["Reason", "No ladder"], |app| app.play(r#"Enter Type "xNo ladder""#)),
    scene("welcome", &["Enrol", "Try the demo"], |app| {
        app.restart(settings(), StoreState::Missing { needs_passphrase: true })
    }),
    scene("enrol", &["Server", "Code", "Again", "Enrol "], |app| {
        app.restart(settings(), StoreState::Missing { needs_passphrase: true }).play("Enter")
    }),
    scene("locked", &["Passphrase", "•••"], |app| {
        app.restart(settings(), StoreState::Locked).play(r#"Type "abc""#)
    }),
    scene("locked_shared", &["Who is", "Amara", "Add a technician"], |app| {
        let owners = vec!["Amara".into(), "Sam".into()];
        app.restart(Settings { owners, ..settings() }, StoreState::Locked)
    }),
    scene("locked_options", &["Forgot passphrase"], |app| {
        app.restart(settings(), StoreState::Locked).play("Escape")
    }),
    scene("locked_recovery", &["Recovery code", "Unlock"], |app| {
        app.restart(settings(), StoreState::Locked).play("Escape Right Enter")
    }),
    scene("conversation", &["Write to the office", "It is off"], |app| {
        let now = app.now();
        app.office.send_message(&now, "J-1", "Dana", "Is the pump still running?").unwrap();
        app.store.sync_now().unwrap();
        app.sync().play(r#"Enter Type "mnIt is off." Tab Enter"#)
    }),
    scene("export", &["Folder", "Export"], |app| app.play(r#"Enter Type "E""#)),
    scene("jobs", &["Today", "Chiller trips", "J-2", "waiting", "offline"], |app| {
        submitted(app).fail(LinkError::NoNetwork).play("Escape Up")
    }),
    scene("jobs_search", &["bakery", "Cold room"], |app| app.play(r#"Type "/bakery""#)),
    scene("jobs_empty", &["No jobs here"], |app| app.play("Right 2")),
    scene("job", &["1 Quay Street", "Start work", "Report"], |app| {
        app.play(r#"Enter Type "t""#).pass(Duration::from_secs(600))
    }),
    scene("job_waiting", &["Saved on this device"], |app| submitted(app).fail(LinkError::Refused)),
    scene("job_confirmed", &["✓ Report confirmed"], |app| submitted(app).sync()),
    scene("note", &["Gate code", "Save"], |app| app.play(r#"Enter Type "nGate code is 4471""#)),
    scene("follow_up", &["Title", "Chiller service", "Save"], |app| {
        app.play(r#"Enter Type "fNew fan" Tab Tab Right"#)
    }),
    scene("report", &["Outcome", "Completed", "No access"], |app| app.play(r#"Type "r""#)),
    scene("report_problem", &["500", "Expected 360 to 440 V"], |app| {
        app.play(r#"Type "r11500" Enter"#)
    }),
    scene("report_flag", &["Reason", "Save"], |app| app.play(r#"Type "r11500" Enter 2"#)),
    scene("report_checklist", &["Emergency light", "Pass", "N/A"], |app| {
        app.play(r#"Down 2 Type "r1112""#)
    }),
    scene("report_repeat", &["Unit 1", "Serial number"], |app| {
        app.play(r#"Down 3 Type "r1" Enter Space Type "12""#)
    }),
    scene("report_notes", &["Fitted a new gasket."], |app| filled(app).play("Up")),
    scene("report_time", &["Work", "25", "Travel"], |app| filled(app).play("Tab Space")),
    scene("stock", &["Confirmed", "Waiting", "12.5 m", "1.8 m"], |app| {
        super::stock::after_a_report(app)
            .play(r#"Down Enter Type "3" Enter Type "By Friday" Enter"#)
    }),
    scene("parts", &["Fan belt A42", "BLT-A42"], |app| filled(app).play(r#"Space Type "a""#)),
    scene("files", &["IMG_0002.jpg", "removable"], |app| app.play(r#"Down Type "r1" Space"#)),
    scene("picture", &["IMG_0002.jpg", "▀"], |app| {
        app.camera_roll = drawing();
        app.play(r#"Down Type "r1" Space Enter Down Space"#)
    }),
    scene("documents", &["wiring.png", "on this device", "coming"], |app| {
        office_attaches(app, "wiring.png", &drawing()).sync();
        office_attaches(app, "manual.pdf", &manual(1, 20_000)).trickle(0).trickle(5_000);
        app.play(r#"Enter Type "b""#)
    }),
    scene("sign_off", &["Completed", "Sign"], signing),
    scene("signature", &["Sign here", "⠉", "Done"], |app| {
        signing(app)
            .play(r#"Enter Type "A. Baker" Enter"#)
            .send("\x1b[<0;6;8M\x1b[<32;12;4M\x1b[<32;30;4M")
    }),
    scene("review", &["Ready to submit", "Submit report"], |app| filled(app).play("Ctrl+R")),
    scene("review_problems", &["7 things", "Go to the first"], |app| {
        app.play(r#"Type "r" Ctrl+R"#)
    }),
    scene("outbox_empty", &["Nothing has been sent"], |app| app.play(r#"Type "o""#)),
    scene("outbox_offline", &["login page", "waiting"], |app| {
        submitted(app).fail(LinkError::Portal).play(r#"Type "o""#)
    }),
    scene("outbox_uploading", &["uploading", "10 kB of 40 kB"], |app| {
        submitted(app).trickle(10_000).play(r#"Type "o""#)
    }),
    scene("outbox_conflict", &["conflict", "cancelled"], |app| conflicted(app).play(r#"Type "o""#)),
    scene("item", &["waiting", "no network", "Retry now"], |app| {
        app.play(r#"Enter Type "nGate code is 4471" Tab Enter"#)
            .fail(LinkError::NoNetwork)
            .play(r#"Type "o" Enter"#)
    }),
    scene("conflict", &["cancelled this", "What you can do", "Leave it", "Withdraw"], |app| {
        conflicted(app).play("Enter")
    }),
    scene("in_review", &["in review", "See why"], |app| conflicted(app).play("Enter 2 Escape")),
    scene("sign_in", &["Code", "Sign in"], |app| {
        submitted(app).fail(LinkError::SignedOut).play(r#"Type "oi""#)
    }),
    scene("contacts", &["Ashdown", "new"], |app| app.play(r#"Type "3""#)),
    scene("contact", &["Name", "Address", "Save"], |app| app.play(r#"Type "3" Enter"#)),
    scene("delete", &["Delete this contact?", "[Keep it]"], |app| {
        app.play(r#"Type "3nZed" Enter 4 Type "d""#)
    }),
    scene("help", &["draft", "confirmed"], |app| app.play(r#"Type "?""#)),
    scene("quit", &["not confirmed 3", "Quit"], |app| submitted(app).play(r#"Type "q""#)),
];

pub fn each_scene(mut check: impl FnMut(&Scene, &mut TestApp)) {
    for scene in SCENES {
        check(scene, (scene.reach)(&mut TestApp::new()));
    }
}

/// One test, so that each screen is reached once.
#[test]
fn every_screen_is_as_pictured_and_usable_at_every_size() {
    each_scene(|scene, app| {
        let mut pictures = String::new();
        for (columns, rows) in [(80, 24), (120, 40), (40, 15)] {
            let text = app.resize(columns, rows).text();
            for need in scene.needs {
                assert!(text.contains(need), "{} lacks {need:?}\n{text}", scene.name);
            }
            pictures += &format!("{:=<1$}\n{text}", format!("{columns}x{rows} "), columns.into());
        }
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(scene.name, pictures);
        });
        only_what_is_confirmed_is_green(scene, app.resize(80, 24));
        for (columns, rows) in
            [(0, 0), (1, 1), (2, 30), (5, 4), (9, 7), (120, 1), (120, 3), (20, 5)]
        {
            assert_eq!(
                app.resize(columns, rows).frame().buffer.area.as_size(),
                (columns, rows).into()
            );
        }
    });
}

fn only_what_is_confirmed_is_green(scene: &Scene, app: &TestApp) {
    let buffer = app.frame().buffer;
    for row in buffer.area.rows() {
        let cells = || row.positions().map(|at| &buffer[at]);
        let is_green =
            |cell: &&ratatui::buffer::Cell| cell.fg == Color::Indexed(114) && cell.symbol() != "▀";
        let green: String = cells().filter(is_green).map(|cell| cell.symbol()).collect();
        let line: String = cells().map(|cell| cell.symbol()).collect();
        assert!(
            green.is_empty() || (green.starts_with('✓') && green.contains("confirmed")),
            "{}: {line}",
            scene.name
        );
        assert!(!line.contains('✓') || line.contains("confirmed"), "{}: {line}", scene.name);
    }
}

#[test]
fn a_plain_terminal_gets_ascii_with_no_colour_on_every_screen() {
    let appearance = Appearance { colours: Colours::None, ascii: true, ..Appearance::default() };
    for scene in SCENES
        .iter()
        .filter(|scene| !["welcome", "enrol", "locked"].iter().any(|it| scene.name.starts_with(it)))
    {
        let mut app = TestApp::new();
        app.restart(Settings { appearance, ..settings() }, StoreState::Open { demo: true });
        // The degree sign is the form's own text.
        let text = (scene.reach)(&mut app).text().replace('°', "");
        assert!(text.is_ascii(), "{}\n{text}", scene.name);
        let cells = app.frame().buffer.content;
        assert!(
            cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
            "{}",
            scene.name
        );
    }
}

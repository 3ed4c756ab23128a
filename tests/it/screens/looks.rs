//! What the lists, the job page, the header and the footer show, and what they leave out.

use std::time::Duration;

use jobsheet::outbox::LinkError;
use jobsheet::tui::{Appearance, Colours, Settings, StoreState};
use jobsheet::work::ImportedJob;
use ratatui::style::Modifier;

use super::alerts::order;
use super::app::{TestApp, settings};

const MINUTE: Duration = Duration::from_secs(60);

fn header(app: &TestApp) -> String {
    app.text().lines().next().unwrap().into()
}

fn dispatch(app: &mut TestApp, job: ImportedJob) {
    let job = ImportedJob { technicians: Some(vec!["sam".into()]), ..job };
    let now = app.now();
    app.office.import_jobs(&now, &[job]).unwrap();
    app.store.sync_now().unwrap();
    app.sync();
}

#[test]
fn the_list_spends_its_room_on_addresses_and_not_on_the_usual_status() {
    let address = "Block C, 114 Old Harbourmaster's Road, Easton";
    let mut app = TestApp::new();
    let job = ImportedJob {
        number: "J-1".into(),
        title: "Chiller".into(),
        customer: Some("The Consolidated Hotels and Leisure Company".into()),
        address: Some(address.into()),
        ..ImportedJob::default()
    };
    dispatch(&mut app, job);
    let text = app.text();
    assert!(text.contains(address) && !text.contains("scheduled"), "{text}");
    assert!(app.resize(40, 24).text().contains("2 Quay Street"));
}

#[test]
fn an_emergency_stands_out_without_colour_at_every_size() {
    let appearance = Appearance { colours: Colours::None, ascii: true, ..Appearance::default() };
    let mut app = TestApp::new();
    let job = ImportedJob {
        number: "J-9".into(),
        title: "Gas leak".into(),
        priority: Some("emergency".into()),
        ..ImportedJob::default()
    };
    dispatch(&mut app, job);
    app.restart(Settings { appearance, ..settings() }, StoreState::Open { demo: false });
    for (columns, rows) in [(80, 24), (40, 24), (200, 50)] {
        for keys in ["Up 9", "Down"] {
            let text = app.resize(columns, rows).play(keys).text();
            let (y, row) = text.lines().enumerate().find(|(_, row)| row.contains("!!!")).unwrap();
            assert!(y < 4 && row.contains("!!! EMERGENCY"), "{text}");
            let buffer = app.frame().buffer;
            let is_reversed =
                |x: usize| buffer[(x as u16, y as u16)].modifier.contains(Modifier::REVERSED);
            assert_ne!(is_reversed(row.find("!!!").unwrap()), is_reversed(1), "{text}");
        }
    }
}

#[test]
fn current_and_today_each_say_what_they_list() {
    let mut app = TestApp::new();
    app.play("Wait+Screen /Open jobs, on any day.*1 of 4/");
    app.play(r#"Down Type "r1" Ctrl+R Enter Escape Right"#);
    app.play("Wait+Screen /Only Mon 8 Mar · 1 done.*1 of 3/");
}

#[test]
fn a_slash_starts_a_new_search() {
    let mut app = TestApp::new();
    app.play(r#"Type "/bakery" Enter Escape Type "/library" Wait+Screen /Search library\b/"#);
    app.play("Wait+Screen /Plant room/ Escape");
    app.play(r#"Type "3/bakery" Enter Type "/dental" Wait+Screen /(?s)Search dental\b.*Ashdown/"#);
}

#[test]
fn enter_after_saving_a_follow_up_starts_no_timer() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "fNew fan" Enter 5 Wait+Screen /\[Esc Back to the list\]/ Enter"#);
    assert!(header(&app).contains("1 Jobs"));
    assert_eq!(app.store.running_timer().unwrap(), None);
}

#[test]
fn the_header_names_the_timers_job_and_its_clock_changes_once_a_minute() {
    let mut app = TestApp::new();
    let at_eight = app.frame();
    assert!(header(&app).ends_with("08:00"));
    assert_eq!(app.pass(MINUTE - Duration::from_millis(1)).frame(), at_eight);
    assert_eq!(app.model.wake_in(), Duration::from_millis(1));
    assert!(header(app.pass(Duration::from_millis(1))).ends_with("08:01"));

    app.play(r#"Down Enter Type "s" Escape Up"#).pass(25 * MINUTE);
    assert!(header(&app).ends_with("J-2 working 25 min  08:26"), "{}", app.text());
    assert!(header(app.resize(40, 15)).ends_with("J-2 25 min  08:26"), "{}", app.text());
}

#[test]
fn the_timers_events_share_one_row_below_the_report() {
    let mut app = TestApp::new();
    app.play(r#"Down Enter Space 70 Type "r1" Ctrl+R Enter Type "o""#);
    app.play("Wait+Screen /On its way.*\\n.*Report.*\\n(.*\\n)?.*Timer · 70 events/");
    app.sync().play(r#"Type "1" Up 3 Enter Space 70 Type "o""#).sync();
    app.play("Wait+Screen /Finished.*\\n.*Report.*\\n.*Timer · 140 events/");
    assert!(!app.text().contains("Pause"));
    app.play("Down Enter Wait+Screen /Start of work/ Enter");
    assert!(!app.text().contains("Start of work"));
}

#[test]
fn a_dead_link_is_not_counted_against_an_item() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nGate code" Tab Enter Type "o""#);
    for _ in 0..19 {
        app.play(r#"Type "y""#).fail(LinkError::NoNetwork).pass(MINUTE);
    }
    for keys in ["Up", "Enter"] {
        let text = app.play(keys).text();
        assert!(text.contains("no network") && !text.contains("attempt"), "{text}");
    }
}

#[test]
fn the_help_says_what_the_arrows_do_on_this_screen() {
    let mut app = TestApp::new();
    app.resize(120, 40).play(r#"Type "?" Wait+Screen /Show the previous filter/ Escape"#);
    app.play(r#"Enter Type "?" Wait+Screen /Choose the button to the left/ Escape"#);
    app.play(r#"Type "r?" Wait+Screen /Go to the answer on the left/"#);
}

#[test]
fn a_narrow_report_keeps_the_reviews_key_on_every_row() {
    for rows in [15, 24] {
        let mut app = TestApp::new();
        app.resize(40, rows).play(r#"Type "r""#);
        for _ in 0..14 {
            app.play("Wait+Screen /Ctrl-R review/ Wait+Screen /Esc leave/ Down");
        }
    }
}

#[test]
fn a_wide_job_page_fills_the_screen_with_its_sections_side_by_side() {
    let mut app = TestApp::new();
    for (columns, rows) in [(110, 30), (150, 45), (240, 67)] {
        let text = app.resize(columns, rows).play("Escape Enter").text();
        app.play("Wait+Screen /(?s)The job[^\\n]*Messages.*Cold room door/");
        let last_border = text.lines().rfind(|row| row.contains('╰')).unwrap();
        assert!(jobsheet::tui::width(last_border) + 4 >= columns.into(), "{text}");
        assert!(text.lines().filter(|row| row.is_empty()).count() <= 1, "{text}");
    }
}

#[test]
fn neither_badges_nor_a_jobs_state_crowd_out_its_title() {
    let mut app = TestApp::new();
    app.edit("J-1", |job| job.duration_minutes = Some(Some(90))).play("Ctrl+N Enter");
    app.play(r#"Enter Type "s" Escape"#).sync().dispatch(&[order("J-9", "emergency")]);
    for (columns, rows) in [(80, 24), (120, 34), (40, 30)] {
        let text = app.resize(columns, rows).text();
        let list = text.split_once("!!! EMERGENCY !!!").unwrap().0;
        for whole in ["Chiller trips on high pressure", "Gas smell in the kitchen", "in progress"] {
            assert!(list.contains(whole), "{text}");
        }
    }
}

#[test]
fn the_list_repeats_no_usual_priority_and_ticks_no_job_that_is_not_begun() {
    let mut app = TestApp::new();
    app.dispatch(&[order("J-8", "Normal"), order("J-9", "SLA 4h")]).resize(80, 40);
    let text = app.play(r#"Enter Type "nGate code" Tab Enter Escape"#).text();
    assert!(text.contains("priority SLA 4h") && !text.contains("Normal"), "{text}");
    app.play("Wait+Screen /Chiller.*↑ waiting/");
    assert!(!app.sync().text().contains('✓'), "{}", app.text());
}

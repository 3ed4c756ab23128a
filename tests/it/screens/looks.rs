//! What the lists, the job page, the header and the footer show, and what they leave out.

use std::time::Duration;

use jobsheet::outbox::LinkError;
use jobsheet::tui::{Appearance, Colours, Settings, StoreState, Theme};
use jobsheet::work::ImportedJob;
use ratatui::style::Modifier;

use super::desk::{Desk, settings};

const MINUTE: Duration = Duration::from_secs(60);

fn header(desk: &Desk) -> String {
    desk.text().lines().next().unwrap().into()
}

fn dispatch(desk: &mut Desk, job: ImportedJob) {
    let job = ImportedJob { technicians: Some(vec!["sam".into()]), ..job };
    let now = desk.now();
    desk.office.import_jobs(&now, &[job], false).unwrap();
    desk.store.sync_now().unwrap();
    desk.sync();
}

#[test]
fn the_list_spends_its_room_on_addresses_and_not_on_the_usual_status() {
    let address = "Block C, 114 Old Harbourmaster's Road, Easton";
    let mut desk = Desk::new();
    let job = ImportedJob {
        number: "J-1".into(),
        title: "Chiller".into(),
        customer: Some("The Consolidated Hotels and Leisure Company".into()),
        address: Some(address.into()),
        ..ImportedJob::default()
    };
    dispatch(&mut desk, job);
    let text = desk.text();
    assert!(text.contains(address) && !text.contains("scheduled"), "{text}");
    assert!(desk.resize(40, 24).text().contains("2 Quay Street"));
}

#[test]
fn an_emergency_stands_out_without_colour_at_every_size() {
    let appearance = Appearance { theme: Theme::Dark, colours: Colours::None, ascii: true };
    let mut desk = Desk::new();
    let job = ImportedJob {
        number: "J-9".into(),
        title: "Gas leak".into(),
        priority: Some("emergency".into()),
        ..ImportedJob::default()
    };
    dispatch(&mut desk, job);
    desk.restart(Settings { appearance, ..settings() }, StoreState::Open { demo: false });
    for (columns, rows) in [(80, 24), (40, 24), (200, 50)] {
        for keys in ["Up 9", "Down"] {
            let text = desk.resize(columns, rows).play(keys).text();
            let (y, row) = text.lines().enumerate().find(|(_, row)| row.contains("!!!")).unwrap();
            assert!(y < 4 && row.contains("!!! EMERGENCY"), "{text}");
            let buffer = desk.frame().buffer;
            let is_reversed =
                |x: usize| buffer[(x as u16, y as u16)].modifier.contains(Modifier::REVERSED);
            assert_ne!(is_reversed(row.find("!!!").unwrap()), is_reversed(1), "{text}");
        }
    }
}

#[test]
fn current_and_today_each_say_what_they_list() {
    let mut desk = Desk::new();
    desk.play("Wait+Screen /Open jobs, on any day.*1 of 4/");
    desk.play(r#"Down Type "r1" Ctrl+R Enter Escape Right"#);
    desk.play("Wait+Screen /Only Mon 8 Mar · 1 done.*1 of 3/");
}

#[test]
fn a_slash_starts_a_new_search() {
    let mut desk = Desk::new();
    desk.play(r#"Type "/bakery" Enter Escape Type "/library" Wait+Screen /Search library\b/"#);
    desk.play("Wait+Screen /Plant room/ Escape");
    desk.play(r#"Type "3/bakery" Enter Type "/dental" Wait+Screen /(?s)Search dental\b.*Ashdown/"#);
}

#[test]
fn enter_after_saving_a_follow_up_starts_no_timer() {
    let mut desk = Desk::new();
    desk.play(r#"Enter Type "fNew fan" Enter 5 Wait+Screen /\[Esc Back to the list\]/ Enter"#);
    assert!(header(&desk).contains("1 Jobs"));
    assert_eq!(desk.store.running_timer().unwrap(), None);
}

#[test]
fn the_header_names_the_timers_job_and_its_clock_changes_once_a_minute() {
    let mut desk = Desk::new();
    let at_eight = desk.frame();
    assert!(header(&desk).ends_with("08:00"));
    assert_eq!(desk.pass(MINUTE - Duration::from_millis(1)).frame(), at_eight);
    assert_eq!(desk.model.wake_in(), Duration::from_millis(1));
    assert!(header(desk.pass(Duration::from_millis(1))).ends_with("08:01"));

    desk.play(r#"Down Enter Type "s" Escape Up"#).pass(25 * MINUTE);
    assert!(header(&desk).ends_with("J-2 working 25 min  08:26"), "{}", desk.text());
    assert!(header(desk.resize(40, 15)).ends_with("J-2 25 min  08:26"), "{}", desk.text());
}

#[test]
fn the_timers_events_share_one_row_below_the_report() {
    let mut desk = Desk::new();
    desk.play(r#"Down Enter Space 70 Type "r1" Ctrl+R Enter Type "o""#);
    desk.play("Wait+Screen /On its way.*\\n.*Report.*\\n(.*\\n)?.*Timer · 70 events/");
    desk.sync().play(r#"Type "1" Up 3 Enter Space 70 Type "o""#).sync();
    desk.play("Wait+Screen /Finished.*\\n.*Report.*\\n.*Timer · 140 events/");
    assert!(!desk.text().contains("Pause"));
    desk.play("Down Enter Wait+Screen /Start of work/ Enter");
    assert!(!desk.text().contains("Start of work"));
}

#[test]
fn a_dead_link_is_not_counted_against_an_item() {
    let mut desk = Desk::new();
    desk.play(r#"Enter Type "nGate code" Tab Enter Type "o""#);
    for _ in 0..19 {
        desk.play(r#"Type "y""#).fail(LinkError::NoNetwork).pass(MINUTE);
    }
    for keys in ["Up", "Enter"] {
        let text = desk.play(keys).text();
        assert!(text.contains("no network") && !text.contains("attempt"), "{text}");
    }
}

#[test]
fn the_help_says_what_the_arrows_do_on_this_screen() {
    let mut desk = Desk::new();
    desk.resize(120, 40).play(r#"Type "?" Wait+Screen /Show the previous filter/ Escape"#);
    desk.play(r#"Enter Type "?" Wait+Screen /Choose the button to the left/ Escape"#);
    desk.play(r#"Type "r?" Wait+Screen /Go to the answer on the left/"#);
}

#[test]
fn a_narrow_report_keeps_the_reviews_key_on_every_row() {
    for rows in [15, 24] {
        let mut desk = Desk::new();
        desk.resize(40, rows).play(r#"Type "r""#);
        for _ in 0..14 {
            desk.play("Wait+Screen /Ctrl-R review/ Wait+Screen /Esc leave/ Down");
        }
    }
}

#[test]
fn a_wide_job_page_fills_the_screen_with_its_sections_side_by_side() {
    let mut desk = Desk::new();
    for (columns, rows) in [(110, 30), (150, 45), (240, 67)] {
        let text = desk.resize(columns, rows).play("Escape Enter").text();
        desk.play("Wait+Screen /(?s)The job[^\\n]*Messages.*Cold room door/");
        let last_border = text.lines().rfind(|row| row.contains('╰')).unwrap();
        assert!(jobsheet::tui::width(last_border) + 4 >= columns.into(), "{text}");
        assert!(text.lines().filter(|row| row.is_empty()).count() <= 1, "{text}");
    }
}

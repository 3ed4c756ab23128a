//! Clocking in and out, the week's hours, and timers that were left running.

use std::time::Duration;

use jiff::tz::TimeZone;
use jobsheet::server::HoursFilter;
use jobsheet::work::{DayHours, Period};

use super::app::TestApp;

pub fn minutes(minutes: u64) -> Duration {
    Duration::from_secs(minutes * 60)
}

/// Clocked in at 08:00, with 20 minutes of travel and 2 h 10 of work on J-1, and on the Hours tab.
pub fn morning(app: &mut TestApp) -> &mut TestApp {
    app.play(r#"Type "Hi1" Enter Type "t""#).pass(minutes(20)).play(r#"Type "s""#);
    app.pass(minutes(130)).play(r#"Type "p" Escape Type "H""#)
}

/// Work on J-2 began at 16:15, and it is now 08:00 the next day. Its page is open.
pub fn overnight(app: &mut TestApp) -> &mut TestApp {
    app.pass(minutes(8 * 60 + 15)).play(r#"Down Enter Type "s""#).pass(minutes(15 * 60 + 45))
}

/// Each day's attendance, travel and work at the office, and whether it is doubted.
fn at_office(app: &mut TestApp) -> Vec<(u32, u32, u32, bool)> {
    let now = app.sync().now().time();
    let sheets = app.office.timesheet(&HoursFilter::default(), &TimeZone::UTC, now).unwrap();
    let figures = |DayHours { minutes, doubtful, .. }| {
        (minutes.attendance, minutes.travel, minutes.work, doubtful)
    };
    sheets.into_iter().flat_map(|sheet| sheet.days).map(figures).collect()
}

#[test]
fn a_timer_left_on_overnight_is_queried_before_its_report_can_be_submitted() {
    let mut app = TestApp::new();
    overnight(&mut app).play(r#"Type "r1" Ctrl+R Wait+Screen /15 h 45.*left on/"#);
    assert!(!app.text().contains("Ready to submit") && !app.text().contains("Submit report"));

    app.play("Enter Wait+Screen /(?s)Was the timer left on.*Mon 16:15/");
    app.play(r#"Type "soon" Enter Wait+Screen /is not a time/ Backspace 4"#);
    app.play(r#"Type "9:00" Enter Wait+Screen /has not come yet/ Backspace 4"#);
    app.play(r#"Type "17:30" Enter Wait+Screen /(?s)Ready to submit.*work 1 h 15/ Enter"#);
    assert_eq!(at_office(&mut app), [(0, 0, 75, false)]);
    let time = app.office.reports().unwrap()[0].report.time.unwrap();
    assert_eq!((time.work_minutes, time.doubtful), (75, false));
}

#[test]
fn starting_the_next_job_queries_the_timer_that_it_stops_and_no_answer_leaves_it_marked() {
    let mut app = TestApp::new();
    overnight(&mut app).play(r#"Escape Type "/J-3" Enter Wait+Screen /J-3/"#);
    let request = jobsheet::work::Request::track(app.job("J-3"), jobsheet::work::Activity::Pause);
    let now = app.now();
    assert_eq!(app.store.stopped_by(&request, now.moment).unwrap(), []);

    app.play(r#"Enter Type "t" Wait+Screen /(?s)Was the timer left on.*Work on J-2/ Escape"#);
    assert_eq!(at_office(&mut app), [(0, 0, 465, true), (0, 0, 480, true)]);
    app.restart(super::app::settings(), jobsheet::tui::StoreState::Open { demo: false });
    app.play(r#"Type "H" Wait+Screen /Left running\? Work on J-2/ Enter Type "08:00" Enter"#);
    assert_eq!(at_office(&mut app), [(0, 0, 465, false), (0, 0, 480, false)]);
}

#[test]
fn hours_are_unconfirmed_until_the_server_has_them_and_a_break_pauses_the_timer() {
    let mut app = TestApp::new();
    morning(&mut app).play("Wait+Screen /Clocked in since 08:00.*waiting/");
    app.play("Wait+Screen /(?s)Week +2 h 30 +20 min +2 h 10.*unconfirmed +2 h 30 +20 min +2 h 10/");
    app.play(r#"Type "1" Enter Type "s" Escape Type "H""#).pass(minutes(30));
    app.play(r#"Type "b" Wait+Screen /On a break since 11:00/"#).pass(minutes(45));
    assert_eq!(app.store.running_timers().unwrap(), []);
    app.play(r#"Type "i""#).pass(minutes(60)).play(r#"Type "c""#);

    assert_eq!(at_office(&mut app), [(240, 20, 160, false)]);
    app.play("Wait+Screen /(?s)Clocked out.*✓ confirmed.*Today +4 h 00 +20 min +2 h 40/");
    assert!(!app.text().contains("unconfirmed") && !app.text().contains("↑ "));
}

#[test]
fn a_correction_needs_a_reason_and_reaches_the_timer_and_the_office() {
    let mut app = TestApp::new();
    morning(&mut app).play("Enter Down 2 Enter Wait+Screen /Work on J-1, begun 08:20/");
    app.play(r#"Backspace 2 Type "10" Enter 3 Wait+Screen /The reason is empty/"#);
    app.play(r#"Type "Kept at the gate" Enter Wait+Screen /overlap travel on J-1/"#);
    app.play(r#"Up 2 Backspace 2 Type "50" Enter 3"#);
    app.play("Wait+Screen /(?s)08:50 to 10:30.*1 h 40.*timed as 2:10.*Kept/");
    assert_eq!(at_office(&mut app), [(0, 20, 100, false)]);
    app.play(r#"Escape Type "1" Enter Wait+Screen /work 1 h 40/"#);
}

#[test]
fn a_forgotten_clock_out_is_queried_at_the_next_clock_in() {
    let mut app = TestApp::new();
    app.play(r#"Type "Hi""#).pass(minutes(24 * 60)).play("Wait+Screen /Left running/");
    app.play(r#"Type "i" Wait+Screen /Did you forget to clock out/ Type "4:30 pm" Enter"#);
    app.play("Wait+Screen /Clocked in since 08:00/").pass(minutes(60)).play(r#"Type "c""#);
    assert_eq!(at_office(&mut app), [(510, 0, 0, false), (60, 0, 0, false)]);
}

#[test]
fn the_offices_correction_is_shown_with_its_reason() {
    let mut app = TestApp::new();
    let now = morning(&mut app).sync().now();
    let held = app.office.attendance(&HoursFilter::default(), &TimeZone::UTC, now.time()).unwrap();
    let period = Period::between(held[0].clocked_in, now.time() - minutes(30));
    app.office.correct_attendance(&now, held[0].id, period, "Went home ill").unwrap();
    app.play(r#"Type "y""#).sync();
    app.play("Wait+Screen /Clocked out/ Enter Wait+Screen /(?s)08:00 to 10:00.*Went home ill/");
}

#[test]
fn attendance_that_is_added_for_today_never_lands_on_yesterday() {
    let mut app = TestApp::new();
    app.play(r#"Type "H" Enter Type "a9:00" Enter Type "17:00" Enter Type "Flat" Enter"#);
    app.play("Wait+Screen /has not come yet/");
    assert!(at_office(&mut app).is_empty());
}

#[test]
fn an_end_that_is_emptied_is_asked_for_and_not_silently_kept() {
    let mut app = TestApp::new();
    app.play(r#"Type "Hi""#).pass(minutes(60)).play(r#"Type "c" Enter Enter Enter Backspace 5"#);
    let shown = app.play(r#"Enter Type "Wrong key" Enter"#).text();
    assert!(shown.contains("needs an end"), "{shown}");
}

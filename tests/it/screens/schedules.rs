//! Days, windows, durations and crews, in the job list and on a job's page.

use std::time::Duration;

use jiff::civil::date;
use jiff::tz::TimeZone;
use jobsheet::common::Time;
use jobsheet::server::ImportOptions;
use jobsheet::tui::{Settings, StoreState};
use jobsheet::work::{ImportedJob, JobFilter, JobQuery, Schedule, Section};

use super::app::{TestApp, settings};

fn at(text: &str) -> Time {
    Time(text.parse().unwrap())
}

/// Gives sam, and whoever else is named, these jobs from an office in New York.
fn dispatch(app: &mut TestApp, crew: &[&str], jobs: &[(&str, Schedule)]) {
    let order = |&(title, schedule): &(&str, Schedule)| ImportedJob {
        number: title.to_uppercase(),
        title: title.into(),
        technicians: Some(["sam"].iter().chain(crew).map(|&name| name.into()).collect()),
        schedule: Some(Some(schedule)),
        duration_minutes: Some((!crew.is_empty()).then_some(90)),
        ..ImportedJob::default()
    };
    let orders = Vec::from_iter(jobs.iter().map(order));
    let options =
        ImportOptions { zone: TimeZone::fixed(jiff::tz::offset(-5)), ..Default::default() };
    let now = app.now();
    let plan = app.office.plan_jobs(&orders, &options).unwrap();
    app.office.apply_jobs(&now, plan).unwrap();
    app.pass(Duration::from_secs(60)).sync();
}

#[test]
fn a_day_is_that_day_in_every_zone_in_the_list_and_in_a_search() {
    let mut app = TestApp::new();
    let day = |day| Schedule::Day(date(2031, 3, day));
    let days = Schedule::Days { first: date(2031, 3, 2), last: date(2031, 3, 10) };
    dispatch(
        &mut app,
        &[],
        &[("d-next", day(11)), ("d-due", day(10)), ("d-past", day(9)), ("d-week", days)],
    );
    for hours in [-11, -6, 0, 14] {
        let zone = TimeZone::fixed(jiff::tz::offset(hours));
        let today = day(10).span(&zone);
        for (search, limit) in [(None, 4), (Some("d-".into()), 3)] {
            let (today, zone) = (today.clone(), zone.clone());
            let query = JobQuery { filter: JobFilter::All, search, today, zone, limit };
            let rows = app.store.jobs(&query).unwrap().rows;
            let listed = Vec::from_iter(rows.iter().map(|row| (&*row.title, row.section)));
            let expected = [
                ("d-week", Section::Today),
                ("d-due", Section::Today),
                ("d-past", Section::Overdue),
            ];
            assert_eq!(listed[..3], expected, "at {hours} hours");
        }
    }
}

#[test]
fn a_window_a_day_a_duration_and_a_crew_are_shown() {
    let mut app = TestApp::new();
    let morning =
        Schedule::Window { from: at("2027-03-08T06:30:00Z"), until: at("2027-03-08T12:00:00Z") };
    let night =
        Schedule::Window { from: at("2027-03-07T22:00:00Z"), until: at("2027-03-08T10:00:00Z") };
    dispatch(&mut app, &["Ben"], &[("Lift", morning)]);
    dispatch(&mut app, &[], &[("Night", night), ("Filter", Schedule::Day(date(2027, 3, 8)))]);
    app.restart(settings(), StoreState::Open { demo: false });
    app.play("Wait+Screen /(?s)Today.*7 Mar +NEW +Night · until today 10:00.*today +NEW +Filter.*06:30 +NEW +Lift · 1 h 30 · with Ben.*LIFT.*–12:00/");
    app.play("Down 2 Enter Wait+Screen /(?s)When +Today, 06:30–12:00 · takes 1 h 30.*With +Ben/");

    // It is still the 7th in Honolulu, where the office's midnight falls on that day.
    let zone = TimeZone::fixed(jiff::tz::offset(-10));
    app.restart(Settings { zone, ..settings() }, StoreState::Open { demo: false });
    app.play("Wait+Screen /(?s)Upcoming.*8 Mar .*Filter/");
}

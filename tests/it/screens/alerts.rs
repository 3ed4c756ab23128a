//! What the office sends: the banner, the bell, the marks, and urgent work.

use std::time::Duration;

use jiff::tz::TimeZone;
use jobsheet::common::Time;
use jobsheet::outbox::LinkError;
use jobsheet::server::{ImportOptions, TechnicianResponse};
use jobsheet::tui::{Appearance, Colours, IntentOutcome, Message, Settings, StoreState};
use jobsheet::work::{
    AlertKind, ContactField, ImportedJob, JobFilter, JobQuery, JobRow, Progress, Schedule, Section,
    Willingness,
};
use ratatui::style::Modifier;

use super::app::{TestApp, settings};

const MINUTE: Duration = Duration::from_secs(60);

pub fn order(number: &str, priority: &str) -> ImportedJob {
    ImportedJob {
        number: number.into(),
        title: "Gas smell in the kitchen".into(),
        technicians: Some(vec!["sam".into()]),
        customer: Some("Orchard School".into()),
        address: Some("9 Dock Road".into()),
        priority: Some(priority.into()),
        ..ImportedJob::default()
    }
}

/// What the office does. Each step ends with the terminal's next poll.
impl TestApp {
    pub fn poll(&mut self) -> &mut Self {
        self.store.sync_now().unwrap();
        self.sync()
    }

    pub fn dispatch(&mut self, orders: &[ImportedJob]) -> &mut Self {
        let now = self.now();
        self.office.import_jobs(&now, orders).unwrap();
        self.poll()
    }

    pub fn edit(&mut self, job: &str, edit: impl FnOnce(&mut ImportedJob)) -> &mut Self {
        let mut edits = ImportedJob::default();
        edit(&mut edits);
        let now = self.now();
        self.office.edit_job(&now, job, &edits, &ImportOptions::default()).unwrap();
        self.poll()
    }

    pub fn instruct(&mut self, job: &str, text: &str) -> &mut Self {
        self.edit(job, |job| job.description = Some(text.into()))
    }

    pub fn response(&mut self, job: &str) -> TechnicianResponse {
        let jobs = self.sync().poll().office.jobs().unwrap();
        jobs.into_iter().find(|it| it.number == job).unwrap().responses.remove(0)
    }

    pub fn unseen(&self) -> Vec<AlertKind> {
        self.store.unseen(1_000).unwrap().leading.iter().map(|alert| alert.kind).collect()
    }

    fn listed(&mut self, filter: JobFilter, search: Option<&str>) -> Vec<JobRow> {
        let today = self.now().time().day(&TimeZone::UTC);
        let search = search.map(String::from);
        let query = JobQuery { filter, search, today, zone: TimeZone::UTC, limit: 9 };
        self.store.jobs(&query).unwrap().rows
    }

    fn row(&mut self, number: &str) -> JobRow {
        self.listed(JobFilter::All, Some(number)).remove(0)
    }
}

fn at(text: &str) -> Option<Option<Schedule>> {
    Some(Some(Schedule::At(Time(text.parse().unwrap()))))
}

#[test]
fn each_kind_of_news_gets_a_banner_a_bell_and_a_mark_that_lasts_until_it_is_seen() {
    type Happen = fn(&mut TestApp) -> &mut TestApp;
    let cases: [(&str, &str, Happen); 8] = [
        ("J-9", "New job · J-9", |app| app.dispatch(&[order("J-9", "")])),
        ("J-3", "(?s)Job moved · J-3.*Was: Today, 13:00.*Now: .*15:30", |app| {
            app.edit("J-3", |job| job.schedule = at("2027-03-09T15:30:00Z"))
        }),
        ("J-3", "(?s)Job changed · J-3.*Was: Roof key.*Now: Use the lift", |app| {
            app.instruct("J-3", "Use the lift")
        }),
        ("J-3", "(?s)Job changed · J-3.*Was: 01632 960114.*Now: 555", |app| {
            let now = app.now();
            let contact = app.office.jobs().unwrap()[2].contact.unwrap();
            app.office.edit_contact(&now, contact, &[(ContactField::Phone, "555".into())]).unwrap();
            app.poll()
        }),
        ("J-3", "Job cancelled · J-3", |app| {
            let now = app.now();
            app.office.cancel(&now, "J-3").unwrap();
            app.poll()
        }),
        ("J-3", "Job reassigned · J-3", |app| {
            app.edit("J-3", |job| job.technicians = Some(Vec::new()))
        }),
        ("J-3", "(?s)Message from .* · J-3.*Ring the bell twice", |app| {
            let now = app.now();
            app.office.send_message(&now, "J-3", "", "Ring the bell twice").unwrap();
            app.poll()
        }),
        ("J-2", "(?s)Report sent back by the office · J-2.*Which door", |app| {
            let now = app.play(r#"Down Enter Type "r1" Ctrl+R Enter Escape"#).now();
            app.office.cancel(&now, "J-2").unwrap();
            app.sync().play("Ctrl+N Enter").bells = 0;
            let entry = app.office.review().unwrap()[0].id;
            app.office.send_back(&now, entry, "Which door?").unwrap();
            app.poll()
        }),
    ];
    for (number, banner, happen) in cases {
        let mut app = TestApp::new();
        assert_eq!((app.unseen(), app.bells), (vec![], 0), "a first pull is no news");
        let shows = format!("Wait+Screen /{banner}/");
        happen(&mut app).play(&shows).play(r#"Type "o""#).play(&shows);
        assert_eq!(app.bells, 1, "{banner}");

        app.pass(60 * MINUTE).poll().restart(settings(), StoreState::Open { demo: false });
        assert!(app.play(&shows).row(number).news.is_some(), "{banner}");
        app.play("Ctrl+N Enter");
        assert!(app.unseen().is_empty() && app.row(number).news.is_none(), "{banner}");
        assert!(!app.text().contains("N read"), "{}", app.text());
    }
}

#[test]
fn an_emergency_neither_takes_a_key_nor_moves_the_line_that_is_being_typed() {
    for (columns, rows) in [(80, 24), (40, 15), (140, 40)] {
        for way in [r#"Enter Type "n""#, r#"Down Enter Type "r1" Tab"#, r#"Type "/""#] {
            let mut app = TestApp::new();
            app.resize(columns, rows).play(way).play(r#"Type "Gate""#);
            let typed = |app: &TestApp| {
                let cursor = app.frame().cursor.unwrap();
                let line = app.text().lines().nth(cursor.y.into()).unwrap().to_owned();
                (cursor, line.chars().take(cursor.x.into()).collect::<String>())
            };
            let before = typed(&app);
            app.dispatch(&[order("J-9", "Emergency")]).play("Wait+Screen /!!! EMERGENCY !!!/");
            assert_eq!(typed(&app), before, "{}", app.text());

            app.play(r#"Type " aNx" Ctrl+N Wait+Screen /9 Dock Road/ Type "a""#);
            app.play(r#"Type "!" Wait+Screen /Gate aNx!/"#);
            assert_eq!(app.response("J-9").answer, Some(Willingness::Accepted));
        }
    }
}

#[test]
fn without_colour_an_emergency_is_two_reversed_bars_across_the_screen() {
    let mut app = TestApp::new();
    let appearance = Appearance { colours: Colours::None, ascii: true, ..Appearance::default() };
    app.restart(Settings { appearance, ..settings() }, StoreState::Open { demo: false });
    let buffer = app.dispatch(&[order("J-9", "P1")]).frame().buffer;
    let is_bar = |row: &ratatui::layout::Rect| {
        row.positions().all(|at| buffer[at].modifier.contains(Modifier::REVERSED))
    };
    let bars = Vec::from_iter(buffer.area.rows().filter(is_bar).map(|row| usize::from(row.y)));
    let text = app.text();
    let lines = Vec::from_iter(text.lines());
    let first = bars.iter().position(|&y| lines[y].contains("EMERGENCY")).unwrap();
    assert!(lines[bars[first + 1]].contains("Gas smell"), "{text}");
}

#[test]
fn the_lock_screen_rings_and_counts_and_names_nobody() {
    let mut app = TestApp::new();
    app.restart(Settings { lock_after: Some(MINUTE), ..settings() }, StoreState::Locked);
    app.tell(Message::IntentFinished(Ok(IntentOutcome::StoreOpened { demo: false })));
    app.pass(2 * MINUTE).play("Wait+Screen /Locked/");
    app.dispatch(&[order("J-9", "urgent")]).instruct("J-1", "Secret door code");
    app.play("Ctrl+N Wait+Screen /(?s)Locked.*URGENT · 2 unseen/");
    let shown = app.text();
    let names = ["J-", "Gas", "Orchard", "Dock", "Secret", "Chiller"];
    assert!(names.iter().all(|name| !shown.contains(name)), "{shown}");
    assert_eq!(app.bells, 2);
}

#[test]
fn five_hundred_new_jobs_are_one_banner_and_one_bell_and_hide_no_emergency() {
    let mut app = TestApp::new();
    let orders = Vec::from_iter((100..600).map(|n| order(&format!("J-{n}"), "normal")));
    app.dispatch(&orders).play("Wait+Screen /500 new jobs/");
    assert_eq!(app.bells, 1);
    app.dispatch(&[order("J-9", "critical")]).play("Wait+Screen /EMERGENCY.*500 more/");
    app.play("Ctrl+N Right 4 Enter Wait+Screen /Clear all new jobs/ Right 5 Enter");
    assert_eq!(app.store.unseen(0).unwrap().total(), 1);
    assert!(!app.response("J-100").seen, "clearing a count is not seeing a job");
}

#[test]
fn an_older_alert_hides_no_newer_one() {
    let mut app = TestApp::new();
    app.dispatch(&[order("J-8", "high")]).instruct("J-3", "Use the lift");
    app.play("Wait+Screen /(?s)URGENT · New job · J-8.*Job changed · J-3.*Now: Use the lift/");
    app.dispatch(&[order("J-9", "")]).play("Wait+Screen /(?s)URGENT.*1 more.*New job · J-9/");
}

#[test]
fn the_technicians_own_work_is_no_news() {
    let mut app = TestApp::new();
    app.play(r#"Down Enter Type "s""#).sync();
    app.play(r#"Type "nHello" Tab Enter"#).sync();
    app.play(r#"Type "e" Tab Type "9" Tab Tab Type "b" Enter"#).sync();
    app.play(r#"Wait+Screen /site/ Right Enter"#).sync();
    assert_eq!(app.office.jobs().unwrap()[1].address, "2 Quay Streetb");
    app.play(r#"Type "r1" Ctrl+R Enter"#).sync().poll();
    assert_eq!(app.office.reports().unwrap().len(), 1);
    assert_eq!((app.unseen(), app.bells), (vec![], 0));
}

#[test]
fn urgent_work_comes_first_in_every_view_with_or_without_a_date() {
    let mut app = TestApp::new();
    let later = ImportedJob { schedule: at("2027-06-01T09:00:00Z"), ..order("J-7", "High") };
    let mut orders = vec![later, order("J-8", "non-urgent"), order("J-9", "emergency")];
    let today =
        |n| ImportedJob { schedule: at("2027-03-08T06:00:00Z"), ..order(&format!("J-{n}"), "") };
    orders.splice(0..0, (100..130).map(today));
    app.dispatch(&orders);
    for filter in [JobFilter::Current, JobFilter::Today, JobFilter::All] {
        for search in [None, Some("j-")] {
            let rows = app.listed(filter, search);
            let first = Vec::from_iter(rows.iter().take(3).map(|it| (&*it.number, it.section)));
            let urgent = Section::Urgent;
            assert_eq!(first, [("J-9", urgent), ("J-7", urgent), ("J-100", Section::Today)]);
        }
    }
    let now = app.now();
    app.office.close(&now, "J-9").unwrap();
    assert!(!app.poll().row("J-9").urgency.is_urgent());
}

#[test]
fn with_more_urgent_jobs_than_fit_the_list_the_earliest_are_shown() {
    let mut app = TestApp::new();
    let in_june = |day: i8| {
        let on_day = Some(Some(Schedule::Day(jiff::civil::date(2027, 6, day))));
        let at_nine = at(&format!("2027-06-{day:02}T09:00:00Z"));
        let schedule = if day % 2 == 0 { on_day } else { at_nine };
        ImportedJob { schedule, ..order(&format!("U-{day}"), "High") }
    };
    let routine = |n: u8| ImportedJob {
        schedule: if n < 30 { at("2027-04-01T06:00:00Z") } else { in_june(2).schedule },
        ..order(&format!("R-{n}"), "")
    };
    app.dispatch(&Vec::from_iter((0..60).map(routine).chain((3..=30).rev().map(in_june))));
    let listed = app.listed(JobFilter::Current, None).into_iter().map(|row| row.number);
    assert_eq!(Vec::from_iter(listed), Vec::from_iter((3..12).map(|day| format!("U-{day}"))));
}

#[test]
fn a_job_that_is_called_off_stops_its_timer_keeps_the_hours_and_leaves_today() {
    type CallOff = fn(&mut TestApp) -> &mut TestApp;
    let ways: [(&str, CallOff); 3] = [
        ("Job cancelled", |app| {
            let now = app.now();
            app.office.cancel(&now, "J-1").unwrap();
            app.poll()
        }),
        ("Job closed", |app| {
            let now = app.now();
            app.office.close(&now, "J-1").unwrap();
            app.poll()
        }),
        ("Job reassigned", |app| app.edit("J-1", |job| job.technicians = Some(Vec::new()))),
    ];
    for (headline, call_off) in ways {
        let mut app = TestApp::new();
        app.play(r#"Enter Type "s" Escape"#).sync().pass(40 * MINUTE);
        call_off(&mut app).play(&format!("Wait+Screen /(?s){headline}.*timer was stopped/"));
        assert!(app.listed(JobFilter::Today, None).iter().all(|row| row.number != "J-1"));
        let row = app.row("J-1");
        assert_eq!((row.section, row.progress), (Section::Done, Progress::Untouched));

        let now = app.pass(81 * 60 * MINUTE).now();
        let spent = app.store.job(row.id).unwrap().timesheet.spent(now.moment).unwrap();
        assert_eq!((spent.work_minutes, spent.doubtful), (40, false));
        let events = app.office.events(Some("J-1")).unwrap();
        assert_eq!(events[1].action.label().to_string(), "Pause");
        assert_eq!(events[1].made_at.since(events[0].made_at), 40 * MINUTE);

        app.play("Ctrl+N Enter");
        assert!(app.listed(JobFilter::Current, None).iter().all(|row| row.number != "J-1"));
    }
}

#[test]
fn the_office_sees_delivered_then_seen_and_a_later_change_is_unseen_again() {
    let mut app = TestApp::new();
    let response = app.response("J-1");
    assert!(response.delivered && !response.seen);
    app.play("Enter");
    assert_eq!(app.store.status().unwrap().counts.unsent(), 0);
    assert!(app.sync().office.jobs().unwrap()[0].responses[0].seen);
    assert!(app.store.all_items().unwrap().is_empty());

    app.edit("J-1", |job| job.schedule = at("2027-03-08T16:00:00Z"));
    app.play("Escape Down 2 Enter Wait+Screen /(?s)Job moved.*Was: Today, 09:00/");
    assert!(!app.response("J-1").seen, "a change must be acknowledged");
    assert!(app.play("Ctrl+N Enter").response("J-1").seen);
}

#[test]
fn an_answer_shows_as_given_only_once_the_server_has_it() {
    let mut app = TestApp::new();
    app.play(r#"Down 3 Enter Type "a""#).fail(LinkError::NoNetwork);
    assert!(!app.play("Wait+Screen /Accepting · the office has not/").text().contains('✓'));
    app.poll().play("Wait+Screen /You have accepted this job/");
    assert_eq!(app.row("J-4").section, Section::Upcoming);

    app.instruct("J-4", "Bring the long ladder");
    assert_eq!(app.response("J-4").answer, None);
    app.play(r#"Type "x" Enter Wait+Screen /reason for declining is empty/"#);
    app.play(r#"Type "No ladder" Enter Wait+Screen /Declining: No ladder/"#);
    assert_eq!(app.response("J-4").reason, "No ladder");
    app.play("Wait+Screen /You have declined: No ladder/ Escape Wait+Screen /declined/");
    assert!(!app.text().contains('✓'), "{}", app.text());
    assert_eq!(app.office.declined_jobs().unwrap()[0].number, "J-4");
    app.edit("J-4", |job| job.technicians = Some(Vec::new()));
    assert!(app.office.declined_jobs().unwrap().is_empty());
}

#[test]
fn opening_a_new_job_or_a_conversation_clears_its_mark() {
    let mut app = TestApp::new();
    let now = app.dispatch(&[order("J-9", "high")]).now();
    app.office.send_message(&now, "J-9", "", "Use the side gate").unwrap();
    app.poll().play(r#"Type "g" Enter"#);
    assert_eq!(app.unseen(), [AlertKind::Message]);
    assert!(app.play(r#"Type "m""#).unseen().is_empty());
}

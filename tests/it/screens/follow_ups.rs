//! A follow-up's date and owner, and the question that a contact's new address raises.

use jiff::civil::date;
use jobsheet::forms::upcoming_day;
use jobsheet::server::JobSummary;
use jobsheet::work::Schedule;

use super::app::TestApp;

fn at_office(app: &mut TestApp, title: &str) -> JobSummary {
    let jobs = app.sync().office.jobs().unwrap();
    jobs.into_iter().find(|job| job.title == title).unwrap()
}

#[test]
fn a_day_to_come_is_read_as_it_is_typed() {
    let monday = date(2027, 3, 8);
    for (typed, expected) in [
        ("today", "2027-03-08"),
        (" Tomorrow ", "2027-03-09"),
        ("fri", "2027-03-12"),
        ("Monday", "2027-03-15"),
        ("+٣٠", "2027-04-07"),
        ("14 March 2027", "2027-03-14"),
        ("14 march", "2027-03-14"),
        ("Mar 14", "2027-03-14"),
        ("14/3", "2027-03-14"),
        ("14.1.", "2028-01-14"),
        ("4/5", "4/5/2027 could mean 2027-05-04 or 2027-04-05"),
        ("14", r#""14" is not a day: write it as 14 March, 2027-03-14, tomorrow, friday or +7"#),
        ("4/5/2027", "4/5/2027 could mean 2027-05-04 or 2027-04-05"),
        ("2027-03-07", "2027-03-07 has passed"),
        ("2027-03-14 09:00", "give the day alone, with no time"),
        ("t", r#""t" is not a day: write it as 14 March, 2027-03-14, tomorrow, friday or +7"#),
    ] {
        let read = upcoming_day(typed, monday);
        assert_eq!(read.map_or_else(|why| why.to_string(), |day| day.to_string()), expected);
    }
}

#[test]
fn a_follow_up_takes_a_date_and_refuses_what_is_none() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "fNew fan" Enter 3 Type "fry" Enter Wait+Screen /is not a day/"#);
    app.play("Down 2 Enter Wait+Screen /is not a day/");
    assert_eq!(app.store.outbox().unwrap(), []);
    app.play(r#"Backspace Type "i" Wait+Screen /fri +Fri 12 Mar 2027/ Enter"#);
    assert!(!app.text().contains("is not a day"));
    app.play("Enter");
    let job = at_office(&mut app, "New fan");
    assert_eq!(job.schedule, Some(Schedule::Day(date(2027, 3, 12))));
    assert_eq!(job.technicians, ["sam"]);
}

#[test]
fn a_later_job_does_not_become_todays_by_being_raised_accepted_or_written_about() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "fNew fan" Enter 3 Type "friday" Enter 3"#);
    app.play(r#"Down 3 Enter Type "anBring steps" Tab Enter Escape"#);
    let both_are_upcoming = "Wait+Screen /(?s)Upcoming.*Install split unit.*New fan/";
    app.play(both_are_upcoming).sync().play(both_are_upcoming);
    assert_eq!(app.store.job(app.job("J-4")).unwrap().items.len(), 2);
    app.play(r#"Enter Type "s" Escape Wait+Screen /(?s)Install split unit.*Upcoming.*New fan/"#);
}

#[test]
fn a_follow_up_can_be_left_to_the_office() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "fRewire it" Enter 4 Right Enter Wait+Screen /office to assign/"#);
    assert_eq!(
        app.store.outbox().unwrap()[0].title().to_string(),
        "Follow-up for the office: Rewire it"
    );
    let job = at_office(&mut app, "Rewire it");
    assert!(job.technicians.is_empty());
    assert_eq!(job.address, "1 Quay Street");
    assert!(app.store.find_job(&job.number).is_err());
}

#[test]
fn a_new_address_asks_whether_the_site_is_meant() {
    const EDIT: &str =
        r#"Enter Type "e" Tab 3 Type ", rear" Enter Wait+Screen /(?s)site meant.*J-1/"#;
    const TITLE: &str = "Chiller trips on high pressure";
    let mut app = TestApp::new();
    app.play(EDIT).play("Enter");
    assert_eq!(at_office(&mut app, TITLE).address, "1 Quay Street");

    let mut app = TestApp::new();
    app.play(EDIT).play("Right Enter");
    let job = app.job("J-1");
    assert_eq!(app.store.job(job).unwrap().job.address, "1 Quay Street");
    // A second edit, before the first has gone, builds on it.
    app.play("Escape").play(EDIT).play("Right Enter");
    assert_eq!(at_office(&mut app, TITLE).address, "1 Quay Street, rear, rear");
    assert_eq!(app.store.job(job).unwrap().job.address, "1 Quay Street, rear, rear");
    assert!(app.office.review().unwrap().is_empty());
}

#[test]
fn a_date_that_cannot_be_read_is_still_there_when_the_prompt_is_opened_again() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "fNew fan" Enter 3 Type "14 Marc4" Escape Wait+Screen /Not finished/"#);
    assert!(!app.play("Escape").text().contains("14 Marc4"));
    app.play(r#"Type "f" Wait+Screen /(?s)New fan.*14 Marc4/"#);
}

//! Attendance, corrected time, and the timesheet that the office gets from them.

use std::time::Duration;

use jiff::tz::TimeZone;
use jobsheet::common::{AttendanceId, Now, Time};
use jobsheet::protocol::SyncReply;
use jobsheet::work::{NO_RECORD, Period};
use serde_json::{Value, json};

use super::device::{Device, id_of, new_id, send, with};
use super::hours_office::Worked;
use super::{Scene, newcomer};

/// So many hours after a midnight of last week.
fn at(hours: f64) -> Time {
    static MIDNIGHT: std::sync::LazyLock<Time> = std::sync::LazyLock::new(|| {
        (Now::read().time() - Duration::from_secs(7 * 24 * 3600)).day(&TimeZone::UTC).start
    });
    *MIDNIGHT + Duration::from_secs_f64(hours * 3600.0)
}

fn open(began: f64) -> Period {
    Period { began_at: at(began), ended_at: None }
}

fn between(began: f64, ended: f64) -> Period {
    Period::between(at(began), at(ended))
}

fn attend(device: &Device, id: AttendanceId, period: Period, was: Option<Period>) -> Value {
    let payload = with(&json!(period), json!({"id": id, "was": was}));
    device.command("record_attendance", NO_RECORD, payload)
}

impl Scene {
    /// `None` for a server that keeps no attendance.
    fn with_attendance() -> Option<Self> {
        let scene = Self::new();
        let request = json!({"cursor": scene.device.cursor, "limit": 0, "ask_capabilities": true});
        let reply: SyncReply = send(scene.device.post().json(&request)).json().unwrap();
        reply.capabilities?.takes("record_attendance").then(|| {
            scene.office.employ(&scene.device.technician);
            scene
        })
    }

    /// Sends work on the job that was made at this hour, and must be accepted.
    fn at_hour(&self, hours: f64, kind: &str, payload: Value) -> Value {
        let command = self.device.command(kind, self.job, payload);
        let command = with(&command, json!({"made_at": at(hours)}));
        self.device.expect(&command, "accepted");
        command
    }

    fn track(&self, hours: f64, activity: &str) -> Value {
        self.at_hour(hours, "track_time", json!({"activity": activity}))
    }

    fn days(&self) -> Vec<Worked> {
        self.office.timesheet(&self.device.technician).into_values().collect()
    }
}

#[test]
fn a_period_is_stored_once_whichever_of_its_commands_come_and_however_often() {
    let Some(Scene { office, mut device, .. }) = Scene::with_attendance() else { return };
    let [morning, afternoon] = [new_id(), new_id()];
    let clock_in = attend(&device, morning, open(8.0), None);
    let clock_out = attend(&device, morning, between(8.0, 12.0), Some(open(8.0)));
    // The afternoon's clock-in comes after its clock-out, as when it was in review.
    let end_of_day = attend(&device, afternoon, between(13.0, 17.0), Some(open(13.0)));
    let late = attend(&device, afternoon, open(13.0), None);
    for command in [&clock_in, &clock_in, &clock_out, &clock_in, &clock_out, &end_of_day, &late] {
        device.expect(command, "accepted");
    }
    let expected = [between(8.0, 12.0), between(13.0, 17.0)];
    assert_eq!(office.attendance(&device.technician), expected);
    let mut pulled = Vec::from_iter(device.pull().attendance.iter().map(|it| it.period));
    pulled.sort_by_key(|period| period.began_at);
    assert_eq!(pulled, expected);
}

#[test]
fn a_clock_out_keeps_the_offices_start_and_conflicts_with_the_offices_end() {
    let Some(Scene { office, mut device, .. }) = Scene::with_attendance() else { return };
    let id = new_id();
    device.expect(&attend(&device, id, open(8.0), None), "accepted");
    office.correct_attendance(id, open(7.5));
    device.expect(&attend(&device, id, between(8.0, 16.0), Some(open(8.0))), "accepted");
    assert_eq!(device.pull().attendance[0].period, between(7.5, 16.0));

    office.correct_attendance(id, between(7.5, 15.0));
    let correction = attend(&device, id, between(7.5, 17.0), Some(between(7.5, 16.0)));
    device.expect(&correction, "conflict field_changed");
    assert_eq!(device.pull().attendance[0].period, between(7.5, 15.0));
    assert!(office.rule(id_of(&correction), jobsheet::work::Ruling::Accepted, ""));
    assert_eq!(office.attendance(&device.technician), [between(7.5, 17.0)]);
}

#[test]
fn attendance_is_its_technicians_alone_and_never_ends_before_it_begins() {
    let Some(Scene { office, device, .. }) = Scene::with_attendance() else { return };
    let id = new_id();
    device.expect(&attend(&device, id, between(9.0, 8.0), None), "rejected invalid");
    device.expect(&attend(&device, id, open(8.0), None), "accepted");
    let mut other = newcomer(&*office);
    other.expect(&attend(&other, id, between(8.0, 9.0), Some(open(8.0))), "rejected not_permitted");
    assert_eq!(other.pull().attendance, []);
    assert_eq!(office.attendance(&device.technician), [open(8.0)]);
}

#[test]
fn a_night_is_split_at_midnight_and_a_forgotten_clock_out_is_marked() {
    let Some(scene) = Scene::with_attendance() else { return };
    let device = &scene.device;
    device.expect(&attend(device, new_id(), between(22.0, 30.0), None), "accepted");
    device.expect(&attend(device, new_id(), between(56.0, 80.0), None), "accepted");
    let doubted = |minutes| Worked { doubtful: true, ..Worked::minutes(minutes, 0, 0) };
    let night = [Worked::minutes(120, 0, 0), Worked::minutes(360, 0, 0)];
    assert_eq!(scene.days(), [night, [doubted(960), doubted(480)]].concat());
}

#[test]
fn a_timer_left_overnight_is_marked_until_it_is_corrected() {
    let scene = Scene::new();
    let start = scene.track(16.25, "work");
    scene.track(32.0, "pause");
    let doubted = |minutes| Worked { doubtful: true, ..Worked::minutes(0, 0, minutes) };
    assert_eq!(scene.days(), [doubted(465), doubted(480)]);

    let correct = |period: Period, reason: &str| {
        with(&json!(period), json!({"stretch": id_of(&start), "reason": reason}))
    };
    for bad in [correct(between(16.25, 17.5), " "), correct(between(16.25, 16.0), "Left on")] {
        let command = scene.device.command("correct_time", scene.job, bad);
        scene.device.expect(&command, "rejected invalid");
    }
    scene.at_hour(32.0, "correct_time", correct(between(16.25, 18.0), "Left on"));
    scene.at_hour(32.0, "correct_time", correct(between(16.25, 17.5), "Left on"));
    assert_eq!(scene.days(), [Worked::minutes(0, 0, 75)]);
}

#[test]
fn a_reports_newest_time_counts_once_on_the_days_that_it_was_timed() {
    let scene = Scene::new();
    for (hours, activity) in [(12.5, "travel"), (13.0, "work"), (17.0, "pause"), (32.0, "work")] {
        scene.track(hours, activity);
    }
    let time = json!({"travel_minutes": 30, "work_minutes": 420});
    let report = json!({"report_id": new_id::<uuid::Uuid>(), "outcome": "completed", "time": time});
    scene.at_hour(35.0, "submit_report", report.clone());
    assert_eq!(scene.days(), [Worked::minutes(0, 30, 240), Worked::minutes(0, 0, 180)]);

    let time = json!({"work_minutes": 400, "corrected": true});
    let changes = json!({"version": 2, "reported_at": at(35.0), "time": time});
    scene.at_hour(80.0, "amend_report", with(&report, changes));
    assert_eq!(scene.days(), [Worked::minutes(0, 30, 240), Worked::minutes(0, 0, 160)]);
}

#[test]
fn a_report_in_review_leaves_its_timers_hours_counted() {
    let scene = Scene::new();
    scene.track(9.0, "work");
    scene.office.change_job(scene.job, super::office::Change::Cancel);
    let report = json!({"report_id": new_id::<uuid::Uuid>(), "outcome": "completed"});
    let command = scene.device.command("submit_report", scene.job, report);
    scene.device.expect(&with(&command, json!({"made_at": at(10.5)})), "conflict job_cancelled");
    assert_eq!(scene.days(), [Worked::minutes(0, 0, 90)]);
}

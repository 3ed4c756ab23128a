use std::time::Duration;

use jiff::tz::TimeZone;
use uuid::Uuid;

use super::typed::typed_start;
use super::*;
use crate::common::{CommandId, JobRef, Moment, ReportId, Time};
use crate::work::Activity::{self, Pause, Travel, Work};
use crate::work::{AttendanceChange, Progress, TimeCorrection, TimeEvent, TimeSpent};

const REPORT: ReportId = ReportId(Uuid::from_u128(7));

/// Such as `04 16:15`, in January 2027 in UTC.
fn at(day_and_time: &str) -> Time {
    Time(format!("2027-01-{day_and_time}Z").parse().unwrap())
}

fn between(began: &str, ended: &str) -> Period {
    Period::between(at(began), at(ended))
}

fn london() -> TimeZone {
    TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap()
}

fn id_at(when: &str) -> CommandId {
    Uuid::from_u128(at(when).millis() as u128).into()
}

fn mark(when: &str, event: TimeEvent) -> TimeMark {
    TimeMark::Event { id: id_at(when), made_at: at(when), event, progress: Progress::Confirmed }
}

/// An event as release 0.1.0 sends it.
fn event(when: &str, activity: Activity) -> TimeMark {
    mark(when, TimeEvent::new(activity))
}

fn reported(when: &str) -> TimeMark {
    TimeMark::Report { id: REPORT, made_at: at(when), time: None }
}

fn hours(marks: &[TimeMark], spent: Option<TimeSpent>) -> Vec<HoursEntry> {
    let report = |spent| ReportedTime {
        id: REPORT,
        reported_at: at("06 12:00"),
        spent,
        is_given: true,
        progress: Progress::Confirmed,
    };
    let reports = Vec::from_iter(spent.map(report));
    job_hours((JobRef(Uuid::nil()), "J-1"), timer_runs(marks, None), &reports)
}

fn typed(travel_minutes: u32, work_minutes: u32) -> Option<TimeSpent> {
    Some(TimeSpent { travel_minutes, work_minutes, doubtful: false, corrected: true })
}

/// Each day of the month, with its travel and work.
fn by_day(entries: &[HoursEntry]) -> Vec<(i8, u32, u32)> {
    let days = days(entries, &TimeZone::UTC);
    days.iter().map(|day| (day.date.day(), day.minutes.travel, day.minutes.work)).collect()
}

fn attended(id: u128, period: Period) -> Attendance {
    Attendance { period, ..Attendance::beginning(Uuid::from_u128(id).into(), period.began_at) }
}

#[test]
fn pauses_and_a_stretch_with_no_end_are_not_counted() {
    let marks = [
        event("04 08:00", Travel),
        event("04 08:20", Work),
        event("04 08:50", Pause),
        event("04 09:30", Work),
    ];
    let entries = hours(&marks, None);
    assert_eq!(by_day(&entries), [(4, 20, 30)]);
    assert!(entries[2].is_running());
}

#[test]
fn the_steady_clock_is_believed_over_the_times_of_the_events() {
    let pause = TimeEvent { stretch_seconds: Some(45 * 60), ..TimeEvent::new(Pause) };
    let marks = [event("04 10:00", Work), mark("01 00:00", pause.clone())];
    assert_eq!(by_day(&hours(&marks, None)), [(4, 0, 45)]);

    let clock_behind = TimeEvent { doubtful: true, ..TimeEvent::new(Work) };
    let marks = [mark("01 00:00", clock_behind), mark("04 10:00", pause)];
    assert_eq!(by_day(&hours(&marks, None)), [(4, 0, 45)]);
}

#[test]
fn a_report_takes_only_the_run_that_it_ended() {
    let start = |when| mark(when, TimeEvent { starts_timer: true, ..TimeEvent::new(Work) });
    let marks = [
        start("04 08:00"),
        event("04 08:10", Pause),
        start("05 08:00"),
        reported("05 08:20"),
        event("06 08:00", Work),
        event("06 08:30", Pause),
    ];
    assert_eq!(by_day(&hours(&marks, typed(0, 25))), [(4, 0, 10), (5, 0, 25), (6, 0, 30)]);
    // If the report is refused, its run still counts, up to the moment of the report.
    assert_eq!(by_day(&hours(&marks, None)), [(4, 0, 10), (5, 0, 20), (6, 0, 30)]);
}

#[test]
fn an_amendment_takes_the_run_of_a_first_version_that_was_never_sent() {
    let start = |when| mark(when, TimeEvent { starts_timer: true, ..TimeEvent::new(Work) });
    let amended = TimeMark::Amendment { id: REPORT, reported_at: at("04 09:00") };
    let marks = [start("04 08:00"), start("05 08:00"), event("05 08:30", Pause), amended];
    assert_eq!(by_day(&hours(&marks, typed(0, 50))), [(4, 0, 50), (5, 0, 30)]);
}

#[test]
fn a_timer_that_ran_long_past_the_completion_is_counted_and_doubted() {
    let stopped_at = |when| {
        let marks = [event("04 08:00", Work), event(when, Pause)];
        let stretch = timer_runs(&marks, Some(at("04 09:00"))).remove(0).stretches.remove(0);
        (stretch.minutes, stretch.doubt)
    };
    assert_eq!(stopped_at("04 09:20"), (80, None));
    assert_eq!(stopped_at("04 11:20"), (200, Some(Doubt::RanPastCompletion)));
}

#[test]
fn a_reports_time_falls_on_the_days_that_it_was_timed() {
    let marks = [
        event("04 13:00", Work),
        event("04 17:00", Pause),
        event("05 08:00", Work),
        reported("05 11:00"),
    ];
    assert_eq!(by_day(&hours(&marks, typed(0, 420))), [(4, 0, 240), (5, 0, 180)]);
    assert_eq!(by_day(&hours(&marks, typed(0, 200))), [(4, 0, 200), (5, 0, 0)]);
    assert_eq!(by_day(&hours(&marks, typed(15, 450))), [(4, 0, 240), (5, 0, 210), (6, 15, 0)]);
}

#[test]
fn a_night_left_running_is_doubted_until_it_is_corrected_or_typed_over() {
    let mut marks = vec![
        event("04 16:15", Work),
        event("05 08:00", Pause),
        event("05 09:00", Work),
        event("05 10:00", Pause),
    ];
    let entries = hours(&marks, None);
    assert_eq!(by_day(&entries), [(4, 0, 465), (5, 0, 540)]);
    assert!(entries[0].needs_an_end() && entries[1].doubt.is_none());

    let submitted = [marks.as_slice(), &[reported("05 10:00")]].concat();
    assert_eq!(by_day(&hours(&submitted, typed(0, 135))), [(4, 0, 75), (5, 0, 60)]);

    let correction = TimeCorrection {
        stretch: id_at("04 16:15"),
        began_at: at("04 16:15"),
        ended_at: at("04 17:30"),
        reason: "Left running".into(),
    };
    marks.push(TimeMark::Correction { correction, progress: Progress::Waiting });
    let entries = hours(&marks, None);
    assert_eq!(by_day(&entries), [(4, 0, 75), (5, 0, 60)]);
    assert_eq!((entries[0].doubt, entries[0].timed_minutes), (None, Some(945)));
    assert_eq!(days(&entries, &TimeZone::UTC)[0].unconfirmed.work, 75);
}

#[test]
fn days_add_up_to_the_report_whatever_was_timed() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut made_at = at("04 00:00");
        let mut marks = Vec::new();
        for _ in 0..rng.usize(..8) {
            made_at = made_at + Duration::from_secs(rng.u64(..50_000));
            let event = TimeEvent::new(rng.choice([Travel, Work, Pause]).unwrap());
            let id = Uuid::from_u128(rng.u128(..)).into();
            marks.push(TimeMark::Event { id, made_at, event, progress: Progress::Confirmed });
        }
        marks.push(reported("20 00:00"));
        let (travel, work) = (rng.u32(..2000), rng.u32(..2000));
        let days = days(&hours(&marks, typed(travel, work)), &london());
        let total: Minutes = days.iter().map(|day| day.minutes).sum();
        assert_eq!((total.travel, total.work), (travel, work), "{marks:#?}");
    }
}

#[test]
fn a_night_is_split_at_the_zones_midnight_and_keeps_its_length_when_clocks_change() {
    let night = |began: &str, ended: &str, zone| {
        let period = Period::between(Time(began.parse().unwrap()), Time(ended.parse().unwrap()));
        let shares = attended(1, period).to_entry().by_day(&zone);
        Vec::from_iter(shares.into_iter().map(|(date, minutes)| (date.day(), minutes)))
    };
    let spring = |zone| night("2027-03-27T22:00+00:00", "2027-03-28T06:00+01:00", zone);
    assert_eq!(spring(london()), [(27, 120), (28, 300)]);
    assert_eq!(spring(TimeZone::fixed(jiff::tz::offset(4))), [(28, 420)]);
    let autumn = night("2027-10-30T22:00+01:00", "2027-10-31T06:00+00:00", london());
    assert_eq!(autumn, [(30, 120), (31, 420)]);
    assert_eq!(night("0001-01-01T00:00Z", "9999-01-01T00:00Z", london()).len(), 31);
}

#[test]
fn attendance_that_two_terminals_clocked_counts_once() {
    let periods = [between("04 08:00", "04 12:00"), between("04 11:00", "04 13:00")];
    let entries = (1..).zip(periods).map(|(id, period)| attended(id, period).to_entry());
    let entries = attendance_hours(entries.collect());
    assert_eq!(days(&entries, &TimeZone::UTC)[0].minutes.attendance, 300);
    assert_eq!(entries[1].doubt, Some(Doubt::Overlap));
}

#[test]
fn attendance_keeps_its_length_when_the_clock_jumps() {
    let moment = |when, minutes: u64| Moment {
        wall: at(when),
        boot: Uuid::nil(),
        uptime: Duration::from_secs(minutes * 60),
    };
    let open = Attendance::beginning(Uuid::nil().into(), at("04 08:00"));
    let since = Some(moment("04 08:00", 0));
    for jumped_to in ["01 00:00", "20 00:00"] {
        let ended = open.ended(since, moment(jumped_to, 240));
        assert_eq!((ended.period, ended.doubtful), (between("04 08:00", "04 12:00"), true));
    }
    let was_behind = Attendance { doubtful: true, ..open };
    let ended = was_behind.ended(since, moment("20 12:00", 240));
    assert_eq!(ended.period, between("20 08:00", "20 12:00"));
}

#[test]
fn a_clock_out_merges_with_a_corrected_start_and_clashes_with_another_end() {
    let was = Some(Period { began_at: at("04 08:00"), ended_at: None });
    let change = AttendanceChange { attendance: attended(1, between("04 08:00", "04 17:00")), was };
    let moved = attended(1, Period { began_at: at("04 07:30"), ended_at: None });
    assert_eq!(change.clashes_with(moved.period), []);
    assert_eq!(change.applied_to(Some(&moved)).period, between("04 07:30", "04 17:00"));
    assert_eq!(change.clashes_with(between("04 08:00", "04 16:00")).len(), 1);
    assert_eq!(change.clashes_with(Period { began_at: at("04 18:00"), ended_at: None }).len(), 1);
}

#[test]
fn a_correction_may_not_overlap_or_lie_in_the_future() {
    let entries = [attended(1, between("04 08:00", "04 12:00:40")).to_entry()];
    let add = |period| {
        let correction = HoursCorrection { source: None, period, reason: "Forgot".into() };
        correction.period_among(&entries, at("04 18:00"))
    };
    assert_eq!(add(between("04 12:00", "04 17:00")), Ok(between("04 12:00:40", "04 17:00")));
    assert!(matches!(add(between("04 11:00", "04 17:00")), Err(CorrectionError::Overlaps(_))));
    assert_eq!(add(between("04 13:00", "04 19:00")), Err(CorrectionError::InFuture));
    assert!(matches!(add(between("02 08:00", "03 09:00")), Err(CorrectionError::Invalid(_))));
}

#[test]
fn a_typed_time_finds_its_day() {
    let zone = &TimeZone::UTC;
    let now = at("05 08:00");
    let end = |text| typed_end(text, at("04 22:15:30"), now, zone).ok();
    assert_eq!(end("23:30"), Some(at("04 23:30")));
    assert_eq!(end("6.30 am"), Some(at("05 06:30")));
    assert_eq!(end("22:15"), Some(at("04 22:15:30")));
    assert_eq!(end("now"), Some(now));
    assert_eq!(end("2027-01-05 01:00"), Some(at("05 01:00")));
    assert_eq!([end("2027-01-05"), end("soon"), end("")], [None; 3]);
    assert_eq!(typed_start("23:50", at("05 00:10"), now, zone).ok(), Some(at("04 23:50")));
    assert_eq!(typed_start("09:00", now, now, zone).ok(), Some(at("04 09:00")));
}

#[test]
fn a_report_that_is_sent_again_leaves_a_later_run_alone() {
    let start = |when| mark(when, TimeEvent { starts_timer: true, ..TimeEvent::new(Work) });
    let report = || reported("04 09:00");
    let marks =
        [start("04 08:00"), report(), start("05 08:00"), event("05 08:30", Pause), report()];
    assert_eq!(by_day(&hours(&marks, typed(0, 60))), [(4, 0, 60), (5, 0, 30)]);
}

//! The office's side of hours, on each server. Days are those of UTC.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jobsheet::common::{AttendanceId, Now, Time};
use jobsheet::server::HoursFilter;
use jobsheet::work::Period;
use serde_json::{Value, json};

use super::builtin::BuiltIn;
use super::odoo::{time, typed};
use crate::support::odoo::Odoo;

/// One day of a timesheet.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Worked {
    pub attendance: u32,
    pub travel: u32,
    pub work: u32,
    pub doubtful: bool,
}

impl Worked {
    pub fn minutes(attendance: u32, travel: u32, work: u32) -> Self {
        Self { attendance, travel, work, doubtful: false }
    }
}

/// What the suite needs of an office that keeps hours.
pub trait HoursOffice {
    /// Does whatever the server needs done before it keeps a technician's attendance.
    fn employ(&self, technician: &str);
    /// In the order that it began.
    fn attendance(&self, technician: &str) -> Vec<Period>;
    fn correct_attendance(&self, id: AttendanceId, period: Period);
    fn timesheet(&self, technician: &str) -> BTreeMap<Date, Worked>;
}

fn only(technician: &str) -> HoursFilter {
    HoursFilter { technician: Some(technician.into()), ..HoursFilter::default() }
}

impl HoursOffice for BuiltIn {
    fn employ(&self, _: &str) {}

    fn attendance(&self, technician: &str) -> Vec<Period> {
        let found =
            self.database().attendance(&only(technician), &TimeZone::UTC, Now::read().time());
        let periods = found.unwrap().into_iter();
        periods.map(|it| Period { began_at: it.clocked_in, ended_at: it.clocked_out }).collect()
    }

    fn correct_attendance(&self, id: AttendanceId, period: Period) {
        self.database().correct_attendance(&Now::read(), id, period, "By telephone").unwrap();
    }

    fn timesheet(&self, technician: &str) -> BTreeMap<Date, Worked> {
        let found =
            self.database().timesheet(&only(technician), &TimeZone::UTC, Now::read().time());
        let days = found.unwrap().into_iter().flat_map(|hours| hours.days);
        days.map(|day| {
            let worked =
                Worked::minutes(day.minutes.attendance, day.minutes.travel, day.minutes.work);
            (day.date, Worked { doubtful: day.doubtful, ..worked })
        })
        .collect()
    }
}

impl HoursOffice for Odoo {
    fn employ(&self, technician: &str) {
        let user = self.id("res.users", "login", technician);
        let _alone = super::odoo::ADMINISTRATOR.lock();
        self.create("hr.employee", &[json!({"name": technician, "user_id": user})]);
    }

    fn attendance(&self, technician: &str) -> Vec<Period> {
        let theirs = json!([["employee_id.user_id.login", "=", technician]]);
        let at = |value: &Value| Some(Time(format!("{}Z", value.as_str()?).parse().unwrap()));
        let rows = self.read("hr.attendance", theirs, &["check_in", "check_out"]);
        let mut periods = Vec::from_iter(rows.iter().map(|row| Period {
            began_at: at(&row["check_in"]).unwrap(),
            ended_at: at(&row["check_out"]),
        }));
        periods.sort_by_key(|period| period.began_at);
        periods
    }

    fn correct_attendance(&self, id: AttendanceId, period: Period) {
        let check_out = period.ended_at.map_or(json!(false), time);
        let values = json!({"check_in": time(period.began_at), "check_out": check_out});
        self.write("hr.attendance", &self.id("hr.attendance", "jobsheet_ref", id), values);
    }

    fn timesheet(&self, technician: &str) -> BTreeMap<Date, Worked> {
        let theirs = json!([["user_id.login", "=", technician]]);
        let mut days = BTreeMap::<Date, Worked>::new();
        for row in self.read("jobsheet.timesheet", theirs, &["date", "kind", "hours", "doubt"]) {
            let day = days.entry(typed(&row["date"])).or_default();
            day.doubtful |= row["doubt"].is_string();
            let total = match row["kind"].as_str().unwrap() {
                "attendance" => &mut day.attendance,
                "travel" => &mut day.travel,
                _ => &mut day.work,
            };
            *total += (row["hours"].as_f64().unwrap() * 60.0).round() as u32;
        }
        days
    }
}

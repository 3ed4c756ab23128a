//! Jobs that come round again.

use std::time::Duration;

use jobsheet::common::{Moment, Now, Time};
use jobsheet::work::{Interval, Recurrence};
use serde_json::json;

use super::visitor::Visitor;
use crate::support::office::Server;

fn on(day: &str) -> Now {
    let wall = Time(format!("{day}T12:00:00Z").parse().unwrap());
    Now::new(Moment { wall, ..Moment::default() }, fastrand::u128(..))
}

fn every(interval: &str, until: Option<&str>) -> Recurrence {
    Recurrence { every: interval.parse().unwrap(), until: until.map(|day| day.parse().unwrap()) }
}

fn column(server: &Server, name: &str) -> serde_json::Value {
    server.list("jobs").into_iter().skip(1).map(|job| job[name].clone()).collect()
}

#[test]
fn a_monthly_job_keeps_its_day_and_its_hour_and_is_made_once() {
    let server = Server::stopped(&[]);
    server.run(&["settings", "--time-zone", "Europe/London"]);
    server.import("number,title,technician,customer,date\nJ-1,Service,amara,Hill Farm,2040-12-31 09:00-10:30\n");
    let mut database = server.database();
    // January is past, and gets no job.
    let made = database.repeat_job(&on("2041-02-05"), "J-1", every("month", Some("2041-04-30")));
    assert_eq!(made.unwrap(), ["J-1-20410228"]);
    server.run(&["edit-job", "J-1", "--title", "Full service"]);
    server.run(&["cancel", "J-1-20410228"]);
    for day in ["2041-03-02", "2041-03-03", "2041-03-03"] {
        database.make_recurring_jobs(&on(day)).unwrap();
    }
    server.run(&["suspend", "amara"]);
    database.make_recurring_jobs(&on("2041-09-01")).unwrap();

    let starts = ["2041-02-28T09:00:00Z", "2041-03-31T08:00:00Z", "2041-04-30T08:00:00Z"];
    assert_eq!(column(&server, "scheduled_at"), json!(starts));
    assert_eq!(column(&server, "scheduled_until")[2], "2041-04-30T09:30:00Z");
    assert_eq!(column(&server, "title"), json!(["Service", "Full service", "Full service"]));
    assert_eq!(column(&server, "technician"), json!(["amara", "amara", ""]));
    assert_eq!(column(&server, "customer")[2], "Hill Farm");
    assert_eq!(server.list("recurring")[0]["next"], json!(null));
}

#[test]
fn a_dispatcher_repeats_a_job_and_stops_it() {
    let server = Server::start();
    let tomorrow = (Now::read().time() + Duration::from_hours(24)).to_string();
    server.import(&format!("number,title,date\nJ-1,Service,{}\nJ-2,Some day,\n", &tomorrow[..10]));
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    let weekly = [("count", "1"), ("unit", "weeks")];
    dana.post("/jobs/J-2/repeat", &weekly).shows("needs a date to count from");
    dana.post("/jobs/J-1/repeat", &[("count", "0"), ("unit", "weeks")]).shows("1 to 999");
    dana.submit("/jobs/J-1/repeat", &[("count", "10"), ("unit", "days")])
        .shows("Jobs made now: 2.");
    dana.page("/recurring").shows("J-1 Service 10 days");

    dana.submit("/jobs/J-1/repeat", &[("stop", "yes")]).shows("Repeat this job");
    server.database().make_recurring_jobs(&on("2099-01-01")).unwrap();
    assert_eq!(server.list("jobs").len(), 4);
}

#[test]
fn an_interval_is_read_as_people_write_it() {
    let read = |text: &str| text.parse::<Interval>().ok().map(|it| it.to_string());
    assert_eq!(
        ["Week", "3months", " 2 YEARS "].map(|it| read(it).unwrap()),
        ["week", "3 months", "2 years"]
    );
    assert_eq!(
        ["", "0 days", "-1 day", "3", "1.5 months", "99999 days"].map(read),
        [const { None }; 6]
    );
}

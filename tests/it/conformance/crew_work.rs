//! Who leads a crew, the status that its members' work gives a job, and their time.

use jobsheet::common::JobRef;
use jobsheet::work::{Activity, JobStatus};
use serde_json::json;

use super::device::Device;
use super::office::{Change, Office};
use super::{Scene, newcomer};

impl Device {
    /// Sends a time event that ends a stretch of so many minutes, or with none starts the timer.
    pub(super) fn time(&self, job: JobRef, activity: &str, ended_minutes: Option<u32>) {
        let payload = match ended_minutes {
            Some(minutes) => json!({"activity": activity, "stretch_seconds": minutes * 60}),
            None => json!({"activity": activity, "starts_timer": true}),
        };
        self.expect(&self.command("track_time", job, payload), "accepted");
    }
}

struct Crew {
    office: Box<dyn Office>,
    lead: Device,
    mate: Device,
    job: JobRef,
}

impl Crew {
    fn new() -> Self {
        let Scene { office, device: lead, job, .. } = Scene::new();
        let mate = newcomer(&*office);
        office
            .change_job(job, Change::Crew(vec![lead.technician.clone(), mate.technician.clone()]));
        Self { office, lead, mate, job }
    }
}

#[test]
fn the_first_who_is_named_leads_and_another_order_is_no_conflict() {
    let Crew { office, mut lead, mut mate, job } = Crew::new();
    assert_eq!([lead.job(job).is_lead, mate.job(job).is_lead], [Some(true), Some(false)]);

    let mut third = newcomer(&*office);
    let names = [&mate, &third, &lead].map(|device| device.technician.clone());
    office.change_job(job, Change::Crew(names.to_vec()));
    assert_eq!([lead.job(job).is_lead, mate.job(job).is_lead], [Some(false), Some(true)]);
    assert_eq!(third.job(job).crew[0], mate.technician);
    lead.expect(&lead.report(job, json!({"outcome": "needs_return"})), "accepted");

    office.change_job(job, Change::Crew(vec![lead.technician.clone()]));
    assert_eq!(lead.job(job).is_lead, None);
}

#[test]
fn a_job_is_paused_only_once_nobody_works_on_it() {
    let Crew { office, mut lead, mate, job } = Crew::new();
    lead.time(job, "work", None);
    mate.time(job, "travel", None);
    assert_eq!(lead.status(job), JobStatus::InProgress);
    lead.time(job, "pause", Some(5));
    assert_eq!(lead.status(job), JobStatus::Travelling);
    mate.time(job, "pause", Some(5));
    assert_eq!(lead.status(job), JobStatus::Paused);

    mate.time(job, "work", Some(0));
    assert_eq!(lead.status(job), JobStatus::InProgress);
    office.change_job(job, Change::Crew(vec![lead.technician.clone()]));
    assert_eq!(lead.status(job), JobStatus::Paused);
}

#[test]
fn a_members_late_time_does_not_hide_that_the_job_needs_a_return() {
    let Crew { mut lead, mate, job, office: _office } = Crew::new();
    lead.expect(&lead.report(job, json!({"outcome": "needs_return"})), "accepted");
    mate.time(job, "work", None);
    mate.time(job, "pause", Some(30));
    assert_eq!(lead.status(job), JobStatus::NeedsReturn);
}

#[test]
fn the_lead_has_the_last_word_after_a_member_has_completed_the_job() {
    let Crew { office, lead, mut mate, job } = Crew::new();
    mate.expect(&mate.report(job, json!({})), "accepted");
    assert_eq!(mate.status(job), JobStatus::Completed);
    lead.expect(&lead.report(job, json!({"outcome": "needs_return"})), "accepted");
    assert_eq!(mate.status(job), JobStatus::NeedsReturn);
    assert_eq!(office.reports(job).len(), 2);
}

#[test]
fn a_members_time_counts_once_with_or_without_a_report_of_their_own() {
    let Crew { office, lead, mate, job } = Crew::new();
    lead.time(job, "work", None);
    lead.time(job, "pause", Some(70));
    let time = json!({"travel_minutes": 0, "work_minutes": 70});
    lead.expect(&lead.report(job, json!({"time": time})), "accepted");
    mate.time(job, "travel", None);
    mate.time(job, "work", Some(20));
    let pause =
        mate.command("track_time", job, json!({"activity": "pause", "stretch_seconds": 2700}));
    mate.expect(&pause, "accepted");
    mate.expect(&pause, "accepted");
    assert_eq!(office.minutes(job, &lead.technician), [0, 70]);
    assert_eq!(office.minutes(job, &mate.technician), [20, 45]);

    let time = json!({"travel_minutes": 20, "work_minutes": 50, "corrected": true});
    mate.expect(&mate.report(job, json!({"time": time})), "accepted");
    assert_eq!(office.minutes(job, &mate.technician), [20, 50]);
}

#[test]
fn the_time_of_a_first_release_terminal_is_read_from_when_its_events_were_made() {
    let Crew { office, mate, job, .. } = Crew::new();
    for (activity, at) in
        [("travel", "08:00"), ("work", "08:25"), ("pause", "09:25"), ("work", "10:00")]
    {
        let mut event = mate.track(job, activity);
        event["made_at"] = json!(format!("2026-03-02T{at}:00Z"));
        mate.expect(&event, "accepted");
    }
    assert_eq!(office.minutes(job, &mate.technician), [25, 60]);
}

#[test]
fn a_member_hears_of_the_others_time_and_of_the_report_that_completes_the_job() {
    let Crew { lead, mut mate, job, office: _office } = Crew::new();
    mate.time(job, "work", None);
    mate.pull_history();
    lead.time(job, "travel", None);
    lead.time(job, "work", Some(15));
    let [time] = &mate.pull_history().job_histories.remove(0).crew_time[..] else { panic!() };
    assert_eq!(time.technician, lead.technician);
    assert_eq!((time.travel_minutes, time.activity), (15, Some(Activity::Work)));

    lead.expect(&lead.report(job, json!({"notes": "All done"})), "accepted");
    assert_eq!(mate.pull_history().visits[0].brief.notes, "All done");
}

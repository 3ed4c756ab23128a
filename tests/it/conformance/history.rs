//! Earlier visits: who gets which, in what order, and whole only on request.

use jobsheet::common::{JobRef, ReportId};
use jobsheet::protocol::{Changes, SyncReply};
use jobsheet::work::{Outcome, Ruling, WholeVisit};
use reqwest::Method;
use serde_json::{Value, json};

use super::device::{Device, id_of, new_id, photo, send, with};
use super::office::{Change, JobSpec, Office, connect};
use super::{form, newcomer, unique};

impl Device {
    /// Pulls one page as a terminal does that reads `visits`.
    fn history_page(&mut self, limit: u32, history: Value) -> SyncReply {
        let request = json!({"cursor": self.cursor, "limit": limit, "history": history});
        let reply: SyncReply = send(self.post().json(&request)).json().unwrap();
        assert!(reply.changes.histories.is_empty(), "it has no use for those");
        self.cursor.clone_from(&reply.cursor);
        reply
    }

    /// Pulls until nothing waits, and gives the history that came.
    pub(super) fn pull_history(&mut self) -> Changes {
        let mut all = Changes::default();
        loop {
            let SyncReply { changes, more, .. } = self.history_page(5_000, json!({}));
            let has_history = !changes.visits.is_empty() || !changes.job_histories.is_empty();
            assert!(changes.jobs.is_empty() || !has_history, "jobs had to wait for history");
            all.job_histories.extend(changes.job_histories);
            all.visits.extend(changes.visits);
            if !more {
                return all;
            }
        }
    }

    fn whole(&mut self, id: ReportId) -> Option<WholeVisit> {
        let wanted = json!({"whole": [{"id": id, "with_form": true}]});
        loop {
            let SyncReply { mut changes, more, .. } = self.history_page(5_000, wanted.clone());
            assert!(changes.jobs.is_empty() || changes.whole_visits.is_empty(), "jobs had to wait");
            if changes.jobs.is_empty() && !more {
                return changes.whole_visits.pop();
            }
        }
    }

    /// Reports a visit that leaves the job open, at this minute of one morning.
    fn visit(&self, job: JobRef, minute: u32, fields: Value) -> ReportId {
        let report = self.report(job, with(&json!({"outcome": "needs_return"}), fields));
        let report = with(&report, json!({"made_at": format!("2026-03-02T08:{minute:02}:00Z")}));
        self.expect(&report, "accepted");
        serde_json::from_value(report["payload"]["report_id"].clone()).unwrap()
    }
}

/// One customer's site, with a technician who has been there and another who is to go.
struct Site {
    office: Box<dyn Office>,
    spec: JobSpec,
    earlier: Device,
    earlier_job: JobRef,
    later: Device,
}

impl Site {
    fn new() -> Self {
        let office = connect();
        let spec = JobSpec { asset: unique("CH"), ..JobSpec::typical() };
        let earlier = newcomer(&*office);
        let earlier_job = office.add_jobs(&earlier.technician, std::slice::from_ref(&spec))[0];
        Self { later: newcomer(&*office), office, spec, earlier, earlier_job }
    }

    fn add_job(&self, device: &Device, spec: JobSpec) -> JobRef {
        self.office.add_jobs(&device.technician, &[spec])[0]
    }

    fn send_later(&self) -> JobRef {
        self.add_job(&self.later, self.spec.clone())
    }

    fn other_asset(&self) -> JobSpec {
        JobSpec { asset: unique("AHU"), ..self.spec.clone() }
    }
}

fn notes(changes: &Changes) -> Vec<&str> {
    let mut notes = Vec::from_iter(changes.visits.iter().map(|visit| &*visit.brief.notes));
    notes.sort_unstable();
    notes
}

#[test]
fn a_job_brings_the_last_ten_visits_to_its_site_and_the_last_five_to_its_asset() {
    let mut site = Site::new();
    let beside = site.add_job(&site.earlier, site.other_asset());
    for minute in 10..16 {
        site.earlier.visit(site.earlier_job, minute, json!({"notes": format!("{minute}")}));
    }
    for minute in 20..31 {
        site.earlier.visit(beside, minute, json!({"notes": format!("{minute}")}));
    }
    let job = site.send_later();

    let changes = site.later.pull_history();
    let expected = Vec::from_iter((11..16).chain(21..31).map(|minute| minute.to_string()));
    assert_eq!(notes(&changes), expected);
    let [history] = &changes.job_histories[..] else { panic!("{:?}", changes.job_histories) };
    assert_eq!(history.job, job);
    assert!(changes.visits.iter().all(|visit| visit.site == history.site));
    let visit = changes.visits.iter().find(|visit| visit.brief.notes == "15").unwrap();
    assert_eq!(visit.brief.job_number, site.earlier.job(site.earlier_job).number);
    assert_eq!(visit.brief.technician, site.earlier.technician);
    assert_eq!(visit.brief.outcome, Outcome::NeedsReturn);
    assert_eq!(visit.asset, site.spec.asset);
}

#[test]
fn each_visit_is_sent_once_however_many_jobs_and_pages_there_are() {
    let mut site = Site::new();
    site.earlier.visit(site.earlier_job, 1, json!({"notes": "First"}));
    let jobs =
        [site.send_later(), site.send_later(), site.add_job(&site.later, site.other_asset())];
    let mut all = Changes::default();
    loop {
        let reply = site.later.history_page(1, json!({}));
        all.visits.extend(reply.changes.visits);
        all.job_histories.extend(reply.changes.job_histories);
        if !reply.more {
            break;
        }
    }
    assert_eq!(notes(&all), ["First"]);
    assert!(jobs.iter().all(|job| all.job_histories.iter().any(|it| it.job == *job)));

    site.earlier.visit(site.earlier_job, 2, json!({"notes": "Second"}));
    site.send_later();
    assert_eq!(notes(&site.later.pull_history()), ["Second"]);
    assert_eq!(site.later.pull_history(), Changes::default());
}

#[test]
fn the_first_visit_to_a_site_reaches_a_job_that_was_there_already_even_by_a_ruling() {
    let mut site = Site::new();
    let job = site.send_later();
    assert_eq!(site.later.pull_history(), Changes::default());

    site.office.change_job(site.earlier_job, Change::Cancel);
    let report = site.earlier.report(site.earlier_job, json!({"notes": "Done all the same"}));
    site.earlier.expect(&report, "conflict job_cancelled");
    assert_eq!(site.later.pull_history(), Changes::default());

    assert!(site.office.rule(id_of(&report), Ruling::Accepted, ""));
    let changes = site.later.pull_history();
    assert_eq!(notes(&changes), ["Done all the same"]);
    assert_eq!(changes.job_histories[0].job, job);
    assert_eq!(changes.job_histories[0].site, changes.visits[0].site);
    assert!(id_of(&report).to_string().ends_with(&changes.visits[0].version));
}

#[test]
fn a_visit_comes_whole_on_request_with_the_form_that_it_answered_and_its_files() {
    let mut site = Site::new();
    let name = unique("form");
    let answered = form(&name);
    site.office.publish_form(&answered);
    let bytes = photo(2_000);
    let file = site.earlier.attached(site.earlier_job, &bytes);
    let long = "é".repeat(1_500);
    let fields = json!({
        "form": answered.id, "answers": {"decimal": 4.5, "image": [file]}, "files": [file],
        "notes": long, "parts": [{"name": "Belt", "quantity": 2}],
        "time": {"travel_minutes": 10, "work_minutes": 50}, "sign_off": {"signed": {"name": "Pat"}},
    });
    let id = site.earlier.visit(site.earlier_job, 1, fields.clone());
    site.office.publish_form(&form(&name));
    site.send_later();

    let brief = site.later.pull_history().visits.remove(0);
    assert_eq!(brief.brief.notes.chars().count(), 1_000);
    assert_eq!(brief.form.as_ref(), Some(&answered.id));
    let whole = site.later.whole(id).unwrap();
    assert_eq!(whole.version, brief.version);
    assert_eq!(whole.form.unwrap().id, answered.id);
    for (field, value) in fields.as_object().unwrap() {
        assert_eq!(&json!(whole.report)[field], value, "{field}");
    }
    assert_eq!(Vec::from_iter(whole.files.iter().map(|it| (it.id, it.bytes))), [(file, 2_000)]);
    let download = site.later.request(Method::GET, &format!("/jobsheet/v1/files/{file}"));
    assert_eq!(send(download).bytes().unwrap(), bytes);
}

#[test]
fn an_amended_visit_comes_again_in_its_old_place_and_only_as_it_now_is() {
    let mut site = Site::new();
    let report = site.earlier.report(site.earlier_job, json!({"notes": "400 V"}));
    site.earlier.expect(&report, "accepted");
    site.send_later();
    let first = site.later.pull_history().visits.remove(0);

    site.earlier.expect(&site.earlier.amendment(&report, 2, json!({"notes": "230 V"})), "accepted");
    let [second] = &site.later.pull_history().visits[..] else { panic!("one visit is due") };
    assert_eq!((second.id, second.brief.at, &second.site), (first.id, first.brief.at, &first.site));
    assert_ne!(second.version, first.version);
    assert_eq!(site.later.whole(first.id).unwrap().report.notes, "230 V");

    site.later.cursor = None;
    assert_eq!(notes(&site.later.pull_history()), ["230 V"]);
}

#[test]
fn a_technician_gets_nothing_of_a_site_where_they_have_no_job() {
    let mut site = Site::new();
    let file = site.earlier.attached(site.earlier_job, &photo(100));
    let id = site.earlier.visit(
        site.earlier_job,
        1,
        json!({"answers": {"photos": [file]}, "files": [file]}),
    );
    let may_read = |device: &mut Device| {
        let download = send(device.request(Method::GET, &format!("/jobsheet/v1/files/{file}")));
        let is_given = device.whole(id).is_some();
        assert_eq!(download.status(), if is_given { 200 } else { 404 });
        is_given
    };

    let neighbour = JobSpec { customer: unique("Bakery"), ..site.other_asset() };
    let elsewhere = JobSpec { address: "9 Dock Road".into(), ..site.other_asset() };
    site.office.add_jobs(&site.later.technician, &[neighbour, elsewhere]);
    assert_eq!(site.later.pull_history(), Changes::default());
    assert!(!may_read(&mut site.later));

    let job = site.send_later();
    assert!(may_read(&mut site.later));
    site.office.suspend(&site.later.technician);
    assert!(!may_read(&mut site.later));
    site.office.reinstate(&site.later.technician);

    site.office.change_job(job, Change::Technician(site.earlier.technician.clone()));
    site.earlier.visit(site.earlier_job, 2, json!({}));
    assert_eq!(site.later.pull_history().visits, []);
    assert!(!may_read(&mut site.later));
}

#[test]
fn whoever_takes_a_job_over_gets_its_reports_and_who_spent_what() {
    let mut site = Site::new();
    let job = site.earlier_job;
    let time = json!({"travel_minutes": 15, "work_minutes": 40});
    site.earlier.visit(job, 1, json!({"outcome": "no_access", "notes": "Locked", "time": time}));
    site.earlier.time(job, "work", None);
    site.earlier.time(job, "pause", Some(20));
    site.office.change_job(job, Change::Technician(site.later.technician.clone()));

    let changes = site.later.pull_history();
    assert_eq!(notes(&changes), ["Locked"]);
    let expected =
        json!([{"technician": site.earlier.technician, "travel_minutes": 15, "work_minutes": 60}]);
    assert_eq!(json!(changes.job_histories[0].crew_time), expected);
}

#[test]
fn a_terminal_that_is_upgraded_gets_the_history_of_the_jobs_that_it_has() {
    let mut site = Site::new();
    site.earlier.visit(site.earlier_job, 1, json!({"notes": "First"}));
    site.send_later();
    let changes = site.later.pull();
    assert_eq!(changes.histories[0].visits[0].notes, "First");
    assert_eq!(notes(&site.later.pull_history()), ["First"]);
}

#[test]
fn a_real_terminal_ends_its_first_sync_with_a_visit_whole_and_its_photo() {
    let site = Site::new();
    let bytes = photo(2_000);
    let file = site.earlier.attached(site.earlier_job, &bytes);
    let parts = json!([{"name": "Belt", "quantity": 2}]);
    let fields = json!({"answers": {"photos": [file]}, "files": [file], "parts": parts});
    site.earlier.visit(site.earlier_job, 1, fields);
    let job = site.send_later();

    let terminal = crate::support::device::Device::blank();
    terminal.run(&["enroll", &site.office.url(), &site.office.invite(&site.later.technician)]);
    terminal.run(&["sync"]);
    let store = terminal.unlock().open().unwrap();
    let visit = store.visit(store.job(job).unwrap().visits[0].visit.key).unwrap().content.unwrap();
    assert_eq!(json!(visit.report.parts), parts);
    let mut held = Vec::new();
    store.copy_file(&visit.files[0], &mut held).unwrap();
    assert_eq!(held, bytes);
}

#[test]
fn a_contact_that_is_handed_back_opens_no_site() {
    let mut site = Site::new();
    site.earlier.visit(site.earlier_job, 1, json!({}));
    let mut contact = site.earlier.job(site.earlier_job).contact.unwrap();
    contact.id = new_id();
    let follow_up = site.later.follow_up(new_id(), json!({"contact": contact.id}));
    let recall = json!({"contacts": [contact]});
    let request = json!({"cursor": null, "limit": 0, "commands": [follow_up], "recall": recall});
    send(site.later.post().json(&request));
    assert_eq!(site.later.pull_history().visits, []);
}

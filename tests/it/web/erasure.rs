//! Erasing a customer: no trace of them is left in the data folder, and everything else stands.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jobsheet::common::{Moment, Now};
use serde_json::{Value, json};

use super::visitor::Visitor;
use crate::conformance::device::{Device, id_of, new_id, photo, with};
use crate::conformance::photos::Photo;
use crate::support::device::eventually;
use crate::support::office::Server;

/// It is in everything that is said of the customer, and nowhere else.
const MARK: &str = "Zyxwv";
const SHEET: &str = "number,title,technician,customer,address,email,asset,description,status,date
J-1,Zyxwv's chiller,amara,Zyxwv Ltd,1 Zyxwv Road,zyxwv@example.com,Zyxwv 1,Ask for Zyxwv,,2041-03-04
J-2,Fan,amara,Hill Farm,Top Road,,,,,
J-0,Old job for Zyxwv,amara,Zyxwv Ltd,1 Zyxwv Road,,,,done,
";

struct Served {
    server: Server,
    device: Device,
    contact: String,
    report: Value,
    /// Both customers' reports have this photo.
    shared_photo: Vec<u8>,
}

fn served() -> Served {
    let server = Server::start();
    server.import(SHEET);
    let mut device = Device::enrol(server.url(), "amara", &server.invite("amara"));
    let jobs = device.pull().jobs;
    let [job, other] =
        ["J-1", "J-2"].map(|number| jobs.iter().find(|job| job.number == number).unwrap());
    let contact = job.contact.as_ref().unwrap().id;
    fs::write(server.path("Zyxwv.txt"), MARK).unwrap();
    server.run(&["attach", "J-1", "Zyxwv.txt"]);
    server.run(&["message", "J-1", MARK]);
    server.run(&["edit-job", "J-1", "--description", "Ring Zyxwv first"]);
    server.run(&["repeat-job", "J-1", "--every", "year"]);

    let shared_photo = photo(2_000);
    let own_photo = [&photo(2_000), MARK.as_bytes()].concat();
    let files = [&own_photo, &shared_photo].map(|bytes| device.attached(job.id, bytes));
    let fields = json!({
        "notes": MARK,
        "customer_notes": MARK,
        "files": files,
        "captions": {files[0].to_string(): MARK},
        "sign_off": {"signed": {"name": MARK}},
        "parts": [{"sku": "P-1", "name": "Belt", "quantity": 2}],
        "time": {"travel_minutes": 20, "work_minutes": 45},
    });
    let report = device.report(job.id, fields);
    let decline = json!({"answer": "declined", "reason": MARK, "version": job.version()});
    let follow_up = with(
        &device.follow_up(new_id(), json!({"job": job.id})),
        json!({"payload": {"title": MARK}}),
    );
    device.expect_all(&[
        (&device.command("answer_job", job.id, decline), "accepted"),
        (&device.track(job.id, "work"), "accepted"),
        (&device.note(job.id, MARK), "accepted"),
        (&follow_up, "accepted"),
        (&report, "conflict work_changed"),
        (
            &device.report(other.id, json!({"files": [device.attached(other.id, &shared_photo)]})),
            "accepted",
        ),
    ]);
    Served { server, device, contact: contact.to_string(), report, shared_photo }
}

impl Served {
    /// Leaves none of their work open or in review.
    fn finish(&self) {
        self.server.run(&["review", "accept", &id_of(&self.report).to_string()]);
        let report = &self.report["payload"]["report_id"];
        let copy = json!({"report_id": report, "version": 1, "to": "zyxwv@example.com"});
        self.device.expect(
            &self.device.command("send_copy", &self.report["record_ref"], copy),
            "accepted",
        );
        for job in self.server.list("jobs") {
            self.server.run(&["close", job["number"].as_str().unwrap()]);
        }
        self.server.run(&["backup"]);
    }

    /// Erases them, and gives the files outside the backups that still hold the mark.
    fn traces_after_erasure(&self) -> Vec<PathBuf> {
        self.finish();
        self.server.run(&["erase-customer", &self.contact, "--yes"]);
        let mut found = traces(&self.server.data_dir());
        found.retain(|path| !path.starts_with(self.server.data_dir().join("backups")));
        found
    }
}

/// The files under `folder` that hold the mark, in any case.
fn traces(folder: &Path) -> Vec<PathBuf> {
    let inside = |path: PathBuf| {
        if path.is_dir() {
            return traces(&path);
        }
        let bytes = fs::read(&path).unwrap_or_default();
        let has_mark = bytes.windows(MARK.len()).any(|it| it.eq_ignore_ascii_case(MARK.as_bytes()));
        has_mark.then_some(path).into_iter().collect()
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| inside(entry.unwrap().path())).collect()
}

#[test]
fn nothing_is_erased_while_work_is_open_or_before_a_person_has_agreed() {
    let served = served();
    let Served { server, contact, .. } = &served;
    assert!(server.refusal(&["erase-customer", contact, "--yes"]).contains("J-1 is still open"));
    for job in server.list("jobs") {
        server.run(&["close", job["number"].as_str().unwrap()]);
    }
    assert!(server.refusal(&["erase-customer", contact, "--yes"]).contains("in review"));
    served.finish();
    let said = server.refusal(&["erase-customer", contact]);
    assert!(said.contains("Automatic backups hold everything until 20") && said.contains("--yes"));
    assert_eq!(server.list("reports")[0]["notes"], MARK);
}

#[test]
fn a_restore_erases_them_again_and_so_does_the_work_that_is_handed_back() {
    let mut served = served();
    served.server.run(&["backup", "early.db"]);
    let job = served.report["record_ref"].as_str().unwrap().parse().unwrap();
    let late_note = served.device.note(job, MARK);
    served.device.expect(&late_note, "accepted");
    served.finish();
    let Served { server, contact, device, .. } = &mut served;
    server.run(&["erase-customer", contact, "--yes"]);
    let hours = server.list("timesheet");
    let in_use = |server: &Server| {
        let mut found = traces(&server.data_dir());
        found.retain(|path| !path.starts_with(server.data_dir().join("backups")));
        found
    };

    server.stop();
    server.run(&["restore", "early.db", "--yes"]);
    assert_eq!(in_use(server), [] as [PathBuf; 0]);
    server.restart();
    assert_eq!(device.sync(None, 0, &[&late_note]).repeats, 0);
    eventually("the note to be erased", || in_use(server).is_empty().then_some(()));
    assert_eq!(server.list("timesheet"), hours);
    assert!(json!(server.list("jobs")).to_string().contains("Hill Farm"));
    server.run(&["check"]);
}

#[test]
fn with_the_database_lost_a_restore_learns_from_the_newest_backup_who_was_erased() {
    let mut served = served();
    served.finish();
    let Served { server, contact, .. } = &mut served;
    server.run(&["backup", "early.db"]);
    server.run(&["erase-customer", contact, "--yes"]);
    server.run(&["backup"]);
    server.stop();
    fs::remove_file(server.data_dir().join("server.db")).unwrap();

    server.run(&["restore", "early.db", "--yes"]);
    let records = json!([server.list("jobs"), server.list("reports")]).to_string();
    assert!(records.contains("Hill Farm") && !records.contains(MARK), "{records}");
}

#[test]
fn an_erased_job_takes_nothing_new() {
    let served = served();
    served.finish();
    let Served { server, contact, .. } = &served;
    server.run(&["erase-customer", contact, "--yes"]);
    let changes: [&[&str]; 6] = [
        &["reopen", "J-1"],
        &["edit-job", "J-1", "--title", "Boiler"],
        &["assign", "J-1", "amara"],
        &["message", "J-1", "Hello"],
        &["attach", "J-1", "Zyxwv.txt"],
        &["repeat-job", "J-1", "--every", "year"],
    ];
    for change in changes {
        assert!(server.refusal(change).contains("J-1 was erased"), "{change:?}");
    }
}

#[test]
fn a_customer_who_comes_back_is_a_new_one_whom_a_restore_keeps() {
    let mut served = served();
    served.finish();
    let Served { server, contact, .. } = &mut served;
    server.run(&["erase-customer", contact, "--yes"]);
    server.import(
        "number,title,technician,customer,address\nJ-9,Boiler,amara,Zyxwv Ltd,1 Zyxwv Road",
    );
    let customer = |server: &Server| server.list("jobs").pop().unwrap()["customer"].clone();
    assert_eq!(customer(server), "Zyxwv Ltd");

    server.run(&["backup", "late.db"]);
    server.stop();
    server.run(&["restore", "late.db", "--yes"]);
    assert_eq!(customer(server), "Zyxwv Ltd");
}

#[test]
fn an_original_that_arrives_after_the_erasure_is_confirmed_and_not_kept() {
    let served = served();
    let Served { server, contact, device, report, .. } = &served;
    let photo = Photo::new(device, report["record_ref"].as_str().unwrap().parse().unwrap());
    device.expect(&photo.attach_copy, "accepted");
    served.finish();
    server.run(&["erase-customer", contact, "--yes"]);

    photo.upload_plain(device);
    device.expect(&photo.attach_original, "accepted");
    let original = photo.attach_original["payload"]["id"].as_str().unwrap().parse().unwrap();
    eventually("its upload to go", || {
        // The server waits until it is idle, and each question is a write.
        std::thread::sleep(Duration::from_millis(600));
        device.offset(original).is_none().then_some(())
    });
}

#[test]
fn an_erased_customer_is_only_in_the_backups_and_then_nowhere() {
    let mut served = served();
    served.finish();
    let Served { server, contact, device, .. } = &mut served;
    let hours = server.list("timesheet");
    let ada = Visitor::new(server, "Ada", "admin");
    assert_eq!(ada.page("/settings/erase?search=zyxwv").field("contact"), *contact);
    ada.post("/settings/erase", &[("contact", &*contact)]).shows("This cannot be undone");
    ada.post("/settings/erase", &[("contact", &*contact), ("confirmed", &*contact)])
        .shows("They are erased");
    server.import(SHEET.rsplit_once("J-0").unwrap().0);

    let backups = server.data_dir().join("backups");
    let (in_backups, elsewhere): (Vec<_>, Vec<_>) =
        traces(&server.data_dir()).into_iter().partition(|path| path.starts_with(&backups));
    assert!(!in_backups.is_empty() && elsewhere.is_empty(), "{elsewhere:?}");
    let pulled = device.pull();
    assert_eq!(pulled.removed_contacts.len(), 1);
    assert!(!json!(pulled).to_string().contains(MARK));

    // The firm's own records, and the other customer's, stand.
    assert_eq!(server.list("timesheet"), hours);
    assert_eq!(server.list("reports")[0]["parts"][0]["name"], "Belt");
    ada.page("/jobs/J-1").shows("Ada changed the job").shows("45 min work");
    let other_photo = server.list("reports")[1]["files"][0]["id"].clone();
    assert_eq!(
        ada.page(&format!("/files/{}", other_photo.as_str().unwrap())).bytes,
        served.shared_photo
    );
    let server = &mut served.server;
    server.run(&["export", "out"]);
    server.run(&["check"]);
    // A terminal that never got its receipt still gets it.
    served.device.expect(&served.report, "conflict work_changed");

    server.stop();
    let mut database = server.database();
    for day in 1..=30 {
        let wall = Now::read().time() + Duration::from_hours(24 * day);
        let later = Now::new(Moment { wall, ..Moment::default() }, day.into());
        database.archive_backup(&later, &mut |_| Ok(())).unwrap();
    }
    assert_eq!(traces(&server.data_dir()), [] as [PathBuf; 0]);
}

#[test]
fn work_that_names_another_ref_is_erased_too() {
    let served = served();
    let Served { server, device, report, .. } = &served;
    let follow_up = device.follow_up(new_id(), json!({"job": report["record_ref"]}));
    let follow_up = with(&follow_up, json!({"payload": {"form": "none"}}));
    let stray = device.report(new_id(), json!({"notes": MARK}));
    device.expect(&follow_up, "rejected unknown_form");
    device.expect(&stray, "conflict unknown_record");
    server.run(&["review", "dismiss", &id_of(&follow_up).to_string()]);
    server.run(&["review", "accept", &id_of(&stray).to_string(), "--job", "J-1"]);
    assert_eq!(served.traces_after_erasure(), [] as [PathBuf; 0]);
}

#[test]
fn a_document_that_was_detached_earlier_is_erased_too() {
    let served = served();
    served.server.run(&["detach", "J-1", "Zyxwv.txt"]);
    assert_eq!(served.traces_after_erasure(), [] as [PathBuf; 0]);
}

//! `/api/v1`: a reader who follows the changes always has what a fresh reader would get.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use jobsheet::common::Digest;
use reqwest::Method;
use serde_json::{Value, json};

use super::visitor::{Seen, Visitor};
use crate::conformance::device::{new_id, photo, with};
use crate::server::staff;
use crate::support::office::Server;

/// Each listing, and the key that names its records.
const LISTINGS: [(&str, &str); 4] =
    [("jobs", "ref"), ("reports", "report_id"), ("messages", "id"), ("contacts", "ref")];

/// Another system's copy of the records.
#[derive(Clone)]
struct Mirror {
    visitor: Visitor,
    token: String,
    cursors: BTreeMap<&'static str, String>,
    records: BTreeMap<(&'static str, String), Value>,
}

impl Mirror {
    fn new(server: &Server) -> Self {
        let token = server.run(&["add-token", "mirror"]);
        let visitor = Visitor::stranger(server);
        Self { visitor, token, cursors: BTreeMap::new(), records: BTreeMap::new() }
    }

    fn get(&self, path: &str) -> Seen {
        let request = self.visitor.request(Method::GET, &format!("/api/v1/{path}"));
        self.visitor.send(request.bearer_auth(&self.token))
    }

    /// Reads what has changed, in short pages, and says how many records that was.
    fn follow(&mut self) -> usize {
        let mut count = 0;
        for (listing, key) in LISTINGS {
            loop {
                let cursor = self.cursors.get(listing).map_or("", String::as_str);
                let seen = self.get(&format!("{listing}?limit=2&cursor={cursor}"));
                assert_eq!(seen.status, 200, "{}", seen.html());
                let page: Value = serde_json::from_slice(&seen.bytes).unwrap();
                self.cursors.insert(listing, page["cursor"].as_str().unwrap().into());
                for item in page["items"].as_array().unwrap() {
                    self.records.insert((listing, item[key].to_string()), item.clone());
                    count += 1;
                }
                if page["more"] == false {
                    break;
                }
            }
        }
        count
    }

    /// Follows a step that must have changed something, and compares with a fresh reading.
    #[track_caller]
    fn check(&mut self) {
        assert!(self.follow() > 0, "no change was seen");
        let mut fresh = Self { cursors: BTreeMap::new(), records: BTreeMap::new(), ..self.clone() };
        fresh.follow();
        assert_eq!(self.records, fresh.records);
        assert_eq!(self.follow(), 0);
    }

    fn first(&self, listing: &str) -> &Value {
        self.records.iter().find(|((kind, _), _)| *kind == listing).unwrap().1
    }
}

#[test]
fn following_the_changes_misses_none_whoever_makes_them() {
    let server = Server::start();
    let (device, [job, other]) = staff(&server);
    let mut mirror = Mirror::new(&server);
    let contact = new_id();
    let report = device.report(job, json!({"notes": "21 mbar"}));
    let changes = json!({"version": 2, "reported_at": report["made_at"], "notes": "12 mbar"});
    let amendment = with(&report["payload"], changes);
    for command in [
        device.track(job, "work"),
        device.note(job, "Which valve?"),
        report,
        device.command("amend_report", job, amendment),
        device.new_contact(contact),
        device.command("delete_contact", contact, json!({})),
        device.follow_up(new_id(), json!({"job": other})),
    ] {
        device.expect(&command, "accepted");
        mirror.check();
    }
    let office: [&[&str]; 9] = [
        &["edit-job", "J-2", "--customer", "Hill Farm", "--phone", "555 0111"],
        &["edit-job", "J-2", "--phone", "555 0199"],
        &["add-job", "--number", "J-3", "--title", "For nobody"],
        &["cancel", "J-3"],
        &["message", "J-2", "Gate code 12"],
        &["add-job", "--title", "Fan", "--technician", "Benedict"],
        &["rename-technician", "amara", "Amara Obi"],
        &["merge-technicians", "Amara Obi", "Benedict"],
        &["close", "J-1"],
    ];
    for command in office {
        server.run(command);
        mirror.check();
    }
    assert_eq!(mirror.first("reports")["notes"], "12 mbar");
    assert_eq!(mirror.first("reports")["technician"], "Benedict");

    let document: Value = serde_json::from_str(include_str!("../../../docs/openapi.json")).unwrap();
    for (listing, _) in LISTINGS {
        let page = &document["paths"][format!("/api/v1/{listing}")]["get"]["responses"]["200"];
        let item = &page["content"]["application/json"]["schema"]["properties"]["items"]["items"];
        let keys =
            |object: &Value| BTreeSet::from_iter(object.as_object().unwrap().keys().cloned());
        assert_eq!(keys(mirror.first(listing)), keys(&item["properties"]), "{listing}");
    }
}

#[test]
fn a_report_changes_when_its_original_arrives_and_that_can_be_fetched() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    let mut mirror = Mirror::new(&server);
    let [copy, original] = [photo(2_000), photo(9_000)];
    let [copy_id, original_id] = [new_id(), new_id()];
    let mut file = device.attach(job, original_id, &original)["payload"].clone();
    let mut attach = device.attach(job, copy_id, &copy);
    attach["payload"]["original"] = file.clone();
    device.create(copy_id, copy.len(), &copy);
    device.expect(&attach, "accepted");
    device.expect(&device.report(job, json!({"files": [copy_id]})), "accepted");
    mirror.check();
    assert_eq!(mirror.first("reports")["files"][0]["original"], "waiting");

    device.create(original_id, original.len(), &original);
    file["viewing_copy"] = json!(copy_id);
    device.expect(&device.command("attach_original", job, file), "accepted");
    mirror.check();
    let file = &mirror.first("reports")["files"][0];
    let fetched = mirror.get(&format!("files/{}", file["id"].as_str().unwrap()));
    assert_eq!(json!(Digest::of(fetched.bytes)), file["sha256"]);
}

#[test]
fn a_bad_request_is_explained_and_a_revoked_token_reads_nothing() {
    let server = Server::start();
    let mirror = Mirror::new(&server);
    assert_eq!(mirror.get("jobs?limit=1001").shows("from 1 to 1000").status, 422);
    assert_eq!(mirror.get("jobs?cursor=yesterday").shows("cursor").status, 422);
    assert_eq!(mirror.get("files/none").status, 404);
    assert!(server.refusal(&["add-token", "MIRROR"]).contains("already"));
    server.run(&["revoke-token", "mirror"]);
    assert_eq!(mirror.get("jobs").header("www-authenticate"), "Bearer");
}

#[test]
fn a_restore_is_noticed_and_brings_no_token_back() {
    let mut server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let mut mirror = Mirror::new(&server);
    let revoked = Mirror { token: server.run(&["add-token", "old"]), ..mirror.clone() };
    server.run(&["backup", "copy.db"]);
    server.run(&["revoke-token", "old"]);
    server.add_jobs("amara", &["J-2"]);
    mirror.follow();

    server.stop();
    server.run(&["restore", "copy.db", "--yes"]);
    // The restored server counts through the same places again.
    server.add_jobs("amara", &["J-3", "J-4"]);
    server.restart();
    assert_eq!(mirror.get(&format!("jobs?cursor={}", mirror.cursors["jobs"])).status, 410);
    assert_eq!([&mirror, &revoked].map(|it| it.get("jobs").status), [200, 401]);

    server.stop();
    fs::remove_dir_all(server.data_dir()).unwrap();
    server.run(&["restore", "copy.db", "--yes"]);
    server.restart();
    assert_eq!([&mirror, &revoked].map(|it| it.get("jobs").status), [401, 401]);
}

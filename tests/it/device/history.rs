//! Earlier visits and crews, through the real programs.

use std::time::Duration;

use jobsheet::common::Now;
use jobsheet::netem::{Link, Profile};
use serde_json::{Value, json};

use super::each;
use crate::support::device::{Device, photo};
use crate::support::gateway;
use crate::support::office::Server;

const HEADER: &str = "number,title,technician,customer,address,phone,asset,scheduled_at\n";

/// A server at which south has reported on the chiller at the Quay Hotel.
fn visited() -> (Server, Device) {
    let server = Server::start();
    server
        .import(&format!("{HEADER}OLD,Service,south,Quay Hotel Ltd,4 Mill Lane,555 0102,CH-1,\n"));
    let south = Device::enrolled(&server, server.url(), "south");
    south.report("OLD", "The condenser fan is noisy", &[&photo(1, 3_000)]);
    south.run(&["sync"]);
    (server, south)
}

fn visits(device: &Device, job: &str) -> Vec<Value> {
    serde_json::from_value(device.json(&["history", job])["visits"].take()).unwrap()
}

fn found(device: &Device, words: &str) -> Vec<Value> {
    let jobs = device.json(&["jobs", "--search", words]);
    let mut numbers = each(jobs.as_array().unwrap(), "number");
    numbers.sort_by_key(Value::to_string);
    numbers
}

/// The rows of history in a terminal's store.
fn rows_held(device: &Device) -> i64 {
    let sql = "SELECT (SELECT count(*) FROM visits) + (SELECT count(*) FROM whole_visits)
                   + (SELECT count(*) FROM job_histories) + (SELECT count(*) FROM offered_files)";
    device.unlock().open().unwrap().connection().query_row(sql, (), |row| row.get(0)).unwrap()
}

#[test]
fn a_site_is_one_customer_at_one_address_however_those_are_written() {
    let (server, south) = visited();
    server.import(&format!(
        "{HEADER}\
         BARE-1,Service,south,,,,,\n\
         TBC-1,Service,south,Quay Hotel Ltd,TBC,,,\n\
         SAME,Repair,north,QUAY HOTEL LIMITED,\"4, Mill Ln.\",555 0999,ch 1,\n\
         BESIDE,Repair,north,Quay Hotel Ltd,4 mill lane,555 0102,AHU-2,\n\
         TENANT,Repair,north,Mill Bakery,4 Mill Lane,555 0102,CH-1,\n\
         BRANCH,Repair,north,Quay Hotel Ltd,14 Mill Lane,555 0102,CH-1,\n\
         BARE-2,Repair,north,,,,,\n\
         TBC-2,Repair,north,Quay Hotel Ltd,TBC,,,\n"
    ));
    south.run(&["sync"]);
    south.report("BARE-1", "Nowhere", &[]);
    south.report("TBC-1", "Somewhere", &[]);
    south.run(&["sync"]);

    let north = Device::enrolled(&server, server.url(), "north");
    assert_eq!(each(&visits(&north, "SAME"), "relation"), ["asset"]);
    assert_eq!(each(&visits(&north, "BESIDE"), "relation"), ["site"]);
    for job in ["TENANT", "BRANCH", "BARE-2", "TBC-2"] {
        assert_eq!(visits(&north, job), [] as [Value; 0], "{job}");
    }
    assert_eq!(found(&north, "NOISY"), ["BESIDE", "SAME"]);
    assert_eq!(found(&north, "ahu noisy"), ["BESIDE"]);
}

#[test]
fn a_technician_cannot_reach_a_site_by_typing_its_customer_and_address() {
    let (server, _south) = visited();
    server.import(&format!("{HEADER}TENANT,Repair,north,Mill Bakery,4 Mill Lane,,,\n"));
    let north = Device::enrolled(&server, server.url(), "north");
    let bakery = north.list("contacts")[0]["ref"].as_str().unwrap().to_owned();
    north.run(&["contact", "edit", &bakery, "--name", "Quay Hotel Ltd"]);
    let typed =
        north.run(&["contact", "add", "--name", "Quay Hotel Ltd", "--address", "4 Mill Lane"]);
    for contact in [&bakery, &typed] {
        north.run(&["follow-up", "--contact", contact, "--title", "Look around"]);
    }
    north.run(&["sync"]);
    assert_eq!(rows_held(&north), 0);
    assert_eq!(north.json(&["jobs", "--contact", &bakery]).as_array().unwrap().len(), 2);
}

#[test]
fn a_near_job_has_its_visits_whole_offline_and_a_far_one_on_request() {
    let (mut server, _south) = visited();
    let job = |name: &str, day: &str| {
        format!("{name},Repair,{name},Quay Hotel Ltd,4 Mill Lane,555 0102,CH-1,{day}\n")
    };
    let far_day = (Now::read().time() + Duration::from_secs(30 * 24 * 3600)).0.strftime("%F");
    server.import(&format!("{HEADER}{}{}", job("near", ""), job("far", &far_day.to_string())));
    let near = Device::enrolled(&server, server.url(), "near");
    let far = Device::enrolled(&server, server.url(), "far");
    server.kill();

    let text = near.run(&["history", "near"]);
    for expected in ["This asset", "south", "fan is noisy", "1 x contactor", "0.jpg"] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
    let store = near.unlock().open().unwrap();
    let key = store.job(store.find_job("near").unwrap()).unwrap().visits[0].visit.key;
    let mut bytes = Vec::new();
    store.copy_file(&store.visit(key).unwrap().content.unwrap().files[0], &mut bytes).unwrap();
    assert_eq!(bytes, photo(1, 3_000));
    let follow_up = near.run(&["follow-up", "--job", "near", "--title", "Change the fan"]);
    assert_eq!(each(&visits(&near, &follow_up), "holding"), ["whole"]);

    assert_eq!(each(&visits(&far, "far"), "holding"), ["brief"]);
    assert!(far.run(&["history", "far", "--fetch"]).contains("comes with the next sync"));
    server.restart();
    far.run(&["sync"]);
    assert_eq!(visits(&far, "far")[0]["report"]["parts"][0]["name"], "contactor");
}

#[test]
fn history_leaves_with_its_job_with_a_move_with_its_end_and_with_a_revocation() {
    let (server, _south) = visited();
    server.import(&format!("{HEADER}NEW,Repair,north,Quay Hotel Ltd,4 Mill Lane,555 0102,CH-1,\n"));
    let north = Device::enrolled(&server, server.url(), "north");
    let is_held_after = |arguments: &[&str]| {
        server.run(arguments);
        north.command(&["sync"]).output().unwrap();
        !found(&north, "noisy").is_empty()
    };
    assert!(!is_held_after(&["assign", "NEW", "south"]));
    assert_eq!(rows_held(&north), 0);
    assert!(is_held_after(&["assign", "NEW", "north"]));
    assert!(!is_held_after(&["edit-job", "NEW", "--address", "9 Dock Road"]));
    assert!(is_held_after(&["edit-job", "NEW", "--address", "4 Mill Lane"]));
    assert!(!is_held_after(&["close", "NEW"]));
    assert_eq!(visits(&north, "NEW"), [] as [Value; 0]);
    assert!(is_held_after(&["reopen", "NEW"]));
    north.run(&["note", "NEW", "Unsent, so the job's number stays"]);
    assert!(!is_held_after(&["revoke", "north"]));
    assert_eq!(rows_held(&north), 0);
}

#[test]
fn a_server_that_sends_only_histories_still_gives_a_job_its_assets_visits() {
    let server = Server::start();
    server.import(&format!("{HEADER}ONE,Repair,north,,,,CH-1,\n"));
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    let north = Device::enrolled(&server, &link.url(), "north");
    let visit = json!({
        "at": "2026-03-02T08:00:00Z", "job_number": "OLD", "technician": "south",
        "outcome": "completed", "notes": "The fan is noisy",
    });
    let add_history = move |reply: &mut Value| {
        if reply["changes"].is_object() {
            reply["changes"]["histories"] =
                json!([{"contact": null, "asset": "CH-1", "visits": [visit]}]);
        }
    };
    link.set_upstream(gateway::start(server.address(), &[], add_history)).unwrap();
    north.run(&["sync"]);
    north.run(&["sync"]);
    assert_eq!(each(&visits(&north, "ONE"), "holding"), ["brief_only"]);

    // Such a server need not send the history again with a later job.
    link.set_upstream(server.address()).unwrap();
    server.import(&format!("{HEADER}TWO,Repair,north,,,,CH-1,\nOTHER,Repair,north,,,,CH-2,\n"));
    north.run(&["sync"]);
    assert_eq!(found(&north, "noisy"), ["ONE", "TWO"]);
}

#[test]
fn a_visit_that_the_server_will_not_give_whole_is_asked_for_once() {
    let (server, _south) = visited();
    server.import(&format!("{HEADER}NEW,Repair,north,Quay Hotel Ltd,4 Mill Lane,555 0102,CH-1,\n"));
    let withhold = |reply: &mut Value| {
        if let Some(changes) = reply["changes"].as_object_mut() {
            changes.remove("whole_visits");
        }
    };
    let url = format!("http://{}", gateway::start(server.address(), &[], withhold));
    let north = Device::enrolled(&server, &url, "north");
    assert_eq!(each(&visits(&north, "NEW"), "holding"), ["refused"]);
}

#[test]
fn the_reports_of_a_format_1_server_are_the_history_of_their_jobs() {
    let mut server = crate::formats::server(1);
    let job = server.list("reports")[0]["job"].as_str().unwrap().to_owned();
    server.restart();
    server.run(&["reopen", &job]);
    let device = Device::enrolled(&server, server.url(), "north");
    let visits = visits(&device, &job);
    assert_eq!(each(&visits, "notes"), ["acknowledged"]);
    assert_eq!(visits[0]["files"][0]["bytes"], 26);
}

#[test]
fn the_office_sees_and_changes_the_lead_and_counts_each_members_time_once() {
    let server = Server::start();
    server.import("number,title,technician\nJ-1,Lift,\"amara, ben\"\nJ-2,Pump,cato\n");
    assert!(server.run(&["jobs"]).contains("amara (lead), ben"));
    server.run(&["assign", "J-1", "ben", "amara"]);
    server.import("number,title,technician\nJ-1,Lift,\"amara, ben\"\nJ-2,Pump,cato\n");
    assert_eq!(server.list("jobs")[0]["technicians"], json!(["ben", "amara"]));

    let amara = Device::enrolled(&server, server.url(), "amara");
    let ben = Device::enrolled(&server, server.url(), "ben");
    assert_eq!(amara.list("jobs")[0]["is_lead"], false);
    amara.run(&["start", "J-1"]);
    amara.run(&["sync"]);
    ben.run(&["start", "J-1"]);
    ben.report("J-1", "Done", &[]);
    ben.run(&["sync"]);
    assert!(server.run(&["time", "J-1"]).contains("timer, still timing work"));
    amara.run(&["pause", "J-1"]);
    amara.run(&["sync"]);

    let mut entries = server.list("time");
    entries.sort_by_key(|entry| entry["technician"].to_string());
    assert_eq!(each(&entries, "technician"), ["amara", "ben"]);
    assert!(entries[0]["report_id"].is_null() && entries[1]["report_id"].is_string());
    assert_eq!(each(&entries, "running"), [Value::Null, Value::Null]);
}

//! Reports, hours and stock: their pages, their filters, and exports.

use std::fs;
use std::io::{Cursor, read_to_string};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::visitor::Visitor;
use crate::conformance::device::{Device, photo, with};
use crate::server::staff;
use crate::support::office::Server;

const MARCH: &str = "from=2026-03-01&to=2026-03-31";

/// J-1 has a report with a photo from late on the last of March in Chicago, and J-2 one from April.
fn worked() -> (Server, Device, Value) {
    let server = Server::start();
    server.run(&["settings", "--time-zone", "America/Chicago"]);
    let (device, [job, other]) = staff(&server);
    fs::write(server.path("parts.csv"), "sku,name\nP-1,Belt\n").unwrap();
    server.run(&["import-parts", "parts.csv"]);
    server.run(&["set-stock", "amara", "P-1", "1"]);
    let fields = json!({
        "notes": "For the office alone",
        "customer_notes": "Belt renewed",
        "files": [device.attached(job, &photo(3_000))],
        "parts": [{"sku": "P-1", "name": "Belt", "quantity": 3}],
        "time": {"travel_minutes": 20, "work_minutes": 95},
    });
    let march = with(&device.report(job, fields), json!({"made_at": "2026-04-01T03:00:00Z"}));
    let april = with(&device.report(other, json!({})), json!({"made_at": "2026-04-01T15:00:00Z"}));
    device.expect_all(&[(&march, "accepted"), (&april, "accepted")]);
    (server, device, march)
}

#[test]
fn a_period_is_in_the_firms_days_on_the_pages_and_the_command_line() {
    let (server, ..) = worked();
    let dana = Visitor::new(&server, "Dana", "viewer");
    dana.page(&format!("/reports?{MARCH}")).shows("Service J-1").lacks("J-2");
    dana.page("/reports?job=J-2").shows("Service J-2").lacks("J-1");
    dana.page("/reports").shows("No accepted report matches.");
    dana.page(&format!("/timesheets?{MARCH}")).shows("amara 20 min 1 h 35 min");
    dana.get("/reports?from=2026-04-02&to=2026-04-01").shows("which is before");

    let jobs_of = |arguments: &[&str], key: &str| -> Value {
        let listed: Vec<Value> = serde_json::from_str(&server.run(arguments)).unwrap();
        listed.into_iter().map(|it| it[key].clone()).collect()
    };
    assert_eq!(jobs_of(&["reports", "--json", "--from", "2026-04-01"], "job"), json!(["J-2"]));
    assert_eq!(
        jobs_of(&["reports", "--json", "--technician", "AMARA"], "job"),
        json!(["J-1", "J-2"])
    );
    assert_eq!(jobs_of(&["jobs", "--json", "--search", "j-2"], "number"), json!(["J-2"]));
    assert_eq!(jobs_of(&["jobs", "--json", "--stage", "open"], "number"), json!([]));
}

#[test]
fn a_download_has_the_tables_and_on_request_the_files() {
    let (server, ..) = worked();
    let dana = Visitor::new(&server, "Dana", "viewer");
    let open = |more| {
        zip::ZipArchive::new(Cursor::new(dana.page(&format!("/export?{MARCH}{more}")).bytes))
            .unwrap()
    };
    let mut tables = open("");
    let reports = read_to_string(tables.by_name("reports.csv").unwrap()).unwrap();
    assert!(reports.contains("J-1") && !reports.contains("J-2"));
    let hours = read_to_string(tables.by_name("timesheet.csv").unwrap()).unwrap();
    assert!(hours.contains(r#""amara","2026-03-31",0,20,95"#), "{hours}");
    assert_eq!(open("&files=yes").len(), tables.len() + 2);
}

#[test]
fn an_export_redoes_only_what_is_missing_or_has_changed() {
    let (server, device, march) = worked();
    server.run(&["export", "tables", "--no-files"]);
    assert!(server.path("tables/parts.csv").exists() && !server.path("tables/files").exists());

    let export = || server.run(&["export", "out", "--job", "J-1"]);
    assert!(export().starts_with("reports: 1 "));
    let entries =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let page =
        entries(server.path("out")).find(|it| it.extension() == Some("html".as_ref())).unwrap();
    let file = entries(entries(server.path("out/files")).next().unwrap()).next().unwrap();
    // Whatever is written again gets the present time in the place of this one.
    let mark = || {
        [&page, &file]
            .map(|path| fs::File::open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap())
    };
    let redone = || [&page, &file].map(|path| path.metadata().unwrap().mtime() != 0);

    mark();
    export();
    assert_eq!(redone(), [false, false]);

    let changes = json!({"version": 2, "reported_at": march["made_at"], "notes": "Put right"});
    let amendment = with(&march["payload"], changes);
    device.expect(&device.command("amend_report", &march["record_ref"], amendment), "accepted");
    export();
    assert_eq!(redone(), [true, false]);
    assert!(fs::read_to_string(&page).unwrap().contains("Put right"));

    fs::write(&file, "cut short").unwrap();
    export();
    assert_eq!(file.metadata().unwrap().len(), 3_000);
}

#[test]
fn the_customers_copy_is_opened_queued_and_stopped_and_a_report_is_returned() {
    let (server, _device, march) = worked();
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    let report = format!("/reports/{}", march["payload"]["report_id"].as_str().unwrap());
    dana.page(&format!("{report}/copy")).shows("Belt renewed").lacks("For the office alone");

    let send = |to| dana.post(&format!("{report}/copy"), &[("to", to)]);
    send("nobody").shows("not an email address");
    assert_eq!(send("owner@example.com").status, 303);
    let job = dana.page("/jobs/J-1");
    job.shows("To owner@example.com: no mail server is set at the office");
    dana.submit(&job.find_all(r#"action="([^"]*cancel)""#)[0], &[("back", "/jobs/J-1")])
        .lacks("Do not send");

    let returned =
        dana.submit(&format!("{report}/return"), &[("note", "Which belt?"), ("back", "/jobs/J-1")]);
    returned.shows("Returned to be amended: Which belt?");
}

#[test]
fn a_shortage_is_settled_a_van_is_counted_and_a_request_is_answered() {
    let (server, device, _) = worked();
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    dana.page("/stock").shows("Belt P-1 amara short -2");
    let review = dana.page("/review");
    review.shows("Review 1").shows("Used 3 of P-1, which left -2.");
    dana.submit(&review.find_all(r#"action="([^"]*discrepancies[^"]*)""#)[0], &[("", "")])
        .shows("Nothing is waiting.");
    let count = [("technician", "amara"), ("sku", "p-1"), ("quantity", "4"), ("action", "count")];
    dana.submit("/stock", &count).shows("amara now has 4 of P-1.");

    let wanted =
        json!({"part": {"sku": "P-1", "name": "Belt", "quantity": 2}, "note": "Running low"});
    device.expect(&device.command("request_part", uuid::Uuid::nil(), wanted), "accepted");
    let inbox = dana.page("/inbox");
    inbox.shows("Inbox 1").shows("2 × Belt P-1").shows("Running low");
    dana.submit(
        &inbox.find_all(r#"action="([^"]*part-requests[^"]*)""#)[0],
        &[("outcome", "supplied")],
    );
    assert_eq!(server.list("stock")[0]["quantity"], 6);
}

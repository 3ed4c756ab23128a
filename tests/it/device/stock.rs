//! Van stock and requests for parts, between the two command lines.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::{Field, TECHNICIAN, each};
use crate::support::device::Device;

/// The van has five belts and 12.5 m of pipe, and the terminal knows it.
fn stocked() -> Field {
    let field = Field::new();
    let Field { server, device, .. } = &field;
    let catalogue = "sku,name,unit\nBELT,Fan belt,\nPIPE,Copper pipe,m\nFUSE,Fuse,\n";
    fs::write(server.path("parts.csv"), catalogue).unwrap();
    server.run(&["import-parts", "parts.csv"]);
    server.run(&["set-stock", TECHNICIAN, "belt", "5"]);
    server.run(&["set-stock", TECHNICIAN, "PIPE", "12,5"]);
    device.run(&["sync"]);
    field
}

fn report_command(device: &Device, job: &str, parts: &Value) -> Command {
    let file = device.path("parts.json");
    fs::write(&file, json!({"outcome": "completed", "parts": parts}).to_string()).unwrap();
    device.command(&["report", job, "--file", file.to_str().unwrap()])
}

fn use_belts(device: &Device, job: &str, quantity: u32) {
    let parts = json!([{"sku": "belt", "name": "Fan belt", "quantity": quantity}]);
    assert!(report_command(device, job, &parts).output().unwrap().status.success());
}

/// The terminal's confirmed and waiting belts.
fn belts(device: &Device) -> Value {
    let line = device.list("stock").into_iter().find(|line| line["sku"] == "BELT").unwrap();
    json!([line["confirmed"], line["waiting"]])
}

fn said(mut command: Command) -> String {
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

#[test]
fn parts_wait_apart_from_the_servers_quantity_until_the_report_is_accepted() {
    let Field { server, device, link: _link } = stocked();
    use_belts(&device, "J-1", 2);
    assert_eq!(belts(&device), json!([5, 2]));
    assert_eq!(each(&server.list("stock"), "quantity"), [json!(5), json!(12.5)]);
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([3, 0]));
    assert_eq!(each(&server.list("stock"), "quantity"), [json!(3), json!(12.5)]);
    assert_eq!(each(&server.list("stock-moves"), "job"), [Value::Null, Value::Null, json!("J-1")]);

    server.run(&["revoke", TECHNICIAN]);
    device.command(&["sync"]).output().unwrap();
    assert_eq!(device.json(&["stock"]), json!([]));
}

#[test]
fn only_the_difference_waits_while_an_amendment_does() {
    let Field { server, device, link: _link } = stocked();
    let amend = |quantity: u32| {
        let parts = json!([{"sku": "BELT", "name": "Fan belt", "quantity": quantity}]);
        let output = report_command(&device, "J-1", &parts).arg("--amend").output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    use_belts(&device, "J-1", 2);
    amend(3);
    assert_eq!(belts(&device), json!([5, 3]));
    device.run(&["sync"]);
    amend(1);
    assert_eq!(belts(&device), json!([2, -2]));
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([4, 0]));
    assert_eq!(server.list("review").len(), 0);
}

#[test]
fn a_report_carried_in_a_bundle_takes_its_parts_once() {
    let Field { server, device, link: _link } = stocked();
    use_belts(&device, "J-1", 2);
    let bundle = device.path("work.bundle");
    device.run(&["bundle", bundle.to_str().unwrap()]);
    server.run(&["import-bundle", bundle.to_str().unwrap()]);
    assert_eq!(server.list("stock")[0]["quantity"], 3);
    assert_eq!(belts(&device), json!([5, 2]));
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([3, 0]));
}

#[test]
fn a_part_takes_the_catalogues_unit_and_no_other() {
    let Field { server, device, link: _link } = stocked();
    let in_feet = json!([{"sku": "PIPE", "name": "Pipe", "quantity": 6, "unit": "ft"}]);
    assert!(said(report_command(&device, "J-1", &in_feet)).contains("must be given in m"));
    let plain = json!([{"sku": "PIPE", "name": "Pipe", "quantity": 1.8}]);
    assert!(report_command(&device, "J-1", &plain).output().unwrap().status.success());
    device.run(&["sync"]);

    server.run(&["export", "out"]);
    let table = |name| fs::read_to_string(server.path("out").join(name)).unwrap();
    assert!(table("parts.csv").contains(r#""PIPE","Pipe",1.8,"m""#));
    assert!(table("stock.csv").contains(r#""north","PIPE","Copper pipe",10.7,"m""#));
    assert!(table("stock_moves.csv").contains(r#""north","PIPE","report",-1.8,10.7,"J-1""#));
}

#[test]
fn an_export_for_a_technician_with_no_van_keeps_nothing_of_an_earlier_ones_stock() {
    let Field { server, .. } = stocked();
    let stock = || fs::read_to_string(server.path("out/stock.csv")).unwrap();
    server.run(&["export", "out"]);
    assert!(stock().contains("PIPE"));

    server.run(&["invite", "--new", "walker"]);
    server.run(&["export", "out", "--technician", "walker"]);
    assert_eq!(stock().lines().count(), 1, "{}", stock());
}

#[test]
fn a_last_count_that_is_all_figures_is_not_taken_for_a_row_of_totals() {
    let Field { server, .. } = Field::new();
    fs::write(server.path("van.csv"), "sku,quantity\n1001,5\n1002,3\n,8\n").unwrap();
    server.run(&["import-stock", "van.csv", "--set", &format!("technician={TECHNICIAN}")]);
    assert_eq!(each(&server.list("stock"), "quantity"), [5, 3]);

    let nameless = format!("technician,sku,quantity\n{TECHNICIAN},1001,5\n,1002,4\n");
    fs::write(server.path("vans.csv"), nameless).unwrap();
    assert!(server.refusal(&["import-stock", "vans.csv"]).contains("line 3"));
}

#[test]
fn a_shortage_is_in_review_and_its_report_is_confirmed() {
    let Field { server, device, link: _link } = stocked();
    use_belts(&device, "J-1", 7);
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([-2, 0]));
    assert_eq!(server.list("reports").len(), 1);
    let review = server.list("review");
    assert_eq!(each(&review, "reason"), ["shortage"]);
    assert_eq!(review[0]["job"], "J-1");
    assert_eq!(review[0]["detail"], "Used 7 of BELT, which left -2.");

    let id = review[0]["id"].as_str().unwrap();
    assert!(server.refusal(&["review", "already-counted", id]).contains("after the last count"));
    server.run(&["review", "dismiss", id]);
    assert_eq!(server.list("review").len(), 0);
    assert_eq!(server.list("stock")[0]["quantity"], -2);
}

#[test]
fn the_office_is_told_what_is_wrong_with_a_count() {
    let Field { server, .. } = stocked();
    let cases = [
        (["set-stock", "nobody", "BELT", "1"], "no technician \"nobody\""),
        (["set-stock", TECHNICIAN, "BLET", "1"], "no SKU \"BLET\""),
        (["set-stock", TECHNICIAN, "BELT", "-1"], "less than zero"),
        (["set-stock", TECHNICIAN, "BELT", "1,000"], "could mean"),
        (["set-stock", TECHNICIAN, "BELT", "5012345678900"], "at most"),
        (["add-stock", TECHNICIAN, "BELT", "-6"], "a van that has 5"),
    ];
    for (arguments, cause) in cases {
        let message = said(server.command(&arguments));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(server.list("stock-moves").len(), 2);
}

#[test]
fn a_sheet_of_counts_is_entered_whole_or_not_at_all() {
    let Field { server, .. } = stocked();
    let sheet = "Engineer;Part number;Qty\nNorth;belt;4\nnorth;FUSE;0\nnorth;BELT;2\n\
                 nroth;BELT;1\nnorth;BLET;1\nnorth;PIPE;\nnorth;PIPE;-1\n";
    fs::write(server.path("vans.csv"), sheet).unwrap();
    let refusal = server.refusal(&["import-stock", "vans.csv"]);
    for cause in ["earlier row", "\"nroth\"", "\"BLET\"", "write 0 for none", "less than zero"] {
        assert!(refusal.contains(cause), "{refusal}");
    }
    let quantities = || json!(each(&server.list("stock"), "quantity"));
    server.run(&["import-stock", "vans.csv", "--skip-bad-rows", "--dry-run"]);
    assert_eq!(quantities(), json!([5, 12.5]));

    let summary = server.run(&["import-stock", "vans.csv", "--skip-bad-rows"]);
    assert!(summary.contains("1 new, 1 updated"), "{summary}");
    assert_eq!(quantities(), json!([4, 0, 12.5]));
}

#[test]
fn a_restore_names_the_counts_that_it_loses_and_takes_returning_parts_once() {
    let Field { mut server, device, link: _link } = stocked();
    use_belts(&device, "J-1", 1);
    device.run(&["sync"]);
    server.run(&["backup", "yesterday.db"]);
    use_belts(&device, "J-2", 2);
    server.run(&["set-stock", TECHNICIAN, "FUSE", "9"]);
    device.run(&["sync"]);

    server.stop();
    assert!(server.refusal(&["restore", "yesterday.db"]).contains("1 (north FUSE)"));
    server.run(&["restore", "yesterday.db", "--yes"]);
    assert_eq!(server.list("stock")[0]["quantity"], 4);
    server.restart();
    device.run(&["sync", "--timeout", "60"]);
    assert_eq!(belts(&device), json!([2, 0]));
    assert_eq!(each(&device.list("stock"), "sku"), ["PIPE", "BELT"]);
    assert_eq!(server.list("review").len(), 0);
}

#[test]
fn merging_two_technicians_adds_their_vans() {
    let Field { server, device, link: _link } = stocked();
    server.run(&["invite", "n. orth", "--new"]);
    server.run(&["set-stock", "n. orth", "BELT", "2"]);
    server.run(&["set-stock", "n. orth", "FUSE", "4"]);
    server.run(&["merge-technicians", TECHNICIAN, "n. orth"]);
    device.run(&["sync"]);
    assert_eq!(each(&device.list("stock"), "confirmed"), [json!(12.5), json!(7), json!(4)]);
}

#[test]
fn a_requested_part_reaches_the_van_when_the_office_supplies_it() {
    let Field { server, device, link: _link } = stocked();
    assert!(said(device.command(&["request-part", "BLET", "3"])).contains("--unlisted"));
    device.run(&["request-part", "belt", "3", "--note", "By Friday"]);
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([5, 0]));
    let requests = server.list("part-requests");
    assert_eq!(each(&requests, "note"), ["By Friday"]);

    let id = requests[0]["id"].as_str().unwrap();
    server.run(&["supply-part", id, "--note", "In your locker"]);
    assert!(server.refusal(&["supply-part", id]).contains("supplied already"));
    device.run(&["sync"]);
    assert_eq!(belts(&device), json!([8, 0]));
    let answered = &device.json(&["stock", "--requests"])[0];
    assert_eq!(answered["outcome"], "supplied");
    assert_eq!(answered["answer"], "In your locker");
}

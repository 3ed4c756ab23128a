//! A large import beside other readers and writers, and one that is killed.

use std::process::Stdio;

use jobsheet::common::Now;

use super::{Office, assert_says};
use crate::support::cases;
use crate::support::device::{Running, eventually};

/// Enough for several turns, even in an optimised build.
fn jobs() -> i64 {
    cases(32_000).cast_signed()
}

fn write_sheet(office: &Office, last_row: &str) {
    let row = |n| format!("J-{n},Service,tech{},Customer {}\n", n % 7, n % 900);
    let rows: String = (1..jobs()).map(row).collect();
    let sheet = format!("number,title,technician,customer\n{rows}{last_row}\n");
    std::fs::write(office.server.path("large.csv"), sheet).unwrap();
}

#[test]
fn a_writer_gets_in_during_an_import_and_a_killed_import_is_completed_by_the_next() {
    let office = Office::new();
    let mut db = office.server.database();
    let count = |db: &mut jobsheet::server::Database, table: &str| -> i64 {
        let sql = format!("SELECT count(*) FROM {table}");
        db.connection().query_row(&sql, [], |row| row.get(0)).unwrap()
    };
    write_sheet(&office, ",Numberless,tech0,");
    office.server.refusal(&["import-jobs", "large.csv"]);
    assert_eq!([count(&mut db, "jobs"), count(&mut db, "technicians")], [0, 0]);

    write_sheet(&office, "J-0,Service,tech0,Customer 0");
    let mut command = office.server.command(&["import-jobs", "large.csv"]);
    let import = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    eventually("the first turn", || (count(&mut db, "jobs") > 0).then_some(()));
    db.cancel(&Now::read(), "J-1").unwrap();
    drop(import);
    let done = count(&mut db, "jobs");
    assert!(done < jobs(), "the writer had to wait for the whole import");

    let said = office.server.run(&["import-jobs", "large.csv"]);
    assert_says(&said, &format!("{} new, 0 updated, {done} unchanged", jobs() - done));
    let tables = ["jobs", "assignments", "orders", "contacts"];
    assert_eq!(tables.map(|table| count(&mut db, table)), [jobs(), jobs(), jobs(), 900]);
}

#[test]
fn dry_runs_and_listings_need_no_write_lock() {
    let office = Office::new();
    office.import("jobs.csv", "number,title,technician\nJ-1,Service,amara\n");
    std::fs::write(office.server.path("parts.csv"), "sku,name\nP-1,Belt\n").unwrap();
    let mut db = office.server.database();
    db.connection().execute_batch("BEGIN IMMEDIATE").unwrap();

    let sheet = "number,title,technician\nJ-1,Repair,ben\nJ-2,Service,ben\n";
    assert_says(&office.import_with("jobs.csv", sheet, &["--dry-run"]), "1 new, 1 updated");
    assert_says(&office.server.run(&["import-parts", "parts.csv", "--dry-run"]), "1 new");
    assert_eq!(office.server.list("jobs").len(), 1);
}

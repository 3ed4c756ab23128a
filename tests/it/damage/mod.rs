//! A damaged store gives up all that can be read, names the rest, and carries on.

mod commands;
mod every_page;
mod photos;
mod upgrade;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::device::{Device, photo};
use crate::support::office::Server;

const PAGE: usize = 4096;
const DATABASE: &str = "data/store/store.db";
const REPORTS: usize = 20;

fn job(report: usize) -> String {
    format!("J-{report}")
}

/// A few reports share a page, and every seventh is too long for one.
fn notes(report: usize) -> String {
    format!("report {report}:{}", " checked.".repeat(if report % 7 == 3 { 700 } else { 90 }))
}

fn photo_of(report: usize) -> Option<Vec<u8>> {
    report.is_multiple_of(5).then(|| photo(report as u64, 9000))
}

/// A terminal with an unsent report on each of J-0 to J-19, and nothing on J-20.
fn with_unsent_reports() -> (Server, Device) {
    let server = Server::start();
    let numbers = Vec::from_iter((0..=REPORTS).map(job));
    server.add_jobs("amara", &Vec::from_iter(numbers.iter().map(String::as_str)));
    let device = Device::enrolled(&server, server.url(), "amara");
    for report in 0..REPORTS {
        device.report(&job(report), &notes(report), photo_of(report).as_deref().as_slice());
    }
    (server, device)
}

/// What one page of the store holds.
#[derive(Debug)]
struct Page {
    number: usize,
    table: String,
    /// `internal`, `leaf` or `overflow`.
    kind: String,
    cells: usize,
}

impl Page {
    fn bytes(&self) -> Range<usize> {
        (self.number - 1) * PAGE..self.number * PAGE
    }
}

/// Every page of the file, those of no table included.
fn pages(device: &Device) -> Vec<Page> {
    let mut store = device.unlock().open().unwrap();
    let sql = "WITH numbers(number) AS (
                   SELECT 1 UNION ALL SELECT number + 1 FROM numbers, pragma_page_count
                   WHERE number < page_count),
               used AS MATERIALIZED (SELECT * FROM dbstat)
               SELECT number, coalesce(name, '') AS name, coalesce(pagetype, '') AS kind,
                      coalesce(ncell, 0) AS cells
               FROM numbers LEFT JOIN used ON pageno = number ORDER BY number";
    let read = |row: &rusqlite::Row<'_>| {
        Ok(Page {
            number: row.get("number")?,
            table: row.get("name")?,
            kind: row.get("kind")?,
            cells: row.get("cells")?,
        })
    };
    jobsheet::db::rows(store.connection(), sql, (), read).unwrap()
}

fn find_page(device: &Device, table: &str, kind: &str) -> Page {
    let is_wanted = |page: &Page| page.table == table && page.kind == kind;
    pages(device).into_iter().find(is_wanted).unwrap()
}

/// Changes a file in place, as a failing disk would.
fn harm(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

/// Writes over part of the store, which no mending can undo.
fn wipe(device: &Device, range: Range<usize>) {
    harm(&device.path(DATABASE), |bytes| bytes[range].fill(0xff));
}

fn damaged_copy(device: &Device) -> PathBuf {
    device.path("data/store/damaged-1.db")
}

fn jobs_reported(server: &Server) -> BTreeSet<String> {
    server.list("reports").iter().map(|it| it["job"].as_str().unwrap().into()).collect()
}

fn losses(device: &Device) -> Vec<Value> {
    device.list("outbox").into_iter().filter(|item| item["phase"] == "unreadable").collect()
}

//! What happens to codes, tokens, uploads and old jobs as time passes.

use std::time::Duration;

use jobsheet::common::{FileId, JobRef, Moment, Now, Time};
use jobsheet::protocol::{ProblemCode, SyncReply};
use jobsheet::server::Database;
use jobsheet::work::ImportedJob;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::conformance::device::{Device, new_id, photo, words};

const DAY: Duration = Duration::from_secs(24 * 3600);

fn day(number: u32) -> Now {
    let wall = Time::from_millis(1_800_000_000_000) + number * DAY;
    Now::new(Moment { wall, ..Moment::default() }, Uuid::new_v4().as_u128())
}

/// Database in memory with one job, and a device that enrolled on day 0.
struct Bench {
    db: Database,
    device: Device,
    job: JobRef,
}

impl Bench {
    fn new() -> Self {
        let mut db = Database::in_memory(&day(0)).unwrap();
        let order = ImportedJob {
            number: "J-1".into(),
            title: "Service".into(),
            technicians: Some(vec!["amara".into()]),
            ..ImportedJob::default()
        };
        db.import_jobs(&day(0), &[order]).unwrap();
        let mut bench =
            Self { job: db.jobs().unwrap()[0].id, db, device: Device::new("", "amara") };
        bench.enrol(0, 0).unwrap();
        bench
    }

    fn enrol(&mut self, invited: u32, presented: u32) -> Result<(), ProblemCode> {
        let code = self.db.invite(&day(invited), "amara", DAY).unwrap();
        let request = serde_json::from_value(self.device.enrolment(&code.0)).unwrap();
        self.db.enrol(&day(presented), &request).map(drop).map_err(|problem| problem.code)
    }

    fn sync(&mut self, on: u32, mut request: Value) -> Result<SyncReply, ProblemCode> {
        request["limit"] = json!(100);
        let request = serde_json::from_str(&request.to_string()).unwrap();
        self.db.sync(&day(on), &self.device.token, request).map_err(|problem| problem.code)
    }

    fn upload(&mut self, on: u32, bytes: &[u8]) -> Result<FileId, ProblemCode> {
        let (id, token) = (new_id(), &self.device.token);
        self.db
            .create_upload(&day(on), token, id, bytes.len() as u64)
            .map_err(|problem| problem.code)?;
        self.db.append_upload(&day(on), token, id, 0, bytes).unwrap();
        Ok(id)
    }

    fn attach(&mut self, on: u32, id: FileId, bytes: &[u8]) -> String {
        let command = self.device.attach(self.job, id, bytes);
        words(&self.sync(on, json!({"commands": [command]})).unwrap().receipts[0].verdict)
    }

    fn count(&mut self, table: &str) -> i64 {
        let sql = format!("SELECT count(*) FROM {table}");
        self.db.connection().query_row(&sql, [], |row| row.get(0)).unwrap()
    }
}

#[test]
fn a_code_expires() {
    assert_eq!(Bench::new().enrol(1, 2), Err(ProblemCode::BadCode));
}

#[test]
fn a_token_expires_only_after_ninety_days_without_use() {
    let mut bench = Bench::new();
    for on in [89, 178] {
        bench.sync(on, json!({})).unwrap();
    }
    assert_eq!(bench.sync(269, json!({})), Err(ProblemCode::SignedOut));
    bench.enrol(269, 269).unwrap();
    bench.sync(269, json!({})).unwrap();
}

#[test]
fn the_sweep_frees_old_orphans_and_nothing_else() {
    let (mut bench, bytes) = (Bench::new(), photo(100));
    let [attached, orphan, recent] = [0, 0, 2].map(|on| bench.upload(on, &bytes).unwrap());
    assert_eq!(bench.attach(2, attached, &bytes), "accepted");
    while bench.db.sweep(&day(8)).unwrap() {}
    assert_eq!((bench.count("uploads"), bench.count("chunks")), (2, 2));
    let verdicts = [orphan, recent].map(|id| bench.attach(8, id, &bytes));
    assert_eq!(verdicts, ["not_yet upload", "accepted"]);
    bench.db.read_file(attached, &mut Vec::new()).unwrap();
}

#[test]
fn a_device_that_has_used_its_storage_has_it_again_a_week_later() {
    let (mut bench, bytes) = (Bench::new(), vec![0; 600_000]);
    bench.db.configure(&day(0), |settings| settings.device_storage_mb = 1).unwrap();
    let outcomes = [0, 6, 8].map(|on| bench.upload(on, &bytes).err());
    assert_eq!(outcomes, [None, Some(ProblemCode::StorageFull), None]);
}

#[test]
fn a_job_finished_long_ago_is_sent_only_to_a_device_that_may_hold_it() {
    let mut bench = Bench::new();
    let cursor = bench.sync(0, json!({})).unwrap().cursor;
    bench.db.cancel(&day(1), "J-1").unwrap();
    assert_eq!(bench.sync(30, json!({})).unwrap().changes.jobs.len(), 1);
    assert_eq!(bench.sync(40, json!({})).unwrap().changes.jobs, []);
    assert_eq!(bench.sync(40, json!({"cursor": cursor})).unwrap().changes.jobs.len(), 1);
}

#[test]
fn an_idle_poll_keeps_its_cursor_and_adds_nothing_to_the_history() {
    let mut bench = Bench::new();
    let (cursor, history) = (bench.sync(0, json!({})).unwrap().cursor, bench.count("history"));
    assert_eq!(bench.sync(1, json!({"cursor": cursor})).unwrap().cursor, cursor);
    assert_eq!(bench.count("history"), history);
}

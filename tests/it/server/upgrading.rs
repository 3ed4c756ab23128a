//! A server's data of format 1: as a backup, and when its upgrade is killed midway.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use jobsheet::common::{Digest, FileId};
use rusqlite::{Connection, params};
use serde_json::json;

use crate::conformance::device::new_id;
use crate::support::cases;
use crate::support::damage::{files_under, flip_bit_in};
use crate::support::device::{Running, eventually, photo};
use crate::support::office::Server;

const EXTRA_JOBS: u64 = 30_000;
const EXTRA_FILES: u64 = 40;
const FILE_BYTES: usize = 200_000;

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/server.db")
}

/// Copies the sample, and adds so much to it that an upgrade can be caught half-way.
fn large_sample(to: &Path) -> Vec<(FileId, Vec<u8>)> {
    fs::copy(sample(), to).unwrap();
    let mut db = Connection::open(to).unwrap();
    let tx = db.transaction().unwrap();
    let sql = "WITH RECURSIVE counter (i) AS (VALUES (1) UNION SELECT i + 1 FROM counter LIMIT ?)
               INSERT INTO jobs (ref, number, technician, status, changed_by_office, revision, title,
                   address, asset, priority, description)
               SELECT printf('00000000-0000-4000-8000-%012d', i), 'X-' || i, 1, 'scheduled', 0, '0',
                   'Service', '', '', '', hex(zeroblob(100))
               FROM counter";
    tx.execute(sql, [cases(EXTRA_JOBS)]).unwrap();
    let files =
        Vec::from_iter((0..EXTRA_FILES).map(|seed| (new_id::<FileId>(), photo(seed, FILE_BYTES))));
    for (id, bytes) in &files {
        let sha256 = Digest::of(bytes);
        let file = json!({"id": id, "name": "site.jpg", "bytes": FILE_BYTES, "sha256": sha256, "media_type": "image/jpeg"});
        let sql = "INSERT INTO uploads
                       (id, technician, device, length, received, hasher, touched_at, file, attached)
                   VALUES (?1, 1, 1, ?2, ?2, x'', 0, ?3, 1)";
        tx.execute(sql, params![id.to_string(), FILE_BYTES, file.to_string()]).unwrap();
        let sql = "INSERT INTO chunks (upload, start, bytes) VALUES (last_insert_rowid(), 0, ?)";
        tx.execute(sql, [bytes]).unwrap();
    }
    tx.commit().unwrap();
    files
}

fn format_of(database: &Path) -> u32 {
    let db = Connection::open(database).unwrap();
    db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn an_upgrade_that_is_killed_again_and_again_loses_nothing() {
    let server = Server::stopped(&[]);
    fs::create_dir(server.data_dir()).unwrap();
    let database = server.data_dir().join("server.db");
    let files = large_sample(&database);
    let kill_when = |what: &str, has_happened: &dyn Fn() -> bool| {
        let mut command = server.command(&["run", "--listen", "127.0.0.1:0"]);
        let _run = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually(what, || has_happened().then_some(()));
    };

    let log = server.data_dir().join("server.db-wal");
    kill_when("the migration", &|| log.metadata().is_ok_and(|log| log.len() > 0));
    assert!([1, 2].contains(&format_of(&database)));
    for moved in [1, 12, 25] {
        kill_when("moved files", &|| files_under(&server.data_dir().join("files")).len() >= moved);
    }

    let db = server.database();
    for (id, bytes) in &files {
        let mut read = Vec::new();
        db.read_file(*id, &mut read).unwrap();
        assert!(read == *bytes, "file {id} has changed");
    }
    assert_eq!(db.jobs().unwrap().len() as u64, cases(EXTRA_JOBS) + 6);
    assert_eq!((db.reports().unwrap().len(), db.review().unwrap().len()), (1, 2));
    drop(db);
    server.run(&["check"]);
    assert_eq!(format_of(&database), 2);
    let held_in_rows = "SELECT coalesce(sum(length(bytes)), 0) FROM chunks";
    let left: usize =
        Connection::open(&database).unwrap().query_row(held_in_rows, [], |row| row.get(0)).unwrap();
    assert!(left < 4 * FILE_BYTES, "{left} bytes of files are still in the database");
}

#[test]
fn a_backup_of_format_1_is_restored_whole_unless_a_file_in_it_is_damaged() {
    let server = Server::stopped(&[]);
    let files = large_sample(&server.path("damaged.db"));
    flip_bit_in(&server.path("damaged.db"), &files[3].1[1_000..1_016]);
    assert!(server.refusal(&["restore", "damaged.db", "--yes"]).contains("damaged or missing: 1"));

    server.run(&["restore", sample().to_str().unwrap(), "--yes"]);
    let lengths = ["jobs", "reports", "review"].map(|list| server.list(list).len());
    assert_eq!(lengths, [6, 1, 2]);
    server.run(&["check"]);
}

//! Photos in two steps: a viewing copy with the report, and the original behind it.

use std::fs;
use std::time::Duration;

use jobsheet::common::{Digest, Now};
use jobsheet::device::sync::{Answer, Request, Syncer};
use jobsheet::netem::{Profile, Signal};
use serde_json::{Value, json};

use super::{Field, each};
use crate::support::damage::files_under;
use crate::support::device::{eventually, photo};
use crate::support::gateway;
use crate::support::photos::{camera_photo, grainy_jpeg};

impl Field {
    /// Syncs all but the originals, which the server then seems not to take.
    fn sync_without_originals(&self) {
        self.hide_capability("attach_original");
        self.device.exits(4, &["sync"]);
        self.link.set_upstream(self.server.address()).unwrap();
    }

    /// From now on the server seems to lack a kind of work, or a feature.
    fn hide_capability(&self, name: &'static str) {
        let hide = move |reply: &mut Value| {
            for list in ["/capabilities/command_types", "/capabilities/features"] {
                if let Some(Value::Array(names)) = reply.pointer_mut(list) {
                    names.retain(|other| other != name);
                }
            }
        };
        self.link.set_upstream(gateway::start(self.server.address(), &[], hide)).unwrap();
        // A store keeps what it last heard until a sync tells it otherwise.
        let sql = "UPDATE link SET capabilities = replace(capabilities, json_quote(?), '\"gone\"')";
        self.device.unlock().open().unwrap().connection().execute(sql, [name]).unwrap();
    }

    /// The files of the first report, as the office lists them.
    fn office_files(&self) -> Vec<Value> {
        serde_json::from_value(self.server.list("reports")[0]["files"].clone()).unwrap()
    }

    /// The name and bytes of each file in the office's export.
    fn exported_files(&self) -> Vec<(String, Vec<u8>)> {
        self.server.run(&["export", "out"]);
        let read = |path: std::path::PathBuf| {
            (path.file_name().unwrap().to_str().unwrap().into(), fs::read(&path).unwrap())
        };
        files_under(&self.server.path("out/files")).into_iter().map(read).collect()
    }

    fn printed_page(&self) -> String {
        let mut files = files_under(&self.server.path("out")).into_iter();
        let page = files.find(|path| path.extension().is_some_and(|it| it == "html"));
        fs::read_to_string(page.unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_office_holds(&self, original: &[u8]) {
        assert_eq!(each(&self.office_files(), "original"), ["held"]);
        assert!(self.exported_files() == [("1-0.jpg".into(), original.into())]);
    }

    fn run_sql(&self, sql: &str) {
        self.device.unlock().open().unwrap().connection().execute_batch(sql).unwrap();
    }

    fn age_past_retention(&self) {
        let span = 40 * 24 * 3600 * 1000_i64;
        self.run_sql(&format!(
            "UPDATE outbox SET server_time = server_time - {span}, answered_at = answered_at - {span};
             UPDATE link SET expired_to = 0;"
        ));
    }

    fn count(&self, rows: &str) -> u64 {
        let mut store = self.device.unlock().open().unwrap();
        let sql = format!("SELECT count(*) FROM {rows}");
        store.connection().query_row(&sql, (), |row| row.get(0)).unwrap()
    }

    /// Stops a sync on a slow link once part of a coded original is up.
    fn stop_in_mid_original(&self) {
        self.link.set_profile(Profile::limited(0, 400, 10_000));
        let syncing = self.device.spawn(&["sync", "--timeout", "60"]);
        let begun = "files WHERE coding = 'lepton' AND sent > 0 AND sent < bytes";
        eventually("part of an original", || (self.count(begun) > 0).then_some(()));
        drop(syncing);
        // What the link still holds could be the rest of the file.
        self.link.set_signal(Signal::Down).unwrap();
        self.link.set_profile(Profile::CLEAR);
        self.link.set_signal(Signal::Up).unwrap();
    }
}

#[test]
fn a_report_is_accepted_ahead_of_its_original_and_both_ends_say_so() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();

    // This is all that the office ever has, if the terminal is now lost.
    let file = &field.office_files()[0];
    assert_eq!(file["original"], "waiting");
    assert_eq!(file["sha256"], json!(Digest::of(&original)));
    assert_eq!(file["bytes"], original.len());
    assert!(field.server.run(&["reports"]).contains("1 (1 original to come)"));
    let exported = field.exported_files();
    assert_eq!(exported[0].0, "1-0.viewing-copy.jpg");
    assert_eq!(json!(Digest::of(&exported[0].1)), file["viewing_copy"]["sha256"]);
    assert!(field.printed_page().contains("The original has not reached the office"));

    assert_eq!(field.device.outbox("command_type"), ["attach_original"]);
    assert_eq!(field.device.json(&["status"])["work"]["originals"], 1);
    field.device.run(&["export", "saved"]);
    assert!(fs::read(field.device.path("saved/1-0.jpg")).unwrap() == original);

    field.device.run(&["sync"]);
    field.assert_office_holds(&original);
    assert!(!field.printed_page().contains("has not reached"));
    assert_eq!(field.count("chunks WHERE file NOT IN (SELECT id FROM files)"), 0);
}

#[test]
fn an_original_crosses_the_link_recompressed_and_resumes_after_a_kill() {
    let mut field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();
    let store = field.device.unlock().open().unwrap();
    let transfer = store.outbox().unwrap()[0].transfer.unwrap();
    assert!(transfer.bytes < original.len() as u64 * 9 / 10, "{transfer:?}");

    field.server.restart();
    field.link.set_signal(Signal::Down).unwrap();
    field.link.set_signal(Signal::Up).unwrap();
    field.link.take_counters();
    field.device.run(&["sync"]);
    let overhead = 8_000;
    let sent = field.link.counters().bytes_up;
    assert!(sent < transfer.bytes - transfer.bytes_sent + overhead, "{sent} after {transfer:?}");
    field.assert_office_holds(&original);
}

#[test]
fn a_coding_that_does_not_decode_to_the_original_is_followed_by_the_plain_file() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();
    field.run_sql(
        "UPDATE chunks SET bytes = zeroblob(length(bytes))
         WHERE file IN (SELECT coded_file FROM files)",
    );
    field.device.run(&["sync", "--timeout", "60"]);
    field.assert_office_holds(&original);
}

#[test]
fn a_jpeg_that_lepton_refuses_goes_plain() {
    let field = Field::new();
    // Lepton takes no picture with a side this long.
    let original = grainy_jpeg(10_008, 24);
    field.device.report("J-1", "", &[&original]);
    assert!(field.device.outbox("command_type").contains(&json!("attach_original")));
    field.device.run(&["sync"]);
    assert!(field.link.counters().bytes_up > original.len() as u64);
    field.assert_office_holds(&original);
}

#[test]
fn a_server_that_stops_taking_lepton_gets_the_plain_file() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();
    field.hide_capability("lepton");
    // After a failure a sync goes first, so the rest of the coding cannot overtake the news.
    field.run_sql("UPDATE link SET trouble = 'server_down'");
    field.link.take_counters();
    field.device.run(&["sync", "--timeout", "60"]);
    assert!(field.link.counters().bytes_up > original.len() as u64);
    field.assert_office_holds(&original);
}

#[test]
fn a_late_reply_about_a_dropped_coding_is_not_taken_for_the_plain_file() {
    let field = Field::new();
    field.device.report("J-1", "", &[&camera_photo(1)]);
    field.stop_in_mid_original();
    let mut store = field.device.unlock().open().unwrap();
    let mut syncer = Syncer::start(&mut store, Duration::from_secs(30), &Now::read()).unwrap();
    let mut calls = syncer.next(&mut store, &Now::read()).unwrap().calls.into_iter();
    let located = calls.find_map(|call| match call.request {
        Request::Locate { upload } => Some((call.lane, Answer::Uploaded { upload, offset: 1 })),
        _ => None,
    });

    field.run_sql(
        "UPDATE files SET coding = 'due', coded_file = NULL, bytes = info ->> 'bytes',
                          upload = NULL, sent = 0
         WHERE coding = 'lepton'",
    );
    let (lane, answer) = located.unwrap();
    syncer.finish(&mut store, lane, Ok(answer), &Now::read()).unwrap();
    assert_eq!(field.count("files WHERE coding = 'due' AND upload IS NULL AND sent = 0"), 1);
}

#[test]
fn small_files_documents_and_broken_pictures_go_as_they_are() {
    let field = Field::new();
    let small = grainy_jpeg(64, 64);
    let document = [&b"%PDF-1.7"[..], &photo(1, 300_000)].concat();
    let heic = [&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], &photo(2, 300_000)].concat();
    field.device.report("J-1", "", &[&small, &document, &heic, &photo(3, 300_000)]);
    assert!(!field.device.outbox("command_type").contains(&json!("attach_original")));
    field.device.run(&["sync"]);
    assert_eq!(each(&field.office_files(), "original"), ["held"; 4]);
}

#[test]
fn an_older_server_and_an_office_that_wants_originals_first_get_the_photo_itself() {
    let older = Field::new();
    older.hide_capability("attach_original");
    let strict = Field::new();
    strict.server.run(&["settings", "--originals-first", "true"]);
    for field in [older, strict] {
        let original = camera_photo(1);
        field.device.run(&["sync"]);
        field.device.report("J-1", "", &[&original]);
        assert_eq!(field.device.outbox("command_type"), ["attach_file", "submit_report"]);
        field.device.run(&["sync"]);
        field.assert_office_holds(&original);
    }
}

#[test]
fn a_queued_report_waits_for_its_original_once_the_office_wants_those_first() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.server.run(&["settings", "--originals-first"]);
    field.stop_in_mid_original();
    assert_eq!(field.server.list("reports").len(), 0);
    field.device.run(&["sync"]);
    field.assert_office_holds(&original);
}

#[test]
fn an_original_is_held_up_while_the_server_does_not_take_it() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.sync_without_originals();
    assert_eq!(field.device.outbox("phase"), ["blocked"]);
    field.device.run(&["sync"]);
    field.assert_office_holds(&original);
}

#[test]
fn the_original_of_a_withdrawn_conflict_still_goes_since_the_office_may_accept_it() {
    let field = Field::new();
    let original = camera_photo(1);
    let report = field.device.report("J-1", "", &[&original]);
    field.server.run(&["cancel", "J-1"]);
    field.sync_without_originals();
    assert_eq!(field.server.list("review")[0]["files"][0]["original"], "waiting");
    field.device.run(&["withdraw", &report]);
    field.device.run(&["sync"]);
    field.server.run(&["review", "file", &report, "1", "evidence.jpg"]);
    assert!(fs::read(field.server.path("evidence.jpg")).unwrap() == original);
    field.server.run(&["review", "accept", &report]);
    field.assert_office_holds(&original);
}

#[test]
fn a_correction_that_drops_a_photo_drops_its_original_and_retention_clears_both() {
    let field = Field::new();
    field.device.report("J-1", "", &[&camera_photo(1)]);
    field.server.import("number,title,technician,description\nJ-1,Boiler,north,Replace it\n");
    field.sync_without_originals();
    let kept = camera_photo(2);
    field.device.report("J-1", "", &[&kept]);
    field.device.run(&["sync"]);
    field.assert_office_holds(&kept);
    assert_eq!(field.count("outbox WHERE kind = 'attach_original' AND resolution NOT NULL"), 1);

    field.age_past_retention();
    field.device.run(&["sync"]);
    assert_eq!([field.count("outbox"), field.count("chunks")], [0, 0]);
}

#[test]
fn retention_keeps_a_report_for_as_long_as_its_original_is_unconfirmed() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.sync_without_originals();
    field.age_past_retention();
    field.sync_without_originals();
    assert_eq!(field.count("outbox"), 3);
    field.device.run(&["sync"]);
    field.assert_office_holds(&original);
}

#[test]
fn a_bundle_carries_the_original_even_when_half_of_it_went_over_the_link() {
    let field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();
    field.device.run(&["bundle", "work.bundle"]);
    field.server.run(&["import-bundle", field.device.path("work.bundle").to_str().unwrap()]);
    field.assert_office_holds(&original);
    field.device.run(&["sync"]);
    field.assert_office_holds(&original);
}

#[test]
fn a_restore_gets_the_original_again_and_a_backup_keeps_it() {
    let mut field = Field::new();
    let original = camera_photo(1);
    field.device.report("J-1", "", &[&original]);
    field.stop_in_mid_original();
    field.server.run(&["backup", "before.db"]);
    field.device.run(&["sync"]);
    field.server.run(&["backup", "after.db"]);

    field.server.stop();
    field.server.run(&["restore", "before.db"]);
    assert_eq!(each(&field.office_files(), "original"), ["waiting"]);
    field.server.restart();
    field.device.run(&["sync", "--timeout", "60"]);
    field.assert_office_holds(&original);

    field.server.stop();
    field.server.run(&["restore", "after.db"]);
    field.server.run(&["check"]);
    field.assert_office_holds(&original);
}

#[test]
fn captions_reach_the_offices_json_its_tables_and_the_printed_page() {
    let field = Field::new();
    queue_with_captions(&field, json!({"0.jpg": " =Nameplate <b>\nleft side "})).unwrap();
    field.device.run(&["export", "saved"]);
    let text = fs::read_to_string(field.device.path("saved/work.txt")).unwrap();
    assert!(text.contains("Caption: =Nameplate <b> left side"), "{text}");
    field.device.run(&["sync"]);

    let captions = each(&field.office_files(), "caption");
    assert_eq!(captions, [json!("=Nameplate <b> left side"), Value::Null]);
    field.exported_files();
    assert!(field.printed_page().contains("=Nameplate &lt;b&gt; left side"));
    let table = fs::read_to_string(field.server.path("out/files.csv")).unwrap();
    assert!(table.contains(r#""0.jpg","'=Nameplate <b> left side","held""#), "{table}");
}

#[test]
fn a_caption_that_cannot_be_used_is_refused_and_leaves_nothing_behind() {
    let field = Field::new();
    let unknown = queue_with_captions(&field, json!({"2.jpg": "Gauge"})).unwrap_err();
    assert!(unknown.contains("a caption for 2.jpg, which is not attached"), "{unknown}");
    let long = queue_with_captions(&field, json!({"0.jpg": "x".repeat(501)})).unwrap_err();
    assert!(long.contains("caption is longer than 500 characters"), "{long}");
    assert_eq!(field.count("chunks"), 0);
}

#[test]
fn a_server_that_shows_no_captions_gets_them_in_the_notes() {
    let field = Field::new();
    field.hide_capability("captions");
    queue_with_captions(&field, json!({"1.jpg": "Gauge"})).unwrap();
    field.device.run(&["sync"]);
    assert_eq!(field.server.list("reports")[0]["notes"], "Done\n1.jpg: Gauge");
}

/// Queues a report with the photos `0.jpg` and `1.jpg`, or gives the message that refuses it.
fn queue_with_captions(field: &Field, captions: Value) -> Result<(), String> {
    let arguments = field.device.report_arguments("J-1", "", &[&camera_photo(1), &photo(2, 900)]);
    let report = json!({"outcome": "completed", "notes": "Done", "captions": captions});
    fs::write(field.device.path("report.json"), report.to_string()).unwrap();
    let output = field.device.command(&[]).args(arguments).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

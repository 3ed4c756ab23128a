//! Reports as tables, pages and files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::os::unix::fs::MetadataExt;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::PngEncoder;
use image::{ImageEncoder, RgbImage};
use jiff::tz::TimeZone;
use jobsheet::common::{Digest, FileId, FileInfo, MediaType, Time};
use jobsheet::formats::{Export, ExportError};
use jobsheet::forms::Form;
use jobsheet::work::FiledReport;
use serde_json::{Value, json};
use tempfile::TempDir;
use uuid::Uuid;

use crate::forms::form;
use crate::forms::pictures::cameras_exif;

const STEM: &str = "___J_1-000000000007";

/// Exports one report, whose every text is trouble, and gives the photo that it had.
fn export() -> (TempDir, Vec<u8>) {
    let form = form(
        "## survey
        | type | name | label
        | decimal | celsius | Flow
        | text | notes | Remarks
        | begin repeat | units | Unit
        | image | plate | Plate
        | end repeat",
    );
    let mut photo = Cursor::new(Vec::new());
    let mut encoder = PngEncoder::new(&mut photo);
    encoder.set_exif_metadata(cameras_exif()).unwrap();
    RgbImage::new(10, 1500).write_with_encoder(encoder).unwrap();
    let (photo, id) = (photo.into_inner(), FileId(Uuid::from_u128(1)));
    let report = json!({
        "report_id": Uuid::from_u128(7), "form": form.id, "outcome": "completed", "files": [id],
        "answers": {"celsius": -4.5, "notes": "-2+3", "units": [{"plate": [id]}]},
        "flags": [{"question": "celsius", "reason": "Iced up"}],
        "notes": "<script>alert(1)</script>\nتم\u{202E}", "time": {"travel_minutes": 5, "work_minutes": 95},
        "parts": [{"name": "@belt", "quantity": 1.5}], "sign_off": {"signed": {"name": "سلمى"}},
    });
    let file = FileInfo {
        id,
        name: "../../x\".html".into(),
        bytes: photo.len() as u64,
        sha256: Digest::of(&photo),
        media_type: MediaType::Png,
        original: None,
    };
    let folder = TempDir::new().unwrap();
    write(&form, report, vec![file], &folder, &|_, file| file.write_all(&photo)).unwrap();
    (folder, photo)
}

fn write(
    form: &Form,
    report: Value,
    files: Vec<FileInfo>,
    folder: &TempDir,
    copy_file: &dyn Fn(FileId, &mut File) -> io::Result<()>,
) -> Result<(), ExportError> {
    let filed = FiledReport {
        amended: None,
        returned: None,
        held_originals: Vec::new(),
        job_number: "../J 1".into(),
        title: "=HYPERLINK(\"x\")".into(),
        customer: "a;=1".into(),
        address: String::new(),
        asset: String::new(),
        technician: "amara".into(),
        made_at: Time::default(),
        received_at: Time::default(),
        report: serde_json::from_value(report).unwrap(),
        files,
    };
    let forms = &HashMap::from([(form.id.clone(), form.clone())]);
    let export = Export { reports: &[filed], forms, copy_file, zone: TimeZone::UTC };
    export.write_tables(folder.path())?;
    export.write_pages(folder.path(), &mut |_| {})
}

fn table(folder: &TempDir, name: &str) -> Vec<HashMap<String, String>> {
    let reader = csv::Reader::from_path(folder.path().join(name)).unwrap();
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn no_cell_is_a_formula_and_numbers_stay_numbers() {
    let (folder, _) = export();
    let row = table(&folder, "reports.csv").remove(0);
    let cells = ["title", "celsius", "answers/notes", "flags"].map(|column| &*row[column]);
    assert_eq!(cells, ["'=HYPERLINK(\"x\")", "-4.5", "'-2+3", "celsius: Iced up"]);
    assert_eq!(table(&folder, "parts.csv")[0]["name"], "'@belt");
    let text = fs::read_to_string(folder.path().join("reports.csv")).unwrap();
    assert!(text.starts_with('\u{FEFF}') && text.contains(",\"a;=1\","));
}

#[test]
fn files_are_unaltered_and_stay_inside_the_folder() {
    let (folder, photo) = export();
    let row = table(&folder, "answers.csv").remove(2);
    assert_eq!(
        (&*row["question"], &row["answer"]),
        ("units[1]/plate", &format!("files/{STEM}/1-______x_.png"))
    );
    assert_eq!(fs::read(folder.path().join(&row["answer"])).unwrap(), photo);
}

#[test]
fn a_page_holds_everything_and_keeps_text_as_text() {
    let (folder, _) = export();
    let page = fs::read_to_string(folder.path().join(format!("{STEM}.html"))).unwrap();
    for part in ["&lt;script&gt;", "1 h 35 min work", "Unit 1", "Iced up", "@belt", "1.5", "سلمى"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains('\u{202E}') && !page.contains("x\".html"));
    let embedded = page.split("src=\"data:image/png;base64,").nth(1).unwrap().split('"').next();
    let picture = BASE64_STANDARD.decode(embedded.unwrap()).unwrap();
    assert_eq!(image::load_from_memory(&picture).unwrap().width(), 1200);
    assert!(exif::Reader::new().read_from_container(&mut Cursor::new(picture)).is_err());
}

#[test]
fn every_answer_can_be_read_back() {
    let form = form(
        "## survey
        | type | name | calculation
        | text | remark
        | begin repeat | units
        | select_multiple faults | seen
        | calculate | watts | 1
        | end repeat
        ## choices
        | list_name | name | label
        | faults | oil | Oil, low
        | faults | leak | Leak
        | faults | oil leak | Oil leak",
    );
    let units = json!([{"seen": ["oil", "leak"], "watts": 2875}, {"seen": ["oil leak"]}, {}]);
    let answers = json!({"remark": "'=a\tb", "units": units, "unknown": [{"kept": "007"}]});
    let report = json!({
        "report_id": Uuid::from_u128(7), "form": form.id, "outcome": "completed", "answers": answers,
    });
    let folder = TempDir::new().unwrap();
    write(&form, report, Vec::new(), &folder, &|_, _| Ok(())).unwrap();

    let rows = table(&folder, "answers.csv");
    let cells = rows.iter().map(|row| ["question", "answer", "value"].map(|it| &*row[it]));
    let expected = [
        ["remark", "''=a b", "''=a b"],
        ["units[1]/seen", "Oil, low; Leak", "oil leak"],
        ["units[1]/watts", "2875", "2875"],
        ["units[2]/seen", "Oil leak", "\"oil leak\""],
        ["unknown[1]/kept", "007", "007"],
    ];
    assert_eq!(cells.collect::<Vec<_>>(), expected);
    let exact = fs::read(folder.path().join("reports.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&exact).unwrap()[0]["answers"], answers);
}

#[test]
fn a_damaged_file_is_named_and_all_else_is_exported() {
    let file = |number| FileInfo {
        id: FileId(Uuid::from_u128(number)),
        name: "log.txt".into(),
        bytes: 3,
        sha256: Digest::of("log"),
        media_type: MediaType::Other,
        original: None,
    };
    let report = json!({"report_id": Uuid::from_u128(7), "outcome": "completed"});
    let copy = |id, out: &mut File| {
        if id == file(1).id { Err(io::Error::other("damaged")) } else { out.write_all(b"log") }
    };
    let folder = TempDir::new().unwrap();
    let error = write(&Form::plain(), report, vec![file(1), file(2)], &folder, &copy).unwrap_err();
    assert!(error.to_string().ends_with("/1-log.txt: damaged"), "{error}");
    let written = fs::read_dir(folder.path().join("files").join(STEM)).unwrap();
    assert_eq!(written.map(|it| it.unwrap().file_name()).collect::<Vec<_>>(), ["2-log.txt"]);
    assert!(folder.path().join(format!("{STEM}.html")).exists());
}

#[test]
fn no_other_account_can_read_an_export() {
    let (folder, _) = export();
    let files = crate::architecture::sources(folder.path());
    assert!(files.len() > 3);
    for file in files {
        assert_eq!(file.metadata().unwrap().mode() & 0o077, 0, "{}", file.display());
    }
}

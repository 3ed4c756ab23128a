//! Reports as CSV that a spreadsheet opens in the right encoding, and never runs as a formula.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};

use jiff::tz::TimeZone;

use super::placed::PlacedReport;
use super::time::local_time;
use crate::common::text::harmless_lines;
use crate::forms::{Answer, Number};
use crate::work::{Part, SignOff};

type WriteTable = fn(&[PlacedReport<'_>], &TimeZone, &mut File) -> io::Result<()>;

pub(super) const ALL: [(&str, WriteTable); 5] = [
    ("reports.csv", reports),
    ("answers.csv", answers),
    ("parts.csv", parts),
    ("files.csv", files),
    ("amendments.csv", amendments),
];

const REPORT_COLUMNS: &str = "job report_id title customer address asset technician outcome \
    made_at received_at form travel_minutes work_minutes notes parts signed_by \
    sign_off_refused flags page customer_notes";

/// One row for each report, with a column for each answer outside repeats.
fn reports(reports: &[PlacedReport<'_>], zone: &TimeZone, file: &mut File) -> io::Result<()> {
    let mut seen = HashSet::new();
    let mut questions = Vec::new();
    for PlacedReport { filed, form, .. } in reports {
        let answers = &filed.report.answers;
        let names = form.all_items().map(|item| &item.name).chain(answers.keys());
        let is_flat =
            |name: &&String| answers.get(*name).is_some_and(|it| !matches!(it, Answer::Rows(_)));
        questions.extend(names.filter(is_flat).filter(|name| seen.insert(*name)));
    }
    let heading = |name: &&String| {
        if REPORT_COLUMNS.split(' ').any(|own| own == *name) {
            format!("answers/{name}")
        } else {
            name.to_string()
        }
    };
    let header = REPORT_COLUMNS.split(' ').map(String::from).chain(questions.iter().map(heading));
    let rows = reports.iter().map(|placed| {
        let answer = |name: &&String| value(placed, placed.filed.report.answers.get(*name));
        let answers = questions.iter().map(answer);
        summary(placed, zone).into_iter().chain(answers).collect()
    });
    write(file, header, rows)
}

/// An answer as it was sent, with files by their paths. Several names have spaces between them,
/// so one that holds a space or a quotation mark is quoted, as in CSV.
fn value(placed: &PlacedReport<'_>, answer: Option<&Answer>) -> String {
    let member = |name: &String| {
        if let Some(path) = name.parse().ok().and_then(|id| placed.paths.get(&id)) {
            path.clone()
        } else if name.contains(|c: char| c.is_whitespace() || c == '"') {
            format!("\"{}\"", name.replace('"', "\"\""))
        } else {
            name.clone()
        }
    };
    match answer {
        Some(Answer::List(names)) => names.iter().map(member).collect::<Vec<_>>().join(" "),
        Some(single) => single.text().into_owned(),
        None => String::new(),
    }
}

fn summary(placed: &PlacedReport<'_>, zone: &TimeZone) -> [String; 20] {
    let filed = placed.filed;
    let report = &placed.filed.report;
    let (signed, refused) = match &report.sign_off {
        Some(it @ SignOff::Signed { .. }) => (it.label().to_string(), String::new()),
        Some(it @ SignOff::Refused { .. }) => (String::new(), it.label().to_string()),
        None => Default::default(),
    };
    let parts = report.parts.iter().map(ToString::to_string);
    let flags = report.flags.iter().map(|it| format!("{}: {}", it.question, it.reason));
    [
        filed.job_number.clone(),
        report.report_id.to_string(),
        filed.title.clone(),
        filed.customer.clone(),
        filed.address.clone(),
        filed.asset.clone(),
        filed.technician.clone(),
        report.outcome.to_string(),
        local_time(filed.made_at, zone),
        local_time(filed.received_at, zone),
        placed.form.name.clone(),
        report.time.map(|time| time.travel_minutes.to_string()).unwrap_or_default(),
        report.time.map(|time| time.work_minutes.to_string()).unwrap_or_default(),
        report.notes.clone(),
        parts.collect::<Vec<_>>().join("; "),
        signed,
        refused,
        flags.collect::<Vec<_>>().join("; "),
        placed.page(),
        report.customer_notes.clone(),
    ]
}

/// One row for each answer, in words and as it was sent, repeats and calculations included.
fn answers(reports: &[PlacedReport<'_>], _: &TimeZone, file: &mut File) -> io::Result<()> {
    let header = ["job", "report_id", "question", "label", "answer", "flag", "value"];
    let rows = reports.iter().flat_map(|placed| {
        let report = &placed.filed.report;
        let lines = placed.form.full_transcript(&report.answers, &report.flags);
        lines.into_iter().filter(|line| !line.is_heading()).map(move |line| {
            let files = line.files.iter().filter_map(|id| placed.paths.get(id).cloned());
            let words = line.value + &files.collect::<Vec<_>>().join(" ");
            let value = value(placed, line.answer.as_ref());
            let job = placed.filed.job_number.clone();
            let id = report.report_id.to_string();
            vec![job, id, line.path, line.label, words, line.flag.unwrap_or_default(), value]
        })
    });
    write(file, header.map(String::from), rows)
}

fn parts(reports: &[PlacedReport<'_>], _: &TimeZone, file: &mut File) -> io::Result<()> {
    let header = ["job", "report_id", "sku", "name", "quantity", "unit"];
    let rows = reports.iter().flat_map(|PlacedReport { filed, .. }| {
        filed.report.parts.iter().map(|part| {
            let job = filed.job_number.clone();
            let id = filed.report.report_id.to_string();
            let Part { sku, name, quantity, unit } = part.clone();
            vec![job, id, sku, name, quantity.to_string(), unit]
        })
    });
    write(file, header.map(String::from), rows)
}

/// One row for each file, with its caption, and whether it is only a viewing copy so far.
fn files(reports: &[PlacedReport<'_>], _: &TimeZone, file: &mut File) -> io::Result<()> {
    let header = ["job", "report_id", "name", "caption", "original", "path"];
    let rows = reports.iter().flat_map(|PlacedReport { filed, paths, .. }| {
        filed.files.iter().map(|file| {
            let is_awaited = file.awaits_original(&filed.held_originals);
            vec![
                filed.job_number.clone(),
                filed.report.report_id.to_string(),
                file.name.clone(),
                filed.report.captions.get(&file.id).cloned().unwrap_or_default(),
                if is_awaited { "waiting" } else { "held" }.into(),
                paths[&file.id].clone(),
            ]
        })
    });
    write(file, header.map(String::from), rows)
}

/// One row for each report that has been amended, by which a program finds what it took in before.
fn amendments(reports: &[PlacedReport<'_>], zone: &TimeZone, file: &mut File) -> io::Result<()> {
    let header = ["job", "report_id", "version", "amended_at", "reason"];
    let rows = reports.iter().filter_map(|PlacedReport { filed, .. }| {
        let amended = filed.amended.as_ref()?;
        Some(vec![
            filed.job_number.clone(),
            filed.report.report_id.to_string(),
            amended.version.to_string(),
            local_time(amended.at, zone),
            amended.reason.clone(),
        ])
    });
    write(file, header.map(String::from), rows)
}

pub(super) fn write(
    file: &mut File,
    header: impl IntoIterator<Item = String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    // Without this mark, Excel reads UTF-8 in the machine's old code page.
    file.write_all("\u{FEFF}".as_bytes())?;
    // Quoted throughout, so that a spreadsheet set to split at semicolons makes no cell of its own.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(file);
    for row in [header.into_iter().collect()].into_iter().chain(rows) {
        writer.write_record(row.iter().map(|cell| inert(cell)))?;
    }
    writer.flush()
}

/// An apostrophe before whatever a spreadsheet would take for a formula. -4.5 stays a number.
///
/// A formula that has apostrophes before it already gets one more, so that one can always be undone.
fn inert(cell: &str) -> String {
    let cell = harmless_lines(cell);
    let start = cell.trim_start_matches('\'').trim_start();
    let formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let number = || cell.parse::<Number>().is_ok_and(|number| number.to_string() == cell);
    if formula && !number() { format!("'{cell}") } else { cell }
}

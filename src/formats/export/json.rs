//! Reports exactly as they were sent, for programs. A table has to alter some text to keep it safe
//! in a spreadsheet, and cannot tell the number 7 from the text "7".

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::placed::PlacedReport;
use crate::common::FileId;
use crate::work::Report;

#[derive(Serialize)]
struct Exported<'a> {
    job: &'a str,
    version: u32,
    #[serde(flatten)]
    report: &'a Report,
    /// Where in the export each file that the report names is.
    paths: BTreeMap<&'a FileId, &'a String>,
    /// The files that are only viewing copies, since their originals have not arrived.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    originals_waiting: Vec<FileId>,
}

pub(super) fn write(reports: &[PlacedReport<'_>], file: &mut File) -> io::Result<()> {
    let exported = reports.iter().map(|placed| Exported {
        job: &placed.filed.job_number,
        version: placed.filed.version(),
        report: &placed.filed.report,
        paths: placed.paths.iter().collect(),
        originals_waiting: placed.filed.awaited_originals().map(|file| file.id).collect(),
    });
    let mut out = BufWriter::new(file);
    serde_json::to_writer_pretty(&mut out, &exported.collect::<Vec<_>>())?;
    out.write_all(b"\n")?;
    out.flush()
}

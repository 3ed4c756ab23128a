//! The list of reports with its exports, and what the office can do with one report.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use axum::http::header::CONTENT_SECURITY_POLICY;
use jiff::ToSpan;
use minijinja::{Value, context};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::card::status_class;
use super::jobs::technician_names;
use crate::language::phrase;
use crate::server::Error;
use crate::server::admin::{ExportContents, ReportFilter};
use crate::server::web::reply::{Content, Reply};
use crate::server::web::request::Request;
use crate::work::FiledReport;

const PAGE_REPORTS: u32 = 100;
/// The days that are listed when none are asked for.
const USUAL_DAYS: i64 = 31;
/// A download is put together on the server's disk first, where it takes twice this.
const DOWNLOAD_BYTES: u64 = 2_000_000_000;
/// A customer's copy holds its own styles and pictures. It still runs nothing.
const COPY_POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'";

fn filter(request: &Request<'_>) -> Result<ReportFilter, Error> {
    let fields = request.fields;
    let mut days = fields.days()?;
    if fields.exact("from").is_none() && fields.given("job").is_none() {
        days.from = Some(request.clock.today().saturating_sub(USUAL_DAYS.days()));
    }
    Ok(ReportFilter { job: fields.parsed("job")?, technician: fields.parsed("technician")?, days })
}

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let filter = filter(request)?;
    let skipped: u32 = request.fields.parsed("page")?.unwrap_or(0);
    let mut found = request.database.find_reports(&filter, skipped, PAGE_REPORTS + 1)?;
    let has_more = found.len() > PAGE_REPORTS as usize;
    found.truncate(PAGE_REPORTS as usize);
    let from = filter.days.from.map(|day| day.to_string()).unwrap_or_default();
    let values = context! {
        filters => request.fields.echo(&["job", "technician", "to"]),
        query => format!("from={from}&{}", request.fields.query(&["to", "job", "technician"])),
        from,
        reports => Vec::from_iter(found.iter().map(row)),
        next => has_more.then(|| skipped.saturating_add(PAGE_REPORTS)),
        technicians => technician_names(request)?,
    };
    request.page("reports.html", values)
}

fn row(filed: &FiledReport) -> Value {
    let status = filed.report.outcome.status();
    context! {
        id => filed.report.report_id.to_string(),
        job => &*filed.job_number,
        title => &*filed.title,
        customer => &*filed.customer,
        technician => &*filed.technician,
        at => filed.made_at.to_string(),
        outcome => status.label(),
        outcome_class => status_class(status),
        is_amended => filed.amended.is_some(),
        is_returned => filed.returned.is_some(),
        awaited_originals => filed.awaited_originals().count(),
    }
}

/// What `jobsheet server export` writes, as one ZIP file.
pub(in crate::server::web) fn export(request: &mut Request<'_>) -> Result<Reply, Error> {
    let contents = match request.fields.given("files") {
        Some(_) => ExportContents::WithFiles { most_bytes: DOWNLOAD_BYTES },
        None => ExportContents::Tables,
    };
    let folder = tempfile::tempdir()?;
    request.database.export(
        request.now,
        folder.path(),
        &filter(request)?,
        contents,
        &mut |_| Ok(()),
    )?;
    let mut archive = ZipWriter::new(tempfile::tempfile()?);
    add_folder(&mut archive, folder.path(), "")?;
    let mut file = archive.finish().map_err(io::Error::other)?;
    let bytes = file.stream_position()?;
    file.rewind()?;
    let name = format!("jobsheet-{}.zip", request.clock.today());
    Ok(Reply::download(&name, Content::Stream(Box::new(file), bytes)))
}

fn add_folder(archive: &mut ZipWriter<File>, folder: &Path, prefix: &str) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            add_folder(archive, &entry.path(), &format!("{name}/"))?;
            continue;
        }
        // Only the tables are worth compressing. The rest is mostly photos.
        let is_table = name.ends_with(".csv") || name.ends_with(".json");
        let method = if is_table { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        archive.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        io::copy(&mut File::open(entry.path())?, archive)?;
    }
    Ok(())
}

pub(in crate::server::web) fn customer_copy(request: &mut Request<'_>) -> Result<Reply, Error> {
    let page = request.database.customer_copy(request.fields.id("report")?)?;
    Ok(Reply::html(page).with(CONTENT_SECURITY_POLICY, COPY_POLICY))
}

pub(in crate::server::web) fn send_copy(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let copy = request.database.send_copy(now, fields.id("report")?, fields.text("to"))?;
    request.done(
        "/reports",
        phrase!("office-email-queued", state = copy.state.explanation(&copy.detail)),
    )
}

pub(in crate::server::web) fn cancel_copy(request: &mut Request<'_>) -> Result<Reply, Error> {
    request.database.cancel_copy(request.now, request.fields.id("copy")?)?;
    request.done("/reports", phrase!("office-email-stopped"))
}

pub(in crate::server::web) fn send_back(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    request.database.return_report(now, fields.id("report")?, fields.text("note"))?;
    request.done("/reports", phrase!("office-report-returned"))
}

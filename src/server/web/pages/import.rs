//! Importing a sheet of jobs or of parts, after a preview of its columns and changes.
//!
//! The server keeps no file between the two steps: the browser sends it each time. An import goes
//! ahead only if it would still do just what the preview said.

use encoding_rs::Encoding;
use minijinja::value::merge_maps;
use minijinja::{Value, context};

use crate::common::Digest;
use crate::formats::{
    Conventions, Layout, Rows, TableError, field_name, job_fields, read_jobs, read_parts,
};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::server::admin::{ImportMode, ImportNotice, ImportOptions, ImportSummary, JobChanges};
use crate::server::web::fields::Fields;
use crate::server::web::reply::Reply;
use crate::server::web::request::{Request, Upload, sentence};
use crate::server::{BadRows, Error};
use crate::work::{CataloguePart, ImportedJob, OrderStatus};

/// The most rows and changed jobs that a preview shows.
const ROWS_SHOWN: usize = 8;
const CHANGED_JOBS_SHOWN: usize = 200;
const PART_FIELDS: [&str; 4] = ["sku", "name", "barcode", "unit"];

/// A sheet that has been read.
enum Sheet {
    Jobs(Rows<ImportedJob>),
    Parts(Rows<CataloguePart>),
}

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    request.page("import.html", context! { preview => () })
}

pub(in crate::server::web) fn import(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, uploads, .. } = *request;
    let upload =
        uploads.first().ok_or_else(|| Error::Refused(phrase!("office-choose-file-first")))?;
    let sheet = match read(request, upload)? {
        Ok(sheet) => sheet,
        Err(error) => {
            let preview = unreadable(request, &error);
            return request.page("import.html", context! { preview });
        }
    };
    let forecast =
        match apply(request, upload, &sheet, ImportMode { dry_run: true, skip_bad_rows: true }) {
            Err(Error::Rows { bad, .. }) => {
                ImportSummary { skipped: bad, ..ImportSummary::default() }
            }
            forecast => forecast?,
        };
    let digest = Digest::of(format!("{forecast:?}")).to_string();
    let is_confirmed = fields.text("step") == "import";
    if is_confirmed && fields.text("previewed") == digest {
        let done =
            apply(request, upload, &sheet, ImportMode { dry_run: false, skip_bad_rows: true })?;
        let ImportSummary { created, updated, unchanged, .. } = done;
        let notice = phrase!("office-imported", created, updated, unchanged);
        return request.done(if is_of_parts(fields) { "/import" } else { "/jobs" }, notice);
    }
    let reading = match &sheet {
        Sheet::Jobs(jobs) => {
            context! { sample => sample(request, &jobs.rows), ..reading(request, jobs) }
        }
        Sheet::Parts(parts) => reading(request, parts),
    };
    let checks = context! { digest, is_overtaken => is_confirmed };
    let preview = merge_maps([checks, reading, outcome(request, &forecast)]);
    request.page("import.html", context! { preview })
}

fn is_of_parts(fields: &Fields) -> bool {
    fields.text("kind") == "parts"
}

fn field_names(fields: &Fields) -> Vec<&'static str> {
    if is_of_parts(fields) { PART_FIELDS.into() } else { job_fields().collect() }
}

/// The outer error is the form's fault, and the inner one the file's.
fn read(request: &Request<'_>, upload: &Upload) -> Result<Result<Sheet, TableError>, Error> {
    let fields = request.fields;
    // A choice is `column:NAME`, and with no name it leaves the field out.
    let column = |field: &str| {
        let column = fields.exact(&format!("column_{field}"))?.strip_prefix("column:")?;
        Some((field.to_owned(), column.to_owned()))
    };
    let layout = Layout {
        sheet: fields.parsed("sheet")?,
        encoding: Encoding::for_label_no_replacement(fields.text("encoding").as_bytes()),
        map: field_names(fields).into_iter().filter_map(column).collect(),
        set: Vec::new(),
    };
    if is_of_parts(fields) {
        return Ok(read_parts(upload.file.path(), &layout).map(Sheet::Parts));
    }
    let meanings = [OrderStatus::Open, OrderStatus::Finished, OrderStatus::Cancelled];
    let words_for = |meaning| {
        listed(fields, &format!("words_{meaning}")).into_iter().map(move |word| (word, meaning))
    };
    let conventions = Conventions {
        date_order: fields.parsed("date_order")?,
        commas: fields.parsed("commas")?,
        statuses: meanings.into_iter().flat_map(words_for).collect(),
        technicians: [request.database.technician_names()?, listed(fields, "new_technicians")]
            .concat(),
        ..Conventions::new(request.clock.zone.clone())
    };
    Ok(read_jobs(upload.file.path(), &layout, &conventions).map(Sheet::Jobs))
}

/// The words of a field, which has semicolons between them.
fn listed(fields: &Fields, name: &str) -> Vec<String> {
    fields
        .text(name)
        .split([';', '؛'])
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

fn apply(
    request: &mut Request<'_>,
    upload: &Upload,
    sheet: &Sheet,
    mode: ImportMode,
) -> Result<ImportSummary, Error> {
    let options = ImportOptions {
        sheet: upload.name.clone(),
        zone: request.clock.zone.clone(),
        new_technicians: listed(request.fields, "new_technicians"),
    };
    let Request { database, now, .. } = request;
    match sheet {
        Sheet::Jobs(jobs) => {
            database.import_job_rows(now, &jobs.rows, jobs.bad.clone(), &options, mode)
        }
        Sheet::Parts(parts) => database.import_part_rows(now, &parts.rows, parts.bad.clone(), mode),
    }
}

/// What stops a file from being read, in the words of the page, and the choices that could mend it.
fn unreadable(request: &Request<'_>, error: &TableError) -> Value {
    let (message, columns) = match error {
        TableError::Encoding { line, encoding } => {
            (phrase!("sheet-choose-encoding", line, encoding), &[][..])
        }
        TableError::SeveralSheets(names) => {
            (phrase!("sheet-name-sheet", sheets = Phrase::listed(names)), &[][..])
        }
        TableError::Missing { fields, columns, .. } => (
            phrase!(
                "sheet-choose-columns",
                fields =
                    Phrase::joined(fields.iter().map(|it| field_name(it)), phrase!("sheet-and"))
            ),
            &columns[..],
        ),
        TableError::Overlooked { field, column } => {
            let field = field_name(field);
            let message = phrase!("sheet-overlooked", column, field);
            (message, std::slice::from_ref(column))
        }
        TableError::UnknownColumn { columns, .. } => (error.to_phrase(), &columns[..]),
        other => (other.to_phrase(), &[][..]),
    };
    let wanted = match error {
        TableError::Missing { fields, .. } => fields.clone(),
        TableError::Overlooked { field, .. } => vec![*field],
        _ => Vec::new(),
    };
    context! {
        error => sentence(message),
        columns => columns.to_vec(),
        fields => choices(request, &[], &wanted),
    }
}

fn reading<T>(request: &Request<'_>, sheet: &Rows<T>) -> Value {
    let mut columns = Vec::from_iter(sheet.columns.iter().map(|(_, column)| column.clone()));
    columns.dedup();
    columns.extend(sheet.ignored.iter().cloned());
    context! {
        columns,
        fields => choices(request, &sheet.columns, &[]),
        ignored => sheet.unread(),
        hidden => sheet.hidden,
        totals => sheet.totals,
    }
}

/// Each field with the column that it is read from, and what the office has chosen for it.
fn choices(request: &Request<'_>, read: &[(&str, String)], wanted: &[&str]) -> Vec<Value> {
    let fields = request.fields;
    let choice = |name: &'static str| {
        let chosen = fields.exact(&format!("column_{name}")).unwrap_or_default();
        let column = read.iter().find(|(field, _)| *field == name).map(|(_, column)| &**column);
        let is_in_use = column.is_some() || !chosen.is_empty() || wanted.contains(&name);
        context! { name, label => label(request, name), chosen, column, is_in_use }
    };
    field_names(fields).into_iter().map(choice).collect()
}

/// A field's name as a heading.
fn label(request: &Request<'_>, field: &str) -> String {
    request.head.language().write(&field_name(field).capitalised()).replace('_', " ")
}

fn sample(request: &Request<'_>, jobs: &[ImportedJob]) -> Vec<Value> {
    let row = |job: &ImportedJob| {
        let when = job.schedule.flatten().map(|it| request.clock.appointment(it));
        context! {
            number => &*job.number,
            title => &*job.title,
            customer => job.customer.clone().unwrap_or_default(),
            address => job.address.clone().unwrap_or_default(),
            technicians => Phrase::listed(job.technicians.iter().flatten()),
            when => when.unwrap_or_default(),
        }
    };
    jobs.iter().take(ROWS_SHOWN).map(row).collect()
}

fn outcome(request: &Request<'_>, forecast: &ImportSummary) -> Value {
    let bad = BadRows(&forecast.skipped);
    let changed = forecast.jobs.iter().take(CHANGED_JOBS_SHOWN);
    context! {
        created => forecast.created,
        updated => forecast.updated,
        unchanged => forecast.unchanged,
        removed => forecast.removed,
        finished => forecast.finished,
        unassigned => forecast.unassigned,
        new_technicians => forecast.technicians.clone(),
        changed => Vec::from_iter(changed.map(|job| changed_job(request, job))),
        more_changed => forecast.jobs.len().saturating_sub(CHANGED_JOBS_SHOWN),
        bad_rows => bad.count(),
        faults => bad.to_phrase(),
    }
}

fn changed_job(request: &Request<'_>, job: &JobChanges) -> Value {
    let changes = job.changes.iter().map(|change| {
        let [old, new] = [&change.old, &change.new].map(Phrase::clone);
        context! { field => label(request, change.field), old, new }
    });
    let notice = job.notice.map(|notice| match notice {
        ImportNotice::NewVisit => phrase!("office-date-makes-visit"),
        ImportNotice::NobodySent(status) => {
            phrase!("office-stays-finished", status = status.label())
        }
        ImportNotice::StaysOpen(status) => {
            phrase!("office-stays-open", status = status.label())
        }
        ImportNotice::WorkUnderWay => {
            phrase!("office-work-under-way")
        }
    });
    context! {
        number => &*job.number,
        changes => Vec::from_iter(changes),
        notice,
        kept => Vec::from_iter(job.kept.iter().map(|it| field_name(it))),
    }
}

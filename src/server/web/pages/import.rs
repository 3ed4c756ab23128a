//! Importing a sheet of jobs or of parts, after a preview of its columns and changes.
//!
//! The server keeps no file between the two steps: the browser sends it each time. An import goes
//! ahead only if it would still do just what the preview said.

use encoding_rs::Encoding;
use minijinja::value::merge_maps;
use minijinja::{Value, context};

use crate::common::Digest;
use crate::formats::{Conventions, Layout, Rows, TableError, job_fields, read_jobs, read_parts};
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
    let upload = uploads.first().ok_or_else(|| Error::Refused("choose a file first".into()))?;
    let sheet = match read(request, upload)? {
        Ok(sheet) => sheet,
        Err(error) => {
            let preview = unreadable(fields, &error);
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
        let notice =
            format!("Imported: {created} new, {updated} updated and {unchanged} unchanged.");
        return request.done(if is_of_parts(fields) { "/import" } else { "/jobs" }, &notice);
    }
    let reading = match &sheet {
        Sheet::Jobs(jobs) => {
            context! { sample => sample(request, &jobs.rows), ..reading(fields, jobs) }
        }
        Sheet::Parts(parts) => reading(fields, parts),
    };
    let checks = context! { digest, is_overtaken => is_confirmed };
    let preview = merge_maps([checks, reading, outcome(&forecast)]);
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
        .split(';')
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
fn unreadable(fields: &Fields, error: &TableError) -> Value {
    let (message, columns) = match error {
        TableError::Encoding { line, encoding } => (
            format!("line {line} is not {encoding} text. Choose the file's encoding above"),
            &[][..],
        ),
        TableError::SeveralSheets(names) => {
            (format!("name the sheet to read, under More settings: {}", names.join(", ")), &[][..])
        }
        TableError::Missing { fields, columns, .. } => {
            (format!("choose the column that has the {}", fields.join(" and the ")), &columns[..])
        }
        TableError::Overlooked { field, column } => {
            let message = format!(
                "“{column}” looks like each row's {field}. Choose it as that, or leave the {field} out"
            );
            (message, std::slice::from_ref(column))
        }
        TableError::UnknownColumn { columns, .. } => (error.to_string(), &columns[..]),
        other => (other.to_string(), &[][..]),
    };
    let wanted = match error {
        TableError::Missing { fields, .. } => fields.clone(),
        TableError::Overlooked { field, .. } => vec![*field],
        _ => Vec::new(),
    };
    context! {
        error => sentence(&message),
        columns => columns.to_vec(),
        fields => choices(fields, &[], &wanted),
    }
}

fn reading<T>(fields: &Fields, sheet: &Rows<T>) -> Value {
    let mut columns = Vec::from_iter(sheet.columns.iter().map(|(_, column)| column.clone()));
    columns.dedup();
    columns.extend(sheet.ignored.iter().cloned());
    context! {
        columns,
        fields => choices(fields, &sheet.columns, &[]),
        ignored => sheet.ignored.clone(),
        hidden => sheet.hidden,
        totals => sheet.totals,
    }
}

/// Each field with the column that it is read from, and what the office has chosen for it.
fn choices(fields: &Fields, read: &[(&str, String)], wanted: &[&str]) -> Vec<Value> {
    let choice = |name: &'static str| {
        let chosen = fields.exact(&format!("column_{name}")).unwrap_or_default();
        let column = read.iter().find(|(field, _)| *field == name).map(|(_, column)| &**column);
        let is_in_use = column.is_some() || !chosen.is_empty() || wanted.contains(&name);
        context! { name, chosen, column, is_in_use }
    };
    field_names(fields).into_iter().map(choice).collect()
}

fn sample(request: &Request<'_>, jobs: &[ImportedJob]) -> Vec<Value> {
    let row = |job: &ImportedJob| {
        let when = job.schedule.flatten().map(|it| request.clock.appointment(it));
        context! {
            number => &*job.number,
            title => &*job.title,
            customer => job.customer.clone().unwrap_or_default(),
            address => job.address.clone().unwrap_or_default(),
            technicians => job.technicians.clone().unwrap_or_default().join(", "),
            when => when.unwrap_or_default(),
        }
    };
    jobs.iter().take(ROWS_SHOWN).map(row).collect()
}

fn outcome(forecast: &ImportSummary) -> Value {
    let bad = BadRows(&forecast.skipped);
    context! {
        created => forecast.created,
        updated => forecast.updated,
        unchanged => forecast.unchanged,
        removed => forecast.removed,
        finished => forecast.finished,
        unassigned => forecast.unassigned,
        new_technicians => forecast.technicians.clone(),
        changed => Vec::from_iter(forecast.jobs.iter().take(CHANGED_JOBS_SHOWN).map(changed_job)),
        more_changed => forecast.jobs.len().saturating_sub(CHANGED_JOBS_SHOWN),
        bad_rows => bad.count(),
        faults => bad.to_string().trim(),
    }
}

fn changed_job(job: &JobChanges) -> Value {
    let changes = job
        .changes
        .iter()
        .map(|it| context! { field => it.field, old => &*it.old, new => &*it.new });
    let notice = job.notice.map(|notice| match notice {
        ImportNotice::NewVisit => "Its new date makes a new visit.".into(),
        ImportNotice::NobodySent(status) => {
            format!("It stays {}, so nobody is sent.", status.label())
        }
        ImportNotice::StaysOpen(status) => {
            format!("Its row is finished, but it stays {}.", status.label())
        }
        ImportNotice::WorkUnderWay => {
            "Work on it is under way, and a report will go to review.".into()
        }
    });
    context! {
        number => &*job.number,
        changes => Vec::from_iter(changes),
        notice,
        kept => job.kept.clone(),
    }
}

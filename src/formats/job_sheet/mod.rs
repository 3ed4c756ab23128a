//! A dispatcher's sheet of jobs.
//!
//! This reads cells. Whether a job can be had as it stands is for the server to say.

mod clock;
mod conventions;
mod crew;
mod duration;
mod fields;
mod schedule;
mod schedule_error;
mod status;
mod words;
mod written;

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

pub use self::conventions::{Commas, Conventions};
use self::crew::Crews;
use self::fields::FIELDS;
use self::status::Statuses;
use super::table::{Cells, Layout, Rows, Table, TableError, ungrouped};
use crate::common::limits::{LINE_CHARS, TEXT_CHARS};
use crate::common::text::tidy;
use crate::language::{Phrase, ToPhrase};
use crate::work::{BadRow, ImportedJob, OrderStatus};

/// Why some fields and their values do not make a job order.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum FieldsError {
    #[error(transparent)]
    Name(#[from] TableError),
    Values(Vec<BadRow>),
}

impl ToPhrase for FieldsError {
    fn to_phrase(&self) -> Phrase {
        let line = |fault: &BadRow| fault.detail.clone().with_detail(&fault.cause);
        match self {
            Self::Name(error) => error.to_phrase(),
            Self::Values(faults) => Phrase::joined(faults.iter().map(line), "\n"),
        }
    }
}

/// The names of a job's fields.
pub fn job_fields() -> impl Iterator<Item = &'static str> {
    FIELDS.iter().map(|field| field.name)
}

/// Reads a sheet of jobs.
pub fn read_jobs(
    path: &Path,
    layout: &Layout,
    conventions: &Conventions,
) -> Result<Rows<ImportedJob>, TableError> {
    let mut table = Table::open(path, FIELDS, layout)?;
    let was_told = layout.map.iter().any(|(field, _)| field == "status");
    if !table.has("status")
        && !was_told
        && let Some(column) = status::overlooked_column(&table)
    {
        return Err(TableError::Overlooked { field: "status", column: column.into() });
    }
    // With no start, a column such as "End date" is not about an appointment.
    if !table.has("scheduled_at") && !table.has("time") {
        table.ignore("end_date");
        table.ignore("end_time");
    }
    Ok(orders(&table, conventions))
}

/// Reads one job from fields and their values, as if they were a sheet's only row.
///
/// The number and the title are empty if they are not given.
pub fn job_from_fields(
    values: &[(String, String)],
    conventions: &Conventions,
) -> Result<ImportedJob, FieldsError> {
    let mut read = orders(&Table::of_values(FIELDS, values)?, conventions);
    read.rows.pop().ok_or(FieldsError::Values(read.bad))
}

fn orders(table: &Table, conventions: &Conventions) -> Rows<ImportedJob> {
    let date_order = conventions.date_order.or_else(|| schedule::proven_order(table));
    let crews = Crews::new(table, conventions);
    let statuses = Statuses::new(&conventions.statuses);
    let title_is_description = table.share_a_column("title", "description");
    table.read(|cells| {
        let number = cells.code("number").map(|code| job_number(&code)).unwrap_or_default();
        let (title, description) = match cells.text("description", TEXT_CHARS) {
            whole if title_is_description => headline(whole.unwrap_or_default()),
            description => (cells.name("title").unwrap_or_default(), description),
        };
        let status = statuses.read(cells);
        let read_schedule =
            |cells: &mut Cells<'_>| schedule::read(cells, date_order, &conventions.zone);
        // Nobody is sent to a job that is over, so its times need not hold up the others.
        let is_over = matches!(status, Some(OrderStatus::Finished | OrderStatus::Cancelled));
        let (schedule, duration_minutes) = if is_over {
            (cells.if_readable(read_schedule), cells.if_readable(duration::read))
        } else {
            cells.refuse_if_struck_out();
            (read_schedule(cells), duration::read(cells))
        };
        ImportedJob {
            line: cells.line(),
            former_number: cells.unchecked("number").map(former_number).filter(|it| *it != number),
            number,
            title,
            technicians: crews.read(cells),
            description: description.map(String::from),
            customer: cells.name("customer"),
            address: address(cells),
            phone: cells.code("phone"),
            email: cells.name("email").map(|it| it.trim_start_matches("mailto:").into()),
            priority: cells.code("priority"),
            schedule,
            duration_minutes,
            status,
            asset: cells.code("asset"),
            form: cells.name("form"),
        }
    })
}

/// The same number however its cell was formatted, or a second import would make a second job.
fn job_number(cell: &str) -> String {
    ungrouped(cell.nfkc().collect())
}

/// The number that 0.1.0 made of this value. It applied no number format, and dropped no mark.
fn former_number(value: &str) -> String {
    let number = job_number(value);
    let is_digits = number.bytes().all(|byte| byte.is_ascii_digit());
    match number.trim_start_matches('0') {
        unpadded if is_digits && !unpadded.is_empty() => unpadded.into(),
        _ => number,
    }
}

/// A title from a description's start, and the description if it says any more.
fn headline(whole: &str) -> (String, Option<&str>) {
    const TITLE_CHARS: usize = 200;
    let start: String = whole.lines().next().unwrap_or("").chars().take(TITLE_CHARS).collect();
    let description = if start == whole { "" } else { whole };
    (tidy(&start).into_owned(), Some(description))
}

fn address(cells: &mut Cells<'_>) -> Option<String> {
    let [first, second, third, city] =
        ["address", "address_2", "address_3", "city"].map(|field| cells.text(field, LINE_CHARS));
    let postcode = cells.code("postcode");
    let parts = [first, second, third, city, postcode.as_deref()];
    parts.iter().flatten().next()?;
    let lines: Vec<_> = parts.iter().flatten().flat_map(|part| part.lines()).map(tidy).collect();
    let lines = lines.iter().map(|line| line.trim_matches([' ', ',']));
    Some(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(", "))
}

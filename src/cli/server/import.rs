//! Importing a sheet of jobs, of parts or of van stock.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use super::changes;
use crate::cli::output::say;
use crate::common::Now;
use crate::formats::{Commas, Conventions, Layout, Rows, read_jobs, read_parts, read_stock};
use crate::forms::DateOrder;
use crate::language::Phrase;
use crate::server::{BadRows, Error, ImportMode, ImportOptions, ImportSummary, ServerFolder};
use crate::work::{OrderStatus, Schedule};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Create or update jobs from a sheet, and list what has changed
    ///
    /// The fields are number and title, and optionally technician, technician_2, technician_3,
    /// description, customer, address, address_2, address_3, city, postcode, phone, email, priority,
    /// status, finished, cancelled, scheduled_at, time, window, time_zone, end_date, end_time,
    /// duration, duration_hours, duration_minutes, asset and form.
    #[command(name = "import-jobs")]
    Jobs {
        #[command(flatten)]
        sheet: Sheet,
        #[command(flatten)]
        convention_args: ConventionArgs,
        /// What a word in the status column means: open, finished or cancelled
        #[arg(long = "status", value_name = "WORD=MEANING", value_parser = status)]
        statuses: Vec<(String, OrderStatus)>,
    },
    /// Replace the parts catalogue with a sheet
    ///
    /// The fields are sku and name, and optionally barcode and unit.
    #[command(name = "import-parts")]
    Parts(Sheet),
    /// Enter a sheet of counts of van stock
    ///
    /// The fields are technician, sku and quantity.
    #[command(name = "import-stock")]
    Stock(Sheet),
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Sheet {
    /// CSV, .xlsx, .xls or .ods
    file: PathBuf,
    /// Check it and say what would change, but change nothing
    #[arg(long)]
    dry_run: bool,
    /// Import the good rows even if others are bad
    #[arg(long)]
    skip_bad_rows: bool,
    /// Read a field from this column, or with no column from none
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = pair)]
    map: Vec<(String, String)>,
    /// Give a field this value in every row
    #[arg(long, value_name = "FIELD=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// The sheet to read, where a workbook has several that would do
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of a CSV file that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

/// What the office means, where the values of a job do not show it.
#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ConventionArgs {
    /// Whether 3/4/2027 has its day or its month first, where no other date shows it
    #[arg(long, value_name = "dmy|mdy")]
    date_order: Option<DateOrder>,
    /// Whether "Ruiz, Ana" is one technician's name or a crew of two
    #[arg(long, value_name = "name|crew")]
    commas: Option<Commas>,
    /// A name that is meant as a new technician, though it is like another's
    #[arg(long = "new-technician", value_name = "NAME")]
    new_technicians: Vec<String>,
}

impl ConventionArgs {
    pub(super) fn conventions(&self, folder: ServerFolder<'_>) -> Result<Conventions> {
        Ok(folder.with_known_technicians(Conventions {
            date_order: self.date_order,
            commas: self.commas,
            technicians: self.new_technicians.clone(),
            ..Conventions::new(folder.time_zone()?)
        })?)
    }

    pub(super) fn options(self, conventions: &Conventions) -> ImportOptions {
        ImportOptions {
            sheet: String::new(),
            zone: conventions.zone.clone(),
            new_technicians: self.new_technicians,
        }
    }
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("give a label such as windows-1252, windows-1256, iso-8859-2 or shift_jis")
}

fn status(text: &str) -> Result<(String, OrderStatus)> {
    let (word, meaning) = text.rsplit_once('=').context("it needs an = after the word")?;
    let meaning = meaning.trim().parse().ok().context("it may mean open, finished or cancelled")?;
    Ok((word.into(), meaning))
}

fn pair(text: &str) -> Result<(String, String)> {
    let (field, value) = text.split_once('=').context("it needs an = after the field's name")?;
    Ok((field.trim().to_lowercase(), value.into()))
}

pub(super) fn run(command: Command, folder: ServerFolder<'_>) -> Result<()> {
    match command {
        Command::Jobs { sheet, convention_args, statuses } => {
            let conventions = Conventions { statuses, ..convention_args.conventions(folder)? };
            let name = sheet.file.file_name().unwrap_or_default().to_string_lossy();
            let options =
                ImportOptions { sheet: name.into(), ..convention_args.options(&conventions) };
            import_jobs(&sheet, &conventions, &options, folder)
        }
        Command::Parts(sheet) => import_parts(&sheet, folder),
        Command::Stock(sheet) => import_stock(&sheet, folder),
    }
}

fn import_jobs(
    sheet: &Sheet,
    conventions: &Conventions,
    options: &ImportOptions,
    folder: ServerFolder<'_>,
) -> Result<()> {
    let read = read_jobs(&sheet.file, &sheet.layout(), conventions);
    let read = read.with_context(|| sheet.file.display().to_string())?;
    if read.rows.iter().any(|job| job.schedule.flatten().and_then(Schedule::start).is_some()) {
        let zone = conventions.zone.iana_name().unwrap_or("this machine's zone");
        say(format_args!(
            "Times with no offset are taken to be in {zone} (see `server settings`)."
        ));
    }
    print_reading(&read);
    sheet.print_result("jobs", folder.import_jobs(&Now::read(), read, options, sheet.mode()))
}

fn import_parts(sheet: &Sheet, folder: ServerFolder<'_>) -> Result<()> {
    let read = read_parts(&sheet.file, &sheet.layout());
    let read = read.with_context(|| sheet.file.display().to_string())?;
    print_reading(&read);
    sheet.print_result("parts", folder.import_parts(&Now::read(), read, sheet.mode()))
}

fn import_stock(sheet: &Sheet, folder: ServerFolder<'_>) -> Result<()> {
    let read = read_stock(&sheet.file, &sheet.layout());
    let read = read.with_context(|| sheet.file.display().to_string())?;
    print_reading(&read);
    sheet.print_result("counts", folder.open()?.import_stock(&Now::read(), read, sheet.mode()))
}

fn print_reading<T>(read: &Rows<T>) {
    let columns = read.columns.iter().map(|(field, column)| format!("{field} from {column:?}"));
    say(format_args!("Reading {}.", columns.collect::<Vec<_>>().join(", ")));
    let unread = Phrase::listed(read.unread());
    if !unread.is_empty() {
        say(format_args!("Not reading {unread}."));
    }
    if read.hidden > 0 {
        say(format_args!("Hidden rows left out: {}.", read.hidden));
    }
    if read.totals > 0 {
        say(format_args!("Rows of totals left out: {}.", read.totals));
    }
}

impl Sheet {
    fn mode(&self) -> ImportMode {
        ImportMode { dry_run: self.dry_run, skip_bad_rows: self.skip_bad_rows }
    }

    fn print_result(&self, what: &str, result: Result<ImportSummary, Error>) -> Result<()> {
        let imported = match result {
            Err(error @ Error::Rows { good_rows: 1.., .. }) => {
                bail!("{error}\n--skip-bad-rows imports the other rows.")
            }
            result => result?,
        };
        if imported.kept_missing_parts {
            say("No part is removed, since a skipped row may be its own.");
        }
        changes::print_import(what, &imported)?;
        if !imported.skipped.is_empty() {
            let bad = BadRows(&imported.skipped);
            say(format_args!("Bad rows skipped: {}.{bad}", bad.count()));
        }
        if self.dry_run {
            say("This was a dry run: nothing has changed.");
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        Layout {
            sheet: self.sheet.clone(),
            encoding: self.encoding,
            map: self.map.clone(),
            set: self.set.clone(),
        }
    }
}

//! Timesheets and attendance. Their days are those of the firm's time zone.

use anyhow::Result;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::format::Format;
use crate::cli::hours::Times;
use crate::cli::hours_table::{self, Days, duration};
use crate::cli::output::{self, say};
use crate::common::{AttendanceId, Now, Time};
use crate::server::{AttendanceSummary, Database, HoursFilter};
use crate::work::TechnicianHours;

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// List attendance, travel and work by technician and day, with or without a report
    Timesheet {
        #[command(flatten)]
        filter: Filter,
        /// List each period, with its doubts and corrections
        #[arg(long)]
        entries: bool,
        #[command(flatten)]
        format: Format,
    },
    /// List when technicians clocked in and out
    Attendance {
        #[command(flatten)]
        filter: Filter,
        #[command(flatten)]
        format: Format,
    },
    /// Give other times to a period of attendance
    CorrectAttendance {
        id: AttendanceId,
        #[command(flatten)]
        times: Times,
    },
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Filter {
    /// Only this technician's
    #[arg(long, value_name = "NAME")]
    technician: Option<String>,
    #[command(flatten)]
    days: Days,
}

impl From<Filter> for HoursFilter {
    fn from(filter: Filter) -> Self {
        Self { technician: filter.technician, days: filter.days.range() }
    }
}

/// A day or an entry, with whose it is.
#[derive(Serialize)]
struct Named<'a, T> {
    technician: &'a str,
    #[serde(flatten)]
    row: &'a T,
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    let now = &Now::read();
    let zone = &database.time_zone()?;
    match command {
        Command::Timesheet { filter, entries, format } => {
            let all = database.timesheet(&filter.into(), zone, now.time())?;
            if entries { list_entries(&all, zone, format) } else { list_days(&all, format) }
        }
        Command::Attendance { filter, format } => {
            let periods = database.attendance(&filter.into(), zone, now.time())?;
            if format.json {
                return output::json(&periods);
            }
            let header = ["TECHNICIAN", "IN", "OUT", "TIME", "NOTE", "ID"];
            output::table(header, periods.into_iter().map(|it| attendance_row(it, zone)))
        }
        Command::CorrectAttendance { id, times } => {
            let period = times.applied_to(database.attendance_period(id)?, now, zone)?;
            database.correct_attendance(now, id, period, &times.reason)?;
            say("Corrected. The technician's terminal gets it when it is in touch.");
            Ok(())
        }
    }
}

fn named<'a, T>(
    all: &'a [TechnicianHours],
    rows: fn(&TechnicianHours) -> &[T],
) -> Vec<Named<'a, T>> {
    let of_one = |hours: &'a TechnicianHours| {
        rows(hours).iter().map(|row| Named { technician: &hours.technician, row })
    };
    all.iter().flat_map(of_one).collect()
}

fn list_days(all: &[TechnicianHours], format: Format) -> Result<()> {
    let days = named(all, |hours| &hours.days);
    if format.json {
        return output::json(&days);
    }
    let rows = days.into_iter().map(|Named { technician, row }| {
        let [date, attendance, travel, work, jobs, note] = hours_table::day_row(row);
        [technician.into(), date, attendance, travel, work, jobs, note]
    });
    output::table(["TECHNICIAN", "DATE", "ATTENDANCE", "TRAVEL", "WORK", "JOBS", "NOTE"], rows)
}

fn list_entries(all: &[TechnicianHours], zone: &TimeZone, format: Format) -> Result<()> {
    let entries = named(all, |hours| &hours.entries);
    if format.json {
        return output::json(&entries);
    }
    let rows = entries.into_iter().map(|Named { technician, row }| {
        let [from, until, what, time, note] = hours_table::entry_row(row, zone);
        [technician.into(), from, until, what, time, note]
    });
    output::table(["TECHNICIAN", "FROM", "UNTIL", "WHAT", "TIME", "NOTE"], rows)
}

fn attendance_row(period: AttendanceSummary, zone: &TimeZone) -> [String; 6] {
    let local = |time: Time| time.in_figures(zone);
    [
        period.technician,
        local(period.clocked_in),
        period.clocked_out.map(local).unwrap_or_default(),
        period.clocked_out.map(|_| duration(period.minutes)).unwrap_or_default(),
        period.doubt.map_or(period.reason, |doubt| doubt.label().to_string()),
        period.id.to_string(),
    ]
}

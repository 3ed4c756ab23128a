//! Jobs that 0.1.0 imported. It read some cells differently, so a row may differ from what it stored
//! although nobody has changed the sheet. Such a difference must not pass for a new decision.

use jiff::tz::{Offset, TimeZone};
use rusqlite::{Connection, Result};

use crate::common::Time;
use crate::common::text::tidy;
use crate::db::{Json, one};
use crate::server::records::jobs::JobRow;
use crate::server::records::roster::Roster;
use crate::work::{ContactDetails, ImportedJob, Schedule};

/// What 0.1.0 stored of a job's row.
pub(super) fn load(db: &Connection, job: i64) -> Result<Option<ImportedJob>> {
    let sql = "SELECT said FROM format_1_orders WHERE job = ?";
    one(db, sql, [job], |row| Json::at(row, "said"))
}

/// Whether a row, whose number 0.1.0 would have read as the stored one's, is about the same job.
pub(super) fn is_same_job(stored: &ImportedJob, row: &ImportedJob) -> bool {
    let customer =
        |order: &ImportedJob| order.customer.as_deref().map(|name| tidy(name).into_owned());
    tidy(&stored.title) == tidy(&row.title)
        || customer(stored).is_some_and(|name| !name.is_empty() && Some(name) == customer(row))
}

/// A stored row, beside the same row as it is read today.
#[derive(Debug, Default)]
pub(super) struct Rereading {
    /// The stored row, with today's reading of each cell that seems not to have changed.
    pub(super) said: ImportedJob,
    /// Those of today's readings that the job should take, as 0.1.0 had them wrong.
    pub(super) corrections: ImportedJob,
    /// The appointment may have been moved, or may only have been misread.
    pub(super) is_schedule_in_doubt: bool,
}

impl Rereading {
    pub(super) fn of(
        stored: &ImportedJob,
        row: &ImportedJob,
        job: &JobRow,
        contact: &ContactDetails,
        roster: &Roster,
        zone: &TimeZone,
    ) -> Self {
        let mut this = Self { said: stored.clone(), ..Self::default() };
        this.reread_text(row, contact);
        this.reread_crew(row, job, roster);
        this.reread_schedule(row, zone);
        this
    }

    fn reread_text(&mut self, row: &ImportedJob, contact: &ContactDetails) {
        let said = &mut self.said;
        for (stored, cell) in [
            (&mut said.description, &row.description),
            (&mut said.customer, &row.customer),
            (&mut said.address, &row.address),
            (&mut said.phone, &row.phone),
            (&mut said.asset, &row.asset),
        ] {
            adopt_if(stored, cell, |stored, cell| tidy(stored) == tidy(cell));
        }
        // An asset keeps its spelling, as its history is filed under that.
        adopt_if(&mut said.asset, &row.asset, is_same_number);
        let is_phone_as_imported = said.phone.as_ref() == Some(&contact.phone);
        if adopt_if(&mut said.phone, &row.phone, is_same_number) && is_phone_as_imported {
            self.corrections.phone.clone_from(&row.phone);
        }
        if adopt_if(&mut said.address, &row.address, is_fuller_address) {
            self.corrections.address.clone_from(&row.address);
        }
        // It read no emails, so one that the contact has was typed by a person.
        if !contact.email.is_empty() {
            said.email.clone_from(&row.email);
        }
    }

    /// It made one technician of a crew, and another of a name with an invisible mark in it.
    fn reread_crew(&mut self, row: &ImportedJob, job: &JobRow, roster: &Roster) {
        let (Some([stored]), Some(names)) = (self.said.technicians.as_deref(), &row.technicians)
        else {
            return;
        };
        let cell = tidy(stored).to_lowercase();
        let is_same_cell = match &names[..] {
            [] => false,
            [name] => cell == name.to_lowercase(),
            crew => crew.iter().all(|name| cell.contains(&name.to_lowercase())),
        };
        if !is_same_cell {
            return;
        }
        if roster.find(stored).is_some_and(|made| job.crew == [made.n] && !made.has_device) {
            self.corrections.technicians = Some(names.clone());
        }
        self.said.technicians = Some(names.clone());
    }

    fn reread_schedule(&mut self, row: &ImportedJob, zone: &TimeZone) {
        let Some(Some(schedule)) = row.schedule else { return };
        let start = schedule.span(zone).start;
        let stored = self.said.schedule.flatten().and_then(Schedule::start);
        match stored {
            Some(at) if at == start || Some(at) == window_as_offset(schedule, zone) => {
                self.said.schedule = row.schedule;
                self.corrections.schedule = row.schedule;
            }
            Some(at) => self.is_schedule_in_doubt = at.date(zone) == start.date(zone),
            None => self.is_schedule_in_doubt = true,
        }
    }
}

/// Puts `cell` in the place of another `stored` value if they are alike, and says whether it did.
fn adopt_if(
    stored: &mut Option<String>,
    cell: &Option<String>,
    are_alike: fn(&str, &str) -> bool,
) -> bool {
    let adopts =
        matches!((&*stored, cell), (Some(old), Some(new)) if old != new && are_alike(old, new));
    if adopts {
        stored.clone_from(cell);
    }
    adopts
}

/// It read a workbook's number without its format: `417` for `000417`.
fn is_same_number(stored: &str, cell: &str) -> bool {
    let digits = |text: &str| -> String {
        text.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').collect()
    };
    !stored.contains(char::is_alphabetic)
        && !digits(stored).is_empty()
        && digits(stored) == digits(cell)
}

/// It read no second address line, and a postcode as a plain number.
fn is_fuller_address(stored: &str, cell: &str) -> bool {
    let mut lines = cell.split(", ");
    let is_in_cell = |line| lines.any(|other| other == line || is_same_number(line, other));
    !stored.is_empty() && tidy(stored).split(", ").all(is_in_cell)
}

/// It read `08:00-12:00` as 08:00 at twelve hours behind UTC.
fn window_as_offset(schedule: Schedule, zone: &TimeZone) -> Option<Time> {
    let Schedule::Window { from, until } = schedule else { return None };
    let end = zone.to_datetime(until.0);
    let minutes = 60 * i32::from(end.hour()) + i32::from(end.minute());
    let offset = Offset::from_seconds(-60 * minutes).ok()?;
    offset.to_timestamp(zone.to_datetime(from.0)).ok().map(Time)
}

//! Erasing a customer from the records and the files.
//!
//! Their jobs stay as bare numbers, with their dates, technicians, hours and parts, so timesheets and
//! stock still add up. Everything that anyone wrote or photographed on those jobs goes.

use std::fmt;
use std::time::Duration;

use jiff::civil::Date;
use rusqlite::{Connection, Result, params};

use crate::common::{ContactRef, Now, Time};
use crate::db::{Json, exists, rows};
use crate::language::{Phrase, phrase};
use crate::server::backup::DAYS_KEPT;
use crate::server::records::contacts::{self, ContactRow};
use crate::server::records::devices::DAY;
use crate::server::records::erasure::{self, erase_command, erase_contact, erase_job};
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::ledger::IS_IN_REVIEW;
use crate::server::records::{firm, ledger};
use crate::server::storage::database::settings;
use crate::server::storage::erased_files;
use crate::server::{Database, Error};

/// What erasing a customer takes, and what it cannot reach.
#[derive(Debug, Clone, PartialEq)]
pub struct Erasure {
    /// Each contact's name and address.
    pub contacts: Vec<String>,
    /// The numbers of their jobs.
    pub jobs: Vec<String>,
    /// The last day on which an automatic backup should still hold them.
    pub in_backups_until: Date,
    /// The last day on which a terminal that syncs should still hold work that it did for them.
    pub on_terminals_until: Date,
}

impl Erasure {
    /// What still holds the customer afterwards, a paragraph to each place.
    pub fn what_remains(&self) -> [Phrase; 4] {
        [
            phrase!("office-remains-jobs"),
            phrase!("office-remains-backups", day = self.in_backups_until),
            phrase!("office-remains-terminals", day = self.on_terminals_until),
            phrase!("office-remains-elsewhere"),
        ]
    }
}

impl fmt::Display for Erasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Customer: {}", self.contacts.join("; "))?;
        writeln!(
            f,
            "Jobs: {}",
            if self.jobs.is_empty() { "none".into() } else { self.jobs.join(", ") }
        )?;
        self.what_remains().iter().try_for_each(|paragraph| writeln!(f, "{paragraph}"))
    }
}

/// The rows that are a customer's.
struct Customer {
    contacts: Vec<ContactRow>,
    jobs: Vec<JobRow>,
}

impl Customer {
    /// Fails while a technician could still be at work for them.
    fn load(db: &Connection, ids: &[ContactRef]) -> Result<Self, Error> {
        if ids.is_empty() {
            return Err(Error::Refused(phrase!("office-choose-customer-first")));
        }
        let mut found = Vec::new();
        for &id in ids {
            found.push(
                contacts::by_ref(db, id)?
                    .ok_or_else(|| Error::unknown(phrase!("office-a-contact"), id))?,
            );
        }
        // A report keeps its customer when its job is given to another.
        let sql = "SELECT n FROM jobs WHERE contact IN (SELECT value FROM json_each(?1))
                   UNION SELECT job FROM reports WHERE contact IN (SELECT value FROM json_each(?1))";
        let numbers = Json(Vec::from_iter(found.iter().map(|contact| contact.n)));
        let jobs = rows(db, sql, [numbers], |row| jobs::get(db, row.get("n")?))?;
        if let Some(open) = jobs.iter().find(|job| job.status.is_open()) {
            let number = &open.number;
            return Err(Error::Refused(phrase!("office-job-still-open", number)));
        }
        Ok(Self { contacts: found, jobs })
    }

    fn job_rows(&self) -> Vec<i64> {
        self.jobs.iter().map(|job| job.n).collect()
    }

    /// The ledger's rows about them, after row `after`. This reads every command from there on.
    fn commands(&self, db: &Connection, after: i64) -> Result<Vec<i64>> {
        // A follow-up that was refused names a job that was never made, and theirs as its parent.
        let sql = "WITH refs AS (SELECT value FROM json_each(?2))
                   SELECT n FROM commands WHERE n > ?1 AND iif(json_valid(body),
                       lower(body ->> 'record_ref') IN refs
                           OR lower(body ->> '$.payload.parent.job') IN refs
                           OR lower(body ->> '$.payload.parent.contact') IN refs,
                       0)";
        rows(db, sql, params![after, Json(self.refs(db)?)], |row| row.get("n"))
    }

    /// The refs that work for them names. Work on a lost job, which the office has accepted onto one
    /// of theirs, still names the lost one.
    fn refs(&self, db: &Connection) -> Result<Vec<String>> {
        let sql = "WITH theirs AS (SELECT value FROM json_each(?))
                   SELECT DISTINCT lower(body ->> 'record_ref') AS ref FROM commands
                   WHERE n IN (SELECT command FROM events WHERE job IN theirs
                               UNION SELECT command FROM time_marks WHERE job IN theirs)
                       AND ref NOT NULL";
        let mut refs = rows(db, sql, [Json(self.job_rows())], |row| row.get("ref"))?;
        refs.extend(self.contacts.iter().map(|contact| contact.id.to_string()));
        refs.extend(self.jobs.iter().map(|job| job.id.to_string()));
        Ok(refs)
    }

    fn describe(&self, db: &Connection, now: Time) -> Result<Erasure> {
        let zone = firm::time_zone(db)?;
        let day_after = |time: Time, span: Duration| zone.to_datetime((time + span).0).date();
        let retention = DAY.saturating_mul(settings(db)?.retention_days);
        let contact = |contact: &ContactRow| {
            let details = [&*contact.details.name, &*contact.details.address];
            Vec::from_iter(details.into_iter().filter(|it| !it.is_empty())).join(", ")
        };
        Ok(Erasure {
            contacts: self.contacts.iter().map(contact).collect(),
            jobs: self.jobs.iter().map(|job| job.number.clone()).collect(),
            in_backups_until: day_after(now, DAY * DAYS_KEPT as u32),
            // A terminal counts from when it last had word of a job, which may be today.
            on_terminals_until: day_after(now, retention),
        })
    }
}

impl Database {
    /// What [`Database::erase_customer`] would do. A customer has a contact for each of their sites.
    pub fn plan_erasure(&self, now: &Now, contacts: &[ContactRef]) -> Result<Erasure, Error> {
        self.read(|db| Ok(Customer::load(db, contacts)?.describe(db, now.time())?))
    }

    /// It cannot be undone, and can be done again for work that has arrived since.
    pub fn erase_customer(&mut self, now: &Now, contacts: &[ContactRef]) -> Result<Erasure, Error> {
        // The ledger is long, so most of it is searched before the write lock is taken.
        let (searched_jobs, searched_rows, found) = self.read(|db| {
            let customer = Customer::load(db, contacts)?;
            let sql = "SELECT coalesce(max(n), 0) AS n FROM commands";
            let last: i64 = db.query_row(sql, [], |row| row.get("n"))?;
            Ok((customer.job_rows(), last, customer.commands(db, 0)?))
        })?;
        let erasure = self.write(now, |tx| {
            let customer = Customer::load(tx, contacts)?;
            let commands = if customer.job_rows() == searched_jobs {
                [found, customer.commands(tx, searched_rows)?].concat()
            } else {
                customer.commands(tx, 0)?
            };
            for command in commands {
                refuse_if_in_review(tx, command)?;
                erase_command(tx, &ledger::get(tx, command)?)?;
            }
            customer.contacts.iter().try_for_each(|contact| erase_contact(tx, contact))?;
            customer.jobs.iter().try_for_each(|job| erase_job(tx, job))?;
            Ok::<_, Error>(customer.describe(tx, now.time())?)
        })?;
        self.wipe_erased(now)?;
        Ok(erasure)
    }

    /// Erases what has arrived of the work that an erasure or a restore was still expecting.
    pub fn erase_late_work(&mut self, now: &Now) -> Result<(), Error> {
        if erasure::has_marked_commands(&self.db)? {
            self.write(now, erasure::erase_marked_commands)?;
            self.wipe_erased(now)?;
        }
        Ok(())
    }

    /// Leaves nothing on the disk of what has been erased from the records.
    pub(in crate::server) fn wipe_erased(&mut self, now: &Now) -> Result<(), Error> {
        if let Some(files) = self.folder.as_ref().map(|folder| folder.files()) {
            self.write(now, |tx| erased_files::delete(tx, &files, i64::MAX))?;
        }
        self.wipe_free_space()
    }
}

fn refuse_if_in_review(db: &Connection, command: i64) -> Result<(), Error> {
    let sql = format!("SELECT 1 FROM reviews WHERE command = ? AND {IS_IN_REVIEW}");
    if exists(db, &sql, [command])? {
        return Err(Error::Refused(phrase!("office-work-still-in-review")));
    }
    Ok(())
}

//! Which site a job or a report belongs to. A site is one customer's place.
//!
//! Its id is a digest of the customer and the address, so it needs no table and means the same
//! after a restore.

use rusqlite::{Connection, Result, params};

use crate::common::{Digest, JobRef};
use crate::db::{Text, exists, one, rows, run};
use crate::work::site::{address_key, asset_key, customer_key};

/// What a site is worked out from.
pub(super) struct Whereabouts<'a> {
    pub(super) job_ref: JobRef,
    pub(super) is_follow_up: bool,
    pub(super) contact: Option<i64>,
    pub(super) address: &'a str,
    pub(super) asset: &'a str,
}

/// A job's contact, as far as it bears on its site.
#[derive(Default)]
struct Customer {
    contact_ref: String,
    /// As the office gave it. A technician can type any name, so theirs does not count.
    name: Option<String>,
}

impl Customer {
    /// A contact that a terminal has handed back may be made up. For a follow-up, its name counts
    /// only if a job of the office's has that contact too.
    fn of(db: &Connection, contact: Option<i64>, is_follow_up: bool) -> Result<Self> {
        let sql = "SELECT ref, CASE
                       WHEN sheet_key IS NOT NULL
                           THEN substr(sheet_key, 1, instr(sheet_key, char(10)) - 1)
                       WHEN created_by IS NULL AND (NOT ?2 OR EXISTS (
                               SELECT 1 FROM jobs WHERE contact = ?1 AND raised_by IS NULL))
                           THEN name
                   END AS name
                   FROM contacts WHERE n = ?1";
        let found = one(db, sql, params![contact, is_follow_up], |row| {
            Ok(Self { contact_ref: row.get("ref")?, name: row.get("name")? })
        })?;
        Ok(found.unwrap_or_default())
    }

    fn key(&self, address: &str) -> String {
        match &self.name {
            // A contact with no name is listed under its address.
            Some(name) if address_key(name) == address => String::new(),
            Some(name) => customer_key(name),
            None => self.contact_ref.clone(),
        }
    }
}

impl Whereabouts<'_> {
    pub(super) fn site(&self, db: &Connection) -> Result<i64> {
        let customer = Customer::of(db, self.contact, self.is_follow_up)?;
        let address = address_key(self.address);
        let asset = asset_key(self.asset);
        let identity = if !address.is_empty() {
            format!("place\n{}\n{address}", customer.key(&address))
        } else if !asset.is_empty() {
            format!("asset\n{}\n{asset}", customer.contact_ref)
        } else {
            format!("job\n{}", self.job_ref)
        };
        let [a, b, c, d, e, f, g, h, ..] = Digest::of(identity).0;
        Ok(i64::from_be_bytes([a, b, c, d, e, f, g, h]))
    }
}

/// A site's id as devices know it.
pub(crate) fn name(site: i64) -> String {
    format!("{site:016x}")
}

/// Puts a job at the site that it now has. Its reports stay where they were made.
pub(crate) fn move_job(db: &Connection, job: i64, site: i64) -> Result<()> {
    let sql = "UPDATE jobs SET site = ?1, was_moved = 1 WHERE n = ?2 AND site != ?1";
    run(db, sql, [site, job]).map(drop)
}

/// For a job whose address was misread before: its reports were made at its true site too.
pub(crate) fn move_reports(db: &Connection, job: i64, site: i64) -> Result<()> {
    run(db, "UPDATE reports SET site = ? WHERE job = ?", [site, job]).map(drop)
}

/// Whether jobs that were stored in format 1 have yet to be given their sites.
pub(crate) fn are_missing(db: &Connection) -> Result<bool> {
    exists(db, "SELECT 1 FROM jobs WHERE site IS NULL", [])
}

/// Gives sites to the jobs and reports of format 1, which SQL alone cannot do.
pub(crate) fn add_missing(db: &Connection) -> Result<()> {
    let sql = "SELECT n AS key, ref, contact, address, asset FROM jobs WHERE site IS NULL";
    for placed in place_each(db, sql)? {
        run(db, "UPDATE jobs SET site = ? WHERE n = ?", [placed.site, placed.key])?;
    }
    let sql = "SELECT command AS key, ref, reports.contact, reports.address, reports.asset
               FROM reports CROSS JOIN jobs ON n = job WHERE reports.site IS NULL";
    for placed in place_each(db, sql)? {
        let sql = "UPDATE reports SET site = ?, asset_key = ? WHERE command = ?";
        run(db, sql, params![placed.site, placed.asset_key, placed.key])?;
    }
    Ok(())
}

struct PlacedRow {
    key: i64,
    site: i64,
    asset_key: String,
}

fn place_each(db: &Connection, sql: &str) -> Result<Vec<PlacedRow>> {
    rows(db, sql, [], |row| {
        let whereabouts = Whereabouts {
            job_ref: Text::at(row, "ref")?,
            // In format 1, no terminal handed back a contact.
            is_follow_up: false,
            contact: row.get("contact")?,
            address: row.get_ref("address")?.as_str()?,
            asset: row.get_ref("asset")?.as_str()?,
        };
        Ok(PlacedRow {
            key: row.get("key")?,
            site: whereabouts.site(db)?,
            asset_key: asset_key(whereabouts.asset),
        })
    })
}

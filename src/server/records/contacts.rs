//! Contacts as they are stored. A deleted one keeps its row, so that its ref is never reused.

use rusqlite::{Connection, Result, Row, params};

use super::columns::Columns;
use super::feed::{self, Kind};
use super::job_index;
use crate::common::ContactRef;
use crate::db::{Text, exists, one, rows, run};
use crate::server::storage::database::{Tx, present};
use crate::work::{Contact, ContactDetails};

/// A query of the contacts that [`ContactRow::read`] can read, which `$tail` narrows or orders.
macro_rules! select_contacts {
    ($tail:literal) => {
        concat!(
            "SELECT n, ref, name, phone, email, address, created_by, changed_by_another, deleted
             FROM contacts ",
            $tail
        )
    };
}

/// A stored contact.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ContactRow {
    pub(crate) n: i64,
    pub(crate) id: ContactRef,
    pub(crate) details: ContactDetails,
    pub(crate) created_by: Option<i64>,
    pub(crate) changed_by_another: bool,
    pub(crate) deleted: bool,
}

impl ContactRow {
    fn read(row: &Row<'_>) -> Result<Self> {
        let mut row = Columns::of(row);
        Ok(Self {
            n: row.get("n")?,
            id: row.get::<Text<_>>("ref")?.0,
            details: ContactDetails {
                name: row.get("name")?,
                phone: row.get("phone")?,
                email: row.get("email")?,
                address: row.get("address")?,
            },
            created_by: row.get("created_by")?,
            changed_by_another: row.get("changed_by_another")?,
            deleted: row.get("deleted")?,
        })
    }

    /// The contact as a technician is sent it, unless it is deleted.
    pub(crate) fn seen_by(self, technician: i64) -> Option<Contact> {
        let own = self.created_by == Some(technician);
        (!self.deleted).then_some(Contact { id: self.id, details: self.details, own })
    }
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<ContactRow> {
    present(one(db, select_contacts!("WHERE n = ?"), [n], ContactRow::read)?)
}

pub(crate) fn by_ref(db: &Connection, id: ContactRef) -> Result<Option<ContactRow>> {
    one(db, select_contacts!("WHERE ref = ?"), [Text(id)], ContactRow::read)
}

/// Those that are not deleted, oldest first.
pub(crate) fn all(db: &Connection) -> Result<Vec<ContactRow>> {
    rows(db, select_contacts!("WHERE NOT deleted ORDER BY n"), [], ContactRow::read)
}

/// Whether a job sheet has named the contact with this ref.
pub(crate) fn is_from_sheet(db: &Connection, id: ContactRef) -> Result<bool> {
    let sql = "SELECT 1 FROM contacts WHERE ref = ? AND sheet_key IS NOT NULL";
    exists(db, sql, [Text(id)])
}

/// The technicians whose contact it is: its creator, and all who ever had a job with it.
pub(crate) fn holders(db: &Connection, contact: i64) -> Result<Vec<i64>> {
    let sql = "SELECT technician FROM feed WHERE kind = ?2 AND record = ?1
               UNION
               SELECT feed.technician FROM jobs CROSS JOIN feed ON kind = ?3 AND record = jobs.n
               WHERE contact = ?1";
    rows(db, sql, params![contact, Kind::Contact, Kind::Job], |row| row.get("technician"))
}

/// Stores a new contact, and gives its row number. With no `creator` it is the office's.
pub(crate) fn insert(
    tx: &Tx<'_>,
    id: ContactRef,
    details: &ContactDetails,
    creator: Option<i64>,
) -> Result<i64> {
    let ContactDetails { name, phone, email, address } = details;
    let sql = "INSERT INTO contacts (ref, name, phone, email, address, created_by, sheet_phone)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?3)";
    run(tx, sql, params![Text(id), name, phone, email, address, creator])?;
    let n = tx.last_insert_rowid();
    if let Some(creator) = creator {
        feed::notify(tx, creator, Kind::Contact, n)?;
    }
    Ok(n)
}

/// Stores a change by a technician, or by the office if `editor` is `None`.
pub(crate) fn edit(
    tx: &Tx<'_>,
    contact: &ContactRow,
    details: &ContactDetails,
    editor: Option<i64>,
) -> Result<()> {
    if *details == contact.details {
        return Ok(());
    }
    let ContactDetails { name, phone, email, address } = details;
    let by_another = contact.changed_by_another || editor != contact.created_by;
    let sql =
        "UPDATE contacts SET name = ?, phone = ?, email = ?, address = ?, changed_by_another = ?
               WHERE n = ?";
    run(tx, sql, params![name, phone, email, address, by_another, contact.n])?;
    job_index::update_jobs_of(tx, contact.n)?;
    notify_holders(tx, contact.n)
}

pub(crate) fn delete(tx: &Tx<'_>, contact: &ContactRow) -> Result<()> {
    run(tx, "UPDATE contacts SET deleted = 1 WHERE n = ?", [contact.n])?;
    job_index::update_jobs_of(tx, contact.n)?;
    notify_holders(tx, contact.n)
}

fn notify_holders(tx: &Tx<'_>, contact: i64) -> Result<()> {
    holders(tx, contact)?
        .into_iter()
        .try_for_each(|to| feed::notify(tx, to, Kind::Contact, contact))
}

/// The bytes of free text in a contact.
pub(crate) fn contact_bytes(contact: &ContactDetails) -> usize {
    contact.name.len() + contact.phone.len() + contact.email.len() + contact.address.len()
}

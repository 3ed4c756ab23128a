//! Listing and finding contacts, as the office sees them.

use rusqlite::{Connection, Result, params};
use serde::Serialize;

use crate::common::ContactRef;
use crate::db::rows;
use crate::server::records::contacts::{self, ContactRow};
use crate::server::{Database, Error};
use crate::work::ContactDetails;

/// A contact that has not been deleted.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ContactSummary {
    #[serde(rename = "ref")]
    pub id: ContactRef,
    pub name: String,
    pub phone: String,
    pub email: String,
    pub address: String,
}

impl Database {
    pub fn contacts(&self) -> Result<Vec<ContactSummary>, Error> {
        Ok(contacts::all(&self.db)?.into_iter().map(contact_summary).collect())
    }

    /// Up to `count` contacts whose name, address, phone number or email has this text in it.
    pub(in crate::server) fn find_contacts(
        &self,
        text: &str,
        count: u32,
    ) -> Result<Vec<ContactSummary>, Error> {
        self.read(|db| {
            let found = contacts_with(db, text, count)?.into_iter();
            found.map(|n| Ok(contact_summary(contacts::get(db, n)?))).collect()
        })
    }

    /// Gives `visit` each contact that has this text in it, oldest first, as it is read.
    pub fn each_contact<E: From<Error>>(
        &self,
        text: &str,
        mut visit: impl FnMut(ContactSummary) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            for n in contacts_with(db, text, u32::MAX)? {
                if let Err(error) = visit(contact_summary(contacts::get(db, n)?)) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }
}

fn contacts_with(db: &Connection, text: &str, count: u32) -> Result<Vec<i64>> {
    let sql = "SELECT n FROM contacts
               WHERE NOT deleted
                   AND instr(lower(concat_ws(' ', name, address, phone, email)), lower(?))
               ORDER BY n LIMIT ?";
    rows(db, sql, params![text, count], |row| row.get("n"))
}

fn contact_summary(contact: ContactRow) -> ContactSummary {
    let ContactDetails { name, phone, email, address } = contact.details;
    ContactSummary { id: contact.id, name, phone, email, address }
}

//! Contacts. The row is the server's copy; unconfirmed edits are laid over it when it is read.

use rusqlite::{Connection, params};

use crate::common::text::fold;
use crate::common::{ContactRef, Revision};
use crate::db::{self, Text};
use crate::device::store::outbox::queue::Item;
use crate::device::store::{Error, Result};
use crate::language::phrase;
use crate::work::{Action, CommandKind, Contact, ContactDetails};

/// A contact as the technician last left it.
pub(crate) struct StoredContact {
    pub(crate) contact: Contact,
    /// `None` until the server has the contact.
    pub(crate) base_revision: Option<Revision>,
    /// Deleted here or at the server.
    pub(crate) gone: bool,
}

pub(crate) fn load(db: &Connection, id: ContactRef) -> Result<StoredContact> {
    let stored = find(db, id)?.filter(|stored| !stored.gone);
    stored.ok_or_else(|| Error::Unknown(phrase!("what-contact"), id.to_string()))
}

/// The contact without the unconfirmed commands on it.
pub(crate) fn as_stored(db: &Connection, id: ContactRef) -> Result<Option<StoredContact>> {
    let sql = "SELECT name, phone, email, address, own, revision, gone FROM contacts WHERE ref = ?";
    Ok(db::one(db, sql, [Text(id)], |row| {
        let details = ContactDetails {
            name: row.get("name")?,
            phone: row.get("phone")?,
            email: row.get("email")?,
            address: row.get("address")?,
        };
        Ok(StoredContact {
            contact: Contact { id, details, own: row.get("own")? },
            base_revision: row.get::<_, Option<String>>("revision")?.map(Revision),
            gone: row.get("gone")?,
        })
    })?)
}

pub(crate) fn find(db: &Connection, id: ContactRef) -> Result<Option<StoredContact>> {
    let Some(mut stored) = as_stored(db, id)? else { return Ok(None) };
    let overlaid = "record = ? AND +overlaid ORDER BY position, sequence";
    for item in Item::all(db, overlaid, [Text(id)])? {
        if let Action::EditContact(edit) = item.command(db)?.action {
            stored.contact.details.apply(&edit.changes);
        }
        stored.gone |= item.kind == CommandKind::DeleteContact;
    }
    Ok(Some(stored))
}

/// What a search looks through.
pub(super) fn search_words(details: &ContactDetails) -> String {
    let ContactDetails { name, phone, email, address } = details;
    fold(&format!("{name} {phone} {email} {address}"))
}

/// Stores the server's copy, or with no revision a contact made here.
pub(crate) fn put(db: &Connection, contact: &Contact, revision: Option<&Revision>) -> Result<()> {
    let ContactDetails { name, phone, email, address } = &contact.details;
    let words = search_words(&contact.details);
    let revision = revision.map(|revision| &revision.0);
    db::run(
        db,
        "INSERT INTO contacts (ref, name, phone, email, address, words, own, revision, generation)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, (SELECT generation FROM link))
         ON CONFLICT DO UPDATE SET
             name = ?2, phone = ?3, email = ?4, address = ?5, words = ?6, own = ?7, revision = ?8,
             generation = excluded.generation, gone = 0, outlived_job = 0",
        params![Text(contact.id), name, phone, email, address, words, contact.own, revision],
    )?;
    Ok(())
}

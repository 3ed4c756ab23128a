//! Adding, editing and deleting contacts.

use rusqlite::Connection;

use crate::common::{CommandId, ContactRef, Now, RecordRef};
use crate::db::{self, Text};
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::records::{contacts, jobs};
use crate::device::store::{Error, Result};
use crate::language::phrase;
use crate::work::{
    Action, Contact, ContactDeletion, ContactDetails, ContactEdit, FieldChange, JobStatus,
};

pub(crate) fn create(
    db: &Connection,
    id: ContactRef,
    details: ContactDetails,
    replaces: Option<CommandId>,
    now: &Now,
) -> Result<CommandId> {
    if contacts::find(db, id)?.is_none_or(|stored| stored.base_revision.is_none()) {
        contacts::put(db, &Contact { id, details: details.clone(), own: true }, None)?;
    }
    NewCommand { replaces, ..NewCommand::new(id, None, Action::CreateContact(details)) }
        .queue(db, now)
}

/// The old values are those that the technician saw, so a field that a pull has changed since is
/// neither put back nor written over unseen. If the contact's creation was refused, this corrects it.
pub(super) fn edit(
    db: &Connection,
    id: ContactRef,
    mut changes: Vec<FieldChange>,
    now: &Now,
) -> Result<Option<CommandId>> {
    let contacts::StoredContact { contact: Contact { mut details, .. }, base_revision, .. } =
        contacts::load(db, id)?;
    changes.retain(|change| change.old != change.new);
    if let Some(refused) = refused_creation(db, id.into())? {
        details.apply(&changes);
        return create(db, id, details, Some(refused), now).map(Some);
    }
    if changes.is_empty() {
        return Ok(None);
    }
    NewCommand::new(id, base_revision, Action::EditContact(ContactEdit { changes }))
        .queue(db, now)
        .map(Some)
}

/// Deletes a contact that this technician added.
pub(super) fn delete(db: &Connection, id: ContactRef, now: &Now) -> Result<CommandId> {
    let stored = contacts::load(db, id)?;
    if !stored.contact.own {
        return Err(Error::NotOwn(phrase!("what-contact")));
    }
    let sql = "SELECT ref, status FROM jobs WHERE contact = ? AND NOT gone";
    let read = |row: &rusqlite::Row<'_>| Ok((Text::at(row, "ref")?, Text::at(row, "status")?));
    for (job, status) in db::rows(db, sql, [Text(id)], read)? {
        if jobs::local_status(db, job, status)? != JobStatus::Cancelled {
            return Err(Error::ContactInUse);
        }
    }
    NewCommand::new(id, stored.base_revision, Action::DeleteContact(ContactDeletion {}))
        .queue(db, now)
}

/// The command that created a record, if the server refused it.
fn refused_creation(db: &Connection, record: RecordRef) -> Result<Option<CommandId>> {
    let creations = Item::all(db, "provides = ?", [Text(record)])?;
    let refused = creations.into_iter().find(|item| item.status.is_refused());
    refused.map(|item| Ok(item.command(db)?.command_id)).transpose()
}

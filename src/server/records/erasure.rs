//! Taking what was written and photographed out of one command, contact or job.
//!
//! Some of an erased customer's work can arrive afterwards: an original that was still on its way,
//! or what terminals hand back after a restore. Its ids are *marked*, and it is erased once it is here.

use rusqlite::{Connection, Result, params};
use uuid::Uuid;

use super::contacts::{self, ContactRow};
use super::documents;
use super::job_log::{self, JobEdit};
use super::jobs::{self, JobRow, Work};
use super::ledger::{self, JudgedCommand};
use super::redaction::{self, ERASED};
use crate::common::{ContactRef, FileId, RecordRef};
use crate::db::{Text, exists, rows, run};
use crate::server::storage::database::Tx;
use crate::server::storage::erased_files;
use crate::work::JobStatus;

const MARKED_COMMANDS: &str = "SELECT n FROM to_erase CROSS JOIN commands USING (id)";

/// Marks the contact, job or command that has this id, or will have.
pub(crate) fn mark(tx: &Tx<'_>, id: Uuid) -> Result<()> {
    run(tx, "INSERT OR IGNORE INTO to_erase (id) VALUES (?)", [Text(id)]).map(drop)
}

pub(crate) fn has_marked_commands(db: &Connection) -> Result<bool> {
    exists(db, MARKED_COMMANDS, [])
}

/// Erases the marked commands that have arrived, and what they have added to their records.
pub(crate) fn erase_marked_commands(tx: &Tx<'_>) -> Result<()> {
    for n in rows(tx, MARKED_COMMANDS, [], |row| row.get("n"))? {
        let judged = ledger::get(tx, n)?;
        erase_command(tx, &judged)?;
        run(tx, "DELETE FROM to_erase WHERE id = ?", [Text(judged.id)])?;
        if let Some(command) = judged.command() {
            erase_if_marked(tx, command.record_ref)?;
        }
    }
    Ok(())
}

/// Erases a marked contact, or a marked job with its marked contact.
pub(crate) fn erase_if_marked(tx: &Tx<'_>, id: RecordRef) -> Result<()> {
    if !exists(tx, "SELECT 1 FROM to_erase WHERE id = ?", [Text(id)])? {
        return Ok(());
    }
    if let Some(contact) = contacts::by_ref(tx, id.0.into())? {
        return erase_contact(tx, &contact);
    }
    let Some(job) = jobs::by_ref(tx, id.0.into())? else { return Ok(()) };
    if let Some(contact) = job.contact {
        erase_if_marked(tx, contacts::get(tx, contact)?.id.into())?;
    }
    erase_job(tx, &job)
}

/// Whether the contact with this ref has been erased, here or in a database that a restore replaced.
pub(crate) fn is_erased_contact(db: &Connection, id: ContactRef) -> Result<bool> {
    let sql = "SELECT 1 FROM contacts WHERE ref = ?1 AND deleted AND name = ?2
               UNION ALL SELECT 1 FROM to_erase WHERE id = ?1";
    exists(db, sql, params![Text(id), ERASED])
}

/// Whether this file of the technician's was attached, and has been erased since.
pub(crate) fn is_erased_upload(db: &Connection, technician: i64, file: FileId) -> Result<bool> {
    let sql = "SELECT 1 FROM erased_uploads WHERE id = ? AND technician = ?";
    exists(db, sql, params![Text(file), technician])
}

pub(crate) fn erase_command(tx: &Tx<'_>, judged: &JudgedCommand) -> Result<()> {
    for file in judged.command().map(|command| command.action.file_ids()).unwrap_or_default() {
        erase_uploads_of(tx, judged.technician, file)?;
    }
    redaction::redact(tx, judged)
}

/// A refused command may name another technician's file, which stays.
fn erase_uploads_of(tx: &Tx<'_>, technician: i64, file: FileId) -> Result<()> {
    let sql = "SELECT n FROM uploads WHERE id = ?1 AND technician = ?2";
    let found = rows(tx, sql, params![Text(file), technician], |row| row.get("n"))?;
    found.into_iter().try_for_each(|upload| {
        list_for_deletion(tx, upload)?;
        let sql = "REPLACE INTO erased_uploads SELECT id, technician FROM uploads WHERE n = ?";
        run(tx, sql, [upload])?;
        run(tx, "DELETE FROM uploads WHERE n = ?", [upload]).map(drop)
    })
}

/// Frees an upload's chunks, and lists its file to be deleted from the file stores.
fn list_for_deletion(tx: &Tx<'_>, upload: i64) -> Result<()> {
    erased_files::list(tx, upload)?;
    run(tx, "DELETE FROM chunks WHERE upload = ?", [upload]).map(drop)
}

/// `owner` is the column of `documents` that names the row `n`.
fn erase_documents(tx: &Tx<'_>, owner: &str, n: i64) -> Result<()> {
    let sql = format!("SELECT upload FROM documents WHERE {owner} = ?");
    rows(tx, &sql, [n], |row| row.get("upload"))?.into_iter().try_for_each(|upload| {
        list_for_deletion(tx, upload)?;
        documents::remove(tx, upload)
    })
}

pub(crate) fn erase_contact(tx: &Tx<'_>, contact: &ContactRow) -> Result<()> {
    erase_documents(tx, "contact", contact.n)?;
    // A sheet's finished rows are remembered although they made no job.
    let sql = "DELETE FROM order_versions WHERE number NOT IN (SELECT number FROM jobs)
                   AND said ->> 'customer' = ? COLLATE NOCASE";
    run(tx, sql, [&contact.details.name])?;
    let sql =
        "UPDATE contacts SET name = ?, phone = '', email = '', address = '', sheet_key = NULL,
                   sheet_phone = '', sheet_email = ''
               WHERE n = ?";
    run(tx, sql, params![ERASED, contact.n])?;
    contacts::delete(tx, contact)
}

pub(crate) fn erase_job(tx: &Tx<'_>, job: &JobRow) -> Result<()> {
    erase_documents(tx, "job", job.n)?;
    let bare = JobRow {
        title: ERASED.into(),
        priority: String::new(),
        // Its technician could reopen a job that is only completed.
        status: if job.status == JobStatus::Cancelled { job.status } else { JobStatus::Closed },
        work: Work::default(),
        ..job.clone()
    };
    jobs::amend(tx, job, bare)?;
    let tables =
        ["earlier_work", "earlier_wordings", "job_log", "orders", "format_1_orders", "recurrences"];
    for table in tables {
        run(tx, &format!("DELETE FROM {table} WHERE job = ?"), [job.n])?;
    }
    job_log::note_edits(tx, job.n, &[JobEdit::Title(String::new(), ERASED.into())])?;
    run(tx, "DELETE FROM order_versions WHERE number = ?", [&job.number])?;
    run(tx, "UPDATE responses SET answer = NULL, answered_at = NULL WHERE job = ?", [job.n])?;
    run(tx, "UPDATE messages SET text = ?, is_unread = 0 WHERE job = ?", params![ERASED, job.n])?;
    let sql =
        "UPDATE reports SET title = ?1, customer = NULL, address = '', asset = '', asset_key = '',
                   to_amend = NULL, site = (SELECT site FROM jobs WHERE n = ?2)
               WHERE job = ?2";
    run(tx, sql, params![ERASED, job.n])?;
    let sql = "UPDATE copies
               SET recipient = ?, detail = '', stage = iif(stage = 'waiting', 'cancelled', stage)
               WHERE job = ?";
    run(tx, sql, params![ERASED, Text(job.id)]).map(drop)
}

//! Joining up the rows that were salvaged. An item is stored in several tables, and what is left in
//! one can often stand in for what is lost from another.

use std::collections::HashMap;

use rusqlite::Connection;
use uuid::Uuid;

use super::losses::{Loss, LossKind};
use crate::common::{
    CommandId, ContactRef, FileId, FileInfo, JobRef, Now, RecordRef, ReportId, Revision, Time,
};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::outbox::history;
use crate::device::store::outbox::queue::{self, NewCommand, OPEN};
use crate::device::store::records::{contacts, jobs};
use crate::device::store::reports::{codings, files};
use crate::outbox::Resolution;
use crate::work::{Action, Command, CommandKind, Draft, FollowUp, OriginalPhoto, Parent};

/// Leaves each command with its row in the outbox, and each such row with its command.
pub(super) fn commands_with_items(db: &Connection, now: &Now) -> Result<()> {
    let sql = "SELECT body FROM commands WHERE sequence NOT IN (SELECT sequence FROM outbox)
               ORDER BY sequence";
    for body in db::rows(db, sql, (), |row| row.get::<_, String>("body"))? {
        queue_again(db, &body)?;
    }
    // Of a command and its corrections, only the newest counts.
    db.execute_batch(
        "WITH corrections AS MATERIALIZED (
             SELECT body ->> 'replaces' AS first, max(sequence) AS newest FROM commands
             WHERE first IS NOT NULL GROUP BY first)
         UPDATE outbox SET resolution = 'replaced', overlaid = 0 FROM commands, corrections
         WHERE state = 'pending' AND resolution IS NULL AND commands.sequence = outbox.sequence
             AND first = coalesce(body ->> 'replaces', id) AND outbox.sequence < newest",
    )?;

    let items = items_without_commands(db)?;
    db.execute_batch(
        "DELETE FROM outbox WHERE sequence NOT IN (SELECT sequence FROM commands);
         DELETE FROM history WHERE sequence NOT IN (SELECT sequence FROM outbox);",
    )?;
    items.iter().try_for_each(|item| remake_or_name(db, item, now))
}

/// Queues a command whose state is lost. If the server has it, it only repeats its receipt.
fn queue_again(db: &Connection, body: &str) -> Result<()> {
    let command: Command = serde_json::from_str(body)?;
    let sql = "SELECT position FROM outbox WHERE id = ?";
    let replaced = db::one(db, sql, [command.replaces.map(Text)], |row| row.get("position"))?;
    queue::insert_item(db, &command, body.len(), replaced.unwrap_or(command.sequence), None)?;

    if history::shows_withdrawal(db, command.sequence)? {
        let sql = "UPDATE outbox SET resolution = ?, overlaid = 0 WHERE sequence = ?";
        db::run(db, sql, (Text(Resolution::Withdrawn), command.sequence))?;
    }
    Ok(())
}

/// An item that was still to be sent or dealt with, and whose command is lost.
struct ItemWithoutCommand {
    id: CommandId,
    position: u32,
    kind: CommandKind,
    record: RecordRef,
    provides: Option<Uuid>,
    needs: Vec<Uuid>,
    contact: Option<ContactRef>,
    made_at: Time,
}

fn items_without_commands(db: &Connection) -> Result<Vec<ItemWithoutCommand>> {
    let sql = format!(
        "SELECT id, position, kind, record, provides, needs, contact, made_at FROM outbox
         WHERE {OPEN} AND sequence NOT IN (SELECT sequence FROM commands) ORDER BY sequence"
    );
    Ok(db::rows(db, &sql, (), |row| {
        Ok(ItemWithoutCommand {
            id: Text::at(row, "id")?,
            position: row.get("position")?,
            kind: Text::at(row, "kind")?,
            record: Text::at(row, "record")?,
            provides: Text::maybe(row, "provides")?,
            needs: Json::at(row, "needs")?,
            contact: Text::maybe(row, "contact")?,
            made_at: Time::from_millis(row.get("made_at")?),
        })
    })?)
}

/// Other work may need the file, contact or follow-up that a lost command brought. That is made
/// again from its own row, as a correction, so that it counts once even if the first got through.
fn remake_or_name(db: &Connection, item: &ItemWithoutCommand, now: &Now) -> Result<()> {
    let Some(action) = remade_action(db, item)? else {
        let loss = Loss {
            id: item.id,
            record: Some(item.record),
            made_at: Some(item.made_at),
            ..Loss::new(LossKind::Command(item.kind), now)
        };
        return loss.record(db, now);
    };
    let needed = item.needs.first().map(|&record| revision_of(db, RecordRef(record)));
    let command = Command {
        command_id: now.id(),
        sequence: queue::next_sequence(db)?,
        made_at: item.made_at,
        record_ref: item.record,
        base_revision: needed.transpose()?.flatten(),
        replaces: Some(item.id),
        action,
    };
    queue::insert(db, &command, item.position, item.contact)
}

fn remade_action(db: &Connection, item: &ItemWithoutCommand) -> Result<Option<Action>> {
    let Some(provided) = item.provides else { return Ok(None) };
    if item.kind == CommandKind::AttachFile {
        return Ok(files::infos(db, &[FileId(provided)])?.pop().map(Action::AttachFile));
    }
    if item.kind == CommandKind::AttachOriginal {
        let file = files::infos(db, &[FileId(provided)])?.pop();
        let photo = |(file, &copy)| OriginalPhoto { file, viewing_copy: FileId(copy) };
        return Ok(file.zip(item.needs.last()).map(photo).map(Action::AttachOriginal));
    }
    if item.kind == CommandKind::CreateContact {
        let found = contacts::find(db, ContactRef(provided))?;
        return Ok(found.map(|stored| Action::CreateContact(stored.contact.details)));
    }
    let (Ok(stored), Some(&parent)) = (jobs::load(db, JobRef(provided)), item.needs.first()) else {
        return Ok(None);
    };
    let parent = match item.contact {
        Some(contact) if contact.0 == parent => Parent::Contact(contact),
        _ => Parent::Job(JobRef(parent)),
    };
    let job = stored.job;
    let follow_up = FollowUp {
        parent,
        title: job.title,
        description: job.description,
        form: job.form,
        scheduled_on: job.scheduled_on,
    };
    Ok(Some(Action::CreateJob(follow_up)))
}

/// The draft or report that lists a file.
#[derive(Clone, Copy)]
pub(super) struct FileHolder {
    pub(super) report: ReportId,
    pub(super) job: JobRef,
    /// The report's place in the queue, or `None` for a draft.
    pub(super) position: Option<u32>,
}

/// Leaves each known file with its row and its command, just ahead of its report.
pub(super) fn files_with_reports(db: &Connection, now: &Now) -> Result<()> {
    codings::drop_all(db)?;
    let mut holders = holders(db)?;
    let sql = "SELECT body -> 'payload' AS info FROM outbox JOIN commands USING (sequence)
               WHERE kind IN ('attach_file', 'attach_original')
               UNION ALL SELECT value FROM drafts, json_each(body, '$.files')
               UNION ALL SELECT info FROM files";
    let mut known: Vec<FileInfo> = db::rows(db, sql, (), |row| Json::at(row, "info"))?;
    let mut originals = HashMap::new();
    for photo in known.iter().filter_map(OriginalPhoto::of) {
        holders.extend(holders.get(&photo.viewing_copy).map(|&holder| (photo.file.id, holder)));
        originals.insert(photo.file.id, photo);
    }
    known.extend(originals.values().map(|photo| photo.file.clone()));
    known.sort_by_key(|file| file.id);
    known.dedup_by_key(|file| file.id);

    for file in known {
        let holder = holders.get(&file.id);
        let report = holder.map_or(ReportId(Uuid::nil()), |holder| holder.report);
        // A file whose draft is lost goes to the office by itself.
        let in_draft = holder.is_some_and(|holder| holder.position.is_none());
        let sql = "INSERT INTO files (id, report, in_draft, bytes, info) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET in_draft = in_draft AND excluded.in_draft";
        db::run(db, sql, (Text(file.id), Text(report), in_draft, file.bytes, Json(&file)))?;

        let Some(holder) = holder else { continue };
        let sql = "SELECT 1 FROM outbox WHERE provides = ?";
        if !db::exists(db, sql, [Text(file.id)])? {
            let base = revision_of(db, holder.job.into())?;
            let action = match originals.remove(&file.id) {
                Some(photo) => Action::AttachOriginal(photo),
                None => Action::AttachFile(file.clone()),
            };
            NewCommand::new(holder.job, base, action).queue(db, now)?;
        }
        let sql = "UPDATE outbox SET position = coalesce(?, position) WHERE provides = ?";
        db::run(db, sql, (holder.position, Text(file.id)))?;
    }
    // Bytes that nothing accounts for are swept up like those of an import that never finished.
    let sql = "INSERT OR IGNORE INTO loose_files (id, touched_at)
               SELECT DISTINCT file, ? FROM chunks WHERE file NOT IN (SELECT id FROM files)";
    db::run(db, sql, [now.time().millis()])?;
    Ok(())
}

/// A file that several versions of a report list, or a draft of it too, goes with the first of them.
pub(super) fn holders(db: &Connection) -> Result<HashMap<FileId, FileHolder>> {
    let mut holders = HashMap::new();
    for draft in drafts(db)? {
        let holder = FileHolder { report: draft.report_id, job: draft.job, position: None };
        holders.extend(draft.files.iter().map(|file| (file.id, holder)));
    }
    let sql = "SELECT value AS file, report, record, position
               FROM outbox JOIN commands USING (sequence), json_each(body, '$.payload.files')
               WHERE report IS NOT NULL ORDER BY position DESC";
    holders.extend(db::rows(db, sql, (), |row| {
        let holder = FileHolder {
            report: Text::at(row, "report")?,
            job: Text::at(row, "record")?,
            position: row.get("position")?,
        };
        Ok((Text::at(row, "file")?, holder))
    })?);
    Ok(holders)
}

pub(super) fn drafts(db: &Connection) -> Result<Vec<Draft>> {
    Ok(db::rows(db, "SELECT body FROM drafts", (), |row| Json::at(row, "body"))?)
}

/// The revision at which the terminal holds a job or a contact.
fn revision_of(db: &Connection, record: RecordRef) -> Result<Option<Revision>> {
    let sql = "SELECT revision FROM jobs WHERE ref = ?1
               UNION ALL SELECT revision FROM contacts WHERE ref = ?1";
    Ok(db::one(db, sql, [Text(record)], |row| row.get("revision"))?.flatten().map(Revision))
}

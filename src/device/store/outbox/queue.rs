//! Writing the outbox: putting a command in, and moving it from one status to the next.

use std::collections::HashMap;

use rusqlite::types::FromSql;
use rusqlite::{Connection, Row, params};

use super::history::{self, Event};
use crate::common::{CommandId, ContactRef, Now, RecordRef, Revision, limits};
use crate::db::{self, Json, Text};
use crate::device::store::exchange::capabilities;
use crate::device::store::{Error, Result};
use crate::outbox::graph::{Graph, Node, Upload};
use crate::outbox::{IllegalMove, ItemError, ItemStatus, Move, State};
use crate::protocol::Feature;
use crate::work::{Action, Command, CommandKind};

/// Queue order. A report's files share its position and go before it.
pub(crate) const ORDER: &str =
    "o.position, o.kind <> 'attach_file', o.kind <> 'attach_original', o.sequence";

/// [`ItemStatus::is_open`], worded so that the index of unconfirmed rows serves it.
pub(crate) const OPEN: &str =
    "state <> 'acknowledged' AND coalesce(resolution, 'returned') = 'returned'";

/// A command that is about to be queued.
pub(crate) struct NewCommand {
    pub(crate) record: RecordRef,
    pub(crate) base_revision: Option<Revision>,
    pub(crate) action: Action,
    /// The command that it corrects, whose place and time it takes.
    pub(crate) replaces: Option<CommandId>,
    /// The contact of a follow-up that it creates or cancels.
    pub(crate) contact: Option<ContactRef>,
}

impl NewCommand {
    pub(crate) fn new(
        record: impl Into<RecordRef>,
        base: Option<Revision>,
        action: Action,
    ) -> Self {
        Self { record: record.into(), base_revision: base, action, replaces: None, contact: None }
    }

    pub(crate) fn queue(self, db: &Connection, now: &Now) -> Result<CommandId> {
        self.action.check()?;
        // An original has been promised by its viewing copy, so it waits if it is not taken.
        if self.action.kind() != CommandKind::AttachOriginal {
            capabilities::require(db, self.action.kind())?;
        }
        let sequence = next_sequence(db)?;
        let replaced = self.replaces.map(|id| Item::load(db, id)).transpose()?.flatten();
        let (position, made_at, replaces) = match replaced {
            Some(item) => {
                let old = item.command(db)?;
                (item.mark_replaced(db, now)?, old.made_at, old.replaces.or(self.replaces))
            }
            None => (sequence, now.time().whole_seconds(), None),
        };
        let command = Command {
            command_id: now.id(),
            sequence,
            made_at,
            record_ref: self.record,
            base_revision: self.base_revision,
            replaces,
            action: self.action,
        };
        insert(db, &command, position, self.contact)?;
        Ok(command.command_id)
    }
}

/// Adds a command to the outbox, as pending.
pub(crate) fn insert(
    db: &Connection,
    command: &Command,
    position: u32,
    contact: Option<ContactRef>,
) -> Result<()> {
    let body = serde_json::to_string(command)?;
    if body.len() > limits::COMMAND_BYTES {
        return Err(Error::TooLarge);
    }
    insert_item(db, command, body.len(), position, contact)?;
    db::run(db, "INSERT INTO commands (sequence, body) VALUES (?, ?)", (command.sequence, body))?;
    if command.replaces.is_some() && command.action.copy_request().is_some() {
        // The server may have told of the email already, though its receipt never came.
        let sql = "UPDATE outbox
                   SET copy_status = (SELECT max(copy_status) FROM outbox WHERE position = ?)
                   WHERE sequence = ?";
        db::run(db, sql, (position, command.sequence))?;
    }
    Ok(())
}

/// Adds the outbox's row for a command that takes this many `bytes` as JSON.
pub(crate) fn insert_item(
    db: &Connection,
    command: &Command,
    bytes: usize,
    position: u32,
    contact: Option<ContactRef>,
) -> Result<()> {
    let Command { sequence, made_at, .. } = *command;
    let report = command.action.report();
    db::run(
        db,
        "INSERT INTO outbox (sequence, id, position, kind, record, report, provides, needs,
                                 contact, job_status, bytes, made_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            sequence,
            Text(command.command_id),
            position,
            Text(command.action.kind()),
            Text(command.record_ref),
            report.map(|report| Text(report.report_id)),
            command.provided_id().map(Text),
            Json(command.needed_ids()),
            contact.map(Text),
            command.action.status().map(Text),
            bytes,
            made_at.millis(),
        ],
    )?;
    Ok(())
}

/// Takes a number that no other command of this store has had, or will have.
pub(crate) fn next_sequence(db: &Connection) -> Result<u32> {
    let mut next = db.prepare_cached("UPDATE counter SET last = last + 1 RETURNING last")?;
    Ok(next.query_row((), |row| row.get("last"))?)
}

/// A queued command's row in the outbox.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Item {
    pub(crate) sequence: u32,
    pub(crate) kind: CommandKind,
    pub(crate) record: RecordRef,
    pub(crate) status: ItemStatus,
}

impl Item {
    pub(crate) fn load(db: &Connection, id: CommandId) -> Result<Option<Self>> {
        Ok(Self::all(db, "id = ?", [Text(id)])?.pop())
    }

    /// The rows that meet a condition written in this crate.
    pub(crate) fn all(
        db: &Connection,
        condition: &'static str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<Self>> {
        let sql = format!(
            "SELECT sequence, kind, record, state, resolution FROM outbox WHERE {condition}"
        );
        Ok(db::rows(db, &sql, params, |row| {
            Ok(Self {
                sequence: row.get("sequence")?,
                kind: Text::at(row, "kind")?,
                record: Text::at(row, "record")?,
                status: status(row)?,
            })
        })?)
    }

    pub(crate) fn command(self, db: &Connection) -> Result<Command> {
        self.body(db).map(|Json(command)| command)
    }

    /// The command exactly as it was queued.
    pub(crate) fn body<T: FromSql>(self, db: &Connection) -> Result<T> {
        let mut query = db.prepare_cached("SELECT body FROM commands WHERE sequence = ?")?;
        Ok(query.query_row([self.sequence], |row| row.get("body"))?)
    }

    /// The one place where a command's state changes.
    pub(crate) fn advance(&mut self, db: &Connection, step: Move) -> Result<()> {
        let to = self.status.after(step)?;
        let is_overlaid = to.is_expected_to_count();
        db::run(
            db,
            "UPDATE outbox SET state = ?, resolution = ?, overlaid = ?, attempts = attempts + ?
             WHERE sequence = ?",
            (
                Text(to.state),
                to.resolution.map(Text),
                is_overlaid,
                step == Move::Send,
                self.sequence,
            ),
        )?;
        self.status = to;
        Ok(())
    }

    /// Makes a move if it is legal, and writes it in the history. Says whether it was legal.
    pub(crate) fn try_advance(
        &mut self,
        db: &Connection,
        step: Move,
        event: Event,
        now: &Now,
    ) -> Result<bool> {
        match self.advance(db, step) {
            Ok(()) => self.log(db, event, now).map(|()| true),
            Err(Error::Move(IllegalMove { .. })) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn log(self, db: &Connection, event: Event, now: &Now) -> Result<()> {
        history::add(db, self.sequence, event, now)
    }

    /// Marks it as replaced, and gives its position for the correction to take.
    ///
    /// The office may have accepted it meanwhile. The correction still goes, and the server
    /// sees to it that only one of them counts.
    fn mark_replaced(mut self, db: &Connection, now: &Now) -> Result<u32> {
        if self.status.state == State::Sending {
            return Err(Error::BeingSent);
        }
        self.try_advance(db, Move::Replace, Event::Replaced, now)?;
        let sql = "SELECT position FROM outbox WHERE sequence = ?";
        Ok(db.query_row(sql, [self.sequence], |row| row.get("position"))?)
    }
}

/// Reads the columns `state` and `resolution`.
pub(crate) fn status(row: &Row<'_>) -> rusqlite::Result<ItemStatus> {
    Ok(ItemStatus { state: Text::at(row, "state")?, resolution: Text::maybe(row, "resolution")? })
}

/// The unconfirmed commands, with what each waits for.
pub(crate) fn graph(db: &Connection) -> Result<Graph> {
    // A record that one accepted command has brought is there, whatever becomes of the others.
    let sql = format!(
        "SELECT o.id, o.kind, o.record, o.needs, o.contact, o.state, o.resolution, o.faults,
                o.error, o.wait, o.bytes, f.sent, f.bytes AS file_bytes, f.in_draft,
                iif(o.provides IS NULL OR EXISTS (SELECT 1 FROM outbox
                    WHERE provides = o.provides AND state = 'acknowledged'), NULL, o.provides)
                    AS provides,
                f.upload IS NOT NULL AS is_created, o.left_to_office,
                f.coding = 'due' AND f.upload IS NULL AS is_to_be_coded
         FROM outbox o LEFT JOIN files f ON f.id = o.provides
         WHERE o.state <> 'acknowledged' AND o.resolution IS NOT 'replaced'
         ORDER BY {ORDER}"
    );
    let capabilities = capabilities::load(db)?;
    let takes_lepton = capabilities.has(Feature::Lepton);
    let mut nodes = db::rows(db, &sql, (), |row| {
        let kind: CommandKind = Text::at(row, "kind")?;
        let upload = match row.get("sent")? {
            Some(sent) => Some(Upload {
                sent,
                bytes: row.get("file_bytes")?,
                in_draft: row.get("in_draft")?,
                is_created: row.get("is_created")?,
                is_original: kind == CommandKind::AttachOriginal,
                is_prepared: !(takes_lepton && row.get("is_to_be_coded")?),
            }),
            None => None,
        };
        Ok(Node {
            id: Text::at(row, "id")?,
            command_type: kind.into(),
            order: kind.order(),
            record: Text::at(row, "record")?,
            needs: Json::at(row, "needs")?,
            parent: Text::maybe(row, "contact")?,
            status: status(row)?,
            left_to_office: row.get("left_to_office")?,
            faults: row.get("faults")?,
            error: Json::maybe(row, "error")?,
            wait: Json::maybe(row, "wait")?,
            bytes: row.get("bytes")?,
            upload,
            provides: Text::maybe(row, "provides")?,
        })
    })?;
    if capabilities.has(Feature::OriginalsFirst) {
        wait_for_originals(&mut nodes);
    }
    for node in &mut nodes {
        if node.status.is_unanswered() && !capabilities.takes(node.command_type) {
            node.error = Some(ItemError::NotTaken);
        }
    }
    Ok(Graph::new(nodes))
}

/// Makes each report need the originals of its viewing copies too.
fn wait_for_originals(nodes: &mut [Node]) {
    let mut originals = HashMap::new();
    for node in nodes {
        if node.is_original() {
            // The last thing that an original needs is its viewing copy.
            originals.extend(node.needs.last().copied().zip(node.provides));
        } else {
            let needed = node.needs.iter().filter_map(|file| originals.get(file).copied());
            node.needs.extend(needed.collect::<Vec<_>>());
        }
    }
}

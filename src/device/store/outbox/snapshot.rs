//! Reading the outbox: each item's true state, and what that makes of the record it is about.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, Params, Row};

use super::history;
use super::queue::{self, Item, ORDER};
use crate::common::{CommandId, JobRef, RecordRef, Time, Wait};
use crate::db::{self, Json, Text};
use crate::device::store::exchange::link;
use crate::device::store::records::jobs;
use crate::device::store::reports::{files, versions};
use crate::device::store::salvage::losses;
use crate::device::store::{Error, Result};
use crate::language::phrase;
use crate::outbox::graph::{self, Graph};
use crate::outbox::{ItemError, Phase, State};
use crate::work::{
    About, Blocker, Command, CommandKind, CopyRequest, CopyState, CopyStatus, HistoryEntry,
    ItemDetail, OutboxItem, Progress, RequestedCopy, Verdict,
};

/// A report's body is large and does not change what it is called, so it is left unread.
const ITEMS: &str = concat!(
    "
    SELECT o.id, o.kind, o.record, o.made_at, o.state, o.resolution, o.attempts, o.wait, o.error,
           o.verdict, o.decision, o.copy_status, j.number, j.title, j.missing_details, c.name,
           iif(o.report IS NULL, (SELECT body FROM commands WHERE sequence = o.sequence), NULL)
               AS body,
           o.report, ",
    versions::is_amended!(),
    " AS is_amended
    FROM outbox o LEFT JOIN jobs j ON j.ref = o.record LEFT JOIN contacts c ON c.ref = o.record"
);

pub(crate) fn unknown(id: CommandId) -> Error {
    Error::Unknown(phrase!("what-outbox-item"), id.to_string())
}

/// Why there is no command with this id.
pub(crate) fn missing(db: &Connection, id: CommandId) -> Error {
    match losses::loss_items(db) {
        Ok(losses) if losses.iter().any(|loss| loss.id == id) => Error::Unreadable,
        Ok(_) => unknown(id),
        Err(error) => error,
    }
}

/// Everything unconfirmed, read once so that many items and records can be described.
#[derive(Debug)]
pub(crate) struct OutboxSnapshot {
    graph: Graph,
    indexes: HashMap<CommandId, usize>,
    unsettled: HashMap<RecordRef, Progress>,
    drafts: HashSet<JobRef>,
    link_wait: Option<Wait>,
}

impl OutboxSnapshot {
    pub(crate) fn take(db: &Connection) -> Result<Self> {
        let graph = queue::graph(db)?;
        let drafts: Vec<JobRef> =
            db::rows(db, "SELECT job FROM drafts", (), |row| Text::at(row, "job"))?;
        let mut unsettled: HashMap<_, _> =
            drafts.iter().map(|&job| (job.into(), Progress::Draft)).collect();
        for (index, node) in graph.nodes().iter().enumerate() {
            let progress = match graph.phase(index) {
                Phase::InReview => Progress::InReview,
                phase if phase.needs_person() => Progress::Attention,
                phase if phase.is_waiting() => Progress::Waiting,
                _ => continue,
            };
            let shown = unsettled.entry(node.record).or_insert(progress);
            *shown = progress.max(*shown);
        }
        for job in versions::jobs_with_returns(db)? {
            if !drafts.contains(&JobRef(job.0)) {
                unsettled.insert(job, Progress::Attention);
            }
        }
        let losses = losses::open_losses(db)?;
        unsettled.extend(losses.iter().map(|loss| (loss.record, Progress::Attention)));
        Ok(Self {
            indexes: graph.nodes().iter().enumerate().map(|(at, node)| (node.id, at)).collect(),
            drafts: drafts.into_iter().collect(),
            link_wait: link::link(db)?.wait,
            graph,
            unsettled,
        })
    }

    pub(crate) fn has_draft(&self, job: JobRef) -> bool {
        self.drafts.contains(&job)
    }

    pub(crate) fn progress(&self, db: &Connection, record: RecordRef) -> Result<Progress> {
        if let Some(&progress) = self.unsettled.get(&record) {
            return Ok(progress);
        }
        // A later note must not turn a job green whose report was never accepted. Nor may a tick
        // for an answer, or for a pause on a job that was called off, seem to say that it was done.
        let sql = "SELECT state FROM outbox
                   WHERE record = ? AND kind <> 'attach_file' AND resolution IS NOT 'replaced'
                       AND kind <> 'answer_job'
                       AND (kind IN ('submit_report', 'cancel_job') OR NOT EXISTS (
                           SELECT 1 FROM jobs WHERE ref = record
                               AND (gone OR status IN ('cancelled', 'closed'))))
                   ORDER BY report IS NOT NULL DESC, position DESC, sequence DESC";
        Ok(match db::one(db, sql, [Text(record)], |row| Text::at(row, "state"))? {
            None => Progress::Untouched,
            Some(State::Acknowledged) => Progress::Confirmed,
            Some(_) => Progress::NotAccepted,
        })
    }

    pub(crate) fn detail(&self, db: &Connection, id: CommandId) -> Result<ItemDetail> {
        let found = self.items(db, "o.id = ?", [Text(id)])?.pop();
        let (item, row) = found.zip(Item::load(db, id)?).ok_or_else(|| missing(db, id))?;
        let command = row.command(db)?;
        let files = files::infos(db, command.action.dependencies().files)?;
        let mut history = history::read(db, row.sequence)?;
        let saved = HistoryEntry { at: item.made_at, words: phrase!("item-event-saved") };
        history.insert(0, saved);
        Ok(ItemDetail { item, command, files, history })
    }

    pub(crate) fn items_of(&self, db: &Connection, record: RecordRef) -> Result<Vec<OutboxItem>> {
        self.items(db, &format!("o.record = ? ORDER BY {ORDER}"), [Text(record)])
    }

    pub(crate) fn items(
        &self,
        db: &Connection,
        tail: &str,
        params: impl Params,
    ) -> Result<Vec<OutboxItem>> {
        let mut items = db::rows(db, &format!("{ITEMS} WHERE {tail}"), params, read_item)?;
        for item in &mut items {
            let Some(&index) = self.indexes.get(&item.id) else { continue };
            item.phase = self.graph.phase(index);
            if self.graph.nodes()[index].is_held_back() {
                item.error = Some(ItemError::NotTaken);
            }
            item.transfer = self.graph.transfer(index);
            if item.status.state == State::RetryWait
                && matches!(item.error, Some(ItemError::Link(_)))
            {
                item.wait = self.link_wait;
            }
            if let Some(blocker) = self.graph.blocker(index) {
                let sql = format!("{ITEMS} WHERE o.id = ?");
                let found = db::one(db, &sql, [Text(blocker.id)], read_item)?;
                item.waiting_for =
                    found.map(|it| Blocker { id: it.id, label: it.label, subject: it.subject });
            }
        }
        Ok(items)
    }

    pub(crate) fn phase(&self, id: CommandId) -> Option<Phase> {
        self.indexes.get(&id).map(|&index| self.graph.phase(index))
    }
}

/// An item as far as its own row tells.
fn read_item(row: &Row<'_>) -> rusqlite::Result<OutboxItem> {
    let status = queue::status(row)?;
    let kind: CommandKind = Text::at(row, "kind")?;
    let command: Option<Command> = Json::maybe(row, "body")?;
    let refusal = Json::<Verdict>::maybe(row, "verdict")?.and_then(|it| it.refusal().cloned());
    // The terminal holds no record of a job that it has left to the office.
    let request = command.as_ref().filter(|_| kind.about() == About::JobForOffice);
    let requested_title = || Some(request?.action.gist()?.to_string());
    let copy_request = command.as_ref().and_then(|command| command.action.copy_request());
    Ok(OutboxItem {
        id: Text::at(row, "id")?,
        kind,
        record: Text::at(row, "record")?,
        label: command.as_ref().map_or(kind.label(), |command| command.action.label()),
        subject: jobs::read_subject(row)?.or_else(requested_title).unwrap_or_default(),
        made_at: Time::from_millis(row.get("made_at")?),
        status,
        phase: graph::phase_alone(status),
        attempts: row.get("attempts")?,
        wait: Json::maybe(row, "wait")?,
        error: Json::maybe(row, "error")?,
        waiting_for: None,
        transfer: None,
        refusal,
        decision: Json::maybe(row, "decision")?,
        report: Text::maybe(row, "report")?,
        is_amended: row.get("is_amended")?,
        copy: copy_request.map(|request| read_copy(row, request)).transpose()?,
    })
}

fn read_copy(row: &Row<'_>, request: &CopyRequest) -> rusqlite::Result<RequestedCopy> {
    let heard: Option<CopyStatus> = Json::maybe(row, "copy_status")?;
    let (state, detail) = heard.map(|status| (status.state, status.detail)).unzip();
    Ok(RequestedCopy {
        request: request.clone(),
        state: state.unwrap_or(CopyState::Waiting),
        detail: detail.unwrap_or_default(),
    })
}

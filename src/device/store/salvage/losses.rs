//! Naming what a salvage could not read. A loss is listed in the outbox, and needs the technician
//! until they dismiss it.

use rusqlite::types::Value;
use rusqlite::{Connection, Row, named_params};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::common::{CommandId, Now, RecordRef, Time};
use crate::db::salvage::{CopyFindings, Pages};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::records::jobs;
use crate::language::{Phrase, phrase};
use crate::outbox::{ItemError, ItemStatus, Phase, Resolution, State};
use crate::work::{CommandKind, OutboxItem};

const DRAFTS_INDEX: &str = "drafts_by_job";
const OUTBOX_INDEX: &str = "outbox_by_record";
/// Each entry of these gives a record and a row, so it can name the job of a row that is lost.
pub(super) const WANTED_INDEXES: &[&str] = &[DRAFTS_INDEX, OUTBOX_INDEX];

/// What sort of thing was lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LossKind {
    Command(CommandKind),
    Draft,
    Timers,
    /// A note, contact or follow-up that was being typed.
    UnsentText,
    Unknown,
}

impl LossKind {
    fn label(self) -> Phrase {
        match self {
            Self::Command(kind) => kind.label(),
            Self::Draft => phrase!("lost-draft-report"),
            Self::Timers => phrase!("lost-any-running-timer"),
            Self::UnsentText => phrase!("lost-any-half-typed-note"),
            Self::Unknown => phrase!("lost-unknown-work"),
        }
    }

    /// The command that it was, or would have become.
    fn command_kind(self) -> CommandKind {
        match self {
            Self::Command(kind) => kind,
            Self::Draft | Self::Unknown => CommandKind::SubmitReport,
            Self::Timers => CommandKind::TrackTime,
            Self::UnsentText => CommandKind::AddNote,
        }
    }
}

/// Something that could not be read, with as much as is known of it.
pub(super) struct Loss {
    pub(super) id: CommandId,
    pub(super) kind: LossKind,
    pub(super) record: Option<RecordRef>,
    pub(super) file_name: Option<String>,
    pub(super) made_at: Option<Time>,
}

impl Loss {
    pub(super) fn new(kind: LossKind, now: &Now) -> Self {
        Self { id: now.id(), kind, record: None, file_name: None, made_at: None }
    }

    pub(super) fn record(&self, db: &Connection, now: &Now) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO losses (id, kind, record, job_number, file_name, made_at)
                   VALUES (:id, :kind, :record, (SELECT number FROM jobs WHERE ref = :record),
                           :file_name, :made_at)";
        let values = named_params! {
            ":id": Text(self.id),
            ":kind": Json(self.kind),
            ":record": self.record.map(Text),
            ":file_name": self.file_name,
            ":made_at": self.made_at.unwrap_or(now.time()).millis(),
        };
        db::run(db, sql, values)?;
        Ok(())
    }
}

pub(super) fn name_unknown_work(db: &Connection, now: &Now) -> Result<()> {
    Loss::new(LossKind::Unknown, now).record(db, now)
}

/// Names the rows of which only an index entry is left, and the tables of which not even that is.
pub(super) fn name_from_indexes(db: &Connection, copied: &CopyFindings, now: &Now) -> Result<()> {
    let is_incomplete = |name: &str| copied.incomplete.contains(name);
    let draft_exists = "SELECT 1 FROM drafts WHERE rowid = ?";
    let item_exists = "SELECT 1 FROM outbox WHERE sequence = ?1
                       UNION ALL SELECT 1 FROM commands WHERE sequence = ?1";
    for (index, exists, kind) in [
        (DRAFTS_INDEX, draft_exists, LossKind::Draft),
        (OUTBOX_INDEX, item_exists, LossKind::Unknown),
    ] {
        for entry in copied.index_entries.get(index).into_iter().flatten() {
            if let [Value::Text(record), Value::Integer(row)] = &entry[..]
                && !db::exists(db, exists, [row])?
            {
                Loss { record: record.parse().ok(), ..Loss::new(kind, now) }.record(db, now)?;
            }
        }
    }

    let has_unnamed_drafts = is_incomplete("drafts") && is_incomplete(DRAFTS_INDEX);
    let has_unnamed_items = ["outbox", "commands", OUTBOX_INDEX].into_iter().all(is_incomplete);
    for (is_lost, kind) in [
        (has_unnamed_drafts || has_unnamed_items || is_incomplete("losses"), LossKind::Unknown),
        (is_incomplete("timers"), LossKind::Timers),
        (is_incomplete("memos"), LossKind::UnsentText),
    ] {
        if is_lost {
            Loss::new(kind, now).record(db, now)?;
        }
    }
    Ok(())
}

/// Every loss as an item of the outbox, oldest first.
pub(crate) fn loss_items(db: &Connection) -> Result<Vec<OutboxItem>> {
    let sql = "SELECT l.id, l.kind, l.record, l.file_name, l.made_at, l.dismissed, l.job_number,
                      j.number, j.title, j.missing_details, c.name
               FROM losses l LEFT JOIN jobs j ON j.ref = l.record
                   LEFT JOIN contacts c ON c.ref = l.record
               ORDER BY l.made_at, l.id";
    Ok(db::rows(db, sql, (), read_item)?)
}

/// The losses that the technician has yet to dismiss.
pub(crate) fn open_losses(db: &Connection) -> Result<Vec<OutboxItem>> {
    let mut items = loss_items(db)?;
    items.retain(|item| item.phase == Phase::Unreadable);
    Ok(items)
}

fn read_item(row: &Row<'_>) -> rusqlite::Result<OutboxItem> {
    let Json::<LossKind>(kind) = row.get("kind")?;
    let record: Option<Text<RecordRef>> = row.get("record")?;
    let file_name: Option<String> = row.get("file_name")?;
    let is_dismissed: bool = row.get("dismissed")?;
    Ok(OutboxItem {
        report: None,
        is_amended: false,
        id: Text::at(row, "id")?,
        kind: kind.command_kind(),
        record: record.map_or(RecordRef(Uuid::nil()), |Text(record)| record),
        label: file_name.map_or_else(|| kind.label(), Phrase::from),
        subject: jobs::read_subject(row)?.or(row.get("job_number")?).unwrap_or_default(),
        made_at: Time::from_millis(row.get("made_at")?),
        status: ItemStatus {
            state: State::Pending,
            resolution: is_dismissed.then_some(Resolution::Withdrawn),
        },
        phase: if is_dismissed { Phase::Withdrawn } else { Phase::Unreadable },
        attempts: 0,
        wait: None,
        error: Some(ItemError::Unreadable),
        waiting_for: None,
        transfer: None,
        refusal: None,
        decision: None,
        copy: None,
    })
}

/// Stops asking the technician about a loss, which stays listed. Says whether `id` is one.
pub(crate) fn dismiss_loss(db: &Connection, id: CommandId) -> Result<bool> {
    Ok(db::run(db, "UPDATE losses SET dismissed = 1 WHERE id = ?", [Text(id)])? > 0)
}

/// One time that the store was found damaged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Salvaged {
    pub at: Time,
    /// Pages in which a flipped bit was put right.
    pub pages_mended: usize,
    pub pages_lost: usize,
}

pub(super) fn record_salvage(db: &Connection, pages: &Pages<'_>, now: &Now) -> Result<()> {
    tracing::warn!(mended = pages.mended(), lost = pages.lost(), "the store was salvaged");
    let sql = "INSERT INTO salvages (at, pages_mended, pages_lost) VALUES (?, ?, ?)";
    db::run(db, sql, (now.time().millis(), pages.mended(), pages.lost()))?;
    Ok(())
}

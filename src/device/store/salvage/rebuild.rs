//! Making a fresh database of the current format from the pages of another.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::Value;

use super::losses::{self, WANTED_INDEXES};
use super::spare::Spare;
use super::{relink, repair};
use crate::common::Now;
use crate::db::salvage::{CopyFindings, Pages, copy_rows};
use crate::db::{self, Key, Mode};
use crate::device::store::Result;
use crate::device::store::downloads::content;
use crate::device::store::history;
use crate::device::store::schema::MIGRATIONS;
use crate::work::{Command, Draft};

/// If the counter is lost, it starts this far past the newest command. Two commands with one number
/// would make the office take this terminal for a clone.
const COUNTER_LEAP: u32 = 1_000_000;

/// Fills the empty file at `path`, and closes it.
pub(super) fn in_file(
    pages: &mut Pages<'_>,
    spare: Option<&Spare>,
    path: &Path,
    key: &Key,
    now: &Now,
) -> Result<()> {
    let format = format_of(pages, spare)?;
    let mut db = db::open(path, Mode::Create, Some(key), &MIGRATIONS[..format])?;
    // The file counts for nothing until it is finished, and a log would double the room needed.
    db.pragma_update(None, "journal_mode", "MEMORY")?;
    fill(&mut db, format, pages, spare, now)?;
    losses::record_salvage(&db, pages, now)?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    db.close().map_err(|(_, error)| error.into())
}

pub(super) fn in_memory(
    pages: &mut Pages<'_>,
    spare: Option<&Spare>,
    now: &Now,
) -> Result<Connection> {
    let format = format_of(pages, spare)?;
    let mut db = db::open(Path::new(":memory:"), Mode::Create, None, &MIGRATIONS[..format])?;
    fill(&mut db, format, pages, spare, now)?;
    Ok(db)
}

/// Only a store of format 1 has no spare.
fn format_of(pages: &mut Pages<'_>, spare: Option<&Spare>) -> Result<usize> {
    match pages.version().or(spare.map(|spare| spare.format)).unwrap_or(1) {
        0 => Err(db::Error::Damaged.into()),
        format if format > MIGRATIONS.len() => Err(db::Error::TooNew.into()),
        format => Ok(format),
    }
}

fn fill(
    db: &mut Connection,
    format: usize,
    pages: &mut Pages<'_>,
    spare: Option<&Spare>,
    now: &Now,
) -> Result<()> {
    // Until it is repaired, a row may refer to one that is lost.
    db.pragma_update(None, "foreign_keys", false)?;
    let db = db.transaction()?;
    let copied = copy_rows(pages, &db, WANTED_INDEXES, table_by_shape)?;
    for migration in &MIGRATIONS[format..] {
        db.execute_batch(migration)?;
    }
    db.pragma_update(None, "user_version", MIGRATIONS.len())?;

    if let Some(spare) = spare {
        spare.restore_account(&db)?;
    }
    advance_counter(&db, &copied)?;
    losses::name_from_indexes(&db, &copied, now)?;
    if pages.has_lost_changes() {
        losses::name_unknown_work(&db, now)?;
    }
    relink::commands_with_items(&db, now)?;
    relink::files_with_reports(&db, now)?;
    repair::do_without_lost_files(&db, now)?;
    repair::list_lost_jobs(&db)?;
    content::discard_damaged(&db)?;
    history::receive::mend(&db)?;
    rebuild_search(&db)?;
    resume_syncing(&db, pages, now)?;
    Ok(db.commit()?)
}

/// The technician's own work can be told by its content, wherever its page belonged.
fn table_by_shape(values: &[Value]) -> Option<&'static str> {
    use Value::{Blob, Integer, Null, Text};
    match values {
        [Null, Text(body)] if serde_json::from_str::<Command>(body).is_ok() => Some("commands"),
        [_, _, Text(body)] if serde_json::from_str::<Draft>(body).is_ok() => Some("drafts"),
        [Text(_), Integer(_), Blob(_)] => Some("chunks"),
        _ => None,
    }
}

fn advance_counter(db: &Connection, copied: &CopyFindings) -> Result<()> {
    let leap = if copied.incomplete.contains("counter") { COUNTER_LEAP } else { 0 };
    let sql = "UPDATE counter SET last = ? + max(last,
                   (SELECT coalesce(max(sequence), 0) FROM outbox),
                   (SELECT coalesce(max(sequence), 0) FROM commands))";
    db::run(db, sql, [leap])?;
    Ok(())
}

/// Touching a job has its trigger list it again.
fn rebuild_search(db: &Connection) -> Result<()> {
    Ok(db.execute_batch("DELETE FROM search; UPDATE jobs SET own = own;")?)
}

/// If any page is lost, the next sync starts over as after a restore, and so brings back whatever
/// the server knows.
fn resume_syncing(db: &Connection, pages: &Pages<'_>, now: &Now) -> Result<()> {
    // A process may be waiting for a "sync now" whose count is lost. The clock is past any count.
    let sql = "UPDATE link SET incomplete = incomplete OR ?1, is_filled = is_filled AND NOT ?1,
                   asked = max(asked + 1, ?2)";
    let has_losses = pages.lost() > 0 || pages.has_lost_changes();
    db::run(db, sql, (has_losses, now.time().millis()))?;
    Ok(())
}

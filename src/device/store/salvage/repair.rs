//! Letting the work that was salvaged go on without what was not.

use rusqlite::Connection;

use super::losses::{Loss, LossKind};
use super::relink;
use crate::common::{Digest, FileId, FileInfo, Now, viewing_copy};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::outbox::history::Event;
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::reports::files;
use crate::forms::{Answer, Flag};
use crate::outbox::Move;
use crate::work::{CommandKind, Report};

/// What the office reads beside the question that a lost file answered.
const FILE_LOST: &str = "A file attached here was lost to damage on the terminal.";

/// Names each file that can no longer reach the office, and takes it off its draft or report.
pub(super) fn do_without_lost_files(db: &Connection, now: &Now) -> Result<()> {
    let holders = relink::holders(db)?;
    let sql = "SELECT id FROM files";
    let mut ids: Vec<FileId> = db::rows(db, sql, (), |row| Text::at(row, "id"))?;
    ids.extend(holders.keys());
    ids.sort_unstable();
    ids.dedup();

    let mut lost = Vec::new();
    for id in ids {
        let info = files::infos(db, &[id])?.pop();
        if let Some(info) = &info
            && (files::is_whole(db, info)? || remake_viewing_copy(db, info)?)
        {
            continue;
        }
        db::run(db, "DELETE FROM chunks WHERE file = ?", [Text(id)])?;
        if is_still_to_send(db, id)? {
            let item = Item::all(db, "provides = ?", [Text(id)])?.pop();
            let job = holders.get(&id).map(|holder| holder.job.into());
            let kind = item.map_or(CommandKind::AttachFile, |item| item.kind);
            // Without its viewing copy, an original has no place in a report.
            lost.extend(info.as_ref().and_then(|info| Some(info.original.as_ref()?.id)));
            let loss = Loss {
                record: job.or(item.map(|item| item.record)),
                file_name: info.map(|info| info.name),
                ..Loss::new(LossKind::Command(kind), now)
            };
            loss.record(db, now)?;
            lost.push(id);
        }
    }
    take_off_drafts(db, &lost)?;
    take_off_reports(db, &lost, now)?;
    for id in lost {
        for mut item in Item::all(db, "provides = ?", [Text(id)])? {
            reclaim(db, &mut item)?;
            item.try_advance(db, Move::Withdraw, Event::LeftOutOfReport, now)?;
        }
    }
    Ok(())
}

/// Makes a lost viewing copy again from its original. Says whether that gave the same file.
fn remake_viewing_copy(db: &Connection, copy: &FileInfo) -> Result<bool> {
    let Some(original) = copy.original_file() else { return Ok(false) };
    if !files::is_whole(db, &original)? {
        return Ok(false);
    }
    let remade = viewing_copy::make(&files::read(db, original.id, 0..original.bytes)?);
    match remade.filter(|bytes| Digest::of(bytes) == copy.sha256) {
        Some(bytes) => files::write_whole(db, copy.id, &bytes).map(|()| true),
        None => Ok(false),
    }
}

/// Whether the server lacks a file's bytes, and something that is unconfirmed wants it there.
fn is_still_to_send(db: &Connection, file: FileId) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM outbox, json_each(json_insert(needs, '$[#]', provides))
                              WHERE value = ?1 AND state <> 'acknowledged' AND resolution IS NULL)
                  AND NOT EXISTS (SELECT 1 FROM outbox WHERE provides = ?1 AND state = 'acknowledged')
                  AND NOT EXISTS (SELECT 1 FROM files WHERE id = ?1 AND sent = bytes) AS is_to_send";
    Ok(db.query_row(sql, [Text(file)], |row| row.get("is_to_send"))?)
}

fn take_off_drafts(db: &Connection, lost: &[FileId]) -> Result<()> {
    for mut draft in relink::drafts(db)? {
        lost.iter().for_each(|&file| draft.remove_file(file));
        let sql = "UPDATE drafts SET body = ? WHERE report = ?";
        db::run(db, sql, (Json(&draft), Text(draft.report_id)))?;
    }
    // A draft's file has never had its command sent, so that can simply go.
    let of_drafts = "FROM files WHERE in_draft AND id IN (SELECT value FROM json_each(?))";
    let items = format!("FROM outbox WHERE provides IN (SELECT id {of_drafts})");
    for sql in [
        format!("DELETE FROM history WHERE sequence IN (SELECT sequence {items})"),
        format!("DELETE FROM commands WHERE sequence IN (SELECT sequence {items})"),
        format!("DELETE {items}"),
        format!("DELETE {of_drafts}"),
    ] {
        db::run(db, &sql, [Json(lost)])?;
    }
    Ok(())
}

/// A report would wait for its file for ever, so a correction that says so takes its place.
fn take_off_reports(db: &Connection, lost: &[FileId], now: &Now) -> Result<()> {
    let waiting = "report IS NOT NULL AND EXISTS (
                       SELECT 1 FROM json_each(needs) WHERE value IN (SELECT value FROM json_each(?)))";
    for mut item in Item::all(db, waiting, [Json(lost)])? {
        let mut command = item.command(db)?;
        let Some(report) = command.action.report_mut() else { continue };
        if !item.status.is_unanswered() {
            continue;
        }
        for &file in lost {
            take_off_report(report, file);
        }
        reclaim(db, &mut item)?;
        let correction = NewCommand::new(item.record, command.base_revision, command.action);
        NewCommand { replaces: Some(command.command_id), ..correction }.queue(db, now)?;
    }
    Ok(())
}

fn take_off_report(report: &mut Report, file: FileId) {
    report.files.retain(|&other| other != file);
    report.captions.remove(&file);
    report.sign_off.iter_mut().for_each(|sign_off| sign_off.remove_signature(file));
    for question in Answer::remove_file(&mut report.answers, file) {
        if report.flags.iter().all(|flag| flag.question != question) {
            report.flags.push(Flag { question, reason: FILE_LOST.into() });
        }
    }
}

/// No answer will come to a request that was out when the damage was met.
fn reclaim(db: &Connection, item: &mut Item) -> Result<()> {
    if item.status.after(Move::Defer).is_ok() { item.advance(db, Move::Defer) } else { Ok(()) }
}

/// Lists a stand-in for each lost job that has a draft or a report, until a pull brings it back.
pub(super) fn list_lost_jobs(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(
        "INSERT OR IGNORE INTO jobs (ref, number, title, address, asset, priority, status, revision,
                                     own, gone, generation, changed_at, description,
                                     missing_details)
         SELECT job, coalesce(number, ''), '', '', '', '', 'scheduled', revision,
                0, 1, generation, server_time, '', 'lost'
         FROM link, (
             SELECT record AS job, body ->> '$.payload.job_number' AS number,
                    body ->> 'base_revision' AS revision
             FROM outbox JOIN commands USING (sequence) WHERE report IS NOT NULL
             UNION ALL SELECT job, NULL, body ->> 'base_revision' FROM drafts)",
    )?)
}

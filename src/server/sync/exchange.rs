//! The sync exchange: check the cursor, judge the commands, then read the changes.

use rusqlite::params;

use super::access::authenticate;
use super::batch::Batch;
use super::pull::{Pull, PullPosition};
use crate::common::Now;
use crate::db::run;
use crate::protocol::{Capabilities, Changes, Feature, Problem, SyncReply, SyncRequest};
use crate::server::records::devices::{Actor, DAY};
use crate::server::records::responses;
use crate::server::storage::database::{Tx, server_id, settings};
use crate::server::{Database, rules};

impl Database {
    /// Answers a device's sync request.
    pub fn sync(
        &mut self,
        now: &Now,
        token: &str,
        request: SyncRequest,
    ) -> Result<SyncReply, Problem> {
        self.sync_batch(now, token, &Batch::read(request)?)
    }

    pub(in crate::server) fn sync_batch(
        &mut self,
        now: &Now,
        token: &str,
        batch: &Batch,
    ) -> Result<SyncReply, Problem> {
        self.write(now, |tx| {
            let actor = authenticate(tx, token)?;
            let mut reply = SyncReply {
                server_id: server_id(tx)?,
                time: now.time().whole_seconds(),
                retention_days: settings(tx)?.retention_days,
                cursor: None,
                more: false,
                receipts: Vec::new(),
                repeats: 0,
                changes: Changes::default(),
                capabilities: batch.ask_capabilities.then(|| capabilities(tx)).transpose()?,
            };
            let Some(mut from) = PullPosition::check(tx, batch.cursor.as_ref())? else {
                note_progress(tx, &actor, batch, 0, 0)?;
                return Ok(reply);
            };
            (reply.receipts, reply.repeats) =
                rules::judge_all(tx, &actor, &batch.arrivals, &batch.recalled)?;
            responses::note_all_seen(tx, actor.technician, &batch.seen)?;
            tx.write_history()?;
            note_progress(tx, &actor, batch, from.read, reply.repeats)?;

            let expired = now.time() - DAY.saturating_mul(reply.retention_days);
            if batch.history.is_some() {
                from.begin_history(tx)?;
            }
            let wanted = batch.history.as_ref().map_or(&[][..], |history| &history.whole);
            let page = Pull::new(tx, actor, expired).page(from, batch.limit, wanted)?;
            // With no news the old cursor is as good as a new one, and saves the device a write.
            let idle = batch.arrivals.is_empty()
                && batch.seen.is_empty()
                && !page.more
                && page.changes == Changes::default();
            let unmoved = batch.cursor.clone().filter(|_| idle && from.is_caught_up());
            reply.cursor = unmoved.or_else(|| Some(page.next.into()));
            (reply.more, reply.changes) = (page.more, page.changes);
            Ok(reply)
        })
    }
}

fn capabilities(tx: &Tx<'_>) -> rusqlite::Result<Capabilities> {
    let mut capabilities = Capabilities::all();
    if settings(tx)?.originals_first {
        capabilities.features.insert(Feature::OriginalsFirst.to_string());
    }
    Ok(capabilities)
}

/// Keeps what the request shows of its device, for the office to see.
fn note_progress(
    tx: &Tx<'_>,
    actor: &Actor,
    batch: &Batch,
    delivered: i64,
    repeats: u32,
) -> rusqlite::Result<usize> {
    if !tx.can_write()? {
        return Ok(0);
    }
    let recovery_code = batch.recovery_code.as_ref().map(|code| &code.0);
    if recovery_code.is_some() {
        // The backups must have the new code.
        tx.next_seq()?;
    }
    // A probe, or a lone request that pulls nothing, does not say what its device holds.
    if batch.limit == 0 && (batch.cursor.is_none() || batch.arrivals.is_empty()) {
        let sql =
            "UPDATE devices SET repeats = repeats + ?, recovery_code = coalesce(?, recovery_code)
                   WHERE n = ?";
        return run(tx, sql, params![repeats, recovery_code, actor.device]);
    }
    run(
        tx,
        "UPDATE devices SET delivered = ?, backlog = ?, backlog_oldest = ?, repeats = repeats + ?,
             recovery_code = coalesce(?, recovery_code)
         WHERE n = ?",
        params![
            delivered,
            batch.backlog.map_or(0, |backlog| backlog.items),
            batch.backlog.map(|backlog| backlog.oldest.millis()),
            repeats,
            recovery_code,
            actor.device,
        ],
    )
}

//! Removing customer data once the office has revoked this terminal's access.

use rusqlite::Connection;

use super::expiry::NEEDED_BY_UNCONFIRMED;
use super::scrub;
use crate::common::Time;
use crate::db;
use crate::device::store::{Result, history};

/// Drops all that came from the office. A job with unconfirmed work on it keeps its number.
///
/// Confirmed commands stay for the retention period, since a restored server may have no other copy
/// of them. `server_time` is that of the refusal, if it gave one.
pub(crate) fn revoke(db: &Connection, server_time: Option<Time>) -> Result<()> {
    let sql = "UPDATE link SET server_time = coalesce(?, server_time)";
    db::run(db, sql, [server_time.map(Time::millis)])?;
    if db::run(db, "UPDATE link SET revoked = 1, is_filled = 0 WHERE NOT revoked", ())? == 0 {
        return Ok(());
    }
    tracing::warn!("access was revoked; dropping cached data");
    let needed = NEEDED_BY_UNCONFIRMED;
    db.execute_batch(&format!(
        "DELETE FROM jobs WHERE ref NOT IN {needed} AND ref NOT IN (SELECT job FROM timers);
         UPDATE jobs SET title = '', description = '', missing_details = 'removed'
         WHERE revision IS NOT NULL;
         UPDATE jobs SET address = '', asset = '', assets = '[]';
         DELETE FROM contacts WHERE revision IS NOT NULL OR ref NOT IN {needed};
         DELETE FROM messages;
         DELETE FROM alerts;
         DELETE FROM attendance;
         DELETE FROM parts;
         DELETE FROM stock;
         DELETE FROM stock_reports;
         DELETE FROM part_answers;
         DELETE FROM documents;
         DELETE FROM downloads;
         DELETE FROM download_chunks;
         UPDATE outbox SET verdict = json_remove(verdict, '$.current', '$.changes'),
             earlier_verdict = json_remove(earlier_verdict, '$.changes')
         WHERE coalesce(verdict, earlier_verdict) IS NOT NULL;"
    ))?;
    history::receive::drop_all(db)?;
    scrub::ask_for_scrub(db)
}

/// Whether a revocation or damage has taken records, so that the cursor no longer says what the
/// device holds.
pub(crate) fn must_start_over(db: &Connection) -> Result<bool> {
    Ok(db::exists(db, "SELECT 1 FROM link WHERE revoked OR incomplete", ())?)
}

//! Which jobs go ahead of a long pull, so that work can begin: the urgent ones, and then today's.

use std::collections::HashMap;

use rusqlite::{Result, params};

use crate::db::rows;
use crate::server::records::devices::DAY;
use crate::server::records::feed::Kind;
use crate::server::storage::database::Tx;
use crate::work::Urgency;

/// The fewest routine jobs that go ahead, even if they are not due within a day.
const FEWEST_NEAR: usize = 25;

/// An open job that the technician's device has yet to get.
struct Waiting {
    n: i64,
    urgency: Urgency,
    /// How far its appointment is from now, in milliseconds.
    distance: Option<u64>,
}

/// At most `count` of the jobs that are in the technician's feed after `read`.
///
/// The server does not know the device's time zone, so "today" is whatever is nearest to now.
pub(super) fn jobs(tx: &Tx<'_>, technician: i64, read: i64, count: usize) -> Result<Vec<i64>> {
    let sql = "SELECT n, priority, abs(scheduled_at - ?4) AS distance
               FROM feed CROSS JOIN jobs ON n = record
               WHERE feed.technician = ?1 AND seq > ?2 AND kind = ?3 AND finished_at IS NULL
                   AND EXISTS (SELECT 1 FROM assignments WHERE job = n AND technician = ?1)";
    let mut urgencies: HashMap<String, Urgency> = HashMap::new();
    let mut waiting = rows(tx, sql, params![technician, read, Kind::Job, tx.millis()], |row| {
        let urgency =
            *urgencies.entry(row.get("priority")?).or_insert_with_key(|it| Urgency::of(it));
        Ok(Waiting { n: row.get("n")?, urgency, distance: row.get("distance")? })
    })?;
    // An urgent job with no date is for now, and a routine one is for whenever there is time.
    let undated = |job: &Waiting| if job.urgency.is_urgent() { 0 } else { u64::MAX };
    waiting.sort_unstable_by_key(|job| (job.distance.unwrap_or(undated(job)), job.n));

    let is_today = |job: &&Waiting| job.distance.is_some_and(|it| it < DAY.as_secs() * 1000);
    let routine = || waiting.iter().filter(|job| !job.urgency.is_urgent());
    let near = Vec::from_iter(routine().take(routine().filter(is_today).count().max(FEWEST_NEAR)));
    let of = |urgency| waiting.iter().filter(move |job| job.urgency == urgency);
    // However many jobs an office calls urgent, half of the page is kept for today's.
    let room = count - near.len().min(count / 2);
    let urgent = of(Urgency::Emergency).chain(of(Urgency::High)).take(room);
    Ok(urgent.chain(near).take(count).map(|job| job.n).collect())
}

//! The link and the queue as a whole, and "sync now".

use std::collections::BTreeMap;

use strum::VariantArray;

use super::queue;
use crate::common::Now;
use crate::db::{self, Text};
use crate::device::store::access::account;
use crate::device::store::exchange::link;
use crate::device::store::salvage::losses;
use crate::device::store::{Result, Store, Ticket};
use crate::outbox::{Counts, State, SyncStatistics, TerminalStatus};
use crate::protocol::{Backlog, SyncRequest};

impl Store {
    pub fn status(&self) -> Result<TerminalStatus> {
        self.read(|db| {
            let account = account::load(db)?;
            let drafts =
                db.query_row("SELECT count(*) AS drafts FROM drafts", (), |row| row.get("drafts"))?;
            let mut counts = Counts { drafts, ..queue::graph(db)?.counts() };
            counts.attention += losses::open_losses(db)?.len();
            Ok(TerminalStatus {
                technician: account.display_name,
                server: account.endpoint.url,
                link: link::link(db)?,
                counts,
                has_van: db::exists(db, "SELECT 1 FROM stock", ())?,
            })
        })
    }

    /// Asks for an attempt now, whatever pause the link or an item is in. Parked items stay so.
    pub fn sync_now(&mut self) -> Result<Ticket> {
        self.write_and_sync(|db| {
            let sql = "UPDATE outbox SET wait = NULL
                       WHERE state <> 'acknowledged' AND wait IS NOT NULL AND faults < ?";
            db::run(db, sql, [crate::outbox::graph::FAULT_LIMIT])?;
            link::ask(db)
        })
    }

    /// Whether the sync task has since done all that it could, or met a failure.
    pub fn is_served(&self, ticket: Ticket) -> Result<bool> {
        Ok(link::tickets(&self.db)?.1 >= ticket)
    }

    pub fn backlog(&self) -> Result<Option<Backlog>> {
        link::backlog(&self.db)
    }

    /// A sync that carries nothing and takes nothing, yet tells the office what is true.
    pub fn idle_request(&self) -> Result<SyncRequest> {
        self.read(|db| {
            let cursor = link::cursor(db)?;
            let backlog = link::backlog(db)?;
            Ok(SyncRequest { cursor, backlog, ..SyncRequest::default() })
        })
    }

    /// Whether the clock is behind a time that the server has already reported.
    pub fn clock_is_behind(&self, now: &Now) -> Result<bool> {
        link::clock_is_behind(&self.db, now)
    }

    pub fn count_by_state(&self) -> Result<BTreeMap<State, usize>> {
        let mut counts: BTreeMap<_, _> = State::VARIANTS.iter().map(|&state| (state, 0)).collect();
        let sql = "SELECT state, count(*) AS items FROM outbox
                   WHERE coalesce(resolution, 'accepted') IN ('accepted', 'returned')
                   GROUP BY state";
        counts.extend(db::rows(&self.db, sql, (), |row| {
            Ok((Text::<State>::at(row, "state")?, row.get::<_, usize>("items")?))
        })?);
        Ok(counts)
    }

    pub fn statistics(&self, now: &Now) -> Result<SyncStatistics> {
        self.read(|db| {
            let sql = "SELECT max(answered_at - made_at, 0) / 1000.0 AS seconds FROM outbox
                       WHERE state = 'acknowledged' ORDER BY seconds";
            let seconds: Vec<f64> = db::rows(db, sql, (), |row| row.get("seconds"))?;
            let sql = "SELECT coalesce(avg(verdict ->> 'verdict' = 'rejected'), 0) AS rejected,
                              coalesce(avg(verdict ->> 'verdict' = 'conflict'), 0) AS conflicts,
                              (SELECT repeats FROM link) AS repeats
                       FROM outbox WHERE verdict IS NOT NULL";
            let backlog = link::backlog(db)?;
            Ok(db.query_row(sql, (), |row| {
                Ok(SyncStatistics {
                    median_seconds_to_confirm: seconds.get(seconds.len() / 2).copied(),
                    longest_seconds_to_confirm: seconds.last().copied(),
                    backlog: backlog.map_or(0, |backlog| backlog.items as usize),
                    backlog_age_seconds: backlog.map(|b| now.time().since(b.oldest).as_secs()),
                    rejection_rate: row.get("rejected")?,
                    conflict_rate: row.get("conflicts")?,
                    duplicates_prevented: row.get("repeats")?,
                })
            })?)
        })
    }
}

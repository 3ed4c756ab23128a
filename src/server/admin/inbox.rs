//! What waits for someone at the office to read it or decide it.

use rusqlite::params;

use super::lookup;
use super::messages::MessageSummary;
use super::part_requests::RequestScope;
use super::stock::StockFilter;
use crate::common::{MessageId, Now};
use crate::db::{Text, one, rows, run};
use crate::server::records::{jobs, messages};
use crate::server::storage::database::present;
use crate::server::{Database, Error};

/// How much waits.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub(in crate::server) struct Waiting {
    pub(in crate::server) inbox: usize,
    pub(in crate::server) review: usize,
}

impl Database {
    pub(in crate::server) fn waiting(&self) -> Result<Waiting, Error> {
        let sql = "SELECT count(*) AS count FROM messages WHERE is_unread";
        let notes: usize = present(one(&self.db, sql, [], |row| row.get("count"))?)?;
        let anyone = &StockFilter::default();
        let requests = self.part_requests(anyone, RequestScope::Open)?.len();
        Ok(Waiting {
            inbox: notes + requests + self.declined_jobs()?.len(),
            review: self.count_unruled()? + self.discrepancies(anyone)?.len(),
        })
    }

    /// Up to `count` of the technicians' notes that nobody has read, newest first.
    pub(in crate::server) fn unread_notes(
        &self,
        count: usize,
    ) -> Result<Vec<MessageSummary>, Error> {
        self.read(|db| {
            let sql = "SELECT n FROM messages INDEXED BY unread_messages WHERE is_unread
                       ORDER BY n DESC LIMIT ?";
            Ok(rows(db, sql, [count], |row| {
                let note = messages::get(db, row.get("n")?)?;
                Ok(MessageSummary::new(jobs::get(db, note.job)?.number, note))
            })?)
        })
    }

    /// Marks a job's notes as read, as far as this message. One that came later stays unread.
    pub(in crate::server) fn mark_read(
        &mut self,
        now: &Now,
        job: &str,
        last: MessageId,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let sql = "UPDATE messages SET is_unread = 0 WHERE job = ?1 AND is_unread
                           AND n <= (SELECT max(n) FROM messages WHERE job = ?1 AND id = ?2)";
            run(tx, sql, params![lookup::job(tx, job)?.n, Text(last)])?;
            Ok(())
        })
    }
}

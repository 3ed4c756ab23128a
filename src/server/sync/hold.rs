//! Held requests: what to answer one with, and whose to look at again after a change.

use rusqlite::params;

use super::batch::Batch;
use crate::common::{Digest, Now};
use crate::db::{Text, rows, run};
use crate::protocol::{HoldReply, HoldRequest, Problem, SyncReply, SyncRequest};
use crate::server::records::feed::EVERYONE;
use crate::server::storage::database::head;
use crate::server::{Database, Error};

/// The most changes in a reply. A device syncs for the rest, at a page size that suits its link.
const PAGE: u32 = 100;

/// Who is concerned by a stretch of the server's history.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct News {
    /// Where the stretch ends.
    pub seq: i64,
    /// The digests of the tokens for which a sync may now bring something, or be refused.
    pub tokens: Vec<Digest>,
}

impl Database {
    /// Takes a held request as it arrives. Its cursor counts as presented.
    pub fn begin_hold(
        &mut self,
        now: &Now,
        token: &str,
        request: &HoldRequest,
    ) -> Result<HoldReply<SyncReply>, Problem> {
        let batch = Batch::read(SyncRequest {
            cursor: Some(request.cursor.clone()),
            limit: PAGE,
            backlog: request.backlog,
            ..SyncRequest::default()
        })?;
        let reply = self.sync_batch(now, token, &batch)?;
        Ok(match &reply.cursor {
            None => HoldReply::AskNow,
            Some(cursor) if *cursor == request.cursor => HoldReply::Nothing,
            Some(_) => HoldReply::Changes(reply.into()),
        })
    }

    /// Looks again for a request that is being held. The device may have gone since, so this
    /// reads a snapshot and records no contact.
    pub fn check_hold(
        &mut self,
        now: &Now,
        token: &str,
        request: &HoldRequest,
    ) -> Result<HoldReply<SyncReply>, Problem> {
        run(&self.db, "BEGIN DEFERRED", [])?;
        let reply = self.begin_hold(now, token, request);
        if !self.db.is_autocommit() {
            run(&self.db, "ROLLBACK", [])?;
        }
        reply
    }

    /// What has happened after `seq`, in any process. It costs one row while nothing has.
    pub fn news_after(&self, seq: i64) -> Result<News, Error> {
        let latest = head(&self.db)?.seq;
        if latest == seq {
            return Ok(News { seq, tokens: Vec::new() });
        }
        let sql = "SELECT sha256 FROM tokens JOIN devices ON devices.n = tokens.device
                   WHERE revoked OR held
                       OR EXISTS (SELECT 1 FROM forms WHERE seq > ?1)
                       OR EXISTS (SELECT 1 FROM feed WHERE feed.technician = ?2 AND seq > ?1)
                       OR EXISTS (SELECT 1 FROM feed
                                  WHERE feed.technician = devices.technician AND seq > ?1)";
        let tokens = rows(&self.db, sql, params![seq, EVERYONE], |row| Text::at(row, "sha256"))?;
        Ok(News { seq: latest, tokens })
    }
}

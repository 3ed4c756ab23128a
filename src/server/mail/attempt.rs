//! One attempt at one copy, as steps with no socket: find it, begin to hand it over, and end.
//!
//! Each step is a transaction of its own, and none spans a wait for the mail server.

use std::time::Duration;

use super::message;
use crate::common::{CommandId, Now};
use crate::server::records::arrival::brief;
use crate::server::records::copies::{self, CopyRow, Stage};
use crate::server::records::firm::{self, MailServer};
use crate::server::storage::database::present;
use crate::server::{Database, Error};

const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(15 * 60);
/// About five days of pauses, which is how long mail servers themselves go on trying.
const MOST_ATTEMPTS: u32 = 500;

/// A copy whose turn has come.
#[derive(Debug)]
pub struct DueCopy {
    pub id: CommandId,
    pub to: String,
    /// The whole email, headers and all.
    pub message: Vec<u8>,
    pub(super) server: MailServer,
}

/// How an attempt ended. Each text is a cause, for a person to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AttemptResult {
    Taken,
    /// The mail server has not taken it, and may do so later.
    Deferred(String),
    /// The mail server will never take it.
    Refused(String),
    /// All of it was sent, and no answer came.
    Unanswered(String),
}

impl Database {
    /// The next copy to try, made from the newest version of its report.
    ///
    /// No attempt may be under way, so any copy that is still being handed over was interrupted.
    pub fn next_due_copy(&mut self, now: &Now) -> Result<Option<DueCopy>, Error> {
        if !copies::at_stage(&self.db, Stage::Sending)?.is_empty() {
            self.write(now, |tx| copies::doubt(tx, Stage::Sending))?;
        }
        let Some(server) = firm::mail_server(&self.db)? else { return Ok(None) };
        let latest = now.time() + LONGEST_PAUSE;
        while let Some(copy) = copies::next_due(&self.db, now.time(), latest)? {
            let composed = self
                .copy_of_report(copy.report)
                .and_then(|content| message::compose(&content, &copy, &server.from, now));
            match composed {
                Ok(message) => {
                    return Ok(Some(DueCopy { id: copy.id, to: copy.to, message, server }));
                }
                // One report that cannot be read must not hold up the others.
                Err(error) => {
                    self.end_attempt(now, copy.id, &AttemptResult::Deferred(error.to_string()))?;
                }
            }
        }
        Ok(None)
    }

    /// Must succeed, and give true, before the mail server is sent the message itself.
    /// It gives false for a copy that has been cancelled meanwhile.
    pub fn begin_handover(&mut self, now: &Now, id: CommandId) -> Result<bool, Error> {
        self.write(now, |tx| {
            let copy = present(copies::find(tx, id)?)?;
            if copy.stage != Stage::Waiting {
                return Ok(false);
            }
            CopyRow { stage: Stage::Sending, ..copy }.save(tx)?;
            Ok(true)
        })
    }

    pub fn end_attempt(
        &mut self,
        now: &Now,
        id: CommandId,
        result: &AttemptResult,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let mut copy = present(copies::find(tx, id)?)?;
            if !copy.is_pending() && *result != AttemptResult::Taken {
                return Ok(());
            }
            copy.attempts += 1;
            let time = now.time();
            let copy = match result {
                AttemptResult::Taken => copy.ended(Stage::Sent, "", time),
                AttemptResult::Deferred(why) if copy.attempts < MOST_ATTEMPTS => CopyRow {
                    stage: Stage::Waiting,
                    detail: brief(why),
                    next_at: time + pause_after(copy.attempts),
                    ..copy
                },
                AttemptResult::Deferred(why) | AttemptResult::Refused(why) => {
                    copy.ended(Stage::Failed, &brief(why), time)
                }
                AttemptResult::Unanswered(why) => copy.ended(Stage::Uncertain, &brief(why), time),
            };
            Ok(copy.save(tx)?)
        })
    }
}

fn pause_after(attempts: u32) -> Duration {
    FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(attempts - 1)).min(LONGEST_PAUSE)
}

//! The parts that technicians have asked for, and the office's answers.

use rusqlite::params;
use serde::Serialize;

use super::stock::StockFilter;
use crate::common::limits::LINE_CHARS;
use crate::common::text::tidy;
use crate::common::{CommandId, Now, Time};
use crate::db::{Text, one, rows, run};
use crate::language::phrase;
use crate::server::records::feed::{self, Kind};
use crate::server::records::ledger::{self, JudgedCommand};
use crate::server::records::stock::{Line, MoveKind};
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::{Part, PartOutcome, PartRequest, Quantity};

/// Which requests are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RequestScope {
    /// Those that have no answer yet.
    Open,
    All,
}

/// An accepted request for a part.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PartRequestSummary {
    pub id: CommandId,
    pub technician: String,
    pub received_at: Time,
    #[serde(flatten)]
    pub part: Part,
    /// The technician's.
    pub note: String,
    pub outcome: Option<PartOutcome>,
    /// The office's note.
    pub answer: String,
}

impl Database {
    /// Oldest first.
    pub fn part_requests(
        &self,
        filter: &StockFilter,
        scope: RequestScope,
    ) -> Result<Vec<PartRequestSummary>, Error> {
        self.read(|db| {
            let (technician, sku) = filter.values(db)?;
            let sql = "SELECT command, name, outcome, note FROM part_requests
                       CROSS JOIN commands ON commands.n = command
                       JOIN technicians ON technicians.n = technician
                       WHERE technician = coalesce(?1, technician) AND (?2 OR outcome IS NULL)
                       ORDER BY command";
            let mut requests = rows(db, sql, (technician, scope == RequestScope::All), |row| {
                let judged = ledger::get(db, row.get("command")?)?;
                let PartRequest { part, note } = request_in(&judged)?;
                Ok(PartRequestSummary {
                    id: judged.id,
                    technician: row.get("name")?,
                    received_at: judged.received_at,
                    part,
                    note,
                    outcome: Text::maybe(row, "outcome")?,
                    answer: row.get("note")?,
                })
            })?;
            requests.retain(|it| sku.is_none_or(|sku| it.part.sku.eq_ignore_ascii_case(sku)));
            Ok(requests)
        })
    }

    /// Answers a request, once. A supplied part is added to the van if its stock is kept there, and
    /// the new quantity is then given.
    pub fn answer_part_request(
        &mut self,
        now: &Now,
        id: CommandId,
        outcome: PartOutcome,
        note: &str,
    ) -> Result<Option<Quantity>, Error> {
        let note = tidy(note);
        if note.chars().count() > LINE_CHARS {
            return Err(Error::Refused(phrase!("office-note-too-long", most = LINE_CHARS)));
        }
        self.write(now, |tx| {
            let sql = "SELECT command, outcome FROM part_requests JOIN commands ON n = command
                       WHERE id = ?";
            let found = one(tx, sql, [Text(id)], |row| {
                Ok((row.get("command")?, Text::<PartOutcome>::maybe(row, "outcome")?))
            })?;
            let (row, earlier) =
                found.ok_or_else(|| Error::unknown(phrase!("office-a-part-request"), id))?;
            if let Some(earlier) = earlier {
                return Err(Error::Refused(match earlier {
                    PartOutcome::Supplied => phrase!("office-supplied-already"),
                    PartOutcome::Declined => phrase!("office-declined-already"),
                }));
            }
            let sql = "UPDATE part_requests SET outcome = ?, note = ?, answered_at = ?
                       WHERE command = ?";
            run(tx, sql, params![Text(outcome), note, tx.millis(), row])?;
            let judged = ledger::get(tx, row)?;
            feed::notify(tx, judged.technician, Kind::PartAnswer, row)?;

            let part = request_in(&judged)?.part;
            let line = Line::load(tx, judged.technician, &part.sku)?;
            let Some(mut line) = line.filter(|_| outcome == PartOutcome::Supplied) else {
                return Ok(None);
            };
            line.apply(tx, MoveKind::Delivery, part.quantity.into())?;
            Ok(Some(line.quantity))
        })
    }
}

fn request_in(judged: &JudgedCommand) -> rusqlite::Result<PartRequest> {
    present(judged.command().and_then(|command| command.action.part_request().cloned()))
}

//! The office's rulings on refused commands: accepting, dismissing and returning them.
//!
//! Every check comes before the first write, so a ruling that fails has nothing to undo.

use rusqlite::Connection;

use super::case::{Case, Subject};
use super::kinds::rule_for;
use super::rule::Obstacle;
use crate::common::CommandId;
use crate::common::limits::TEXT_CHARS;
use crate::db::{Text, one};
use crate::server::error::Error;
use crate::server::records::jobs::JobRow;
use crate::server::records::ledger::{self, JudgedCommand};
use crate::server::storage::database::Tx;
use crate::work::Ruling;

/// Applies a refused command after all, to the job `onto` if its own is unknown.
pub(in crate::server) fn accept(
    tx: &Tx<'_>,
    id: CommandId,
    onto: Option<JobRow>,
) -> Result<(), Error> {
    let Some(judged) = awaiting_ruling(tx, id, Ruling::Accepted)? else { return Ok(()) };
    let command = judged.command().ok_or_else(|| cannot_accept("it cannot be read"))?;
    command.action.check().map_err(cannot_accept)?;
    let subject = match (Subject::load(tx, &command)?, onto) {
        (subject, None) => subject,
        (Subject::Unknown, Some(onto)) => Subject::Job(onto.into()),
        (Subject::Job(own), Some(onto)) if own.n == onto.n => Subject::Job(own),
        (_, Some(_)) => return Err(cannot_accept("it is about another record, which is known")),
    };
    let case = Case { tx, technician: judged.technician, command: &command, subject };
    let rule = rule_for(&command.action);

    let origin = command.replaces.unwrap_or(id);
    if !rule.can_replace_accepted()
        && ledger::accepted_version(tx, case.technician, origin)?.is_some()
    {
        return Err(cannot_accept(Obstacle::OtherVersionAccepted));
    }
    if let Some(obstacle) = rule.office_obstacle(&case)? {
        return Err(cannot_accept(obstacle));
    }
    ledger::rule(tx, &judged, Ruling::Accepted, "")?;
    rule.create(&case)?;
    Ok(rule.apply_effect(&case, judged.n)?)
}

/// Dismisses a refused command, or returns it for correction.
pub(in crate::server) fn decline(
    tx: &Tx<'_>,
    id: CommandId,
    ruling: Ruling,
    note: &str,
) -> Result<(), Error> {
    check_note(note)?;
    if let Some(judged) = awaiting_ruling(tx, id, ruling)? {
        ledger::rule(tx, &judged, ruling, note)?;
    }
    Ok(())
}

pub(in crate::server) fn check_note(note: &str) -> Result<(), Error> {
    if note.chars().count() > TEXT_CHARS {
        return Err(Error::Refused(format!("the reason is over {TEXT_CHARS} characters")));
    }
    Ok(())
}

fn cannot_accept(why: impl std::fmt::Display) -> Error {
    Error::Refused(format!("that entry cannot be accepted: {why}"))
}

/// The command, if it can be given `ruling`; `None` if it has been given that ruling already.
fn awaiting_ruling(
    db: &Connection,
    id: CommandId,
    ruling: Ruling,
) -> Result<Option<JudgedCommand>, Error> {
    let sql = "SELECT ruling, superseded FROM commands JOIN reviews ON command = n WHERE id = ?";
    let review =
        one(db, sql, [Text(id)], |row| Ok((Text::maybe(row, "ruling")?, row.get("superseded")?)))?;
    let (earlier, is_superseded) = review.ok_or_else(|| Error::unknown("review entry", id))?;
    match earlier {
        None | Some(Ruling::Returned) if is_superseded => {
            Err(Error::Refused("a correction has taken that entry's place".into()))
        }
        None | Some(Ruling::Returned) => Ok(ledger::find(db, id)?),
        Some(earlier) if earlier == ruling => Ok(None),
        Some(earlier) => Err(Error::Refused(format!("that entry was {earlier} already"))),
    }
}

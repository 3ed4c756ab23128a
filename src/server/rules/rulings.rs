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
use crate::language::{ToPhrase, phrase};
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
    let command =
        judged.command().ok_or_else(|| cannot_accept(phrase!("office-cannot-be-read")))?;
    command.action.check().map_err(cannot_accept)?;
    let subject = match (Subject::load(tx, &command)?, onto) {
        (subject, None) => subject,
        (Subject::Unknown, Some(onto)) => Subject::Job(onto.into()),
        (Subject::Job(own), Some(onto)) if own.n == onto.n => Subject::Job(own),
        (_, Some(_)) => return Err(cannot_accept(phrase!("office-about-another-record"))),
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
    ledger::record_ruling(tx, &judged, Ruling::Accepted, "")?;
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
        ledger::record_ruling(tx, &judged, ruling, note)?;
    }
    Ok(())
}

pub(in crate::server) fn check_note(note: &str) -> Result<(), Error> {
    if note.chars().count() > TEXT_CHARS {
        return Err(Error::Refused(phrase!("office-reason-too-long", most = TEXT_CHARS)));
    }
    Ok(())
}

fn cannot_accept(why: impl ToPhrase) -> Error {
    Error::Refused(phrase!("office-cannot-accept", why))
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
    let (earlier, is_superseded) =
        review.ok_or_else(|| Error::unknown(phrase!("office-a-review-entry"), id))?;
    match earlier {
        None | Some(Ruling::Returned) if is_superseded => {
            Err(Error::Refused(phrase!("office-entry-replaced")))
        }
        None | Some(Ruling::Returned) => Ok(ledger::find(db, id)?),
        Some(earlier) if earlier == ruling => Ok(None),
        Some(Ruling::Accepted) => Err(Error::Refused(phrase!("office-accepted-already"))),
        Some(_) => Err(Error::Refused(phrase!("office-dismissed-already"))),
    }
}

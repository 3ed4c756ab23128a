//! The ledger of judged commands, and the review list.
//!
//! A command's row is written once, in the transaction of its effect, and changes only if its
//! customer is erased.

use rusqlite::{Connection, Result, Row, ffi, params};
use strum::{Display, EnumString};

use super::arrival::{Arrival, read_command};
use super::devices::Actor;
use super::feed::{self, Kind};
use crate::common::{CommandId, ReportId, Time};
use crate::db::{Json, Text, exists, one, rows, run};
use crate::server::storage::database::{Tx, present};
use crate::server::storage::integrity::checksum;
use crate::server::storage::secret::AcceptedBy;
use crate::work::{Action, Command, Decision, Ruling, Verdict};

/// Which rows of `reviews` are in the review list. An index has this same condition.
pub(crate) const IS_IN_REVIEW: &str =
    "NOT superseded AND coalesce(ruling, 'returned') = 'returned'";

/// A query of the commands that [`JudgedCommand::read`] can read, which `$tail` narrows or orders.
macro_rules! select_commands {
    ($tail:literal) => {
        concat!(
            "SELECT n, id, technician, received_at, verdict, body, checksum FROM commands ",
            $tail
        )
    };
}

/// Why the server, and no person, has made a ruling.
#[derive(Debug, Clone, Copy, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
enum RulingCause {
    OtherVersionAccepted,
}

/// A command with its verdict.
#[derive(Debug)]
pub(crate) struct JudgedCommand {
    pub(crate) n: i64,
    pub(crate) id: CommandId,
    pub(crate) technician: i64,
    pub(crate) received_at: Time,
    pub(crate) verdict: Verdict,
    /// As it arrived.
    pub(crate) body: String,
}

impl JudgedCommand {
    /// Fails if the body is not as it arrived.
    fn read(row: &Row<'_>) -> Result<Self> {
        let stored: Option<i64> = row.get("checksum")?;
        let body = row.get_ref("body")?.as_bytes()?;
        if stored.is_some_and(|stored| stored != checksum(body)) {
            let damaged = ffi::Error::new(ffi::SQLITE_CORRUPT);
            return Err(rusqlite::Error::SqliteFailure(damaged, None));
        }
        Ok(Self {
            n: row.get("n")?,
            id: Text::at(row, "id")?,
            technician: row.get("technician")?,
            received_at: Time::from_millis(row.get("received_at")?),
            verdict: Json::at(row, "verdict")?,
            body: row.get("body")?,
        })
    }

    /// `None` if it was refused for being unreadable.
    pub(crate) fn command(&self) -> Option<Command> {
        read_command(&self.body).ok()
    }

    pub(crate) fn carries(&self, action: &Action) -> bool {
        self.command().is_some_and(|command| command.action == *action)
    }

    /// Whether the server or the office has accepted it.
    fn is_accepted(&self, db: &Connection) -> Result<bool> {
        Ok(matches!(self.verdict, Verdict::Accepted { .. })
            || decision(db, self.n)?.is_some_and(|decision| decision.ruling == Ruling::Accepted))
    }
}

/// Gives checksums to some of the commands that were stored in format 1. Says if there were any.
pub(crate) fn add_missing_checksums(db: &Connection) -> Result<bool> {
    let sql = "SELECT n, body FROM commands WHERE checksum IS NULL LIMIT 500";
    let commands: Vec<(i64, String)> =
        rows(db, sql, [], |row| Ok((row.get("n")?, row.get("body")?)))?;
    for (n, body) in &commands {
        run(db, "UPDATE commands SET checksum = ? WHERE n = ?", [checksum(body.as_bytes()), *n])?;
    }
    Ok(!commands.is_empty())
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<JudgedCommand> {
    present(one(db, select_commands!("WHERE n = ?"), [n], JudgedCommand::read)?)
}

pub(crate) fn find(db: &Connection, id: CommandId) -> Result<Option<JudgedCommand>> {
    one(db, select_commands!("WHERE id = ?"), [Text(id)], JudgedCommand::read)
}

pub(crate) fn is_replaced(db: &Connection, technician: i64, id: CommandId) -> Result<bool> {
    let sql = "SELECT 1 FROM commands WHERE replaces = ? AND technician = ?";
    exists(db, sql, params![Text(id), technician])
}

/// The accepted one among a command and its corrections, all of which name `origin`.
pub(crate) fn accepted_version(
    db: &Connection,
    technician: i64,
    origin: CommandId,
) -> Result<Option<JudgedCommand>> {
    let sql =
        select_commands!("WHERE (id = ?1 OR replaces = ?1) AND technician = ?2 ORDER BY n DESC");
    for judged in rows(db, sql, params![Text(origin), technician], JudgedCommand::read)? {
        if judged.is_accepted(db)? {
            return Ok(Some(judged));
        }
    }
    Ok(None)
}

/// Stores a command with its verdict, and gives its row number.
pub(crate) fn record(
    tx: &Tx<'_>,
    actor: &Actor,
    arrival: &Arrival,
    verdict: &Verdict,
) -> Result<i64> {
    let command = arrival.command.as_ref().ok();
    let replaces = command.and_then(|command| command.replaces).map(Text);
    let sequence = command.map(|command| command.sequence);
    if replaces.is_some() {
        let sql = "UPDATE reviews SET superseded = 1
                   WHERE command IN (SELECT n FROM commands
                       WHERE (id = ?1 OR replaces = ?1 AND sequence < ?3) AND technician = ?2)";
        run(tx, sql, params![replaces, actor.technician, sequence])?;
    }
    if let Some(amendment) = command.and_then(|command| command.action.amendment()) {
        let sql = "UPDATE reviews SET superseded = 1
                   WHERE report = ? AND version < ?
                       AND (SELECT technician FROM commands WHERE n = command) = ?";
        run(
            tx,
            sql,
            params![Text(amendment.report.report_id), amendment.version, actor.technician],
        )?;
    }
    tx.next_seq()?;
    run(
        tx,
        "INSERT INTO commands (id, technician, device, sequence, made_at, replaces, received_at,
             verdict, body, checksum)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            Text(arrival.id),
            actor.technician,
            actor.device,
            sequence,
            command.map(|command| command.made_at.millis()),
            replaces,
            tx.millis(),
            Json(verdict),
            arrival.body.get(),
            checksum(arrival.body.get().as_bytes()),
        ],
    )?;
    Ok(tx.last_insert_rowid())
}

/// `action` is `None` for a command that cannot be read.
pub(crate) fn hold_for_review(tx: &Tx<'_>, command: i64, action: Option<&Action>) -> Result<()> {
    let report = action.and_then(Action::report).map(|report| Text(report.report_id));
    let sql = "INSERT INTO reviews (command, report, version) VALUES (?, ?, ?)";
    run(tx, sql, params![command, report, action.and_then(Action::report_version)]).map(drop)
}

/// Stores the office's ruling, and sends it to the command's technician.
pub(crate) fn record_ruling(
    tx: &Tx<'_>,
    judged: &JudgedCommand,
    ruling: Ruling,
    note: &str,
) -> Result<()> {
    let proof =
        (ruling == Ruling::Accepted).then(|| tx.secret.proof(AcceptedBy::Office, &judged.body));
    let sql = "UPDATE reviews SET ruling = ?, note = ?, proof = ? WHERE command = ?";
    run(tx, sql, params![Text(ruling), note, proof, judged.n])?;
    feed::notify(tx, judged.technician, Kind::Decision, judged.n)
}

/// The office's ruling on a command, and its note if it has returned an accepted report.
pub(crate) fn decision(db: &Connection, command: i64) -> Result<Option<Decision>> {
    let sql = "SELECT commands.id, coalesce(ruling, 'accepted') AS ruling,
                   coalesce(note, '') AS note, cause, proof, to_amend
               FROM commands LEFT JOIN reviews ON reviews.command = n
                   LEFT JOIN reports ON reports.command = n
               WHERE n = ? AND (ruling IS NOT NULL OR to_amend IS NOT NULL)";
    one(db, sql, [command], |row| {
        let note = match Text::maybe(row, "cause")? {
            Some(RulingCause::OtherVersionAccepted) => {
                "Another version of this report was accepted.".into()
            }
            None => row.get("note")?,
        };
        Ok(Decision {
            command_id: Text::at(row, "id")?,
            ruling: Text::at(row, "ruling")?,
            note,
            proof: row.get("proof")?,
            to_amend: row.get("to_amend")?,
        })
    })
}

/// Dismisses what is in review of a report, up to the version that has just been accepted.
pub(crate) fn dismiss_rivals(tx: &Tx<'_>, report: ReportId) -> Result<()> {
    let sql = format!(
        "SELECT reviews.command FROM reviews JOIN reports ON id = report
         WHERE report = ? AND reviews.command != reports.command
             AND reviews.version <= reports.version AND {IS_IN_REVIEW}"
    );
    for rival in rows(tx, &sql, [Text(report)], |row| row.get("command"))? {
        // No correction has settled it on its device, so a ruling must.
        record_ruling(tx, &get(tx, rival)?, Ruling::Dismissed, "")?;
        let sql = "UPDATE reviews SET cause = ? WHERE command = ?";
        run(tx, sql, params![Text(RulingCause::OtherVersionAccepted), rival])?;
    }
    Ok(())
}

//! Who a request comes from: invitations, enrolment and tokens.
//!
//! Codes and tokens are stored as digests only, so a backup lets nobody in.

use std::time::Duration;

use rusqlite::{Connection, Result, params};

use crate::common::limits::LINE_CHARS;
use crate::common::{Digest, Now, Time};
use crate::db::{Text, one, run};
use crate::protocol::{EnrolReply, EnrolRequest, Problem, ProblemCode, Secret};
use crate::server::records::devices::{Actor, DAY, TOKEN_IDLE};
use crate::server::records::identifiers::plain_char;
use crate::server::records::technicians;
use crate::server::storage::database::{Tx, server_id};
use crate::server::{Database, Error};

/// A stored invitation.
struct Invitation {
    technician: i64,
    login: String,
    name: String,
    expires_at: Time,
    used_by: Option<String>,
}

impl Database {
    /// Makes a code of 60 random bits, with which one device of the technician can enrol.
    pub fn invite(
        &mut self,
        now: &Now,
        technician: &str,
        valid: Duration,
    ) -> Result<Secret, Error> {
        let mut random = [[0; 4]; 3];
        getrandom::fill(random.as_flattened_mut())
            .map_err(|error| Error::Refused(error.to_string().into()))?;
        let code = random.map(|group| String::from_iter(group.map(plain_char))).join("-");
        self.write(now, |tx| {
            let technician = technicians::technician(tx, technician)?;
            let row = params![code_digest(&code), technician, (now.time() + valid).millis()];
            let sql =
                "INSERT INTO invitations (code_sha256, technician, expires_at) VALUES (?, ?, ?)";
            run(tx, sql, row)?;
            Ok(Secret(code))
        })
    }

    /// Trades a code for a device's access. Repeating the request changes nothing more.
    pub fn enrol(&mut self, now: &Now, request: &EnrolRequest) -> Result<EnrolReply, Problem> {
        check_line("device_name", &request.device_name)?;
        check_line("signing_key", request.signing_key.as_deref().unwrap_or_default())?;
        check_recovery_code(request.recovery_code.as_ref())?;
        self.write(now, |tx| {
            let code = code_digest(&request.code.0);
            let user = format!("{} {}", request.device_id, request.token_sha256);
            let invitation = invitation(tx, code)?
                .filter(|found| match &found.used_by {
                    Some(used_by) => *used_by == user,
                    None => now.time() < found.expires_at,
                })
                .ok_or_else(|| {
                    let message =
                        "the code is wrong, used or expired; ask the office for a new one";
                    Problem::new(ProblemCode::BadCode, message)
                })?;
            if invitation.used_by.is_none() {
                admit(tx, &invitation, request)?;
                tx.next_seq()?;
                let sql = "UPDATE invitations SET used_by = ? WHERE code_sha256 = ?";
                run(tx, sql, params![user, code])?;
            }
            Ok(EnrolReply {
                server_id: server_id(tx)?,
                technician: request.technician.clone().unwrap_or(invitation.login),
                display_name: invitation.name,
                office_key: Some(tx.secret.office_key().public()),
            })
        })
    }

    /// Whether a token is good, so that a stranger's body need not be read.
    pub(in crate::server) fn check_token(&mut self, now: &Now, token: &str) -> Result<(), Problem> {
        self.write(now, |tx| authenticate(tx, token).map(drop))
    }
}

/// An invitation is `CODE` or `CODE.PIN`; only the device uses the pin.
fn code_digest(code: &str) -> Text<Digest> {
    let chars = code.chars().take_while(|&c| c != '.').filter(|&c| c != '-' && !c.is_whitespace());
    Text(Digest::of(chars.collect::<String>().to_ascii_uppercase()))
}

fn invitation(db: &Connection, code: Text<Digest>) -> Result<Option<Invitation>> {
    let sql = "SELECT n, login, name, expires_at, used_by
               FROM invitations JOIN technicians ON n = technician WHERE code_sha256 = ?";
    one(db, sql, [code], |row| {
        Ok(Invitation {
            technician: row.get("n")?,
            login: row.get("login")?,
            name: row.get("name")?,
            expires_at: Time::from_millis(row.get("expires_at")?),
            used_by: row.get("used_by")?,
        })
    })
}

/// Gives the device its token, unless it or its store is someone else's.
fn admit(tx: &Tx<'_>, invitation: &Invitation, request: &EnrolRequest) -> Result<(), Problem> {
    let wrong = |message| Problem::new(ProblemCode::WrongAccount, message);
    let this_server = server_id(tx)?;
    if request.server_id.is_some_and(|id| id != this_server) {
        return Err(wrong("this store belongs to another server"));
    }
    let someone_else = || wrong("the code is for another technician than this store's");
    // A store whose technician was merged into another still gives its old login.
    if let Some(login) = &request.technician
        && technicians::find_technician(tx, login)? != Some(invitation.technician)
    {
        return Err(someone_else());
    }
    let sql = "INSERT INTO devices
                   (id, technician, name, signing_key, recovery_code, enrolled_at, last_contact)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)
               ON CONFLICT DO UPDATE SET name = ?3, signing_key = coalesce(?4, signing_key),
                   recovery_code = coalesce(?5, recovery_code), last_contact = ?6
               WHERE technician = ?2
               RETURNING n";
    let row = params![
        Text(request.device_id),
        invitation.technician,
        request.device_name,
        request.signing_key,
        request.recovery_code.as_ref().map(|code| &code.0),
        tx.millis(),
    ];
    let device: i64 = one(tx, sql, row, |row| row.get("n"))?.ok_or_else(someone_else)?;
    let sql = "INSERT INTO tokens (sha256, device, used_at) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET used_at = ?3, held = 0 WHERE device = ?2 AND NOT revoked";
    if run(tx, sql, params![Text(request.token_sha256), device, tx.millis()])? == 0 {
        return Err(Problem::new(ProblemCode::Revoked, "that token is spent; make a new one"));
    }
    Ok(())
}

/// A stored token.
struct Token {
    actor: Actor,
    revoked: bool,
    held: bool,
    used_at: Time,
}

/// Finds the device that a token belongs to, and notes that it has been in touch.
pub(crate) fn authenticate(tx: &Tx<'_>, token: &str) -> Result<Actor, Problem> {
    let digest = Text(Digest::of(token));
    let sql = "SELECT technician, device, suspended, revoked, held, used_at FROM tokens
               JOIN devices ON devices.n = device
               JOIN technicians ON technicians.n = technician
               WHERE sha256 = ?";
    let found = one(tx, sql, [digest], |row| {
        Ok(Token {
            actor: Actor {
                technician: row.get("technician")?,
                device: row.get("device")?,
                suspended: row.get("suspended")?,
            },
            revoked: row.get("revoked")?,
            held: row.get("held")?,
            used_at: Time::from_millis(row.get("used_at")?),
        })
    })?;
    let token = found.ok_or_else(signed_out)?;
    let idle = tx.now.time().since(token.used_at);
    if token.revoked {
        return Err(Problem::new(
            ProblemCode::Revoked,
            "the office has ended this device's access",
        ));
    }
    if token.held {
        let message = "the server was restored, and the office has yet to allow this device";
        return Err(Problem::new(ProblemCode::AwaitingOffice, message));
    }
    if idle >= TOKEN_IDLE {
        return Err(signed_out());
    }
    if tx.can_write()? {
        if idle > DAY {
            run(
                tx,
                "UPDATE tokens SET used_at = ? WHERE sha256 = ?",
                params![tx.millis(), digest],
            )?;
        }
        let sql = "UPDATE devices SET last_contact = ? WHERE n = ?";
        run(tx, sql, [tx.millis(), token.actor.device])?;
    }
    Ok(token.actor)
}

pub(crate) fn signed_out() -> Problem {
    Problem::new(ProblemCode::SignedOut, "the sign-in is unknown or has expired")
}

pub(crate) fn check_recovery_code(code: Option<&Secret>) -> Result<(), Problem> {
    code.map_or(Ok(()), |code| check_line("recovery_code", &code.0))
}

fn check_line(field: &str, text: &str) -> Result<(), Problem> {
    if text.chars().count() > LINE_CHARS || text.contains('\0') {
        let message = format!("{field} must be at most {LINE_CHARS} characters, with no NUL");
        return Err(Problem::new(ProblemCode::BadRequest, message));
    }
    Ok(())
}

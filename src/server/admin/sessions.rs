//! Passwords, and the sessions that they open.
//!
//! Tokens are stored as digests and passwords as Argon2id hashes, so a backup lets nobody in.
//! Hashing is slow by design, and so is never done under the write lock.

use std::ops::RangeInclusive;
use std::time::Duration;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use rusqlite::params;
use unicode_normalization::UnicodeNormalization;

use super::users::{User, login};
use crate::common::{Digest, Now};
use crate::db::{Text, one, run};
use crate::language::phrase;
use crate::protocol::Secret;
use crate::server::storage::database::Tx;
use crate::server::storage::secret::random_token;
use crate::server::{Database, Error};

/// A session ends so long after its sign-in, which is longer than a shift.
pub(in crate::server) const SESSION_LIFE: Duration = Duration::from_hours(14);
/// The characters in a password.
pub(in crate::server) const PASSWORD_CHARS: RangeInclusive<usize> = 12..=1024;

/// Someone who is signed in.
#[derive(Debug, Clone)]
pub(in crate::server) struct Session {
    pub(in crate::server) user: User,
    /// What their forms carry to show that they came from our pages. It lasts as long as their
    /// password, so a form that was begun in one session can be sent in the next.
    pub(in crate::server) form_token: String,
}

impl Database {
    /// The user whose link has this token, while the link works.
    pub(in crate::server) fn user_of_link(
        &self,
        now: &Now,
        link: &str,
    ) -> Result<Option<User>, Error> {
        let sql = "SELECT name, role, password FROM users
                   WHERE link_sha256 = ? AND link_expires_at > ?";
        Ok(one(&self.db, sql, params![Text(Digest::of(link)), now.time().millis()], User::read)?)
    }

    /// Uses up a link to set its user's password, and gives the token of their first session.
    pub fn set_password(&mut self, now: &Now, link: &str, password: &str) -> Result<Secret, Error> {
        let user = self.user_of_link(now, link)?.ok_or(Error::DeadLink)?;
        let hash = hash_new_password(&user.name, password)?;
        self.write(now, |tx| {
            let sql = "UPDATE users SET password = ?, link_sha256 = NULL, link_expires_at = NULL
                       WHERE link_sha256 = ?";
            if run(tx, sql, params![hash, Text(Digest::of(link))])? == 0 {
                return Err(Error::DeadLink);
            }
            tx.next_seq()?;
            open_session(tx, &user.name, &hash)
        })
    }

    /// Gives the token of a new session.
    pub(in crate::server) fn sign_in(
        &mut self,
        now: &Now,
        name: &str,
        password: &str,
    ) -> Result<Secret, Error> {
        let hash = self.check_password(name, password)?;
        self.write(now, |tx| open_session(tx, name, &hash))
    }

    /// Ends all the user's sessions, and gives the token of a new one.
    pub(in crate::server) fn change_password(
        &mut self,
        now: &Now,
        name: &str,
        old: &str,
        new: &str,
    ) -> Result<Secret, Error> {
        let old_hash = self.check_password(name, old)?;
        let hash = hash_new_password(name, new)?;
        self.write(now, |tx| {
            let sql = "UPDATE users SET password = ? WHERE login = ? AND password = ?";
            run(tx, sql, [&hash, &login(name), &old_hash])?;
            run(tx, "DELETE FROM sessions WHERE login = ?", [login(name)])?;
            tx.next_seq()?;
            open_session(tx, name, &hash)
        })
    }

    pub(in crate::server) fn sign_out(&mut self, now: &Now, token: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            run(tx, "DELETE FROM sessions WHERE sha256 = ?", [Text(Digest::of(token))])?;
            Ok(())
        })
    }

    /// The session that has this token, while it lasts.
    pub(in crate::server) fn session(
        &self,
        now: &Now,
        token: &str,
    ) -> Result<Option<Session>, Error> {
        let sql = "SELECT name, role, password FROM sessions JOIN users USING (login)
                   WHERE sha256 = ? AND expires_at > ?";
        let values = params![Text(Digest::of(token)), now.time().millis()];
        Ok(one(&self.db, sql, values, |row| {
            let form_token = self.secret.sign("form", row.get::<_, String>("password")?);
            Ok(Session { user: User::read(row)?, form_token: hex::encode(form_token) })
        })?)
    }

    /// Gives the hash that the password has matched.
    fn check_password(&self, name: &str, password: &str) -> Result<String, Error> {
        let sql = "SELECT password FROM users WHERE login = ? AND password IS NOT NULL";
        let Some(stored) =
            one(&self.db, sql, [login(name)], |row| row.get::<_, String>("password"))?
        else {
            // An unknown name takes as long as a wrong password, so the time tells nothing.
            hash(password)?;
            return Err(Error::WrongPassword);
        };
        let parsed =
            PasswordHash::new(&stored).map_err(|error| Error::Damaged(error.to_string()))?;
        match Argon2::default().verify_password(normalised(password).as_bytes(), &parsed) {
            Ok(()) => Ok(stored),
            Err(_) => Err(Error::WrongPassword),
        }
    }
}

/// Opens a session, unless the password has been changed since it was found to match `hash`.
fn open_session(tx: &Tx<'_>, name: &str, hash: &str) -> Result<Secret, Error> {
    run(tx, "DELETE FROM sessions WHERE expires_at <= ?", [tx.millis()])?;
    let token = random_token()?;
    let expires_at = tx.now.time() + SESSION_LIFE;
    let sql = "INSERT INTO sessions (sha256, login, expires_at)
               SELECT ?, login, ? FROM users WHERE login = ? AND password = ?";
    match run(tx, sql, params![Text(Digest::of(&token.0)), expires_at.millis(), login(name), hash])?
    {
        0 => Err(Error::WrongPassword),
        _ => Ok(token),
    }
}

fn hash_new_password(name: &str, password: &str) -> Result<String, Error> {
    if !PASSWORD_CHARS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_CHARS.into_inner();
        return Err(Error::Refused(phrase!("office-password-length", least, most)));
    }
    if login(password) == login(name) {
        return Err(Error::Refused(phrase!("office-password-is-name")));
    }
    hash(password)
}

fn hash(password: &str) -> Result<String, Error> {
    let hashed = Argon2::default().hash_password(normalised(password).as_bytes());
    Ok(hashed.map_err(std::io::Error::other)?.to_string())
}

/// Keyboards differ in how they send one accented letter.
fn normalised(password: &str) -> String {
    password.nfkc().collect()
}

//! The people who may use the office's pages, and their roles.
//!
//! Nobody is given a password. A user gets a one-time link, at which they set their own.

use std::time::Duration;

use rusqlite::{Connection, Row, params};
use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use crate::common::limits::LINE_CHARS;
use crate::common::text::{is_harmful, tidy};
use crate::common::{Digest, Now};
use crate::db::{Text, exists, one, rows, run};
use crate::language::{Phrase, phrase};
use crate::protocol::Secret;
use crate::server::storage::database::Tx;
use crate::server::storage::secret::random_token;
use crate::server::{Database, Error};

/// How long a link to set a password works.
pub const PASSWORD_LINK_LIFE: Duration = Duration::from_hours(72);

/// What a user may do. Each role may do all that those before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Role {
    /// Reads jobs, reports and hours.
    Viewer,
    /// Also plans work, writes to technicians, and rules on what is in review.
    Dispatcher,
    /// Also decides who has access, and changes the firm's settings.
    Admin,
}

impl Role {
    pub fn label(self) -> Phrase {
        match self {
            Self::Viewer => phrase!("office-role-viewer"),
            Self::Dispatcher => phrase!("office-role-dispatcher"),
            Self::Admin => phrase!("office-role-admin"),
        }
    }
}

/// Someone who may sign in.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct User {
    pub name: String,
    pub role: Role,
    pub has_password: bool,
}

impl User {
    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            role: Text::at(row, "role")?,
            has_password: row.get::<_, Option<String>>("password")?.is_some(),
        })
    }
}

/// A user's name as it is looked up, whatever its case and spacing.
pub(in crate::server) fn login(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// A name for a user or a token, tidied.
pub(super) fn checked_name(name: &str) -> Result<String, Error> {
    let name = tidy(name);
    if !(1..=LINE_CHARS).contains(&name.chars().count()) || name.contains(is_harmful) {
        return Err(Error::Refused(phrase!("office-user-name-length", most = LINE_CHARS)));
    }
    Ok(name.into())
}

impl Database {
    pub fn users(&self) -> Result<Vec<User>, Error> {
        Ok(rows(&self.db, "SELECT name, role, password FROM users ORDER BY login", [], User::read)?)
    }

    /// Creates a user, and gives the token of the link at which they set their password.
    pub fn add_user(&mut self, now: &Now, name: &str, role: Role) -> Result<Secret, Error> {
        let name = checked_name(name)?;
        self.write(now, |tx| {
            let sql =
                "INSERT INTO users (login, name, role) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
            if run(tx, sql, params![login(&name), name, Text(role)])? == 0 {
                return Err(Error::UserExists(name.clone()));
            }
            new_link(tx, &name)
        })
    }

    /// Ends a user's password, sessions and earlier link, and gives the token of a new link.
    pub fn reset_password(&mut self, now: &Now, name: &str) -> Result<Secret, Error> {
        self.write(now, |tx| {
            role_of(tx, name)?;
            run(tx, "DELETE FROM sessions WHERE login = ?", [login(name)])?;
            new_link(tx, name)
        })
    }

    /// It holds from the user's next request.
    pub fn set_role(&mut self, now: &Now, name: &str, role: Role) -> Result<(), Error> {
        self.write(now, |tx| {
            let old_role = role_of(tx, name)?;
            run(tx, "UPDATE users SET role = ? WHERE login = ?", params![Text(role), login(name)])?;
            tx.next_seq()?;
            check_that_an_admin_is_left(tx, old_role)
        })
    }

    /// Their sessions end with them. Their name stays on what they did.
    pub fn remove_user(&mut self, now: &Now, name: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            let old_role = role_of(tx, name)?;
            run(tx, "DELETE FROM users WHERE login = ?", [login(name)])?;
            tx.next_seq()?;
            check_that_an_admin_is_left(tx, old_role)
        })
    }
}

fn role_of(db: &Connection, name: &str) -> Result<Role, Error> {
    let sql = "SELECT role FROM users WHERE login = ?";
    one(db, sql, [login(name)], |row| Text::at(row, "role"))?
        .ok_or_else(|| Error::unknown(phrase!("office-a-user"), name))
}

fn new_link(tx: &Tx<'_>, name: &str) -> Result<Secret, Error> {
    let token = random_token()?;
    let expires_at = tx.now.time() + PASSWORD_LINK_LIFE;
    let sql = "UPDATE users SET password = NULL, link_sha256 = ?, link_expires_at = ?
               WHERE login = ?";
    run(tx, sql, params![Text(Digest::of(&token.0)), expires_at.millis(), login(name)])?;
    tx.next_seq()?;
    Ok(token)
}

/// The command line may remove the last admin, since it can also make another.
fn check_that_an_admin_is_left(tx: &Tx<'_>, old_role: Role) -> Result<(), Error> {
    let has_admin = exists(tx, "SELECT 1 FROM users WHERE role = ?", [Text(Role::Admin)])?;
    if old_role == Role::Admin && !has_admin && tx.author.is_some() {
        return Err(Error::Refused(phrase!("office-only-admin")));
    }
    Ok(())
}

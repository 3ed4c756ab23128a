//! The tokens with which other systems read the API. Only their digests are stored.

use rusqlite::params;
use serde::Serialize;

use super::users::checked_name;
use crate::common::text::quoted;
use crate::common::{Digest, Now, Time};
use crate::db::{Text, exists, rows, run};
use crate::language::phrase;
use crate::protocol::Secret;
use crate::server::storage::secret::random_token;
use crate::server::{Database, Error};

/// A token, without the token.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ApiTokenSummary {
    pub name: String,
    pub created_at: Time,
}

impl Database {
    pub fn add_api_token(&mut self, now: &Now, name: &str) -> Result<Secret, Error> {
        let name = checked_name(name)?;
        let token = random_token()?;
        self.write(now, |tx| {
            let sql = "INSERT INTO api_tokens (name, sha256, created_at) VALUES (?, ?, ?)
                       ON CONFLICT DO NOTHING";
            if run(tx, sql, params![name, Text(Digest::of(&token.0)), tx.millis()])? == 0 {
                return Err(Error::Refused(phrase!("office-token-exists", name = quoted(&name))));
            }
            tx.next_seq()?;
            Ok(token)
        })
    }

    /// It holds from the next request.
    pub fn revoke_api_token(&mut self, now: &Now, name: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            if run(tx, "DELETE FROM api_tokens WHERE name = ?", [name.trim()])? == 0 {
                return Err(Error::unknown(phrase!("office-a-token"), name));
            }
            tx.next_seq()?;
            Ok(())
        })
    }

    pub fn api_tokens(&self) -> Result<Vec<ApiTokenSummary>, Error> {
        Ok(rows(&self.db, "SELECT name, created_at FROM api_tokens ORDER BY name", [], |row| {
            let created_at = Time::from_millis(row.get("created_at")?);
            Ok(ApiTokenSummary { name: row.get("name")?, created_at })
        })?)
    }

    pub(in crate::server) fn is_api_token(&self, token: &str) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM api_tokens WHERE sha256 = ?";
        Ok(exists(&self.db, sql, [Text(Digest::of(token))])?)
    }
}

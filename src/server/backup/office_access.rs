//! Who may read the office's data after a restore: users, API tokens and webhooks.
//!
//! A backup may hold a user who has since been removed, a password that has been changed, or an
//! address that should no longer be told anything. Only a database that went on from the backup can
//! say who has access now. Without one nobody has, until an admin gives it again.

use rusqlite::types::Value;
use rusqlite::{Connection, Result, params_from_iter};

use crate::db::{rows, run};

/// Each table, and the columns that are carried over. No link to set a password is among them.
const TABLES: [(&str, &[&str]); 3] = [
    ("users", &["login", "name", "role", "password"]),
    ("api_tokens", &["name", "sha256", "created_at"]),
    ("webhooks", &["url", "secret", "delivered"]),
];

/// The rows of each of those tables.
#[derive(Default)]
pub(super) struct OfficeAccess(Vec<Vec<Vec<Value>>>);

impl std::fmt::Debug for OfficeAccess {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("OfficeAccess(..)")
    }
}

impl OfficeAccess {
    pub(super) fn read(db: &Connection) -> Result<Self> {
        let read_table = |(table, columns): &(&str, &[&str])| {
            let sql = format!("SELECT {} FROM {table}", columns.join(", "));
            rows(db, &sql, [], |row| columns.iter().map(|&column| row.get(column)).collect())
        };
        TABLES.iter().map(read_table).collect::<Result<_>>().map(Self)
    }

    /// Puts these rows in the place of the backup's.
    pub(super) fn store(&self, db: &Connection) -> Result<()> {
        for ((table, columns), rows) in TABLES.iter().zip(&self.0) {
            run(db, &format!("DELETE FROM {table}"), [])?;
            let places = vec!["?"; columns.len()].join(", ");
            let sql = format!("INSERT INTO {table} ({}) VALUES ({places})", columns.join(", "));
            for row in rows {
                run(db, &sql, params_from_iter(row))?;
            }
        }
        // Changes are numbered on from the backup's last, so a later place would pass over some.
        let sql = "UPDATE webhooks
                   SET delivered = min(delivered, (SELECT coalesce(max(seq), 0) FROM record_changes))";
        run(db, sql, []).map(drop)
    }

    /// Ends all access that the backup gives. Its users stay listed, with no way to sign in.
    pub(super) fn end_all(db: &Connection) -> Result<()> {
        db.execute_batch(
            "DELETE FROM sessions;
             DELETE FROM api_tokens;
             DELETE FROM webhooks;
             UPDATE users SET password = NULL, link_sha256 = NULL, link_expires_at = NULL;",
        )
    }
}

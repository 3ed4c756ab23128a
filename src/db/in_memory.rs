//! Databases that last as long as their connection, for dry runs and simulations.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rusqlite::Connection;
use rusqlite::backup::Backup;

use super::error::Error;
use super::open::{Mode, open};

type Migrations = &'static [&'static str];

/// An empty database with these migrations applied.
///
/// A simulation makes thousands, and migrating one takes far longer than copying one.
pub fn in_memory(migrations: Migrations) -> Result<Connection, Error> {
    static BLANKS: Mutex<BTreeMap<Migrations, Connection>> = Mutex::new(BTreeMap::new());
    let new = |migrations| open(Path::new(":memory:"), Mode::Create, None, migrations);
    let mut blanks = BLANKS.lock().unwrap_or_else(PoisonError::into_inner);
    let blank = match blanks.entry(migrations) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(new(migrations)?),
    };
    let mut copy = new(&[])?;
    Backup::new(blank, &mut copy)?.step(-1)?;
    Ok(copy)
}

//! The work that a job asked for at each of its earlier revisions, so that a conflict can say what
//! has changed.

use rusqlite::{Connection, Result, params};

use crate::common::Revision;
use crate::db::{exists, one, run};
use crate::work::{Difference, WorkAsked};

pub(crate) fn keep(
    db: &Connection,
    job: i64,
    revision: &Revision,
    work: WorkAsked<'_>,
) -> Result<()> {
    let sql = "REPLACE INTO earlier_work (job, revision, description, address, asset, form)
               VALUES (?, ?, ?, ?, ?, ?)";
    let WorkAsked { instructions, site, asset, form } = work;
    run(db, sql, params![job, revision.0, instructions, site, asset, form]).map(drop)
}

/// How `current` differs from the work at `revision`. Empty if that revision is not known.
pub(crate) fn changes_since(
    db: &Connection,
    job: i64,
    revision: &Revision,
    current: WorkAsked<'_>,
) -> Result<Vec<Difference>> {
    let sql = "SELECT description, address, asset, form FROM earlier_work
               WHERE job = ? AND revision = ?";
    let found = one(db, sql, params![job, revision.0], |row| {
        let earlier = WorkAsked {
            instructions: row.get_ref("description")?.as_str()?,
            site: row.get_ref("address")?.as_str()?,
            asset: row.get_ref("asset")?.as_str()?,
            form: row.get_ref("form")?.as_str_or_null()?,
        };
        Ok(earlier.differences(current))
    })?;
    Ok(found.unwrap_or_default())
}

/// Notes that the work with this digest is the same as what `revision` goes on to stand for.
pub(crate) fn keep_wording(
    db: &Connection,
    job: i64,
    revision: &Revision,
    digest: &str,
) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO earlier_wordings (job, revision, digest) VALUES (?, ?, ?)";
    run(db, sql, params![job, revision.0, digest]).map(drop)
}

/// Whether the work at `revision` had this digest before its site was corrected.
pub(crate) fn is_earlier_wording(
    db: &Connection,
    job: i64,
    revision: &Revision,
    digest: &str,
) -> Result<bool> {
    let sql = "SELECT 1 FROM earlier_wordings WHERE job = ? AND revision = ? AND digest = ?";
    exists(db, sql, params![job, revision.0, digest])
}

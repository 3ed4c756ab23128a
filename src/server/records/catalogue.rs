//! What every technician is sent: forms, in all their versions, and the parts catalogue.

use std::collections::BTreeMap;
use std::sync::Arc;

use rusqlite::{Connection, Result, ToSql, params};

use super::feed::{self, EVERYONE, Kind};
use crate::common::FormId;
use crate::db::{Json, exists, one, rows};
use crate::forms::Form;
use crate::server::storage::database::{Tx, present};
use crate::work::CataloguePart;

/// Stores a form's JSON as the newest version of its name, and gives that version's number.
pub(crate) fn add_version(tx: &Tx<'_>, name: &str, id: &str, form: impl ToSql) -> Result<u32> {
    let sql = "INSERT INTO forms (name, version, id, seq, form)
               SELECT ?1, 1 + coalesce(max(version), 0), ?2, ?3, ?4 FROM forms WHERE name = ?1
               RETURNING version";
    present(one(tx, sql, params![name, id, tx.next_seq()?, form], |row| row.get("version"))?)
}

/// With no `part`, the SKU leaves the catalogue.
pub(crate) fn store_part(tx: &Tx<'_>, sku: &str, part: Option<&CataloguePart>) -> Result<()> {
    let sql = "INSERT INTO parts (sku, part) VALUES (?, ?)
               ON CONFLICT DO UPDATE SET part = excluded.part RETURNING n";
    let n = tx.prepare_cached(sql)?.query_row(params![sku, part.map(Json)], |row| row.get("n"))?;
    feed::notify(tx, EVERYONE, Kind::Part, n)
}

/// The whole catalogue, by SKU.
pub(crate) fn parts(db: &Connection) -> Result<BTreeMap<String, CataloguePart>> {
    let sql = "SELECT sku, part FROM parts WHERE part IS NOT NULL";
    let parts = rows(db, sql, [], |row| Ok((row.get("sku")?, Json::at(row, "part")?)))?;
    Ok(parts.into_iter().collect())
}

/// A part's SKU, and the part unless it has left the catalogue.
pub(crate) fn part(db: &Connection, n: i64) -> Result<(String, Option<CataloguePart>)> {
    let mut statement = db.prepare_cached("SELECT sku, part FROM parts WHERE n = ?")?;
    statement.query_row([n], |row| Ok((row.get("sku")?, Json::maybe(row, "part")?)))
}

pub(crate) fn read_form(db: &Connection, id: &FormId) -> Result<Option<Form>> {
    let published = |id: &FormId| {
        one(db, "SELECT form FROM forms WHERE id = ?", [&id.0], |row| Json::at(row, "form"))
    };
    published(id)?.map_or_else(|| Form::derived(id, published), |form| Ok(Some(form)))
}

pub(crate) fn form_version(tx: &Tx<'_>, id: &FormId) -> Result<Option<Arc<Form>>> {
    let mut cache = tx.forms.borrow_mut();
    if !cache.contains_key(id) {
        cache.extend(read_form(tx, id)?.map(|form| (id.clone(), Arc::new(form))));
    }
    Ok(cache.get(id).cloned())
}

pub(crate) fn has_form(db: &Connection, name: &str) -> Result<bool> {
    exists(db, "SELECT 1 FROM forms WHERE name = ?", [name])
}

/// The newest version of each form that was published after `seq`.
pub(crate) fn forms_after(db: &Connection, seq: i64) -> Result<Vec<Form>> {
    let sql = "SELECT form FROM forms AS this WHERE seq > ?
                   AND version = (SELECT max(version) FROM forms WHERE name = this.name)
               ORDER BY seq";
    rows(db, sql, [seq], |row| Json::at(row, "form"))
}

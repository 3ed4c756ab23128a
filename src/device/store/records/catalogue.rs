//! The office's reference data: forms and parts.

use std::sync::Arc;

use rusqlite::Connection;

use crate::common::FormId;
use crate::common::text::fold;
use crate::db::{self, Json};
use crate::device::store::exchange::unread;
use crate::device::store::{Error, Result, Store};
use crate::forms::Form;
use crate::work::CataloguePart;

impl Store {
    /// The name and title of each form that a follow-up can use.
    pub fn forms(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT name, title FROM forms WHERE newest ORDER BY title";
        Ok(db::rows(&self.db, sql, (), |row| Ok((row.get("name")?, row.get("title")?)))?)
    }

    /// The version that a draft or a report names.
    pub fn form(&self, id: Option<&FormId>) -> Result<Arc<Form>> {
        form(&self.db, id)
    }

    /// Parts that hold every word of `search`. One whose number or barcode it is comes first.
    pub fn parts(&self, search: &str, limit: usize) -> Result<Vec<CataloguePart>> {
        let folded = fold(search);
        let words: Vec<&str> = folded.split_whitespace().collect();
        let sql = "SELECT sku, name, barcode FROM parts
                   WHERE instr(search, ?1)
                       AND NOT EXISTS (SELECT 1 FROM json_each(?2) WHERE NOT instr(search, value))
                   ORDER BY NOT (sku = ?3 COLLATE NOCASE OR (barcode = ?3 AND ?3 <> '')), name
                   LIMIT ?4";
        let first = words.first().unwrap_or(&"");
        let limit = i64::try_from(limit).unwrap_or(-1);
        Ok(db::rows(&self.db, sql, (first, Json(&words), search.trim(), limit), |row| {
            Ok(CataloguePart {
                sku: row.get("sku")?,
                name: row.get("name")?,
                barcode: row.get("barcode")?,
            })
        })?)
    }
}

pub(crate) fn form(db: &Connection, id: Option<&FormId>) -> Result<Arc<Form>> {
    let Some(FormId(id)) = id else { return Ok(Form::plain().into()) };
    let found =
        db::one(db, "SELECT body FROM forms WHERE id = ?", [id], |row| Json::at(row, "body"))?;
    found.map(Arc::new).ok_or_else(|| Error::Unknown("form", id.clone()))
}

pub(crate) fn newest_form(db: &Connection, name: &str) -> Result<FormId> {
    unread::check_form(db, name)?;
    let sql = "SELECT id FROM forms WHERE name = ? AND newest";
    let found = db::one(db, sql, [name], |row| row.get("id"))?;
    found.map(FormId).ok_or_else(|| Error::Unknown("form", name.into()))
}

pub(crate) fn put_form(db: &Connection, form: &Form) -> Result<()> {
    db::run(db, "UPDATE forms SET newest = 0 WHERE name = ? AND newest", [&form.name])?;
    let sql = "REPLACE INTO forms (id, name, title, newest, body) VALUES (?, ?, ?, 1, ?)";
    db::run(db, sql, (&form.id.0, &form.name, &form.title, Json(form)))?;
    Ok(())
}

/// Stores a version that an earlier visit answered. No new report is made on it.
pub(crate) fn put_earlier_form(db: &Connection, form: &Form) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO forms (id, name, title, newest, body) VALUES (?, ?, ?, 0, ?)";
    db::run(db, sql, (&form.id.0, &form.name, &form.title, Json(form)))?;
    Ok(())
}

pub(crate) fn put_part(db: &Connection, part: &CataloguePart) -> Result<()> {
    let CataloguePart { sku, name, barcode } = part;
    let sql = "REPLACE INTO parts (sku, name, barcode, search, generation)
               VALUES (?, ?, ?, ?, (SELECT generation FROM link))";
    db::run(db, sql, (sku, name, barcode, fold(&format!("{sku} {name} {barcode}"))))?;
    Ok(())
}

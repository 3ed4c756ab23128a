//! The office's reference data: forms and parts.

use std::sync::Arc;

use rusqlite::{Connection, Row};

use crate::common::FormId;
use crate::common::text::fold;
use crate::db::{self, Json};
use crate::device::store::exchange::unread;
use crate::device::store::{Error, Result, Store};
use crate::forms::Form;
use crate::language::phrase;
use crate::work::{CataloguePart, Part};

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

    /// Parts that hold every word of `search`. One whose number or barcode it is comes first, and
    /// then those in the van.
    pub fn parts(&self, search: &str, limit: usize) -> Result<Vec<CataloguePart>> {
        let folded = fold(search);
        let words: Vec<&str> = folded.split_whitespace().collect();
        let sql = "SELECT sku, name, barcode, unit FROM known_parts
                   WHERE instr(search, ?1)
                       AND NOT EXISTS (SELECT 1 FROM json_each(?2) WHERE NOT instr(search, value))
                   ORDER BY NOT (sku = ?3 COLLATE NOCASE OR (barcode = ?3 AND ?3 <> '')),
                       sku NOT IN (SELECT sku FROM stock), name
                   LIMIT ?4";
        let first = words.first().unwrap_or(&"");
        let limit = i64::try_from(limit).unwrap_or(-1);
        Ok(db::rows(&self.db, sql, (first, Json(&words), search.trim(), limit), read_part)?)
    }

    /// The part with this SKU, in any case, or else with this barcode.
    pub fn find_part(&self, code: &str) -> Result<Option<CataloguePart>> {
        let sql =
            "SELECT sku, name, barcode, unit FROM known_parts WHERE barcode = ?1 AND ?1 <> ''";
        match part_by_sku(&self.db, code)? {
            Some(part) => Ok(Some(part)),
            None => Ok(db::one(&self.db, sql, [code], read_part)?),
        }
    }
}

fn read_part(row: &Row<'_>) -> rusqlite::Result<CataloguePart> {
    Ok(CataloguePart {
        sku: row.get("sku")?,
        name: row.get("name")?,
        barcode: row.get("barcode")?,
        unit: row.get("unit")?,
    })
}

/// The index finds an SKU that is spelled as the office does. Only another spelling needs a scan.
fn part_by_sku(db: &Connection, sku: &str) -> Result<Option<CataloguePart>> {
    let exact = "SELECT sku, name, barcode, unit FROM known_parts WHERE sku = ?";
    let any_case = "SELECT sku, name, barcode, unit FROM known_parts WHERE sku = ? COLLATE NOCASE";
    match db::one(db, exact, [sku], read_part)? {
        Some(part) => Ok(Some(part)),
        None => Ok(db::one(db, any_case, [sku], read_part)?),
    }
}

/// Gives each part the catalogue's SKU and unit, since stock moves by that SKU and in that unit.
pub(crate) fn as_catalogued(db: &Connection, parts: &[Part]) -> Result<Vec<Part>> {
    let mut parts = parts.to_vec();
    for part in parts.iter_mut().filter(|part| !part.sku.is_empty()) {
        let Some(known) = part_by_sku(db, &part.sku)? else { continue };
        part.sku = known.sku;
        if part.unit.is_empty() {
            part.unit = known.unit;
        } else if !known.unit.is_empty() && fold(&known.unit) != fold(&part.unit) {
            return Err(Error::OtherUnit { part: part.name.clone(), unit: known.unit });
        }
    }
    Ok(parts)
}

pub(crate) fn form(db: &Connection, id: Option<&FormId>) -> Result<Arc<Form>> {
    let Some(id) = id else { return Ok(Form::plain().into()) };
    let stored = |id: &FormId| {
        db::one(db, "SELECT body FROM forms WHERE id = ?", [&id.0], |row| Json::at(row, "body"))
    };
    let found = stored(id)?.map_or_else(|| Form::derived(id, stored), |form| Ok(Some(form)))?;
    found.map(Arc::new).ok_or_else(|| Error::Unknown(phrase!("what-form"), id.0.clone()))
}

pub(crate) fn newest_form(db: &Connection, name: &str) -> Result<FormId> {
    unread::check_form(db, name)?;
    let sql = "SELECT id FROM forms WHERE name = ? AND newest";
    let found = db::one(db, sql, [name], |row| row.get("id"))?;
    found.map(FormId).ok_or_else(|| Error::Unknown(phrase!("what-form"), name.into()))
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
    let CataloguePart { sku, name, barcode, unit } = part;
    let sql = "REPLACE INTO parts (sku, name, barcode, unit, search, generation)
               VALUES (?, ?, ?, ?, ?, (SELECT generation FROM link))";
    db::run(db, sql, (sku, name, barcode, unit, fold(&format!("{sku} {name} {barcode}"))))?;
    Ok(())
}

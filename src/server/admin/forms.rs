//! Publishing forms, and reading them back.

use crate::common::{FormId, Now};
use crate::db::{Json, one, rows};
use crate::forms::Form;
use crate::server::records::catalogue::{add_version, forms_after, read_form};
use crate::server::{Database, Error};

/// What became of a form that was published.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PublishedForm {
    /// Counts from 1 for each name.
    pub version: u32,
    /// False if the newest version was this one already.
    pub changed: bool,
}

#[derive(Debug, Clone, serde::Serialize)]
pub(in crate::server) struct FormSummary {
    pub(in crate::server) name: String,
    pub(in crate::server) version: u32,
}

impl Database {
    /// Makes `form` the newest version of its name. Older versions stay valid for reports.
    pub fn publish_form(&mut self, now: &Now, form: &Form) -> Result<PublishedForm, Error> {
        self.write(now, |tx| {
            let sql = "SELECT version, id FROM forms WHERE name = ? ORDER BY version DESC LIMIT 1";
            let newest = one(tx, sql, [&form.name], |row| {
                Ok((row.get("version")?, FormId(row.get("id")?)))
            })?;
            if let Some((version, id)) = newest
                && id == form.id
            {
                return Ok(PublishedForm { version, changed: false });
            }
            let version = add_version(tx, &form.name, &form.id.0, Json(form))?;
            Ok(PublishedForm { version, changed: true })
        })
    }

    /// One version of a form.
    pub fn form(&self, id: &FormId) -> Result<Option<Form>, Error> {
        Ok(read_form(&self.db, id)?)
    }

    /// The name and the newest version of each form, without reading any.
    pub(in crate::server) fn form_summaries(&self) -> Result<Vec<FormSummary>, Error> {
        let sql = "SELECT name, max(version) AS version FROM forms GROUP BY name ORDER BY name";
        Ok(rows(&self.db, sql, [], |row| {
            Ok(FormSummary { name: row.get("name")?, version: row.get("version")? })
        })?)
    }

    /// The newest version of each form.
    pub fn forms(&self) -> Result<Vec<Form>, Error> {
        Ok(forms_after(&self.db, 0)?)
    }
}

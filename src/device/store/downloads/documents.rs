//! The list of each job's documents. Triggers empty it when the job is deleted or taken away.

use rusqlite::{Connection, params};

use crate::common::JobRef;
use crate::common::limits::FILE_BYTES;
use crate::db::{self, Json, Text};
use crate::device::store::{Result, Store};
use crate::work::{Document, DocumentView, Job};

/// Stores the list that has come with a job.
pub(crate) fn put(db: &Connection, job: &Job) -> Result<()> {
    db::run(db, "DELETE FROM documents WHERE job = ?", [Text(job.id)])?;
    let within_limit = job.documents.iter().filter(|it| (1..=FILE_BYTES).contains(&it.file.bytes));
    for (place, document) in within_limit.enumerate() {
        let file = &document.file;
        let sql = "INSERT INTO documents (job, place, id, sha256, bytes, document)
                   VALUES (?, ?, ?, ?, ?, ?)";
        let values = params![
            Text(job.id),
            place,
            Text(file.id),
            Text(file.sha256),
            file.bytes,
            Json(document)
        ];
        db::run(db, sql, values)?;
    }
    Ok(())
}

fn of_job(db: &Connection, job: JobRef) -> Result<Vec<Document>> {
    let sql = "SELECT document FROM documents WHERE job = ? ORDER BY place";
    Ok(db::rows(db, sql, [Text(job)], |row| Json::at(row, "document"))?)
}

impl Store {
    pub(in crate::device::store) fn documents_in(
        &self,
        db: &Connection,
        job: JobRef,
    ) -> Result<Vec<DocumentView>> {
        let documents = of_job(db, job)?;
        let availability = self.availability_in(db, documents.iter().map(|it| &it.file))?;
        let view = |(document, availability)| DocumentView { document, availability };
        Ok(documents.into_iter().zip(availability).map(view).collect())
    }
}

//! Attaching documents to jobs and assets, listing them, and removing them.

use std::io::{self, Read};

use rusqlite::{Connection, params};
use serde::Serialize;
use sha2::{Digest as _, Sha256};

use super::lookup::{job, job_to_change};
use crate::common::limits::{DOCUMENTS, FILE_BYTES, LINE_CHARS};
use crate::common::text::quoted;
use crate::common::{FileId, FileInfo, MediaType, Now, Time};
use crate::db::{Json, Text, one, rows, run};
use crate::language::phrase;
use crate::server::records::documents::{self, DocumentRow, DocumentScope};
use crate::server::records::jobs::JobRow;
use crate::server::storage::database::Tx;
use crate::server::{Database, Error};
use crate::work::{JobStatus, assets};

const CHUNK_BYTES: u64 = 256 << 10;

/// A file that the office wants to attach.
pub struct NewDocument<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub content: &'a mut dyn Read,
    pub scope: DocumentScope,
    /// It takes the place of those that have its name.
    pub replaces_namesakes: bool,
}

/// What attaching a document has done.
#[derive(Debug, Clone, PartialEq)]
pub struct AttachedDocument {
    pub file: FileInfo,
    /// If not, it was there already with the same name and content.
    pub is_new: bool,
    /// How many others had its name.
    pub namesakes: usize,
}

/// A document in the office's list.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DocumentSummary {
    #[serde(flatten)]
    pub file: FileInfo,
    pub added_at: Time,
    /// The number of its job, unless it is an asset's.
    pub job: Option<String>,
    pub asset: Option<String>,
    /// Where that asset is.
    pub address: Option<String>,
}

impl Database {
    /// Attaches a document to a job, or to its asset. Doing so twice is the same as doing it once.
    pub fn attach_document(
        &mut self,
        now: &Now,
        number: &str,
        mut new: NewDocument<'_>,
    ) -> Result<AttachedDocument, Error> {
        check_file(&new)?;
        let id = now.id();
        let upload = self.write(now, |tx| {
            check_job(&job_to_change(tx, number)?, new.scope)?;
            Ok::<_, Error>(begin_upload(tx, id, new.bytes)?)
        })?;
        // If this fails or is killed, the upload is swept like one that a device has abandoned.
        let file = self.copy_in(now, upload, id, &mut new)?;
        let attached =
            self.write(now, |tx| finish(tx, &job_to_change(tx, number)?, upload, file, &new))?;
        self.move_files_out(&mut |_| Ok(())).or_else(Error::unless_disk_full)?;
        Ok(attached)
    }

    fn copy_in(
        &mut self,
        now: &Now,
        upload: i64,
        id: FileId,
        new: &mut NewDocument<'_>,
    ) -> Result<FileInfo, Error> {
        let mut hasher = Sha256::new();
        let mut media_type = MediaType::Other;
        let changed = || Error::Refused(phrase!("office-file-changed"));
        let starts = (0..new.bytes).step_by(CHUNK_BYTES as usize);
        self.write_in_turns(now, starts, |tx, start| {
            let mut chunk = vec![0; CHUNK_BYTES.min(new.bytes - start) as usize];
            match new.content.read_exact(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Err(changed()),
                read => read?,
            }
            if start == 0 {
                media_type = MediaType::sniff(&chunk);
            }
            hasher.update(&chunk);
            let sql = "INSERT INTO chunks (upload, start, bytes) VALUES (?, ?, ?)";
            run(tx, sql, params![upload, start, chunk])?;
            Ok(())
        })?;
        if new.content.read(&mut [0])? > 0 {
            return Err(changed());
        }
        let sha256 = hasher.into();
        Ok(FileInfo {
            id,
            name: new.name.into(),
            bytes: new.bytes,
            sha256,
            media_type,
            original: None,
        })
    }

    /// The documents that a job's technicians get, or with no job all documents. Oldest first.
    pub fn documents(&self, number: Option<&str>) -> Result<Vec<DocumentSummary>, Error> {
        self.read(|db| {
            let job = number.map(|number| job(db, number)).transpose()?;
            let sql = "SELECT file, added_at, number, assets, documents.address
                       FROM documents CROSS JOIN uploads ON uploads.n = upload
                       LEFT JOIN jobs ON jobs.n = documents.job
                       WHERE ?1 IS NULL OR upload IN (SELECT upload FROM job_documents WHERE job = ?1)
                       ORDER BY upload";
            Ok(rows(db, sql, [job.map(|job| job.n)], |row| {
                Ok(DocumentSummary {
                    file: Json::at(row, "file")?,
                    added_at: Time::from_millis(row.get("added_at")?),
                    job: row.get("number")?,
                    asset: Json::<Vec<_>>::maybe(row, "assets")?.map(|it| assets::join(&it)),
                    address: row.get("address")?,
                })
            })?)
        })
    }

    /// Removes the document with this name from a job or its asset, or any document by its id.
    pub fn detach_document(&mut self, now: &Now, number: &str, name: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            let upload = find_document(tx, &job(tx, number)?, name)?;
            Ok(documents::remove(tx, upload)?)
        })
    }
}

fn check_file(new: &NewDocument<'_>) -> Result<(), Error> {
    let why = if new.bytes == 0 {
        phrase!("office-file-empty")
    } else if new.bytes > FILE_BYTES {
        phrase!("office-document-too-large", most = FILE_BYTES >> 30)
    } else if new.name.trim().is_empty() || new.name.contains(char::is_control) {
        phrase!("office-document-name-lines")
    } else if new.name.chars().count() > LINE_CHARS {
        phrase!("office-document-name-length", most = LINE_CHARS)
    } else {
        return Ok(());
    };
    Err(Error::Refused(why))
}

fn check_job(job: &JobRow, scope: DocumentScope) -> Result<(), Error> {
    match scope {
        DocumentScope::Asset if job.work.asset.is_empty() => {
            Err(Error::Refused(phrase!("office-job-has-no-asset", number = job.number)))
        }
        DocumentScope::Job if job.status == JobStatus::Cancelled => Err(Error::WrongStatus {
            number: job.number.clone(),
            status: job.status,
            action: phrase!("office-be-given-document"),
        }),
        DocumentScope::Job | DocumentScope::Asset => Ok(()),
    }
}

fn begin_upload(tx: &Tx<'_>, id: FileId, length: u64) -> rusqlite::Result<i64> {
    let sql = "INSERT INTO uploads (id, length, hasher, touched_at) VALUES (?, ?, x'', ?)";
    run(tx, sql, params![Text(id), length, tx.millis()])?;
    Ok(tx.last_insert_rowid())
}

/// Makes a complete upload a document, unless the same one is there already.
fn finish(
    tx: &Tx<'_>,
    job: &JobRow,
    upload: i64,
    file: FileInfo,
    new: &NewDocument<'_>,
) -> Result<AttachedDocument, Error> {
    check_job(job, new.scope)?;
    let mut others = documents::of_job(tx, job.n)?;
    others.retain(|row| row.document.on_asset == (new.scope == DocumentScope::Asset));
    let mut count = others.len();
    others.retain(|row| row.document.file.name == file.name);
    let mut same = None;
    for (index, row) in others.iter().enumerate() {
        if row.document.file.sha256 == file.sha256 && documents::covers(tx, row.upload, job)? {
            same = Some(index);
            break;
        }
    }
    let same = same.map(|index| others.remove(index));

    if new.replaces_namesakes {
        others.iter().try_for_each(|row| documents::remove(tx, row.upload))?;
        count -= others.len();
    }
    let namesakes = others.len();
    if let Some(DocumentRow { document, .. }) = same {
        run(tx, "UPDATE uploads SET id = NULL WHERE n = ?", [upload])?;
        return Ok(AttachedDocument { file: document.file, is_new: false, namesakes });
    }
    if count >= DOCUMENTS {
        let why = phrase!("office-too-many-documents", most = DOCUMENTS);
        return Err(Error::Refused(why));
    }
    let sql = "UPDATE uploads SET file = ?, received = length WHERE n = ?";
    run(tx, sql, params![Json(&file), upload])?;
    documents::add(tx, upload, job, new.scope)?;
    Ok(AttachedDocument { file, is_new: true, namesakes })
}

fn find_document(db: &Connection, job: &JobRow, name: &str) -> Result<i64, Error> {
    let sql = "SELECT upload FROM documents CROSS JOIN uploads ON n = upload WHERE id = lower(?)";
    if let Some(upload) = one(db, sql, [name], |row| row.get("upload"))? {
        return Ok(upload);
    }
    let mut named = documents::of_job(db, job.n)?;
    named.retain(|row| row.document.file.name == name);
    match &named[..] {
        [] => Err(Error::Refused(phrase!(
            "office-no-such-document",
            number = job.number,
            name = quoted(name)
        ))),
        [only] => Ok(only.upload),
        several => {
            let why = format!(
                "{} documents have the name {name:?}; give the id that \
                 `jobsheet server documents` shows",
                several.len()
            );
            Err(Error::Refused(why.into()))
        }
    }
}

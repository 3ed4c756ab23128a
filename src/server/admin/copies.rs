//! A report's customer's copy: as a page, and by email.

use std::io::Cursor;

use rusqlite::{Connection, Result, Row};
use serde::Serialize;

use super::long_lists::{gather, visit_rows};
use super::lookup;
use crate::common::picture::{self, Picture};
use crate::common::{CommandId, FileInfo, JobRef, Now, ReportId, Time, email};
use crate::db::{Text, one};
use crate::formats::CustomerCopy;
use crate::forms::Form;
use crate::language::{ToPhrase, phrase};
use crate::server::records::copies::{self, CopyRow, Stage};
use crate::server::records::technicians::technician_name;
use crate::server::records::{firm, jobs};
use crate::server::{Database, Error};
use crate::work::{CopyRequest, CopyState, FIRST_VERSION};

/// Sharp at half the width of A4, and small enough to email.
const PICTURE_PIXELS: u32 = 1000;
/// A larger picture is not read into memory to be scaled.
const SCALED_BYTES: u64 = 64 << 20;

/// One email of a customer's copy, and what has become of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CopySummary {
    pub id: CommandId,
    pub report_id: ReportId,
    /// The job's number. Empty while a restore has lost the job.
    pub job: String,
    pub to: String,
    /// The technician who asked for it, or `None` for the office.
    pub asked_by: Option<String>,
    pub asked_at: Time,
    pub state: CopyState,
    /// Why the last attempt failed.
    pub detail: String,
    pub attempts: u32,
    /// When it was sent or given up.
    pub ended_at: Option<Time>,
}

impl Database {
    /// The customer's copy of an accepted report, as one HTML page that loads nothing.
    pub fn customer_copy(&self, report: ReportId) -> Result<String, Error> {
        Ok(self.copy_of_report(report)?.page()?)
    }

    /// Queues an email of an accepted report's copy. A running server sends it.
    pub fn send_copy(
        &mut self,
        now: &Now,
        report: ReportId,
        to: &str,
    ) -> Result<CopySummary, Error> {
        let to = to.trim();
        email::check(to).map_err(|why| Error::Refused(why.to_phrase()))?;
        self.write(now, |tx| {
            let sql = "SELECT ref FROM reports JOIN jobs ON jobs.n = job WHERE id = ?";
            let job: JobRef = one(tx, sql, [Text(report)], |row| Text::at(row, "ref"))?
                .ok_or_else(|| Error::unknown(phrase!("office-an-accepted-report"), report))?;
            let is_same = |copy: &CopyRow| copy.is_pending() && copy.to.eq_ignore_ascii_case(to);
            if copies::of_report(tx, report)?.iter().any(is_same) {
                return Err(Error::Refused(phrase!("office-email-waiting", to)));
            }
            let request = CopyRequest { report_id: report, version: FIRST_VERSION, to: to.into() };
            let copy = CopyRow::new(now.id(), job, &request, now.time());
            copy.save(tx)?;
            Ok(summary(tx, copy)?)
        })
    }

    /// The emails of one job or of all, oldest first.
    pub fn copies(&self, job: Option<&str>) -> Result<Vec<CopySummary>, Error> {
        gather(|visit| self.each_copy(job, visit))
    }

    /// Gives `visit` each of [`Database::copies`], as it is read.
    pub fn each_copy<E: From<Error>>(
        &self,
        job: Option<&str>,
        visit: impl FnMut(CopySummary) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            let read = |row: &Row<'_>| {
                copies::find(db, Text::at(row, "id")?)?.map(|copy| summary(db, copy)).transpose()
            };
            let Some(name) = job else {
                return visit_rows(db, "SELECT id FROM copies ORDER BY n", [], read, visit);
            };
            let sql = "SELECT id FROM copies WHERE job = ? ORDER BY n";
            visit_rows(db, sql, [Text(lookup::job(db, name)?.id)], read, visit)
        })?
    }

    /// Stops an email that is still waiting.
    pub fn cancel_copy(&mut self, now: &Now, id: CommandId) -> Result<(), Error> {
        self.write(now, |tx| {
            let copy = copies::find(tx, id)?
                .ok_or_else(|| Error::unknown(phrase!("office-a-copy"), id))?;
            match copy.stage {
                Stage::Waiting => Ok(copy.ended(Stage::Cancelled, "", now.time()).save(tx)?),
                Stage::Cancelled => Ok(()),
                Stage::Sending | Stage::Sent | Stage::Failed | Stage::Uncertain => {
                    Err(Error::Refused(phrase!("office-email-not-waiting")))
                }
            }
        })
    }

    pub(in crate::server) fn copy_of_report(
        &self,
        report: ReportId,
    ) -> Result<CustomerCopy, Error> {
        let filed = self.report(report)?;
        let form = match &filed.report.form {
            Some(id) => self.form(id)?,
            None => None,
        };
        let mut copy = CustomerCopy::new(
            filed,
            &form.unwrap_or_else(Form::plain),
            self.time_zone()?,
            firm::copy_language(&self.db)?,
            |file| self.picture(file),
        );
        copy.firm = firm::name(&self.db)?;
        copy.logo = firm::logo(&self.db)?;
        Ok(copy)
    }

    /// A file as a picture that says nothing of where it was taken, if it can be made one.
    fn picture(&self, file: &FileInfo) -> Option<Picture> {
        if !file.media_type.is_image() || file.bytes > SCALED_BYTES {
            return None;
        }
        let mut bytes = Vec::new();
        self.read_file(file.id, &mut bytes).ok()?;
        picture::without_metadata(Cursor::new(bytes), PICTURE_PIXELS).ok()?.map(Picture::from)
    }
}

fn summary(db: &Connection, copy: CopyRow) -> Result<CopySummary> {
    Ok(CopySummary {
        id: copy.id,
        report_id: copy.report,
        job: jobs::by_ref(db, copy.job)?.map(|job| job.number).unwrap_or_default(),
        asked_by: copy.technician(db)?.map(|n| technician_name(db, n)).transpose()?,
        asked_at: copy.asked_at,
        state: copy.status(db)?.state,
        attempts: copy.attempts,
        ended_at: copy.ended_at,
        to: copy.to,
        detail: copy.detail,
    })
}

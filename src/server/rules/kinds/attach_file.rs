//! `attach_file`: an upload is kept once it is shown to be the file that the command describes.

use rusqlite::Result;

use crate::common::FileInfo;
use crate::server::records::uploads;
use crate::server::rules::case::Case;
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Missing, Reason};

impl Rule for FileInfo {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        // This is the one judgement that writes: it drops bytes that are wrong, and keeps evidence.
        let upload_again = Finding::Wait(Missing::Upload(self.id));
        let Some(upload) = uploads::of(case.tx, case.technician, self.id)? else {
            return Ok(upload_again);
        };
        if !upload.holds(self) {
            if upload.file.is_some() {
                return Ok(Finding::rejected(Reason::IdReused));
            }
            upload.discard(case.tx)?;
            return Ok(upload_again);
        }
        if upload.media_type(case.tx)? != self.media_type {
            upload.keep(case.tx, self, false)?;
            return Ok(Finding::rejected(Reason::WrongFileType));
        }
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        let upload = uploads::of(case.tx, case.technician, self.id)?;
        let is_whole = upload.is_some_and(|upload| upload.holds(self));
        Ok((!is_whole).then_some(Obstacle::MissingUpload))
    }

    fn apply_effect(&self, case: &Case<'_>, _: i64) -> Result<()> {
        if let Some(upload) = uploads::of(case.tx, case.technician, self.id)? {
            upload.keep(case.tx, self, true)?;
        }
        Ok(())
    }

    /// A file is taken even when its report will not be, so that the office can see it.
    fn is_evidence(&self) -> bool {
        true
    }
}

//! A contact with the jobs that the terminal holds for them.

use super::{contacts, jobs};
use crate::common::{ContactRef, JobRef};
use crate::db::{self, Text};
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::{Result, Store};
use crate::work::{ContactDetail, ContactJob, ContactView};

impl Store {
    /// With at most `limit` jobs: the open ones, soonest first, and then the rest, latest first.
    pub fn contact_detail(&self, id: ContactRef, limit: usize) -> Result<ContactDetail> {
        self.read(|db| {
            let contact = contacts::load(db, id)?.contact;
            let outbox = OutboxSnapshot::take(db)?;
            let sql = "SELECT ref FROM jobs WHERE contact = ? AND NOT gone
                       ORDER BY open DESC, iif(open, scheduled_at, -scheduled_at) NULLS LAST, id
                       LIMIT ?";
            let limit = i64::try_from(limit).unwrap_or(i64::MAX);
            let ids: Vec<JobRef> =
                db::rows(db, sql, (Text(id), limit), |row| Text::at(row, "ref"))?;
            let read = |id: JobRef| {
                let job = jobs::load(db, id)?.job;
                let local_status = jobs::local_status(db, id, job.status)?;
                Ok(ContactJob { job, local_status, progress: outbox.progress(db, id.into())? })
            };
            Ok(ContactDetail {
                jobs: ids.into_iter().map(read).collect::<Result<_>>()?,
                view: ContactView { contact, progress: outbox.progress(db, id.into())? },
            })
        })
    }
}

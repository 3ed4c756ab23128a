//! Asking for the customer's copy of a report, and keeping what the server says of its email.

use rusqlite::Connection;

use crate::common::{CommandId, JobRef, Now, ReportId};
use crate::db::{self, Json, Text};
use crate::device::store::outbox::queue::NewCommand;
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::records::jobs;
use crate::device::store::reports::versions;
use crate::device::store::{Error, Result, Store};
use crate::work::{Action, CopyRequest, CopyStatus, Draft, FIRST_VERSION};

impl Store {
    /// Asks for the job's latest report to be emailed.
    pub(in crate::device) fn send_copy(
        &mut self,
        job: JobRef,
        to: &str,
        now: &Now,
    ) -> Result<CommandId> {
        self.write_and_sync(|db| {
            let report_id = versions::latest_on(db, job)?.ok_or(Error::NoReportToCopy)?;
            ask(db, job, request_for(db, report_id, to)?, now)
        })
    }
}

/// Asks for the copy that a draft wanted of the report which it has just become.
pub(crate) fn ask_on_submitting(db: &Connection, draft: &Draft, now: &Now) -> Result<()> {
    if draft.copy_to.is_empty() {
        return Ok(());
    }
    match ask(db, draft.job, request_for(db, draft.report_id, &draft.copy_to)?, now) {
        // A correction of a refused report finds the first request still waiting for it.
        Ok(_) | Err(Error::CopyOnItsWay(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// The email is to show the report as the technician last left it.
fn request_for(db: &Connection, report_id: ReportId, to: &str) -> Result<CopyRequest> {
    let mut versions = versions::all(db, report_id)?;
    versions.retain(|item| item.status.is_open() || item.status.is_confirmed());
    let newest = versions.last().map(|item| item.command(db)).transpose()?;
    let version = newest.and_then(|it| it.action.report_version()).unwrap_or(FIRST_VERSION);
    Ok(CopyRequest { report_id, version, to: to.trim().into() })
}

/// Queues a request, unless the same email is on its way already.
pub(crate) fn ask(
    db: &Connection,
    job: JobRef,
    request: CopyRequest,
    now: &Now,
) -> Result<CommandId> {
    if is_on_its_way(db, job, &request)? {
        return Err(Error::CopyOnItsWay(request.to));
    }
    let base_revision = jobs::load(db, job)?.base_revision;
    NewCommand::new(job, base_revision, Action::SendCopy(request)).queue(db, now)
}

fn is_on_its_way(db: &Connection, job: JobRef, request: &CopyRequest) -> Result<bool> {
    let items = OutboxSnapshot::take(db)?.items_of(db, job.into())?;
    Ok(items.iter().any(|item| {
        let Some(copy) = &item.copy else { return false };
        let is_same = copy.request.report_id == request.report_id
            && copy.request.version == request.version
            && copy.request.to.eq_ignore_ascii_case(&request.to);
        let is_held_by_server = item.status.is_confirmed() && copy.state.is_pending();
        is_same && (item.status.is_unanswered() || is_held_by_server)
    }))
}

/// A restored server may have forgotten that an email went. The terminal does not, and tells it.
///
/// A request that was sent again shares its position with the first. Only one of them makes an
/// email, and its state is that of both.
pub(crate) fn put_status(db: &Connection, status: &CopyStatus) -> Result<()> {
    let sql = "UPDATE outbox SET copy_status = ?
               WHERE kind = 'send_copy' AND position = (SELECT position FROM outbox WHERE id = ?)
                 AND copy_status ->> 'state' IS NOT 'sent'";
    db::run(db, sql, (Json(status), Text(status.command_id)))?;
    Ok(())
}

//! Reopening a completed job. It is never queued, since the office may have billed the job.

use serde_json::value::to_raw_value;

use super::call::{Failure, GARBLED};
use super::enrol_reopen_error::Error;
use super::failure_cause::FailedRequest;
use super::http::Connection;
use super::size_and_timeout::Deadline;
use crate::common::{CommandId, JobRef, Now, Time};
use crate::device::store::{self, Account, Store, Worker};
use crate::outbox::LinkError;
use crate::protocol::{SyncRequest, batch_key};
use crate::work::{Receipt, Verdict};

/// Asks the server, now, to reopen a completed job. The next pull brings its new status.
pub async fn reopen(store: &Worker<Store>, job: JobRef) -> Result<(), Error> {
    let account = store.call(|store| store.account()).await?;
    let command = store.call(move |store| store.reopening(job, &Now::read())).await?;
    let request = SyncRequest {
        commands: vec![to_raw_value(&command).map_err(store::Error::from)?],
        backlog: store.call(|store| store.backlog()).await?,
        ..SyncRequest::default()
    };
    let (receipt, time) = send(&account, command.command_id, request).await.map_err(explain)?;
    match receipt.verdict {
        Verdict::Accepted { .. } => {
            store.call(move |store| store.reopened(&command, &receipt, time, &Now::read())).await?;
            Ok(())
        }
        Verdict::Conflict(why) | Verdict::Rejected(why) => Err(Error::NotReopened(why.into())),
        Verdict::NotYet { .. } => Err(Error::Unanswered(LinkError::Garbled)),
    }
}

/// Gives the command's receipt and the server's time.
async fn send(
    account: &Account,
    command: CommandId,
    request: SyncRequest,
) -> Result<(Receipt, Time), FailedRequest> {
    let connection = Connection::new(&account.endpoint)?;
    let key = Some(batch_key([command]));
    let reply = connection.sync(&account.token, key, request, Deadline::default()).await?.reply;
    if reply.server_id != account.server_id {
        return Err(Failure::Link(LinkError::WrongServer).into());
    }
    let receipt = reply.receipts.into_iter().find(|receipt| receipt.command_id == command);
    Ok((receipt.ok_or(GARBLED)?, reply.time))
}

fn explain(failed: FailedRequest) -> Error {
    let cause = failed.failure.link_error();
    if matches!(cause, LinkError::Cut | LinkError::TimedOut | LinkError::Garbled) {
        Error::Unanswered(cause)
    } else if failed.problem.is_some() {
        failed.into()
    } else {
        Error::Offline(cause)
    }
}

//! Carries out a technician's [`Request`]. The screens and the command line both come through
//! [`perform`], so they follow the same rules.

use super::store::{Result, Store};
use crate::common::{CommandId, Now};
pub use crate::work::Request;
use crate::work::{Command, Record};

/// What came of a [`Request`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Performed {
    Queued(CommandId),
    /// A command was queued that creates this job or contact.
    Created(Record),
    /// This command was queued in the place of another.
    Replaced(CommandId),
    NothingQueued,
}

impl From<Command> for Performed {
    fn from(command: Command) -> Self {
        if command.replaces.is_some() {
            return Self::Replaced(command.command_id);
        }
        command.new_record().map_or(Self::Queued(command.command_id), Self::Created)
    }
}

pub fn perform(store: &mut Store, request: Request, now: &Now) -> Result<Performed> {
    let if_queued =
        |command: Option<Command>| command.map_or(Performed::NothingQueued, Performed::from);
    let nothing_queued = |()| Performed::NothingQueued;
    match request {
        Request::Queue(record, action) => store.queue(record, action, now).map(if_queued),
        Request::Correct(id, action) => store.correct(id, action, now).map(Performed::from),
        Request::SendText(text) => store.send_text(*text, now).map(if_queued),
        Request::CorrectSites(sites) => store.correct_sites(&sites, now).map(nothing_queued),
        Request::Clock(action) => store.clock(action, now).map(Performed::Queued),
        Request::CorrectHours(hours) => store.correct_hours(&hours, now).map(Performed::Queued),
        Request::Submit(draft) => store.submit(*draft, now).map(Performed::Queued),
        Request::Discard(draft) => store.discard_draft(&draft, now).map(nothing_queued),
        Request::SendCopy(job, to) => store.send_copy(job, &to, now).map(Performed::Queued),
        Request::Retry(id) => store.retry(id).map(nothing_queued),
        Request::Resend(id) => store.resend(id, now).map(Performed::Replaced),
        Request::LeaveToOffice(id) => store.leave_to_office(id, now).map(nothing_queued),
        Request::Withdraw(id) => store.withdraw(id, now).map(nothing_queued),
        Request::See(seen) => store.see(&seen).map(nothing_queued),
        Request::FetchVisits(visits) => store.want_visits(&visits).map(nothing_queued),
        Request::Fetch(file) => store.request_download(&file).map(nothing_queued),
        Request::StopFetching(file) => store.cancel_download(&file).map(nothing_queued),
        Request::SyncNow => store.sync_now().map(|_ticket| Performed::NothingQueued),
    }
}

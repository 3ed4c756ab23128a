//! Queueing a new piece of work, with the rules and local effects that its kind has here.

use rusqlite::Connection;

use super::{contact_commands, copies, job_commands, sites};
use crate::common::{CommandId, ContactRef, JobRef, Now, RecordRef};
use crate::device::store::alerts::answers;
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::records::{contacts, jobs};
use crate::device::store::{Error, Result, Store};
use crate::work::{About, Action, Command, Record};

impl Store {
    pub(in crate::device) fn queue(
        &mut self,
        record: RecordRef,
        action: Action,
        now: &Now,
    ) -> Result<Option<Command>> {
        self.write_and_sync(|db| queue(db, record, action, now))
    }
}

/// Gives the command that was queued. An edit that changes nothing makes none.
pub(super) fn queue(
    db: &Connection,
    record: RecordRef,
    action: Action,
    now: &Now,
) -> Result<Option<Command>> {
    let job = JobRef(record.0);
    let contact = ContactRef(record.0);
    let id = match action {
        // These kinds have no rule or effect of their own on the terminal.
        Action::AddNote(_) | Action::RequestJob(_) | Action::RequestPart(_) => {
            queue_as_it_is(db, record, action, now)?
        }
        Action::TrackTime(event) => job_commands::track_as_asked(db, job, &event, now)?,
        Action::CreateJob(follow_up) => job_commands::create(db, job, follow_up, None, now)?,
        Action::AnswerJob(answer) => answers::answer(db, job, answer, now)?,
        Action::SendCopy(request) => copies::ask(db, job, request, now)?,
        Action::CancelJob(_) => job_commands::cancel(db, job, now)?,
        Action::CorrectSite(correction) => sites::correct(db, job, correction, now)?,
        Action::CreateContact(details) => {
            contact_commands::create(db, contact, details, None, now)?
        }
        Action::EditContact(edit) => {
            match contact_commands::edit(db, contact, edit.changes, now)? {
                Some(id) => id,
                None => return Ok(None),
            }
        }
        Action::DeleteContact(_) => contact_commands::delete(db, contact, now)?,
        // The store itself works these out, from a request to clock or to correct hours.
        Action::CorrectTime(_) | Action::RecordAttendance(_) => return Err(Error::OtherKind),
        // A report and its files are queued from a draft, and a reopening is never queued.
        Action::SubmitReport(_)
        | Action::AmendReport(_)
        | Action::AttachFile(_)
        | Action::AttachOriginal(_)
        | Action::ReopenJob(_) => {
            return Err(Error::OtherKind);
        }
    };
    command(db, id)
}

fn queue_as_it_is(
    db: &Connection,
    record: RecordRef,
    action: Action,
    now: &Now,
) -> Result<CommandId> {
    let needed = match action.kind().about() {
        About::Job => Some(Record::Job(JobRef(record.0))),
        About::Contact => Some(Record::Contact(ContactRef(record.0))),
        About::NewJob | About::JobForOffice | About::NewContact | About::Nothing => {
            action.dependencies().parent
        }
    };
    let base_revision = match needed {
        Some(Record::Job(job)) => jobs::load(db, job)?.base_revision,
        Some(Record::Contact(contact)) => contacts::load(db, contact)?.base_revision,
        None => None,
    };
    NewCommand::new(record, base_revision, action).queue(db, now)
}

pub(super) fn command(db: &Connection, id: CommandId) -> Result<Option<Command>> {
    Item::load(db, id)?.map(|item| item.command(db)).transpose()
}

//! What a technician can do about an item that is refused or stuck. None of it destroys the work.

use rusqlite::Connection;

use super::history::Event;
use super::queue::{Item, NewCommand, OPEN};
use super::snapshot::{self, OutboxSnapshot};
use crate::common::{CommandId, JobRef, Now};
use crate::db::{self, Json, Text};
use crate::device::store::exchange::link;
use crate::device::store::hours::attendance;
use crate::device::store::records::{contacts, jobs};
use crate::device::store::reports::files;
use crate::device::store::reports::versions::IS_AMENDED;
use crate::device::store::salvage::losses;
use crate::device::store::work::{contact_commands, job_commands};
use crate::device::store::{Error, Notification, Result, Store};
use crate::outbox::graph::phase_alone;
use crate::outbox::{Move, Phase};
use crate::work::{About, Action, Command, CommandKind, Reason, Record, Verdict};

impl Store {
    /// Tries an unanswered item now, even a parked one.
    pub fn retry(&mut self, id: CommandId) -> Result<()> {
        self.write_and_sync(|db| {
            let item = load(db, id)?;
            if item.status.is_refused() {
                return Err(Error::Refused);
            }
            if !item.status.is_unanswered() {
                return Err(Error::NotStuck(phase_alone(item.status)));
            }
            db::run(db, "UPDATE outbox SET wait = NULL WHERE sequence = ?", [item.sequence])?;
            link::ask(db).map(drop)
        })
    }

    /// Sends the same content again as a new command, on the record as it now stands.
    pub fn resend(&mut self, id: CommandId, now: &Now) -> Result<CommandId> {
        self.write_and_sync(|db| {
            let item = stuck(db, id)?;
            replace(db, id, item, item.command(db)?.action, now)
        })
    }

    /// Sends other content in an item's place. A report is corrected through its draft instead.
    pub(in crate::device) fn correct(
        &mut self,
        id: CommandId,
        action: Action,
        now: &Now,
    ) -> Result<Command> {
        self.write_and_sync(|db| load(db, correct(db, id, action, now)?)?.command(db))
    }

    /// Stops asking the technician about a conflict. All that could be done about it still can.
    pub fn leave_to_office(&mut self, id: CommandId, now: &Now) -> Result<()> {
        self.write(&[Notification::Changed], |db| {
            let item = stuck(db, id)?;
            db::run(
                db,
                "UPDATE outbox SET left_to_office = 1 WHERE sequence = ?",
                [item.sequence],
            )?;
            item.log(db, Event::LeftToOffice, now)
        })
    }

    /// Stops trying. The item stays on the device, and in the office's review if it got there.
    pub fn withdraw(&mut self, id: CommandId, now: &Now) -> Result<()> {
        self.write_and_sync(|db| {
            if losses::dismiss_loss(db, id)? {
                return Ok(());
            }
            let mut item = stuck(db, id)?;
            if !item.try_advance(db, Move::Withdraw, Event::Withdrawn, now)? {
                return Err(Error::NotStuck(phase_alone(item.status)));
            }
            if let Some(report) = item.command(db)?.action.report() {
                refuse_if_being_corrected(db, id)?;
                // The office may yet accept the report, and has been promised these.
                let promised = files::announced_originals(db, report.report_id)?;
                files::withdraw_files(db, report.report_id, &promised, now)?;
            }
            hide_if_never_created(db, item)
        })
    }
}

pub(crate) fn correct(
    db: &Connection,
    id: CommandId,
    action: Action,
    now: &Now,
) -> Result<CommandId> {
    let item = stuck(db, id)?;
    let by_draft = action.report().is_some() || action.attachment().is_some();
    if action.kind() != item.kind || by_draft {
        return Err(Error::OtherKind);
    }
    replace(db, id, item, action, now)
}

/// Takes a follow-up or contact off the lists once its creation is given up.
pub(crate) fn hide_if_never_created(db: &Connection, item: Item) -> Result<()> {
    if item.status.is_open() || item.status.is_confirmed() {
        return Ok(());
    }
    let table = match item.kind.about() {
        About::NewJob => "jobs",
        About::NewContact => "contacts",
        About::Job | About::JobForOffice | About::Contact | About::Nothing => return Ok(()),
    };
    // The server may have had it before a restore, and have refused it since.
    let sql = format!(
        "UPDATE {table} SET gone = 1
         WHERE ref = ? AND (revision IS NULL OR generation < (SELECT generation FROM link))"
    );
    db::run(db, &sql, [Text(item.record)])?;
    Ok(())
}

fn load(db: &Connection, id: CommandId) -> Result<Item> {
    Item::load(db, id)?.ok_or_else(|| snapshot::missing(db, id))
}

/// An item that may be replaced: one that will not be accepted as things stand.
fn stuck(db: &Connection, id: CommandId) -> Result<Item> {
    let item = load(db, id)?;
    match OutboxSnapshot::take(db)?.phase(id).unwrap_or(phase_alone(item.status)) {
        phase if phase.needs_person() || phase == Phase::Dismissed => Ok(item),
        phase => Err(Error::NotStuck(phase)),
    }
}

fn refuse_if_being_corrected(db: &Connection, id: CommandId) -> Result<()> {
    let sql = "SELECT 1 FROM drafts JOIN outbox USING (report) WHERE id = ?";
    if db::exists(db, sql, [Text(id)])? { Err(Error::BeingCorrected) } else { Ok(()) }
}

fn replace(
    db: &Connection,
    id: CommandId,
    item: Item,
    action: Action,
    now: &Now,
) -> Result<CommandId> {
    refuse_if_being_corrected(db, id)?;
    let old = item.command(db)?;
    // These two also put the new record on the device's lists.
    if let Action::CreateContact(details) = action {
        return contact_commands::create(db, old.contact(), details, Some(id), now);
    }
    if let Action::CreateJob(follow_up) = action {
        return job_commands::create(db, old.job(), follow_up, Some(id), now);
    }
    let mut command = NewCommand::new(item.record, old.base_revision.clone(), action);
    if let Some(Record::Job(job)) = old.needed_record() {
        let stored = jobs::load(db, job)?;
        command.contact = stored.contact().filter(|_| item.kind == CommandKind::CancelJob);
        command.base_revision = stored.base_revision;
        if let Action::CorrectSite(correction) = &mut command.action
            && !item.status.is_unanswered()
        {
            correction.old = stored.job.address;
        }
    }
    if let Action::EditContact(edit) = &mut command.action {
        let stored = contacts::load(db, old.contact())?;
        command.base_revision = stored.base_revision;
        if !item.status.is_unanswered() {
            // A refused edit is not laid over the contact, so these are the server's values.
            for change in &mut edit.changes {
                change.old = stored.contact.details.get(change.field).into();
            }
        }
    }
    if let Action::RecordAttendance(change) = &mut command.action
        && item.status.is_refused()
        && let Some(held) = attendance::held(db, change.attendance.id)?
    {
        change.was = change.was.and(Some(held.period));
    }
    NewCommand { replaces: Some(id), ..command }.queue(db, now)
}

/// The job's latest report if it needs a person, and has not been amended.
pub(crate) fn stuck_report(db: &Connection, job: JobRef) -> Result<Option<(Item, Option<Reason>)>> {
    let sql = &format!(
        "SELECT id FROM outbox o INDEXED BY outbox_by_record
         WHERE record = ? AND kind = 'submit_report' AND {OPEN} AND NOT {IS_AMENDED}
         ORDER BY sequence DESC"
    );
    let found = db::one(db, sql, [Text(job)], |row| Text::at(row, "id"))?;
    found.map_or(Ok(None), |id| if_stuck(db, id))
}

/// The item if it needs a person, with the server's reason if it gave one.
pub(crate) fn if_stuck(db: &Connection, id: CommandId) -> Result<Option<(Item, Option<Reason>)>> {
    let sql = "SELECT verdict FROM outbox WHERE id = ?";
    let verdict = db::one(db, sql, [Text(id)], |row| Json::maybe(row, "verdict"))?.flatten();
    let reason = verdict.as_ref().and_then(Verdict::refusal).map(|refusal| refusal.reason);
    match stuck(db, id) {
        Ok(item) => Ok(Some((item, reason))),
        Err(Error::NotStuck(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

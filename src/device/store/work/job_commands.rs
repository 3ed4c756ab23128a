//! What a technician does to a job apart from reporting on it: time, follow-ups and reopening.

use std::time::Duration;

use rusqlite::Connection;

use super::{sites, timers};
use crate::common::{CommandId, JobRef, Now, Revision, Time};
use crate::db::{self, Text};
use crate::device::store::alerts::rows as alerts;
use crate::device::store::exchange::{capabilities, link};
use crate::device::store::outbox::queue::{self, NewCommand};
use crate::device::store::records::{catalogue, contacts, jobs};
use crate::device::store::{Error, Result, Store, history};
use crate::language::phrase;
use crate::protocol::Feature;
use crate::work::{
    Action, Activity, Cancellation, Command, FollowUp, Job, JobStatus, Parent, Receipt, Reopening,
    RunningTimer, TimeEvent, Timesheet,
};

impl Store {
    /// Starting one timer pauses any other, so there is at most one.
    pub fn running_timer(&self) -> Result<Option<RunningTimer>> {
        self.read(|db| {
            let Some((job, timesheet)) = timers::running(db)?.pop() else { return Ok(None) };
            let sql = "SELECT number FROM jobs WHERE ref = ?";
            let number = db::one(db, sql, [Text(job)], |row| row.get("number"))?;
            Ok(Some(RunningTimer { job_number: number.unwrap_or_default(), timesheet }))
        })
    }

    /// The jobs whose timers run.
    pub fn running_timers(&self) -> Result<Vec<(JobRef, Timesheet)>> {
        timers::running(&self.db)
    }

    /// The command that asks for a completed job to be reopened. It is not queued.
    pub fn reopening(&mut self, job: JobRef, now: &Now) -> Result<Command> {
        self.write(&[], |db| {
            let stored = jobs::load(db, job)?;
            if stored.job.status.is_open() {
                return Err(Error::NotCompleted);
            }
            Ok(Command {
                command_id: now.id(),
                sequence: queue::next_sequence(db)?,
                made_at: now.time().whole_seconds(),
                record_ref: job.into(),
                base_revision: stored.base_revision,
                replaces: None,
                action: Action::ReopenJob(Reopening {}),
            })
        })
    }

    /// The server has reopened a job, so work on it can begin before the next pull. The command is
    /// kept as confirmed, to go again in its turn if the server is restored.
    pub fn reopened(
        &mut self,
        command: &Command,
        receipt: &Receipt,
        server_time: Time,
        now: &Now,
    ) -> Result<()> {
        self.deliver(now, |tx| tx.record_answered(command, receipt, server_time))?;
        self.write_and_sync(|db| {
            let sql = "UPDATE jobs SET status = ? WHERE ref = ?";
            db::run(db, sql, (Text(JobStatus::Scheduled), Text(command.record_ref)))?;
            // A pull may have brought the reopened job first, and taken it for the office's doing.
            alerts::clear_job(db, command.job())?;
            link::ask(db).map(drop)
        })
    }
}

/// Begins travel, work or a pause on a job. No hour counts for two jobs, so travel and work pause
/// every other job, here and at the office.
pub(crate) fn track(
    db: &Connection,
    job: JobRef,
    activity: Activity,
    now: &Now,
) -> Result<CommandId> {
    track_as_asked(db, job, &TimeEvent::new(activity), now)
}

/// Pauses a job's timer as the technician would, so that the office gets the hours too. Says
/// whether it was running.
pub(crate) fn pause_if_running(db: &Connection, job: JobRef, now: &Now) -> Result<bool> {
    let is_running = timers::timesheet(db, job)?.is_running();
    if is_running {
        track(db, job, Activity::Pause, now)?;
    }
    Ok(is_running)
}

/// As [`track`]. If `asked` has a stretch, no more than that is counted of the one that it ends.
pub(super) fn track_as_asked(
    db: &Connection,
    job: JobRef,
    asked: &TimeEvent,
    now: &Now,
) -> Result<CommandId> {
    let activity = asked.activity;
    let stored = jobs::load(db, job)?;
    let before = timers::timesheet(db, job)?;
    let status = jobs::local_status(db, job, stored.job.status)?;
    // A timer that ran when the office closed the job must still be able to stop.
    if !status.is_open() && before.current.is_none() {
        return Err(Error::JobNotOpen(status));
    }
    if activity != Activity::Pause {
        for (other, _) in timers::running(db)? {
            if other != job {
                track(db, other, Activity::Pause, now)?;
            }
        }
    }
    let mut after =
        before.begin_after(asked.stretch().unwrap_or(Duration::MAX), activity, now.moment);
    after.doubtful |= link::clock_is_behind(db, now)?;
    timers::put_timesheet(db, job, after)?;
    let action = Action::TrackTime(TimeEvent::between(before, after));
    NewCommand::new(job, stored.base_revision, action).queue(db, now)
}

/// Queues a follow-up, and lists it at once as the server will.
pub(crate) fn create(
    db: &Connection,
    id: JobRef,
    follow_up: FollowUp,
    replaces: Option<CommandId>,
    now: &Now,
) -> Result<CommandId> {
    if let Some(name) = &follow_up.form {
        catalogue::newest_form(db, name)?;
    }
    if follow_up.scheduled_on.is_some() && !capabilities::load(db)?.has(Feature::FollowUpDate) {
        return Err(Error::NoFollowUpDate);
    }
    let (base, contact, address, asset, assets) = match follow_up.parent {
        Parent::Contact(parent) => {
            let parent = contacts::load(db, parent)?;
            let address = parent.contact.details.address.clone();
            (parent.base_revision, Some(parent.contact), address, String::new(), Vec::new())
        }
        Parent::Job(parent) => {
            let jobs::StoredJob { job, base_revision, .. } = jobs::load(db, parent)?;
            (base_revision, job.contact, sites::expected_site(db, parent)?, job.asset, job.assets)
        }
    };
    let job = Job {
        id,
        number: String::new(),
        title: follow_up.title.clone(),
        description: follow_up.description.clone(),
        address,
        contact,
        asset,
        form: follow_up.form.clone(),
        priority: String::new(),
        status: JobStatus::Scheduled,
        revision: Revision::first(),
        scheduled_at: None,
        scheduled_until: None,
        scheduled_on: follow_up.scheduled_on,
        scheduled_last_day: None,
        duration_minutes: None,
        crew: Vec::new(),
        is_lead: None,
        assets,
        documents: Vec::new(),
        own: true,
    };
    if replaces.is_none() || jobs::load(db, id)?.base_revision.is_none() {
        jobs::put(db, &job, None)?;
        history::receive::share_with_follow_up(db, id)?;
    }
    let contact = job.contact.map(|contact| contact.id);
    NewCommand { replaces, contact, ..NewCommand::new(id, base, Action::CreateJob(follow_up)) }
        .queue(db, now)
}

/// Cancels a follow-up that this technician raised.
pub(super) fn cancel(db: &Connection, job: JobRef, now: &Now) -> Result<CommandId> {
    let stored = jobs::load(db, job)?;
    if !stored.job.own {
        return Err(Error::NotOwn(phrase!("what-follow-up")));
    }
    jobs::require_open(db, &stored.job)?;
    // Its report could only ever conflict with this.
    if db::exists(db, "SELECT 1 FROM drafts WHERE job = ?", [Text(job)])? {
        return Err(Error::HasDraft);
    }
    // Its hours count although there will be no report.
    pause_if_running(db, job, now)?;
    timers::take_timesheet(db, job)?;
    let contact = stored.contact();
    NewCommand {
        contact,
        ..NewCommand::new(job, stored.base_revision, Action::CancelJob(Cancellation {}))
    }
    .queue(db, now)
}

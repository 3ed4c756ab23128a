//! Giving an entry other times, with a reason.

use rusqlite::Connection;

use super::{attendance, clocking, job_time, reading};
use crate::common::{CommandId, JobRef, Now};
use crate::device::store::outbox::queue::NewCommand;
use crate::device::store::records::jobs;
use crate::device::store::work::{job_commands, timers};
use crate::device::store::{Error, Result, Store};
use crate::language::phrase;
use crate::work::{
    Action, Activity, Attendance, HoursCorrection, HoursSource, Invalid, Period, TimeCorrection,
};

impl Store {
    pub(in crate::device) fn correct_hours(
        &mut self,
        correction: &HoursCorrection,
        now: &Now,
    ) -> Result<CommandId> {
        self.write_and_sync(|db| {
            let reason = correction.reason.trim();
            if reason.is_empty() {
                return Err(Invalid::Empty("reason".into()).into());
            }
            let entries = reading::entries(db)?;
            let entry = entries.iter().find(|entry| Some(entry.source) == correction.source);
            let period = || correction.period_among(&entries, now.time());
            match (correction.source, entry) {
                (None, _) => {
                    let period = period()?;
                    let added = Attendance::beginning(now.id(), period.began_at);
                    clocking::queue(db, added.corrected(period, reason), None, now)
                }
                (Some(HoursSource::Attendance(id)), _)
                    if let Some(shown) = attendance::all(db)?.remove(&id) =>
                {
                    let old = shown.attendance;
                    clocking::queue(db, old.corrected(period()?, reason), Some(old.period), now)
                }
                (Some(HoursSource::Timer(id)), Some(entry)) if let Some(job) = entry.job_ref => {
                    correct_stretch(db, job, id, period()?, reason, now)
                }
                (Some(HoursSource::Report(_)), Some(entry)) => {
                    Err(Error::TimeIsReported(entry.job.clone()))
                }
                (Some(source), _) => {
                    Err(Error::Unknown(phrase!("what-entry-of-hours"), source.id().to_string()))
                }
            }
        })
    }
}

/// A running stretch is stopped first. If it is given no end, the timer then goes on.
fn correct_stretch(
    db: &Connection,
    job: JobRef,
    stretch: CommandId,
    period: Period,
    reason: &str,
    now: &Now,
) -> Result<CommandId> {
    let in_timer = || -> Result<_> {
        let entries = job_time::in_timer(db, job)?;
        Ok(entries.into_iter().find(|entry| entry.source == HoursSource::Timer(stretch)))
    };
    let running = in_timer()?.filter(|entry| entry.is_running());
    if running.is_some() {
        job_commands::track(db, job, Activity::Pause, now)?;
    }
    let began_at = period.began_at;
    let ended_at = period.ended_at.unwrap_or(now.time().whole_seconds().max(began_at));
    let correction = TimeCorrection { stretch, began_at, ended_at, reason: reason.into() };
    if let Some(old) = in_timer()?
        && let Some(activity) = old.kind.activity()
    {
        let mut timer = timers::timesheet(db, job)?;
        timer.recount(activity, old.period.length(), correction.period().length());
        timers::put_timesheet(db, job, timer)?;
    }
    let base_revision = jobs::load(db, job)?.base_revision;
    let id = NewCommand::new(job, base_revision, Action::CorrectTime(correction)).queue(db, now)?;
    if period.ended_at.is_none()
        && let Some(activity) = running.and_then(|it| it.kind.activity())
    {
        job_commands::track(db, job, activity, now)?;
    }
    Ok(id)
}

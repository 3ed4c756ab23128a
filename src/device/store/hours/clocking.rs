//! Clocking in, taking a break, and clocking out.

use rusqlite::Connection;

use super::attendance::{self, ShownAttendance};
use crate::common::{CommandId, Now};
use crate::device::store::exchange::link;
use crate::device::store::outbox::queue::NewCommand;
use crate::device::store::work::{job_commands, timers};
use crate::device::store::{Error, Result, Store};
use crate::work::{
    Action, Activity, Attendance, AttendanceChange, ClockAction, NO_RECORD, Period, Presence,
};

impl Store {
    pub(in crate::device) fn clock(&mut self, action: ClockAction, now: &Now) -> Result<CommandId> {
        self.write_and_sync(|db| {
            let current = attendance::current(db)?;
            let presence = Presence::of(current.as_ref().map(|it| &it.attendance), now.time());
            match (action, presence, current) {
                (ClockAction::In, Presence::In { .. }, Some(open)) => {
                    // Yesterday's forgotten clock-out must not cost today's clock-in.
                    if !open.to_entry(db)?.as_of(now.moment).needs_an_end() {
                        return Err(Error::ClockedIn);
                    }
                    end(db, open, ClockAction::Out, now)?;
                    begin(db, now)
                }
                (ClockAction::In, ..) => begin(db, now),
                (ClockAction::Break | ClockAction::Out, Presence::In { .. }, Some(open)) => {
                    end(db, open, action, now)
                }
                (ClockAction::Out, Presence::OnBreak { .. }, Some(last)) => {
                    pause_timers(db, now)?;
                    let was = Some(last.attendance.period);
                    let reason = String::new();
                    queue(db, Attendance { for_break: false, reason, ..last.attendance }, was, now)
                }
                (ClockAction::Break, Presence::OnBreak { .. }, _) => Err(Error::OnBreak),
                (ClockAction::Break | ClockAction::Out, ..) => Err(Error::NotClockedIn),
            }
        })
    }
}

fn begin(db: &Connection, now: &Now) -> Result<CommandId> {
    let mut attendance = Attendance::beginning(now.id(), now.time().whole_seconds());
    attendance.doubtful = link::clock_is_behind(db, now)?;
    attendance::note_clock_in(db, attendance.id, now.moment)?;
    queue(db, attendance, None, now)
}

fn end(
    db: &Connection,
    open: ShownAttendance,
    action: ClockAction,
    now: &Now,
) -> Result<CommandId> {
    pause_timers(db, now)?;
    let open = open.attendance;
    let mut ended = open.ended(attendance::clocked_in_at(db, &open)?, now.moment);
    ended.for_break = action == ClockAction::Break;
    ended.doubtful |= link::clock_is_behind(db, now)?;
    queue(db, ended, Some(open.period), now)
}

/// Nobody works on a job while they are away.
fn pause_timers(db: &Connection, now: &Now) -> Result<()> {
    for (job, _) in timers::running(db)? {
        job_commands::track(db, job, Activity::Pause, now)?;
    }
    Ok(())
}

pub(super) fn queue(
    db: &Connection,
    attendance: Attendance,
    was: Option<Period>,
    now: &Now,
) -> Result<CommandId> {
    let action = Action::RecordAttendance(AttendanceChange { attendance, was });
    NewCommand::new(NO_RECORD, None, action).queue(db, now)
}

//! A technician's hours: attendance, and travel and work on jobs.
//!
//! The terminal and the built-in server work them out with the same code, each from what it holds.

mod attendance;
mod correction;
mod days;
mod entry;
mod job_hours;
mod own;
mod timer_runs;
mod typed;

pub use self::attendance::{Attendance, ClockAction, Presence, attendance_hours};
pub use self::correction::{CorrectionError, HoursCorrection};
pub use self::days::{DayHours, DayRange, JobMinutes, MOST_DAYS, Minutes, TechnicianHours, days};
pub use self::entry::{Doubt, HoursEntry, HoursKind, HoursSource, Period};
pub use self::job_hours::{ReportedTime, TimeEntry, job_hours};
pub use self::own::OwnHours;
pub use self::timer_runs::{TimeMark, TimerRun, timer_runs};
pub use self::typed::{TypedTimeError, typed_end, typed_period, typed_start_on};

#[cfg(test)]
mod tests;

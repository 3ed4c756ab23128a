//! Time that is in no report, worked out from a terminal's time events on one job.
//!
//! A report carries all that its job's timer held, so the events before it are counted already.

use std::time::Duration;

use super::{Activity, TimeEvent, TimeSpent, Timesheet};
use crate::common::{ReportId, Time};

/// A longer stretch than this is more likely a forgotten timer than work.
const LONGEST_LIKELY_STRETCH: Duration = Duration::from_secs(16 * 3600);
/// How long a timer may run on after its job was completed, as for packing up, without a doubt.
const PACKING_UP: Duration = Duration::from_secs(30 * 60);

/// Something that one terminal did about a job.
#[derive(Debug, Clone, PartialEq)]
pub enum TimeMark {
    Event {
        made_at: Time,
        event: TimeEvent,
    },
    /// A version of an accepted report, which emptied the timer.
    Report,
}

/// One use of a timer that no report has taken.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct UnreportedTime {
    pub began_at: Time,
    pub spent: TimeSpent,
    /// What the timer was counting when it was last heard of. That stretch is not in `spent`.
    pub running: Option<Activity>,
}

/// One technician's time on a job, as the office counts it. No minute is in two entries.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct TimeEntry {
    pub job: String,
    pub technician: String,
    /// By the terminal's clock: when the report was made, or else when the timer was started.
    pub at: Time,
    /// The report that carries it, if one does.
    pub report_id: Option<ReportId>,
    pub travel_minutes: u32,
    pub work_minutes: u32,
    pub doubtful: bool,
    /// What the timer was counting when it was last heard of. That stretch is not in the minutes.
    pub running: Option<Activity>,
}

/// The events of one use of a timer, so far.
struct Run {
    began_at: Time,
    totals: Timesheet,
    activity: Activity,
    since: Time,
}

impl Run {
    fn begin(made_at: Time, event: &TimeEvent) -> Self {
        let totals = Timesheet { doubtful: event.doubtful, ..Timesheet::default() };
        Self { began_at: made_at, totals, activity: event.activity, since: made_at }
    }

    fn add(&mut self, made_at: Time, event: &TimeEvent, completed_at: Option<Time>) {
        let stretch = event.stretch().unwrap_or_else(|| made_at.since(self.since));
        let ran_on = completed_at
            .is_some_and(|at| self.since < at && stretch > at.since(self.since) + PACKING_UP);
        let is_unlikely = ran_on || stretch > LONGEST_LIKELY_STRETCH;
        self.totals.count(self.activity, stretch);
        self.totals.doubtful |= event.doubtful || is_unlikely && self.activity != Activity::Pause;
        self.activity = event.activity;
        self.since = made_at;
    }

    fn finish(self) -> UnreportedTime {
        UnreportedTime {
            began_at: self.began_at,
            spent: self.totals.totals(),
            running: Some(self.activity).filter(|&activity| activity != Activity::Pause),
        }
    }
}

/// `marks` are in the order that they were made. `completed_at` is that of the job's last report,
/// if that completed it.
pub fn unreported_time(marks: &[TimeMark], completed_at: Option<Time>) -> Vec<UnreportedTime> {
    let mut finished = Vec::new();
    let mut current: Option<Run> = None;
    for mark in marks {
        let TimeMark::Event { made_at, event } = mark else {
            current = None;
            continue;
        };
        match &mut current {
            Some(run) if !event.starts_timer => run.add(*made_at, event, completed_at),
            _ => finished.extend(current.replace(Run::begin(*made_at, event))),
        }
    }
    finished.into_iter().chain(current).map(Run::finish).collect()
}

#[cfg(test)]
mod tests {
    use super::Activity::{Pause, Travel, Work};
    use super::*;

    fn at(minute: i64) -> Time {
        Time::from_millis(minute * 60_000)
    }

    fn mark(minute: i64, event: TimeEvent) -> TimeMark {
        TimeMark::Event { made_at: at(minute), event }
    }

    /// An event as release 0.1.0 sends it.
    fn bare(minute: i64, activity: Activity) -> TimeMark {
        mark(minute, TimeEvent::new(activity))
    }

    fn minutes(marks: &[TimeMark]) -> Vec<(u32, u32)> {
        let runs = unreported_time(marks, None);
        runs.iter().map(|run| (run.spent.travel_minutes, run.spent.work_minutes)).collect()
    }

    #[test]
    fn pauses_and_a_stretch_with_no_end_are_not_counted() {
        let marks = [bare(0, Travel), bare(20, Work), bare(50, Pause), bare(90, Work)];
        assert_eq!(minutes(&marks), [(20, 30)]);
        assert_eq!(unreported_time(&marks, None)[0].running, Some(Work));
    }

    #[test]
    fn the_steady_clock_is_believed_over_the_times_of_the_events() {
        let pause = TimeEvent { stretch_seconds: Some(45 * 60), ..TimeEvent::new(Pause) };
        assert_eq!(minutes(&[bare(600, Work), mark(0, pause)]), [(0, 45)]);
    }

    #[test]
    fn a_report_takes_only_the_run_that_it_ended() {
        let start = |minute| mark(minute, TimeEvent { starts_timer: true, ..TimeEvent::new(Work) });
        let marks = [
            start(0),
            bare(10, Pause),
            start(100),
            bare(120, Pause),
            TimeMark::Report,
            bare(200, Work),
            bare(230, Pause),
        ];
        assert_eq!(minutes(&marks), [(0, 10), (0, 30)]);
    }

    #[test]
    fn a_timer_that_ran_long_past_the_completion_is_counted_and_doubted() {
        let stopped_at = |minute| {
            let run = unreported_time(&[bare(0, Work), bare(minute, Pause)], Some(at(60)))[0];
            (run.spent.work_minutes, run.spent.doubtful)
        };
        assert_eq!(stopped_at(80), (80, false));
        assert_eq!(stopped_at(200), (200, true));
    }
}

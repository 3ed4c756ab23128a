//! The stretches of travel and work that one terminal's commands on one job make up.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::entry::{Doubt, HoursEntry, HoursKind, HoursSource, Period};
use crate::common::{CommandId, ReportId, Time};
use crate::work::timesheet::whole_minutes;
use crate::work::{Action, Activity, Command, Progress, TimeCorrection, TimeEvent, TimeSpent};

/// How long a timer may run on after its job was completed, as for packing up, without a doubt.
const PACKING_UP: Duration = Duration::from_secs(30 * 60);

/// Something that a terminal did with a job's timer.
#[derive(Debug, Clone, PartialEq)]
pub enum TimeMark {
    Event {
        id: CommandId,
        made_at: Time,
        event: TimeEvent,
        progress: Progress,
    },
    Correction {
        correction: TimeCorrection,
        progress: Progress,
    },
    /// A report emptied the timer, whatever then became of the report.
    Report {
        id: ReportId,
        made_at: Time,
        time: Option<TimeSpent>,
    },
    /// It leaves the timer alone, but says when the first version emptied it.
    Amendment {
        id: ReportId,
        reported_at: Time,
    },
}

impl TimeMark {
    /// `None` for a command that has nothing to do with time.
    pub fn of(command: &Command, progress: Progress) -> Option<Self> {
        let Command { command_id, replaces, made_at, action, .. } = command;
        if let Action::TrackTime(event) = action {
            let id = replaces.unwrap_or(*command_id);
            return Some(Self::Event { id, made_at: *made_at, event: event.clone(), progress });
        }
        if let Action::CorrectTime(correction) = action {
            return Some(Self::Correction { correction: correction.clone(), progress });
        }
        let report = action.report()?;
        let id = report.report_id;
        Some(match action.amendment() {
            Some(_) => Self::Amendment { id, reported_at: command.reported_at() },
            None => Self::Report { id, made_at: *made_at, time: report.time },
        })
    }
}

/// One use of a timer, from empty until a report took it or it was begun afresh.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TimerRun {
    pub began_at: Time,
    /// In order. Only the last can be running.
    pub stretches: Vec<HoursEntry>,
    /// The report that emptied the timer.
    pub report: Option<ReportId>,
}

/// `marks` are in the order that they were made. `completed_at` is the time of the job's last
/// report, if that completed it.
pub fn timer_runs(marks: &[TimeMark], completed_at: Option<Time>) -> Vec<TimerRun> {
    let mut runs: Vec<TimerRun> = Vec::new();
    let mut corrections = HashMap::new();
    let mut reports = HashSet::new();
    let mut last_times = HashMap::new();
    for mark in marks {
        if let TimeMark::Report { id, made_at: at, .. }
        | TimeMark::Amendment { id, reported_at: at } = *mark
            && reports.insert(id)
            && let Some(run) = runs.iter_mut().rfind(|run| run.began_at <= at)
        {
            // The first version may never have been sent, and then only its time shows its run.
            run.give_to(id, at);
        }
        match mark {
            TimeMark::Event { id, made_at, event, progress } => {
                let stretch = begin(*id, *made_at, event, *progress);
                match runs.last_mut().filter(|run| run.report.is_none() && !event.starts_timer) {
                    Some(run) => {
                        run.end_stretch(*made_at, Some(event), *progress, completed_at);
                        run.stretches.extend(stretch);
                    }
                    None => {
                        let stretches = Vec::from_iter(stretch);
                        runs.push(TimerRun { began_at: *made_at, stretches, report: None });
                    }
                }
            }
            TimeMark::Report { id, made_at, time } => {
                // A report that is only sent again has taken nothing more from the timer.
                let is_unchanged = last_times.insert(*id, *time) == Some(*time);
                let is_resent = is_unchanged && !time.is_some_and(|time| time.corrected);
                if let Some(run) = runs.last_mut().filter(|_| !is_resent) {
                    run.give_to(*id, *made_at);
                }
            }
            TimeMark::Amendment { .. } => {}
            TimeMark::Correction { correction, progress } => {
                corrections.insert(correction.stretch.0, (correction, *progress));
            }
        }
    }
    for run in &mut runs {
        for stretch in &mut run.stretches {
            if let Some(&(correction, progress)) = corrections.get(&stretch.source.id()) {
                correct(stretch, correction, progress);
            }
        }
        run.round();
    }
    runs
}

fn begin(
    id: CommandId,
    began_at: Time,
    event: &TimeEvent,
    progress: Progress,
) -> Option<HoursEntry> {
    let kind = HoursKind::of(event.activity)?;
    let entry = HoursEntry::new(HoursSource::Timer(id), kind, Period { began_at, ended_at: None });
    Some(HoursEntry { doubt: event.doubtful.then_some(Doubt::Clock), progress, ..entry })
}

fn correct(stretch: &mut HoursEntry, correction: &TimeCorrection, progress: Progress) {
    stretch.timed_minutes = Some(whole_minutes(stretch.period.length()));
    stretch.period = correction.period();
    stretch.reason.clone_from(&correction.reason);
    stretch.doubt = None;
    stretch.progress = stretch.progress.max(progress);
}

impl TimerRun {
    /// Its stretches that have ended.
    pub fn spent(&self) -> TimeSpent {
        let minutes = |kind| {
            let of_kind = self.stretches.iter().filter(|stretch| stretch.kind == kind);
            of_kind.fold(0, |sum: u32, stretch| sum.saturating_add(stretch.minutes))
        };
        TimeSpent {
            travel_minutes: minutes(HoursKind::Travel),
            work_minutes: minutes(HoursKind::Work),
            doubtful: self.stretches.iter().any(|stretch| stretch.doubt.is_some()),
            corrected: false,
        }
    }

    /// What the timer was counting when it was last heard of.
    pub fn running(&self) -> Option<Activity> {
        self.stretches.last().filter(|stretch| stretch.is_running())?.kind.activity()
    }

    fn give_to(&mut self, report: ReportId, made_at: Time) {
        if self.report.is_none() {
            self.end_stretch(made_at, None, Progress::Confirmed, None);
            self.report = Some(report);
        }
    }

    /// Ends the running stretch, if there is one, with an event or else with a report.
    fn end_stretch(
        &mut self,
        made_at: Time,
        event: Option<&TimeEvent>,
        progress: Progress,
        completed_at: Option<Time>,
    ) {
        let Some(stretch) = self.stretches.last_mut().filter(|it| it.is_running()) else { return };
        let mut began_at = stretch.period.began_at;
        let length = event.and_then(TimeEvent::stretch).unwrap_or_else(|| made_at.since(began_at));
        if stretch.doubt == Some(Doubt::Clock) {
            // A clock that was behind at the start may have been set since.
            began_at = began_at.max(made_at - length);
        }
        let ended_at = began_at + length;
        stretch.period = Period::between(began_at, ended_at);
        stretch.progress = stretch.progress.max(progress);
        if completed_at.is_some_and(|at| began_at < at && ended_at > at + PACKING_UP) {
            stretch.doubt = Some(Doubt::RanPastCompletion);
        }
        if event.is_some_and(|event| event.doubtful) {
            stretch.doubt = Some(Doubt::Clock);
            // A terminal that was off for days has counted only the time since it came on again.
            stretch.doubt_length(made_at.since(began_at));
        }
        stretch.doubt_length(length);
    }

    /// Rounds the running totals and not each stretch, so that the minutes add up to the timer's.
    fn round(&mut self) {
        for kind in [HoursKind::Travel, HoursKind::Work] {
            let mut total = Duration::ZERO;
            for stretch in self.stretches.iter_mut().filter(|stretch| stretch.kind == kind) {
                let before = whole_minutes(total);
                total += stretch.period.length();
                stretch.minutes = whole_minutes(total) - before;
            }
        }
    }
}

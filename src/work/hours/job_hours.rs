//! One technician's hours on one job. Reports say how much, and the timer says when.
//!
//! The entries of a report add up to exactly the time in its newest version, so a timesheet always
//! agrees with what is billed.

use std::collections::HashMap;
use std::time::Duration;

use super::entry::{Doubt, HoursEntry, HoursKind, HoursSource, Period};
use super::timer_runs::TimerRun;
use crate::common::{JobRef, ReportId, Time};
use crate::work::{Activity, Command, Progress, TimeSpent};

/// The time in the version of a report that counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReportedTime {
    pub id: ReportId,
    /// When its first version was made.
    pub reported_at: Time,
    pub spent: TimeSpent,
    /// False if the report has no time at all, which counts as none spent.
    pub is_given: bool,
    pub progress: Progress,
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

/// A run whose report is not among `reports` counts as the timer had it.
pub fn job_hours(
    (job, number): (JobRef, &str),
    runs: Vec<TimerRun>,
    reports: &[ReportedTime],
) -> Vec<HoursEntry> {
    let mut timed: HashMap<_, _> = reports.iter().map(|report| (report.id, Vec::new())).collect();
    let mut entries = Vec::new();
    for run in runs {
        let holder = run.report.and_then(|id| timed.get_mut(&id));
        holder.unwrap_or(&mut entries).extend(run.stretches);
    }
    for report in reports {
        entries.extend(report.entries(timed.remove(&report.id).unwrap_or_default()));
    }
    for entry in &mut entries {
        entry.job = number.into();
        entry.job_ref = Some(job);
    }
    entries.sort_by_key(|entry| entry.period.began_at);
    entries
}

impl ReportedTime {
    /// `None` unless the command carries a version of a report.
    pub fn of(command: &Command, progress: Progress) -> Option<Self> {
        let report = command.action.report()?;
        let spent = report.time.unwrap_or_default();
        Some(Self {
            id: report.report_id,
            reported_at: command.reported_at(),
            spent,
            is_given: report.time.is_some(),
            progress,
        })
    }

    fn entries(&self, mut entries: Vec<HoursEntry>) -> Vec<HoursEntry> {
        let TimeSpent { travel_minutes, work_minutes, doubtful, corrected } = self.spent;
        let source = HoursSource::Report(self.id);
        for (kind, minutes) in
            [(HoursKind::Travel, travel_minutes), (HoursKind::Work, work_minutes)]
        {
            if minutes > 0 && entries.iter().all(|entry| entry.kind != kind) {
                let period = Period::between(self.reported_at, self.reported_at);
                entries.push(HoursEntry::new(source, kind, period));
            }
            self.fit(entries.iter_mut().filter(|entry| entry.kind == kind).collect(), minutes);
        }
        let is_doubt_placed = entries.iter().any(|entry| entry.doubt.is_some());
        for entry in &mut entries {
            entry.source = source;
            entry.progress = self.progress;
            if corrected {
                entry.doubt = None;
            } else if doubtful && !is_doubt_placed {
                entry.doubt = Some(Doubt::Clock);
            }
        }
        entries
    }

    /// Makes stretches add up to `minutes`. More goes on the last. Less comes off those that were
    /// left running, and then off the latest.
    fn fit(&self, mut stretches: Vec<&mut HoursEntry>, minutes: u32) {
        stretches.sort_by_key(|stretch| stretch.doubt == Some(Doubt::LeftRunning));
        let last = stretches.len().saturating_sub(1);
        let mut left = minutes;
        for (place, stretch) in stretches.into_iter().enumerate() {
            let share = if place == last { left } else { left.min(stretch.minutes) };
            left -= share;
            if share < stretch.minutes {
                let length = Duration::from_secs(u64::from(share) * 60);
                stretch.period.ended_at = Some(stretch.period.began_at + length);
            }
            if share != stretch.minutes && self.spent.corrected {
                stretch.timed_minutes.get_or_insert(stretch.minutes);
            }
            stretch.minutes = share;
        }
    }
}

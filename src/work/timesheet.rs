//! A job's timer, worked out from its stored events so that it survives a restart.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{JobStatus, TimeSpent};
use crate::common::{Moment, Time};
use crate::language::{Phrase, phrase};

/// The clocks may drift apart by this much before the wall clock counts as having jumped.
const MAX_DRIFT: Duration = Duration::from_secs(120);
/// Across a reboot only the wall clock is left. A longer stretch than this is not believed.
const LONGEST_STRETCH: Duration = Duration::from_secs(24 * 3600);

/// What a technician is doing about a job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Activity {
    Travel,
    Work,
    Pause,
}

impl Activity {
    pub fn label(self) -> Phrase {
        match self {
            Self::Travel => phrase!("activity-travel"),
            Self::Work => phrase!("activity-work"),
            Self::Pause => phrase!("activity-pause"),
        }
    }

    pub fn status(self) -> JobStatus {
        match self {
            Self::Travel => JobStatus::Travelling,
            Self::Work => JobStatus::InProgress,
            Self::Pause => JobStatus::Paused,
        }
    }
}

/// The time spent on a job since its last report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Timesheet {
    pub travel: Duration,
    pub work: Duration,
    pub doubtful: bool,
    /// What is going on now, and since when. That stretch is not in the totals.
    pub current: Option<(Activity, Moment)>,
}

impl Timesheet {
    /// Ends the current stretch and begins another.
    pub fn begin(self, activity: Activity, now: Moment) -> Self {
        self.begin_after(Duration::MAX, activity, now)
    }

    /// As [`Self::begin`], but counts no more than `longest` of the stretch that it ends.
    pub fn begin_after(mut self, longest: Duration, activity: Activity, now: Moment) -> Self {
        if let Some((ended, since)) = self.current {
            let (stretch, doubtful) = elapsed(since, now);
            self.count(ended, stretch.min(longest));
            self.doubtful |= doubtful && ended != Activity::Pause;
        }
        Self { current: Some((activity, now)), ..self }
    }

    /// Gives a stretch that has ended another length.
    pub fn recount(&mut self, activity: Activity, old: Duration, new: Duration) {
        self.count(activity, new);
        match activity {
            Activity::Travel => self.travel = self.travel.saturating_sub(old),
            Activity::Work => self.work = self.work.saturating_sub(old),
            Activity::Pause => {}
        }
    }

    fn count(&mut self, activity: Activity, stretch: Duration) {
        match activity {
            Activity::Travel => self.travel += stretch,
            Activity::Work => self.work += stretch,
            Activity::Pause => {}
        }
    }

    /// How long the running stretch had lasted at `end`. `None` unless `end` lies within it.
    pub(super) fn stretch_until(&self, end: Time, now: Moment) -> Option<Duration> {
        let (_, since) = self.current.filter(|_| self.is_running())?;
        (since.wall..now.wall).contains(&end).then(|| end.since(since.wall))
    }

    pub fn activity(&self) -> Option<Activity> {
        self.current.map(|(activity, _)| activity)
    }

    pub fn is_running(&self) -> bool {
        matches!(self.activity(), Some(Activity::Travel | Activity::Work))
    }

    /// The totals up to `now`, or `None` if the timer was never used.
    pub fn spent(self, now: Moment) -> Option<TimeSpent> {
        // A timer that was ever used has a current activity, if only a pause.
        self.current?;
        Some(self.begin(Activity::Pause, now).totals())
    }

    /// The stretches that have ended, to the nearest minute.
    fn totals(self) -> TimeSpent {
        TimeSpent {
            travel_minutes: whole_minutes(self.travel),
            work_minutes: whole_minutes(self.work),
            doubtful: self.doubtful,
            corrected: false,
        }
    }
}

pub(super) fn whole_minutes(span: Duration) -> u32 {
    (span.as_secs().saturating_add(30) / 60).try_into().unwrap_or(u32::MAX)
}

/// The time between two moments, and whether the wall clock misbehaved in it.
pub(super) fn elapsed(from: Moment, to: Moment) -> (Duration, bool) {
    let wall = to.wall.since(from.wall);
    let went_back = to.wall + MAX_DRIFT < from.wall;
    if from.boot == to.boot {
        let steady = to.uptime.saturating_sub(from.uptime);
        (steady, went_back || steady.abs_diff(wall) > MAX_DRIFT)
    } else if went_back || wall > LONGEST_STRETCH {
        // At least the time since the reboot is certain.
        (to.uptime, true)
    } else {
        (wall, false)
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    const MORNING: i64 = 30_000_000;

    fn at(wall_minutes: i64, boot: u128, uptime_minutes: u64) -> Moment {
        Moment {
            wall: Time::from_millis(wall_minutes * 60_000),
            boot: Uuid::from_u128(boot),
            uptime: Duration::from_secs(uptime_minutes * 60),
        }
    }

    fn worked_until(end: Moment) -> (u32, bool) {
        let timer = Timesheet::default().begin(Activity::Work, at(MORNING, 1, 100));
        let spent = timer.spent(end).unwrap();
        (spent.work_minutes, spent.doubtful)
    }

    #[test]
    fn pauses_are_not_counted() {
        let timer = [(Activity::Travel, 0), (Activity::Work, 20), (Activity::Pause, 50)]
            .into_iter()
            .fold(Timesheet::default(), |timer, (activity, minute)| {
                timer.begin(activity, at(minute, 1, minute as u64))
            });
        let expected = TimeSpent { travel_minutes: 20, work_minutes: 30, ..TimeSpent::default() };
        assert_eq!(timer.spent(at(90, 1, 90)), Some(expected));
    }

    #[test]
    fn a_clock_jump_leaves_the_hours_right_and_marks_them_doubtful() {
        assert_eq!(worked_until(at(0, 1, 145)), (45, true));
        assert_eq!(worked_until(at(MORNING + 600, 1, 145)), (45, true));
    }

    #[test]
    fn across_a_reboot_the_wall_clock_is_used_unless_it_is_absurd() {
        assert_eq!(worked_until(at(MORNING + 45, 2, 5)), (45, false));
        assert_eq!(worked_until(at(5, 2, 5)), (5, true));
    }
}

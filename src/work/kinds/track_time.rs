//! `track_time`: the technician began to travel to a job, to work on it, or to pause.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};
use crate::work::timesheet::{Activity, Timesheet};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-track-time"), about: About::Job, order: Order::InTurn };

/// A change in what the technician is doing about a job.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TimeEvent {
    pub activity: Activity,
    /// The device knew its clock to be wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub doubtful: bool,
    /// The length of the travel or work that this ends, by the device's steady clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stretch_seconds: Option<u32>,
    /// The job's timer was empty, so this ends nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starts_timer: bool,
}

impl TimeEvent {
    pub fn new(activity: Activity) -> Self {
        Self { activity, doubtful: false, stretch_seconds: None, starts_timer: false }
    }

    /// The event that takes a job's timer from one state to the next.
    pub fn between(before: Timesheet, after: Timesheet) -> Self {
        let counted = |timer: Timesheet| timer.travel + timer.work;
        let event = Self {
            doubtful: after.doubtful,
            starts_timer: before.current.is_none(),
            ..Self::new(after.activity().unwrap_or(Activity::Pause))
        };
        // Both totals are rounded, so that the stretches add up to what the timer shows.
        let seconds = counted(after).as_secs().saturating_sub(counted(before).as_secs());
        if before.is_running() { event.ending(Duration::from_secs(seconds)) } else { event }
    }

    /// The same event, ending a stretch of this length.
    pub fn ending(self, stretch: Duration) -> Self {
        Self { stretch_seconds: Some(stretch.as_secs().try_into().unwrap_or(u32::MAX)), ..self }
    }

    pub fn stretch(&self) -> Option<Duration> {
        self.stretch_seconds.map(|seconds| Duration::from_secs(seconds.into()))
    }
}

impl Payload for TimeEvent {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        Some(self.activity.status())
    }

    fn describe(&self) -> Description<'_> {
        let label = match self.activity {
            Activity::Travel => phrase!("work-travel"),
            Activity::Work => phrase!("work-start-of-work"),
            Activity::Pause => phrase!("work-pause"),
        };
        let activity = self.activity.label();
        let gist = if self.doubtful { phrase!("work-doubtful-clock", activity) } else { activity };
        Description { label: Some(label), gist: Some(gist), details: Vec::new() }
    }
}

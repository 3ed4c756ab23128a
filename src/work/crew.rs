//! What a crew's member needs to know of the others' work on their job.

use super::{Action, Activity, JobDetail, JobStatus, Outcome, Relation, Request, TimeEvent, Visit};
use crate::common::Moment;

impl JobDetail {
    /// Whether another of its crew is the one to report on it.
    pub fn is_led_by_another(&self) -> bool {
        self.job.is_lead == Some(false)
    }

    /// The report with which another of the crew completed the job, once it has arrived.
    pub fn completion_by_crew(&self) -> Option<&Visit> {
        let latest = self.visits.iter().find(|row| row.relation == Relation::Job)?;
        let is_completed = matches!(self.job.status, JobStatus::Completed | JobStatus::Closed)
            && latest.visit.brief.outcome == Outcome::Completed
            && self.job.crew.contains(&latest.visit.brief.technician);
        is_completed.then_some(&latest.visit.brief)
    }

    /// The request that stops the timer as of that report. `None` unless it has run since before.
    pub fn stop_at_completion(&self, now: Moment) -> Option<Request> {
        let stretch = self.timesheet.stretch_until(self.completion_by_crew()?.at, now)?;
        let event = TimeEvent::new(Activity::Pause).ending(stretch);
        Some(Request::queue(self.job.id, Action::TrackTime(event)))
    }
}

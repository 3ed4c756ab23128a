//! `record_attendance`: clocking in, taking a break, clocking out, or correcting one of those.
//!
//! Each command carries the whole period under its id, so no command depends on an earlier one
//! having been accepted, and none can make a second period.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::Time;
use crate::common::limits::LINE_CHARS;
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};
use crate::work::{Attendance, ChangedField, Difference, Period};

pub(super) const INFO: KindInfo = KindInfo {
    name: || phrase!("kind-record-attendance"),
    about: About::Nothing,
    order: Order::InTurn,
};

/// A period of attendance as it should now be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AttendanceChange {
    #[serde(flatten)]
    pub attendance: Attendance,
    /// Its times before this change. A new period has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<Period>,
}

impl AttendanceChange {
    /// What becomes of the period as it is held. A time that this does not change stays as it is.
    pub fn applied_to(&self, held: Option<&Attendance>) -> Attendance {
        let new = &self.attendance;
        let Some(held) = held else { return new.clone() };
        let Some(was) = self.was else { return held.clone() };
        let merged = self.merged(was, held.period);
        Attendance {
            period: if merged.check().is_ok() { merged } else { new.period },
            reason: if new.reason.is_empty() { &held.reason } else { &new.reason }.clone(),
            ..new.clone()
        }
    }

    /// The changes that someone else has made since, and that cannot stand beside this one.
    pub fn clashes_with(&self, held: Period) -> Vec<Difference> {
        let Some(was) = self.was else { return Vec::new() };
        let new = self.attendance.period;
        let cannot_merge = self.merged(was, held).check().is_err();
        let starts = [was, new, held].map(|period| Some(period.began_at));
        let ends = [was, new, held].map(|period| period.ended_at);
        let text = |time: Option<Time>| time.map(|it| it.to_string()).unwrap_or_default();
        [(ChangedField::ClockedIn, starts), (ChangedField::ClockedOut, ends)]
            .into_iter()
            .filter(|(_, [was, new, held])| held != new && (new != was || cannot_merge))
            .filter_map(|(field, [was, _, held])| {
                Difference::between(field, &text(was), &text(held))
            })
            .collect()
    }

    fn merged(&self, was: Period, held: Period) -> Period {
        let new = self.attendance.period;
        Period {
            began_at: if new.began_at == was.began_at { held.began_at } else { new.began_at },
            ended_at: if new.ended_at == was.ended_at { held.ended_at } else { new.ended_at },
        }
    }
}

impl Payload for AttendanceChange {
    fn check(&self) -> Result<(), Invalid> {
        optional(phrase!("what-reason"), &self.attendance.reason, LINE_CHARS)?;
        self.attendance.period.check()
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let Attendance { period, for_break, reason, .. } = &self.attendance;
        let label = if !reason.is_empty() {
            phrase!("work-corrected-attendance")
        } else if period.ended_at.is_none() {
            phrase!("work-clock-in")
        } else if *for_break {
            phrase!("work-break")
        } else {
            phrase!("work-clock-out")
        };
        period.described(label, reason)
    }
}

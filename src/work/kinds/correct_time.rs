//! `correct_time`: other times for a stretch of travel or work that no report holds yet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::LINE_CHARS;
use crate::common::{CommandId, Time};
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::Period;
use crate::work::checks::{Invalid, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-correct-time"), about: About::Job, order: Order::InTurn };

/// When a stretch really began and ended. The latest correction of a stretch counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TimeCorrection {
    /// The `track_time` command that began it, or that command's origin.
    pub stretch: CommandId,
    pub began_at: Time,
    pub ended_at: Time,
    pub reason: String,
}

impl TimeCorrection {
    pub fn period(&self) -> Period {
        Period::between(self.began_at, self.ended_at)
    }
}

impl Payload for TimeCorrection {
    fn check(&self) -> Result<(), Invalid> {
        required(phrase!("what-reason"), &self.reason, LINE_CHARS)?;
        self.period().check_typed()
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        self.period().described((INFO.name)(), &self.reason)
    }
}

//! What a terminal knows of its technician's hours.

use super::{Attendance, HoursEntry, HoursKind, Presence};
use crate::common::{Moment, Time};
use crate::work::Progress;

/// The technician's attendance, and the time on jobs that was recorded on this terminal.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct OwnHours {
    /// In the order that they began. Those that are running have no minutes yet.
    pub entries: Vec<HoursEntry>,
    /// The attendance that is open, or else the latest.
    pub current: Option<(Attendance, Progress)>,
}

impl OwnHours {
    /// The entries, with the minutes so far of those that are running.
    pub fn as_of(&self, now: Moment) -> Vec<HoursEntry> {
        self.entries.iter().map(|entry| entry.clone().as_of(now)).collect()
    }

    /// Whether they have been clocked in for so long that they probably forgot to clock out.
    pub fn is_still_in_from_earlier(&self, now: Moment) -> bool {
        let open = |entry: &&HoursEntry| entry.kind == HoursKind::Attendance && entry.is_running();
        self.entries.iter().rfind(open).is_some_and(|it| it.clone().as_of(now).needs_an_end())
    }

    pub fn presence(&self, now: Time) -> Presence {
        Presence::of(self.current.as_ref().map(|(attendance, _)| attendance), now)
    }
}

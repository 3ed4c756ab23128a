//! Clocks, and the ids and randomness that are drawn with them.
//!
//! A field terminal's wall clock may jump either way. Nothing here trusts it for order.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::{Add, Range, Sub};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fmt, fs};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rustix::time::{ClockId, clock_gettime};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// An instant on some machine's wall clock, written in RFC 3339.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Time(pub Timestamp);

impl Time {
    /// Saturates at the ends of the calendar.
    pub fn from_millis(millis: i64) -> Self {
        let end = if millis < 0 { Timestamp::MIN } else { Timestamp::MAX };
        Self(Timestamp::from_millisecond(millis).unwrap_or(end))
    }

    pub fn millis(self) -> i64 {
        self.0.as_millisecond()
    }

    /// Without its fraction of a second, which nobody reads and which does not compress.
    pub fn whole_seconds(self) -> Self {
        Self::from_millis(self.0.as_second() * 1000)
    }

    pub fn date(self, zone: &TimeZone) -> Date {
        zone.to_datetime(self.0).date()
    }

    /// As `2027-03-14 08:00`, in a zone.
    pub fn in_figures(self, zone: &TimeZone) -> String {
        zone.to_datetime(self.0).strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// The calendar day that it falls on in a zone.
    pub fn day(self, zone: &TimeZone) -> Range<Self> {
        let date = self.date(zone);
        let start = |date: Date| zone.to_timestamp(date.into()).map_or(self, Self);
        start(date)..date.tomorrow().map_or(self, start)
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis((self.millis() - earlier.millis()).try_into().unwrap_or(0))
    }
}

fn millis(span: Duration) -> i64 {
    span.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self::from_millis(self.millis().saturating_add(millis(span)))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        Self::from_millis(self.millis().saturating_sub(millis(span)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl JsonSchema for Time {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "date-time"})
    }
}

/// The wall clock and the time since boot, read together. Nobody can set the latter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub wall: Time,
    /// Uptimes compare only within one boot.
    pub boot: Uuid,
    /// Time since boot, suspension included.
    pub uptime: Duration,
}

/// The present, and a source of ids and randomness for whatever is done in it.
///
/// Take a fresh one for each action: a copy would make the same ids again.
#[derive(Debug)]
pub struct Now {
    pub moment: Moment,
    seed: u128,
    drawn: Cell<u64>,
}

impl Now {
    /// A chosen present, which makes everything done in it repeatable.
    pub fn new(moment: Moment, seed: u128) -> Self {
        Self { moment, seed, drawn: Cell::new(0) }
    }

    /// Reads the machine's clocks. Pure code takes a `Now` as an argument, and never calls this.
    pub fn read() -> Self {
        // Without a boot id, uptimes are trusted within this process alone.
        static BOOT: LazyLock<Uuid> = LazyLock::new(|| {
            let id = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
            id.trim().parse().unwrap_or_else(|_| Uuid::new_v4())
        });
        let moment = Moment {
            wall: Time::from_millis(Timestamp::now().as_millisecond()),
            boot: *BOOT,
            uptime: clock_gettime(ClockId::Boottime).try_into().unwrap_or_default(),
        };
        Self::new(moment, Uuid::new_v4().as_u128())
    }

    pub fn time(&self) -> Time {
        self.moment.wall
    }

    /// A new UUIDv7. Those of one `Now` count up, so an import's thousands of refs compress well.
    /// They are unique but not secret.
    pub fn id<T: From<Uuid>>(&self) -> T {
        let millis = self.time().millis().try_into().unwrap_or(0);
        let [_, _, _, _, _, _, counter @ ..] = self.draw().to_be_bytes();
        uuid::Builder::from_unix_timestamp_millis(millis, &counter).into_uuid().into()
    }

    /// A duration chosen evenly from zero to `most`.
    pub fn jitter(&self, most: Duration) -> Duration {
        most.mul_f64(fastrand::Rng::with_seed(self.draw() as u64).f64())
    }

    fn draw(&self) -> u128 {
        let drawn = self.drawn.replace(self.drawn.get() + 1);
        self.seed.wrapping_add(drawn.into())
    }
}

/// A stored pause. It keeps its start so that a clock set back ends it and cannot stretch it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub from: Time,
    pub until: Time,
}

impl Wait {
    pub fn new(from: Time, span: Duration) -> Self {
        Self { from, until: from + span }
    }

    /// What is left of it, or `None` once it is over.
    pub fn remaining(self, now: Time) -> Option<Duration> {
        (self.from..self.until).contains(&now).then(|| self.until.since(now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_wait_ends_when_the_clock_jumps_either_way() {
        let start = Time::from_millis(1_000_000);
        let wait = Wait::new(start, 30 * SECOND);
        assert_eq!(wait.remaining(start + 10 * SECOND), Some(20 * SECOND));
        assert_eq!(wait.remaining(start + 30 * SECOND), None);
        assert_eq!(wait.remaining(Time::default()), None);
    }

    #[test]
    fn ids_differ_within_a_moment_and_repeat_with_the_seed() {
        let mint = || {
            let now = Now::new(Moment::default(), u128::MAX);
            [now.id::<Uuid>(), now.id()]
        };
        let [first, second] = mint();
        assert_ne!(first, second);
        assert_eq!(mint(), [first, second]);
    }
}

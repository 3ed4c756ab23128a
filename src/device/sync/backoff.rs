//! How long to pause after a failure. Every pause is jittered, so that devices drift apart.

use std::time::Duration;

use super::call::Failure;
use crate::common::{Now, Wait};
use crate::outbox::LinkError;
use crate::outbox::graph::FAULT_LIMIT;

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Signal may last only seconds, and a failed connection costs next to nothing.
const LINK_MOST: Duration = seconds(30);
/// While a person is needed, an attempt now and then still notices a server that is put right.
const PAUSED: Duration = seconds(900);
const LONGEST: Duration = seconds(3600);

/// The pause after a failure of the link, which follows `earlier` failures in a row.
pub(super) fn link(failure: Failure, earlier: u32, now: &Now) -> Wait {
    let span = match failure {
        Failure::Busy(Some(asked)) => {
            let asked = asked.clamp(seconds(1), LONGEST);
            asked + now.jitter(asked)
        }
        // The office puts these right with nothing to be done here, so the terminal keeps asking.
        Failure::Busy(None)
        | Failure::Link(LinkError::ServerDiskFull | LinkError::AwaitingOffice) => {
            doubling(seconds(2), earlier, LINK_MOST, now)
        }
        // The link worked a moment ago, and may well work now.
        Failure::Link(LinkError::Cut) if earlier == 0 => Duration::ZERO,
        Failure::Link(error) if error.needs_person() => doubling(PAUSED, 0, PAUSED, now),
        _ => doubling(Duration::from_millis(250), earlier, LINK_MOST, now),
    };
    Wait::new(now.time(), span)
}

/// The pause after a held request was of no use, which follows `earlier` such in a row.
pub(super) fn hold(earlier: u32, asked: Duration, now: &Now) -> Duration {
    let own = doubling(Duration::from_millis(250), earlier.saturating_mul(2), PAUSED, now);
    own.max(asked.min(LONGEST))
}

/// The pause after an item has failed `faults` times through its own fault.
pub(super) fn item(faults: u32, now: &Now) -> Wait {
    let span = match faults.checked_sub(FAULT_LIMIT) {
        Some(parked) => doubling(seconds(300), parked, LONGEST, now),
        None => doubling(seconds(1), faults.saturating_sub(1), LONGEST, now),
    };
    Wait::new(now.time(), span)
}

/// Between half and all of `first` doubled so many times.
fn doubling(first: Duration, times: u32, most: Duration, now: &Now) -> Duration {
    let half = first.saturating_mul(2u32.saturating_pow(times)).min(most) / 2;
    half + now.jitter(half)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Moment;

    fn spans(pause: impl Fn(&Now) -> Wait) -> Vec<Duration> {
        let span = |seed| {
            let wait = pause(&Now::new(Moment::default(), seed));
            wait.until.since(wait.from)
        };
        let mut spans: Vec<_> = (0..200).map(span).collect();
        spans.sort();
        spans
    }

    #[test]
    fn a_month_offline_still_retries_twice_a_minute() {
        let spans = spans(|now| link(Failure::Link(LinkError::NoNetwork), 100_000, now));
        assert!(spans[0] >= LINK_MOST / 2 && spans[199] <= LINK_MOST, "{spans:?}");
    }

    #[test]
    fn devices_told_to_wait_do_so_and_come_back_spread_out() {
        let spans = spans(|now| link(Failure::Busy(Some(seconds(10))), 0, now));
        assert!(spans[0] >= seconds(10), "{spans:?}");
        assert!(spans[150] - spans[50] > seconds(3), "{spans:?}");
    }

    #[test]
    fn a_parked_item_is_retried_slowly_but_for_ever() {
        assert!(spans(|now| item(FAULT_LIMIT, now))[0] >= seconds(150));
        assert!(spans(|now| item(u32::MAX, now))[199] <= LONGEST);
    }
}

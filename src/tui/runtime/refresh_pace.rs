//! How soon the screen is read again while the store keeps changing.
//!
//! A screen's queries read the whole outbox, and sending it changes the store all the time. So the
//! pause between refreshes grows with their cost, and they take a small, fixed share of a core.
//! The technician's own actions refresh the screen at once, and do not wait for this.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Reading may take one part in so many of the time.
const PAUSE_PER_READ: u32 = 16;
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// Its clones keep one account.
#[derive(Debug, Clone)]
pub(super) struct RefreshPace {
    not_before: Arc<Mutex<Instant>>,
}

impl RefreshPace {
    pub(super) fn new(now: Instant) -> Self {
        Self { not_before: Arc::new(Mutex::new(now)) }
    }

    pub(super) fn note_read(&self, began: Instant, ended: Instant) {
        let mut not_before = self.lock();
        let earned = began.max(*not_before) + (ended - began) * PAUSE_PER_READ;
        *not_before = earned.min(ended + LONGEST_PAUSE);
    }

    pub(super) fn pause(&self, now: Instant) -> Duration {
        self.lock().saturating_duration_since(now)
    }

    fn lock(&self) -> MutexGuard<'_, Instant> {
        self.not_before.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time spent reading in a minute of unbroken change.
    fn time_spent(each_read: Duration) -> Duration {
        let start = Instant::now();
        let pace = RefreshPace::new(start);
        let mut now = start;
        let mut spent = Duration::ZERO;
        while now < start + Duration::from_secs(60) {
            pace.note_read(now, now + each_read);
            spent += each_read;
            now += each_read;
            now += pace.pause(now);
        }
        spent
    }

    #[test]
    fn reads_that_cost_ten_times_as_much_take_no_more_of_the_time() {
        let usual = time_spent(Duration::from_millis(10));
        let tenfold = time_spent(Duration::from_millis(100));
        assert!(tenfold < usual.mul_f64(1.05), "{usual:?}, then {tenfold:?}");
    }

    #[test]
    fn even_a_very_slow_read_holds_the_next_back_only_briefly() {
        let start = Instant::now();
        let ended = start + Duration::from_secs(20);
        let pace = RefreshPace::new(start);
        pace.note_read(start, ended);
        assert_eq!(pace.pause(ended), LONGEST_PAUSE);
    }
}

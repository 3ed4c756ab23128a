//! Rate limits: a burst, and then a steady pace.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::failure::Failure;
use crate::protocol::{Problem, ProblemCode};

/// Each use puts its key `pace` further into debt, which time pays off.
pub(super) struct RateLimiter<K> {
    burst: u32,
    pace: Duration,
    paid_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Eq + Hash> RateLimiter<K> {
    pub(super) fn new(burst: u32, pace: Duration) -> Self {
        Self { burst, pace, paid_at: Mutex::default() }
    }

    /// Whether the key has been charged lately.
    pub(super) fn knows(&self, key: &K) -> bool {
        self.debts().contains_key(key)
    }

    pub(super) fn check(&self, key: &K) -> Result<(), Failure> {
        let debt = self.debts().get(key).map(|at| at.saturating_duration_since(Instant::now()));
        match debt.unwrap_or_default().saturating_sub(self.pace * (self.burst - 1)) {
            Duration::ZERO => Ok(()),
            wait => Err(Failure {
                problem: Problem::new(ProblemCode::SlowDown, "too many requests; wait a little"),
                retry_after: Some(wait),
            }),
        }
    }

    /// Counts one use, unless that would be one too many.
    pub(super) fn admit(&self, key: K) -> Result<(), Failure> {
        self.check(&key)?;
        self.charge(key);
        Ok(())
    }

    pub(super) fn charge(&self, key: K) {
        const TIDY_FROM: usize = 10_000;
        let now = Instant::now();
        let mut debts = self.debts();
        if debts.len() >= TIDY_FROM.max(debts.capacity()) {
            debts.retain(|_, paid_at| *paid_at > now);
        }
        let paid_at = debts.entry(key).or_insert(now);
        *paid_at = now.max(*paid_at) + self.pace;
    }

    fn debts(&self) -> MutexGuard<'_, HashMap<K, Instant>> {
        self.paid_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_its_burst_and_no_more_whatever_others_do() {
        let hour = Duration::from_secs(3600);
        let limiter = RateLimiter::new(3, hour);
        for _ in 0..3 {
            limiter.check(&"greedy").unwrap();
            limiter.charge("greedy");
        }
        let wait = limiter.check(&"greedy").unwrap_err().retry_after.unwrap();
        assert!(wait <= hour && wait > hour / 2, "{wait:?}");
        limiter.check(&"modest").unwrap();
    }
}

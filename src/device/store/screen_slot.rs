//! Each open screen has a numbered slot, which it holds by a file lock.

use std::fs::File;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Error, Result};

const SLOTS: u32 = 100;

/// Taken when it is first needed, and shared by the connections of one unlocking.
#[derive(Debug, Clone, Default)]
pub(super) struct ScreenSlot(Arc<Mutex<Option<(u32, File)>>>);

impl ScreenSlot {
    /// This screen's number. The first call takes a free slot, trying the `preferred` ones first.
    pub(super) fn number(
        &self,
        preferred: Vec<u32>,
        try_lock: impl Fn(&str) -> Result<Option<File>>,
    ) -> Result<u32> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((number, _)) = *held {
            return Ok(number);
        }
        for number in preferred.into_iter().chain(0..SLOTS) {
            if let Some(lock) = try_lock(&format!("screen-{number}"))? {
                *held = Some((number, lock));
                return Ok(number);
            }
        }
        Err(Error::TooManyScreens(SLOTS))
    }
}

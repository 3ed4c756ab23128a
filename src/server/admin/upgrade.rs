//! What an upgrade from format 1 leaves to the program, since SQL alone cannot do it.

use crate::common::Now;
use crate::server::records::{job_index, sites};
use crate::server::{Database, Error};

impl Database {
    pub(in crate::server) fn finish_upgrade(mut self, now: &Now) -> Result<Self, Error> {
        if sites::are_missing(&self.db)? {
            self.write(now, |tx| sites::add_missing(tx))?;
        }
        if job_index::is_missing(&self.db)? {
            self.write(now, |tx| job_index::rebuild(tx))?;
        }
        Ok(self)
    }
}

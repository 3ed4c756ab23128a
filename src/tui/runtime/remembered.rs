//! Keeps a choice that was made on the screen, such as the theme, for the next run.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

/// Where a choice is kept. It is outside the store, so that the lock screen has it too.
#[derive(Debug, Clone)]
pub struct Remembered {
    pub path: PathBuf,
    /// What the config file gives.
    pub configured: String,
}

#[derive(Serialize, Deserialize)]
struct Choice {
    chosen: String,
    /// What the config file gave at the time. A later change to that file wins over the choice.
    configured: String,
}

impl Remembered {
    /// A file that cannot be read counts as no choice.
    pub fn choice(&self) -> Option<String> {
        let choice: Choice = toml::from_str(&fs::read_to_string(&self.path).ok()?).ok()?;
        (choice.configured == self.configured).then_some(choice.chosen)
    }

    pub(super) fn save(&self, chosen: String) -> io::Result<()> {
        let choice = Choice { chosen, configured: self.configured.clone() };
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&self.path, toml::to_string(&choice).map_err(io::Error::other)?)
    }
}

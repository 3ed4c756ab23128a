//! Keeps the theme that was last chosen on the screen.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::tui::Theme;

/// Where the choice is kept. It is outside the store, so that the lock screen has it too.
#[derive(Debug, Clone)]
pub struct ThemeFile {
    pub path: PathBuf,
    /// The theme that the config file gives.
    pub configured: Theme,
}

#[derive(Deserialize)]
struct Choice {
    theme: Theme,
    /// The config file's theme at the time. A later change to that file wins over the choice.
    configured: Theme,
}

impl ThemeFile {
    /// The theme to start in. A file that cannot be read counts as no choice.
    pub fn theme(&self) -> Theme {
        let text = fs::read_to_string(&self.path).unwrap_or_default();
        match toml::from_str::<Choice>(&text) {
            Ok(choice) if choice.configured == self.configured => choice.theme,
            _ => self.configured,
        }
    }

    pub(super) fn save(&self, theme: Theme) -> Result<()> {
        let text = format!("theme = \"{theme}\"\nconfigured = \"{}\"\n", self.configured);
        let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        let saved = folder.and_then(|()| fs::write(&self.path, text));
        saved.with_context(|| format!("the theme cannot be kept in {}", self.path.display()))
    }
}

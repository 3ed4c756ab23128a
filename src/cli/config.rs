//! The config file, and the options that it gives the screens.
//!
//! Every setting has a default that follows from `TERM`, so most terminals need no file. A
//! mistake in the file stops no work, since a kiosk has no shell in which to mend it.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use directories::{ProjectDirs, UserDirs};
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::environment::{self, variable};
use crate::language::{Language, Phrase, phrase};
use crate::tui::runtime::{GraphicsSetting, Options, Remembered};
use crate::tui::{Appearance, Bidi, Colours, Settings, Theme};

const SCAN_GAP_MS: u16 = 20;
const GPSD: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 2947);
const LOCK_SECONDS: u32 = 15 * 60;
/// In a file with a mistake, one setting may take this many lines.
const SETTING_LINES: usize = 50;
/// After this many bad lines, the rest of the file is passed over.
const BAD_LINES: usize = 20;

/// `config.toml`, which `docs/technician.md` describes.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Config {
    theme: Theme,
    #[serde(alias = "colors")]
    colours: Option<Colours>,
    ascii: Option<bool>,
    mouse: Option<bool>,
    size: Option<(u16, u16)>,
    language: Option<String>,
    bidi: Option<Bidi>,
    camera: Option<String>,
    viewer: Option<String>,
    graphics: Option<GraphicsSetting>,
    gpsd: Option<SocketAddr>,
    folders: Vec<PathBuf>,
    scan_gap_ms: Option<u16>,
    /// Zero for never.
    lock_seconds: Option<u32>,
    download_quota_mb: Option<u32>,
    /// What is wrong with the file, for the screen to show.
    #[serde(skip)]
    warning: Option<Phrase>,
}

impl Config {
    /// Only a file that was named is expected to exist.
    pub(super) fn load() -> Self {
        let named = variable("JOBSHEET_CONFIG").map(PathBuf::from);
        let usual =
            || Some(ProjectDirs::from("", "", "jobsheet")?.config_dir().join("config.toml"));
        let Some(path) = named.clone().or_else(usual) else { return Self::default() };
        match fs::read(&path) {
            Ok(bytes) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, &path),
            Err(error) if error.kind() == io::ErrorKind::NotFound && named.is_none() => {
                Self::default()
            }
            Err(error) => {
                let warning = phrase!("config-ignored", path = path.display(), error);
                Self { warning: Some(warning), ..Self::default() }
            }
        }
    }

    fn parse(text: &str, path: &Path) -> Self {
        toml::from_str(text).unwrap_or_else(|_| Self::parse_good_lines(text, path))
    }

    /// Takes one setting at a time, so that a mistyped theme does not also undo `lock_seconds`.
    fn parse_good_lines(text: &str, path: &Path) -> Self {
        let lines: Vec<_> = text.lines().map(|line| format!("{line}\n")).collect();
        let mut config = Self::default();
        let mut accepted = String::new();
        let mut mistakes = Vec::new();
        let mut start = 0;
        while start < lines.len() && mistakes.len() < BAD_LINES {
            let parse_to = |end: usize| {
                toml::from_str::<Self>(&(accepted.clone() + &lines[start..end].concat()))
            };
            let mut ends = start + 1..=lines.len().min(start + SETTING_LINES);
            let end = ends.find(|&end| parse_to(end).is_ok()).unwrap_or(start + 1);
            match parse_to(end) {
                Ok(parsed) => {
                    config = parsed;
                    accepted.push_str(&lines[start..end].concat());
                }
                Err(error) => mistakes.push((start + 1, error)),
            }
            start = end;
        }
        let warning = mistakes.split_first().map(|((line, error), others)| {
            let path = path.display();
            let ignored = match others.len() {
                0 => phrase!("config-line-ignored", line, path),
                more => phrase!("config-lines-ignored", line, path, more),
            };
            ignored.with_detail(error.message())
        });
        Self { warning, ..config }
    }

    /// In bytes.
    pub(super) fn download_quota(&self) -> Option<u64> {
        self.download_quota_mb.map(|megabytes| u64::from(megabytes) * 1_000_000)
    }

    pub(super) fn options(self) -> Options {
        let download_quota = self.download_quota();
        let term = variable("TERM").unwrap_or_default();
        let is_console = term.starts_with("linux") || term.starts_with("vt") || term == "dumb";
        let colours = self.colours.unwrap_or_else(|| environment::colours(&term));
        let remembered_theme = remembered("theme.toml", self.theme.to_string());
        let theme = remembered_theme.as_ref().and_then(|file| file.choice()?.parse().ok());
        let remembered_language =
            remembered("language.toml", self.language.clone().unwrap_or_default());
        let language = remembered_language
            .as_ref()
            .and_then(Remembered::choice)
            .or(self.language)
            .or_else(environment::locale);
        let appearance = Appearance {
            theme: theme.unwrap_or(self.theme),
            colours,
            ascii: self.ascii.unwrap_or(is_console),
            language: language.as_deref().and_then(Language::named).unwrap_or_default(),
            bidi: self.bidi.unwrap_or_else(|| environment::bidi(&term)),
        };
        let lock_after = Duration::from_secs(self.lock_seconds.unwrap_or(LOCK_SECONDS).into());
        let settings = Settings {
            appearance,
            mouse: self.mouse.unwrap_or(!is_console),
            camera: self.camera.is_some(),
            has_viewer: self.viewer.is_some(),
            language,
            zone: TimeZone::system(),
            lock_after: Some(lock_after).filter(|after| !after.is_zero()),
            owners: Vec::new(),
        };
        let user = UserDirs::new();
        let home = user.as_ref().map(|user| user.home_dir().to_owned());
        let pictures = user.as_ref().and_then(UserDirs::picture_dir).map(PathBuf::from);
        let pictures = pictures.or_else(|| Some(home.as_ref()?.join("Pictures")));
        let from_home = |folder: PathBuf| match (folder.strip_prefix("~"), &home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => folder,
        };
        let cells = |name, usual| {
            variable(name).and_then(|it| it.parse().ok()).filter(|&it| it > 0).unwrap_or(usual)
        };
        Options {
            settings,
            size: self.size.map(Into::into),
            fallback_size: (cells("COLUMNS", 80), cells("LINES", 24)).into(),
            scan_gap: Duration::from_millis(self.scan_gap_ms.unwrap_or(SCAN_GAP_MS).into()),
            camera: self.camera,
            viewer: self.viewer,
            graphics: self.graphics.unwrap_or_else(|| environment::graphics(&term)),
            gpsd: self.gpsd.unwrap_or(GPSD.into()),
            folders: self.folders.into_iter().map(from_home).chain(pictures).collect(),
            download_quota,
            home,
            remembered_theme,
            remembered_language,
            warning: self.warning,
        }
    }
}

fn remembered(file: &str, configured: String) -> Option<Remembered> {
    let path = ProjectDirs::from("", "", "jobsheet")?.state_dir()?.join(file);
    Some(Remembered { path, configured })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_by_its_line_and_costs_no_other_setting() {
        for mistake in [
            "them = 'light'",
            "theme = 'drak'",
            "theme = light",
            "theme light",
            "camera = \"unclosed",
            "size = [80, 24",
            "mouse = 'yes'",
            "ascii = false",
            "[settings]",
        ] {
            let text =
                format!("ascii = true\n{mistake}\nfolders = [\n'a',\n'b',\n]\nlock_seconds = 60");
            let config = Config::parse(&text, Path::new("config.toml"));
            assert_eq!(config.ascii, Some(true), "{mistake}");
            assert_eq!(config.folders.len(), 2, "{mistake}");
            assert_eq!(config.lock_seconds, Some(60), "{mistake}");
            assert!(
                config
                    .warning
                    .unwrap()
                    .to_string()
                    .starts_with("Line 2 of config.toml is ignored: ")
            );
        }
    }
}

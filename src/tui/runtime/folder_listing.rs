//! What the file picker lists: the completions of a path, newest first.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Options;
use crate::common::Time;
use crate::common::text::fold;
use crate::language::phrase;
use crate::tui::{FolderEntry, FolderEntryKind};

/// The rest are reached by typing more of their name.
const MAX_ENTRIES: usize = 2000;
/// How many of the newest files lead the first list, before the places.
const RECENT_FILES: usize = 8;
/// Only these are offered unasked, so that a stray Enter cannot attach a key or a config file.
const SUGGESTED_EXTENSIONS: [&str; 7] = ["jpg", "jpeg", "png", "heic", "webp", "pdf", "mp4"];
const MEDIA_MOUNTS: [&str; 3] = ["/media/", "/run/media/", "/mnt/"];

/// With nothing typed: the newest files in the usual places, then those places.
pub(super) fn list(typed: &str, options: &Options) -> Result<Vec<FolderEntry>> {
    let typed = match (typed.strip_prefix('~'), &options.home) {
        (Some(""), Some(home)) => format!("{}/", home.display()),
        (Some(rest), Some(home)) => format!("{}{rest}", home.display()),
        _ => typed.into(),
    };
    if let Some((folder, name)) = typed.rsplit_once('/') {
        let folder = PathBuf::from(format!("{folder}/"));
        let found = entries(&folder, name)
            .with_context(|| phrase!("file-picker-cannot-list", path = folder.display()))?;
        return Ok(ranked(found, name));
    }
    let places = places(options);
    let inside = places.iter().flat_map(|place| entries(&place.path, &typed).unwrap_or_default());
    if !typed.is_empty() {
        return Ok(ranked(inside.collect(), &typed));
    }
    let files = inside.filter(|entry| {
        let extension = entry.path.extension().unwrap_or_default().to_ascii_lowercase();
        matches!(entry.kind, FolderEntryKind::File { .. })
            && SUGGESTED_EXTENSIONS.iter().any(|it| extension == *it)
    });
    Ok(ranked(files.collect(), "").into_iter().take(RECENT_FILES).chain(places).collect())
}

fn places(options: &Options) -> Vec<FolderEntry> {
    let name =
        |path: &Path| match options.home.as_ref().and_then(|home| path.strip_prefix(home).ok()) {
            Some(rest) => Path::new("~").join(rest).display().to_string(),
            None => path.display().to_string(),
        };
    let place = |kind| {
        move |path: PathBuf| FolderEntry {
            name: name(&path).trim_end_matches('/').into(),
            path,
            kind,
        }
    };
    let mounts = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    let media = removable(&mounts).flat_map(|mount| {
        let camera = fs::read_dir(mount.join("DCIM")).into_iter().flatten().flatten();
        camera.map(|folder| folder.path()).chain([mount])
    });
    let folders = options.folders.iter().cloned().chain(options.home.clone());
    let folders = folders.chain(std::env::current_dir());
    let all = media
        .map(place(FolderEntryKind::Removable))
        .chain(folders.map(place(FolderEntryKind::Folder)));
    let mut seen = std::collections::HashSet::new();
    all.filter(|place| place.path.is_dir() && seen.insert(place.path.clone())).collect()
}

/// The cards and sticks in a table of mounts.
fn removable(mounts: &str) -> impl Iterator<Item = PathBuf> {
    let points = mounts
        .lines()
        .filter(|line| line.starts_with("/dev/"))
        .filter_map(|line| line.split(' ').nth(1));
    let media = points.filter(|point| MEDIA_MOUNTS.iter().any(|under| point.starts_with(under)));
    media.map(|point| point.replace("\\040", " ").into())
}

/// The files and folders whose names hold `part`. Hidden ones are listed only when asked for.
fn entries(folder: &Path, part: &str) -> std::io::Result<Vec<FolderEntry>> {
    let folded = fold(part);
    let entry = |entry: fs::DirEntry| {
        let name = entry.file_name().display().to_string();
        if !fold(&name).contains(&folded) || (name.starts_with('.') && !part.starts_with('.')) {
            return None;
        }
        let path = entry.path();
        let metadata = entry.path().metadata().ok()?;
        let modified = metadata.modified().ok().and_then(|at| at.try_into().ok()).map(Time);
        let file =
            FolderEntryKind::File { bytes: metadata.len(), modified: modified.unwrap_or_default() };
        let kind = if metadata.is_dir() { FolderEntryKind::Folder } else { file };
        (metadata.is_dir() || metadata.is_file()).then_some(FolderEntry { name, path, kind })
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(entry).collect())
}

/// Sorts an exact match first, then names that start with `typed`. Within each group, files come
/// newest first, then folders by name.
fn ranked(mut entries: Vec<FolderEntry>, typed: &str) -> Vec<FolderEntry> {
    entries.sort_by_cached_key(|entry| {
        let modified = match entry.kind {
            FolderEntryKind::File { modified, .. } => Some(modified),
            _ => None,
        };
        (entry.name != typed, !entry.name.starts_with(typed), Reverse(modified), fold(&entry.name))
    });
    entries.truncate(MAX_ENTRIES);
    entries
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn files_come_newest_first_but_an_exact_match_wins() {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("a folder")).unwrap();
        for (name, age) in [("a.jpg", 30), ("a.jpg.bak", 10), ("B-A.JPG", 20), (".a.jpg", 0)] {
            let file = fs::File::create(dir.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        let names = |typed| {
            let found = ranked(entries(dir.path(), typed).unwrap(), typed);
            found.into_iter().map(|entry| entry.name).collect::<Vec<_>>()
        };
        assert_eq!(names(""), ["a.jpg.bak", "B-A.JPG", "a.jpg", "a folder"]);
        assert_eq!(names("a.jpg"), ["a.jpg", "a.jpg.bak", "B-A.JPG"]);
    }

    #[test]
    fn cards_and_sticks_are_found_among_the_mounts() {
        let mounts = "/dev/sda1 / ext4 rw 0 0\n\
                      /dev/sdb1 /run/media/sam/NO\\040NAME vfat rw 0 0\n\
                      nas:/share /mnt/share nfs rw 0 0\n";
        assert_eq!(removable(mounts).collect::<Vec<_>>(), [Path::new("/run/media/sam/NO NAME")]);
    }
}

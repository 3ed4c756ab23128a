//! The folder of automatic backups.
//!
//! Each server has a folder of its own in it, named by its id, so that a new and empty server never
//! rotates away the backups of the one that it replaced. There, each backup is a database without
//! the attached files, which all of them share in one file store.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use jiff::tz::Offset;
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;

use super::rotation;
use super::snapshot::Snapshot;
use crate::common::{Now, ServerId, Time};
use crate::db::file::{NewFile, private_folder, sync_folder};
use crate::db::{exists, run};
use crate::server::storage::database::{HistoryPoint, head, server_id};
use crate::server::storage::erased_files;
use crate::server::storage::file_store::{FileStore, remove_if_present};
use crate::server::storage::files::{KeptFile, OnProgress, Place, for_each_file};
use crate::server::storage::folder::free_bytes;
use crate::server::{Database, Error};

/// The time in a backup's name, in UTC.
const NAME_TIME: &str = "%Y%m%dT%H%M%SZ";
/// The backup that is being made. One that was cut short is replaced by the next.
const UNFINISHED: &str = "unfinished";

/// One server's automatic backups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::server) struct Archive {
    folder: PathBuf,
}

/// One automatic backup.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AutomaticBackup {
    /// Counts up, so that the order does not depend on a clock.
    pub serial: u64,
    pub taken_at: Time,
    pub path: PathBuf,
}

impl AutomaticBackup {
    /// Reads a name such as `000041-20270104T091200Z.db`.
    fn at(path: PathBuf) -> Option<Self> {
        let (serial, time) = path.file_name()?.to_str()?.strip_suffix(".db")?.split_once('-')?;
        let time = Offset::UTC.to_timestamp(DateTime::strptime(NAME_TIME, time).ok()?).ok()?;
        Some(Self { serial: serial.parse().ok()?, taken_at: Time(time), path })
    }

    pub(super) fn open(&self) -> rusqlite::Result<Connection> {
        Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }

    /// Where the server's history stood when it was taken.
    pub(in crate::server) fn head(&self) -> rusqlite::Result<HistoryPoint> {
        head(&self.open()?)
    }
}

impl Archive {
    pub(in crate::server) fn of(database: &Database) -> Result<Self, Error> {
        Ok(Self::inside(&database.data_folder()?.backups()?, server_id(&database.db)?))
    }

    pub(super) fn inside(root: &Path, server: ServerId) -> Self {
        Self { folder: root.join(server.to_string()) }
    }

    /// The folder that this backup is in. It lists none unless that is a folder of automatic ones.
    pub(super) fn around(backup: &Path) -> Option<Self> {
        Some(Self { folder: fs::canonicalize(backup).ok()?.parent()?.into() })
    }

    /// The newest backup in a server's own folder, or in the folder that holds that.
    pub(super) fn newest_under(folder: &Path) -> Result<AutomaticBackup, Error> {
        if let Some(own) = (Self { folder: folder.into() }).newest()? {
            return Ok(own);
        }
        let mut found = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().parse::<ServerId>().is_ok() {
                found.extend(Self { folder: entry.path() }.newest()?);
            }
        }
        if found.len() > 1 {
            let paths = Vec::from_iter(found.iter().map(|it| it.path.display().to_string()));
            let paths = paths.join("\n");
            return Err(Error::Refused(
                format!(
                    "that folder has the backups of several servers; name one of these:\n{paths}"
                )
                .into(),
            ));
        }
        found.pop().ok_or_else(|| Error::Refused("there is no backup in that folder".into()))
    }

    pub(in crate::server) fn files(&self) -> FileStore {
        FileStore::inside(&self.folder)
    }

    pub(in crate::server) fn newest(&self) -> io::Result<Option<AutomaticBackup>> {
        Ok(self.list()?.into_iter().next())
    }

    /// Newest first.
    fn list(&self) -> io::Result<Vec<AutomaticBackup>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut backups = Vec::new();
        for entry in entries {
            backups.extend(AutomaticBackup::at(entry?.path()));
        }
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.serial));
        Ok(backups)
    }

    /// Adds a backup, and only then lets older ones go.
    fn add(
        &self,
        database: &Database,
        now: &Now,
        on_progress: OnProgress<'_>,
    ) -> Result<AutomaticBackup, Error> {
        private_folder(&self.folder)?;
        // A person may ask for a backup just as the server takes one.
        let turn = File::open(&self.folder)?;
        turn.lock()?;

        let unfinished = self.folder.join(UNFINISHED);
        remove_if_present(&unfinished)?;
        if let Err(error) = self.fill(&unfinished, database, now, on_progress) {
            remove_if_present(&unfinished)?;
            return Err(error);
        }
        let serial = self.newest()?.map_or(1, |newest| newest.serial + 1);
        let taken_at = now.time().whole_seconds();
        let path = self.folder.join(format!("{serial:06}-{}.db", taken_at.0.strftime(NAME_TIME)));
        fs::rename(&unfinished, &path)?;
        self.folder.ancestors().take(2).try_for_each(sync_folder)?;
        self.rotate()?;
        Ok(AutomaticBackup { serial, taken_at, path })
    }

    /// Copies the database to `path`, and the files that are new to the file store.
    fn fill(
        &self,
        path: &Path,
        database: &Database,
        now: &Now,
        on_progress: OnProgress<'_>,
    ) -> Result<(), Error> {
        self.check_room(database.size()?)?;
        NewFile::begin(path)?.replace()?;
        let snapshot = Snapshot::take(database, now, path)?;

        let source = database.data_folder()?.files();
        let store = self.files();
        let mut new_files = KeptFile::all(&snapshot.db)?;
        new_files.retain(|file| file.place == Place::FileStore && !store.has(&file.info));
        self.check_room(new_files.iter().map(|file| file.info.bytes).sum())?;
        for_each_file(&new_files, on_progress, |file| {
            // Two reports may have the same photo.
            if store.has(&file.info) {
                return Ok(());
            }
            match database.note_damage(store.copy_from(&source, &file.info)) {
                // One damaged photo must not end the backing up of everything else.
                Err(Error::DamagedFile(_)) => Ok(()),
                copied => copied,
            }
        })?;
        snapshot.finish()?;
        Ok(File::open(path)?.sync_all()?)
    }

    /// The disk may be the server's own, which a backup must never be the one to fill.
    fn check_room(&self, bytes: u64) -> Result<(), Error> {
        const MOST_SPARE: u64 = 1 << 30;
        let wanted = bytes + bytes.min(MOST_SPARE);
        if free_bytes(&self.folder)? < wanted {
            let megabytes = wanted.div_ceil(1_000_000);
            let folder = self.folder.display();
            return Err(Error::Refused(
                format!("{folder} needs {megabytes} MB of free space").into(),
            ));
        }
        Ok(())
    }

    fn rotate(&self) -> io::Result<()> {
        let backups = self.list()?;
        let times = Vec::from_iter(backups.iter().map(|backup| backup.taken_at));
        for (backup, is_kept) in backups.iter().zip(rotation::keep(&times)) {
            if !is_kept {
                fs::remove_file(&backup.path)?;
            }
        }
        Ok(())
    }
}

impl Database {
    /// Sends automatic backups to `folder` from now on, or with none to the data folder.
    pub fn set_backup_folder(&self, folder: Option<&Path>) -> Result<(), Error> {
        Ok(self.data_folder()?.set_backups(folder)?)
    }

    /// Adds a backup to the automatic ones. It copies only the files that they lack.
    pub fn archive_backup(
        &mut self,
        now: &Now,
        on_progress: OnProgress<'_>,
    ) -> Result<AutomaticBackup, Error> {
        // With the server's own disk full, a backup to another is all the more wanted.
        self.move_files_out(on_progress).or_else(Error::unless_disk_full)?;
        let archive = Archive::of(self)?;
        let backup = archive.add(self, now, on_progress)?;
        self.forget_erased_files(now, &archive)?;
        Ok(backup)
    }

    /// Deletes the files that were erased before even the oldest backup was taken.
    fn forget_erased_files(&mut self, now: &Now, archive: &Archive) -> Result<(), Error> {
        if !exists(&self.db, "SELECT 1 FROM erased_files", [])? {
            return Ok(());
        }
        let Some(oldest) = archive.list()?.pop() else { return Ok(()) };
        let up_to = oldest.head()?.seq;
        let own_files = self.data_folder()?.files();
        self.write(now, |tx| {
            erased_files::delete(tx, &own_files, i64::MAX)?;
            erased_files::delete(tx, &archive.files(), up_to)?;
            run(tx, "DELETE FROM erased_files WHERE seq <= ?", [up_to])?;
            Ok(())
        })
    }

    /// The automatic backups, newest first.
    pub fn archived_backups(&self) -> Result<Vec<AutomaticBackup>, Error> {
        Ok(Archive::of(self)?.list()?)
    }
}

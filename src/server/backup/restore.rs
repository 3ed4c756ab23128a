//! Going back to a backup, in two steps: [`PreparedRestore::prepare`] verifies it and works out what would
//! be lost, and changes nothing; [`PreparedRestore::finish`] puts it in the database's place.
//!
//! Terminals notice a restore by their cursors, however it was done, and send their work again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::archive::Archive;
use super::carry_over::CarryOver;
use super::loss::{self, RecordCounts, ReplacedData};
use crate::common::{FileInfo, Now, Time};
use crate::db::file::{NewFile, companion, sync_folder};
use crate::db::{self, Mode, one};
use crate::server::records::devices::DAY;
use crate::server::storage::database::server_id;
use crate::server::storage::file_store::{FileStore, remove_if_present};
use crate::server::storage::files::{KeptFile, OnProgress, Place, for_each_file};
use crate::server::storage::folder::FolderContents;
use crate::server::storage::integrity;
use crate::server::storage::secret::ServerSecret;
use crate::server::{Database, DeviceSummary, Error};

/// The files that SQLite keeps beside a database.
const COMPANIONS: [&str; 2] = ["-wal", "-shm"];

/// A backup that has been verified, and what restoring it would mean.
#[derive(Debug)]
pub struct PreparedRestore {
    /// When it was taken. Of a plain copy, the last time that anything in it was written.
    pub taken_at: Time,
    /// It has a seal. A plain copy has none, so only its structure, commands and files were checked.
    pub is_sealed: bool,
    pub counts: RecordCounts,
    /// For how long terminals keep confirmed work.
    pub retention_days: u32,
    pub replaced: ReplacedData,
    /// Files of which no whole copy was found. They will be recorded as lost.
    pub damaged_files: Vec<FileInfo>,
    database: Database,
    draft: Draft,
    live: PathBuf,
    carry_over: CarryOver,
    /// Files that the server's own store lacks, each with a store that has it whole.
    to_fetch: Vec<(FileInfo, FileStore)>,
}

/// What a restore has done.
#[derive(Debug)]
pub struct RestoreSummary {
    pub devices: Vec<DeviceSummary>,
    /// Where the old database was moved to.
    pub set_aside: Option<PathBuf>,
}

impl PreparedRestore {
    /// The backup that `path` stands for: itself, or for a folder of automatic ones the newest.
    pub fn choose(path: &Path) -> Result<PathBuf, Error> {
        if path.is_dir() { Ok(Archive::newest_under(path)?.path) } else { Ok(path.into()) }
    }

    /// Where the backup is copied to meanwhile, for whoever must clear up after an interruption.
    pub fn draft_files(live: &Path) -> Vec<PathBuf> {
        let draft = Draft::path_for(live);
        let mut files = Vec::from(COMPANIONS.map(|suffix| companion(&draft, suffix)));
        files.push(draft);
        files
    }

    /// Reads a backup from `source`, which came from `path` if it is a file.
    /// Nothing else may have the database at `live` open.
    pub fn prepare(
        now: &Now,
        source: &mut dyn Read,
        path: Option<&Path>,
        live: &Path,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Error> {
        let draft = Draft::copy(source, path, live)?;
        let seal = integrity::unreadable_is_damaged(|| draft.verify())?;
        let database = Database::connect(&draft.0, Mode::Existing)?;
        let database = database.identify(now, ServerSecret::random()?)?;

        let (replaced, carry_over) = compare_with_live(&database, live, now)?;
        let mut restore = Self {
            taken_at: seal.map_or_else(|| last_written(&database.db, path), Ok)?,
            is_sealed: seal.is_some(),
            counts: RecordCounts::of(&database.db)?,
            retention_days: database.settings()?.retention_days,
            replaced,
            damaged_files: Vec::new(),
            database,
            draft,
            live: live.into(),
            carry_over,
            to_fetch: Vec::new(),
        };
        restore.find_erasures(path)?;
        restore.find_files(path, on_progress)?;
        Ok(restore)
    }

    /// Where the old database cannot say who was erased, the newest automatic backup may.
    fn find_erasures(&mut self, path: Option<&Path>) -> Result<(), Error> {
        if matches!(self.replaced, ReplacedData::SameServer(_)) {
            return Ok(());
        }
        let own = self.own_archive()?;
        self.carry_over.erasures.add_newest_in(&own);
        if let Some(other) = path.and_then(Archive::around).filter(|it| *it != own) {
            self.carry_over.erasures.add_newest_in(&other);
        }
        Ok(())
    }

    fn own_archive(&self) -> Result<Archive, Error> {
        let root = FolderContents::of(&self.live)?.backups()?;
        Ok(Archive::inside(&root, server_id(&self.database.db)?))
    }

    /// Looks for a whole copy of each file: in the backup, on the server, and in the file stores
    /// beside the backup and among the automatic ones.
    fn find_files(
        &mut self,
        path: Option<&Path>,
        on_progress: OnProgress<'_>,
    ) -> Result<(), Error> {
        let db = &self.database.db;
        let own = FolderContents::of(&self.live)?.files();
        let mut others = vec![self.own_archive()?.files()];
        if let Some(path) = path.and_then(|path| fs::canonicalize(path).ok()) {
            others.push(FolderContents::of(&path)?.files());
        }
        for_each_file(&KeptFile::all(db)?, on_progress, |file| {
            if file.is_whole(db, &own)? {
                return Ok(());
            }
            // A backup that holds its own files is judged by those alone.
            let stores = if file.place == Place::FileStore { &others[..] } else { &[] };
            for store in stores {
                if store.has_whole(&file.info)? {
                    self.to_fetch.push((file.info.clone(), store.clone()));
                    return Ok(());
                }
            }
            self.damaged_files.push(file.info.clone());
            Ok(file.set_place(db, Place::Lost)?)
        })
    }

    /// The time whose work is in neither the backup nor any terminal. It is `None` if there is no
    /// such time, or if the two databases could be compared, which says more exactly what is lost.
    pub fn uncovered_period(&self, now: &Now) -> Option<Range<Time>> {
        let kept_since = now.time() - DAY.saturating_mul(self.retention_days);
        let was_compared = matches!(self.replaced, ReplacedData::SameServer(_));
        (!was_compared && self.taken_at < kept_since).then_some(self.taken_at..kept_since)
    }

    /// Whether it would lose anything for good, so that a person must agree to it first.
    pub fn loses_something(&self, now: &Now) -> bool {
        let loses_records = match &self.replaced {
            ReplacedData::SameServer(loss) => !loss.is_nothing(),
            ReplacedData::AnotherServer(other) => !other.is_empty(),
            ReplacedData::Unreadable | ReplacedData::Nothing => false,
        };
        loses_records || self.uncovered_period(now).is_some() || !self.damaged_files.is_empty()
    }

    /// Replaces the database. Until the last step, the old one stays in use.
    pub fn finish(self, now: &Now, on_progress: OnProgress<'_>) -> Result<RestoreSummary, Error> {
        let Self { mut database, draft, live, carry_over, to_fetch, .. } = self;
        let folder = FolderContents::of(&live)?;
        for (file, store) in &to_fetch {
            folder.files().copy_from(store, file)?;
        }
        database.move_files_out(on_progress)?;
        database.write(now, |tx| carry_over.apply(tx))?;
        if !carry_over.erasures.is_empty() {
            database.wipe_erased(now)?;
        }
        let devices = database.devices(now)?;
        database.disconnect()?;

        let set_aside = set_aside(&live, now)?;
        fs::rename(&draft.0, &live)?;
        sync_folder(folder.path())?;
        folder.forget_damage()?;
        Ok(RestoreSummary { devices, set_aside })
    }
}

/// The copy of the backup that is to become the database. Dropped, it is deleted.
#[derive(Debug)]
struct Draft(PathBuf);

impl Draft {
    fn path_for(live: &Path) -> PathBuf {
        live.with_file_name("restoring.db")
    }

    fn copy(source: &mut dyn Read, path: Option<&Path>, live: &Path) -> io::Result<Self> {
        // A restore that was killed may have left one.
        PreparedRestore::draft_files(live).iter().try_for_each(|file| remove_if_present(file))?;
        let draft = Self(Self::path_for(live));
        copy_to_new_file(source, &draft.0)?;
        // A plain copy of a server's folder may have its last transactions in a log.
        if let Some(mut log) = path.and_then(|path| File::open(companion(path, "-wal")).ok()) {
            copy_to_new_file(&mut log, &companion(&draft.0, "-wal"))?;
        }
        Ok(draft)
    }

    /// Verifies it as it was written, before any upgrade. Gives the time on its seal, if it has one.
    fn verify(&self) -> Result<Option<Time>, Error> {
        let db = Connection::open(&self.0)?;
        let seal = integrity::verify(&db)?;
        server_id(&db)?;
        integrity::unseal(&db)?;
        Ok(seal.map(|seal| seal.taken_at))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for file in PreparedRestore::draft_files(&self.0) {
            // What cannot be deleted now is replaced by the next restore.
            let _ = fs::remove_file(file);
        }
    }
}

/// The file has its name from the start, so that whoever clears up after an interruption finds it.
fn copy_to_new_file(source: &mut dyn Read, path: &Path) -> io::Result<()> {
    NewFile::begin(path)?.replace()?;
    let mut copy = File::options().write(true).open(path)?;
    io::copy(source, &mut copy)?;
    copy.sync_all()
}

/// Works out what the database at `live` has that the backup lacks.
fn compare_with_live(
    backup: &Database,
    live: &Path,
    now: &Now,
) -> Result<(ReplacedData, CarryOver), Error> {
    if !live.try_exists()? {
        return Ok((ReplacedData::Nothing, CarryOver::default()));
    }
    let id = server_id(&backup.db)?;
    let mut carry_over = CarryOver::default();
    let replaced = integrity::unreadable_is_damaged(|| {
        let live = Database::connect(live, Mode::Existing)?;
        if server_id(&live.db)? != id {
            return Ok(ReplacedData::AnotherServer(RecordCounts::of(&live.db)?));
        }
        carry_over = CarryOver::read(&live.db, &backup.db)?;
        carry_over.read_work(&live.db)?;
        Ok(ReplacedData::SameServer(loss::between(&live, backup, now)?))
    });
    match replaced {
        Ok(replaced) => Ok((replaced, carry_over)),
        // Who has access may have been read, even though the rest could not be.
        Err(Error::Damaged(_) | Error::Db(db::Error::Migration(_))) => {
            Ok((ReplacedData::Unreadable, carry_over))
        }
        Err(error) => Err(error),
    }
}

/// The last time that a terminal was heard from, or failing that when the file was written.
fn last_written(db: &Connection, path: Option<&Path>) -> Result<Time, Error> {
    let sql = "SELECT max(last_contact) AS latest FROM devices";
    let heard = one(db, sql, [], |row| row.get::<_, Option<i64>>("latest"))?.flatten();
    let written = || {
        let modified = fs::metadata(path?).ok()?.modified().ok()?;
        jiff::Timestamp::try_from(modified).ok().map(Time)
    };
    Ok(heard.map(Time::from_millis).or_else(written).unwrap_or_default())
}

/// Keeps the old database under another name. It stays in its place too, until it is replaced, so
/// that a crash never leaves the folder looking like a new one.
fn set_aside(live: &Path, now: &Now) -> io::Result<Option<PathBuf>> {
    let aside = live.with_extension(format!("before-restore-{}.db", now.time().millis()));
    let exists = live.try_exists()?;
    if exists {
        fs::hard_link(live, &aside).or_else(|_| fs::rename(live, &aside))?;
    }
    // Its log would otherwise be played into its successor.
    for suffix in COMPANIONS {
        let file = companion(live, suffix);
        if file.try_exists()? {
            fs::rename(file, companion(&aside, suffix))?;
        }
    }
    Ok(exists.then_some(aside))
}

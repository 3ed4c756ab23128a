//! Where the data is kept, and which of its stores a credential opens.
//!
//! Each technician has a store of their own: `store`, `store-2` and so on. The credential picks the
//! store, so a name is needed only where it opens several.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;

use super::credentials::{ask, key_file_or_new, new_passphrase, read_key_file};
use crate::common::Now;
use crate::common::text::fold;
use crate::device::keys::{self, Credential};
use crate::device::store::{self, Locked, Store, Unlocked};

/// The name that a unit gives to `LoadCredential=` or `LoadCredentialEncrypted=`.
const SYSTEMD_CREDENTIAL: &str = "jobsheet.key";

/// The data folder of a terminal or a server.
#[derive(Debug, Clone)]
pub(super) struct DataDir {
    pub(super) dir: PathBuf,
    pub(super) key_file: Option<PathBuf>,
    /// Whose store to open: a technician's name, or the name of the store's folder.
    pub(super) technician: Option<String>,
}

impl DataDir {
    pub(super) fn new(
        dir: Option<PathBuf>,
        key_file: Option<PathBuf>,
        technician: Option<String>,
    ) -> Result<Self> {
        let platform = || Some(ProjectDirs::from("", "", "jobsheet")?.data_local_dir().into());
        let dir = dir.or_else(platform).context("there is no home folder; give --data-dir")?;
        let from_systemd = || {
            let folder = PathBuf::from(std::env::var_os("CREDENTIALS_DIRECTORY")?);
            Some(folder.join(SYSTEMD_CREDENTIAL)).filter(|path| path.exists())
        };
        let key_file = key_file.or_else(from_systemd);
        Ok(Self { dir: std::path::absolute(dir)?, key_file, technician })
    }

    fn store_dir(&self, number: u32) -> PathBuf {
        self.dir.join(if number == 1 { "store".into() } else { format!("store-{number}") })
    }

    /// Every store, oldest first.
    fn all_stores(&self) -> Result<Vec<Locked>> {
        let entries = match fs::read_dir(&self.dir) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let entries = entries.with_context(|| format!("cannot read {}", self.dir.display()))?;
        let number = |entry: &fs::DirEntry| match entry.file_name().to_str()? {
            "store" => Some(1),
            name => name.strip_prefix("store-")?.parse().ok(),
        };
        let mut numbers: Vec<u32> = entries.iter().filter_map(number).collect();
        numbers.sort_unstable();
        Ok(numbers.into_iter().map(|number| Locked::look(self.store_dir(number))).collect())
    }

    /// The stores that somebody is enrolled in.
    pub(super) fn stores(&self) -> Result<Vec<Locked>> {
        Ok(self.all_stores()?.into_iter().filter(|store| !store.vacant).collect())
    }

    /// A folder that cannot be read is taken to hold one, so that none is made over it.
    pub(super) fn has_store(&self) -> bool {
        !self.stores().is_ok_and(|stores| stores.is_empty())
    }

    /// Unlocks a store with the key file, or else asks for its passphrase.
    pub(super) fn unlock(&self) -> Result<Unlocked> {
        self.unlock_with(&self.credential()?).inspect(Unlocked::hand_to_service)
    }

    /// As [`DataDir::unlock`], for every store that the key file or the passphrase opens.
    pub(super) fn unlock_all(&self) -> Result<Vec<Unlocked>> {
        let credential = self.credential()?;
        self.try_each(|dir| Unlocked::unlock(dir, &credential))
    }

    fn credential(&self) -> Result<Credential> {
        ensure!(self.has_store(), store::Error::NotEnrolled);
        Ok(match &self.key_file {
            Some(path) => read_key_file(path)?,
            None => Credential::Passphrase(ask("Passphrase: ")?),
        })
    }

    pub(super) fn unlock_with(&self, credential: &Credential) -> Result<Unlocked> {
        let mut opened = self.try_each(|dir| Unlocked::unlock(dir, credential))?;
        if let Some(wanted) = &self.technician {
            opened.retain(|store| names(store).iter().any(|name| fold(name) == fold(wanted)));
            ensure!(!opened.is_empty(), "this {} opens no store of {wanted}", credential.kind());
        }
        <[_; 1]>::try_from(opened).map(|[only]| only).or_else(|several| {
            let whose: Vec<_> = several.iter().map(|store| names(store).join(" / ")).collect();
            let whose = whose.join(", ");
            let kind = credential.kind();
            bail!("this {kind} opens several stores; say which with --as NAME ({whose})")
        })
    }

    /// Opens the store that the office's code is for, and gives it a `new` credential.
    pub(super) fn recover(&self, code: &str, new: &Credential) -> Result<Unlocked> {
        let mut opened = self.try_each(|dir| Unlocked::recover(dir, code, new))?;
        Ok(opened.pop().ok_or(store::Error::NotEnrolled)?)
    }

    /// The stores that `open` opens. With none, the failure that says most.
    fn try_each(&self, open: impl Fn(&Path) -> store::Result<Unlocked>) -> Result<Vec<Unlocked>> {
        let mut opened = Vec::new();
        let mut failures = Vec::new();
        let mut stores = self.stores()?;
        // Each passphrase that is tried takes a while, so a name that is listed narrows them down.
        let is_named = |store: &Locked| store.owner.is_some() && store.owner == self.technician;
        if stores.iter().any(is_named) {
            stores.retain(is_named);
        }
        for store in stores {
            match open(&store.dir) {
                Ok(unlocked) => opened.push(unlocked),
                Err(failure) => failures.push(failure),
            }
        }
        let most_telling = failures.into_iter().max_by_key(|failure| match failure {
            store::Error::Keys(keys::Error::NoSuchKey(_)) => 0,
            store::Error::Keys(keys::Error::WrongKey(_)) => 1,
            _ => 2,
        });
        ensure!(!opened.is_empty(), most_telling.unwrap_or(store::Error::NotEnrolled));
        Ok(opened)
    }

    /// Opens the store of an enrolled device.
    pub(super) fn open(&self) -> Result<Store> {
        enrolled(self.unlock()?.open()?)
    }

    /// As [`DataDir::open`], for a command that should work on a full or read-only disk.
    pub(super) fn open_to_read(&self) -> Result<Store> {
        enrolled(self.unlock()?.open_to_read()?)
    }

    /// The key file, which is made if it is missing; or else a passphrase that is asked for twice.
    pub(super) fn new_credential(&self) -> Result<Credential> {
        self.key_file.as_deref().map_or_else(new_passphrase, key_file_or_new)
    }

    /// Makes a store for one more technician.
    pub(super) fn create(&self) -> Result<Unlocked> {
        self.create_with(&self.new_credential()?)
    }

    /// The store of an enrolment that failed is taken up again, since its reply may only be lost.
    pub(super) fn create_with(&self, credential: &Credential) -> Result<Unlocked> {
        credential.check()?;
        for Locked { dir, .. } in self.all_stores()?.into_iter().filter(|store| store.vacant) {
            match Unlocked::unlock(&dir, credential) {
                Ok(unlocked) => return Ok(unlocked),
                Err(_) => fs::remove_dir_all(dir)?,
            }
        }
        let free = (1..).map(|number| self.store_dir(number)).find(|dir| !dir.exists());
        Ok(Unlocked::create(&free.unwrap_or_default(), credential)?)
    }
}

fn enrolled(mut store: Store) -> Result<Store> {
    store.account()?;
    // Nobody may ever sync a revoked terminal again. On a full disk this must not stop the command.
    if store.is_revoked().unwrap_or(false) {
        while store.tidy(&Now::read()).unwrap_or(false) {}
    }
    Ok(store)
}

/// What `--as` may call a store. One that is damaged still has its folder's name.
fn names(store: &Unlocked) -> Vec<String> {
    let account = store.open_to_read().and_then(|store| store.account()).ok();
    let mut names: Vec<_> =
        account.into_iter().flat_map(|a| [a.display_name, a.technician]).collect();
    names.dedup_by_key(|name| fold(name));
    names.extend(store.dir().file_name().map(|name| name.to_string_lossy().into()));
    names
}

//! Getting a credential: reading or making a key file, and asking for a passphrase.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zeroize::Zeroizing;

use crate::db::file::{NewFile, private_folder};
use crate::device::keys::{self, Credential};

const KEY_FILE_BYTES: u64 = 64 * 1024;

pub(super) fn read_key_file(path: &Path) -> Result<Credential> {
    let key = File::open(path).and_then(read_key);
    key.with_context(|| format!("cannot read the key file {}", path.display()))
}

pub(super) fn read_key(source: impl Read) -> io::Result<Credential> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(KEY_FILE_BYTES as usize));
    source.take(KEY_FILE_BYTES).read_to_end(&mut bytes)?;
    if bytes.trim_ascii().is_empty() {
        return Err(io::Error::other("it is empty"));
    }
    Ok(Credential::KeyFile(bytes))
}

pub(super) fn key_file_or_new(path: &Path) -> Result<Credential> {
    if !path.exists() {
        make_key_file(path)
            .with_context(|| format!("cannot make the key file {}", path.display()))?;
    }
    read_key_file(path)
}

fn make_key_file(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), private_folder)?;
    let mut new = NewFile::begin(path)?;
    writeln!(new.file(), "{}", *Zeroizing::new(hex::encode(*keys::random_bytes()?)))?;
    Ok(new.offer()?)
}

pub(super) fn new_passphrase() -> Result<Credential> {
    let typed = ask("Choose a passphrase: ")?;
    let passphrase = Credential::Passphrase(typed.clone());
    passphrase.check()?;
    ensure!(typed == ask("Type it again: ")?, "the two passphrases differ");
    Ok(passphrase)
}

pub(super) fn ask(prompt: &str) -> Result<Zeroizing<String>> {
    let typed = rpassword::prompt_password(prompt).map(Zeroizing::new);
    typed.context("cannot ask for the passphrase without a terminal; give --key-file")
}

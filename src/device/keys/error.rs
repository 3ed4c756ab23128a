//! Why a store's key could not be had, or its credentials changed.

use std::io;
use std::path::{Path, PathBuf};

use super::credential::CredentialKind;
use crate::language::{Phrase, ToPhrase, phrase};

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Each message can be shown to a technician as it is.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[error("{}", self.to_phrase())]
#[strum(serialize_all = "snake_case")]
pub enum Error {
    File { path: PathBuf, cause: io::Error },
    WrongKey(CredentialKind),
    NoSuchKey(CredentialKind),
    KeysDamaged(PathBuf),
    ShortPassphrase(usize),
    RecoveryCodeLength(usize),
    LastCredential,
}

impl ToPhrase for Error {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::File { path, cause } => path.display().to_phrase().with_detail(cause),
            Self::WrongKey(kind) => phrase!("unlock-wrong-secret", kind),
            Self::NoSuchKey(kind) => phrase!("unlock-other-kind", kind),
            Self::KeysDamaged(path) => {
                phrase!("unlock-keys-damaged", path = path.display())
            }
            Self::ShortPassphrase(count) => {
                phrase!("unlock-passphrase-too-short", count)
            }
            Self::RecoveryCodeLength(count) => phrase!("unlock-recovery-code-digits", count),
            Self::LastCredential => phrase!("unlock-last-way-in"),
        }
    }
}

impl Error {
    /// For `map_err`: names the file in a file's error.
    pub(super) fn at(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.as_ref().into(), cause }
    }
}

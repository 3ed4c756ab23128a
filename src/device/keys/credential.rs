//! What a person or a service presents to open a store.

use std::fmt;

use argon2::Params;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::language::{Phrase, ToPhrase, phrase};

/// A key file of this length is taken to be random.
const RANDOM_KEY_FILE_BYTES: usize = 32;

/// A secret that opens a store.
#[derive(Clone)]
pub enum Credential {
    Passphrase(Zeroizing<String>),
    KeyFile(Zeroizing<Vec<u8>>),
    /// What the office reads out. It opens a store only to set a new credential.
    RecoveryCode(Zeroizing<String>),
}

/// The kinds of [`Credential`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CredentialKind {
    #[strum(serialize = "passphrase")]
    Passphrase,
    #[strum(serialize = "key file")]
    KeyFile,
    #[strum(serialize = "recovery code")]
    RecoveryCode,
}

impl ToPhrase for CredentialKind {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Passphrase => phrase!("unlock-passphrase"),
            Self::KeyFile => phrase!("unlock-key-file"),
            Self::RecoveryCode => phrase!("unlock-recovery-code"),
        }
    }
}

impl fmt::Debug for Credential {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}(..)", self.kind())
    }
}

impl Credential {
    pub fn kind(&self) -> CredentialKind {
        match self {
            Self::Passphrase(_) => CredentialKind::Passphrase,
            Self::KeyFile(_) => CredentialKind::KeyFile,
            Self::RecoveryCode(_) => CredentialKind::RecoveryCode,
        }
    }

    /// A long random secret cannot be guessed, so it gets the cheapest settings.
    pub(super) fn cost(&self) -> Cost {
        let is_random = match self {
            Self::Passphrase(_) => false,
            Self::KeyFile(_) => self.bytes().len() >= RANDOM_KEY_FILE_BYTES,
            Self::RecoveryCode(_) => true,
        };
        if is_random {
            Cost { memory_kib: Params::MIN_M_COST, passes: 1 }
        } else {
            Cost { memory_kib: 64 * 1024, passes: 3 }
        }
    }

    pub(super) fn bytes(&self) -> Zeroizing<Vec<u8>> {
        Zeroizing::new(match self {
            // Keyboards differ in whether an accent is a character of its own.
            Self::Passphrase(text) => text.nfkc().collect::<String>().into(),
            // An editor may add or drop the last line break.
            Self::KeyFile(bytes) => bytes.trim_ascii_end().into(),
            Self::RecoveryCode(code) => code.bytes().filter(u8::is_ascii_digit).collect(),
        })
    }
}

/// How much work Argon2id does to turn a credential into a key.
pub(super) struct Cost {
    pub(super) memory_kib: u32,
    pub(super) passes: u32,
}

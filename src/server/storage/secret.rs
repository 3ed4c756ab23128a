//! The server's one secret. It is in the database, and so in every backup.

use std::{fmt, io};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::protocol::Secret;
use crate::protocol::bundle::OfficeKey;

/// The setting that holds it.
pub(crate) const SECRET_SETTING: &str = "office_seed";

/// Every acceptance carries a proof, so it is short.
const PROOF_BYTES: usize = 6;

/// Who has accepted a command.
#[derive(Debug, Clone, Copy)]
pub(crate) enum AcceptedBy {
    Rules,
    Office,
}

/// What the server's keys are made from.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ServerSecret(pub(crate) [u8; 32]);

impl ServerSecret {
    pub(crate) fn random() -> io::Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(bytes))
    }

    /// The key that bundles are sealed for.
    pub(crate) fn office_key(&self) -> OfficeKey {
        OfficeKey::new(&self.0)
    }

    /// What shows, after a restore, that this server accepted the command with this `body`.
    pub(crate) fn proof(&self, acceptor: AcceptedBy, body: &str) -> String {
        let purpose = match acceptor {
            AcceptedBy::Rules => "accepted",
            AcceptedBy::Office => "accepted by the office",
        };
        URL_SAFE_NO_PAD.encode(&self.sign(purpose, body)[..PROOF_BYTES])
    }

    /// A digest of `message` that only this server can make. It is good for one `purpose` alone.
    pub(crate) fn sign(&self, purpose: &str, message: impl AsRef<[u8]>) -> [u8; 32] {
        // HMAC pads its key with zeros to the length of a block.
        let mut key = [0; 64];
        key[..32].copy_from_slice(&self.0);
        let signer = Hmac::<Sha256>::new(&key.into()).chain_update(purpose).chain_update([0]);
        signer.chain_update(message).finalize().into_bytes().into()
    }
}

/// 256 random bits, in letters that need no escaping in a path, a cookie or a header.
pub(crate) fn random_token() -> io::Result<Secret> {
    Ok(Secret(hex::encode(ServerSecret::random()?.0)))
}

impl fmt::Debug for ServerSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ServerSecret(..)")
    }
}

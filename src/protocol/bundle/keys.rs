//! The two secret keys of a bundle. Each is made from 32 random bytes, which its owner keeps.

use ed25519_dalek::SigningKey;
use hpke::{Deserializable, Kem as _, Serializable};

use super::error::Error;
use super::format::Kem;

/// What a device signs its bundles with.
pub struct DeviceKey(pub(super) SigningKey);

impl DeviceKey {
    pub fn new(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    /// The `signing_key` of an enrolment.
    pub fn public(&self) -> String {
        hex::encode(self.0.verifying_key())
    }
}

/// What the office opens bundles with.
pub struct OfficeKey(pub(super) <Kem as hpke::Kem>::PrivateKey);

impl OfficeKey {
    pub fn new(seed: &[u8; 32]) -> Self {
        Self(Kem::derive_keypair(seed).0)
    }

    /// From an X25519 private key, as Odoo keeps it.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        let bytes = hex::decode(text).or(Err(Error::OfficeKey))?;
        Deserializable::from_bytes(&bytes).map(Self).or(Err(Error::OfficeKey))
    }

    /// The `office_key` of an enrolment's reply.
    pub fn public(&self) -> String {
        hex::encode(Kem::sk_to_pk(&self.0).to_bytes())
    }
}

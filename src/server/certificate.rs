//! The server's certificate: one that it is given, or one that it makes and invitations pin.

use std::sync::{Arc, PoisonError, RwLock};

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::ServerSessionMemoryCache;
use tokio_rustls::TlsAcceptor;
use x509_cert::Certificate;
use x509_cert::der::Decode;

use super::storage::database::{set_setting, setting};
use super::{Database, Error};
use crate::common::{Digest, Now};

/// Sessions that can be resumed, which spares a terminal that returns the certificate's bytes.
const SESSIONS: usize = 16_384;

/// Which certificate a server shows.
#[derive(Debug)]
pub enum CertificateChoice {
    PlainHttp,
    /// One that it makes for itself, and that invitations pin.
    Own,
    Given(TlsIdentity),
}

/// A certificate with its key. Its clones share it, so that a running server's can be renewed.
#[derive(Debug, Clone)]
pub struct TlsIdentity(Arc<RwLock<Loaded>>);

#[derive(Debug, Clone)]
struct Loaded {
    config: Arc<ServerConfig>,
    certificate: CertificateDer<'static>,
}

impl TlsIdentity {
    /// Takes a chain, the server's own certificate first, and its private key.
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, Error> {
        Ok(Self(RwLock::new(Loaded::from_pem(chain, key)?).into()))
    }

    /// Shows another certificate to new connections, unless devices would have to refuse it.
    pub fn renew(&self, now: &Now, chain: &[u8], key: &[u8]) -> Result<(), Error> {
        let renewed = Loaded::from_pem(chain, key)?;
        let certificate = Certificate::from_der(&renewed.certificate).map_err(tls)?;
        let validity = certificate.tbs_certificate.validity;
        let valid = validity.not_before.to_unix_duration()..=validity.not_after.to_unix_duration();
        if !valid.contains(&now.time().0.as_duration().unsigned_abs()) {
            return Err(tls(format_args!(
                "the certificate is valid only from {} to {}",
                validity.not_before, validity.not_after
            )));
        }
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = renewed;
        Ok(())
    }

    /// What an invitation carries, for a device to know this certificate by.
    pub fn pin(&self) -> String {
        hex::encode(&Digest::of(self.current().certificate).0[..20])
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.current().config.into()
    }

    fn current(&self) -> Loaded {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Loaded {
    fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, Error> {
        let chain: Vec<_> =
            CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>().map_err(tls)?;
        let certificate = chain.first().ok_or_else(|| tls("there is no PEM certificate"))?.clone();
        let key =
            PrivateKeyDer::from_pem_slice(key).map_err(|_| tls("there is no PEM private key"))?;
        #[expect(deprecated, reason = "devices offer no post-quantum key share, to save bytes")]
        let provider = rustls::crypto::ring::default_provider();
        let mut config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(tls)?;
        config.session_storage = ServerSessionMemoryCache::new(SESSIONS);
        Ok(Self { config: config.into(), certificate })
    }
}

impl Database {
    /// The server's own certificate, made on first use. It is kept in the database, so that devices
    /// still know a server that has been restored on another machine.
    fn own_identity(&mut self, now: &Now) -> Result<TlsIdentity, Error> {
        let [certificate, key] = self.write(now, |tx| {
            if let Some(pems) = setting(tx, "identity")? {
                return Ok::<[String; 2], Error>(pems);
            }
            let made = rcgen::generate_simple_self_signed(["jobsheet".into()]).map_err(tls)?;
            let pems = [made.cert.pem(), made.signing_key.serialize_pem()];
            set_setting(tx, "identity", &pems)?;
            Ok(pems)
        })?;
        TlsIdentity::from_pem(certificate.as_bytes(), key.as_bytes())
    }

    /// The identity to serve with. It records the choice, so that invitations carry a pin only if
    /// devices will meet the server's own certificate.
    pub fn use_certificate(
        &mut self,
        now: &Now,
        choice: CertificateChoice,
    ) -> Result<Option<TlsIdentity>, Error> {
        let is_pinned = matches!(choice, CertificateChoice::Own);
        let identity = match choice {
            CertificateChoice::PlainHttp => None,
            CertificateChoice::Own => Some(self.own_identity(now)?),
            CertificateChoice::Given(identity) => Some(identity),
        };
        self.write(now, |tx| set_setting(tx, "pinned", is_pinned))?;
        Ok(identity)
    }

    /// The pin for an invitation, unless the server was last run without its own certificate.
    pub(super) fn pin(&mut self, now: &Now) -> Result<Option<String>, Error> {
        if setting(&self.db, "pinned")? == Some(false) {
            return Ok(None);
        }
        Ok(Some(self.own_identity(now)?.pin()))
    }
}

fn tls(why: impl ToString) -> Error {
    Error::Tls(why.to_string())
}

//! `jobsheet` with no command: the full-screen client, and how it unlocks or makes a store.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::config::Config;
use super::{DataDir, block_on, demo};
use crate::device::store::{Credential, Unlocked, Worker};
use crate::device::sync::{self, Invitation};
use crate::tui::runtime::{self, OpenedStore, Startup};
use crate::tui::{OpenStoreRequest, StoreState};

pub(super) fn run(data: DataDir) -> Result<()> {
    let mut options = Config::load().options();
    if data.has_store() && data.key_file.is_some() {
        return runtime::run(options, Startup::Open(enrolled(data.unlock()?)?));
    }
    let start = if data.has_store() {
        StoreState::Locked
    } else {
        StoreState::Missing { needs_passphrase: data.key_file.is_none() }
    };
    let owners: BTreeSet<_> = data.stores()?.into_iter().filter_map(|store| store.owner).collect();
    options.settings.owners = owners.into_iter().collect();
    runtime::run(options, Startup::Ask(start, Arc::new(move |request| open_store(&data, request))))
}

fn enrolled(unlocked: Unlocked) -> Result<OpenedStore> {
    let connection = unlocked.open().ok().map(Box::new);
    match &connection {
        Some(store) => store.account()?,
        None => unlocked.open_to_read()?.account()?,
    };
    Ok(OpenedStore { unlocked, connection, demo: None })
}

fn open_store(data: &DataDir, request: OpenStoreRequest) -> Result<OpenedStore> {
    match request {
        OpenStoreRequest::Demo => demo::start(),
        OpenStoreRequest::Unlock { technician, passphrase, new } => {
            let technician = technician.or_else(|| data.technician.clone());
            let unlocked = DataDir { technician, ..data.clone() }
                .unlock_with(&Credential::Passphrase(passphrase))?;
            if let Some(new) = new {
                unlocked.open()?.set_credential(&Credential::Passphrase(new))?;
            }
            enrolled(unlocked)
        }
        OpenStoreRequest::Recover { code, passphrase } => {
            enrolled(data.recover(&code, &Credential::Passphrase(passphrase))?)
        }
        OpenStoreRequest::Enrol { url, code, passphrase } => {
            let invitation = Invitation::new(&url, &code, None)?;
            let credential = passphrase.map(Credential::Passphrase);
            let unlocked =
                data.create_with(&credential.map_or_else(|| data.new_credential(), Ok)?)?;
            enrol(&unlocked, invitation)?;
            Ok(OpenedStore { unlocked, connection: None, demo: None })
        }
    }
}

pub(super) fn enrol(unlocked: &Unlocked, invitation: Invitation) -> Result<()> {
    let store = Worker::spawn("enrol", unlocked.open()?)?;
    block_on(async { Ok(sync::enrol(&store, invitation).await.map(drop)?) })
}

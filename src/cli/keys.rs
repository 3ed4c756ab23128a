//! The commands that change what unlocks a store.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zeroize::Zeroizing;

use super::{DataDir, credentials, output};
use crate::device::store;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Change the passphrase, or set one on a store that has only a key file
    Passphrase,
    /// Add or remove the key files that open the store without a passphrase
    #[command(subcommand)]
    Key(KeyCommand),
    /// Get back in with the code that the office reads out; it needs no network
    ///
    /// Asks for a new passphrase. With --key-file, makes that the store's only key file instead.
    Recover {
        /// Asked for if it is left out
        code: Vec<String>,
    },
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum KeyCommand {
    /// Let this file open the store too, as a script needs; it is made if missing
    Add { file: PathBuf },
    /// Let no key file open the store
    Remove,
}

pub(super) fn run(data: &DataDir, command: Command) -> Result<()> {
    output::say(match command {
        Command::Passphrase => {
            data.open()?.set_credential(&credentials::new_passphrase()?)?;
            "The passphrase is changed."
        }
        Command::Key(KeyCommand::Add { file }) => {
            data.open()?.add_credential(&credentials::key_file_or_new(&file)?)?;
            "That key file now opens the store. Left on the same disk, it does so for a thief too."
        }
        Command::Key(KeyCommand::Remove) => {
            data.open()?.remove_key_files()?;
            "Only the passphrase opens the store now."
        }
        Command::Recover { code } => {
            ensure!(data.has_store(), store::Error::NotEnrolled);
            let code = if code.is_empty() {
                credentials::ask("Recovery code: ")?
            } else {
                Zeroizing::new(code.concat())
            };
            data.recover(&code, &data.new_credential()?)?.hand_to_service();
            "Unlocked, with all work kept. The next sync gives the office a new recovery code."
        }
    });
    Ok(())
}

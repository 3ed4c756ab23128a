//! The top of the argument tree. Each command's own arguments are beside its code.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{
    alerts, bundle, doctor, documents, enrol, export, form, hours, keys, lists, manual, netem,
    odoo, queue, report, server, sync,
};
use crate::lepton::Direction;

/// Job reports for field technicians: made offline, synced exactly once.
///
/// With no command, opens the full-screen client.
#[derive(Debug, Parser)]
#[command(name = "jobsheet", version, max_term_width = 100)]
pub(super) struct Args {
    /// Keep the data here, not in the platform's folder
    #[arg(long, global = true, env = "JOBSHEET_DATA_DIR", value_name = "DIR")]
    pub(super) data_dir: Option<PathBuf>,
    /// Unlock the store with this file, not with a passphrase
    #[arg(long, global = true, env = "JOBSHEET_KEY_FILE", value_name = "FILE")]
    pub(super) key_file: Option<PathBuf>,
    /// Whose store to open, where a passphrase or key file opens several
    #[arg(long = "as", env = "JOBSHEET_TECHNICIAN", value_name = "NAME")]
    pub(super) technician: Option<String>,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Try it with a throw-away server and sample jobs
    Demo,
    /// Create the store and enrol it with a server, or sign in again
    #[command(alias = "enrol")]
    Enroll(enrol::Args),
    /// Send what is waiting, and fetch jobs
    ///
    /// Exits with 0 when all is confirmed and pulled, 3 when something still waits for the server,
    /// and 4 when what is left needs a person.
    Sync(sync::Args),
    #[command(flatten)]
    List(lists::Command),
    /// Print what the office has sent or changed, and acknowledge it
    Seen(alerts::SeenArgs),
    /// List a job's documents, ask for large ones, or write them out
    Documents(documents::Args),
    /// Check a report and queue it
    Report(report::Args),
    #[command(flatten)]
    Queue(queue::Command),
    #[command(flatten)]
    Hours(hours::Command),
    /// The built-in server, and the office's commands
    #[command(subcommand)]
    Server(server::Command),
    /// Write unconfirmed work to a sealed file, to be carried to the office
    Bundle(bundle::Args),
    /// Write drafts and unconfirmed work to a new folder as text, with their files, unencrypted
    Export(export::Args),
    #[command(flatten)]
    Keys(keys::Command),
    /// Check the store, disk, clock, network and sign-in; the output is safe to send to support
    Doctor(doctor::Args),
    /// Work on a form
    #[command(subcommand)]
    Form(form::Command),
    /// The office's commands for Odoo
    #[command(subcommand)]
    Odoo(odoo::Command),
    #[command(flatten)]
    Manual(manual::Command),
    /// Run a bad link in front of a server on this machine
    #[command(hide = true)]
    Link(netem::Args),
    /// Convert standard input between JPEG and Lepton, as a child of the terminal or the server
    #[command(hide = true)]
    Lepton {
        #[arg(long)]
        direction: Direction,
    },
}

impl Command {
    /// Whether it works on a technician's store, and so writes to the device's log.
    pub(super) fn is_for_device(&self) -> bool {
        use Command::{
            Bundle, Doctor, Documents, Enroll, Export, Hours, Keys, List, Queue, Report, Seen, Sync,
        };
        matches!(
            self,
            Enroll(_)
                | Sync(_)
                | List(_)
                | Report(_)
                | Seen(_)
                | Queue(_)
                | Hours(_)
                | Bundle(_)
                | Export(_)
                | Keys(_)
                | Doctor(_)
                | Documents(_)
        )
    }
}

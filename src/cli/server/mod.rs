//! `jobsheet server`: serving, and the office's commands.
//!
//! Each opens the database for itself, so all but `restore` work beside a running server.

mod access;
mod backup;
mod bundle;
mod changes;
mod check;
mod copies;
mod destination;
mod dispatch;
mod documents;
mod erase;
mod files;
mod filters;
mod format;
mod hours;
mod import;
mod interrupt;
mod lists;
mod locate;
mod messages;
mod one_job;
mod other_systems;
mod progress;
mod recurring;
mod restore;
mod review;
mod serve;
mod settings;
mod stock;
mod time;
mod users;
mod versions;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;

pub(super) use locate::default_folder;

use self::format::Format;
use super::output::say;
use crate::server::ServerFolder;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Serve terminals, and the office's pages
    Run(serve::Args),
    #[command(flatten)]
    Import(import::Command),
    #[command(flatten)]
    OneJob(one_job::Command),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    OfDocuments(documents::Command),
    #[command(flatten)]
    Access(access::Command),
    #[command(flatten)]
    Users(users::Command),
    #[command(flatten)]
    OtherSystems(other_systems::Command),
    #[command(flatten)]
    Repeating(recurring::Command),
    #[command(flatten)]
    Dispatch(dispatch::Command),
    #[command(flatten)]
    Hours(hours::Command),
    #[command(flatten)]
    Messages(messages::Command),
    #[command(flatten)]
    Vans(stock::Command),
    #[command(flatten)]
    Copies(copies::Command),
    #[command(flatten)]
    List(lists::Command),
    /// List each technician's time on each job, whether or not it is in a report
    Time(time::Args),
    #[command(flatten)]
    OfVersions(versions::Command),
    /// List conflicts, rejections and shortages, or rule on one
    Review(review::Args),
    /// Erase a customer from the records and the files
    EraseCustomer(erase::Args),
    /// Apply a bundle carried from a terminal; a later sync adds nothing
    ImportBundle { file: PathBuf },
    /// Take a verified backup: one self-contained file, or with no FILE one of the automatic ones
    Backup {
        /// `-` is standard output
        file: Option<PathBuf>,
    },
    /// List the automatic backups
    Backups(Format),
    /// Go back to a backup, with the server stopped
    Restore(restore::Args),
    /// Verify the database and every attached file
    Check(check::Args),
    /// Show the settings, or change them
    Settings(settings::Args),
}

pub(super) fn run(command: Command, data_dir: &Path) -> Result<()> {
    let folder = ServerFolder(data_dir);
    // `run` says this in its log, and a restored server is not a new one.
    let may_create =
        !folder.has_server() && !matches!(command, Command::Run(_) | Command::Restore(_));
    let result = run_in(folder, command);
    if may_create && folder.has_server() {
        say(format_args!(
            "There was no server in {}, so a new one was made there. To use another, give --data-dir.",
            data_dir.display()
        ));
    }
    result
}

fn run_in(folder: ServerFolder<'_>, command: Command) -> Result<()> {
    // What is written during a restore would go to the database that is set aside.
    let may_race = folder.has_server() && !matches!(command, Command::Restore(_));
    let _held = may_race.then(|| folder.lock_shared()).transpose()?;
    match command {
        Command::Run(args) => serve::run(&args, folder),
        Command::Import(command) => import::run(command, folder),
        Command::OneJob(command) => one_job::run(command, folder),
        Command::Files(command) => files::run(command, folder),
        Command::OfDocuments(command) => documents::run(command, &mut folder.open()?),
        Command::Access(command) => access::run(command, folder),
        Command::Users(command) => users::run(command, folder),
        Command::OtherSystems(command) => other_systems::run(command, folder),
        Command::Repeating(command) => recurring::run(command, &mut folder.open()?),
        Command::Dispatch(command) => dispatch::run(command, &mut folder.open()?),
        Command::Hours(command) => hours::run(command, &mut folder.open()?),
        Command::Messages(command) => messages::run(command, &mut folder.open()?),
        Command::Vans(command) => stock::run(command, &mut folder.open()?),
        Command::Copies(command) => copies::run(command, &mut folder.open()?),
        Command::List(command) => lists::run(command, &folder.open()?),
        Command::Time(args) => time::run(&args, &folder.open()?),
        Command::OfVersions(command) => versions::run(command, &mut folder.open()?),
        Command::Review(args) => review::run(args, &mut folder.open()?),
        Command::EraseCustomer(args) => erase::run(&args, &mut folder.open()?),
        Command::ImportBundle { file } => bundle::run(&file, &mut folder.open()?),
        Command::Backup { file: Some(file) } => backup::to_file(folder, &file),
        Command::Backup { file: None } => backup::to_archive(folder),
        Command::Backups(format) => backup::list(folder, format),
        Command::Restore(args) => restore::run(&args, folder),
        Command::Check(args) => check::run(&args, folder),
        Command::Settings(args) => settings::run(&args, folder),
    }
}

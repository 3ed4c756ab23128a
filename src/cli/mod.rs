//! The command line. It reads the environment and builds everything else.
//!
//! Results go to standard output; messages and progress go to standard error.

mod alerts;
mod args;
mod bundle;
mod config;
mod credentials;
mod data_dir;
mod demo;
mod doctor;
mod documents;
mod enrol;
mod environment;
mod export;
mod form;
mod history;
mod hours;
mod hours_table;
mod keys;
mod lists;
mod log;
mod manual;
mod messages;
mod netem;
mod odoo;
mod output;
mod process;
mod queue;
mod report;
mod screen;
mod server;
mod service;
mod sites;
mod stock;
mod sync;
mod sync_downloads;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Args, Command};
use data_dir::DataDir;

/// Runs the program. Exit status: 0 done, 1 failed, 2 wrong usage, and `sync` has 3 and 4.
pub fn main() -> ! {
    process::end(match run(Args::parse()) {
        Ok(code) => code,
        // Whoever was reading, such as `head`, has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            log::failure(&error);
            output::say(format_args!("jobsheet: {error:#}"));
            ExitCode::FAILURE
        }
    })
}

fn run(args: Args) -> Result<ExitCode> {
    process::protect()?;
    let is_folder_named = args.data_dir.is_some();
    let data = DataDir::new(args.data_dir, args.key_file, args.technician)?;
    if args.command.as_ref().is_none_or(Command::is_for_device) {
        log::start(&data.dir);
    }
    match args.command {
        None => screen::run(data)?,
        Some(Command::Demo) => demo::run()?,
        Some(Command::Enroll(enrolment)) => enrol::run(&data, enrolment)?,
        Some(Command::Sync(options)) => return sync::run(&data, &options),
        Some(Command::List(list)) => {
            data.open_to_read()?.salvaging(|store| lists::run(store, list.clone()))?
        }
        Some(Command::Queue(work)) => queue::run(data.open()?, work)?,
        Some(Command::Hours(command)) => {
            data.open()?.salvaging(|store| hours::run(store, &command))?
        }
        Some(Command::Seen(args)) => data.open()?.salvaging(|store| alerts::see(store, &args))?,
        Some(Command::Bundle(args)) => {
            data.open_to_read()?.salvaging(|store| bundle::run(store, &args))?
        }
        Some(Command::Export(args)) => {
            data.open_to_read()?.salvaging(|store| export::run(store, &args))?
        }
        Some(Command::Documents(args)) => documents::run(&data, &args)?,
        Some(Command::Keys(command)) => keys::run(&data, command)?,
        Some(Command::Doctor(options)) => return doctor::run(&data, &options),
        Some(Command::Manual(command)) => manual::run(command)?,
        Some(Command::Form(command)) => form::run(command)?,
        Some(Command::Odoo(command)) => odoo::run(command)?,
        Some(Command::Report(report)) => {
            data.open()?.salvaging(|store| report::run(store, &report))?
        }
        Some(Command::Server(command)) if is_folder_named => server::run(command, &data.dir)?,
        Some(Command::Server(command)) => {
            server::run(command, &server::default_folder(&data.dir)?)?;
        }
        Some(Command::Link(link)) => netem::run(&link)?,
        Some(Command::Lepton { direction }) => crate::lepton::run_as_child(direction)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// One thread is enough for a client: the store and all heavy work have their own.
fn block_on<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(future);
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    result
}

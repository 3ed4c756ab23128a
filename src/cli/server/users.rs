//! The people who sign in to the office's pages.

use anyhow::{Result, bail};
use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::Now;
use crate::protocol::Secret;
use crate::server::{Error, PASSWORD_LINK_LIFE, Role, ServerFolder, password_path};

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// Let someone use the office's pages, and print the one-time path at which they set a password
    AddUser {
        name: String,
        #[arg(long, value_parser = role())]
        role: Role,
    },
    /// End a user's password and sessions, and print a new one-time path
    ResetPassword { name: String },
    /// Change what a user may do
    SetRole {
        name: String,
        #[arg(value_parser = role())]
        role: Role,
    },
    /// End a user's access
    RemoveUser { name: String },
    /// List users
    Users(Format),
}

fn role() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(["admin", "dispatcher", "viewer"])
        .try_map(|name| name.parse::<Role>())
}

pub(super) fn run(command: Command, folder: ServerFolder<'_>) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::AddUser { name, role } => {
            match folder.open_or_create()?.add_user(now, &name, role) {
                Err(error @ Error::UserExists(_)) => {
                    bail!("{error}; `reset-password` makes a new link")
                }
                added => print_link(&added?),
            }
        }
        Command::ResetPassword { name } => print_link(&folder.open()?.reset_password(now, &name)?),
        Command::SetRole { name, role } => {
            folder.open()?.set_role(now, &name, role)?;
            say(format_args!("The role of {name} is now {role}."));
            Ok(())
        }
        Command::RemoveUser { name } => {
            folder.open()?.remove_user(now, &name)?;
            say(format_args!("{name} is removed."));
            Ok(())
        }
        Command::Users(Format { json: true }) => output::json(&folder.open()?.users()?),
        Command::Users(_) => {
            let rows = folder.open()?.users()?.into_iter().map(|user| {
                let password = if user.has_password { "set" } else { "not set" };
                [user.name, user.role.to_string(), password.into()]
            });
            output::table(["NAME", "ROLE", "PASSWORD"], rows)
        }
    }
}

fn print_link(token: &Secret) -> Result<()> {
    let days = PASSWORD_LINK_LIFE.as_secs() / 86_400;
    say(format_args!("Open this path at the server's address. It works once, within {days} days."));
    output::line(password_path(token))
}

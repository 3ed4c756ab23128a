//! Tokens for the API, and webhooks.

use anyhow::Result;
use clap::Subcommand;

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::Now;
use crate::server::ServerFolder;

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// Print a new token with which another system can read /api/v1
    AddToken { name: String },
    /// End a token
    RevokeToken { name: String },
    /// List the tokens' names
    Tokens(Format),
    /// Tell an address of every change from now on, and print the secret that signs the messages
    AddWebhook { url: String },
    /// Stop telling an address
    RemoveWebhook { url: String },
    /// List webhooks, with what each has yet to take
    Webhooks(Format),
}

pub(super) fn run(command: Command, folder: ServerFolder<'_>) -> Result<()> {
    let now = &Now::read();
    let adds = matches!(command, Command::AddToken { .. } | Command::AddWebhook { .. });
    let mut database = if adds { folder.open_or_create() } else { folder.open() }?;
    match command {
        Command::AddToken { name } => output::line(database.add_api_token(now, &name)?.0),
        Command::AddWebhook { url } => output::line(database.add_webhook(now, &url)?.0),
        Command::RevokeToken { name } => {
            database.revoke_api_token(now, &name)?;
            say("The token is revoked.");
            Ok(())
        }
        Command::RemoveWebhook { url } => {
            database.remove_webhook(now, &url)?;
            say("The webhook is removed.");
            Ok(())
        }
        Command::Tokens(Format { json: true }) => output::json(&database.api_tokens()?),
        Command::Tokens(_) => {
            let zone = database.time_zone()?;
            let tokens = database.api_tokens()?.into_iter();
            output::table(
                ["NAME", "MADE"],
                tokens.map(|it| [it.name, it.created_at.in_figures(&zone)]),
            )
        }
        Command::Webhooks(Format { json: true }) => output::json(&database.webhooks()?),
        Command::Webhooks(_) => {
            let rows = database.webhooks()?.into_iter().map(|webhook| {
                let failure = webhook.failure.map(|it| it.to_string()).unwrap_or_default();
                [webhook.url, webhook.waiting.to_string(), failure]
            });
            output::table(["ADDRESS", "WAITING", "FAILING"], rows)
        }
    }
}

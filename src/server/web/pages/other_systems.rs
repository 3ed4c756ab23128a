//! Tokens for the API, and webhooks.

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::language::{ToPhrase, phrase};
use crate::server::Error;
use crate::server::web::fields::no_such_action;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const PATH: &str = "/settings/api";

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    show(request, context! { answer => () })
}

fn show(request: &Request<'_>, answer: Value) -> Result<Reply, Error> {
    let webhooks = request.database.webhooks()?.into_iter().map(|webhook| {
        let failure = webhook.failure.map(|failure| failure.to_phrase());
        context! { url => webhook.url, waiting => webhook.waiting, failure }
    });
    let values = context! {
        tokens => Serde(request.database.api_tokens()?),
        webhooks => Vec::from_iter(webhooks),
        ..answer
    };
    request.page("other_systems.html", values)
}

pub(in crate::server::web) fn change(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    match fields.text("action") {
        "add_token" => {
            let token = request.database.add_api_token(now, fields.text("name"))?;
            show(request, context! { answer => context! { token => token.0 } })
        }
        "add_webhook" => {
            let secret = request.database.add_webhook(now, fields.text("url"))?;
            show(request, context! { answer => context! { secret => secret.0 } })
        }
        "revoke_token" => {
            request.database.revoke_api_token(now, fields.text("name"))?;
            request.done(PATH, phrase!("office-token-revoked"))
        }
        "remove_webhook" => {
            request.database.remove_webhook(now, fields.text("url"))?;
            request.done(PATH, phrase!("office-webhook-removed"))
        }
        other => Err(no_such_action(other)),
    }
}

//! Who may sign in, and as what.

use minijinja::value::Serde;
use minijinja::{Value, context};
use strum::VariantArray;

use super::account::password_path;
use crate::language::phrase;
use crate::protocol::Secret;
use crate::server::Error;
use crate::server::admin::users::Role;
use crate::server::web::fields::no_such_action;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const PATH: &str = "/settings/users";

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    show(request, context! { answer => () })
}

fn show(request: &Request<'_>, answer: Value) -> Result<Reply, Error> {
    let users = Serde(request.database.users()?);
    let role = |role: &Role| context! { code => role.to_string(), name => role.label() };
    let roles = Vec::from_iter(Role::VARIANTS.iter().map(role));
    request.page("users.html", context! { users, roles, ..answer })
}

/// A link is shown this once, since only its digest is kept.
fn show_link(request: &Request<'_>, name: &str, token: &Secret) -> Result<Reply, Error> {
    let link = request.head.origin() + &password_path(token);
    show(request, context! { answer => context! { name, link } })
}

pub(in crate::server::web) fn add(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let token = request.database.add_user(now, fields.text("name"), fields.required("role")?)?;
    show_link(request, fields.text("name"), &token)
}

pub(in crate::server::web) fn change(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let name = fields.text("user");
    match fields.text("action") {
        "role" => {
            request.database.set_role(now, name, fields.required("role")?)?;
            request.done(PATH, phrase!("office-role-changed"))
        }
        "remove" => {
            request.database.remove_user(now, name)?;
            request.done(PATH, phrase!("office-user-removed", name))
        }
        "reset" => {
            let token = request.database.reset_password(now, name)?;
            show_link(request, name, &token)
        }
        other => Err(no_such_action(other)),
    }
}

//! Signing in and out, and setting one's own password.

use minijinja::context;

use crate::language::phrase;
use crate::protocol::Secret;
use crate::server::Error;
use crate::server::admin::sessions::PASSWORD_CHARS;
use crate::server::web::cookies::Cookie;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

/// The one-time path at which a user sets their password.
pub fn password_path(link: &Secret) -> String {
    format!("/welcome/{}", link.0)
}

pub(in crate::server::web) fn sign_in_page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let back = request.back_or("/");
    if request.session.is_some() {
        return Ok(request.redirect(back));
    }
    let has_users = !request.database.users()?.is_empty();
    request.page("sign_in.html", context! { back, has_users })
}

pub(in crate::server::web) fn sign_in(request: &mut Request<'_>) -> Result<Reply, Error> {
    let name = request.fields.text("name");
    let password = request.fields.exact("password").unwrap_or_default();
    let session = request.database.sign_in(request.now, name, password)?;
    let reply = request.redirect(request.back_or("/"));
    Ok(request.with_cookie(reply, Cookie::Session, Some(&session.0)))
}

pub(in crate::server::web) fn sign_out(request: &mut Request<'_>) -> Result<Reply, Error> {
    let token = request.head.cookie(Cookie::Session).unwrap_or_default();
    request.database.sign_out(request.now, &token)?;
    let reply = request.done("/sign-in", phrase!("office-signed-out"))?;
    Ok(request.with_cookie(reply, Cookie::Session, None))
}

/// Looking at the link does not use it up, since mail filters open every link that they see.
pub(in crate::server::web) fn welcome_page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let link = request.fields.text("link");
    let user = request.database.user_of_link(request.now, link)?.ok_or(Error::DeadLink)?;
    request.page("welcome.html", context! { name => user.name, least => *PASSWORD_CHARS.start() })
}

pub(in crate::server::web) fn set_password(request: &mut Request<'_>) -> Result<Reply, Error> {
    let link = request.fields.text("link");
    let password = new_password(request)?;
    let session = request.database.set_password(request.now, link, &password)?;
    let reply = request.done("/", phrase!("office-password-set"))?;
    Ok(request.with_cookie(reply, Cookie::Session, Some(&session.0)))
}

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let role = request.session.as_ref().map(|session| session.user.role.label());
    request.page("account.html", context! { role, least => *PASSWORD_CHARS.start() })
}

pub(in crate::server::web) fn change_password(request: &mut Request<'_>) -> Result<Reply, Error> {
    let old = request.fields.exact("old_password").unwrap_or_default();
    let new = new_password(request)?;
    let name = request.user_name();
    let session = request.database.change_password(request.now, &name, old, &new)?;
    let reply = request.done("/", phrase!("office-password-changed"))?;
    Ok(request.with_cookie(reply, Cookie::Session, Some(&session.0)))
}

fn new_password(request: &Request<'_>) -> Result<String, Error> {
    let password = request.fields.exact("password").unwrap_or_default();
    if request.fields.exact("password_again") != Some(password) {
        return Err(Error::Refused(phrase!("office-passwords-differ")));
    }
    Ok(password.into())
}

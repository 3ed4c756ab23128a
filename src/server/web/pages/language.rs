//! Choosing the language of the pages, which this browser then remembers.

use crate::language::Language;
use crate::server::Error;
use crate::server::web::cookies::Cookie;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

pub(in crate::server::web) fn choose(request: &mut Request<'_>) -> Result<Reply, Error> {
    let language: Language = request.fields.required("language")?;
    let reply = request.redirect(request.back_or("/"));
    Ok(request.with_cookie(reply, Cookie::Language, Some(language.code())))
}

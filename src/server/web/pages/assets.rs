//! The style sheets, the scripts and the icon.

use axum::http::header::CACHE_CONTROL;
use minijinja::context;

use super::timeline::SLOTS_IN_DAY;
use crate::language::phrase;
use crate::server::Error;
use crate::server::web::reply::{Content, Reply};
use crate::server::web::request::Request;
use crate::server::web::templates::{ASSETS, render};

pub(in crate::server::web) fn asset(request: &mut Request<'_>) -> Result<Reply, Error> {
    let name = request.fields.text("name");
    let text = if name == "timeline.css" {
        render("parts/timeline.css", context! { slots => SLOTS_IN_DAY })?
    } else {
        let found = ASSETS.iter().find(|(path, _)| path.strip_prefix("assets/") == Some(name));
        found.ok_or_else(|| Error::unknown(phrase!("office-a-file"), name))?.1.into()
    };
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    let reply = Reply::new(media_type, Content::Bytes(text.into()));
    Ok(reply.with(CACHE_CONTROL, "max-age=31536000, immutable"))
}

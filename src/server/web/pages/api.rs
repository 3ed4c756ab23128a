//! `/api/v1`: the office's records, for other systems to read and to follow.

use serde_json::json;

use crate::server::Error;
use crate::server::admin::changes::RecordKind;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const USUAL_PAGE: usize = 100;
const LONGEST_PAGE: usize = 1_000;

pub(in crate::server::web) fn list(
    request: &mut Request<'_>,
    kind: RecordKind,
) -> Result<Reply, Error> {
    let limit = request.fields.parsed("limit")?.unwrap_or(USUAL_PAGE);
    if !(1..=LONGEST_PAGE).contains(&limit) {
        return Err(Error::Refused(format!("the limit is from 1 to {LONGEST_PAGE}").into()));
    }
    let page = request.database.changes_since(kind, request.fields.parsed("cursor")?, limit)?;
    let body =
        json!({"items": page.records, "cursor": page.cursor.to_string(), "more": page.has_more});
    Ok(Reply::json(&body))
}

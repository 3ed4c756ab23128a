//! Erasing a customer: finding their contacts, saying what will remain, and doing it.

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::common::ContactRef;
use crate::language::Phrase;
use crate::server::Error;
use crate::server::admin::Erasure;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const CONTACTS_SHOWN: u32 = 200;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    show(request, context! { erasure => () })
}

fn show(request: &Request<'_>, answer: Value) -> Result<Reply, Error> {
    let search = request.fields.given("search");
    let found =
        search.map(|text| request.database.find_contacts(text, CONTACTS_SHOWN)).transpose()?;
    let values =
        context! { search => search.unwrap_or_default(), contacts => Serde(found), ..answer };
    request.page("erasure.html", values)
}

/// It erases only the contacts that the statement on the page was made for.
pub(in crate::server::web) fn erase(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let chosen: Vec<ContactRef> = fields.all("contact").filter_map(|id| id.parse().ok()).collect();
    let names = Vec::from_iter(chosen.iter().map(ToString::to_string)).join(" ");
    let is_done = fields.given("confirmed") == Some(&names);
    let erasure = if is_done {
        request.database.erase_customer(now, &chosen)?
    } else {
        request.database.plan_erasure(now, &chosen)?
    };
    show(request, context! { erasure => statement(&erasure), chosen => names, is_done })
}

fn statement(erasure: &Erasure) -> Value {
    context! {
        contacts => Phrase::clauses(&erasure.contacts),
        jobs => erasure.jobs.clone(),
        remains => erasure.what_remains().to_vec(),
    }
}

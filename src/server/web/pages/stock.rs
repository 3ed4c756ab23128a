//! Van stock: what each van holds, counts and deliveries, shortages, and requests for parts.

use minijinja::context;
use minijinja::value::Serde;

use super::jobs::technician_names;
use crate::language::{phrase, sequence};
use crate::server::web::fields::no_such_action;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;
use crate::server::{Error, Settlement, StockFilter};

const PAGE_LINES: usize = 300;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let fields = request.fields;
    let filter =
        StockFilter { technician: fields.parsed("technician")?, sku: fields.parsed("sku")? };
    let lines = request.database.stock(&filter)?;
    let shown = &lines[..lines.len().min(PAGE_LINES)];
    let values = context! {
        filters => fields.echo(&["technician", "sku"]),
        lines => Serde(shown),
        more => lines.len() - shown.len(),
        technicians => technician_names(request)?,
    };
    request.page("stock.html", values)
}

pub(in crate::server::web) fn change(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let (name, sku) = (fields.text("technician"), fields.text("sku"));
    let count = match fields.text("action") {
        "count" => request.database.set_stock(now, name, sku, fields.required("quantity")?)?,
        "deliver" => request.database.add_stock(now, name, sku, fields.required("quantity")?)?,
        other => return Err(no_such_action(other)),
    };
    let mut notice = phrase!("office-stock-now", name, quantity = count.quantity, sku = count.sku);
    if count.unconfirmed_items > 0 {
        notice = sequence![notice, " ", phrase!("office-stock-may-fall")];
    }
    request.done("/stock", notice)
}

pub(in crate::server::web) fn settle(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let is_counted = fields.given("already_counted").is_some();
    let settlement = if is_counted { Settlement::AlreadyCounted } else { Settlement::Stands };
    request.database.settle_discrepancy(now, fields.id("discrepancy")?, settlement)?;
    request.done("/review", phrase!("office-settled"))
}

pub(in crate::server::web) fn answer_request(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let id = fields.id("request")?;
    request.database.answer_part_request(
        now,
        id,
        fields.required("outcome")?,
        fields.text("note"),
    )?;
    request.done("/inbox", phrase!("office-terminal-is-told"))
}

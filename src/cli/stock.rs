//! `jobsheet stock` and `jobsheet request-part`: the van, and the parts that are asked for.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::output::{self, Each, say};
use crate::device::store::Store;
use crate::work::{Action, CataloguePart, NO_RECORD, PartRequest, Quantity, Request};
use crate::work::{RequestedPart, StockLine};

#[derive(Debug, Clone, clap::Args)]
pub(super) struct Args {
    /// List your requests for parts instead, with the office's answers
    #[arg(long)]
    requests: bool,
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct RequestArgs {
    /// Its SKU or barcode; with --unlisted, its name
    part: String,
    quantity: Quantity,
    /// It is not in the catalogue
    #[arg(long)]
    unlisted: bool,
    /// For the office to read
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    #[arg(allow_hyphen_values = true)]
    note: String,
}

pub(super) fn run(store: &Store, args: &Args) -> Result<()> {
    let van = store.van()?;
    match (args.requests, args.json) {
        (false, true) => output::json(&van.lines),
        (false, false) => list_lines(van.lines),
        (true, true) => output::json(&Each(&van.requests, request_json)),
        (true, false) => output::table(
            ["ASKED", "PART", "STATE", "ANSWER"],
            van.requests.iter().map(request_row),
        ),
    }
}

fn list_lines(lines: Vec<StockLine>) -> Result<()> {
    if lines.is_empty() {
        say("The server has sent no stock for your van.");
    }
    let row = |line: StockLine| {
        let confirmed = line.confirmed.in_unit(&line.unit);
        let waiting = line.waiting.in_unit(&line.unit);
        [line.sku, line.name, confirmed, waiting]
    };
    output::table(["SKU", "PART", "CONFIRMED", "WAITING"], lines.into_iter().map(row))
}

fn request_json(requested: &RequestedPart) -> Value {
    let mut json = json!(requested.request.part);
    json["command_id"] = json!(requested.id);
    json["made_at"] = json!(requested.made_at);
    json["note"] = json!(requested.request.note);
    json["phase"] = json!(requested.phase);
    json["outcome"] = json!(requested.answer.as_ref().map(|answer| answer.outcome));
    json["answer"] = json!(requested.answer.as_ref().map_or("", |answer| &answer.note));
    json
}

fn request_row(requested: &RequestedPart) -> [String; 4] {
    let answer = requested.answer.as_ref().map(|answer| answer.note.clone());
    [
        output::local(requested.made_at),
        requested.request.part.to_string(),
        requested.state().to_string(),
        answer.unwrap_or_default(),
    ]
}

pub(super) fn request(store: &Store, args: RequestArgs) -> Result<Request> {
    let wanted = args.part.trim();
    let part = if args.unlisted {
        CataloguePart::unlisted(wanted)
    } else if let Some(part) = store.find_part(wanted)? {
        part
    } else {
        bail!("no part has the SKU or barcode {wanted:?}; to ask for it by name, add --unlisted");
    };
    let part = part.with_quantity(args.quantity.into());
    let request = PartRequest { part, note: args.note.trim().into() };
    Ok(Request::queue(NO_RECORD, Action::RequestPart(request)))
}

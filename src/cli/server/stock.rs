//! Van stock, and the parts that technicians ask for.

use anyhow::Result;

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::{CommandId, Now};
use crate::server::{Database, RequestScope, StockCount, StockFilter, StockMoveSummary};
use crate::work::{PartOutcome, Quantity};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Enter a count: say how much of a part a technician's van holds now
    SetStock(Amount),
    /// Enter a delivery to a van, or with a negative quantity a return from it
    AddStock(Amount),
    /// Stop keeping stock of a part in a van
    RemoveStock { technician: String, sku: String },
    /// List what the vans hold
    Stock(Listing),
    /// List every count, delivery and use of van stock
    StockMoves(Listing),
    /// List the parts that technicians have asked for
    PartRequests {
        #[command(flatten)]
        listing: Listing,
        /// Also those that have been answered
        #[arg(long)]
        all: bool,
    },
    /// Say that a requested part has been handed over, and add it to the van
    SupplyPart(Answer),
    /// Turn down a request for a part
    DeclinePart(Answer),
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Amount {
    technician: String,
    sku: String,
    /// In the part's unit
    #[arg(allow_negative_numbers = true)]
    quantity: Quantity,
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Listing {
    /// Only this technician's
    #[arg(long, value_name = "NAME")]
    technician: Option<String>,
    /// Only this part
    #[arg(long)]
    sku: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Listing {
    fn filter(&self) -> StockFilter {
        StockFilter { technician: self.technician.clone(), sku: self.sku.clone() }
    }
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Answer {
    /// The request's id
    id: CommandId,
    /// For the technician to read
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::SetStock(Amount { technician, sku, quantity }) => {
            let count = database.set_stock(now, &technician, &sku, quantity)?;
            say_changed(&technician, &count);
            if count.unconfirmed_items > 0 {
                say(format_args!(
                    "Some of their work is unconfirmed (items: {}). A report among it will still \
                     take its parts from this count, and then be listed in review.",
                    count.unconfirmed_items
                ));
            }
        }
        Command::AddStock(Amount { technician, sku, quantity }) => {
            say_changed(&technician, &database.add_stock(now, &technician, &sku, quantity)?);
        }
        Command::RemoveStock { technician, sku } => {
            database.remove_stock(now, &technician, &sku)?;
            say("It is no longer kept in that van.");
        }
        Command::Stock(listing) => list_stock(database, &listing)?,
        Command::StockMoves(listing) => list_moves(database, &listing)?,
        Command::PartRequests { listing, all } => {
            let scope = if all { RequestScope::All } else { RequestScope::Open };
            list_requests(database, &listing, scope)?;
        }
        Command::SupplyPart(Answer { id, note }) => {
            match database.answer_part_request(now, id, PartOutcome::Supplied, &note)? {
                Some(quantity) => say(format_args!("Supplied. The van now has {quantity}.")),
                None => say("Supplied. No stock of that part is kept for the van, so none moved."),
            }
        }
        Command::DeclinePart(Answer { id, note }) => {
            database.answer_part_request(now, id, PartOutcome::Declined, &note)?;
            say("Declined.");
        }
    }
    Ok(())
}

fn say_changed(technician: &str, count: &StockCount) {
    let before = count.before.map(|before| format!(" (it was {before})")).unwrap_or_default();
    say(format_args!("{technician} has {} of {}{before}.", count.quantity, count.sku));
}

fn list_stock(database: &Database, listing: &Listing) -> Result<()> {
    let lines = database.stock(&listing.filter())?;
    if listing.format.json {
        return output::json(&lines);
    }
    let zone = &database.time_zone()?;
    let rows = lines.into_iter().map(|line| {
        let counted = line.counted_at.map(|at| at.in_figures(zone)).unwrap_or_default();
        [line.technician, line.sku, line.name, line.quantity.in_unit(&line.unit), counted]
    });
    output::table(["TECHNICIAN", "SKU", "PART", "QUANTITY", "COUNTED"], rows)
}

fn list_moves(database: &Database, listing: &Listing) -> Result<()> {
    let zone = &database.time_zone()?;
    let row = |it: StockMoveSummary| {
        let why = format!("{} {}", it.kind, it.job.unwrap_or_default());
        [
            it.at.in_figures(zone),
            it.technician,
            it.sku,
            it.change.to_string(),
            it.quantity.to_string(),
            why,
        ]
    };
    let mut moves = listing.format.listing(["WHEN", "TECHNICIAN", "SKU", "CHANGE", "LEFT", "WHY"]);
    database.each_stock_move(&listing.filter(), |it| moves.push(it, row))?;
    moves.finish()
}

fn list_requests(database: &Database, listing: &Listing, scope: RequestScope) -> Result<()> {
    let requests = database.part_requests(&listing.filter(), scope)?;
    if listing.format.json {
        return output::json(&requests);
    }
    let zone = &database.time_zone()?;
    let rows = requests.into_iter().map(|it| {
        let outcome = it.outcome.map(|outcome| outcome.to_string()).unwrap_or_default();
        let answer = format!("{outcome} {}", it.answer);
        let part = it.part.to_string();
        [it.id.to_string(), it.technician, it.received_at.in_figures(zone), part, it.note, answer]
    });
    output::table(["ID", "TECHNICIAN", "RECEIVED", "PART", "NOTE", "ANSWER"], rows)
}

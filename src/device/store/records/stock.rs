//! The server's quantities for the van, and what unconfirmed reports would take from them.

use rusqlite::Connection;

use crate::common::text::fold;
use crate::db::{self, Json, Text};
use crate::device::store::outbox::queue::{Item, OPEN};
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::{Result, Store};
use crate::protocol::Changes;
use crate::work::{Command, CommandKind, RequestedPart, StockChanges, StockLine, Usage, Van};

impl Store {
    /// All of it is read at one moment, so no receipt can fall between its figures.
    pub fn van(&self) -> Result<Van> {
        self.read(|db| Ok(Van { lines: lines(db)?, requests: requests(db)? }))
    }
}

fn lines(db: &Connection) -> Result<Vec<StockLine>> {
    let waiting = waiting(db)?;
    let sql = "SELECT sku, coalesce(name, sku) AS name, coalesce(unit, '') AS unit, quantity
               FROM stock LEFT JOIN parts USING (sku)";
    let mut lines = db::rows(db, sql, (), |row| {
        let sku: String = row.get("sku")?;
        Ok(StockLine {
            name: row.get("name")?,
            unit: row.get("unit")?,
            confirmed: Text::at(row, "quantity")?,
            waiting: waiting.get(&sku),
            sku,
        })
    })?;
    lines.sort_by_cached_key(|line| fold(&line.name));
    Ok(lines)
}

/// What the newest version of each unconfirmed report takes beyond what the quantities include.
///
/// A report in review counts, since its parts have left the van. A dismissed one does not.
fn waiting(db: &Connection) -> Result<Usage> {
    let sql = format!(
        "SELECT body, parts FROM outbox o INDEXED BY outbox_unconfirmed
         JOIN commands USING (sequence) LEFT JOIN stock_reports USING (report)
         WHERE {OPEN} AND o.report NOT NULL AND NOT EXISTS (
             SELECT 1 FROM outbox later WHERE later.report = o.report
                 AND (later.position, later.sequence) > (o.position, o.sequence)
                 AND coalesce(later.resolution, 'accepted') IN ('accepted', 'returned'))"
    );
    let differences = db::rows(db, &sql, (), |row| {
        let command: Command = Json::at(row, "body")?;
        let included: Usage = Json::maybe(row, "parts")?.unwrap_or_default();
        Ok(command.action.report().map(Usage::of).unwrap_or_default().minus(&included))
    })?;
    Ok(differences.iter().fold(Usage::default(), Usage::plus))
}

fn requests(db: &Connection) -> Result<Vec<RequestedPart>> {
    let kind = [Text(CommandKind::RequestPart)];
    let tail = "o.kind = ? AND o.resolution IS NOT 'replaced' ORDER BY o.sequence DESC";
    let mut requests = Vec::new();
    for item in OutboxSnapshot::take(db)?.items(db, tail, kind)? {
        let command = Item::load(db, item.id)?.map(|row| row.command(db)).transpose()?;
        let Some(request) = command.as_ref().and_then(|it| it.action.part_request()) else {
            continue;
        };
        let sql = "SELECT answer FROM part_answers WHERE command = ?";
        requests.push(RequestedPart {
            id: item.id,
            made_at: item.made_at,
            request: request.clone(),
            phase: item.phase,
            answer: db::one(db, sql, [Text(item.id)], |row| Json::at(row, "answer"))?,
        });
    }
    Ok(requests)
}

/// Takes in a reply's changes. It must run before the reply's cursor is stored.
pub(crate) fn put(db: &Connection, changes: &Changes) -> Result<()> {
    // The first reply of a pull has the whole van, so the old figures last exactly until then.
    if db::exists(db, "SELECT 1 FROM link WHERE cursor IS NULL", ())? {
        db.execute_batch("DELETE FROM stock; DELETE FROM stock_reports; DELETE FROM part_answers")?;
    }
    for answer in &changes.part_answers {
        let sql = "REPLACE INTO part_answers (command, answer)
                   SELECT id, ? FROM outbox WHERE id = ?";
        db::run(db, sql, (Json(answer), Text(answer.command_id)))?;
    }
    let Some(StockChanges { quantities, removed, reports }) = &changes.stock else { return Ok(()) };
    for (sku, quantity) in quantities {
        db::run(db, "REPLACE INTO stock (sku, quantity) VALUES (?, ?)", (sku, Text(quantity)))?;
    }
    for sku in removed {
        db::run(db, "DELETE FROM stock WHERE sku = ?", [sku])?;
    }
    for (report, parts) in reports {
        let sql = "REPLACE INTO stock_reports (report, parts) VALUES (?, ?)";
        db::run(db, sql, (Text(report), Json(parts)))?;
    }
    let sql = "DELETE FROM stock_reports WHERE report NOT IN (
                   SELECT report FROM outbox WHERE report NOT NULL UNION SELECT report FROM drafts)";
    db::run(db, sql, ())?;
    Ok(())
}

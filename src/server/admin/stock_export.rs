//! Van stock and requests for parts, as tables in an export.

use std::path::Path;

use jiff::tz::TimeZone;

use super::part_requests::RequestScope;
use super::report_search::ReportFilter;
use super::stock::StockFilter;
use crate::formats::{local_time, write_table};
use crate::server::{Database, Error};

impl Database {
    /// A table with no rows is written too, so that it takes the place of an earlier export's.
    pub(super) fn export_stock(
        &self,
        folder: &Path,
        filter: &ReportFilter,
        zone: &TimeZone,
    ) -> Result<(), Error> {
        let period = filter.days.span(zone);
        let vans = &StockFilter { technician: filter.technician.clone(), sku: None };

        let header = ["technician", "sku", "name", "quantity", "unit", "counted_at"];
        let rows = self.stock(vans)?.into_iter().map(|it| {
            let counted_at = it.counted_at.map(|at| local_time(at, zone)).unwrap_or_default();
            [it.technician, it.sku, it.name, it.quantity.to_string(), it.unit, counted_at]
        });
        write_table(&folder.join("stock.csv"), header, rows)?;

        let header = ["at", "technician", "sku", "kind", "change", "quantity", "job", "report_id"];
        let moves = self.stock_moves(vans)?;
        let rows = moves.into_iter().filter(|it| period.contains(&it.at)).map(|it| {
            [
                local_time(it.at, zone),
                it.technician,
                it.sku,
                it.kind.to_string(),
                it.change.to_string(),
                it.quantity.to_string(),
                it.job.unwrap_or_default(),
                it.report_id.map(|id| id.to_string()).unwrap_or_default(),
            ]
        });
        write_table(&folder.join("stock_moves.csv"), header, rows)?;

        let header = [
            "received_at",
            "technician",
            "sku",
            "name",
            "quantity",
            "unit",
            "note",
            "outcome",
            "answer",
        ];
        let requests = self.part_requests(vans, RequestScope::All)?;
        let rows = requests.into_iter().filter(|it| period.contains(&it.received_at)).map(|it| {
            [
                local_time(it.received_at, zone),
                it.technician,
                it.part.sku,
                it.part.name,
                it.part.quantity.to_string(),
                it.part.unit,
                it.note,
                it.outcome.map(|outcome| outcome.to_string()).unwrap_or_default(),
                it.answer,
            ]
        });
        Ok(write_table(&folder.join("part_requests.csv"), header, rows)?)
    }
}

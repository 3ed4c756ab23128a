//! Counts of van stock, as a sheet.

use std::path::Path;

use super::parts_sheet::SKU;
use super::table::{Cells, Field, Layout, Rows, Table, TableError};
use crate::language::phrase;
use crate::work::{CountedPart, Quantity};

const FIELDS: &[Field] = &[
    SKU,
    Field::required("technician", "technician technician_name tech engineer van"),
    Field::required(
        "quantity",
        "quantity qty count counted counted_quantity on_hand in_stock stock",
    ),
];

/// Reads a sheet that has a row for each part in each van.
pub fn read_stock(path: &Path, layout: &Layout) -> Result<Rows<CountedPart>, TableError> {
    Ok(Table::open(path, FIELDS, layout)?.read(|cells| {
        cells.refuse_if_struck_out();
        CountedPart {
            line: cells.line(),
            technician: cells.name("technician").unwrap_or_default(),
            sku: cells.code("sku").unwrap_or_default(),
            quantity: quantity(cells).unwrap_or_default(),
        }
    }))
}

/// It is the cell's value, which a spreadsheet may show rounded. An empty cell is no count of zero.
fn quantity(cells: &mut Cells<'_>) -> Option<Quantity> {
    let value = cells.value("quantity")?.trim();
    match value.parse::<Quantity>() {
        Ok(quantity) if quantity >= Quantity::ZERO => return Some(quantity),
        Ok(_) => cells.refuse(&["quantity"], phrase!("sheet-quantity-negative")),
        Err(_) if value.is_empty() => cells.refuse_row(phrase!("sheet-quantity-empty"), ""),
        Err(why) => cells.refuse_row(phrase!("sheet-quantity-unreadable"), why),
    }
    None
}

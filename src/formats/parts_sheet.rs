//! The parts catalogue, as a sheet.

use std::collections::HashMap;
use std::path::Path;

use super::table::{Field, Layout, Rows, Table, TableError, ungrouped};
use crate::language::phrase;
use crate::work::CataloguePart;

pub(super) const SKU: Field = Field::required(
    "sku",
    "sku part_number part_no part_id part_code item_number item_no item_code item_id \
         product_code stock_code article_number internal_reference code reference number id",
);

const FIELDS: &[Field] = &[
    SKU,
    Field::required(
        "name",
        "name part_name item_name product_name description title part item product",
    ),
    Field::optional("barcode", "barcode ean ean_13 upc gtin"),
    Field::optional("unit", "unit uom unit_of_measure base_unit"),
];

/// Reads a parts catalogue.
pub fn read_parts(path: &Path, layout: &Layout) -> Result<Rows<CataloguePart>, TableError> {
    let mut lines = HashMap::new();
    Ok(Table::open(path, FIELDS, layout)?.read(|cells| {
        cells.refuse_if_struck_out();
        let sku = cells.code("sku");
        let name = cells.name("name");
        match sku.as_deref() {
            Some("") => cells.refuse_row(phrase!("sheet-sku-empty"), ""),
            Some(sku) => {
                let first = *lines.entry(sku.to_owned()).or_insert(cells.line());
                if first != cells.line() {
                    let detail = phrase!("sheet-sku-also-on", sku, line = first);
                    cells.refuse_row(phrase!("sheet-sku-twice"), detail);
                }
            }
            None => {}
        }
        if name.as_deref() == Some("") {
            cells.refuse_row(phrase!("sheet-name-empty"), "");
        }
        CataloguePart {
            sku: sku.unwrap_or_default(),
            name: name.unwrap_or_default(),
            barcode: cells.code("barcode").map(ungrouped).unwrap_or_default(),
            unit: cells.name("unit").unwrap_or_default(),
        }
    }))
}

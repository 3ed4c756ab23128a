//! A list that lies beside the form, in CSV, GeoJSON or XML, as a header and rows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::columns;
use crate::formats::workbook::{self, FileError, Record, clean};

/// A list whose name has no extension is looked for with each of these, in turn.
const EXTENSIONS: [&str; 3] = [".csv", ".geojson", ".xml"];
/// In GeoJSON and XML, where one row can give a column to all the others.
const MOST_COLUMNS: usize = 1000;

/// Why a list's file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum ListError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("it is not UTF-8 text")]
    Encoding,
    #[error("it is not a GeoJSON FeatureCollection: {0}")]
    GeoJson(#[from] serde_json::Error),
    #[error("it is not XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("it has more than {MOST_COLUMNS} different properties")]
    TooManyColumns,
}

pub(super) struct ListFile {
    pub(super) name: String,
    path: PathBuf,
}

/// What rules call a list: its file's name without the extension.
pub(super) fn list_name(source: &str) -> &str {
    EXTENSIONS.iter().find_map(|extension| source.strip_suffix(extension)).unwrap_or(source)
}

impl ListFile {
    /// Looks in the form's folder and in its `media`, and nowhere else.
    pub(super) fn find(folder: &Path, source: &str) -> Option<Self> {
        if source.contains('/') {
            return None;
        }
        let names = if list_name(source) == source {
            EXTENSIONS.map(|extension| format!("{source}{extension}")).to_vec()
        } else {
            vec![source.to_owned()]
        };
        names.into_iter().find_map(|name| {
            let places = [folder.join(&name), folder.join("media").join(&name)];
            let path = places.into_iter().find(|path| path.is_file())?;
            Some(Self { name, path })
        })
    }

    pub(super) fn is_geojson(&self) -> bool {
        self.name.ends_with(".geojson")
    }

    /// The header, then the rows. In GeoJSON and XML a row's line is its place in the list.
    pub(super) fn read(&self) -> Result<Vec<Record>, ListError> {
        let bytes = workbook::load(&self.path)?;
        if self.name.ends_with(".csv") {
            let sheets = workbook::read(&bytes, &columns::is_known)?;
            let records = sheets.into_iter().next().map(|sheet| sheet.records);
            return Ok(without_titles(records.unwrap_or_default()));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return Err(ListError::Encoding);
        }
        tabulate(if self.is_geojson() { features(&text)? } else { elements(&text)? })
    }
}

/// Drops the lines above a CSV file's header: titles, and Excel's `sep=;`.
fn without_titles(mut records: Vec<Record>) -> Vec<Record> {
    let is_wide = |record: &Record| record.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let is_title = |record: &&Record| !is_wide(record) && !columns::is_known(record.cell(0));
    // In a list of one column, a title cannot be told from the header.
    let titles = if records.iter().filter(|record| is_wide(record)).count() > 1 {
        records.iter().take_while(is_title).count()
    } else {
        usize::from(records.first().is_some_and(|first| first.cell(0).starts_with("sep=")))
    };
    records.split_off(titles)
}

/// One row's cells, each with its column's name.
type Properties = Vec<(String, String)>;

fn tabulate(rows: Vec<Properties>) -> Result<Vec<Record>, ListError> {
    let mut header = Vec::new();
    let mut columns = HashMap::new();
    let mut records = Vec::new();
    for (line, properties) in (1..).zip(rows) {
        let mut cells = Vec::new();
        for (name, value) in properties {
            let column = *columns.entry(name).or_insert_with_key(|name| {
                header.push(clean(name));
                header.len() - 1
            });
            if column >= MOST_COLUMNS {
                return Err(ListError::TooManyColumns);
            }
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = clean(&value);
        }
        records.push(Record::new(line, cells));
    }
    records.insert(0, Record::new(0, header));
    Ok(records)
}

/// `<root><item><name>…</name>…</item>…</root>`
fn elements(text: &str) -> Result<Vec<Properties>, ListError> {
    let document = roxmltree::Document::parse(text)?;
    let items = document.root_element().children().filter(roxmltree::Node::is_element);
    let properties = |item: roxmltree::Node<'_, '_>| {
        let cells = item.children().filter(roxmltree::Node::is_element);
        cells
            .map(|cell| (cell.tag_name().name().into(), cell.text().unwrap_or("").into()))
            .collect()
    };
    Ok(items.map(properties).collect())
}

#[derive(Deserialize)]
struct FeatureCollection {
    features: Vec<Feature>,
}

#[derive(Deserialize)]
struct Feature {
    id: Option<Value>,
    geometry: Option<Geometry>,
    properties: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
struct Geometry {
    /// One position, or lists of them nested to a depth that follows from the type.
    #[serde(default)]
    coordinates: Value,
}

/// As in ODK Collect, each feature has its properties, its `geometry`, and its own `id` if any.
fn features(text: &str) -> Result<Vec<Properties>, ListError> {
    let collection: FeatureCollection = serde_json::from_str(text)?;
    let properties = |feature: Feature| {
        let own = feature.properties.into_iter().flatten();
        let mut cells: Properties = own.map(|(name, value)| (name, cell_text(value))).collect();
        cells.extend(feature.id.map(|id| ("id".into(), cell_text(id))));
        cells.extend(feature.geometry.map(|it| ("geometry".into(), geometry(&it.coordinates))));
        cells
    };
    Ok(collection.features.into_iter().map(properties).collect())
}

fn cell_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Positions as a geopoint or a geotrace holds them. GeoJSON has the longitude first. Of a polygon
/// only the outline is taken, and of several shapes only the first.
fn geometry(coordinates: &Value) -> String {
    match coordinates.as_array().map_or(&[][..], Vec::as_slice) {
        [Value::Number(longitude), Value::Number(latitude), ..] => {
            format!("{latitude} {longitude} 0 0")
        }
        points @ [first, ..] if first[0].is_number() => {
            points.iter().map(geometry).collect::<Vec<_>>().join("; ")
        }
        [first, ..] => geometry(first),
        [] => String::new(),
    }
}

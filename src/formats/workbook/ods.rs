//! OpenDocument's .ods.
//!
//! Each cell holds the text that was shown beside its value, so no format need be applied.
//! calamine drops that text, the hidden rows and the merged cells, so the XML is read here.

use std::collections::HashSet;
use std::io::BufRead;
use std::iter;
use std::ops::Range;

use calamine::Dimensions;
use jiff::SignedDuration;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use ssfmt::DateSystem;

use super::archive::{Archive, Xml, attribute, is_one_of, number};
use super::cell::{Cell, SECONDS_IN_A_DAY};
use super::error::FileError;
use super::grid::{Grid, Outline};
use super::look::{Look, Unreadable};
use super::sheet::{Sheet, clean};

pub(super) const CONTENT: &str = "content.xml";

/// Bytes of text in one row, in which a few bytes can stand for any number of spaces.
const MOST_ROW_TEXT: usize = 16 << 20;

pub(super) fn read(mut archive: Archive<'_>) -> Result<Vec<Sheet>, FileError> {
    let mut xml = archive.xml(CONTENT)?;
    let mut grid = Grid::default();
    let mut sheets = Vec::new();
    let mut style = String::new();
    let mut hidden_styles = HashSet::new();
    let mut struck_out_styles = HashSet::new();
    let mut date_system = DateSystem::Date1900;
    while let Some(event) = xml.next()? {
        let element = match event {
            Event::Start(element) => element,
            Event::End(end) if end.local_name().into_inner() == "spreadsheet" => return Ok(sheets),
            _ => continue,
        };
        let text = |name| attribute(&element, name).unwrap_or_default().into_owned();
        match element.local_name().into_inner() {
            "style" => style = text("name"),
            "table-properties" if text("display") == "false" => {
                hidden_styles.insert(style.clone());
            }
            "text-properties" if !matches!(&*text("text-line-through-style"), "" | "none") => {
                struck_out_styles.insert(style.clone());
            }
            "null-date" if text("date-value").starts_with("1904") => {
                date_system = DateSystem::Date1904;
            }
            "table" => {
                let name = text("name");
                let hidden = hidden_styles.contains(&text("style-name"));
                let outline = read_table(&mut xml, &mut grid, &struck_out_styles)?;
                sheets.push(Sheet { name, hidden, date_system, records: grid.finish(&outline)? });
            }
            "dde-links" | "tracked-changes" => xml.skip()?,
            _ => {}
        }
    }
    Err(FileError::damaged("it holds no whole spreadsheet"))
}

/// The rows or columns, from `start`, that an attribute of the element counts.
fn span(element: &BytesStart<'_>, name: &str, start: u32) -> Range<u32> {
    start..start.saturating_add(number(element, name).unwrap_or(1).max(1))
}

/// Tells which of a table's cells have a line through them.
struct Strikes<'a> {
    styles: &'a HashSet<String>,
    /// The columns whose style has one, in order. It holds for their cells that name no style.
    columns: Vec<Range<u32>>,
}

impl Strikes<'_> {
    fn has_line(&self, element: &BytesStart<'_>, style_attribute: &str) -> Option<bool> {
        attribute(element, style_attribute).map(|style| self.styles.contains(&*style))
    }

    fn is_struck_out(&self, cell: &BytesStart<'_>, column: u32) -> bool {
        self.has_line(cell, "style-name").unwrap_or_else(|| {
            let next = self.columns.partition_point(|columns| columns.end <= column);
            self.columns.get(next).is_some_and(|columns| columns.contains(&column))
        })
    }
}

fn read_table(
    xml: &mut Xml<impl BufRead>,
    grid: &mut Grid,
    struck_out_styles: &HashSet<String>,
) -> Result<Outline, FileError> {
    let mut outline = Outline::default();
    let mut strikes = Strikes { styles: struck_out_styles, columns: Vec::new() };
    let mut columns = 0..0;
    let mut rows = 0..0;
    while let Some(event) = xml.next()? {
        match event {
            Event::Start(element) => match element.local_name().into_inner() {
                "table-column" => {
                    columns = span(&element, "number-columns-repeated", columns.end);
                    if strikes.has_line(&element, "default-cell-style-name") == Some(true) {
                        strikes.columns.push(columns.clone());
                    }
                }
                "table-row" => {
                    rows = span(&element, "number-rows-repeated", rows.end);
                    if is_one_of(&element, "visibility", &["collapse", "filter"]) {
                        outline.hidden_rows.push(rows.clone());
                    }
                    let cells = read_row(xml, rows.start, &strikes, &mut outline)?;
                    grid.repeat(rows.clone(), &cells)?;
                }
                "shapes" => xml.skip()?,
                _ => {}
            },
            Event::End(end) if end.local_name().into_inner() == "table" => break,
            _ => {}
        }
    }
    Ok(outline)
}

/// The cells of a row that hold something, each with the columns that it is repeated in.
fn read_row(
    xml: &mut Xml<impl BufRead>,
    row: u32,
    strikes: &Strikes<'_>,
    outline: &mut Outline,
) -> Result<Vec<(Range<u32>, Cell)>, FileError> {
    let mut cells = Vec::new();
    let mut columns = 0..0;
    let mut room = MOST_ROW_TEXT;
    while let Some(event) = xml.next()? {
        let element = match event {
            Event::Start(element) => element,
            Event::End(_) => break,
            _ => continue,
        };
        columns = span(&element, "number-columns-repeated", columns.end);
        let last_row = span(&element, "number-rows-spanned", row).end - 1;
        let last_column = span(&element, "number-columns-spanned", columns.start).end - 1;
        if last_row > row || last_column > columns.start {
            let start = (row, columns.start);
            outline.merged.push(Dimensions { start, end: (last_row, last_column) });
        }
        let stored = Stored::of(&element);
        let is_struck_out = strikes.is_struck_out(&element, columns.start);
        let shown = read_text(xml, room)?;
        room = room.saturating_sub(shown.as_ref().map_or(0, String::len));
        let cell = stored.into_cell(shown.as_deref().map(clean));
        if !cell.value.is_empty() {
            cells.push((columns.clone(), Cell { is_struck_out, ..cell }));
        }
    }
    Ok(cells)
}

/// Reads to the end of a cell, and gives its paragraphs if it has any.
fn read_text(xml: &mut Xml<impl BufRead>, room: usize) -> Result<Option<String>, FileError> {
    let mut text = None::<String>;
    let mut depth = 0_usize;
    while let Some(event) = xml.next()? {
        match (event, &mut text) {
            (Event::End(_), _) if depth == 0 => break,
            (Event::End(_), _) => depth -= 1,
            (Event::Start(element), text) => {
                match (element.local_name().into_inner(), text) {
                    ("p" | "h", text @ None) => *text = Some(String::new()),
                    ("p" | "h" | "line-break", Some(text)) => text.push('\n'),
                    ("tab", Some(text)) => text.push('\t'),
                    ("s", Some(text)) => {
                        let spaces = number(&element, "c").unwrap_or(1_usize);
                        text.extend(iter::repeat_n(' ', spaces.min(room + 1)));
                    }
                    // A comment or a drawing, whose text is not the cell's.
                    _ if depth == 0 => {
                        xml.skip()?;
                        continue;
                    }
                    _ => {}
                }
                depth += 1;
            }
            (Event::Text(piece), Some(text)) if depth > 0 => text.push_str(&piece),
            (Event::CData(piece), Some(text)) => text.push_str(&piece),
            (Event::GeneralRef(reference), Some(text)) => {
                text.extend(reference.resolve_char_ref().map_err(FileError::damaged)?);
                text.extend(resolve_xml_entity(&reference));
            }
            _ => {}
        }
        if text.as_ref().is_some_and(|text| text.len() > room) {
            return Err(FileError::UnpacksTooLarge);
        }
    }
    Ok(text)
}

/// A cell's value, as its attributes give it.
enum Stored {
    Number(f64),
    /// In ISO 8601, with or without a time.
    Date(String),
    Time(SignedDuration),
    Boolean(bool),
    Text(Option<String>),
    FormulaOnly,
}

impl Stored {
    fn of(cell: &BytesStart<'_>) -> Self {
        let text = |name| attribute(cell, name).map(String::from);
        let typed = match attribute(cell, "value-type").as_deref() {
            Some("float" | "percentage" | "currency") => number(cell, "value").map(Self::Number),
            Some("date") => text("date-value").map(Self::Date),
            Some("time") => number(cell, "time-value").map(Self::Time),
            Some("boolean") => number(cell, "boolean-value").map(Self::Boolean),
            Some(_) => text("string-value").map(|value| Self::Text(Some(value))),
            None => None,
        };
        typed.unwrap_or_else(|| match attribute(cell, "formula") {
            Some(_) => Self::FormulaOnly,
            None => Self::Text(None),
        })
    }

    fn into_cell(self, shown: Option<String>) -> Cell {
        // A column that is too narrow for its number shows ###.
        let look = |shown: Option<String>| {
            shown.map(|shown| match shown.as_str() {
                "###" => Look::Unreadable(Unreadable::UnknownFormat),
                _ => Look::Shown(shown),
            })
        };
        match self {
            Self::Number(number) => Cell::number(number, look(shown)),
            Self::Date(iso) => {
                Cell::new(iso.trim_end_matches("T00:00:00").replace('T', " "), look(shown))
            }
            Self::Time(time) => {
                let days = time.as_secs_f64() / SECONDS_IN_A_DAY as f64;
                Cell::serial(days, DateSystem::Date1900, look(shown))
            }
            Self::Boolean(value) => Cell::boolean(value),
            Self::FormulaOnly if shown.is_none() => Cell::uncalculated(),
            Self::FormulaOnly => Cell::new(shown.unwrap_or_default(), None),
            Self::Text(value) => {
                Cell::new(shown.or(value.as_deref().map(clean)).unwrap_or_default(), None)
            }
        }
    }
}

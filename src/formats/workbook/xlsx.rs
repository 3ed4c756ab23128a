//! Excel's .xlsx.
//!
//! calamine gives the values and their formats. It does not say which rows are hidden or which
//! formulas lack a result, so another thread looks through each sheet for those.

use std::collections::HashMap;
use std::io::{BufRead, Cursor};
use std::{panic, thread};

use calamine::{Dimensions, Reader, SheetType, SheetVisible, Style, Xlsx};
use quick_xml::events::{BytesStart, Event};
use ssfmt::FormatOptions;

use super::archive::{Archive, Xml, attribute, is_one_of, number};
use super::cell::Cell;
use super::error::FileError;
use super::format::{Format, format_options};
use super::grid::{Grid, Outline, Position};
use super::sheet::Sheet;
use crate::language::phrase;

const TRUE: &[&str] = &["1", "true"];

pub(super) fn read(bytes: &[u8], mut archive: Archive<'_>) -> Result<Vec<Sheet>, FileError> {
    let contents = Contents::read(&mut archive)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(FileError::damaged)?;
    let options = format_options(book.has_1904_epoch());
    let mut grid = Grid::default();
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let path = contents.paths.get(&about.name);
        let path = path.ok_or_else(|| FileError::damaged(format!("no sheet {}", about.name)))?;
        let scan = thread::scope(|scope| {
            let scanning = scope.spawn(|| Scan::of(archive.xml(path)?, &contents));
            read_cells(&mut book, &about.name, &options, &mut grid)?;
            scanning.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })?;
        for position in scan.uncalculated {
            grid.put(position, Cell::uncalculated())?;
        }
        sheets.push(Sheet {
            name: about.name,
            hidden: about.visible != SheetVisible::Visible,
            date_system: options.date_system,
            records: grid.finish(&scan.outline)?,
        });
    }
    Ok(sheets)
}

/// Cell by cell: one stray cell far away must not cost the rectangle up to it.
fn read_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    options: &FormatOptions,
    grid: &mut Grid,
) -> Result<(), FileError> {
    let format_of = |style: &Style| match &style.number_format {
        Some(format) => Format::new(format.format_id.unwrap_or(0), Some(&format.format_code)),
        None => Format::General,
    };
    let mut cells = book.worksheet_cells_reader(sheet).map_err(FileError::damaged)?;
    let formats: Vec<Format> = cells.styles().iter().map(format_of).collect();
    let has_line = |style: &Style| style.font.as_ref().is_some_and(|font| font.strikethrough);
    let struck_out: Vec<bool> = cells.styles().iter().map(has_line).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(FileError::damaged)? {
        let format = formats.get(style).unwrap_or(&Format::General);
        let is_struck_out = struck_out.get(style) == Some(&true);
        let read = Cell { is_struck_out, ..Cell::of_excel(cell.get_value(), format, options) };
        grid.put(cell.get_position(), read)?;
    }
    Ok(())
}

/// What the workbook's main file says.
#[derive(Default)]
struct Contents {
    /// Where each sheet is in the archive, by its name.
    paths: HashMap<String, String>,
    /// A program that cannot calculate writes 0 for each formula, and asks for a recalculation.
    has_stand_in_results: bool,
}

impl Contents {
    fn read(archive: &mut Archive<'_>) -> Result<Self, FileError> {
        let other = || FileError::OtherFormat(phrase!("sheet-other-archive"));
        let roots = relationships(archive, "", "").map_err(|_| other())?;
        let main = roots.iter().find(|it| it.kind.ends_with("/officeDocument"));
        let main = main.filter(|it| it.path.ends_with(".xml")).ok_or_else(other)?;
        let (folder, file) = main.path.split_at(main.path.rfind('/').map_or(0, |at| at + 1));
        let related = relationships(archive, folder, file)?;

        let mut contents = Self::default();
        let mut xml = archive.xml(&main.path)?;
        while let Some(event) = xml.next()? {
            let Event::Start(element) = event else { continue };
            match element.local_name().into_inner() {
                "sheet" => {
                    let id = attribute(&element, "id").unwrap_or_default();
                    let name = attribute(&element, "name").unwrap_or_default();
                    if let Some(found) = related.iter().find(|it| it.id == id) {
                        contents.paths.insert(name.into(), found.path.clone());
                    }
                }
                "calcPr" => {
                    contents.has_stand_in_results = is_one_of(&element, "fullCalcOnLoad", TRUE);
                }
                _ => {}
            }
        }
        if contents.paths.is_empty() { Err(other()) } else { Ok(contents) }
    }
}

struct Relationship {
    id: String,
    kind: String,
    /// From the root of the archive.
    path: String,
}

/// The files to which one file of the archive refers. `folder` is empty or ends with a slash.
fn relationships(
    archive: &mut Archive<'_>,
    folder: &str,
    file: &str,
) -> Result<Vec<Relationship>, FileError> {
    let mut xml = archive.xml(&format!("{folder}_rels/{file}.rels"))?;
    let mut found = Vec::new();
    while let Some(event) = xml.next()? {
        let Event::Start(element) = event else { continue };
        let text = |name| attribute(&element, name).unwrap_or_default().into_owned();
        let target = text("Target").replace('\\', "/");
        let path = match target.strip_prefix('/').or(target.strip_prefix("../")) {
            Some(from_root) => from_root.to_owned(),
            None => format!("{folder}{}", target.trim_start_matches("./")),
        };
        found.push(Relationship { id: text("Id"), kind: text("Type"), path });
    }
    Ok(found)
}

/// What calamine does not tell of a sheet.
#[derive(Default)]
struct Scan {
    outline: Outline,
    uncalculated: Vec<Position>,
}

impl Scan {
    fn of(mut xml: Xml<impl BufRead>, contents: &Contents) -> Result<Self, FileError> {
        let mut scan = Self::default();
        // A row or cell that does not give its place follows the one before.
        let mut row = 0_u32;
        let mut next_row = 0;
        let mut cells_in_row = 0_u32;
        // Few cells hold a formula, so a cell's attributes are parsed only once one is found.
        let mut cell_tag = String::new();
        while let Some(event) = xml.next()? {
            let Event::Start(element) = event else { continue };
            match element.local_name().into_inner() {
                "row" => {
                    row = number(&element, "r").map_or(next_row, |r: u32| r.saturating_sub(1));
                    next_row = row.saturating_add(1);
                    cells_in_row = 0;
                    if is_one_of(&element, "hidden", TRUE) || number(&element, "ht") == Some(0.0) {
                        scan.outline.hidden_rows.push(row..next_row);
                    }
                }
                "c" => {
                    cells_in_row = cells_in_row.saturating_add(1);
                    cell_tag.clear();
                    cell_tag.push_str(element.attributes_raw());
                }
                "f" => {
                    let cell = BytesStart::from_content(cell_tag.as_str(), 0);
                    let place = attribute(&cell, "r").and_then(|name| position(&name));
                    let place = place.unwrap_or((row, cells_in_row.saturating_sub(1)));
                    let is_text = is_one_of(&cell, "t", &["str", "inlineStr"]);
                    let is_missing = match result(&mut xml)?.as_deref() {
                        None => true,
                        Some("") => !is_text,
                        Some("0") => contents.has_stand_in_results,
                        Some(_) => false,
                    };
                    scan.uncalculated.extend(is_missing.then_some(place));
                }
                "mergeCell" => {
                    scan.outline
                        .merged
                        .extend(attribute(&element, "ref").and_then(|it| block(&it)));
                }
                // Formulas in here are those of conditional formats and validations.
                "extLst" => xml.skip()?,
                _ => {}
            }
        }
        Ok(scan)
    }
}

/// Reads on from the start of a formula to the end of its cell, and gives the start of its result.
fn result(xml: &mut Xml<impl BufRead>) -> Result<Option<String>, FileError> {
    xml.skip()?;
    let mut result = None::<String>;
    while let Some(event) = xml.next()? {
        match (event, &mut result) {
            (Event::Start(_), None) => result = Some(String::new()),
            (Event::Text(text), Some(result)) => result.extend(text.trim().chars().take(2)),
            (Event::End(end), _) if end.local_name().into_inner() == "c" => break,
            _ => {}
        }
    }
    Ok(result)
}

/// Reads a block's name, such as `B2:D7`.
fn block(name: &str) -> Option<Dimensions> {
    let (start, end) = name.split_once(':')?;
    Some(Dimensions { start: position(start)?, end: position(end)? })
}

/// Reads a cell's name, such as `AB7`.
fn position(name: &str) -> Option<Position> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let column = letters.chars().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(letter.to_digit(36)? - 9)
    })?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

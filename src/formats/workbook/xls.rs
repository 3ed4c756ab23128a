//! Excel's older .xls.
//!
//! calamine gives the values and the merged cells. Styles and hidden rows are taken from
//! the file's records, which Microsoft's [MS-XLS] describes.
//!
//! [MS-XLS]: https://learn.microsoft.com/en-us/openspecs/office_file_formats/ms-xls/

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::iter;
use std::ops::Range;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};

use super::cell::Cell;
use super::error::FileError;
use super::format::{Format, format_options};
use super::grid::{Grid, Outline, Position};
use super::sheet::Sheet;

/// calamine holds the whole rectangle around each sheet's cells.
const MOST_AREA: usize = 6_000_000;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000A;
const FONT: u16 = 0x0031;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const XF: u16 = 0x00E0;
const LABEL_SST: u16 = 0x00FD;
const RECALC_ID: u16 = 0x01C1;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const BOF: u16 = 0x0809;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, FileError> {
    let mut limits = XlsOptions::default();
    limits.max_cells = MOST_AREA;
    let mut book =
        Xls::new_with_options(Cursor::new(bytes), limits).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => FileError::TooSparse,
            error => FileError::damaged(error),
        })?;
    let options = format_options(book.has_1904_epoch());
    let stream = stream(bytes).map_err(FileError::damaged)?;
    let globals = Globals::read(&stream);

    let mut grid = Grid::default();
    let mut sheets = Vec::new();
    for (about, start) in book.sheets_metadata().to_vec().into_iter().zip(&globals.sheet_starts) {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let scan = Scan::of(stream.get(*start..).unwrap_or_default());
        let range = book.worksheet_range(&about.name).map_err(FileError::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let style = scan.styles.get(&position).and_then(|style| globals.styles.get(*style));
            let format = style.map_or(&Format::General, |style| &style.format);
            let is_struck_out = style.is_some_and(|style| style.is_struck_out);
            let cell = Cell::of_excel(&borrowed(data), format, &options);
            grid.put(position, Cell { is_struck_out, ..cell })?;
        }
        // A program that cannot calculate writes the same stand-in for every formula's result.
        if !globals.names_its_calculator && !scan.has_results {
            scan.formulas.iter().try_for_each(|at| grid.put(*at, Cell::uncalculated()))?;
        }
        let merged = book.merge_cells_by_sheet_name(&about.name).map_err(FileError::damaged)?;
        sheets.push(Sheet {
            name: about.name,
            hidden: about.visible != SheetVisible::Visible,
            date_system: options.date_system,
            records: grid.finish(&Outline { hidden_rows: scan.hidden_rows, merged })?,
        });
    }
    Ok(sheets)
}

fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Empty => DataRef::Empty,
        Data::Int(whole) => DataRef::Int(*whole),
        Data::Float(float) => DataRef::Float(*float),
        Data::Bool(value) => DataRef::Bool(*value),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
    }
}

fn stream(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)?.read_to_end(&mut stream)?;
    Ok(stream)
}

/// The little-endian 16-bit number at an offset.
fn word(data: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*data.get(offset..)?.first_chunk()?))
}

/// Each record's type and data, up to the end of the sheet or of the workbook's own records.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    // A chart lies within its sheet, and has a beginning and an end of its own.
    let mut depth = 0_usize;
    iter::from_fn(move || {
        loop {
            let kind = word(stream, 0)?;
            let (data, rest) = stream.get(4..)?.split_at_checked(word(stream, 2)?.into())?;
            stream = rest;
            match kind {
                BOF => depth += 1,
                EOF if depth <= 1 => return None,
                EOF => depth -= 1,
                _ => {}
            }
            if depth == 1 {
                return Some((kind, data));
            }
        }
    })
}

struct Style {
    format: Format,
    is_struck_out: bool,
}

/// What the workbook's own records say.
struct Globals {
    /// A cell names its style by its place here.
    styles: Vec<Style>,
    /// Where each sheet's records begin.
    sheet_starts: Vec<usize>,
    /// Excel and LibreOffice record which engine last calculated the workbook.
    names_its_calculator: bool,
}

impl Globals {
    fn read(stream: &[u8]) -> Self {
        const EXCEL_97: u16 = 0x0600;
        const STRUCK_OUT: u16 = 0x08;
        let mut version = EXCEL_97;
        let mut codes = HashMap::new();
        let mut font_flags = Vec::new();
        let mut fonts_and_formats = Vec::new();
        let mut sheet_starts = Vec::new();
        let mut names_its_calculator = false;
        for (kind, data) in records(stream) {
            match kind {
                BOF => version = word(data, 0).unwrap_or(version),
                FORMAT if version == EXCEL_97 => codes.extend(word(data, 0).zip(format_code(data))),
                FORMAT => codes.extend(word(data, 0).zip(data.get(3..).map(latin_1))),
                RECALC_ID => names_its_calculator = true,
                FONT => font_flags.push(word(data, 2).unwrap_or(0)),
                XF => fonts_and_formats.push([0, 2].map(|at| word(data, at).unwrap_or(0))),
                BOUND_SHEET => {
                    let start = data.first_chunk().map_or(0, |it| u32::from_le_bytes(*it));
                    sheet_starts.push(start as usize);
                }
                _ => {}
            }
        }
        let style = |[font, format]: [u16; 2]| {
            // The fonts' numbers skip 4.
            let flags = font_flags.get(usize::from(font - u16::from(font > 4)));
            Style {
                format: Format::new(format.into(), codes.get(&format).map(String::as_str)),
                is_struck_out: flags.is_some_and(|flags| flags & STRUCK_OUT != 0),
            }
        };
        Self {
            styles: fonts_and_formats.into_iter().map(style).collect(),
            sheet_starts,
            names_its_calculator,
        }
    }
}

/// After the format's id come a length, a flag for two-byte characters, and the characters.
fn format_code(data: &[u8]) -> Option<String> {
    let length = usize::from(word(data, 2)?);
    let (flags, characters) = data.get(4..)?.split_first()?;
    if flags & 1 == 0 {
        return characters.get(..length).map(latin_1);
    }
    Some(encoding_rs::UTF_16LE.decode(characters.get(..2 * length)?).0.into())
}

fn latin_1(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into()
}

/// What calamine does not tell of a sheet.
#[derive(Default)]
struct Scan {
    styles: HashMap<Position, usize>,
    hidden_rows: Vec<Range<u32>>,
    formulas: Vec<Position>,
    /// Whether any formula gives more than zero or empty text.
    has_results: bool,
}

impl Scan {
    fn of(stream: &[u8]) -> Self {
        const ZERO_HEIGHT: u16 = 0x20;
        const ZERO: &[u8] = &[0; 8];
        const EMPTY_TEXT: &[u8] = &[3, 0, 0, 0, 0, 0, 0xFF, 0xFF];
        let mut scan = Self::default();
        for (kind, data) in records(stream) {
            let Some(row) = word(data, 0).map(u32::from) else { continue };
            let Some(first_column) = word(data, 2).map(u32::from) else { continue };
            let cells = match kind {
                FORMULA | LABEL | LABEL_SST | NUMBER | RK => 1,
                // Six bytes for each cell, and six for the row and the first and last column.
                MUL_RK => (data.len() / 6).saturating_sub(1),
                _ => 0,
            };
            let styles = (0..cells).filter_map(|index| word(data, 4 + 6 * index));
            for (column, style) in (first_column..).zip(styles) {
                scan.styles.insert((row, column), style.into());
            }
            if kind == FORMULA {
                scan.formulas.push((row, first_column));
                scan.has_results |= !matches!(data.get(6..14), Some(ZERO | EMPTY_TEXT));
            }
            if kind == ROW && word(data, 12).is_some_and(|flags| flags & ZERO_HEIGHT != 0) {
                scan.hidden_rows.push(row..row + 1);
            }
        }
        scan
    }
}

//! CSV and its kin. The separator is the one that makes a header of known column names.

use encoding_rs::Encoding;

use super::error::{FileError, MOST_CELLS};
use super::sheet::{HEADER_ROWS, Known, Record, Sheet, clean};
use crate::language::phrase;

pub(super) fn read(
    bytes: &[u8],
    known: Known<'_>,
    encoding: &'static Encoding,
) -> Result<Sheet, FileError> {
    let (text, encoding, malformed) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(FileError::Encoding { line: line_of(&text, at), encoding: encoding.name() });
    }
    if is_markup(&text) {
        return Err(FileError::OtherFormat(phrase!("sheet-web-page")));
    }
    let fit = |separator: &u8| {
        let early = records(&text, *separator).take(HEADER_ROWS);
        early.map(|it| (it.cells.iter().filter(|cell| known(cell)).count(), it.cells.len())).max()
    };
    let separator = match text.as_bytes() {
        // Excel's way of naming the separator.
        [b's', b'e', b'p', b'=', named, b'\n', ..] => *named,
        // The last of equals wins.
        _ => b"|\t;,".iter().copied().max_by_key(fit).unwrap_or(b','),
    };
    let text = tidy_quotes(&text, separator.into())?;
    let mut sheet = Sheet::default();
    let mut cells = 0;
    for record in records(&text, separator) {
        cells += record.cells.len();
        if cells > MOST_CELLS {
            return Err(FileError::TooLarge);
        }
        sheet.records.push(record);
    }
    Ok(sheet)
}

/// Many programs export a web page and call it .xls.
fn is_markup(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(9).flat_map(char::to_lowercase).collect();
    ["<?xml", "<!doctype", "<html", "<table", "<meta"].iter().any(|tag| start.starts_with(tag))
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(|record| {
        let start = record.position()?;
        let blank_lines = text.bytes().skip(start.byte() as usize).take_while(|&it| it == b'\n');
        let line = start.line() + blank_lines.count() as u64;
        Some(Record::new(line, record.iter().map(clean).collect()))
            .filter(|it| !it.cells.is_empty())
    })
}

/// Drops the spaces before a quoted field, and finds a quotation that would swallow later rows.
/// The `csv` crate lets both pass without a word.
fn tidy_quotes(text: &str, separator: char) -> Result<String, FileError> {
    let mut tidy = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, mut inside)) = rest.split_once('"') {
        let unpadded = before.trim_end_matches(' ');
        let opens =
            unpadded.ends_with([separator, '\n']) || (tidy.is_empty() && unpadded.is_empty());
        tidy += if opens { unpadded } else { before };
        tidy.push('"');
        rest = inside;
        if !opens {
            continue;
        }
        let open = || FileError::OpenQuote(line_of(text, text.len() - rest.len()));
        loop {
            inside = inside.split_once('"').ok_or_else(open)?.1;
            let Some(after_pair) = inside.strip_prefix('"') else { break };
            inside = after_pair;
        }
        let field = &rest[..rest.len() - inside.len()];
        let next = inside.trim_start_matches(' ').chars().next();
        if field.contains('\n') && next.is_some_and(|c| c != separator && c != '\n') {
            return Err(open());
        }
        tidy += field;
        rest = inside;
    }
    Ok(tidy + rest)
}

fn line_of(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

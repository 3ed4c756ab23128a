//! Printing. Other people's text is made harmless here, so no command has to remember to.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::Result;
use jiff::tz::TimeZone;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::common::Time;
use crate::common::text::{harmless, is_harmful};

/// A message for the person, on standard error.
pub(super) fn say(message: impl Display) {
    let mut stderr = io::stderr().lock();
    for line in message.to_string().lines() {
        // A failure to write to standard error cannot be reported anywhere.
        let _ = writeln!(stderr, "{}", harmless(line));
    }
}

/// Whether a person is there to answer a question.
pub(super) fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Asks a question on standard error. Any answer but yes is no.
pub(super) fn ask(question: &str) -> Result<bool> {
    let answer = ask_for_line(&format!("{question} [y/N]"))?;
    Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
}

/// Asks a question on standard error, and gives the answer.
pub(super) fn ask_for_line(question: &str) -> Result<String> {
    write!(io::stderr(), "{question} ")?;
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        writeln!(io::stderr())?;
    }
    Ok(answer.trim().into())
}

/// A one-line result, on standard output.
pub(super) fn line(result: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", harmless(&result.to_string()))?)
}

/// JSON in which every character that could disturb a terminal is escaped.
pub(super) fn json(value: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, value, "")?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A JSON array that is printed as its elements come, so that a long one is never held.
pub(super) struct JsonArray {
    out: BufWriter<StdoutLock<'static>>,
    is_empty: bool,
}

impl JsonArray {
    pub(super) fn new() -> Self {
        Self { out: BufWriter::new(io::stdout().lock()), is_empty: true }
    }

    pub(super) fn push(&mut self, element: &impl Serialize) -> Result<()> {
        writeln!(self.out, "{}", if self.is_empty { "[" } else { "," })?;
        self.is_empty = false;
        write_json(&mut self.out, element, "  ")
    }

    pub(super) fn finish(mut self) -> Result<()> {
        writeln!(self.out, "{}", if self.is_empty { "[]" } else { "\n]" })?;
        Ok(self.out.flush()?)
    }
}

/// Each line follows `indent`. The last has no line break.
fn write_json(out: &mut impl Write, value: &impl Serialize, indent: &str) -> Result<()> {
    for (index, line) in serde_json::to_string_pretty(value)?.lines().enumerate() {
        write!(out, "{}{indent}", if index == 0 { "" } else { "\n" })?;
        if harmless(line) == line {
            write!(out, "{line}")?;
            continue;
        }
        for c in line.chars() {
            match c {
                c if is_harmful(c) => write!(out, "\\u{:04x}", u32::from(c))?,
                c => write!(out, "{c}")?,
            }
        }
    }
    Ok(())
}

/// Aligned columns under a header.
pub(super) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<()> {
    let mut table = Table::new(header);
    rows.into_iter().try_for_each(|row| table.push(row))?;
    table.finish()
}

/// A table that is printed a block of rows at a time, so that a long one is never held.
///
/// A column may grow wider from one block to the next.
pub(super) struct Table<const N: usize> {
    out: BufWriter<StdoutLock<'static>>,
    widths: [usize; N],
    block: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    const BLOCK_ROWS: usize = 5_000;

    pub(super) fn new(header: [&str; N]) -> Self {
        let block = vec![header.map(String::from)];
        Self { out: BufWriter::new(io::stdout().lock()), widths: [0; N], block }
    }

    pub(super) fn push(&mut self, row: [String; N]) -> Result<()> {
        self.block.push(row.map(|cell| harmless(&cell).into_owned()));
        if self.block.len() == Self::BLOCK_ROWS {
            self.print_block()?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.print_block()?;
        Ok(self.out.flush()?)
    }

    fn print_block(&mut self) -> Result<()> {
        for row in &self.block {
            for (cell, width) in row.iter().zip(&mut self.widths) {
                *width = cell.width().max(*width);
            }
        }
        for row in self.block.drain(..) {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(self.widths) {
                line.push_str(cell);
                line.extend(std::iter::repeat_n(' ', width - cell.width() + 2));
            }
            writeln!(self.out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// To the minute, in this machine's time zone.
pub(super) fn local(time: Time) -> String {
    time.in_figures(&TimeZone::system())
}

/// A JSON array that is made an element at a time, so that a long list is never held twice.
pub(super) struct Each<'a, T>(pub(super) &'a [T], pub(super) fn(&T) -> serde_json::Value);

impl<T> Serialize for Each<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

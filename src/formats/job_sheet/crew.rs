//! The technicians that a row names: nobody yet, one, or a crew.
//!
//! "Ruiz, Ana" is one person and "amara, ben" is two. Names that are known decide it where they
//! can, and a cell that could be either is asked about.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::conventions::{Commas, Conventions};
use super::words::is_blank;
use crate::common::limits::LINE_CHARS;
use crate::common::text::{pattern, tidy};
use crate::formats::table::{Cells, Table, key};
use crate::language::phrase;

const FIELDS: [&str; 3] = ["technician", "technician_2", "technician_3"];

/// These always stand between two people.
const SEPARATORS: [char; 4] = [';', '؛', '|', '\n'];
const COMMAS: [char; 3] = [',', '،', '、'];
/// These stand between two people, or within the name of a firm or a team.
static CONJUNCTION: LazyLock<Regex> = LazyLock::new(|| pattern("(?i) w/|[&+/]| and | with | و "));

pub(super) struct Crews {
    commas: Option<Commas>,
    /// In lower case: the server's technicians, and whoever the sheet names beyond doubt.
    known: HashSet<String>,
}

impl Crews {
    pub(super) fn new(table: &Table, conventions: &Conventions) -> Self {
        let mut known: HashSet<_> = conventions.technicians.iter().map(|it| lower(it)).collect();
        for cell in table.distinct(&FIELDS) {
            let is_list = cell.contains(SEPARATORS);
            let is_one = |name: &&str| match name.matches(COMMAS).count() {
                0 => true,
                // In "Ruiz, Ana; Okafor, Ben" the semicolon shows what the commas are for.
                1 => is_list && cell.split(SEPARATORS).all(|it| it.contains(COMMAS)),
                _ => false,
            };
            let names = cell.split(SEPARATORS).filter(|name| !CONJUNCTION.is_match(name));
            known.extend(names.filter(is_one).map(lower));
        }
        Self { commas: conventions.commas, known }
    }

    pub(super) fn read(&self, cells: &mut Cells<'_>) -> Option<Vec<String>> {
        let mut crew = None::<Vec<String>>;
        for field in FIELDS {
            let Some(text) = cells.text(field, LINE_CHARS) else { continue };
            // A staff number may have been taken for a number.
            let is_number = text.parse::<f64>().is_ok();
            let text = if is_number { cells.code(field)? } else { text.nfkc().collect() };
            if self.counts_helpers(&text) {
                cells.refuse(&[field], phrase!("sheet-crew-counted"));
                continue;
            }
            let Some(names) = self.names(&text) else {
                cells.refuse(&[field], phrase!("sheet-one-or-two"));
                continue;
            };
            let crew = crew.get_or_insert_default();
            for name in names {
                if !crew.iter().any(|other| lower(other) == lower(&name)) {
                    crew.push(name);
                }
            }
        }
        crew
    }

    /// Whether a cell is like "amara + 1", which would otherwise make a technician of that name.
    fn counts_helpers(&self, cell: &str) -> bool {
        let is_count = |text: &str| matches!(text.trim().as_bytes(), [b'1'..=b'9']);
        let has_count = |(name, count): (&str, &str)| {
            name.contains(char::is_alphabetic) && is_count(count) && !self.is_known(count)
        };
        cell.rsplit_once('+').is_some_and(has_count) && !self.is_known(cell)
    }

    /// The people in a cell, or `None` if it is not clear how many there are.
    fn names(&self, cell: &str) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for entry in cell.split(SEPARATORS).map(tidy).filter(|entry| !is_blank(entry)) {
            let groups = self.split_at_conjunctions(&entry);
            // Compare "Ruiz, Ana & Okafor, Ben" with "Ana, Ben & Carl".
            let all_have_commas = groups.iter().all(|group| group.contains(COMMAS));
            let hint = if all_have_commas { Commas::Name } else { Commas::Crew };
            let hint = Some(hint).filter(|_| groups.len() > 1);
            for group in groups {
                names.extend(self.split_at_commas(group, hint)?.into_iter().map(String::from));
            }
        }
        Some(names)
    }

    fn split_at_conjunctions<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let parts = people(CONJUNCTION.split(text));
        // "A/C team" and "Hill & Sons" are not two people.
        let is_fragment = |part: &&str| part.len() == 1 || is_suffix(part);
        let is_one = self.is_known(text) || parts.iter().any(is_fragment);
        if is_one && !self.are_known(&parts) { vec![text] } else { parts }
    }

    fn split_at_commas<'a>(&self, text: &'a str, hint: Option<Commas>) -> Option<Vec<&'a str>> {
        let parts = people(text.split(COMMAS));
        if parts.len() < 2 {
            return Some(parts);
        }
        match self.commas.or_else(|| self.meaning_of_commas(text, &parts)).or(hint)? {
            Commas::Crew => Some(parts),
            Commas::Name => Some(vec![text]),
        }
    }

    fn meaning_of_commas(&self, whole: &str, parts: &[&str]) -> Option<Commas> {
        if self.are_known(parts) {
            return Some(Commas::Crew);
        }
        if self.is_known(whole) || parts.iter().any(|part| is_suffix(part)) {
            return Some(Commas::Name);
        }
        let are_logins = parts.iter().all(|part| part.starts_with(char::is_lowercase));
        let are_full_names = parts.iter().all(|part| part.contains(' '));
        let has_known = parts.iter().any(|part| self.is_known(part));
        (parts.len() > 2 || are_logins || are_full_names || has_known).then_some(Commas::Crew)
    }

    fn is_known(&self, name: &str) -> bool {
        self.known.contains(&lower(name))
    }

    fn are_known(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.is_known(name))
    }
}

fn people<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    parts.map(str::trim).filter(|part| !is_blank(part)).collect()
}

fn lower(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// Whether a word only ends the name of a person or a firm.
fn is_suffix(word: &str) -> bool {
    ["jr", "sr", "ii", "iii", "son", "sons", "co", "inc", "ltd", "llc"].contains(&&*key(word))
}

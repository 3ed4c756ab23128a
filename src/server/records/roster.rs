//! The technicians by every name that they have had, held in memory for the length of one action.

use std::collections::{BTreeSet, HashMap};

use rusqlite::{Connection, Result};
use unicode_normalization::UnicodeNormalization;

use super::near_miss::Name;
use crate::common::text::{quoted, tidy};
use crate::db::rows;
use crate::language::{Phrase, phrase};

/// The names that a new one is compared with, among those of the same sheet.
const MOST_COMPARED: usize = 500;

#[derive(Debug)]
pub(crate) struct Person {
    /// Below zero for a newcomer, who is not stored yet.
    pub(crate) n: i64,
    pub(crate) name: String,
    pub(crate) has_device: bool,
    suspended: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    people: HashMap<i64, Person>,
    by_key: HashMap<String, i64>,
}

/// What a technician is known by, however their name is typed.
pub(crate) fn key(name: &str) -> String {
    tidy(name).nfkc().collect::<String>().to_lowercase()
}

impl Roster {
    pub(crate) fn load(db: &Connection) -> Result<Self> {
        let sql = "SELECT n, name, suspended,
                       EXISTS (SELECT 1 FROM devices WHERE technician = technicians.n) AS has_device
                   FROM technicians";
        let people = rows(db, sql, [], |row| {
            Ok(Person {
                n: row.get("n")?,
                name: row.get("name")?,
                has_device: row.get("has_device")?,
                suspended: row.get("suspended")?,
            })
        })?;
        let sql = "SELECT login AS name, n AS technician FROM technicians
                   UNION ALL SELECT name, technician FROM technician_names";
        let names: Vec<(String, i64)> =
            rows(db, sql, [], |row| Ok((row.get("name")?, row.get("technician")?)))?;
        // 0.1.0 stored names untidied, so two people may have one key. Exact names win.
        let mut by_key: HashMap<_, _> = names.iter().map(|(name, n)| (key(name), *n)).collect();
        by_key.extend(names);
        Ok(Self { people: people.into_iter().map(|it| (it.n, it)).collect(), by_key })
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Person> {
        let exact = self.by_key.get(&name.trim().to_lowercase());
        self.people.get(exact.or_else(|| self.by_key.get(&key(name)))?)
    }

    pub(crate) fn is_newcomer(technician: i64) -> bool {
        technician < 0
    }

    /// The technicians with these names, each once. An unknown name becomes a newcomer.
    pub(crate) fn crew(&mut self, names: &[String]) -> Vec<i64> {
        let mut crew = Vec::new();
        for name in names.iter().filter(|name| !name.trim().is_empty()) {
            let known = self.find(name).map(|person| person.n);
            let technician = known.unwrap_or_else(|| self.add_newcomer(name));
            if !crew.contains(&technician) {
                crew.push(technician);
            }
        }
        crew
    }

    /// Every name that finds someone, in lower case.
    pub(crate) fn all_names(&self) -> Vec<String> {
        self.by_key.keys().cloned().collect()
    }

    fn add_newcomer(&mut self, name: &str) -> i64 {
        let n = -1 - self.people.len() as i64;
        self.people
            .insert(n, Person { n, name: tidy(name).into(), has_device: false, suspended: false });
        self.by_key.insert(key(name), n);
        n
    }

    pub(crate) fn names(&self, crew: &[i64]) -> Vec<String> {
        crew.iter().filter_map(|n| self.people.get(n)).map(|person| person.name.clone()).collect()
    }

    /// In any order, and by any of their names.
    pub(crate) fn are_same_people(&self, names: &[String], others: &[String]) -> bool {
        let people = |names: &[String]| -> BTreeSet<Result<i64, String>> {
            let person = |name: &String| self.find(name).map(|it| it.n).ok_or_else(|| key(name));
            names.iter().map(person).collect()
        };
        people(names) == people(others)
    }

    /// Why not to give work to some of the technicians in `uses`, which counts the rows of each.
    /// The names in `confirmed` are never taken for mistakes.
    pub(crate) fn objections(
        &self,
        uses: &HashMap<i64, usize>,
        confirmed: &[String],
    ) -> HashMap<i64, Phrase> {
        let uses_of = |person: &Person| uses.get(&person.n).copied().unwrap_or(0);
        let mut people: Vec<_> = self.people.values().collect();
        // A name can be a slip only for one ahead of it: stored, or commoner, or first in the sheet.
        people.sort_by_key(|it| {
            (Self::is_newcomer(it.n), std::cmp::Reverse(uses_of(it)), it.n.abs())
        });
        let stored = people.iter().filter(|it| !Self::is_newcomer(it.n)).count();
        let names: Vec<_> = people.iter().map(|person| Name::new(&person.name)).collect();
        let confirmed: Vec<_> = confirmed.iter().map(|name| key(name)).collect();

        let mut objections = HashMap::new();
        for (place, person) in people.iter().enumerate().filter(|(_, it)| uses_of(it) > 0) {
            let name = &person.name;
            if person.suspended {
                let cause = phrase!("sheet-suspended", name);
                objections.insert(person.n, cause);
            } else if Self::is_newcomer(person.n) && !confirmed.contains(&key(name)) {
                let is_meant = |&other: &usize| {
                    if other < stored {
                        names[place].is_near(&names[other])
                    } else {
                        let is_rarer = uses_of(person) < uses_of(people[other]);
                        names[place].is_respelling_of(&names[other])
                            || is_rarer && names[place].is_slip_for(&names[other])
                    }
                };
                if let Some(other) = (0..place.min(stored + MOST_COMPARED)).find(is_meant) {
                    let cause = phrase!(
                        "sheet-unknown-technician",
                        name = quoted(name),
                        other = quoted(&people[other].name)
                    );
                    objections.insert(person.n, cause);
                }
            }
        }
        objections
    }
}

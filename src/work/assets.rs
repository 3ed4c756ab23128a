//! The assets of a job, and what a report makes of that list.

use super::{Job, Report};
use crate::forms::AssetRow;

/// The assets that a job sheet's cell lists, with semicolons or line breaks between them.
pub fn split(cell: &str) -> Vec<String> {
    let names = cell.split([';', '\n']).map(str::trim).filter(|name| !name.is_empty());
    names.map(String::from).collect()
}

/// The text that [`split`] reads as this many assets.
pub fn join(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| name.replace([';', '\n'], ","))).join("; ")
}

/// A job's assets once a report's corrections and additions are made, in the place of those of its
/// `previous` version. An asset that the report leaves out stays on the job.
pub fn after_report(listed: &[String], report: &Report, previous: Option<&Report>) -> Vec<String> {
    let mut names = listed.to_vec();
    let undone = previous.map(Report::assets).unwrap_or_default();
    let reported = report.assets();
    if undone == reported {
        return names;
    }
    for AssetRow { name, listed_as } in undone.into_iter().rev() {
        match (names.iter().position(|other| *other == name), listed_as) {
            (Some(place), Some(old)) if !names.contains(&old) => names[place] = old,
            (Some(place), None) => _ = names.remove(place),
            _ => {}
        }
    }
    for AssetRow { name, listed_as } in reported {
        if names.contains(&name) {
            continue;
        }
        match listed_as.map(|old| names.iter().position(|other| *other == old)) {
            Some(Some(place)) => names[place] = name,
            // The office has since taken it off the job.
            Some(None) => {}
            None => names.push(name),
        }
    }
    names
}

impl Report {
    /// Empty unless its form was answered for each asset.
    pub fn assets(&self) -> Vec<AssetRow> {
        let is_for_each = self.form.as_ref().is_some_and(|id| id.published().is_some());
        if is_for_each { AssetRow::all_in(&self.answers) } else { Vec::new() }
    }
}

impl Job {
    pub fn asset_rows(&self) -> Vec<AssetRow> {
        let names =
            if self.assets.is_empty() { std::slice::from_ref(&self.asset) } else { &self.assets };
        names.iter().filter(|name| !name.is_empty()).map(|name| AssetRow::listed(name)).collect()
    }
}

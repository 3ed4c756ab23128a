//! Filling a `geopoint` from the GPS. The technician can work on while the answer is on its way.

use super::Report;
use crate::common::Moment;
use crate::forms::Row;
use crate::language::phrase;
use crate::tui::message::QueryKind;
use crate::tui::screen::ScreenContext;
use crate::tui::world::World;
use crate::tui::{GpsFix, Query, QueryAnswer};

/// A question that is waiting for the GPS.
pub(super) struct Locating {
    path: String,
    /// What the question held. If that changes meanwhile, what was typed stands.
    text: String,
    asked_at: Moment,
}

impl Locating {
    pub(super) fn query(&self) -> Query {
        Query::Position(self.asked_at)
    }

    /// Whether this row is the one that asked, and is still as it was.
    pub(super) fn is_for(&self, row: &Row) -> bool {
        row.path == self.path && row.text == self.text
    }
}

pub(super) fn ask(report: &mut Report, row: &Row, world: &World) {
    // A key that is pressed again waits for the answer that is already coming.
    let asked_at = report.locating.as_ref().map_or(world.now, |locating| locating.asked_at);
    report.locating = Some(Locating { path: row.path.clone(), text: row.text.clone(), asked_at });
}

/// Puts the GPS's answer in its question once it has come, or says why there is none.
pub(super) fn receive(report: &mut Report, cx: &mut ScreenContext<'_>) {
    let cache = &cx.world.cache;
    let Some(locating) = report.locating.take_if(|it| cache.is_ready(&it.query())) else { return };
    let editor = cx.world.drafts.get(report.job);
    if !editor.is_some_and(|editor| editor.rows().iter().any(|row| locating.is_for(row))) {
        return;
    }
    let Some(&QueryAnswer::Position(fix)) = cache.latest(QueryKind::Position) else {
        let why = cache.failure(QueryKind::Position).cloned();
        return cx.warn(why);
    };
    cx.world
        .drafts
        .edit(report.job, |editor| editor.answer(&locating.path, (*geopoint(fix)).into()));
    if report.row(cx.world).is_some_and(|row| row.path == locating.path) {
        // The text field is made anew, with the position in it.
        report.opened = None;
    }
    cx.notify(match fix.accuracy {
        Some(metres) => phrase!("report-position-taken", metres = format!("{metres:.1}")),
        None => phrase!("report-position-of-unknown-accuracy"),
    });
}

/// Latitude, longitude, altitude and accuracy, as ODK writes them. An accuracy that is not known is
/// left out, since 0 would claim a perfect fix.
fn geopoint(fix: GpsFix) -> String {
    let point = format!("{:.6} {:.6}", fix.latitude, fix.longitude);
    match (fix.altitude, fix.accuracy) {
        (None, None) => point,
        (Some(altitude), None) => format!("{point} {altitude:.1}"),
        (altitude, Some(accuracy)) => {
            format!("{point} {:.1} {accuracy:.1}", altitude.unwrap_or(0.0))
        }
    }
}

//! The language that a request is answered in.

use std::cmp::Reverse;

use axum::http::HeaderMap;
use axum::http::header::ACCEPT_LANGUAGE;

use crate::language::Language;

/// Browsers name a few. Any beyond these are not looked at.
const MOST_RANGES: usize = 30;

/// The language that the browser likes best, of those that have a catalogue.
pub(super) fn accepted(headers: &HeaderMap) -> Option<Language> {
    let weighed = |range: &str| {
        let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
        let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
        let thousandths = Some((weight * 1000.0) as u16).filter(|it| *it > 0)?;
        Some((Language::named(tag)?, thousandths))
    };
    let ranges = headers.get(ACCEPT_LANGUAGE)?.to_str().ok()?.split(',').take(MOST_RANGES);
    let (best, _) = ranges.filter_map(weighed).min_by_key(|(_, weight)| Reverse(*weight))?;
    Some(best)
}

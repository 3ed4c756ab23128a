//! Times and text as every part of an export writes them.

use jiff::tz::TimeZone;

use crate::common::Time;

pub fn local(time: Time, zone: &TimeZone) -> String {
    time.0.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M %:z").to_string()
}

/// Text with its lines kept, and nothing that could reorder or disturb what is around it.
pub(super) fn harmless_lines(text: &str) -> String {
    text.lines().map(crate::common::text::harmless).collect::<Vec<_>>().join("\n")
}

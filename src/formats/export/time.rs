//! Times as every part of an export writes them.

use jiff::tz::TimeZone;

use crate::common::Time;

pub fn local_time(time: Time, zone: &TimeZone) -> String {
    time.0.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M %:z").to_string()
}

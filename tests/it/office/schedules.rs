//! Days, times, windows and durations, as dispatchers write them.

use jiff::tz::TimeZone;
use jobsheet::formats::{Conventions, Layout, job_from_fields};
use jobsheet::work::Schedule;

use super::sheets::{bad, conventions, jobs, read, read_as, read_with, when};

/// The schedule of a job with these cells, without its year and month; or why it is refused.
fn outcome(headings: &str, cells: &str) -> String {
    let read = read(format!("number|title|{headings}\n1|Pump|{cells}"));
    match (&read.rows[..], &read.bad[..]) {
        ([job], []) => when(job).replace("2027-03-", ""),
        ([], [fault]) => format!("refused: {}", fault.cause),
        _ => panic!("{read:?}"),
    }
}

/// Each line of `cases` is a row's cells, `=>`, and its schedule or `!` and part of its refusal.
#[track_caller]
fn check(headings: &str, prefix: &str, cases: &str) {
    let cases = cases.trim().lines().map(|line| line.trim().split_once(" => ").unwrap());
    let wrong = cases.filter_map(|(cells, expected)| {
        let got = outcome(headings, &format!("{prefix}{cells}"));
        let is_right = match expected.strip_prefix('!') {
            Some(cause) => got.starts_with("refused") && got.contains(cause),
            None => got == expected,
        };
        (!is_right).then(|| format!("{prefix}{cells}: {got}, not {expected}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const WINDOWS: &str = "
    08:00-12:00 => 15 08:00 to 15 12:00
    08:00-11:00 => 15 08:00 to 15 11:00
    13:00-17:00 => 15 13:00 to 15 17:00
    08:00 – 10:00 => 15 08:00 to 15 10:00
    08:00:00-12:00:00 => 15 08:00 to 15 12:00
    0800-1000 => 15 08:00 to 15 10:00
    8.10-12 => 15 08:10 to 15 12:00
    8h30 à 12h => 15 08:30 to 15 12:00
    ٠٨:٠٠-١٢:٠٠ => 15 08:00 to 15 12:00
    8-12 => 15 08:00 to 15 12:00
    8-10 => 15 08:00 to 15 10:00
    9-5 => 15 09:00 to 15 17:00
    09:00-5:00 => 15 09:00 to 15 17:00
    12-4 => 15 12:00 to 15 16:00
    8am-12 => 15 08:00 to 15 12:00
    8am to noon => 15 08:00 to 15 12:00
    1-5pm => 15 13:00 to 15 17:00
    11-1 PM => 15 11:00 to 15 13:00
    8-12pm => 15 08:00 to 15 12:00
    between 2 p.m. and 4 p.m. => 15 14:00 to 15 16:00
    08:00-12:00 UTC => 15 09:00 to 15 13:00
    AM => 15 00:00 to 15 12:00
    pm => 15 12:00 to 16 00:00
    before 11 => 15 00:00 to 15 11:00
    after 14:00 => 15 14:00 to 16 00:00
    22:00-06:00 => 15 22:00 to 16 06:00
    10pm-2 => 15 22:00 to 16 02:00
    10-2am => 15 22:00 to 16 02:00
    18:00-24:00 => 15 18:00 to 16 00:00
    00:00-04:00 => 15 00:00 to 15 04:00
    02:00-4:00 => 15 02:00 to 15 04:00
    1-5 => !night or in the afternoon
    1:00-5:00 => !night or in the afternoon
    12:00-08:00 => !ends before it starts
    12:00-10:00 => !ends before it starts
    8-12 am => !noon or at midnight
    8-8 => !night or in the afternoon
    22:00-06:00+1 => !time cannot be read
    08:00 -11:00 => !window or have an offset
    8-10-12 => !time cannot be read
    8-12, ring first => !time cannot be read
    9 and 14 => !time cannot be read
    09:30 EST => !time cannot be read
    evening => !time cannot be read";

#[test]
fn a_window_is_a_window_beside_its_date_or_in_a_column_of_its_own() {
    check("Appointment", "15/3/2027 ", WINDOWS);
    check(
        "Date|Time",
        "15/3/2027|",
        &WINDOWS.replace("8-10-12 => !time cannot be read", "8-10-12 => !different"),
    );
}

#[test]
fn one_cell_may_hold_a_day_several_days_or_an_instant() {
    let cases = "
        2027-03-15 => 15
        Monday, March 15th, 2027 => 15
        15.03.27 => 15
        15-Mar-27 => 15
        March 15, 2027 8:00 AM - 12:00 PM => 15 08:00 to 15 12:00
        15/3/2027 (AM) => 15 00:00 to 15 12:00
        20270315 => 15
        2027-03-15 00:00:00 => 15
        3/15/2027 12:00:00 AM => 15
        15/3/2027 all day => 15
        46461 => 15
        46461.395833333 => 15 09:30
        15/3/2027 - 17/3/2027 => 15 to 17
        2027-03-15/2027-03-17 => 15 to 17
        15/3/2027 22:00 to 17/3/2027 06:00 => 15 22:00 to 17 06:00
        15 Mar 27 at 9.30 => 15 09:30
        15/3/2027 - 09:30 => 15 09:30
        9:30 am 15/3/2027 => 15 09:30
        3/15/27 2:00 => 15 02:00
        2027-03-15T00:00:00Z => 15 01:00
        2027-03-15T09:30:00.000+03:00 => 15 07:30
        2027-03-15T09:30-05:00 => 15 15:30
        2027-03-15 04:30:00-05 => 15 10:30
        2027-03-15 09:30 -05:00 => 15 15:30
        2027-03-15T08:00-12:00 => 15 08:00 to 15 12:00
        TBC => none
        - => none
        ? => none
        09:30 => !time but no date
        08:00-12:00 => !time but no date
        15/3 => !date cannot be read
        15/3 10:00 => !date cannot be read
        15/3 10-12 => !date cannot be read
        15 Mar 10 am => !date cannot be read
        15 Mar 10 - 12 => !date cannot be read
        14 - 16 March 2027 => !date cannot be read
        15/3/2027 and 18/3/2027 => !cannot be read
        15/3/65 => !either century
        ASAP => !date cannot be read
        1503 => !date cannot be read
        Tue 15/3/2027 => !day of the week
        17/3/2027 - 15/3/2027 => !ends before it starts";
    check("Scheduled", "", cases);
}

#[test]
fn a_time_that_became_a_number_is_read_or_named() {
    let cases = "
        9.3 => 15 09:30
        9,30 => 15 09:30
        9.05 => 15 09:05
        9.50 => 15 09:50
        14 => 15 14:00
        14.0 => 15 14:00
        930 => 15 09:30
        063000 => 15 06:30
        0.395833333 => 15 09:30
        0.5 => 15 12:00
        00:00 => 15 00:00
        02:00 => 15 02:00
        2 pm => 15 14:00
        1899-12-30 09:30:00 => 15 09:30
        09:30+03:00 => 15 07:30
        TBC => 15
        9.5 => !minutes or in fractions
        0.25 => !minutes or in fractions
        9.75 => !time cannot be read
        2:00 => !night or in the afternoon
        2.3 => !night or in the afternoon
        25:00 => !time cannot be read
        2027-03-16 09:30 => !different dates";
    check("Date|Time", "2027-03-15|", cases);
    check("Date|Time", "", "|09:30 => !time but no date\nTBC|8-12 => !time but no date\n| => none");
    check("Start time", "", "09:30 => !time but no date\n2027-03-15 09:30 => 15 09:30");
}

#[test]
fn a_window_may_have_a_column_for_each_end() {
    let cases = "
        08:00|12:00 => 15 08:00 to 15 12:00
        9|5 => 15 09:00 to 15 17:00
        22:00|6:00 => 15 22:00 to 16 06:00
        08:00| => 15 08:00
        08:00|08:00 => 15 08:00
        10:00|10:00 => 15 10:00
        8-12|12:00 => 15 08:00 to 15 12:00
        8-12|13:00 => !different dates or times";
    for headings in ["Date|Start|End", "Date|From|To", "Day|Start time|End time"] {
        check(headings, "2027-03-15|", cases);
    }
    let cases = "
        2027-03-15 08:00|2027-03-15 12:00 => 15 08:00 to 15 12:00
        2027-03-15 22:00|2027-03-16 00:00 => 15 22:00 to 16 00:00
        2027-03-15 00:00|2027-03-15 04:00 => 15 00:00 to 15 04:00
        2027-03-15 2:00|2027-03-15 4:00 => 15 02:00 to 15 04:00
        2027-03-15 00:00|2027-03-17 00:00 => 15 to 17
        2027-03-15|2027-03-15 => 15
        2027-03-15 22:00|2027-03-15 06:00 => !ends before it starts
        |2027-03-15 => !end but no start";
    check("Scheduled Start|Scheduled End", "", cases);
    let case = "15/3/2027|22:00|17/3/2027|06:00 => 15 22:00 to 17 06:00";
    check("Start date|Start time|End date|End time", "", case);
    check("Date|From|To", "", "2027-03-15|Reception|Facilities => 15");
    check("End date", "", "2027-03-15 => unsaid");
}

#[test]
fn a_day_is_the_same_in_every_zone_and_a_time_that_the_clocks_skip_is_named() {
    let in_zone = |zone, cell| {
        let conventions = Conventions::new(TimeZone::posix(zone).unwrap());
        read_as(format!("number,title,due\n1,Pump,{cell}"), &conventions)
    };
    let london = "GMT0BST,M3.5.0/1,M10.5.0";
    for zone in [london, "EST5", "NZST-12"] {
        let day = Schedule::Day(jiff::civil::date(2027, 3, 28));
        assert_eq!(in_zone(zone, "28/3/2027").rows[0].schedule, Some(Some(day)));
    }
    for cell in ["28/3/2027 01:30", "31/10/2027 01:30"] {
        assert!(in_zone(london, cell).bad[0].cause.to_string().starts_with("the clocks change"));
    }
    let night = in_zone(london, "27/3/2027 22:00-06:00");
    assert_eq!(when(&night.rows[0]), "2027-03-27 23:00 to 2027-03-28 06:00");
}

#[test]
fn a_duration_needs_a_unit_in_its_cell_or_its_heading() {
    let minutes = |heading, cell| {
        jobs(format!("number|title|{heading}\n1|Pump|{cell}"))[0].duration_minutes.unwrap()
    };
    for cell in ["1:30", "01:30:00", "1h30", "1.5h", "1,5 hours", "90 min", "1 hr 30 mins", "PT90M"]
    {
        assert_eq!(minutes("Duration", cell), Some(90), "{cell}");
    }
    assert_eq!(minutes("Duration (mins)", "90"), Some(90));
    assert_eq!(minutes("Est. hours", "1.5"), Some(90));
    assert_eq!(minutes("Est. hours", "5E-01"), Some(30));
    assert_eq!(minutes("Duration", "TBC"), None);
    assert_eq!(minutes("Duration", "NaN"), None);

    let bare = "number,title,Duration\n1,Pump,90\n";
    assert!(bad(bare)[0].contains("--map duration_minutes=COLUMN"));
    let map = vec![("duration_minutes".into(), "Duration".into())];
    let mapped = read_with(bare, &Layout { map, ..Layout::default() }).unwrap();
    assert_eq!(mapped.rows[0].duration_minutes, Some(Some(90)));
    assert!(bad("number,title,Duration\n1,Pump,1-2 h\n")[0].contains("not a length of time"));
}

#[test]
fn single_values_are_read_as_a_sheet_would_be() {
    let job = |pairs: &[(&str, &str)]| {
        let pairs = Vec::from_iter(pairs.iter().map(|(a, b)| (a.to_string(), b.to_string())));
        job_from_fields(&pairs, &conventions()).map_err(|error| error.to_string())
    };
    let moved = job(&[("scheduled_at", "14/3/2027 08:00-12:00")]).unwrap();
    assert_eq!(when(&moved), "2027-03-14 08:00 to 2027-03-14 12:00");
    assert_eq!((moved.technicians, moved.customer), (None, None));
    assert_eq!(job(&[("technician", "")]).unwrap().technicians, Some(vec![]));
    assert_eq!(job(&[("time", "9:30")]).unwrap_err(), "\"9:30\": it has a time but no date");
    assert!(job(&[("colour", "red")]).unwrap_err().starts_with("there is no field \"colour\""));
}

#[test]
fn a_time_takes_its_half_of_the_day_its_window_and_its_zone_from_other_columns() {
    let cases = "
        7:30|PM => 15 19:30
        2:00|pm => 15 14:00
        14:00|PM => 15 14:00
        14:00|AM => !different dates or times
        7:30 AM|PM => !different dates or times
        |AM => 15 00:00 to 15 12:00";
    check("Date|Time|AM/PM", "2027-03-15|", cases);
    let cases = "|8-12 => 15 08:00 to 15 12:00\n09:00|8-12 => 15 09:00";
    check("Date|Start time|Time window", "2027-03-15|", cases);
    let cases = "
        09:30|UTC => 15 10:30
        09:30| => 15 09:30
        |Eastern => 15
        09:30|EST => !time zone is not known";
    check("Date|Time|Time Zone", "2027-03-15|", cases);
    for headings in [
        "Date|Scheduled Start Time|Scheduled End Time",
        "Appt Date|Appointment Start|Appointment End",
    ] {
        check(headings, "2027-03-15|", "08:00|12:00 => 15 08:00 to 15 12:00");
    }
}

//! Statuses, crews, addresses, marks and totals in a sheet of jobs.

use std::fs;

use jobsheet::formats::{Commas, Conventions, Layout};
use jobsheet::work::ImportedJob;
use jobsheet::work::OrderStatus::{self, Cancelled, Finished, Open};

use super::sheets::{bad, conventions, jobs, read, read_as, read_with, refusal, when};
use crate::support::office::Server;

/// A sheet with one more column than it needs, and a row for each of that column's cells.
fn column(heading: &str, cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(n, cell)| format!("\nJ-{n},Pump,\"{cell}\""));
    format!("number,title,{heading}{}", rows.collect::<String>())
}

fn crews(jobs: &[ImportedJob]) -> Vec<String> {
    jobs.iter().map(|job| job.technicians.as_ref().unwrap().join(" + ")).collect()
}

#[test]
fn a_status_is_open_finished_or_cancelled() {
    for (meaning, words) in [
        (Open, ["", "In Progress", "NEW", "Open - Scheduled"]),
        (Finished, ["Closed", "done ✓", "5 - Completed", "Open - Completed"]),
        (Cancelled, ["Cancelled", "CANCELED", "Called off", "Closed - Canceled"]),
    ] {
        let read = jobs(column("WO Status", &words));
        assert_eq!(Vec::from_iter(read.iter().map(|job| job.status)), [Some(meaning); 4]);
    }
    assert_eq!(jobs(column("State", &["Resolved"]))[0].status, Some(Finished));
    assert_eq!(jobs(column("State", &["MA"]))[0].status, None);
}

#[test]
fn an_unknown_status_is_asked_about_once_for_each_word() {
    let sheet = column("Status", &["On hold", "Not completed", "On hold", "✓", "Closed"]);
    let asked = read(&sheet);
    assert_eq!((asked.rows.len(), asked.bad.len()), (1, 4));
    assert_eq!(asked.bad[0].cause, asked.bad[2].cause);
    assert!(asked.bad[0].cause.to_string().contains("--status \"On hold=open\""));

    let own = [("on-hold", Open), ("not completed", Open), ("✓", Finished), ("closed", Cancelled)];
    let statuses = own.map(|(word, meaning)| (word.into(), meaning)).into();
    let told = read_as(&sheet, &Conventions { statuses, ..conventions() });
    let meanings = Vec::from_iter(told.rows.iter().filter_map(|job| job.status));
    assert_eq!(meanings, [Open, Open, Open, Finished, Cancelled]);
}

#[test]
fn a_finished_rows_date_holds_up_nothing() {
    let read = read("id,title,status,date\n1,Fan,Done,last spring\n2,Fan,Open,next spring");
    assert_eq!((when(&read.rows[0]), read.bad.len(), read.bad[0].line), ("unsaid".into(), 1, 3));
}

#[test]
fn a_crew_may_be_written_in_any_usual_way() {
    let cells = [
        "amara, ben",
        "amara;ben;",
        "amara & ben",
        "amara/ben",
        "amara\nben",
        "amara and ben, AMARA",
    ];
    for cell in cells {
        assert_eq!(crews(&jobs(column("Technicians", &[cell]))), ["amara + ben"], "{cell}");
    }
    let cells =
        ["Ana Ruiz, Ben Okafor", "Ruiz, Ana; Okafor, Ben", "Ruiz, Ana", "Amara", "Amara, Bo"];
    assert_eq!(
        crews(&jobs(column("Assigned To", &cells))),
        ["Ana Ruiz + Ben Okafor", "Ruiz, Ana + Okafor, Ben", "Ruiz, Ana", "Amara", "Amara + Bo"]
    );
    assert_eq!(crews(&jobs("id,title,Tech 1,Tech 2\n1,Lift,amara,ben")), ["amara + ben"]);
    let firms = ["Hill & Sons", "A/C team", "Sam Hill, Jr."];
    assert_eq!(crews(&jobs(column("Technician", &firms))), firms);
}

#[test]
fn a_surname_and_first_name_are_not_taken_for_two_people() {
    let sheet = column("Technician", &["Ruiz, Ana"]);
    assert!(bad(&sheet)[0].contains("give --commas name or --commas crew"));
    let crew = |conventions| crews(&read_as(&sheet, &conventions).rows);
    let knowing = |names: &[&str]| Conventions {
        technicians: names.iter().map(ToString::to_string).collect(),
        ..conventions()
    };
    assert_eq!(crew(knowing(&["ruiz, ana"])), ["Ruiz, Ana"]);
    assert_eq!(crew(knowing(&["Ana", "Ruiz"])), ["Ruiz + Ana"]);
    assert_eq!(crew(Conventions { commas: Some(Commas::Name), ..conventions() }), ["Ruiz, Ana"]);
    assert_eq!(crew(Conventions { commas: Some(Commas::Crew), ..conventions() }), ["Ruiz + Ana"]);
}

#[test]
fn a_job_may_have_no_technician() {
    let cells = ["", "Unassigned", "TBC", "-", "n/a", "Na"];
    assert_eq!(crews(&jobs(column("Technician", &cells))), ["", "", "", "", "", "Na"]);
    assert_eq!(jobs("number,title\n1,Pump")[0].technicians, None);
}

#[test]
fn an_email_and_every_line_of_an_address_are_read() {
    let sheet = "id,title,Address Line 1,Address Line 2,Town,ZIP,E-mail\n\
                 1,Fan,4 Elm Row,Flat 2,Leith,EH7 4AA,mailto:elm@example.org";
    let job = jobs(sheet).remove(0);
    assert_eq!(job.address.unwrap(), "4 Elm Row, Flat 2, Leith, EH7 4AA");
    assert_eq!(job.email.unwrap(), "elm@example.org");
}

#[test]
fn invisible_marks_and_odd_spaces_make_no_new_person_or_job() {
    let header = "Job No,Title,Technician,Customer,Phone,Address,Date,Status\n";
    let clean = "J-1,Heat pump,Ana Ruiz,Elm Bakery,+44 113,4 Elm Row,2027-03-15 09:30,Open";
    for mark in ["\u{200E}", "\u{200F}", "\u{202A}", "\u{2069}", "\u{200B}", "\u{200D}", "\u{AD}"] {
        let marked =
            clean.replace(' ', &format!("{mark} ")).replace(',', &format!("{mark},{mark}"));
        let marked = format!("{}{mark}{marked}", header.replace(' ', &format!(" {mark}")));
        assert_eq!(jobs(marked), jobs(format!("{header}{clean}")), "{mark:?}");
    }
    for space in ["  ", "\u{A0}", "\u{202F}", " \u{2003}"] {
        let spaced = format!("{header}{}", clean.replace(' ', space));
        assert_eq!(jobs(spaced), jobs(format!("{header}{clean}")), "{space:?}");
    }
}

#[test]
fn marks_that_a_description_keeps_are_not_printed_as_damage() {
    let server = Server::stopped(&[]);
    let import = |notes| {
        fs::write(server.path("jobs.csv"), format!("id,title,notes\n1,Fan,{notes}")).unwrap();
        server.run(&["import-jobs", "jobs.csv"])
    };
    import("Ring");
    let changes = import("Ring \u{202A}+44 113\u{202C} or \u{2068}Ana\u{2069}");
    assert!(changes.contains("Ring +44 113 or Ana"), "{changes}");
}

#[test]
fn a_number_keeps_its_zeros_and_tells_what_0_1_0_made_of_it() {
    let read = read("id,title\n\"=\"\"0042\"\"\",A\n'0043,B\n000417,C\n\u{200E}J-9,D\nJ-10,E");
    let numbers = read.rows.iter().map(|job| (&*job.number, job.former_number.as_deref()));
    assert_eq!(
        Vec::from_iter(numbers),
        [
            ("0042", Some("=\"0042\"")),
            ("0043", Some("'0043")),
            ("000417", Some("417")),
            ("J-9", Some("\u{200E}J-9")),
            ("J-10", None)
        ]
    );
}

#[test]
fn totals_are_left_out_and_counted_but_no_job_is_taken_for_them() {
    let sheet =
        |last: &str| read(format!("id,title,customer,cost\n7,Fan,Elm,5\n8,Pump,Oak,7\n{last}"));
    for totals in [
        "Total: 2",
        "Total,2,checked by the office",
        "TOTAL,,,£12.00",
        ",Grand total,,12",
        "2,Total jobs",
        ",,Elm Total,5",
        ",,,12",
        "2 jobs",
        "(2 rows affected)",
        "المجموع,,,١٢",
    ] {
        let read = sheet(totals);
        assert_eq!((read.rows.len(), read.totals), (2, 1), "{totals}");
    }
    for job in [
        "9,Fuel pump,Total,3",
        ",Total loss survey,,3",
        "TOTAL-9,Fan",
        "Total 10W40,5",
        "9,Stock count",
        "9",
    ] {
        let read = sheet(job);
        assert_eq!((read.rows.len(), read.totals), (3, 0), "{job}");
    }
}

#[test]
fn bad_rows_of_one_kind_share_a_cause_and_the_good_ones_are_given() {
    let read = read(column("Date", &["soon", "2027-03-15", "next week"]));
    assert_eq!(Vec::from_iter(read.rows.iter().map(|job| job.line)), [3]);
    assert_eq!(read.bad[0].cause, read.bad[1].cause);
    assert_eq!((read.bad[1].line, &*read.bad[1].detail.to_string()), (4, "\"next week\""));
}

#[test]
fn the_command_takes_an_encoding_statuses_and_the_meaning_of_commas() {
    let server = Server::stopped(&[]);
    let sheet = b"id;title;tech;status\n1;Caf\xE9;Ruiz, Ana;On hold\n2;Fan;;Erledigt\n";
    fs::write(server.path("jobs.csv"), sheet).unwrap();
    let statuses = ["--status", "on hold=open", "--status", "erledigt=finished"];
    let import = [&["import-jobs", "jobs.csv", "--encoding", "latin1"], &statuses[..]].concat();
    assert!(server.refusal(&import).contains("--commas"));
    server.run(&[&import[..], &["--commas", "name"]].concat());
    let [job] = &server.list("jobs")[..] else { panic!("only the open row makes a job") };
    assert_eq!([&job["title"], &job["technician"]], ["Café", "Ruiz, Ana"]);
    assert!(server.run(&import).contains("0 new, 0 updated"), "the name is known by now");
}

#[test]
fn eight_bit_text_is_read_only_once_its_encoding_is_named() {
    let sheet = "number,title\n1,صيانة المبرد\n";
    let (bytes, encoding, _) = encoding_rs::WINDOWS_1256.encode(sheet);
    let message = refusal(&bytes);
    assert!(message.starts_with("line 2 is not UTF-8") && message.contains("--encoding"));
    let named = read_with(&bytes, &Layout { encoding: Some(encoding), ..Layout::default() });
    assert_eq!(named.unwrap().rows[0].title, "صيانة المبرد");
}

fn statuses(sheet: &str) -> Vec<OrderStatus> {
    jobs(sheet).iter().map(|job| job.status.unwrap()).collect()
}

#[test]
fn a_tick_or_a_date_in_a_column_of_its_own_ends_a_job() {
    assert_eq!(
        statuses(&column("Done?", &["yes", "✓", "No", ""])),
        [Finished, Finished, Open, Open]
    );
    let dates = column("date_closed", &["4/6/16 14:00", "", "1900-01-01 00:00:00", "NULL"]);
    assert_eq!(statuses(&dates), [Finished, Open, Open, Open]);
    assert_eq!(statuses(&column("Cancelled", &["TRUE", "FALSE"])), [Cancelled, Open]);
    let progress = column("% Complete", &["100%", "1%", "0.4"]);
    assert_eq!(statuses(&progress), [Finished, Open, Open]);
    assert!(bad(column("Completed", &["Y", "partly"]))[0].contains("a date, yes or no"));
    assert_eq!(jobs(column("Completed", &["AO"]))[0].status, None);

    let reopened = "id,title,status,closed on,cancelled\n\
        1,Fan,Reopened,2027-01-04,\n2,Fan,,2027-01-04,\n3,Fan,Scheduled,,Y";
    assert_eq!(statuses(reopened), [Open, Finished, Cancelled]);
}

#[test]
fn statuses_under_an_unknown_heading_are_asked_about() {
    let sheet = column("Lifecycle", &["Open", "Closed", "Parked"]);
    assert!(refusal(&sheet).contains("--map \"status=Lifecycle\""));
    let declined = Layout { map: vec![("status".into(), String::new())], ..Layout::default() };
    assert_eq!(read_with(&sheet, &declined).unwrap().rows.len(), 3);
    assert_eq!(jobs(column("Payment status", &["Paid", "Pending"])).len(), 2);
    assert_eq!(statuses(&column("Status Description", &["Closed"])), [Finished]);
}

#[test]
fn a_ditto_mark_is_not_taken_for_an_empty_cell() {
    for heading in ["Date", "Technician", "Customer"] {
        assert!(bad(column(heading, &["\"\""]))[0].contains("ditto mark"), "{heading}");
    }
}

#[test]
fn one_technician_with_another_is_a_crew() {
    let read = jobs(column("Technician", &["amara with ben", "amara w/ ben"]));
    assert_eq!(crews(&read), ["amara + ben"; 2]);
    assert!(bad(column("Technician", &["amara + 1"]))[0].contains("name each of them"));
}

#[test]
fn a_column_with_no_heading_is_named_as_unread() {
    let read = read("id,title,,,floor\n1,Fan,09:30,,3");
    let unread = Vec::from_iter(read.unread().iter().map(ToString::to_string));
    assert_eq!(unread, ["floor", "column 3 (no heading)"]);
}

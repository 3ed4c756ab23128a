//! The board: what it shows, and moving jobs.

use serde_json::{Value, json};

use super::visitor::{Seen, Visitor};
use crate::conformance::device::Device;
use crate::support::office::Server;

const MONDAY: &str = "/?day=2041-03-04";
const SHEET: &str = "number,title,technician,scheduled_at,priority
J-1,Chiller trips,amara,2041-03-04 08:00-10:30,
J-2,Belt change,amara,2041-03-04,
J-3,Lift the compressor,amara; ben,2041-03-04 13:00,
J-4,Survey,ben,2041-03-01 to 2041-03-05,
J-5,Quote,,2041-03-04,
J-6,Gas leak,,2041-03-09,emergency
J-7,Forgotten visit,ben,2021-03-04,
J-8,Some day,ben,,
";

fn office() -> (Server, Visitor) {
    let server = Server::start();
    server.run(&["settings", "--time-zone", "America/Chicago"]);
    server.import(SHEET);
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    (server, dana)
}

/// The checkboxes of a job, in the order of the page.
fn choices(board: &Seen, number: &str) -> Vec<String> {
    board.find_all(&format!(r#"name="job" value="([^"]*)" aria-label="Choose {number}""#))
}

fn plan(server: &Server, number: &str) -> Value {
    let job = server.list("jobs").into_iter().find(|job| job["number"] == number).unwrap();
    let start = [&job["scheduled_on"], &job["scheduled_at"]].into_iter().find(|it| !it.is_null());
    let end =
        [&job["scheduled_last_day"], &job["scheduled_until"]].into_iter().find(|it| !it.is_null());
    json!([job["technicians"], start, end])
}

#[test]
fn a_day_shows_each_technicians_jobs_and_what_waits_for_a_plan() {
    let (_server, dana) = office();
    let board = dana.page(MONDAY);
    let order = board.find_all(r#"aria-label="Choose ([^"]*)""#);
    // Amara's row, Ben's row, and the three queues, with the emergency first in its own.
    assert_eq!(order, ["J-2", "J-1", "J-3", "J-4", "J-3", "J-6", "J-5", "J-7", "J-8"]);
    board.shows("08:00–10:30 J-1").shows("with ben").shows("Unassigned 2").shows("Late 1");
    // The day is drawn from 07:00, in quarters of an hour.
    assert_eq!(board.find_all(r#"class="card \w+ (from-[^"]*)""#)[0], "from-4 span-10");

    assert!(choices(&dana.page("/?day=2041-03-06"), "J-4").is_empty());
    assert_eq!(choices(&dana.page("/?day=2041-03-07&view=week"), "J-4").len(), 2);
}

#[test]
fn the_board_says_no_more_than_the_terminal_has_told_it() {
    let (server, dana) = office();
    let state = || {
        let pattern = r#"(?s)Choose J-1.*?class="state \w+">([^<]*)"#;
        dana.page(MONDAY).find_all(pattern).remove(0)
    };
    dana.page(MONDAY).shows("amara no terminal");
    let mut device = Device::enrol(server.url(), "amara", &server.invite("amara"));
    let job = device.pull().jobs.into_iter().find(|job| job.number == "J-1").unwrap();
    // It has been sent, but the terminal has not said that it is stored.
    assert_eq!(state(), "not delivered");
    device.pull();
    assert_eq!(state(), "delivered, not seen");
    let seen = json!([{"job": job.id, "version": job.version()}]);
    let backlog = json!({"items": 3, "oldest": "2027-01-01T09:00:00Z"});
    let request = json!({"cursor": device.cursor, "limit": 1, "seen": seen, "backlog": backlog});
    assert_eq!(device.post().json(&request).send().unwrap().status(), 200);
    assert_eq!(state(), "seen");
    let sql = "UPDATE devices SET last_contact = last_contact - 40 * 60000";
    server.database().connection().execute(sql, []).unwrap();
    dana.page(MONDAY).shows("last heard from 40 min ago, with 3 items waiting");

    device.expect(&device.track(job.id, "work"), "accepted");
    assert_eq!(state(), "in progress");
    server.run(&["edit-job", "J-1", "--description", "DO NOT restart"]);
    assert_eq!(state(), "in progress; change not delivered");
}

#[test]
fn a_move_keeps_what_it_does_not_name() {
    let (server, dana) = office();
    let send = |number, index: usize, fields: &[(&str, &str)]| {
        let choice = choices(&dana.page("/?day=2041-03-04&view=week"), number).remove(index);
        dana.submit("/move", &[fields, &[("job", &choice)]].concat());
        plan(&server, number)
    };
    let moved = send("J-1", 0, &[("time", "09:15")]);
    assert_eq!(moved, json!([["amara"], "2041-03-04T15:15:00Z", "2041-03-04T17:45:00Z"]));
    // Chicago's clocks go forward on the 10th, and the appointment stays at 09:15 there.
    let moved = send("J-1", 0, &[("day", "2041-03-11"), ("to", "technician:ben")]);
    assert_eq!(moved, json!([["ben"], "2041-03-11T14:15:00Z", "2041-03-11T16:45:00Z"]));
    assert_eq!(
        send("J-4", 0, &[("day", "2041-03-06")]),
        json!([["ben"], "2041-03-06", "2041-03-10"])
    );
    // Only the member under whom a crew's job was chosen leaves it.
    let moved = send("J-3", 1, &[("to", "nobody"), ("any_time", "on")]);
    assert_eq!(moved, json!([["amara"], "2041-03-04", null]));
    dana.page("/jobs/J-3").shows("Dana changed the job Technicians: amara, ben amara");
}

#[test]
fn a_second_dispatcher_moves_nothing_over_the_first() {
    let (server, dana) = office();
    let eli = Visitor::new(&server, "Eli", "dispatcher");
    let board = eli.page(MONDAY);
    let [first, second] = ["J-2", "J-5"].map(|number| choices(&board, number).remove(0));
    dana.submit("/move", &[("job", &*second), ("to", "technician:amara")]).shows("J-5 is moved.");

    let both = |second| [("job", first.clone()), ("job", second), ("to", "technician:ben".into())];
    let refused = eli.post("/move", &both(second));
    assert_eq!(refused.shows("Someone has changed job J-5").status, 409);
    assert_eq!(
        [plan(&server, "J-2")[0].clone(), plan(&server, "J-5")[0].clone()],
        [json!(["amara"]), json!(["amara"])]
    );

    eli.submit("/move", &both(choices(&eli.page(MONDAY), "J-5").remove(0)))
        .shows("2 jobs are moved.");
    assert_eq!(plan(&server, "J-2")[0], json!(["ben"]));
}

#[test]
fn a_move_that_cannot_be_made_says_why_and_moves_none() {
    let (server, dana) = office();
    let board = dana.page(MONDAY);
    let [dated, undated] = ["J-2", "J-8"].map(|number| choices(&board, number).remove(0));
    let before = server.list("jobs");
    let refusal =
        |field, value| dana.post("/move", &[("job", &*dated), ("job", &*undated), (field, value)]);
    refusal("time", "10:00").shows("Job J-8 has no day yet");
    refusal("to", "technician:zed").shows("no technician \"zed\"");
    refusal("day", "someday").shows("cannot be read as the day");
    refusal("day", "").shows("Give a technician, a day or a time.");
    assert_eq!(server.list("jobs"), before);
}

#[test]
fn the_list_finds_jobs_by_any_spelling_and_goes_page_by_page() {
    let (server, dana) = office();
    let rows =
        String::from_iter((0..150).map(|n| format!("K-{n},Pump ٤٥٦,cy,Sørensen,555 01{n}\n")));
    server.import(&format!("number,title,technician,customer,phone\n{rows}"));
    let numbers = |page: &Seen| page.find_all(r#"aria-label="Choose ([JK][^"]*)""#);
    let first = dana.page("/jobs?search=456+SORENSEN");
    let second = dana.page(&first.find_all(r#"href="([^"]*)">Older"#)[0]);
    let found = [numbers(&first), numbers(&second)].concat();
    assert_eq!(found, Vec::from_iter((0..150).rev().map(|n| format!("K-{n}"))));
    assert_eq!(numbers(&dana.page("/jobs?search=55501149")), ["K-149"]);
    assert_eq!(numbers(&dana.page("/jobs?technician=ben&from=2041-03-02")), ["J-3"]);
    assert_eq!(numbers(&dana.page("/jobs?stage=unassigned&to=2041-03-04")), ["J-5"]);
    for sign in ["%25", "*", "%3F", "[a-z]"] {
        dana.page(&format!("/jobs?search={sign}")).shows("No job matches.");
    }
}

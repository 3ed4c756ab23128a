//! Taking a position from gpsd. The gpsd is the test's own, on a port of its own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener};
use std::thread;

use jiff::Timestamp;
use jobsheet::language::ToPhrase;
use jobsheet::tui::runtime;
use jobsheet::tui::{Effect, Input, Key, Message, Query, QueryAnswer};
use serde_json::{Value, json};

use super::app::TestApp;
use super::controls::{report_on, submitted};
use crate::support::device::Device;
use crate::support::office::Server;
use crate::support::workbook::{saved, xlsx};

const FORM: &str = "## survey\n| type | name\n| geopoint | place\n| text | remark";

/// Answers one watcher with these reports, then hangs up.
fn gpsd(reports: Vec<Value>) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut request = String::new();
        BufReader::new(&stream).read_line(&mut request).unwrap();
        assert!(request.starts_with("?WATCH="));
        let version = json!({"class": "VERSION", "release": "3.22"});
        let lines: String =
            [version].iter().chain(&reports).map(|it| format!("{it}\r\n")).collect();
        stream.write_all(lines.as_bytes()).unwrap();
    });
    address
}

fn fix_at(time: impl ToString) -> Value {
    json!({"class": "TPV", "mode": 3, "time": time.to_string(), "lat": 51.507_212_349,
           "lon": -0.1276, "altHAE": 81.3, "epx": 3.1, "epy": 4.2})
}

/// Presses the key, and holds back the question that it asks.
fn ask(app: &mut TestApp, key: Key) -> Query {
    app.post(Message::Input(Input::Key(key)));
    let Some(Effect::Read(query @ Query::Position(_))) = app.backlog.pop_back() else {
        panic!("the GPS was not asked");
    };
    query
}

fn answer(app: &mut TestApp, query: Query, gpsd: SocketAddr) -> &mut TestApp {
    let result = runtime::locate(gpsd).map(QueryAnswer::Position).map_err(|why| why.to_phrase());
    app.tell(Message::Read(query, result))
}

#[test]
fn one_key_takes_the_position_with_its_accuracy_while_work_goes_on() {
    let mut app = report_on(FORM);
    let query = ask(&mut app, Key::Char(' '));
    app.play(r#"Enter Type "Gate" Wait+Screen /(?s)Asking the GPS.*Gate/"#);
    let vague = json!({"class": "TPV", "mode": 2, "lat": 50, "lon": 0});
    let reports = vec![json!({"class": "TPV", "mode": 1}), vague, fix_at(Timestamp::now())];
    answer(&mut app, query, gpsd(reports)).play("Wait+Screen /accurate to 4.2 m/");
    let answers = submitted(&mut app);
    assert_eq!(answers, json!({"place": "51.507212 -0.1276 81.3 4.2", "remark": "Gate"}));
}

#[test]
fn what_is_typed_meanwhile_stands_until_the_gps_is_asked_again() {
    let mut app = report_on(FORM);
    let query = ask(&mut app, Key::Char(' '));
    app.play(r#"Type "10 20""#);
    answer(&mut app, query, gpsd(vec![fix_at(Timestamp::now())])).play("Wait+Screen /10 20/");
    let query = ask(&mut app, Key::Ctrl('p'));
    answer(&mut app, query, gpsd(vec![fix_at(Timestamp::now())]));
    app.play("Wait+Screen /51.507212 -0.127600 81.3 4.2/");
}

#[test]
fn no_gpsd_no_receiver_no_fix_and_a_stale_fix_each_say_so() {
    // Bound but not listening, so it refuses connections and no other test can take it.
    let closed = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    closed.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let old = fix_at("2020-01-01T00:00:00Z");
    let mut app = report_on(FORM);
    for (address, words) in [
        (closed.local_addr().unwrap().as_socket().unwrap(), "gpsd does not answer"),
        (gpsd(vec![json!({"class": "DEVICES", "devices": []})]), "gpsd has no receiver"),
        (gpsd(vec![json!({"class": "TPV", "mode": 1, "lat": 5, "lon": 5})]), "no fix yet"),
        (gpsd(vec![old.clone(), old]), "fix is stale"),
    ] {
        let query = ask(&mut app, Key::Char(' '));
        answer(&mut app, query, address).play(&format!("Wait+Screen /{words}/"));
    }
    assert_eq!(submitted(&mut app), json!({}));
}

#[test]
fn a_fix_that_ticks_on_is_current_though_the_terminals_clock_is_wrong() {
    let reports = vec![fix_at("2020-01-01T00:00:00Z"), fix_at("2020-01-01T00:00:01Z")];
    assert_eq!(runtime::locate(gpsd(reports)).unwrap().accuracy, Some(4.2));
}

#[test]
fn the_real_program_asks_the_gpsd_that_its_config_names() {
    let server = Server::start();
    let (_folder, workbook) = saved(xlsx(FORM));
    server.run(&["add-form", workbook.to_str().unwrap(), "--name", "site"]);
    server.import("number,title,technician,form\nJ-1,Survey,sam,site\n");
    let device = Device::enrolled(&server, server.url(), "sam");
    let config = device.path("gps.toml");
    let address = gpsd(vec![fix_at(Timestamp::now())]);
    fs::write(&config, format!("gpsd = \"{address}\"")).unwrap();
    let mut terminal = device.screen().env("JOBSHEET_CONFIG", &config).start();
    for (seen, key) in [("J-1", "r"), ("Outcome", "1"), ("Space for GPS", " ")] {
        terminal.wait_for(seen);
        terminal.send(key);
    }
    terminal.wait_for("(?s)51.507212 -0.127600 81.3 4.2.*accurate to 4.2 m");
}

//! The server as a process on a socket: TLS, slow and cut clients, faults, and stopping.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use jobsheet::common::{FileId, Now};
use jobsheet::protocol::limits::REUSE;
use jobsheet::protocol::{SYNC_PATH, UPLOADS_PATH};
use jobsheet::server::{Database, ServeOptions};
use serde_json::json;

use super::staff;
use crate::conformance::device::{BYTES_TYPE, Device, HTTP, header, new_id, photo, problem};
use crate::support::device::eventually;
use crate::support::office::Server;
use crate::support::pty::{PATIENCE, PROGRAM};

/// A connection on which a request's head has been sent, and none of its body.
fn begin(server: &Server, device: &Device, start: &str, headers: &str, length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let common =
        format!("host: office\r\nconnection: close\r\nauthorization: Bearer {}", device.token);
    write!(stream, "{start} HTTP/1.1\r\n{common}\r\n{headers}content-length: {length}\r\n\r\n")
        .unwrap();
    stream
}

/// An upload of `length` bytes, and a request that promises them all.
fn begin_upload(server: &Server, device: &Device, length: usize) -> (FileId, TcpStream) {
    let id = new_id();
    device.create(id, length, &[]);
    let headers =
        format!("tus-resumable: 1.0.0\r\nupload-offset: 0\r\ncontent-type: {BYTES_TYPE}\r\n");
    (id, begin(server, device, &format!("PATCH {UPLOADS_PATH}/{id}"), &headers, length))
}

fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

/// The real client's enrolment, on a terminal of that name.
fn enroll(server: &Server, terminal: &str, arguments: &[&str]) -> Output {
    let mut command = Command::new(PROGRAM);
    command.env_clear().current_dir(server.path(""));
    command.args([
        "--data-dir",
        terminal,
        "--key-file",
        &format!("{terminal}.key"),
        "enroll",
        server.url(),
    ]);
    command.args(arguments).output().unwrap()
}

#[test]
fn an_invitation_made_before_the_first_run_pins_the_servers_own_certificate() {
    let mut server = Server::stopped(&["--tls"]);
    let invitation = server.run(&["invite", "amara", "--new"]);
    let (code, pin) = invitation.split_once('.').unwrap();
    server.restart();
    assert!(server.url().starts_with("https://") && server.invite("amara").ends_with(pin));

    assert!(!enroll(&server, "unpinned", &[code]).status.success());
    assert!(
        !enroll(&server, "mispinned", &[&format!("{code}.{}", "0".repeat(40))]).status.success()
    );
    let enrolled = enroll(&server, "pinned", &[&invitation]);
    assert!(enrolled.status.success(), "{enrolled:?}");
}

#[test]
fn a_plain_server_on_loopback_takes_a_pinned_code_and_then_prints_none() {
    let mut server = Server::stopped(&[]);
    let invitation = server.run(&["invite", "amara", "--new"]);
    server.restart();
    assert!(enroll(&server, "van", &[&invitation]).status.success());
    assert!(!server.invite("amara").contains('.'));
}

#[test]
fn a_given_certificate_is_served_and_not_pinned() {
    let mut server = Server::stopped(&["--tls-cert", "cert.pem", "--tls-key", "key.pem"]);
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    fs::write(server.path("cert.pem"), made.cert.pem()).unwrap();
    fs::write(server.path("key.pem"), made.signing_key.serialize_pem()).unwrap();
    let keyless =
        ["run", "--listen", "127.0.0.1:0", "--tls-cert", "cert.pem", "--tls-key", "cert.pem"];
    assert!(server.refusal(&keyless).contains("no PEM private key"));

    server.restart();
    let trusted = reqwest::Certificate::from_der(made.cert.der()).unwrap();
    let client =
        crate::conformance::device::client_builder().tls_certs_only([trusted]).build().unwrap();
    assert_eq!(client.get(format!("{}/health", server.url())).send().unwrap().status(), 200);
    assert!(!server.run(&["invite", "amara", "--new"]).contains('.'));
}

#[test]
fn plain_http_is_refused_off_loopback() {
    let (db, listener) =
        (Database::in_memory(&Now::read()).unwrap(), TcpListener::bind("0.0.0.0:0").unwrap());
    let refusal =
        jobsheet::server::Server::start(db, listener, ServeOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("only on loopback"));
}

#[test]
fn the_bytes_of_a_cut_request_are_kept_and_survive_a_kill() {
    let mut server = Server::start();
    let ((device, [job, _]), bytes) = (staff(&server), photo(500_000));
    let (id, mut stream) = begin_upload(&server, &device, bytes.len());
    stream.write_all(&bytes[..200_001]).unwrap();
    stream.shutdown(Shutdown::Both).unwrap();
    eventually("the last byte", || device.offset(id).filter(|&offset| offset == 200_001));

    server.restart();
    assert_eq!(device.patch(id, 200_001, &bytes[200_001..]).status(), 204);
    device.expect(&device.attach(job, id, &bytes), "accepted");
}

#[test]
fn a_silent_client_is_dropped_and_a_slow_one_is_not() {
    let mut server = Server::start();
    let (device, _) = staff(&server);
    server.restart_with(&["--client-timeout", "3"]);

    let idle = TcpStream::connect(server.address()).unwrap();
    idle.set_read_timeout(Some(PATIENCE)).unwrap();
    let stalled = begin(&server, &device, &format!("POST {SYNC_PATH}"), "", 100);

    // One kilobyte a second, for longer than the timeout.
    let (_, mut slow) = begin_upload(&server, &device, 4_000);
    for _ in 0..40 {
        slow.write_all(&[0; 100]).unwrap();
        thread::sleep(Duration::from_millis(100));
    }
    assert!(reply(slow).starts_with("HTTP/1.1 204"));
    assert!(reply(stalled).starts_with("HTTP/1.1 503"));
    assert!(!reply(idle).contains("200"));
}

#[test]
fn a_connection_is_not_closed_just_as_the_next_poll_reuses_it() {
    let (poll, margin) = (jobsheet::device::sync::Options::default().poll, Duration::from_secs(10));
    assert!(poll + margin < REUSE && REUSE + margin < ServeOptions::default().idle_limit());
}

#[test]
fn a_request_in_progress_is_finished_before_the_server_stops() {
    let mut server = Server::start();
    let (device, _) = staff(&server);
    let (id, mut stream) = begin_upload(&server, &device, 200_000);
    stream.write_all(&[0; 199_999]).unwrap();
    eventually("the first bytes", || device.offset(id).filter(|&offset| offset > 0));
    server.terminate();
    eventually("the signal", || server.log().find("stopping"));
    stream.write_all(&[0]).unwrap();
    assert!(reply(stream).starts_with("HTTP/1.1 204"));
    assert!(server.stop().success());
}

#[test]
fn a_request_that_fails_half_way_has_no_effect_and_logs_no_work() {
    let mut server = Server::stopped(&["--verbose"]);
    server.restart();
    let (device, [job, _]) = staff(&server);
    let batch = [&device.note(job, "Gate code 1142"), &device.report(job, json!({}))];
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON reports BEGIN SELECT RAISE(ABORT, 'fault'); END";
    server.database().connection().execute_batch(fault).unwrap();
    assert_eq!(problem(device.try_sync(None, 0, &batch)), "internal");
    assert_eq!(
        (server.list("events").len(), &server.list("jobs")[0]["status"]),
        (0, &json!("scheduled"))
    );

    server.database().connection().execute_batch("DROP TRIGGER fault").unwrap();
    assert_eq!(device.sync(None, 0, &batch).repeats, 0);
    let log = server.log();
    assert!(log.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    assert!(
        log.contains("\"status\":500")
            && !log.contains("Gate code")
            && !log.contains(&device.token)
    );
}

#[test]
fn when_memory_is_spoken_for_devices_are_told_to_come_back() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let spaces = vec![b' '; (4 << 20) - 1];
    let hog = || {
        let mut stream = begin(&server, &device, &format!("POST {SYNC_PATH}"), "", 4 << 20);
        stream.write_all(&spaces).unwrap();
        stream
    };
    let large = json!({"limit": 0, "padding": vec![0; 50_000]}).to_string();
    let attempt = || device.post().body(large.clone()).send().unwrap();
    let mut hogs = Vec::new();
    let refusal = eventually("a refusal", || {
        hogs.push(hog());
        assert!(hogs.len() < 60);
        Some(attempt()).filter(|response| response.status() != 200)
    });
    assert!(header(&refusal, "retry-after").parse::<u32>().unwrap() > 0);
    assert_eq!(problem(refusal), "busy");
    drop(hogs);
    eventually("room again", || (attempt().status() == 200).then_some(()));
}

#[test]
fn a_deep_and_crowded_report_is_judged_within_a_small_address_space() {
    let server = Server::stopped(&[]);
    server.add_jobs("amara", &["J-1"]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 262144 && exec \"$@\"", "sh", PROGRAM, "--data-dir"]);
    shell.arg(server.data_dir()).args(["server", "run", "--listen", "127.0.0.1:0"]);
    let mut capped = shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let first = BufReader::new(capped.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let outcome = thread::scope(|scope| {
        let judge = || {
            let device = Device::enrol(
                first.trim_start_matches("listening on "),
                "amara",
                &server.invite("amara"),
            );
            let answers = (0..17)
                .fold(json!({"a": vec![json!({"a": 1}); 24_000]}), |row, _| json!({"a": [row]}));
            device.expect(
                &device.report(new_id(), json!({"answers": answers})),
                "conflict unknown_record",
            );
        };
        scope.spawn(judge).join()
    });
    capped.kill().unwrap();
    capped.wait().unwrap();
    outcome.unwrap();
}

#[test]
fn an_empty_poll_is_a_few_hundred_bytes() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let body = json!({"cursor": device.cursor, "limit": 5_000}).to_string();
    let mut stream = begin(&server, &device, &format!("POST {SYNC_PATH}"), "", body.len());
    stream.write_all(body.as_bytes()).unwrap();
    let reply = reply(stream);
    assert!(reply.starts_with("HTTP/1.1 200") && reply.len() < 360, "{reply}");
    assert!(reply.contains("\r\ndate: "), "{reply}");
}

#[test]
fn metrics_are_for_this_machine_unless_they_are_made_public() {
    let mut server = Server::start();
    let (device, [job, _]) = staff(&server);
    device.expect(&device.note(job, "Counted"), "accepted");
    let get = |server: &Server, path| HTTP.get(format!("{}{path}", server.url()));
    let text = get(&server, "/metrics").send().unwrap().text().unwrap();
    assert!(text.contains("jobsheet_receipts_total{verdict=\"accepted\"} 1\n"), "{text}");
    let labels = format!("{{route=\"{SYNC_PATH}\",status=\"200\"}}");
    for name in [
        &format!("request_seconds_count{labels}"),
        &format!("request_seconds_sum{labels}"),
        "duplicates_prevented_total",
        "upload_bytes_total",
        "backup_failing",
    ] {
        assert!(text.contains(&format!("\njobsheet_{name} ")), "{name} is not in {text}");
    }
    assert_eq!(
        get(&server, "/metrics").header("x-forwarded-for", "192.0.2.1").send().unwrap().status(),
        404
    );

    for (arguments, status) in
        [(&["--behind-proxy"][..], 404), (&["--behind-proxy", "--public-metrics"], 200)]
    {
        server.restart_with(arguments);
        assert_eq!(get(&server, "/metrics").send().unwrap().status(), status);
        assert_eq!(get(&server, "/health").send().unwrap().status(), 200);
    }
}

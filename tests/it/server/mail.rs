//! Customers' copies from a real terminal to a mail server, through crashes and restores.

use std::fs;

use serde_json::{Value, json};

use crate::support::device::{Device, eventually};
use crate::support::mail::{MailServer, Mishap, Tls};
use crate::support::office::Server;
use crate::support::photos::placed_photo;

const ANN: &str = "ann@example.com";

/// A server with no mail server yet, and a terminal whose report on J-1 it has accepted.
fn reported() -> (Server, Device) {
    let server = Server::start();
    server.add_jobs("amara", &["J-1", "J-2"]);
    let device = Device::enrolled(&server, server.url(), "amara");
    device.run(&["sync"]);
    device.report("J-1", "Secret", &[]);
    device.run(&["sync"]);
    (server, device)
}

fn ask(device: &Device, to: &str) {
    device.run(&["copy", "J-1", "--to", to]);
    device.run(&["sync"]);
}

/// What the terminal's outbox says of the latest copy for this address, after a sync.
fn shown(device: &Device, to: &str) -> Value {
    device.run(&["sync", "--timeout", "60"]);
    let Value::Array(items) = device.json(&["outbox", "--all"]) else { panic!() };
    items.into_iter().rfind(|item| item["copy"]["to"] == to).unwrap()["copy"].clone()
}

fn wait_until(device: &Device, to: &str, state: &str) {
    eventually(state, || (shown(device, to)["state"] == state).then_some(()));
}

/// Sends the office a copy. Whatever was due before it has then been tried.
fn drain(server: &Server, mail: &MailServer) {
    server.run(&["copy", "J-1", "--to", "last@example.com"]);
    mail.wait_for("last@example.com");
}

#[test]
fn a_copy_waits_for_a_mail_server_and_says_so_at_both_ends() {
    let (server, device) = reported();
    let file = json!({"outcome": "completed", "customer_notes": "All well", "copy_to": ANN});
    fs::write(device.path("report.json"), file.to_string()).unwrap();
    device.run(&["report", "J-2", "--file", device.path("report.json").to_str().unwrap()]);
    assert_eq!(shown(&device, ANN)["state"], "no_mail_server");
    assert!(device.run(&["outbox", "--all"]).contains("no mail server is set"));
    assert!(server.run(&["copies"]).contains("no mail server is set"));
    assert!(device.exits(1, &["copy", "J-2", "--to", "Ann@example.com"]).contains("on its way"));

    let mail = MailServer::with(Tls::FromTheStart);
    mail.use_for(&server);
    wait_until(&device, ANN, "sent");
    let email = mail.wait_for(ANN);
    assert_eq!(email.header("Subject"), "Job report J-2: Service J-2");
    assert!(email.words().contains("All well"));
    assert_eq!(server.list("copies")[0]["asked_by"], "amara");
}

#[test]
fn nothing_is_sent_without_tls_or_to_a_certificate_that_nobody_vouches_for() {
    let (server, device) = reported();
    let fails_with = |cause: &str| {
        eventually(cause, || {
            shown(&device, ANN)["detail"].to_string().contains(cause).then_some(())
        });
        assert_eq!(shown(&device, ANN)["state"], "waiting");
    };
    let unencrypted = MailServer::with(Tls::Never);
    unencrypted.use_for(&server);
    ask(&device, ANN);
    fails_with("STARTTLS");

    server.run(&["settings", "--mail-security=none"]);
    wait_until(&device, ANN, "sent");

    let mail = MailServer::start();
    mail.use_for(&server);
    server.run(&["settings", "--mail-ca-file="]);
    ask(&device, ANN);
    fails_with("certificate");
    fs::write(server.path("wrong"), "wrong").unwrap();
    server.run(&["settings", "--mail-ca-file=mail.pem", "--mail-password-file=wrong"]);
    fails_with("535 Wrong password");
    assert!(mail.taken(ANN).is_empty() && !server.log().contains(ANN));
}

#[test]
fn a_kill_during_the_handover_never_sends_a_second_and_loses_no_other() {
    let (mut server, device) = reported();
    let mail = MailServer::start();
    mail.use_for(&server);
    mail.plan(ANN, &[Mishap::FallSilent]);
    ask(&device, ANN);
    mail.wait_for(ANN);
    ask(&device, "bo@example.com");
    assert_eq!(shown(&device, ANN)["state"], "waiting");

    server.restart();
    wait_until(&device, "bo@example.com", "sent");
    assert_eq!(shown(&device, ANN)["state"], "uncertain");
    assert_eq!(mail.taken(ANN).len(), 1);
}

#[test]
fn no_way_of_going_back_to_a_backup_sends_a_copy_again() {
    for way in ["restore", "restore with the database lost", "copy the file"] {
        let (mut server, device) = reported();
        let mail = MailServer::start();
        ask(&device, "waits.in.the.backup@example.com");
        server.stop();
        mail.use_for(&server);
        server.run(&["backup", "yesterday.db"]);
        server.restart();
        ask(&device, ANN);
        wait_until(&device, ANN, "sent");
        // The terminal never hears that this one went.
        mail.plan("unheard@example.com", &[Mishap::Refuse("451 Later")]);
        ask(&device, "unheard@example.com");
        mail.wait_for("unheard@example.com");

        server.stop();
        let database = server.data_dir().join("server.db");
        if way != "restore" {
            for suffix in ["", "-wal", "-shm"] {
                let _ = fs::remove_file(format!("{}{suffix}", database.display()));
            }
        }
        if way == "copy the file" {
            fs::copy(server.path("yesterday.db"), &database).unwrap();
        } else {
            server.run(&["restore", "yesterday.db", "--yes"]);
            server.run(&["allow", "amara"]);
        }
        server.restart();
        device.run(&["sync", "--timeout", "60"]);
        drain(&server, &mail);

        for copy in &server.list("copies")[..3] {
            let to = copy["to"].as_str().unwrap();
            assert_eq!(mail.taken(to).len(), 1, "{way}: {copy}");
            let may_be_unknown = way != "restore" && to.starts_with("unheard");
            assert!(copy["state"] == "sent" || may_be_unknown, "{way}: {copy}");
            assert_eq!(shown(&device, to)["state"], copy["state"], "{way}: {copy}");
        }
    }
}

#[test]
fn a_copy_that_is_known_to_wait_still_goes_after_a_restore_unless_it_is_cancelled() {
    let (mut server, device) = reported();
    ask(&device, ANN);
    server.run(&["backup", "yesterday.db"]);
    ask(&device, "bo@example.com");
    ask(&device, "mistake@example.com");
    server.run(&["cancel-copy", server.list("copies")[2]["id"].as_str().unwrap()]);
    server.stop();
    server.run(&["restore", "yesterday.db", "--yes"]);
    server.restart();

    let mail = MailServer::start();
    mail.use_for(&server);
    wait_until(&device, "bo@example.com", "sent");
    drain(&server, &mail);
    let taken = [ANN, "bo@example.com", "mistake@example.com"].map(|to| mail.taken(to).len());
    assert_eq!(taken, [1, 1, 0]);
    assert_eq!(shown(&device, "mistake@example.com")["state"], "cancelled");
}

#[test]
fn the_page_holds_its_pictures_and_keeps_peoples_text_as_text() {
    let (server, device) = reported();
    assert!(server.refusal(&["copy", "J-2"]).contains("J-2 has no report"));
    assert!(device.exits(1, &["copy", "J-2", "--to", ANN]).contains("no report"));
    fs::write(server.path("logo.jpg"), placed_photo()).unwrap();
    server.run(&["settings", "--firm-name=<script>A & B", "--logo=logo.jpg"]);
    device.report("J-2", "Secret", &[&placed_photo()]);
    device.run(&["sync"]);

    let page = server.run(&["copy", "J-2"]);
    assert!(page.contains("&lt;script&gt;A &amp; B") && !page.contains("Secret"), "{page}");
    assert_eq!(page.matches("src=").count(), 2);
    assert_eq!(page.matches("src=\"data:image/jpeg;base64,").count(), 2);
}

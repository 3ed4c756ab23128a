//! Messages and changes of address, between the two command lines.

use serde_json::{Value, json};

use crate::support::device::Device;
use crate::support::office::Server;

const SHEET: &str = "number,title,technician,customer,address\n\
                     J-1,Service,amara,Dairy,4 Mill Lane\n\
                     J-2,Leak,amara,Dairy,4 Mill Lane\n";

fn enrolled() -> (Server, Device) {
    let server = Server::start();
    server.import(SHEET);
    let device = Device::enrolled(&server, server.url(), "amara");
    device.run(&["sync"]);
    (server, device)
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn both_ends_list_the_same_conversation_until_access_is_revoked() {
    let (server, device) = enrolled();
    server.run(&["message", "J-1", "-5 °C tonight\u{1b}[2J"]);
    device.run(&["note", "J-1", "Noted"]);
    assert_eq!(column(&device.list("messages"), "phase"), json!(["waiting"]));
    device.run(&["sync"]);

    for thread in [device.list("messages"), server.list("messages")] {
        assert_eq!(column(&thread, "job"), json!(["J-1", "J-1"]));
        assert_eq!(column(&thread, "from"), json!(["office", "amara"]));
        assert_eq!(column(&thread, "text"), json!(["-5 °C tonight\u{1b}[2J", "Noted"]));
    }
    assert!(!device.run(&["messages", "j-1"]).contains('\u{1b}'));
    assert_eq!(device.json(&["messages", "J-2"]), json!([]));
    assert!(server.refusal(&["message", "J-1", " "]).contains("the message is empty"));
    assert!(server.refusal(&["message", "J-9", "Hello"]).contains("J-9"));

    server.run(&["revoke", "amara"]);
    device.command(&["sync"]).output().unwrap();
    assert_eq!(device.json(&["messages"]), json!([]));
}

#[test]
fn an_edited_address_moves_the_sites_only_when_that_is_meant() {
    let (server, device) = enrolled();
    let contact = device.list("contacts")[0]["ref"].as_str().unwrap().to_owned();
    let sites = || column(&server.list("jobs"), "address");
    let said = |mut command: std::process::Command| {
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };

    device.run(&["contact", "edit", &contact, "--address", "4b Mill Lane", "--move-sites"]);
    device.report("J-1", "Done", &[]);
    device.run(&["sync"]);
    assert_eq!(sites(), json!(["4b Mill Lane", "4b Mill Lane"]));

    server.run(&["edit-contact", &contact, "--address", "9 Dock Road", "--move-sites"]);
    assert_eq!(sites(), json!(["4b Mill Lane", "9 Dock Road"]));
    assert_eq!(column(&server.list("jobs"), "contact"), json!([contact, contact]));
    server.import(SHEET);
    assert_eq!(sites(), json!(["4b Mill Lane", "9 Dock Road"]));
    device.run(&["sync"]);

    let question = "at the old address: J-2.\nIs the new address their site too?";
    let edit = device.command(&["contact", "edit", &contact, "--address", "1 Quay"]);
    assert!(said(edit).contains(question));
    let edit = server.command(&["edit-contact", &contact, "--address", "1 Quay"]);
    assert!(said(edit).contains(question));
    device.run(&["sync"]);
    assert_eq!(sites(), json!(["4b Mill Lane", "9 Dock Road"]));
}

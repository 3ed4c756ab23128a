//! Importing a sheet, forms, technicians, users and settings.

use serde_json::json;

use super::visitor::{PASSWORD, Visitor};
use crate::conformance::device::{Device, problem};
use crate::support::office::Server;

fn office() -> (Server, Visitor) {
    let server = Server::start();
    let ada = Visitor::new(&server, "Ada", "admin");
    (server, ada)
}

#[test]
fn an_import_does_what_its_preview_said_or_nothing() {
    let (server, ada) = office();
    server.import("number,title,technician\nJ-1,Old title,amara\n");
    let sheet = b"number,title,technician,date\nJ-1,New title,amara,\nJ-2,Fan,amara,\nJ-3,Pump,amara,soon\n";
    let preview = ada.upload("/import", &[], "jobs.csv", sheet);
    preview.shows("New 1 Updated 1 Bad rows 1").shows("Title: Old title New title").shows("line 4");
    assert_eq!(server.list("jobs").len(), 1);

    let confirm = |digest: &str| {
        ada.upload("/import", &[("step", "import"), ("previewed", digest)], "jobs.csv", sheet)
    };
    server.run(&["add-job", "--number", "J-2", "--title", "Taken by phone"]);
    let again = confirm(&preview.field("previewed"));
    again.shows("nothing was imported").shows("Title: Taken by phone Fan");
    assert_eq!(server.list("jobs")[0]["title"], "Old title");

    assert_eq!(confirm(&again.field("previewed")).status, 303);
    ada.page("/jobs/J-1").shows("Ada changed the job Title: Old title New title");
}

#[test]
fn a_sheet_that_cannot_be_read_is_asked_about_in_the_pages_own_words() {
    let (_server, ada) = office();
    let preview =
        |fields: &[(&str, &str)], sheet: &[u8]| ada.upload("/import", fields, "a.csv", sheet);
    preview(&[], b"number,title\n1,\xC8\xC7\xC8\n").shows("Choose the file's encoding");
    preview(&[("encoding", "windows-1256")], b"number,title\n1,\xC8\xC7\xC8\n").shows("باب");
    preview(&[], b"number,Aufgabe\n1,Fan\n")
        .shows("Choose the column that has the title")
        .lacks("--map");
    preview(&[("column_title", "column:Aufgabe")], b"number,Aufgabe\n1,Fan\n").shows("New 1");
    preview(&[("kind", "parts")], b"sku,name\nP-1,Belt\nP-2,Fan\n").shows("New 2");
    preview(&[], b"").shows("The file is empty.");
}

#[test]
fn a_technician_is_added_invited_and_shut_out() {
    let (server, ada) = office();
    ada.submit("/technicians", &[("name", "Amara")]).shows("They have no terminal yet.");
    let invited = ada.post("/technicians/invite", &[("technician", "Amara")]);
    let code = invited.find_all(r"jobsheet enroll \S+ ([\w-]+)").remove(0);
    let device = Device::enrol(server.url(), "amara", &code);
    ada.page("/technicians").shows("van-12 Last heard from just now.");

    let id = device.id.to_string();
    ada.submit(
        "/technicians/change",
        &[("technician", "Amara"), ("action", "revoke"), ("terminal", &id)],
    );
    assert_eq!(problem(device.try_sync(None, 1, &[])), "revoked");
}

#[test]
fn a_form_is_published_and_a_bad_one_is_explained() {
    let (server, ada) = office();
    let form = include_bytes!("../../../assets/forms/chiller_service.xlsx");
    let publish =
        |bytes: &[u8]| ada.upload("/settings/forms", &[("name", "chiller")], "../f.xlsx", bytes);
    publish(b"a,b\n1,2\n").shows("no sheet named survey");
    publish(form).shows("chiller is published as version 1.");
    publish(form).shows("chiller is unchanged.");
    assert_eq!(server.database().forms().unwrap()[0].title, "Chiller service");
}

#[test]
fn an_admin_adds_users_and_cannot_leave_the_office_with_no_admin() {
    let (server, ada) = office();
    let step_down = [("user", "Ada"), ("action", "role"), ("role", "viewer")];
    ada.post("/settings/users/change", &step_down).shows("That is the only admin");
    ada.post("/settings/users/change", &[("user", "Ada"), ("action", "remove")])
        .shows("only admin");

    let added = ada.post("/settings/users", &[("name", "Ben"), ("role", "admin")]);
    let link = added.find_all(r#"class="secret">([^<]*)"#).remove(0);
    let path = link.strip_prefix(server.url()).unwrap();
    Visitor::stranger(&server)
        .submit(path, &[("password", PASSWORD), ("password_again", PASSWORD)]);
    assert_eq!(ada.post("/settings/users/change", &step_down).status, 303);
    assert_eq!(ada.get("/settings").status, 403);
}

#[test]
fn settings_are_saved_and_the_mail_password_is_never_shown() {
    let (server, ada) = office();
    let logo = include_bytes!("../../../assets/demo/gauge.jpg");
    let firm = |zone| [("firm_name", "Northwind"), ("time_zone", zone)];
    ada.upload("/settings/firm", &firm("Mars/Olympus"), "a.jpg", logo).shows("no time zone");
    assert_eq!(ada.upload("/settings/firm", &firm("Asia/Dubai"), "a.jpg", logo).status, 303);
    assert_eq!(ada.page("/logo").header("content-type"), "image/jpeg");

    let mail = |password| {
        [
            ("server", "127.0.0.1:2525"),
            ("from", "a@example.com"),
            ("user", "u"),
            ("password", password),
        ]
    };
    ada.submit("/settings/mail", &mail("a secret of the mail server"));
    assert!(!ada.submit("/settings/mail", &mail("")).html().contains("a secret"));
    ada.post("/settings/terminals", &[("retention_days", "0"), ("device_storage_mb", "5")])
        .shows("1 to 3650 days");
    ada.submit("/settings/terminals", &[("retention_days", "45"), ("device_storage_mb", "5")]);

    let saved: serde_json::Value = serde_json::from_str(&server.run(&["settings"])).unwrap();
    let shown = json!([
        saved["firm_name"],
        saved["time_zone"],
        saved["mail_server"]["user"],
        saved["retention_days"]
    ]);
    assert_eq!(shown, json!(["Northwind", "Asia/Dubai", "u", 45]));
}

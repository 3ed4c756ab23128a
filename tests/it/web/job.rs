//! A job's page, the inbox and review, with work that a terminal has sent.

use serde_json::json;

use super::visitor::Visitor;
use crate::conformance::device::{id_of, photo};
use crate::server::staff;
use crate::support::office::Server;

const MARKUP: &str = r#"<script>alert("x")</script><img src=x onerror=alert(1)>"#;

#[test]
fn a_job_says_that_work_is_in_review_however_the_terminal_spelt_its_ref() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    server.run(&["cancel", "J-1"]);
    let mut report = device.report(job, json!({}));
    report["record_ref"] = job.to_string().to_uppercase().into();
    device.expect(&report, "conflict job_cancelled");
    let page = Visitor::new(&server, "Dana", "dispatcher").page("/jobs/J-1");
    page.shows("Look at it");
}

#[test]
fn a_note_is_unread_until_it_is_answered_and_a_later_one_stays_so() {
    let server = Server::start();
    let (mut device, [job, _]) = staff(&server);
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    device.expect(&device.note(job, "Which valve?"), "accepted");
    dana.page("/inbox").shows("Inbox 1").shows("Which valve?");
    let last = dana.page("/jobs/J-1").field("last");
    device.expect(&device.note(job, "And the key?"), "accepted");

    let page = dana
        .submit("/jobs/J-1/messages", &[("text", "The red one.\r\nTop left."), ("last", &last)]);
    page.shows("goes to amara as soon as they have signal");
    let message = device.pull().messages.pop().unwrap();
    assert_eq!([message.from, message.text], ["Dana", "The red one.\nTop left."]);
    let inbox = dana.page("/inbox");
    inbox.shows("And the key?").lacks("Which valve?");
    dana.submit("/jobs/J-1/read", &[("last", inbox.field("last"))]).shows("Nothing is waiting.");
}

#[test]
fn a_conflict_is_shown_with_both_sides_and_its_photo_and_is_ruled_on_once() {
    let server = Server::start();
    let (mut device, [job, _]) = staff(&server);
    let [dana, eli] = ["Dana", "Eli"].map(|name| Visitor::new(&server, name, "dispatcher"));
    server.run(&["edit-job", "J-1", "--description", "DO NOT restart"]);
    let picture = photo(5_000);
    let file = device.attached(job, &picture);
    let report = device.report(job, json!({"notes": "Restarted it.", "files": [file]}));
    device.expect(&report, "conflict work_changed");

    let path = format!("/review/{}", id_of(&report));
    assert_eq!(
        dana.page("/review").shows("Review 1").find_all(r#"href="(/review/[^"]*)""#),
        [&*path]
    );
    dana.page("/jobs/J-1").shows("is in review").lacks("Restarted it.");
    let entry = dana.page(&path);
    entry.shows("instructions nothing DO NOT restart").shows("Restarted it.").shows("Service J-1");
    assert_eq!(dana.page(&entry.find_all(r#"<img src="(/files/[^"]*)""#)[0]).bytes, picture);

    dana.post(&path, &[("ruling", "return")]).shows("Tell the technician what to correct.");
    eli.submit(&path, &[("ruling", "return"), ("note", "Check it")]);
    dana.post(&path, &[("ruling", "accept")])
        .shows("Someone has just returned it, saying “Check it”");
    dana.submit(&path, &[("ruling", "accept"), ("was_returned", "yes")]).shows("Accepted.");
    eli.post(&path, &[("ruling", "dismiss")]).shows("That entry was accepted already.");
    assert_eq!(device.pull().decisions.len(), 1);
    dana.page("/jobs/J-1").shows("Restarted it.").lacks("is in review");
}

#[test]
fn what_a_technician_types_stays_text() {
    let server = Server::start();
    let (device, [job, other]) = staff(&server);
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    let fields = json!({
        "notes": format!("{MARKUP}\u{202E}"),
        "parts": [{"sku": MARKUP, "name": MARKUP, "quantity": 1}],
        "sign_off": {"refused": {"reason": MARKUP}},
    });
    server.run(&[
        "edit-job",
        "J-2",
        "--title",
        MARKUP,
        "--description",
        MARKUP,
        "--customer",
        MARKUP,
    ]);
    let refused = device.report(other, fields.clone());
    device.expect_all(&[
        (&device.note(job, MARKUP), "accepted"),
        (&device.report(job, fields), "accepted"),
        (&refused, "conflict work_changed"),
    ]);
    let entry = format!("/review/{}", id_of(&refused));
    for path in ["/", "/jobs", "/jobs/J-1", "/jobs/J-2", "/jobs/J-2/edit", "/inbox", &entry] {
        let page = dana.page(path);
        page.shows(MARKUP).lacks("\u{202E}");
        assert!(!page.html().contains("<script>") && !page.html().contains("<img src=x"), "{path}");
    }
}

#[test]
fn a_document_reaches_the_terminal_and_is_never_shown_as_a_page() {
    let server = Server::start();
    let (mut device, [job, _]) = staff(&server);
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    let drawing = format!("<svg xmlns='http://www.w3.org/2000/svg'>{MARKUP}</svg>").repeat(9_000);
    assert_eq!(dana.upload("/jobs/J-1/documents", &[], "plän.svg", drawing.as_bytes()).status, 303);
    let id = device.job(job).documents[0].file.id;

    let file = dana.page(&format!("/files/{id}"));
    assert!(file.bytes == drawing.as_bytes());
    assert_eq!(file.header("content-type"), "application/octet-stream");
    assert_eq!(file.header("content-disposition"), "attachment; filename*=UTF-8''pl%C3%A4n.svg");
    assert!(file.header("content-security-policy").ends_with("sandbox"));

    dana.upload("/jobs/J-1/documents", &[], "empty.pdf", b"").shows("The file is empty.");
    dana.submit(&format!("/jobs/J-1/documents/{id}/remove"), &[("", "")])
        .shows("There are no documents.");
    assert!(device.job(job).documents.is_empty());
}

#[test]
fn an_unchanged_page_is_not_sent_again() {
    let server = Server::start();
    staff(&server);
    let dana = Visitor::new(&server, "Dana", "viewer");
    let tag = dana.page("/jobs/J-1").header("etag").to_owned();
    let ask =
        || dana.send(dana.request(reqwest::Method::GET, "/jobs/J-1").header("if-none-match", &tag));
    assert_eq!(ask().status, 304);
    server.run(&["cancel", "J-1"]);
    ask().shows("cancelled");
}

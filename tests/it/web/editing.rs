//! Adding a job and changing one, alone and at the same time as someone else.

use serde_json::{Value, json};

use super::visitor::{Visitor, changed};
use crate::support::office::Server;

const SHEET: &str =
    "number,title,technician,customer,phone,address,description,scheduled_at,duration
J-1,Chiller trips,ben; amara,Hill Farm,555 0111,Top Road,\"Gate code 12.
Ask for <Sam> & co.\",2041-03-04 22:00 to 2041-03-05 02:00,1:30
";
const EDIT: &str = "/jobs/J-1/edit";

fn office() -> (Server, Visitor) {
    let server = Server::start();
    server.import(SHEET);
    let dana = Visitor::new(&server, "Dana", "dispatcher");
    (server, dana)
}

fn job(server: &Server, index: usize) -> Value {
    server.list("jobs").remove(index)
}

#[test]
fn a_job_for_a_known_customer_takes_a_few_fields() {
    let (server, dana) = office();
    let known: Value =
        serde_json::from_str(dana.page("/known-customers?search=hill").html()).unwrap();
    let hill_farm =
        json!({"customer": "Hill Farm", "phone": "555 0111", "email": "", "address": "Top Road"});
    assert_eq!(known, json!([hill_farm]));

    let fields = [
        ("customer", "Hill Farm"),
        ("phone", "555 0111"),
        ("address", "Top Road"),
        ("title", "No cooling"),
        ("technician", "amara"),
        ("start", "14:00"),
    ];
    let form = changed(dana.page("/new-job?day=2041-03-06").last_form(), &fields);
    dana.submit("/new-job", &form).shows("is added.").shows("No cooling");
    let added = job(&server, 1);
    assert_eq!(added["scheduled_at"], "2041-03-06T14:00:00Z");
    assert_eq!(added["contact"], job(&server, 0)["contact"]);
    dana.page(&format!("/jobs/{}", added["ref"].as_str().unwrap())).shows("Dana added the job");
}

#[test]
fn a_mistake_is_named_and_adds_nothing() {
    let (server, dana) = office();
    let form = changed(dana.page("/new-job").last_form(), &[("title", "No cooling")]);
    let refusal = |fields: &[(&str, &str)]| dana.post("/new-job", &changed(form.clone(), fields));
    refusal(&[("title", " ")]).shows("A job needs a title.");
    refusal(&[("start", "14:00"), ("end", "09:00")]).shows("ends before it starts");
    refusal(&[("day", ""), ("start", "14:00")]).shows("needs a day");
    refusal(&[("duration", "a while")]).shows("a while");
    refusal(&[("number", "J-1")]).shows("already");
    assert_eq!(server.list("jobs").len(), 1);
}

#[test]
fn a_form_that_is_saved_untouched_changes_nothing() {
    let (server, dana) = office();
    let before = job(&server, 0);
    dana.submit(EDIT, &dana.page(EDIT).last_form()).shows("Nothing was changed.");
    assert_eq!(job(&server, 0), before);
}

#[test]
fn two_people_change_different_fields_and_both_stand() {
    let (server, dana) = office();
    let form = dana.page(EDIT).last_form();
    server.run(&["edit-job", "J-1", "--description", "DO NOT restart", "--technician", "amara"]);
    dana.submit(EDIT, &changed(form, &[("priority", "high"), ("duration", "")]));
    let saved = job(&server, 0);
    assert_eq!(
        json!([
            saved["description"],
            saved["technicians"],
            saved["priority"],
            saved["duration_minutes"]
        ]),
        json!(["DO NOT restart", ["amara"], "high", null])
    );
}

#[test]
fn a_field_that_someone_else_has_changed_is_replaced_only_once_that_was_shown() {
    let (server, dana) = office();
    let form =
        changed(dana.page(EDIT).last_form(), &[("description", "Restart it"), ("title", "New")]);
    server.run(&["edit-job", "J-1", "--description", "DO NOT restart"]);
    let refused = dana.send(dana.form(EDIT, &form).header("x-jobsheet-script", "form"));
    assert_eq!(refused.shows("The description is now “DO NOT restart”.").status, 409);
    assert_eq!(job(&server, 0)["title"], "Chiller trips");

    let answer: Value = serde_json::from_str(refused.html()).unwrap();
    let shown = answer["fields"]["was_description"].as_str().unwrap();
    let page = dana.submit(EDIT, &changed(form, &[("was_description", shown)]));
    page.shows("Instructions: DO NOT restart Restart it");
}

#[test]
fn a_job_is_not_cancelled_over_a_change_that_was_not_seen() {
    let (server, dana) = office();
    let cancel =
        |plan: &str| dana.post("/jobs/J-1/status", &[("action", "cancel"), ("plan", plan)]);
    let plan = dana.page("/jobs/J-1").field("plan");
    server.run(&["edit-job", "J-1", "--scheduled-at", "2041-04-01"]);
    assert_eq!(cancel(&plan).status, 409);
    assert_eq!(cancel(&dana.page("/jobs/J-1").field("plan")).status, 303);
    assert_eq!(job(&server, 0)["status"], "cancelled");
}

//! Searching from a process that stays open while others change the store.

use jiff::tz::TimeZone;
use jobsheet::common::Time;
use jobsheet::device::store::Store;
use jobsheet::work::{JobFilter, JobQuery};

use super::{Field, TECHNICIAN};

fn found(store: &mut Store, filter: JobFilter, words: &str) -> Vec<String> {
    let today = Time::default()..Time::default();
    let query =
        JobQuery { filter, search: Some(words.into()), today, zone: TimeZone::UTC, limit: 10 };
    store.jobs(&query).unwrap().rows.into_iter().map(|row| row.number).collect()
}

#[test]
fn a_search_follows_every_change_to_a_job_or_its_customer() {
    let Field { server, device, link: _link } = &Field::new();
    device.run(&["sync"]);
    let store = &mut device.unlock().open().unwrap();
    assert_eq!(found(store, JobFilter::Current, "quay chill"), ["J-2"]);

    let hotel = store.contacts("quay", 10).unwrap().remove(0).contact.id.to_string();
    server.run(&["edit-contact", &hotel, "--name", "Hôtel Rivage"]);
    server.run(&["cancel", "J-3"]);
    server.import(&format!("number,title,technician\nJ-4,Second pump,{TECHNICIAN}\n"));
    device.run(&["sync"]);
    assert_eq!(found(store, JobFilter::All, "quay"), [""; 0]);
    assert_eq!(found(store, JobFilter::Current, "hotel riv"), ["J-2"]);
    // The cancelled job stays among the current ones until its alert has been read.
    assert_eq!(found(store, JobFilter::Current, "pump"), ["J-4", "J-3"]);
    assert_eq!(found(store, JobFilter::Done, "pump"), ["J-3"]);
    let names = store.contacts("", 10).unwrap().into_iter().map(|view| view.contact.details.name);
    assert_eq!(Vec::from_iter(names), ["Hôtel Rivage", "Mill Bakery", "Ridge Farm"]);

    device.run(&["note", "J-1", "Keeps the job, but not its customer"]);
    server.run(&["revoke", TECHNICIAN]);
    device.exits(4, &["sync"]);
    assert_eq!(found(store, JobFilter::All, "j-"), ["J-1"]);
    assert_eq!(found(store, JobFilter::All, "bakery"), [""; 0]);
}

#[test]
fn plain_spellings_and_any_digits_are_found_also_in_text_that_an_older_release_folded() {
    let Field { server, device, link: _link } = &Field::new();
    server
        .import(&format!("number,title,technician,customer\nJ-4,Pump ٤٥٦,{TECHNICIAN},Sørensen\n"));
    device.run(&["sync"]);
    let mut store = device.unlock().open().unwrap();
    assert_eq!(found(&mut store, JobFilter::All, "456 sorensen"), ["J-4"]);

    let as_upgraded = "UPDATE contacts SET words = lower(name);
        INSERT INTO parts (sku, name, barcode, search, generation)
            VALUES ('P-1', 'Rør ١٥', '', 'p-1 rør ١٥', 0);
        INSERT INTO refold_due (since_format) VALUES (1);";
    store.connection().execute_batch(as_upgraded).unwrap();
    assert!(store.contacts("sorensen", 9).unwrap().is_empty());
    let store = device.unlock().open().unwrap();
    assert_eq!(store.contacts("Sørensen", 9).unwrap().len(), 1);
    assert_eq!(store.parts("ror 15", 9).unwrap().len(), 1);
}

#[test]
fn a_contact_is_found_by_an_edit_that_is_still_waiting() {
    let Field { server: _server, device, link: _link } = &Field::new();
    device.run(&["sync"]);
    let store = device.unlock().open().unwrap();
    let hotel = store.contacts("quay", 9).unwrap().remove(0).contact.id.to_string();
    device.run(&["contact", "edit", &hotel, "--name", "Rivage"]);
    assert_eq!(store.contacts("rivage", 9).unwrap().len(), 1);
    assert!(store.contacts("quay", 9).unwrap().is_empty());
}

//! A server that goes back in time, and a terminal that becomes two.

use super::{Field, TECHNICIAN, each};
use crate::support::device::photo;

#[test]
fn a_restored_server_gets_everything_again_and_nothing_twice() {
    let Field { mut server, device, link: _link } = Field::new();
    device.report("J-1", "before the backup", &[]);
    device.run(&["sync"]);
    server.run(&["backup", "yesterday.db"]);

    server.add_jobs(TECHNICIAN, &["J-4"]);
    device.run(&["sync"]);
    let contact = device.run(&["contact", "add", "--name", "Kiln Dairy"]);
    let job = device.run(&["follow-up", "--contact", &contact, "--title", "Pump"]);
    device.run(&["sync"]);
    device.report(&job, "after the backup", &[&photo(1, 80_000)]);
    device.report("J-4", "on a job that is forgotten", &[&photo(2, 900)]);
    device.run(&["sync"]);

    server.stop();
    server.run(&["restore", "yesterday.db"]);
    server.add_jobs(TECHNICIAN, &["J-4"]);
    server.restart();
    device.run(&["sync", "--timeout", "60"]);

    let reports = server.list("reports");
    assert_eq!(
        each(&reports, "notes"),
        ["before the backup", "after the backup", "on a job that is forgotten"]
    );
    assert_eq!(reports[1]["files"][0]["bytes"], 80_000);
    assert_eq!(server.list("review").len(), 0);
}

#[test]
fn a_cloned_terminal_applies_old_commands_once_and_new_ones_from_both() {
    let Field { server, device, link: _link } = Field::new();
    device.report("J-1", "old", &[&photo(1, 900)]);
    let clone = device.image();
    device.report("J-2", "original", &[]);
    clone.report("J-3", "clone", &[]);
    device.run(&["sync"]);
    assert_eq!(server.list("devices")[0]["cloned"], false);
    clone.run(&["sync"]);

    let mut notes = each(&server.list("reports"), "notes");
    notes.sort_by_key(ToString::to_string);
    assert_eq!(notes, ["clone", "old", "original"]);
    assert_eq!(server.list("devices")[0]["cloned"], true);
    device.run(&["sync"]);
    assert_eq!(each(&device.list("jobs"), "status"), ["completed"; 3]);
}

#[test]
fn a_job_that_was_reopened_is_reopened_again_after_a_restore() {
    let Field { mut server, device, link: _link } = Field::new();
    server.run(&["backup", "yesterday.db"]);
    device.report("J-1", "first", &[]);
    device.run(&["sync"]);
    device.run(&["reopen", "J-1"]);
    device.report("J-1", "second", &[]);
    device.run(&["sync"]);

    server.stop();
    server.run(&["restore", "yesterday.db"]);
    server.restart();
    device.run(&["sync", "--timeout", "60"]);
    assert_eq!(each(&server.list("reports"), "notes"), ["first", "second"]);
}

#[test]
fn a_report_does_not_conflict_with_its_own_correction_of_the_site_after_a_restore() {
    let Field { mut server, device, link: _link } = Field::new();
    server.import(&format!(
        "number,title,technician,customer,address\nJ-4,Pump,{TECHNICIAN},Kiln Dairy,4 Mill Lane\n"
    ));
    device.run(&["sync"]);
    server.run(&["backup", "yesterday.db"]);
    device.run(&["note", "J-4", "On the way"]);
    device.run(&["sync"]);
    let contacts = device.list("contacts");
    let dairy = contacts.iter().find(|contact| contact["name"] == "Kiln Dairy").unwrap();
    let dairy = dairy["ref"].as_str().unwrap();
    device.run(&["contact", "edit", dairy, "--address", "4b Mill Lane", "--move-sites"]);
    device.report("J-4", "Done", &[]);

    server.stop();
    server.run(&["restore", "yesterday.db"]);
    server.restart();
    device.run(&["sync", "--timeout", "60"]);
    assert_eq!(each(&server.list("reports"), "notes"), ["Done"]);
    assert_eq!(server.list("review").len(), 0);
}

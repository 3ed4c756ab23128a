//! Damage to one half of a photo leaves the other half of use.

use jobsheet::common::Digest;
use serde_json::json;

use super::{find_page, losses, wipe};
use crate::support::device::Device;
use crate::support::office::Server;
use crate::support::photos::camera_photo;

/// Queues a report with one photo, drops a chunk of the file that a command of this `kind`
/// attaches, and damages a page so that the store is salvaged.
fn after_losing(kind: &str) -> (Server, Device) {
    let server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let device = Device::enrolled(&server, server.url(), "amara");
    device.report("J-1", "", &[&camera_photo(1)]);
    let sql = "DELETE FROM chunks
               WHERE start = 0 AND file = (SELECT provides FROM outbox WHERE kind = ?)";
    device.unlock().open().unwrap().connection().execute(sql, [kind]).unwrap();
    wipe(&device, find_page(&device, "jobs", "leaf").bytes());
    device.run(&["jobs"]);
    (server, device)
}

#[test]
fn a_lost_viewing_copy_is_made_again_from_its_original() {
    let (server, device) = after_losing("attach_file");
    device.run(&["sync", "--timeout", "60"]);
    let file = &server.list("reports")[0]["files"][0];
    assert_eq!(file["original"], "held");
    assert_eq!(file["sha256"], json!(Digest::of(camera_photo(1))));
}

#[test]
fn a_lost_original_is_named_and_its_report_goes_with_the_viewing_copy() {
    let (server, device) = after_losing("attach_original");
    device.exits(4, &["sync", "--timeout", "60"]);
    assert_eq!(losses(&device)[0]["command_type"], "attach_original");
    assert_eq!(server.list("reports")[0]["files"][0]["original"], "waiting");
}

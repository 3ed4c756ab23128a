//! The real program on a pseudo-terminal, driven by keys.

mod busy_store;
mod day;
mod emergency;
mod setup;
mod stories;
mod terminals;
mod viewer;
mod week;

use crate::support::device::Device;
use crate::support::office::Server;

/// A server, and a terminal that has pulled J-1 and J-2 from it.
fn depot() -> (Server, Device) {
    let server = Server::start();
    server.add_jobs("sam", &["J-1", "J-2"]);
    let device = Device::enrolled(&server, server.url(), "sam");
    (server, device)
}

/// From the job list into the notes of the first job's report.
const TO_NOTES: &str = r#"
    Wait+Screen /J-2/ Type "r" Wait+Screen /Outcome/ Type "1" Tab Wait+Screen /What you found/
"#;

/// The notes of J-1's draft, as another process finds them.
fn saved_notes(device: &Device) -> String {
    let store = device.unlock().open().unwrap();
    let job = store.find_job("J-1").unwrap();
    store.open_draft(job, &jobsheet::common::Now::read()).unwrap().draft.notes
}

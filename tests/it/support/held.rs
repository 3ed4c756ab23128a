//! Seeing that a real server is holding requests.

use super::device::eventually;
use super::office::Server;
use crate::conformance::device::HTTP;

/// The value on the line of `/metrics` that begins so, or 0 if there is none yet.
pub fn metric(server: &Server, name: &str) -> u64 {
    let page = HTTP.get(format!("{}/metrics", server.url())).send().unwrap().text().unwrap();
    let line = page.lines().find(|line| line.starts_with(name));
    line.map_or(0, |line| line.rsplit(' ').next().unwrap().parse().unwrap())
}

pub fn until_held(server: &Server, count: u64) {
    let is_held = || (metric(server, "jobsheet_held_requests") == count).then_some(());
    eventually(&format!("{count} held requests"), is_held);
}

/// How many syncs the server has answered since it started.
pub fn syncs(server: &Server) -> u64 {
    metric(server, r#"jobsheet_request_seconds_count{route="/jobsheet/v1/sync",status="200"}"#)
}

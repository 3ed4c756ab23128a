//! What is particular to the built-in server: its office, its limits and its upkeep.

mod backups;
mod certificates;
mod check;
mod commands;
mod folder;
mod holding;
mod import;
mod listings;
mod mail;
mod obstacles;
mod openapi;
mod restore;
mod serving;
mod settings;
mod upgrading;
mod upkeep;
mod worked;

use crate::conformance::device::Device;
use crate::support::office::Server;

/// Gives amara the jobs J-1 and J-2, and a device that has pulled them.
pub fn staff(server: &Server) -> (Device, [jobsheet::common::JobRef; 2]) {
    server.add_jobs("amara", &["J-1", "J-2"]);
    let mut device = Device::enrol(server.url(), "amara", &server.invite("amara"));
    let jobs = device.pull().jobs;
    (device, [jobs[0].id, jobs[1].id])
}

//! Holds any server to `docs/protocol.md`, through HTTP alone.
//!
//! The office's side is reached through [`office::Office`]. Each test makes its own technicians,
//! jobs and forms, so all can run at once on one server, whatever else it holds.

mod amendments;
mod assets;
mod builtin;
mod capabilities;
mod changes;
mod contacts;
mod copies;
mod crew_work;
mod crews;
pub mod device;
mod documents;
mod enrolment;
mod follow_ups;
mod held_requests;
mod history;
mod hours;
pub mod hours_office;
mod jobs;
mod ledger;
mod messages;
mod odoo;
pub mod office;
pub mod photos;
mod recall;
mod reports;
mod requests;
mod responses;
mod review;
mod stock;
pub mod stock_office;
mod uploads;

use jobsheet::common::{ContactRef, JobRef};
use jobsheet::forms::Form;
use serde_json::json;
use uuid::Uuid;

use self::device::Device;
use self::office::{JobSpec, Office};

/// Where most tests start: a technician with one job, and a device that has pulled it.
struct Scene {
    office: Box<dyn Office>,
    device: Device,
    job: JobRef,
    contact: ContactRef,
}

impl Scene {
    fn new() -> Self {
        let office = office::connect();
        let mut device = newcomer(&*office);
        let job = office.add_jobs(&device.technician, &[JobSpec::typical()])[0];
        let contact = device.pull().jobs[0].contact.as_ref().unwrap().id;
        Self { office, device, job, contact }
    }
}

/// A name that no other test has.
pub fn unique(kind: &str) -> String {
    format!("{kind}_{}", &Uuid::new_v4().simple().to_string()[..12])
}

/// A new technician's first device.
fn newcomer(office: &dyn Office) -> Device {
    let technician = unique("tech");
    office.add_technician(&technician);
    Device::enrol(&office.url(), &technician, &office.invite(&technician))
}

/// A new version of a form that has a question of each type.
fn form(name: &str) -> Form {
    let plain = [
        "integer",
        "decimal",
        "range",
        "text",
        "barcode",
        "geopoint",
        "date",
        "time",
        "date_time",
        "acknowledge",
        "image",
        "signature",
        "file",
        "calculate",
        "note",
    ];
    let mut items = Vec::from_iter(plain.map(|kind| json!({"name": kind, "type": kind})));
    items.extend([
        json!({"name": "one", "type": "select_one", "list": "states"}),
        json!({"name": "many", "type": "select_multiple", "list": "states"}),
        json!({"name": "rank", "type": "rank", "list": "states"}),
        json!({"name": "year", "type": "date", "precision": "year"}),
        json!({"name": "worst", "type": "select_one", "choices_from": "amps"}),
        json!({"name": "group", "type": "group", "items": [{"name": "grouped", "type": "text"}]}),
        json!({"name": "units", "type": "repeat", "items": [{"name": "amps", "type": "decimal"}]}),
    ]);
    let states = ["good", "poor"].map(|name| json!({"name": name, "label": {"default": name}}));
    let id = Uuid::new_v4().simple().to_string();
    let form = json!({"id": id, "name": name, "title": "Every type", "items": items, "lists": {"states": states}});
    serde_json::from_value(form).unwrap()
}

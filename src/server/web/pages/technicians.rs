//! Technicians, their invitations and their terminals.

use std::time::Duration;

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::language::phrase;
use crate::server::Error;
use crate::server::admin::{DeviceAccess, DeviceSummary};
use crate::server::web::fields::no_such_action;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const PATH: &str = "/technicians";
const INVITATION_LIFE: Duration = Duration::from_hours(1);

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    show(request, context! { answer => () })
}

fn show(request: &Request<'_>, answer: Value) -> Result<Reply, Error> {
    let devices = request.database.devices_lately(request.now)?;
    let technicians = request.database.technicians()?.into_iter().map(|technician| {
        let own = devices.iter().filter(|device| device.technician == technician.name);
        context! {
            terminals => Vec::from_iter(own.map(terminal)),
            name => technician.name,
            is_suspended => technician.suspended,
        }
    });
    request
        .page("technicians.html", context! { technicians => Vec::from_iter(technicians), ..answer })
}

fn terminal(device: &DeviceSummary) -> Value {
    let access = match device.access() {
        DeviceAccess::Active => "active",
        DeviceAccess::Revoked => "revoked",
        DeviceAccess::Held => "held",
        DeviceAccess::Expired => "expired",
    };
    context! { access, ..Serde(device) }
}

pub(in crate::server::web) fn add(request: &mut Request<'_>) -> Result<Reply, Error> {
    let name: String = request.fields.required("name")?;
    request.database.add_technician(request.now, &name)?;
    request.done(PATH, phrase!("office-technician-added", name))
}

pub(in crate::server::web) fn invite(request: &mut Request<'_>) -> Result<Reply, Error> {
    let name = request.fields.text("technician");
    let code = request.database.invite_with_pin(request.now, name, INVITATION_LIFE)?;
    let command = format!("jobsheet enroll {} {}", request.head.origin(), code.0);
    show(request, context! { answer => context! { name, command } })
}

pub(in crate::server::web) fn recovery_code(request: &mut Request<'_>) -> Result<Reply, Error> {
    let name = request.fields.text("technician");
    let code = request.database.recovery_code(name, Some(request.fields.required("terminal")?))?;
    show(request, context! { answer => context! { name, recovery_code => code.0 } })
}

pub(in crate::server::web) fn change(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let database = &mut *request.database;
    let name = fields.text("technician");
    let notice = match fields.text("action") {
        "suspend" => {
            database.set_suspended(now, name, true).map(|()| phrase!("office-technician-suspended"))
        }
        "reinstate" => database
            .set_suspended(now, name, false)
            .map(|()| phrase!("office-technician-reinstated")),
        "rename" => database
            .rename_technician(now, name, fields.text("name"))
            .map(|()| phrase!("office-renamed")),
        "merge" => database
            .merge_technicians(now, name, fields.text("kept"))
            .map(|()| phrase!("office-merged")),
        "revoke" => {
            let revoked = database.revoke(now, name, Some(fields.required("terminal")?));
            revoked.map(|_| phrase!("office-terminal-revoked"))
        }
        "allow" => {
            let allowed = database.allow(now, Some(name), Some(fields.required("terminal")?));
            allowed.map(|_| phrase!("office-terminal-allowed"))
        }
        other => Err(no_such_action(other)),
    }?;
    request.done(PATH, notice)
}

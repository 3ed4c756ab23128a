//! Lost, shared, full and dead terminals: nothing leaks, and nothing is lost.

mod bundle;
mod clocks;
mod disk;
mod doctor;
mod documents;
mod keys;
mod leaks;
mod limits;
mod retention;
mod screen;
mod scrubbing;
mod service;
mod tls;
mod two_writers;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use jobsheet::common::Now;
use jobsheet::device::store::{Import, Store};
use jobsheet::device::sync::{Answer, Request, Syncer};
use jobsheet::forms::Answer as FormAnswer;
use jobsheet::work::{Draft, ImportedJob};

use crate::support::device::{Device, photo};
use crate::support::office::Server;

/// Amara's terminal with the jobs J-1 to J-5, each for a customer of its own.
pub fn amara() -> (Server, Device) {
    let server = Server::start();
    let order = |n| ImportedJob {
        number: format!("J-{n}"),
        title: format!("Service chiller {n}"),
        technicians: Some(vec!["amara".into()]),
        customer: Some(format!("Okonkwo Dairy {n}")),
        address: Some(format!("{n} Harbour Lane")),
        ..ImportedJob::default()
    };
    server.database().import_jobs(&Now::read(), &[1, 2, 3, 4, 5].map(order)).unwrap();
    let device = Device::enrolled(&server, server.url(), "amara");
    (server, device)
}

pub fn open(device: &Device) -> Store {
    device.unlock().open().unwrap()
}

/// Saves a draft with these notes and a photo.
pub fn draft(device: &Device, job: &str, notes: &str) -> Draft {
    let (mut store, now) = (open(device), &Now::read());
    let mut draft = store.open_draft(store.find_job(job).unwrap(), now).unwrap().draft;
    let import = Import::from_bytes("draft.jpg".into(), photo(9, 3000));
    let file = store.import(import, now, |_| ControlFlow::Continue(())).unwrap();
    draft.answers.insert("photos".into(), FormAnswer::of_files([file.id]));
    (draft.notes, draft.files) = (notes.into(), vec![file]);
    store.save_draft(&draft, now).unwrap();
    draft
}

fn saved_draft(device: &Device, job: &str) -> Draft {
    let store = open(device);
    store.open_draft(store.find_job(job).unwrap(), &Now::read()).unwrap().draft
}

/// Syncs as far as the first chunk of each file, and stops as a kill would.
fn half_send(server: &Server, device: &Device) {
    let (mut store, mut db, now) = (open(device), server.database(), &Now::read());
    let mut syncer = Syncer::start(&mut store, Duration::from_secs(30), now).unwrap();
    for call in syncer.next(&mut store, now).unwrap().calls {
        if let Request::Create { file, length, bytes, .. } = call.request {
            db.create_upload(now, &call.account.token.0, file, length).unwrap();
            let sent = db.append_upload(now, &call.account.token.0, file, 0, &bytes[..1000]);
            let answer =
                Answer::Uploaded { upload: file.to_string(), offset: sent.unwrap().offset };
            syncer.finish(&mut store, call.lane, Ok(answer), now).unwrap();
        }
    }
}

/// J-1 is confirmed, J-2 in conflict, J-3 rejected, J-4 half sent and J-5 a draft.
fn in_every_state() -> (Server, Device) {
    let (server, device) = amara();
    device.report("J-1", "confirmed work", &[&photo(1, 3000)]);
    device.report("J-2", "conflicting work", &[&photo(2, 3000)]);
    server.run(&["cancel", "J-2"]);
    device.exits(4, &["sync"]);
    server.run(&["suspend", "amara"]);
    device.run(&["note", "J-3", "rejected work"]);
    device.exits(4, &["sync"]);
    server.run(&["reinstate", "amara"]);

    device.run(&["start", "J-4"]);
    device.report("J-4", "half-sent work", &[&photo(4, 3000)]);
    half_send(&server, &device);
    draft(&device, "J-5", "draft work");
    (server, device)
}

pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let inside = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    inside.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Runs a command under the shell's `ulimit`, and gives its exit status and message.
pub fn limited(
    device: &Device,
    limit: &str,
    arguments: &[impl AsRef<str>],
) -> (Option<i32>, String) {
    let inner = device.command(&Vec::from_iter(arguments.iter().map(AsRef::as_ref)));
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"]);
    shell.arg(inner.get_program()).args(inner.get_args()).current_dir(device.path(""));
    let output = shell.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

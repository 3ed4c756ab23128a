//! Keeps `docs/openapi.json` true: its schemas by the types, its paths and statuses by the server.

use std::collections::BTreeSet;
use std::{env, fs};

use jobsheet::common::FileId;
use jobsheet::protocol::{EnrolReply, EnrolRequest, HoldRequest, Problem, SyncReply, SyncRequest};
use reqwest::Method;
use reqwest::header::HeaderMap;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::staff;
use crate::conformance::device::{BYTES_TYPE, Device, HTTP, new_id};
use crate::support::office::Server;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/openapi.json");

fn document() -> Value {
    serde_json::from_str(&fs::read_to_string(PATH).unwrap()).unwrap()
}

#[test]
fn the_schemas_are_those_of_the_types() {
    let mut settings = SchemaSettings::draft2020_12();
    settings.definitions_path = "/components/schemas".into();
    let mut generator = settings.into_generator();
    generator.subschema_for::<(EnrolRequest, EnrolReply, SyncRequest, SyncReply)>();
    generator.subschema_for::<(HoldRequest, Problem)>();
    let (schemas, mut document) = (json!(generator.take_definitions(true)), document());
    if env::var_os("UPDATE_OPENAPI").is_some() {
        document["components"]["schemas"] = schemas.clone();
        fs::write(PATH, format!("{document:#}\n")).unwrap();
    }
    assert!(document["components"]["schemas"] == schemas, "run this test with UPDATE_OPENAPI=1");
}

/// Headers that spoil a sound request, each in its own way. An empty value removes the header.
fn faults(revoked: &Device, foreign: FileId) -> Vec<(&'static str, String)> {
    let fixed = [
        ("x-no-fault", "1"),
        ("jobsheet-protocol", "0"),
        ("authorization", ""),
        ("content-encoding", "gzip"),
        ("content-encoding", "br"),
        ("content-type", "text/plain"),
        ("tus-resumable", ""),
        ("upload-length", ""),
        ("upload-length", "9999999999"),
        ("upload-offset", ""),
        ("upload-offset", "7"),
    ];
    let made = [
        ("authorization", format!("Bearer {}", revoked.token)),
        ("idempotency-key", foreign.to_string()),
    ];
    fixed.map(|(name, value)| (name, value.into())).into_iter().chain(made).collect()
}

/// The headers of a sound request, but for one fault.
fn headers_with(device: &Device, (name, value): &(&'static str, String)) -> HeaderMap {
    let sound = [
        ("tus-resumable", "1.0.0"),
        ("content-type", BYTES_TYPE),
        ("upload-length", "10"),
        ("upload-offset", "0"),
    ];
    let mut headers = HeaderMap::new();
    sound.into_iter().for_each(|(name, value)| _ = headers.insert(name, value.parse().unwrap()));
    headers.insert("authorization", format!("Bearer {}", device.token).parse().unwrap());
    headers.insert(*name, value.parse().unwrap());
    if value.is_empty() {
        headers.remove(*name);
    }
    headers
}

#[test]
fn each_operation_gives_the_statuses_that_are_listed_and_no_others() {
    let server = Server::start();
    let (mut device, _) = staff(&server);
    let hold = |cursor: Value| json!({"cursor": cursor, "seconds": 0}).to_string();
    let behind = hold(json!(device.cursor));
    server.add_jobs("amara", &["J-3"]);
    device.pull();
    let in_step = hold(json!(device.cursor));
    let unknown = hold(json!("0.0"));
    let revoked = Device::enrol(server.url(), "bo", &server.run(&["invite", "bo", "--new"]));
    let (own, foreign) = (new_id(), new_id());
    device.create(own, 10, &[]);
    revoked.create(foreign, 10, &[]);
    server.run(&["revoke", "bo"]);
    let newcomer = Device::new(server.url(), "amara");
    let enrolment = newcomer.enrolment(&server.invite("amara")).to_string();

    let status =
        |method: &Method, path: &str, id: FileId, body: &str, fault: &(&'static str, String)| {
            let headers = headers_with(&device, fault);
            let url = format!("{}{}", server.url(), path.replace("{id}", &id.to_string()));
            let request = HTTP.request(method.clone(), url).headers(headers).body(body.to_owned());
            request.send().unwrap().status().as_u16()
        };
    let faults = faults(&revoked, foreign);
    // The office's API is held to the file by its own tests.
    let is_protocol = |(path, _): &(&String, &Value)| path.starts_with("/jobsheet/");
    for (path, item) in document()["paths"].as_object().unwrap().iter().filter(is_protocol) {
        for method in [
            Method::GET,
            Method::HEAD,
            Method::POST,
            Method::PATCH,
            Method::PUT,
            Method::DELETE,
            Method::OPTIONS,
        ] {
            let Some(operation) = item.get(method.as_str().to_lowercase()) else {
                assert_eq!(status(&method, path, own, "", &faults[0]), 405, "{method} {path}");
                continue;
            };
            let (sound, others) = match operation["operationId"].as_str().unwrap() {
                "enroll" => (
                    &*enrolment,
                    vec!["[".into(), newcomer.enrolment("wrong").to_string(), " ".repeat(20_000)],
                ),
                "sync" => (r#"{"cursor": null, "limit": 0}"#, vec![" ".repeat(5 << 20)]),
                "wait" => (
                    &*in_step,
                    vec![behind.clone(), unknown.clone(), "[".into(), " ".repeat(20_000)],
                ),
                _ => ("", vec![]),
            };
            let mut seen = BTreeSet::from_iter(
                faults.iter().map(|fault| status(&method, path, own, sound, fault)),
            );
            seen.extend(others.iter().map(|body| status(&method, path, own, body, &faults[0])));
            seen.insert(status(&method, path, foreign, sound, &faults[0]));
            // These come of load, a broken disk or a race, which `serving` brings about.
            let accidental = |status: &u16| {
                [429, 500, 503].contains(status) || (*status, &method) == (409, &Method::POST)
            };
            let listed = operation["responses"]
                .as_object()
                .unwrap()
                .keys()
                .map(|status| status.parse().unwrap());
            assert_eq!(
                seen,
                listed.filter(|status| !accidental(status)).collect(),
                "{method} {path}"
            );
        }
    }
}

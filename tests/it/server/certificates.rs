//! Certificates as `openssl req -x509` makes them, and renewing one while the server runs.

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair, SanType,
    date_time_ymd,
};
use rustix::process::Signal;
use socket2::SockRef;

use crate::support::device::{Device, eventually};
use crate::support::office::Server;

const WITH_FILES: &[&str] = &["--tls-cert", "cert.pem", "--tls-key", "key.pem"];

/// Like OpenSSL's, it calls itself an authority.
fn self_signed(common_name: &str, alternative_names: &[&str]) -> CertificateParams {
    let names: Vec<String> = alternative_names.iter().map(|&name| name.into()).collect();
    let mut params = CertificateParams::new(names).unwrap();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, common_name);
    params
}

fn expired() -> CertificateParams {
    let mut params = self_signed("127.0.0.1", &[]);
    params.not_after = date_time_ymd(2001, 1, 1);
    params
}

/// Writes the server's two files, and gives the certificate.
fn install(server: &Server, params: &CertificateParams) -> String {
    let key = KeyPair::generate().unwrap();
    let certificate = params.self_signed(&key).unwrap().pem();
    fs::write(server.path("cert.pem"), &certificate).unwrap();
    fs::write(server.path("key.pem"), key.serialize_pem()).unwrap();
    certificate
}

fn serving(params: &CertificateParams) -> (Server, String) {
    let mut server = Server::stopped(WITH_FILES);
    let certificate = install(&server, params);
    server.restart();
    server.add_jobs("amara", &["J-1"]);
    (server, certificate)
}

fn enrol(server: &Server, trusted: impl AsRef<[u8]>) -> Result<Device, String> {
    let device = Device::blank();
    fs::write(device.path("ca.pem"), trusted).unwrap();
    let arguments = ["enroll", server.url(), &server.invite("amara"), "--ca-file", "ca.pem"];
    let output = device.command(&arguments).output().unwrap();
    if output.status.success() {
        Ok(device)
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

/// Sends SIGHUP, and waits for one more line with these words in the log.
fn reload(server: &Server, logged: &str) {
    let count = || server.log().matches(logged).count();
    let before = count();
    server.signal(Signal::HUP);
    eventually(logged, || (count() > before).then_some(()));
}

#[test]
fn a_self_signed_certificate_is_trusted_by_either_kind_of_name() {
    let mut with_email = self_signed("127.0.0.1", &[]);
    with_email.subject_alt_names = vec![SanType::Rfc822Name("it@example.com".try_into().unwrap())];
    for params in [self_signed("127.0.0.1", &[]), self_signed("Office", &["127.0.0.1"]), with_email]
    {
        let (server, certificate) = serving(&params);
        enrol(&server, certificate).unwrap().run(&["sync"]);
    }
}

#[test]
fn the_trusted_certificate_may_have_been_saved_on_windows() {
    let (server, certificate) = serving(&self_signed("127.0.0.1", &[]));
    let text = format!("\u{feff}{}", certificate.replace('\n', "\r\n"));
    enrol(&server, &text).unwrap();
    enrol(&server, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
}

#[test]
fn a_self_signed_certificate_is_refused_for_a_wrong_name_date_or_purpose() {
    let mut not_yet_valid = self_signed("127.0.0.1", &[]);
    not_yet_valid.not_before = date_time_ymd(3000, 1, 1);
    let mut for_clients = self_signed("127.0.0.1", &[]);
    for_clients.extended_key_usages = vec![ExtendedKeyUsagePurpose::ClientAuth];
    for (params, cause) in [
        (self_signed("jobs.example.com", &[]), "not trusted"),
        (self_signed("127.0.0.1", &["jobs.example.com"]), "not trusted"),
        (for_clients, "not trusted"),
        (expired(), "clock is wrong"),
        (not_yet_valid, "clock is wrong"),
    ] {
        let (server, certificate) = serving(&params);
        let refusal = enrol(&server, certificate).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn sighup_takes_up_a_renewed_certificate() {
    let (server, old) = serving(&self_signed("127.0.0.1", &[]));
    let new = install(&server, &self_signed("127.0.0.1", &[]));
    assert!(enrol(&server, &new).is_err());
    reload(&server, "the certificate was reloaded");
    enrol(&server, new).unwrap();
    assert!(enrol(&server, old).is_err());
}

#[test]
fn sighup_keeps_the_old_certificate_when_the_new_one_is_bad() {
    let (server, old) = serving(&self_signed("127.0.0.1", &[]));
    let device = enrol(&server, old).unwrap();
    let other_key = KeyPair::generate().unwrap().serialize_pem();
    let faults: [&dyn Fn(); 4] = [
        &|| fs::write(server.path("key.pem"), &other_key).unwrap(),
        &|| fs::write(server.path("cert.pem"), "").unwrap(),
        &|| fs::remove_file(server.path("cert.pem")).unwrap(),
        &|| drop(install(&server, &expired())),
    ];
    for fault in faults {
        fault();
        reload(&server, "the old certificate stays in use");
        device.run(&["sync"]);
    }
}

#[test]
fn sighup_does_not_end_a_server_that_has_no_certificate_file() {
    let mut server = Server::start();
    reload(&server, "no certificate file to reload");
    assert!(server.stop().success());
}

#[test]
fn no_handshake_is_begun_with_a_client_that_has_given_up() {
    let (server, _certificate) = serving(&self_signed("127.0.0.1", &[]));
    // A server that reads this answers with an alert.
    let greet = || {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        // The bytes are held back, so that they arrive together with a close.
        SockRef::from(&stream).set_tcp_cork(true).unwrap();
        stream.write_all(b"not a handshake").unwrap();
        stream
    };
    let is_answered = |mut stream: TcpStream| stream.read(&mut [0]).is_ok_and(|bytes| bytes > 0);
    assert!(is_answered(greet()));

    let gone = greet();
    gone.shutdown(Shutdown::Write).unwrap();
    assert!(!is_answered(gone));
}

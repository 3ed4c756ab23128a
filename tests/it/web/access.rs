//! Every route against every role, no sign-in, and a terminal's token.

use std::collections::BTreeSet;

use jobsheet::server::ROUTES;
use regex::Regex;
use reqwest::Method;

use super::visitor::{Seen, Visitor};
use crate::server::staff;
use crate::support::office::Server;

/// Who may use each route. It is written out again here, so that a slip in the server's table, or a
/// new route that nobody has thought about, fails.
const LEAST_ROLES: &str = "
    anyone      GET  /assets/{name}
    anyone      POST /language
    anyone      GET  /sign-in
    anyone      POST /sign-in
    anyone      GET  /welcome/{link}
    anyone      POST /welcome/{link}
    viewer      GET  /account
    viewer      POST /account
    viewer      POST /sign-out
    viewer      GET  /
    dispatcher  POST /move
    viewer      GET  /jobs
    dispatcher  GET  /new-job
    dispatcher  POST /new-job
    dispatcher  GET  /known-customers
    viewer      GET  /jobs/{job}
    dispatcher  GET  /jobs/{job}/edit
    dispatcher  POST /jobs/{job}/edit
    dispatcher  POST /jobs/{job}/status
    dispatcher  POST /jobs/{job}/messages
    dispatcher  POST /jobs/{job}/read
    dispatcher  POST /jobs/{job}/documents
    dispatcher  POST /jobs/{job}/documents/{document}/remove
    viewer      GET  /files/{file}
    viewer      GET  /inbox
    viewer      GET  /review
    viewer      GET  /review/{entry}
    dispatcher  POST /review/{entry}
    dispatcher  GET  /import
    dispatcher  POST /import
    viewer      GET  /technicians
    admin       POST /technicians
    admin       POST /technicians/invite
    admin       POST /technicians/recovery-code
    admin       POST /technicians/change
    viewer      GET  /logo
    admin       GET  /settings
    admin       POST /settings/firm
    admin       POST /settings/mail
    admin       POST /settings/terminals
    admin       GET  /settings/forms
    admin       POST /settings/forms
    admin       GET  /settings/users
    admin       POST /settings/users
    admin       POST /settings/users/change
    admin       GET  /settings/erase
    admin       POST /settings/erase
    admin       GET  /settings/api
    admin       POST /settings/api
    viewer      GET  /recurring
    dispatcher  POST /jobs/{job}/repeat
    dispatcher  POST /part-requests/{request}
    dispatcher  POST /discrepancies/{discrepancy}
    viewer      GET  /reports
    viewer      GET  /export
    viewer      GET  /reports/{report}/copy
    dispatcher  POST /reports/{report}/copy
    dispatcher  POST /reports/{report}/return
    dispatcher  POST /copies/{copy}/cancel
    viewer      GET  /timesheets
    viewer      GET  /stock
    dispatcher  POST /stock
    token       GET  /api/v1/jobs
    token       GET  /api/v1/reports
    token       GET  /api/v1/messages
    token       GET  /api/v1/contacts
    token       GET  /api/v1/files/{file}
";
/// No role reaches the last.
const RANKS: [&str; 5] = ["anyone", "viewer", "dispatcher", "admin", "token"];
const TOKEN_RANK: usize = 4;
const NO_FIELDS: &[(&str, &str)] = &[];

struct Expected {
    rank: usize,
    method: Method,
    pattern: &'static str,
    /// It names a real job, and otherwise nothing that exists.
    path: String,
}

fn expected() -> Vec<Expected> {
    let parameter = Regex::new(r"\{\w+\}").unwrap();
    let read = |line: &'static str| {
        let [role, method, pattern] = Vec::from_iter(line.split_whitespace())[..] else {
            return None;
        };
        Some(Expected {
            rank: RANKS.iter().position(|rank| *rank == role).unwrap(),
            method: method.parse().unwrap(),
            pattern,
            path: parameter.replace_all(&pattern.replace("{job}", "J-1"), "x").into(),
        })
    };
    let mut routes = Vec::from_iter(LEAST_ROLES.lines().filter_map(read));
    // After this one, a visitor can try no other.
    routes.sort_by_key(|route| route.pattern == "/sign-out");
    routes
}

fn attempt(visitor: &Visitor, route: &Expected) -> Seen {
    if route.method == Method::GET {
        visitor.get(&route.path)
    } else {
        visitor.post(&route.path, NO_FIELDS)
    }
}

fn is_shut_out(seen: &Seen) -> bool {
    let is_sent_to_sign_in = seen.header("location").starts_with("/sign-in?back=");
    let is_signed_out = seen.status == 401 && !seen.text().contains("password is wrong");
    seen.status == 403 || is_sent_to_sign_in || is_signed_out
}

#[test]
fn the_table_above_has_every_route() {
    let served = BTreeSet::from_iter(ROUTES.iter().map(|it| format!("{} {}", it.method, it.path)));
    let listed = expected().into_iter().map(|it| format!("{} {}", it.method, it.pattern));
    assert_eq!(served, BTreeSet::from_iter(listed));
}

#[test]
fn each_role_opens_its_routes_and_no_others() {
    let server = Server::start();
    staff(&server);
    for (rank, role) in RANKS.into_iter().enumerate().take(TOKEN_RANK) {
        let visitor =
            if rank == 0 { Visitor::stranger(&server) } else { Visitor::new(&server, role, role) };
        for route in expected() {
            let seen = attempt(&visitor, &route);
            let about = format!("{role}, {} {}: {}", route.method, route.path, seen.status);
            assert_eq!(is_shut_out(&seen), rank < route.rank, "{about}");
            assert!(seen.status < 500 && ![405, 429].contains(&seen.status), "{about}");
            assert!(rank >= route.rank || !seen.text().contains("Service J-1"), "{about}");
        }
    }
}

#[test]
fn a_terminals_token_opens_nothing_and_a_session_syncs_nothing() {
    let server = Server::start();
    let (device, _) = staff(&server);
    let stranger = Visitor::stranger(&server);
    let as_cookie = base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, &device.token);
    for route in expected().into_iter().filter(|route| route.rank > 0) {
        let request =
            stranger.request(route.method.clone(), &route.path).bearer_auth(&device.token);
        let seen = stranger.send(request.header("cookie", format!("jobsheet-session={as_cookie}")));
        assert!(is_shut_out(&seen), "{} {}: {}", route.method, route.path, seen.status);
    }
    let admin = Visitor::new(&server, "Ada", "admin");
    assert_eq!(admin.send(admin.request(Method::POST, "/jobsheet/v1/sync").body("{}")).status, 401);
}

#[test]
fn a_token_for_the_api_opens_the_api_alone() {
    let server = Server::start();
    staff(&server);
    let token = server.run(&["add-token", "payroll"]);
    let system = Visitor::stranger(&server);
    for route in expected().into_iter().filter(|route| route.rank > 0) {
        let seen = system.send(system.request(route.method, &route.path).bearer_auth(&token));
        assert_eq!(is_shut_out(&seen), route.rank != TOKEN_RANK, "{}", route.path);
    }
    let sync = system.request(Method::POST, "/jobsheet/v1/sync").bearer_auth(&token).body("{}");
    assert_eq!(system.send(sync).status, 401);
}

#[test]
fn no_form_is_taken_without_its_token_or_from_another_site() {
    let server = Server::start();
    staff(&server);
    let admin = Visitor::new(&server, "Ada", "admin");
    let mut forger = admin.clone();
    forger.form_token = Visitor::new(&server, "Eve", "admin").form_token;
    for route in expected().into_iter().filter(|route| route.method == Method::POST) {
        for (header, value) in
            [("origin", "https://elsewhere.example"), ("sec-fetch-site", "same-site")]
        {
            let seen = admin.send(admin.form(&route.path, NO_FIELDS).header(header, value));
            assert_eq!(seen.status, 403, "{} with {header}", route.path);
        }
        if route.rank > 0 {
            assert_eq!(forger.post(&route.path, NO_FIELDS).status, 403, "{}", route.path);
        }
    }
    assert_eq!(forger.upload("/jobs/J-1/documents", &[], "a.txt", b"a").status, 403);
    assert!(server.list("documents").is_empty());
}

#[test]
fn a_page_may_load_and_run_only_what_is_ours() {
    let server = Server::start();
    staff(&server);
    let admin = Visitor::new(&server, "Ada", "admin");
    let pages = expected().into_iter().filter(|route| route.method == Method::GET);
    for seen in pages.map(|route| admin.get(&route.path)) {
        let policy = seen.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("script-src 'self' "));
        assert_eq!(seen.header("x-content-type-options"), "nosniff");
        for address in seen.find_all(r#"<(?:link|script|img) [^>]*(?:href|src)="([^"]*)""#) {
            assert_eq!(admin.get(&address).status, 200, "{address}");
        }
    }
}

//! Links, passwords and sessions.

use std::fs;

use super::visitor::{PASSWORD, Visitor};
use crate::support::office::Server;

const OTHER: &str = "another long password";

fn twice(password: &str) -> [(&str, &str); 2] {
    [("password", password), ("password_again", password)]
}

fn age(server: &Server, sql: &str) {
    server.database().connection().execute(sql, []).unwrap();
}

#[test]
fn a_new_server_has_no_way_in_and_says_how_to_make_one() {
    let server = Server::start();
    let stranger = Visitor::stranger(&server);
    assert_eq!(stranger.get("/").header("location"), "/sign-in?back=%2F");
    stranger.page("/sign-in").shows("jobsheet server add-user");
    server.run(&["add-user", "Ada", "--role", "admin"]);
    // A user who has set no password cannot be signed in as with an empty one.
    assert_eq!(stranger.post("/sign-in", &[("name", "Ada"), ("password", "")]).status, 401);
}

#[test]
fn a_link_works_once_and_only_for_a_good_password() {
    let server = Server::start();
    let link = server.run(&["add-user", "Ada Okafor-Smith", "--role", "viewer"]);
    let ada = Visitor::stranger(&server);
    assert!(ada.page(&link).html().contains("Ada Okafor-Smith"));
    ada.post(&link, &twice("too short")).shows("12 to 1024 characters");
    ada.post(&link, &twice("ada okafor-smith")).shows("cannot be your name");
    ada.post(&link, &[("password", PASSWORD), ("password_again", OTHER)]).shows("differ");
    ada.submit(&link, &twice(PASSWORD)).shows("Your password is set.");
    assert_eq!(Visitor::stranger(&server).post(&link, &twice(OTHER)).status, 410);
    assert!(Visitor::signed_in(&server, " ADA okafor-smith", PASSWORD).is_signed_in());
    assert!(
        server.refusal(&["add-user", "ada okafor-smith", "--role", "admin"]).contains("already")
    );
}

#[test]
fn links_and_sessions_expire() {
    let server = Server::start();
    let ada = Visitor::new(&server, "Ada", "admin");
    let link = server.run(&["add-user", "Ben", "--role", "viewer"]);
    age(&server, "UPDATE sessions SET expires_at = expires_at - 13 * 3600000");
    assert!(ada.is_signed_in());
    age(&server, "UPDATE sessions SET expires_at = expires_at - 3600000");
    assert!(!ada.is_signed_in());
    age(&server, "UPDATE users SET link_expires_at = link_expires_at - 72 * 3600000");
    assert_eq!(ada.get(&link).status, 410);
}

#[test]
fn a_new_password_ends_every_other_session() {
    let server = Server::start();
    let desk = Visitor::new(&server, "Ada", "viewer");
    let phone = Visitor::signed_in(&server, "Ada", PASSWORD);
    let stolen = desk.clone();
    let change = |old| [("old_password", old), ("password", OTHER), ("password_again", OTHER)];
    assert_eq!(desk.post("/account", &change("a wrong guess")).status, 401);
    assert!(phone.is_signed_in());
    desk.submit("/account", &change(PASSWORD));
    assert_eq!([&desk, &phone, &stolen].map(Visitor::is_signed_in), [true, false, false]);
    assert_eq!(phone.post("/sign-in", &[("name", "Ada"), ("password", PASSWORD)]).status, 401);
}

#[test]
fn signing_out_a_reset_a_new_role_and_a_removal_hold_at_once() {
    let server = Server::start();
    let [ada, ben, cy] = ["Ada", "Ben", "Cy"].map(|name| Visitor::new(&server, name, "dispatcher"));
    let copy = ada.clone();
    ada.submit("/sign-out", &[("", "")]).shows("You are signed out.");
    assert!(!copy.is_signed_in());

    server.run(&["reset-password", "ben"]);
    assert!(!ben.is_signed_in());
    assert_eq!(ben.post("/sign-in", &[("name", "Ben"), ("password", PASSWORD)]).status, 401);

    server.run(&["set-role", "Cy", "viewer"]);
    assert_eq!(cy.get("/new-job").status, 403);
    server.run(&["remove-user", "Cy"]);
    assert!(!cy.is_signed_in());
}

#[test]
fn guesses_at_one_name_are_rationed_and_others_can_still_sign_in() {
    let server = Server::start();
    Visitor::new(&server, "Ada", "admin");
    Visitor::new(&server, "Ben", "viewer");
    let guesser = Visitor::stranger(&server);
    let guess = |_| guesser.post("/sign-in", &[("name", "ada"), ("password", "a wrong guess")]);
    let refused = (0..20).map(guess).position(|seen| seen.status == 429);
    assert!(refused.is_some_and(|tries| tries >= 10), "{refused:?}");
    assert!(Visitor::signed_in(&server, "Ben", PASSWORD).is_signed_in());
}

#[test]
fn signing_in_leads_back_only_to_our_own_pages() {
    let server = Server::start();
    Visitor::new(&server, "Ada", "viewer");
    let leads_to = |back| {
        let fields = [("name", "Ada"), ("password", PASSWORD), ("back", back)];
        Visitor::stranger(&server).post("/sign-in", &fields).header("location").to_owned()
    };
    assert_eq!(leads_to("/jobs?stage=late"), "/jobs?stage=late");
    for elsewhere in
        ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"]
    {
        assert_eq!(leads_to(elsewhere), "/");
    }
}

#[test]
fn a_cookie_is_kept_from_scripts_and_behind_tls_from_plain_http() {
    let mut server = Server::stopped(&["--behind-proxy"]);
    server.restart();
    let link = server.run(&["add-user", "Ada", "--role", "admin"]);
    let seen = Visitor::stranger(&server).post(&link, &twice(PASSWORD));
    assert_eq!(seen.headers.get_all("set-cookie").iter().count(), 2);
    for cookie in seen.headers.get_all("set-cookie").iter().map(|it| it.to_str().unwrap()) {
        assert!(
            cookie.starts_with("__Host-") && cookie.ends_with("HttpOnly; SameSite=Lax; Secure")
        );
    }
}

#[test]
fn a_restore_gives_no_access_back_that_was_taken_away() {
    let mut server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let ada = Visitor::new(&server, "Ada", "admin");
    Visitor::new(&server, "Ben", "admin");
    server.run(&["backup", "copy.db"]);
    let backup = String::from_utf8_lossy(&fs::read(server.path("copy.db")).unwrap()).into_owned();
    assert!(backup.contains("$argon2id$") && !backup.contains(PASSWORD));
    ada.submit(
        "/account",
        &[("old_password", PASSWORD), ("password", OTHER), ("password_again", OTHER)],
    );
    server.run(&["remove-user", "Ben"]);
    let status = |server: &Server, name, password| {
        Visitor::stranger(server).post("/sign-in", &[("name", name), ("password", password)]).status
    };

    server.stop();
    server.run(&["restore", "copy.db", "--yes"]);
    server.restart();
    let attempts = [("Ada", OTHER), ("Ada", PASSWORD), ("Ben", PASSWORD)];
    assert_eq!(attempts.map(|(name, password)| status(&server, name, password)), [303, 401, 401]);

    // With the old database gone, nothing says who was removed.
    server.stop();
    fs::remove_dir_all(server.data_dir()).unwrap();
    server.run(&["restore", "copy.db", "--yes"]);
    server.restart();
    assert_eq!(attempts.map(|(name, password)| status(&server, name, password)), [401; 3]);
    assert!(server.run(&["reset-password", "Ada"]).starts_with("/welcome/"));
}

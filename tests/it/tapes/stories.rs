//! Whole stories, from the first key to what the server holds.

use std::fs;

use jobsheet::common::{Digest, MediaType};
use jobsheet::netem::{self, Link, Profile, Signal};

use super::{TO_NOTES, depot, saved_notes};
use crate::support::device::{Device, eventually, photo};
use crate::support::office::Server;
use crate::support::pty::Launch;
use crate::support::tape;

#[test]
fn a_report_made_offline_survives_a_kill_and_a_lost_reply_and_arrives_once() {
    let mut server = Server::start();
    server.add_jobs("sam", &["J-1"]);
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    let device = Device::enrolled(&server, &link.url(), "sam");
    server.stop();
    link.set_signal(Signal::Down).unwrap();
    let photo = photo(7, 300_000);
    fs::write(device.path("compressor.jpg"), &photo).unwrap();

    let mut terminal = device.screen().start();
    terminal.play(include_str!("offline.tape"));
    let waiting = terminal.cell_of("Saved on this device").fgcolor();
    assert!(!terminal.text().contains('✓'));
    terminal.kill();
    fs::remove_file(device.path("compressor.jpg")).unwrap();

    let terminal = device.screen().start();
    terminal.wait_for("Saved on this device · waiting to sync");
    link.lose_next_reply(netem::WITH_COMMANDS).unwrap();
    server.restart();
    link.set_signal(Signal::Up).unwrap();
    terminal.wait_for("J-1.*✓ confirmed");
    assert_ne!(terminal.cell_of("✓ confirmed").fgcolor(), waiting);

    assert_eq!(link.counters().lost_replies, 1);
    let db = server.database();
    let [filed] = &db.reports().unwrap()[..] else { panic!("not one report") };
    assert_eq!(filed.report.notes, "Replaced the contactor.");
    let mut held = Vec::new();
    db.read_file(filed.files[0].id, &mut held).unwrap();
    assert_eq!(Digest::of(held), Digest::of(photo));
}

#[test]
fn the_demo_tape_plays_to_its_end_and_leaves_nothing_behind() {
    let temporary = tempfile::tempdir().unwrap();
    let shell = Launch::shell().env("TMPDIR", temporary.path()).size(100, 28);
    tape::play_at_shell(shell, include_str!("../../../demo.tape"));
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn killed_mid_sentence_it_reopens_on_the_same_field_with_the_timer_running() {
    let (_server, device) = depot();
    device.run(&["start", "J-1"]);
    let mut terminal = device.screen().start();
    terminal
        .play(TO_NOTES)
        .play(r#"Type "The bearing is" Wait+Screen /(?s)draft saved.*bearing is/"#)
        .kill();

    let mut terminal = device.screen().start();
    terminal.play(
        r#"Wait+Screen /(?s)working \d+ min.*J-1.*draft/ Type "r" Wait+Screen /The bearing is/"#,
    );
    terminal.play(r#"Type " worn." Wait+Screen /The bearing is worn\./ Ctrl+C"#).wait_for_exit();
    assert_eq!(saved_notes(&device), "The bearing is worn.");
}

#[test]
fn quitting_with_unsent_work_says_so() {
    let (mut server, device) = depot();
    server.stop();
    device.run(&["note", "J-1", "Gate code is 4471"]);
    let mut terminal = device.screen().start();
    terminal
        .play(r#"Wait+Screen /waiting to sync/ Type "q" Wait+Screen /Unsent work/ Right Enter"#);
    assert!(terminal.wait_for_exit().success());
    assert!(terminal.text().contains("The server has not confirmed 1 item."));
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn a_camera_photo_and_a_drawn_signature_reach_the_server() {
    let (server, device) = depot();
    fs::write(device.path("shot"), photo(3, 2000)).unwrap();
    fs::write(device.path("config.toml"), r#"camera = 'cp shot "$1"'"#).unwrap();
    let mut terminal = device.screen().env("JOBSHEET_CONFIG", "config.toml").start();
    terminal.play(
        r#"Wait+Screen /J-2/ Type "r" Wait+Screen /Outcome/ Type "1" Wait+Screen /c camera/"#,
    );
    terminal.play(
        r#"Type "c" Wait+Screen /photo-.*jpg/ Tab Down 4 Space Wait+Screen /For the customer/"#,
    );
    terminal.play(r#"Enter Wait+Screen /Name/ Type "A. Baker" Enter Wait+Screen /Sign here/"#);
    terminal.send("\x1b[<0;10;10M\x1b[<32;20;5M\x1b[<32;40;12M\x1b[<0;40;12m");
    terminal
        .play(r#"Enter Wait+Screen /with signature/ Ctrl+R Wait+Screen /Ready to submit/ Enter"#);
    terminal.wait_for("Report confirmed");

    let db = server.database();
    let files = db.reports().unwrap().remove(0).files;
    let of_type = |wanted| files.iter().find(|file| file.media_type == wanted).unwrap();
    assert_eq!(of_type(MediaType::Jpeg).sha256, Digest::of(photo(3, 2000)));
    let mut png = Vec::new();
    db.read_file(of_type(MediaType::Png).id, &mut png).unwrap();
    let ink =
        image::load_from_memory(&png).unwrap().into_luma8().iter().filter(|&&it| it == 0).count();
    assert!(ink > 500, "{ink}");
}

#[test]
fn an_expired_sign_in_is_renewed_from_the_outbox() {
    let (server, device) = depot();
    server.run(&["revoke", "sam"]);
    device.run(&["note", "J-1", "Kept through it"]);
    let mut terminal = device.screen().start();
    terminal.play(r#"Wait+Screen /access revoked/ Type "o" Wait+Screen /sign in again/ Type "i""#);
    terminal.play("Wait+Screen /Code/ Down").send(server.invite("sam") + "\r");
    terminal.wait_for("✓ confirmed +Note");
    eventually("the note", || (server.database().events(None).unwrap().len() == 1).then_some(()));
}

#[test]
fn a_job_is_reopened_online_and_refused_offline_with_the_reason() {
    let (mut server, device) = depot();
    device.report("J-1", "Done", &[]);
    device.run(&["sync"]);
    server.stop();
    let mut terminal = device.screen().start();
    terminal.play(r#"Wait+Screen /J-2/ Enter Wait+Screen /Reopen/ Type "u" Wait+Screen /cannot be reopened offline/"#);
    server.restart();
    terminal.play(
        r#"Type "u" Wait+Screen /has reopened the job/ Type "y" Wait+Screen /Status +scheduled/"#,
    );
}

#[test]
fn beside_a_sync_service_the_screen_stays_live_sends_nothing_twice_and_takes_over() {
    let (server, device) = depot();
    let service = device.spawn(&["sync", "--watch"]);
    server.add_jobs("sam", &["J-3"]);
    let mut store = device.unlock().open().unwrap();
    let ticket = store.sync_now().unwrap();
    eventually("the service at work", || store.is_served(ticket).unwrap().then_some(()));

    let mut terminal = device.screen().start();
    terminal.play(r#"Wait+Screen /J-3/ Enter Wait+Screen /Start work/ Type "s""#);
    terminal.play(r#"Wait+Screen /confirmed by the server/ Escape Wait+Screen /J-3/"#);
    device.report("J-2", "", &[&photo(1, 200_000)]);
    terminal.wait_for("J-2.*✓ confirmed");
    assert!(store.all_items().unwrap().iter().all(|item| item.attempts == 1));

    drop(service);
    device.report("J-3", "", &[]);
    terminal.wait_for("J-3.*✓ confirmed");
    assert_eq!(server.list("devices")[0]["duplicates_prevented"], 0);
}

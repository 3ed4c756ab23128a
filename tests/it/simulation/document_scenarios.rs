//! Which documents are fetched and when, played in virtual time.

use std::time::Duration;

use jobsheet::common::FileInfo;
use jobsheet::server::DocumentScope;
use jobsheet::work::Availability::{self, Coming, Failed, Held, OnRequest, OverQuota};
use jobsheet::work::{DownloadError, ImportedJob, Schedule};

use super::dispatcher::order;
use super::scenarios::report;
use super::world::{DAY, World};
use crate::support::documents::{attach, manual};

const MOMENT: Duration = Duration::from_millis(20);
const MINUTE: Duration = Duration::from_secs(60);

/// One device, and for each of these days from now a job with a document of this many bytes.
fn world<const N: usize>(days: [u32; N], bytes: usize) -> (World, [FileInfo; N]) {
    let mut world = World::new(1, false);
    let files = std::array::from_fn(|n| {
        let now = &world.now();
        let schedule = Some(Some(Schedule::At(now.time() + DAY * days[n])));
        world.import(&[ImportedJob { schedule, ..order(n, "north") }]);
        let document = ("manual.pdf", &manual(n as u64, bytes)[..]);
        attach(&mut world.server, now, &format!("J-{n}"), DocumentScope::Job, document).unwrap()
    });
    world.add_device("north");
    (world, files)
}

fn states(world: &World, files: &[FileInfo]) -> Vec<Availability> {
    world.devices[0].store.availability(files).unwrap()
}

fn ask_for(world: &mut World, file: &FileInfo) {
    world.devices[0].store.request_download(file).unwrap();
    world.ring(0);
}

/// Runs until a part of the file is here, and gives its length.
fn run_until_begun(world: &mut World, file: &FileInfo) -> u64 {
    for _ in 0..1000 {
        world.run_for(MOMENT);
        if let [Coming { received: received @ 1.., .. }] =
            states(world, std::slice::from_ref(file))[..]
        {
            return received;
        }
    }
    panic!("it never began");
}

#[test]
fn the_coming_weeks_documents_are_fetched_and_later_ones_when_their_time_nears() {
    let (mut world, files) = world([0, 6, 8, 30], 50_000);
    world.run_for(MINUTE);
    assert_eq!(states(&world, &files), [Held, Held, OnRequest, OnRequest]);
    world.elapsed += 2 * DAY;
    world.run_for(5 * MINUTE);
    assert_eq!(states(&world, &files), [Held, Held, Held, OnRequest]);
    ask_for(&mut world, &files[3]);
    world.run_for(MINUTE);
    assert_eq!(states(&world, &files), [Held; 4]);
    assert_eq!(world.count("bytes downloaded"), 200_000);
}

#[test]
fn a_download_goes_on_from_where_a_crash_left_it() {
    let (mut world, files) = world([0], 1_000_000);
    let stored = run_until_begun(&mut world, &files[0]);
    world.crash(0);
    world.devices[0].offline = true;
    world.run_for(MINUTE);
    let before = world.count("bytes downloaded");
    world.devices[0].offline = false;
    world.run_for(5 * MINUTE);
    assert_eq!(states(&world, &files), [Held]);
    assert_eq!(world.count("bytes downloaded") - before, 1_000_000 - stored);
}

#[test]
fn a_file_that_keeps_arriving_damaged_is_never_held_and_is_given_up_until_asked_for() {
    let (mut world, files) = world([0], 10_000);
    world.weather.garbled_downloads = 100;
    world.run_for(60 * MINUTE);
    assert_eq!(states(&world, &files), [Failed(DownloadError::Damaged)]);
    assert_eq!(world.count("bytes downloaded"), 30_000);
    assert!(world.devices[0].store.copy_file(&files[0], Vec::new()).is_err());
    world.weather.garbled_downloads = 0;
    ask_for(&mut world, &files[0]);
    world.run_for(MINUTE);
    assert_eq!(states(&world, &files), [Held]);
}

#[test]
fn the_quota_goes_to_the_nearest_jobs_unless_the_technician_asks_for_another() {
    let (mut world, files) = world([3, 1, 2], 40_000);
    world.devices[0].store.set_download_quota(Some(100_000)).unwrap();
    world.run_for(MINUTE);
    assert_eq!(states(&world, &files), [OverQuota, Held, Held]);
    ask_for(&mut world, &files[0]);
    world.run_for(10 * MINUTE);
    assert_eq!(states(&world, &files), [Held, Held, OverQuota]);
    assert_eq!(world.count("bytes downloaded"), 120_000, "something was fetched twice");
    let sql = "SELECT sum(length(bytes)) FROM download_chunks";
    let db = world.devices[0].store.connection();
    assert_eq!(db.query_row(sql, (), |row| row.get::<_, u64>(0)).unwrap(), 80_000);
}

#[test]
fn a_download_stands_still_while_a_report_goes_up() {
    let (mut world, files) = world([0], 12_000_000);
    run_until_begun(&mut world, &files[0]);
    report(&mut world, 0, &[3_000_000]);
    // The ranges that are out already still arrive.
    world.run_for(MOMENT * 20);
    let before = world.count("bytes downloaded");
    let mut waited = Duration::ZERO;
    while world.server.reports().unwrap().is_empty() {
        assert_eq!(world.count("bytes downloaded"), before);
        world.run_for(MOMENT);
        waited += MOMENT;
    }
    assert!(waited > MOMENT * 20 && before < 12_000_000, "the two never met");
}

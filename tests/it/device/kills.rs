//! Real `kill -9`s of the client and the server, at random moments of saves, syncs and uploads.
//!
//! ```sh
//! JOBSHEET_KILLS=1000 cargo test --release device::kills -- --nocapture
//! ```

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use jobsheet::common::{Digest, JobRef};
use jobsheet::netem::{Link, Profile};
use jobsheet::outbox::Phase;

use super::TECHNICIAN;
use crate::support::cases;
use crate::support::device::{Device, Running, photo};
use crate::support::office::Server;
use crate::support::photos::padded_photo;

const KILLS: u64 = 40;

/// A report that was begun, and whether its command said "saved" before it died.
struct Attempt {
    photos: Vec<Digest>,
    said_saved: bool,
}

struct Ordeal {
    server: Server,
    device: Device,
    rng: Rng,
    attempts: BTreeMap<String, Attempt>,
    kills: BTreeMap<&'static str, usize>,
    /// About how long a save takes on this machine, so that kills land all through one.
    save_time: Duration,
}

impl Ordeal {
    fn save(&mut self, kill_after: Option<Duration>) {
        let job = format!("J-{}", self.attempts.len());
        let sizes: Vec<_> = (0..self.rng.usize(1..3)).map(|_| self.rng.usize(9..600_000)).collect();
        let mut photos: Vec<_> =
            sizes.into_iter().map(|size| photo(self.rng.u64(..), size)).collect();
        // This one goes as a viewing copy and an original.
        photos.push(padded_photo(self.rng.usize(1..100_000), &mut self.rng));
        let photos: Vec<&[u8]> = photos.iter().map(Vec::as_slice).collect();
        let arguments = self.device.report_arguments(&job, &job, &photos);

        let began = Instant::now();
        let mut saving = self.device.spawn(&Vec::from_iter(arguments.iter().map(String::as_str)));
        let said_saved = match kill_after {
            Some(moment) => {
                sleep(moment);
                !self.kill(&mut saving, "client, saving")
            }
            None => {
                assert!(saving.0.wait().unwrap().success());
                self.save_time = began.elapsed();
                true
            }
        };
        let photos = photos.iter().map(Digest::of).collect();
        self.attempts.insert(job, Attempt { photos, said_saved });
    }

    /// Says whether it was still running. If it was not, it had succeeded.
    fn kill(&mut self, process: &mut Running, what: &'static str) -> bool {
        process.0.kill().unwrap();
        let status = process.0.wait().unwrap();
        assert!(status.success() || status.signal() == Some(9), "{what}: {status}");
        *self.kills.entry(what).or_default() += usize::from(!status.success());
        !status.success()
    }

    /// Kills one end of a sync that has work to do, some way into it.
    fn sync(&mut self, link: &Link, kill_server: bool) {
        if self.device.unlock().open().unwrap().outbox().unwrap().is_empty() {
            self.save(None);
        }
        let before = link.counters().bytes_up;
        let mut syncing = self.device.spawn(&["sync", "--timeout", "60"]);
        while link.counters().bytes_up == before && syncing.0.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(200));
        }
        sleep(self.save_time.mul_f64(2.0 * self.rng.f64()));
        if !kill_server {
            self.kill(&mut syncing, "client, syncing");
        } else if syncing.0.try_wait().unwrap().is_none() {
            self.server.restart();
            *self.kills.entry("server").or_default() += 1;
        }
    }
}

#[test]
fn kills_at_random_moments_lose_and_double_nothing() {
    let wanted = std::env::var("JOBSHEET_KILLS")
        .map_or(cases(KILLS) as usize, |kills| kills.parse().unwrap());
    let server = Server::start();
    let numbers: Vec<_> = (0..wanted * 10).map(|n| format!("J-{n}")).collect();
    server.add_jobs(TECHNICIAN, &Vec::from_iter(numbers.iter().map(String::as_str)));
    let link = Link::start(server.address(), Profile::CLEAR).unwrap();
    let device = Device::enrolled(&server, &link.url(), TECHNICIAN);
    let (attempts, kills, save_time) = Default::default();
    let mut ordeal = Ordeal { server, device, rng: Rng::with_seed(9), attempts, kills, save_time };

    ordeal.save(None);
    while ordeal.kills.values().sum::<usize>() < wanted {
        let moment = ordeal.save_time.mul_f64(1.2 * ordeal.rng.f64());
        match ordeal.rng.u8(..3) {
            0 => ordeal.save(Some(moment)),
            turn => ordeal.sync(&link, turn == 1),
        }
    }
    let Ordeal { server, device, attempts, kills, .. } = ordeal;
    device.run(&["sync", "--timeout", "120"]);

    let mut store = device.unlock().open().unwrap();
    let items = store.all_items().unwrap();
    assert!(items.iter().all(|item| item.phase == Phase::Confirmed), "half a report was left");
    let mut db = server.database();
    let reports = db.reports().unwrap();
    for (job, attempt) in &attempts {
        let id: JobRef = store.find_job(job).unwrap();
        let queued = items.iter().filter(|item| item.record == id.into()).count();
        let held: Vec<_> = reports.iter().filter(|filed| filed.job_number == *job).collect();
        if queued == 0 && !attempt.said_saved {
            assert_eq!(held.len(), 0, "{job}");
            continue;
        }
        assert_eq!((queued, held.len()), (attempt.photos.len() + 2, 1), "{job}");
        let digests = held[0].files.iter().map(|file| {
            let mut bytes = Vec::new();
            db.read_file(file.best(&held[0].held_originals).id, &mut bytes).unwrap();
            Digest::of(bytes)
        });
        assert_eq!(digests.collect::<Vec<_>>(), attempt.photos, "{job}");
    }
    for db in [store.connection(), db.connection()] {
        let check = db.query_row("PRAGMA integrity_check", (), |row| row.get::<_, String>(0));
        assert_eq!(check.unwrap(), "ok");
    }
    let repeats = &server.list("devices")[0]["duplicates_prevented"];
    println!("{kills:?}; {} reports of {} begun; {repeats} repeats", reports.len(), attempts.len());
}

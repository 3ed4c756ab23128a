//! Real `kill -9`s of the client and the server, around the moment that a change is pushed.

use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;

use super::{Field, TECHNICIAN, each};
use crate::support::device::eventually;
use crate::support::held::until_held;

const QUICK_KILLS: usize = 8;
/// Longer than a change takes to be noticed, sent and stored.
const WINDOW_MILLIS: u64 = 60;

#[test]
fn kills_around_a_push_lose_nothing_and_never_claim_a_delivery() {
    let wanted =
        std::env::var("JOBSHEET_KILLS").map_or(QUICK_KILLS, |kills| kills.parse().unwrap());
    let Field { mut server, device, link: _link } = Field::new();
    let mut rng = Rng::with_seed(4);
    for round in 0..wanted {
        // A new server has none of the requests that dead clients left behind.
        server.restart();
        let service = device.spawn(&["sync", "--watch"]);
        until_held(&server, 1);
        let number = format!("NEW-{round}");
        let has_job = || each(&device.list("jobs"), "number").contains(&number.as_str().into());
        server.add_jobs(TECHNICIAN, &[&number]);
        sleep(Duration::from_millis(rng.u64(..WINDOW_MILLIS)));
        if round % 2 == 0 {
            drop(service);
            let is_delivered = server.list("devices")[0]["undelivered_jobs"] == 0;
            assert!(has_job() || !is_delivered, "{number} counts as delivered, and is not there");
        } else {
            server.restart();
            eventually(&number, || has_job().then_some(()));
        }
    }
    device.run(&["sync"]);
    assert_eq!(device.list("jobs").len(), 3 + wanted);
    assert_eq!(server.list("devices")[0]["undelivered_jobs"], 0);
}

//! One page of a store at a time is damaged, and its work taken to an office that has seen none of it.
//!
//! By default a seeded sample of the pages is taken, with every kind of page in it.
//! `JOBSHEET_THOROUGH=1 cargo test damage::every_page -- --nocapture` takes every page by both
//! routes, flips bits anywhere in a page, and prints the counts.

use std::collections::HashSet;
use std::fs::File;
use std::time::Duration;

use fastrand::Rng;
use jobsheet::common::Now;
use jobsheet::device::store::{Scope, Store};
use jobsheet::device::sync::Syncer;
use jobsheet::outbox::Phase;
use jobsheet::server::Database;
use jobsheet::work::{CommandKind, OutboxItem};

use super::{
    DATABASE, PAGE, Page, REPORTS, damaged_copy, harm, job, notes, pages, photo_of, wipe,
    with_unsent_reports,
};
use crate::safety::draft;
use crate::screens::app::serve;
use crate::support::device::Device;
use crate::support::is_thorough;

#[derive(Debug, Clone, Copy)]
enum Route {
    Sync,
    Bundle,
}

/// What came of one damaged copy, or of many.
#[derive(Debug, Default)]
struct Tally {
    trials: usize,
    salvages: usize,
    reports_arrived: usize,
    reports_lost: usize,
    photos_arrived: usize,
    photos_lost: usize,
    drafts_lost: usize,
}

fn sync(store: &mut Store, office: &mut Database) -> jobsheet::device::store::Result<()> {
    store.sync_now()?;
    let mut syncer = Syncer::start(store, Duration::from_secs(30), &Now::read())?;
    loop {
        let next = syncer.next(store, &Now::read())?;
        if next.calls.is_empty() && store.status()?.counts.waiting == 0 {
            return Ok(());
        }
        assert!(!next.calls.is_empty() || next.wake_in < Duration::from_secs(20), "it is stuck");
        for call in next.calls {
            let (lane, now) = (call.lane, &Now::read());
            syncer.finish(store, lane, Ok(serve(call, office, now, usize::MAX)), now)?;
        }
    }
}

/// Takes a damaged terminal's work to the office, and holds what arrives to what was queued.
fn deliver(
    device: &Device,
    mut office: Database,
    route: Route,
    tally: &mut Tally,
) -> Vec<OutboxItem> {
    let mut store = device.unlock().open().unwrap();
    match route {
        Route::Sync => store.salvaging(|store| sync(store, &mut office)).unwrap(),
        Route::Bundle => {
            let path = device.path("carried");
            store.salvaging(|store| store.bundle(&path, Scope::Unanswered)).unwrap();
            office.import_bundle(&Now::read(), File::open(path).unwrap()).unwrap();
        }
    }
    // Damage that the route did not meet is found now.
    store.salvaging(|store| store.check_whole()).unwrap();
    let mut losses = store.outbox().unwrap();
    losses.retain(|item| item.phase == Phase::Unreadable);
    assert_eq!(store.status().unwrap().counts.attention, losses.len());
    let is_named = |report, kind| {
        let prefix = format!("{} ", job(report));
        losses.iter().any(|loss| loss.kind == kind && loss.subject.starts_with(&prefix))
    };

    let filed = office.reports().unwrap();
    assert!(office.review().unwrap().is_empty());
    let before = tally.reports_arrived;
    for report in 0..REPORTS {
        let Some(filed) = filed.iter().find(|filed| filed.job_number == job(report)) else {
            assert!(is_named(report, CommandKind::SubmitReport), "{report}: {losses:?}");
            tally.reports_lost += 1;
            continue;
        };
        assert_eq!(filed.report.notes, notes(report));
        tally.reports_arrived += 1;
        match (photo_of(report), &filed.files[..]) {
            (None, []) => {}
            (Some(photo), [file]) => {
                let mut bytes = Vec::new();
                office.read_file(file.id, &mut bytes).unwrap();
                assert!(bytes == photo && filed.report.flags.is_empty());
                tally.photos_arrived += 1;
            }
            (Some(_), []) => {
                assert!(is_named(report, CommandKind::AttachFile), "{report}: {losses:?}");
                assert_eq!(filed.report.flags[0].question, "photos");
                tally.photos_lost += 1;
            }
            _ => panic!("{report} has the wrong files"),
        }
    }
    assert_eq!(filed.len(), tally.reports_arrived - before, "something else has arrived");

    if store.status().unwrap().counts.drafts == 0 {
        assert!(losses.iter().any(|loss| loss.label.to_string() == "Draft report"), "{losses:?}");
        tally.drafts_lost += 1;
    }
    tally.trials += 1;
    tally.salvages += usize::from(damaged_copy(device).exists());
    losses
}

/// The tables that hold a technician's unsent work.
const WORK_TABLES: [&str; 5] = ["outbox", "commands", "drafts", "files", "chunks"];

/// One page of each kind from each table of unsent work, and one of each kind from all the rest.
/// The first page is always among them, since it holds the salt and the schema's root.
fn sample(mut pages: Vec<Page>, rng: &mut Rng) -> Vec<Page> {
    rng.shuffle(&mut pages[1..]);
    let mut seen = HashSet::new();
    pages.retain(|page| {
        let table = WORK_TABLES.into_iter().find(|&table| table == page.table);
        page.number == 1 || seen.insert((table, page.kind.clone()))
    });
    pages
}

/// Damages a copy for each page, and gives `judge` the losses that it then names.
fn each_page(
    seed: u64,
    mut damage: impl FnMut(&Device, &Page),
    judge: impl Fn(&Page, &[OutboxItem]),
) -> Tally {
    let (server, whole) = with_unsent_reports();
    draft(&whole, &job(REPORTS), "not yet submitted");
    let office = server.database().copy().unwrap();
    let mut pages = pages(&whole);
    if !is_thorough() {
        pages = sample(pages, &mut Rng::with_seed(seed));
    }
    for kind in ["internal", "overflow"] {
        assert!(pages.iter().any(|page| page.table == "commands" && page.kind == kind));
    }
    let mut tally = Tally::default();
    for page in &pages {
        let routes = [Route::Sync, Route::Bundle];
        let routes = if is_thorough() { &routes[..] } else { &routes[page.number % 2..][..1] };
        for &route in routes {
            println!("{page:?}, by {route:?}");
            let device = whole.image();
            damage(&device, page);
            judge(page, &deliver(&device, office.copy().unwrap(), route, &mut tally));
        }
    }
    println!("{} pages: {tally:#?}", pages.len());
    tally
}

#[test]
fn with_a_bit_flipped_in_any_page_every_report_and_file_arrives() {
    let mut rng = Rng::with_seed(12);
    // The further a bit is from the end of its page, the longer it takes to find.
    let reach = if is_thorough() { PAGE } else { 300 };
    let flip = |device: &Device, page: &Page| {
        let at = page.bytes().end - rng.usize(1..=reach);
        harm(&device.path(DATABASE), |bytes| bytes[at] ^= 1 << rng.u8(..8));
    };
    let tally = each_page(1, flip, |_, losses| assert_eq!(losses, []));
    assert_eq!(
        (tally.reports_arrived, tally.photos_arrived),
        (tally.trials * 20, tally.trials * 4)
    );
    assert_eq!(tally.salvages, tally.trials);
}

#[test]
fn with_any_page_wiped_only_what_was_on_it_is_lost_and_that_is_named() {
    let tally = each_page(
        2,
        |device, page| wipe(device, page.bytes()),
        |page, losses| {
            let most = match (page.table.as_str(), page.kind.as_str()) {
                ("commands" | "chunks" | "drafts", "leaf") => page.cells,
                ("commands" | "chunks", "overflow") => 1,
                // There is no telling that these were empty.
                ("timers" | "memos" | "losses", _) => 1,
                _ => 0,
            };
            assert!(losses.len() <= most, "{losses:?}");
        },
    );
    assert!(tally.reports_lost > 0 && tally.photos_lost > 0 && tally.drafts_lost > 0, "{tally:?}");
}

//! A simulated terminal: a real store and syncer, with a clock of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::tz::TimeZone;
use jobsheet::common::{CommandId, JobRef, Time};
use jobsheet::device::store::Store;
use jobsheet::device::sync::Syncer;
use jobsheet::outbox::Counts;
use jobsheet::work::{JobFilter, JobQuery, JobRow, OutboxItem};

use super::memory::Heard;

pub struct Device {
    pub technician: &'static str,
    pub store: Store,
    /// `None` between a crash and the restart.
    pub syncer: Option<Syncer>,
    /// Goes up with each restart, so that replies to an earlier life are never delivered.
    pub life: u32,
    pub booted_at: Duration,
    /// How far its clock is from the truth, in milliseconds.
    pub skew: i64,
    pub wake_at: Duration,
    pub offline: bool,
    /// Every command of which the technician was told "saved", in that order.
    pub saved: Vec<CommandId>,
    /// Those of them that the technician has replaced or withdrawn.
    pub given_up: BTreeSet<CommandId>,
    /// The last answer that it has stored to each of them.
    pub heard: BTreeMap<CommandId, Heard>,
    /// Those that have gone with the retention period.
    pub purged: BTreeSet<CommandId>,
    /// The instructions of each open job, as its technician knows them.
    pub known_work: BTreeMap<JobRef, String>,
}

impl Device {
    pub fn new(technician: &'static str, store: Store, wake_at: Duration) -> Self {
        Self {
            technician,
            store,
            syncer: None,
            life: 0,
            booted_at: Duration::ZERO,
            skew: 0,
            wake_at,
            offline: false,
            saved: Vec::new(),
            given_up: BTreeSet::new(),
            heard: BTreeMap::new(),
            purged: BTreeSet::new(),
            known_work: BTreeMap::new(),
        }
    }

    pub fn jobs(&mut self) -> Vec<JobRow> {
        let today = Time::default()..Time::default();
        let all = JobQuery {
            filter: JobFilter::All,
            search: None,
            today,
            zone: TimeZone::UTC,
            limit: usize::MAX,
        };
        self.store.jobs(&all).unwrap().rows
    }

    pub fn job(&self, number: &str) -> JobRef {
        self.store.find_job(number).unwrap()
    }

    pub fn item(&self, id: CommandId) -> OutboxItem {
        self.store.item(id).unwrap().item
    }

    pub fn counts(&self) -> Counts {
        self.store.status().unwrap().counts
    }
}

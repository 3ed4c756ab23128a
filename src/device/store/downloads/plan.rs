//! Which files are wanted, in what order, and which of them there is room for.
//!
//! The sync task and the screens read the same plan, so what a screen calls "coming" does come.
//! Times are the server's, since a terminal's clock may be wrong by years.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::{Connection, Row, named_params};

use crate::common::{Digest, FileId, Wait};
use crate::db::{self, Json, Text};
use crate::device::store::error::AtPath;
use crate::device::store::{Result, Store, disk};
use crate::work::{Availability, DownloadError};

const DAY_MILLIS: i64 = 24 * 3600 * 1000;
/// The files of a job that is due within this time are fetched ahead.
const AHEAD_MILLIS: i64 = 7 * DAY_MILLIS;
/// A larger file is fetched only on request.
const LARGE_BYTES: u64 = 25_000_000;
/// What downloads may take together, unless the config file says otherwise.
const DEFAULT_QUOTA_BYTES: u64 = 1_000_000_000;
/// Downloads leave this much of the disk for the technician's own work.
const SPARE_DISK_BYTES: u64 = 100_000_000;
/// A file that has arrived damaged this often is not fetched again unless it is asked for.
const MOST_DAMAGED_COPIES: u32 = 3;

/// Why a file is wanted, the strongest reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Demand {
    /// The technician is waiting for it, or asked for it within the last day.
    Requested,
    /// A document of a job in the coming days.
    Document,
    /// A photo of an earlier visit, for such a job.
    Visit,
    /// What is here of it is kept while there is room.
    None,
}

/// Whether there is room for a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Room {
    Reserved,
    NotWanted,
    OverQuota,
    DiskFull,
}

/// A file that is wanted, or of which something is here.
#[derive(Debug, Clone)]
pub(crate) struct PlannedFile {
    pub(crate) id: FileId,
    pub(crate) sha256: Digest,
    pub(crate) bytes: u64,
    pub(crate) received: u64,
    pub(crate) demand: Demand,
    /// Its failures since it last made progress.
    pub(crate) faults: u32,
    pub(crate) wait: Option<Wait>,
    /// Its row in `downloads`.
    pub(super) row: Option<i64>,
    error: Option<DownloadError>,
    damaged_copies: u32,
    /// How far its job is from now, in milliseconds.
    distance: i64,
    room: Room,
}

impl PlannedFile {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let bytes = row.get("bytes")?;
        let received = row.get("received")?;
        let request_age: Option<i64> = row.get("request_age")?;
        let is_small_or_requested = bytes <= LARGE_BYTES || request_age.is_some();
        let demand = if request_age.is_some_and(|age| age < DAY_MILLIS || received < bytes) {
            Demand::Requested
        } else if !(row.get("is_soon")? && is_small_or_requested) {
            Demand::None
        } else if row.get("is_document")? {
            Demand::Document
        } else {
            Demand::Visit
        };
        Ok(Self {
            id: Text::at(row, "id")?,
            sha256: Text::at(row, "sha256")?,
            bytes,
            received,
            demand,
            faults: row.get("faults")?,
            wait: Json::maybe(row, "wait")?,
            row: row.get("download")?,
            error: Text::maybe(row, "error")?,
            damaged_copies: row.get("damaged_copies")?,
            distance: row.get("distance")?,
            room: Room::NotWanted,
        })
    }

    pub(super) fn has_room(&self) -> bool {
        self.room == Room::Reserved
    }

    /// Whether the sync task is to fetch it, once any wait is over.
    pub(super) fn is_to_fetch(&self) -> bool {
        self.has_room() && self.received < self.bytes && self.damaged_copies < MOST_DAMAGED_COPIES
    }

    pub(super) fn availability(&self) -> Availability {
        if self.received == self.bytes {
            return Availability::Held;
        }
        let is_requested = self.demand == Demand::Requested;
        match (self.room, self.error) {
            (Room::Reserved, None) => {
                Availability::Coming { received: self.received, is_requested }
            }
            (Room::Reserved, Some(error)) => Availability::Failed(error),
            (Room::NotWanted, _) => Availability::OnRequest,
            (Room::OverQuota, _) => Availability::OverQuota,
            (Room::DiskFull, _) => Availability::DiskFull,
        }
    }
}

/// The files that are wanted or here, the most wanted first. Each digest is listed once.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) files: Vec<PlannedFile>,
    pub(super) quota: u64,
}

impl Plan {
    /// `folder` is the store's, unless that is in memory.
    pub(super) fn read(db: &Connection, folder: Option<&Path>) -> Result<Self> {
        let mut files = read_files(db)?;
        files.sort_by_key(|file| (file.demand, file.distance, file.bytes, file.id));
        let mut listed = HashSet::new();
        files.retain(|file| listed.insert((file.sha256, file.bytes)));

        let sql = "SELECT coalesce(download_quota, ?) AS quota FROM link";
        let quota =
            db.prepare_cached(sql)?.query_row([DEFAULT_QUOTA_BYTES], |row| row.get("quota"))?;
        let mut plan = Self { files, quota };
        let free = folder.map_or(Ok(u64::MAX), |folder| disk::free_bytes(folder).at(folder))?;
        plan.reserve_room(free.saturating_sub(SPARE_DISK_BYTES));
        Ok(plan)
    }

    fn reserve_room(&mut self, mut disk_left: u64) {
        let mut quota_left = self.quota;
        for file in self.files.iter_mut().filter(|file| file.demand != Demand::None) {
            let missing = file.bytes - file.received;
            file.room = if file.bytes > quota_left {
                Room::OverQuota
            } else if missing > disk_left {
                Room::DiskFull
            } else {
                quota_left -= file.bytes;
                disk_left -= missing;
                Room::Reserved
            };
        }
    }
}

impl Store {
    pub(super) fn download_plan(&self, db: &Connection) -> Result<Plan> {
        Plan::read(db, self.folder_path())
    }

    pub(super) fn folder_path(&self) -> Option<&Path> {
        self.folder.as_ref().map(|folder| folder.dir())
    }
}

fn read_files(db: &Connection) -> Result<Vec<PlannedFile>> {
    // A job that is in hand or has no date counts as today's. A finished one comes after all others.
    let sql = "
        WITH clock AS (SELECT coalesce(server_time, 0) AS now FROM link)
        SELECT o.id, o.sha256, o.bytes, purpose = 'document' AS is_document,
            d.n AS download, coalesce(received, 0) AS received, coalesce(faults, 0) AS faults,
            coalesce(damaged_copies, 0) AS damaged_copies, error, wait,
            abs(now - requested_at) AS request_age,
            open AND (coalesce(scheduled_at, now) < now + :ahead OR ref IN (SELECT job FROM timers))
                AS is_soon,
            CASE WHEN NOT open THEN 1 << 62
                 WHEN ref IN (SELECT job FROM timers) THEN 0
                 ELSE abs(coalesce(scheduled_at, now) - now) END AS distance
        FROM clock CROSS JOIN offered_files o CROSS JOIN jobs ON ref = o.job
        LEFT JOIN downloads d ON d.sha256 = o.sha256 AND d.bytes = o.bytes
        WHERE NOT gone AND status <> 'cancelled' AND o.bytes > 0 AND (is_soon OR d.n NOT NULL)
            AND o.id NOT IN (SELECT id FROM files)";
    Ok(db::rows(db, sql, named_params! {":ahead": AHEAD_MILLIS}, PlannedFile::read)?)
}

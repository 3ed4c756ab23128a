//! The tables, one file for each kind of record. A change made here also reaches the feed.

pub(super) mod arrival;
pub(super) mod catalogue;
mod columns;
pub(super) mod contacts;
pub(super) mod crews;
pub(super) mod devices;
pub(super) mod documents;
pub(super) mod earlier_work;
pub(super) mod feed;
pub(super) mod firm;
pub(super) mod identifiers;
pub(super) mod jobs;
pub(super) mod ledger;
pub(super) mod messages;
mod near_miss;
pub(super) mod originals;
pub(super) mod reports;
pub(super) mod responses;
pub(super) mod roster;
pub(super) mod sites;
pub(super) mod stock;
pub(super) mod technicians;
pub(super) mod time;
pub(super) mod uploads;
pub(super) mod visits;

//! Counters since the server started, for Prometheus. No label comes from a client.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::protocol::SyncReply;
use crate::server::upkeep::BackupState;
use crate::work::Verdict;

pub(super) const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The upper bounds of the buckets for request times, in seconds.
const REQUEST_BUCKETS: [f64; 6] = [0.005, 0.025, 0.1, 0.5, 2.5, 10.0];

/// What the server has done.
pub(super) struct Metrics {
    request_seconds: Family<RequestLabels, Histogram>,
    receipts: Family<ReceiptLabels, Counter>,
    duplicates_prevented: Counter,
    upload_bytes: Counter,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ReceiptLabels {
    verdict: &'static str,
}

impl Metrics {
    pub(super) fn new() -> Self {
        Self {
            request_seconds: Family::new_with_constructor(|| Histogram::new(REQUEST_BUCKETS)),
            receipts: Family::default(),
            duplicates_prevented: Counter::default(),
            upload_bytes: Counter::default(),
        }
    }

    pub(super) fn count_request(&self, route: &'static str, status: u16, took: Duration) {
        let labels = RequestLabels { route, status };
        self.request_seconds.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub(super) fn count_receipts(&self, reply: &SyncReply) {
        self.duplicates_prevented.inc_by(reply.repeats.into());
        for receipt in &reply.receipts {
            let verdict = match receipt.verdict {
                Verdict::Accepted { .. } => "accepted",
                Verdict::Conflict(_) => "conflict",
                Verdict::Rejected(_) => "rejected",
                Verdict::NotYet { .. } => "not_yet",
            };
            self.receipts.get_or_create(&ReceiptLabels { verdict }).inc();
        }
    }

    pub(super) fn count_upload(&self, bytes: u64) {
        self.upload_bytes.inc_by(bytes);
    }

    /// The reply to a scrape. The registry is made each time, since a server with no backup yet
    /// must give no age at all.
    pub(super) fn encode(&self, backups: BackupState, held: usize) -> Result<String, fmt::Error> {
        let mut registry = Registry::with_prefix("jobsheet");
        registry.register("request_seconds", "Time to answer", self.request_seconds.clone());
        registry.register("receipts", "Receipts given", self.receipts.clone());
        let duplicates = self.duplicates_prevented.clone();
        registry.register("duplicates_prevented", "Commands that arrived again", duplicates);
        registry.register("upload_bytes", "Bytes of files stored", self.upload_bytes.clone());
        registry.register("held_requests", "Requests being held", ConstGauge::new(held as i64));
        if let Some(age) = backups.age_seconds() {
            registry.register(
                "backup_age_seconds",
                "Age of the newest backup",
                ConstGauge::new(age),
            );
        }
        let failing = ConstGauge::new(i64::from(backups.failing));
        registry.register("backup_failing", "1 if the last backup failed", failing);

        let mut body = String::new();
        text::encode(&mut body, &registry)?;
        Ok(body)
    }
}

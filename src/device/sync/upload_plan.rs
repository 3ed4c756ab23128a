//! Which files to send more of now. Pure.
//!
//! Only the most urgent files start a request. Less urgent ones that are already on their way take
//! up no lane, since they [give way](super::pacing) by themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::batch;
use super::call::Lane;
use super::chunk_size::ChunkSize;
use super::planned::{InFlight, PlannedRequest};
use crate::common::{CommandId, FileId, Time};
use crate::outbox::graph::{Graph, Node, Priority};

const LOOK_AGAIN: Duration = Duration::from_millis(400);

/// What the engine knows that bears on uploads.
pub(super) struct UploadPlanner<'a> {
    pub(super) graph: &'a Graph,
    pub(super) in_flight: &'a BTreeMap<Lane, InFlight>,
    /// Uploads whose stored offset is known to be the server's.
    pub(super) located: &'a BTreeSet<CommandId>,
    pub(super) chunk: &'a ChunkSize,
    pub(super) now: Time,
}

impl<'a> UploadPlanner<'a> {
    pub(super) fn has_work(&self) -> bool {
        self.due().next().is_some()
    }

    /// Whether a file would go but for its recompression, which wakes the sync task when it ends.
    pub(super) fn awaits_preparation(&self) -> bool {
        self.graph.uploads().any(|(_, node)| {
            batch::is_due(node, self.now) && node.upload.is_some_and(|file| !file.is_prepared)
        })
    }

    pub(super) fn requests(&self) -> Vec<PlannedRequest> {
        let out = self.in_flight.values().filter_map(|sent| sent.planned.priority());
        let due = self.due().next().map(|(priority, _)| priority);
        let Some(first) = out.clone().chain(due).min() else { return Vec::new() };
        let taken = out.filter(|&priority| priority == first).count();
        self.due()
            .take_while(|&(priority, _)| priority == first)
            .filter_map(|(priority, node)| self.request(node, priority))
            .take(self.lanes(first).saturating_sub(taken))
            .collect()
    }

    /// A link can show that it has room for more lanes long before the first chunk is answered.
    pub(super) fn look_again_in(&self) -> Option<Duration> {
        let may_widen = !self.chunk.is_measured() || self.chunk.lanes() == 1;
        (may_widen && self.has_work()).then_some(LOOK_AGAIN)
    }

    /// The files that could go and are not on their way, the most urgent first.
    fn due(&self) -> impl Iterator<Item = (Priority, &'a Node)> {
        self.graph.uploads().filter(|(_, node)| {
            batch::is_due(node, self.now)
                && node.upload.is_some_and(|file| file.is_prepared)
                && !self.in_flight.contains_key(&Lane::File(node.id))
        })
    }

    fn lanes(&self, priority: Priority) -> usize {
        if !self.is_text_out() {
            self.chunk.lanes()
        } else if priority == Priority::Original {
            0
        } else if self.chunk.is_measured() {
            self.chunk.lanes()
        } else {
            // On a thin link, even the handshakes of more connections would hold the text up.
            1
        }
    }

    /// Whether a batch is out that holds more than the commands of files.
    fn is_text_out(&self) -> bool {
        let sent = self.in_flight.get(&Lane::Commands).map(|sent| &sent.planned);
        let Some(PlannedRequest::Batch(nodes)) = sent else { return false };
        nodes.iter().any(|node| node.upload.is_none())
    }

    fn request(&self, node: &Node, priority: Priority) -> Option<PlannedRequest> {
        let upload = node.upload?;
        let is_located = !upload.is_created || self.located.contains(&node.id);
        Some(PlannedRequest::Upload {
            command: node.id,
            file: FileId(node.provides?),
            length: upload.bytes,
            offset: upload.sent,
            bytes: is_located.then(|| self.chunk.of(upload.bytes - upload.sent)),
            priority,
        })
    }
}

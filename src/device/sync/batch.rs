//! Which commands go in the next request.

use super::size_and_timeout::Pace;
use crate::common::Time;
use crate::outbox::graph::{Graph, Node};

/// Whether the server takes an item's kind, and the item's own pause, if it has one, is over.
pub(super) fn is_due(node: &Node, now: Time) -> bool {
    node.status.is_unanswered()
        && !node.is_held_back()
        && node.wait.is_none_or(|wait| wait.remaining(now).is_none())
}

/// The next batch, in queue order. Each command's predecessors are answered or earlier in it.
///
/// A command that the server has failed on goes alone, and only when nothing else can.
pub(super) fn select<'a>(graph: &'a Graph, pace: &Pace, now: Time) -> Vec<&'a Node> {
    let nodes = graph.nodes();
    let ready = ready(graph, now);
    let mut chosen = vec![false; nodes.len()];
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for (index, node) in nodes.iter().enumerate() {
        if !ready[index] || node.faults > 0 || !graph.waits(index).iter().all(|&i| chosen[i]) {
            continue;
        }
        bytes += node.bytes;
        if !batch.is_empty() && (batch.len() == pace.commands || bytes > pace.batch_bytes) {
            break;
        }
        chosen[index] = true;
        batch.push(node);
    }
    if batch.is_empty() {
        let alone = (0..nodes.len()).find(|&index| ready[index] && graph.waits(index).is_empty());
        batch.extend(alone.map(|index| &nodes[index]));
    }
    batch
}

/// Which commands could go if a batch had no limit.
fn ready(graph: &Graph, now: Time) -> Vec<bool> {
    let nodes = graph.nodes();
    let mut ready: Vec<bool> = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let uploaded = node.upload.is_none_or(|file| file.sent == file.bytes && !file.in_draft);
        ready.push(is_due(node, now) && uploaded && graph.waits(index).iter().all(|&i| ready[i]));
    }
    // Files go with their report, so that none turns green while the rest are still going up.
    for index in 0..nodes.len() {
        if !ready[index] && !nodes[index].is_original() && graph.phase(index).is_waiting() {
            for &file in graph.waits(index) {
                ready[file] &= nodes[file].upload.is_none() || nodes[file].faults > 0;
            }
        }
    }
    ready
}

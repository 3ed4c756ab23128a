//! Which commands wait for which.
//!
//! - Commands on one record keep their order. An answer of any kind lets the next one go.
//!   [`Order`] has the exceptions.
//! - A command waits for those that provide the records and files it needs. Only acceptance meets
//!   such a need.

use std::collections::{BTreeSet, HashMap};

use uuid::Uuid;

use super::{Counts, ItemError, ItemStatus, Phase, Resolution, State, Transfer};
use crate::common::{CommandId, RecordRef, Wait};

/// A command is parked once the server has failed on it alone this many times.
pub const FAULT_LIMIT: u32 = 5;

/// How a command takes its turn among the others on its record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// It follows the earlier ones, and the later ones follow it.
    InTurn,
    /// It neither waits for the others nor holds them up. This suits a slow upload.
    Unordered,
    /// In turn, and also after the commands that have its record as their [`Node::parent`].
    AfterChildren,
}

/// An unconfirmed command, without its payload.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub id: CommandId,
    /// As the protocol spells it.
    pub command_type: &'static str,
    pub record: RecordRef,
    pub order: Order,
    /// The record or file that it brings to the server.
    pub provides: Option<Uuid>,
    /// The records and files that it cannot stand without.
    pub needs: Vec<Uuid>,
    /// The record that its own record belongs to, if it creates or ends its own.
    pub parent: Option<RecordRef>,
    pub status: ItemStatus,
    /// The technician has left its conflict to the office.
    pub left_to_office: bool,
    /// Failures that were its own, not the link's.
    pub faults: u32,
    pub error: Option<ItemError>,
    /// The pause after the last such failure.
    pub wait: Option<Wait>,
    /// Its size as JSON.
    pub bytes: usize,
    pub upload: Option<Upload>,
}

/// The file that must be uploaded before a command is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Upload {
    /// The server has given it a name.
    pub is_created: bool,
    /// The offset that the server last confirmed.
    pub sent: u64,
    pub bytes: u64,
    /// Its report has not been submitted.
    pub in_draft: bool,
    /// It is the original of a viewing copy, and goes behind all other work.
    pub is_original: bool,
    /// False while it waits to be recompressed, and so cannot begin.
    pub is_prepared: bool,
}

/// Which files go first. Commands go before them all, and downloads after.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A submitted report is waiting for it.
    Report,
    Draft,
    /// The office can work from its viewing copy meanwhile.
    Original,
}

impl Upload {
    pub fn priority(self) -> Priority {
        if self.is_original {
            Priority::Original
        } else if self.in_draft {
            Priority::Draft
        } else {
            Priority::Report
        }
    }
}

impl Node {
    pub fn is_parked(&self) -> bool {
        self.status.is_unanswered() && self.faults >= FAULT_LIMIT
    }

    /// The server does not take its kind of work, so it is not sent.
    pub fn is_held_back(&self) -> bool {
        self.error == Some(ItemError::NotTaken)
    }

    pub fn is_original(&self) -> bool {
        self.upload.is_some_and(|file| file.is_original)
    }

    pub fn has_bytes_to_send(&self) -> bool {
        self.status.is_unanswered() && self.upload.is_some_and(|file| file.sent < file.bytes)
    }
}

/// The unconfirmed commands in their order, with what each waits for.
#[derive(Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    /// For each node, the earlier nodes that it waits for.
    waits: Vec<Vec<usize>>,
    /// For each node, the nearest one that holds it up until a person acts.
    stuck_behind: Vec<Option<usize>>,
    /// The nodes that have bytes to send. With this, a chunk costs the same however long the queue.
    uploads: BTreeSet<(Priority, usize)>,
    pauses: Vec<Wait>,
}

impl Graph {
    /// `nodes` are in queue order, in which everything comes after what it needs.
    pub fn new(nodes: Vec<Node>) -> Self {
        let mut graph = Self { nodes, ..Self::default() };
        let mut providers = HashMap::new();
        let mut last_on_record = HashMap::new();
        let mut children: HashMap<RecordRef, Vec<usize>> = HashMap::new();

        for (index, node) in graph.nodes.iter().enumerate() {
            let mut waits: Vec<usize> = Vec::new();
            if node.status.is_unanswered() {
                waits.extend(node.needs.iter().filter_map(|need| providers.get(need)));
                if node.order != Order::Unordered {
                    waits.extend(last_on_record.insert(node.record, index));
                }
                if node.order == Order::AfterChildren {
                    waits.extend(children.get(&node.record).into_iter().flatten());
                }
                if let Some(parent) = node.parent {
                    children.entry(parent).or_default().push(index);
                }
            }
            if let Some(provided) = node.provides {
                providers.insert(provided, index);
            }
            let is_stuck = |&other: &usize| {
                let node = &graph.nodes[other];
                !node.status.is_unanswered()
                    || node.is_parked()
                    || node.is_held_back()
                    || graph.stuck_behind[other].is_some()
            };
            graph.stuck_behind.push(waits.iter().copied().find(is_stuck));
            graph.waits.push(waits);
            graph.pauses.extend(node.wait);
            if let Some(file) = node.upload.filter(|_| node.has_bytes_to_send()) {
                graph.uploads.insert((file.priority(), index));
            }
        }
        graph
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The nodes that have bytes to send: the most urgent first, and then in queue order.
    pub fn uploads(&self) -> impl Iterator<Item = (Priority, &Node)> {
        self.uploads.iter().map(|&(priority, index)| (priority, &self.nodes[index]))
    }

    /// The items' own pauses, some of which may be over.
    pub fn pauses(&self) -> &[Wait] {
        &self.pauses
    }

    /// Records how many bytes of a command's file the server has. The dependencies do not change.
    pub fn uploaded(&mut self, command: CommandId, offset: u64) {
        let found = self.uploads.iter().find(|(_, index)| self.nodes[*index].id == command);
        let Some(&(priority, index)) = found else { return };
        let Some(file) = &mut self.nodes[index].upload else { return };
        file.is_created = true;
        file.sent = offset.min(file.bytes);
        if file.sent == file.bytes {
            self.uploads.remove(&(priority, index));
        }
    }

    /// The earlier nodes that must be answered, or travel in the same batch, before this one.
    pub fn waits(&self, index: usize) -> &[usize] {
        &self.waits[index]
    }

    /// The one to name when saying what this node waits for.
    pub fn blocker(&self, index: usize) -> Option<&Node> {
        let mut waits = self.waits[index].iter().copied();
        let uploading = waits.clone().find(|&other| self.nodes[other].has_bytes_to_send());
        let blocker = self.stuck_behind[index].or(uploading).or_else(|| waits.next())?;
        Some(&self.nodes[blocker])
    }

    /// A file's progress, or that of all the files that a report still waits for.
    pub fn transfer(&self, index: usize) -> Option<Transfer> {
        let is_file = self.nodes[index].upload.is_some();
        let parts = if is_file { std::slice::from_ref(&index) } else { &self.waits[index] };
        let nodes = parts.iter().map(|&other| &self.nodes[other]);
        let of_file = |file: Upload| Transfer {
            bytes_sent: file.sent,
            bytes: file.bytes,
            files_sent: usize::from(file.sent == file.bytes),
            files: 1,
        };
        let total: Transfer = nodes.filter_map(|node| node.upload).map(of_file).sum();
        (total.files > 0).then_some(total)
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for (index, node) in self.nodes.iter().enumerate() {
            let phase = self.phase(index);
            counts.waiting += usize::from(phase.is_waiting());
            counts.originals += usize::from(phase.is_waiting() && node.is_original());
            counts.sending += usize::from(phase == Phase::Sending);
            counts.attention += usize::from(phase.needs_technician());
            counts.in_review += usize::from(phase == Phase::InReview);
            let is_dropped = matches!(phase, Phase::Dismissed | Phase::Withdrawn);
            counts.not_accepted += usize::from(is_dropped && node.upload.is_none());
            if let Some(file) = node.upload.filter(|_| node.status.is_unanswered()) {
                counts.bytes_left += file.bytes - file.sent;
            }
        }
        counts
    }

    pub fn phase(&self, index: usize) -> Phase {
        let node = &self.nodes[index];
        let under_way = |&other: &usize| {
            let node = &self.nodes[other];
            node.has_bytes_to_send() && node.upload.is_some_and(|file| file.sent > 0)
        };
        let is_held_up = self.stuck_behind[index].is_some();
        let can_be_tried = !is_held_up || node.has_bytes_to_send();
        match phase_alone(node.status) {
            Phase::Waiting if node.upload.is_some_and(|file| file.in_draft) => Phase::InDraft,
            Phase::Conflict if node.left_to_office => Phase::InReview,
            Phase::Waiting if node.is_held_back() => Phase::Blocked,
            Phase::Waiting if node.is_parked() && can_be_tried => Phase::Parked,
            Phase::Waiting if is_held_up => Phase::Blocked,
            Phase::Waiting if under_way(&index) || self.waits[index].iter().any(under_way) => {
                Phase::Uploading
            }
            phase => phase,
        }
    }
}

/// An item's phase from its own status, without regard to what it waits for.
pub fn phase_alone(status: ItemStatus) -> Phase {
    match (status.resolution, status.state) {
        (Some(Resolution::Accepted), _) | (None, State::Acknowledged) => Phase::Confirmed,
        (Some(Resolution::Replaced), _) => Phase::Replaced,
        (Some(Resolution::Withdrawn), _) => Phase::Withdrawn,
        (Some(Resolution::Dismissed), _) => Phase::Dismissed,
        (Some(Resolution::Returned), _) => Phase::Returned,
        (None, State::Conflict) => Phase::Conflict,
        (None, State::Rejected) => Phase::Rejected,
        (None, State::Sending) => Phase::Sending,
        (None, State::Pending | State::RetryWait) => Phase::Waiting,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parked_file_that_has_gone_up_is_held_up_by_its_refused_job() {
        let job = Uuid::from_u128(1);
        let refused = Node {
            id: CommandId(Uuid::nil()),
            command_type: "create_job",
            order: Order::InTurn,
            record: RecordRef(job),
            provides: Some(job),
            needs: Vec::new(),
            parent: None,
            status: ItemStatus { state: State::Rejected, resolution: None },
            left_to_office: false,
            faults: 0,
            error: None,
            wait: None,
            bytes: 0,
            upload: None,
        };
        let file = |sent| Node {
            command_type: "attach_file",
            order: Order::Unordered,
            provides: None,
            needs: vec![job],
            status: ItemStatus { state: State::RetryWait, resolution: None },
            faults: FAULT_LIMIT,
            upload: Some(Upload {
                is_created: true,
                sent,
                bytes: 9,
                in_draft: false,
                is_original: false,
                is_prepared: true,
            }),
            ..refused.clone()
        };
        let phase = |sent| Graph::new(vec![refused.clone(), file(sent)]).phase(1);
        assert_eq!([phase(8), phase(9)], [Phase::Parked, Phase::Blocked]);
    }
}

//! The requests that the engine plans, and keeps track of while they are out.

use std::time::Duration;

use super::call::Lane;
use crate::common::{CommandId, FileId};
use crate::device::store::Ticket;
use crate::outbox::ItemError;
use crate::outbox::graph::{Node, Priority};

/// A request that is out.
#[derive(Debug, Clone)]
pub(super) struct InFlight {
    pub(super) planned: PlannedRequest,
    /// The last "sync now" that was asked before it left.
    pub(super) ticket: Ticket,
    /// The uptime at which it left.
    pub(super) sent_at: Duration,
    /// How many outages there had been by then.
    pub(super) outage: u64,
}

/// What a request is for.
#[derive(Debug, Clone)]
pub(super) enum PlannedRequest {
    Batch(Vec<Node>),
    /// An empty sync, to learn whether these failed because of what they carried.
    Probe(Vec<Suspect>),
    /// With no `bytes`, it asks where the upload stands.
    Upload {
        command: CommandId,
        file: FileId,
        length: u64,
        offset: u64,
        bytes: Option<u64>,
        priority: Priority,
    },
}

/// The commands of a failed request, and what to hold against one that was alone in it.
#[derive(Debug, Clone)]
pub(super) struct Suspect {
    pub(super) commands: Vec<CommandId>,
    pub(super) error: ItemError,
}

impl PlannedRequest {
    pub(super) fn lane(&self) -> Lane {
        match self {
            Self::Batch(_) | Self::Probe(_) => Lane::Commands,
            Self::Upload { command, .. } => Lane::File(*command),
        }
    }

    /// Whether it is a sync that only pulls.
    pub(super) fn is_poll(&self) -> bool {
        matches!(self, Self::Batch(nodes) if nodes.is_empty())
    }

    pub(super) fn priority(&self) -> Option<Priority> {
        if let Self::Upload { priority, .. } = self { Some(*priority) } else { None }
    }

    pub(super) fn commands(&self) -> Vec<CommandId> {
        match self {
            Self::Batch(nodes) => nodes.iter().map(|node| node.id).collect(),
            Self::Probe(_) => Vec::new(),
            Self::Upload { command, .. } => vec![*command],
        }
    }
}

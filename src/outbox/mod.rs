//! The queue of commands: the states of an item, what it waits for, and the state of the link.
//!
//! It sees only a command's envelope and dependencies, and knows none of the kinds of work. It is
//! free of storage, network and screen.

pub mod graph;
mod item;
mod link;
mod status;

pub use graph::Order;
pub use item::{Phase, Transfer, waiting_notice};
pub use link::{Counts, Link, LinkError, SyncStatistics, TerminalStatus};
pub use status::{IllegalMove, ItemError, ItemStatus, Move, Resolution, Ruling, State};

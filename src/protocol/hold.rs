//! The request that a server holds open until it has changes for the device.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sync::{Backlog, Cursor};

/// Asks for what changes next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HoldRequest {
    /// From the last reply that the device has stored.
    pub cursor: Cursor,
    /// The longest that the server may hold the request.
    pub seconds: u32,
    /// What the device holds unsent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backlog: Option<Backlog>,
}

/// How a held request ends. `Reply` is a sync reply, as it is written or as it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HoldReply<Reply> {
    /// Status 200.
    Changes(Box<Reply>),
    /// Status 205: the device should sync.
    AskNow,
    /// Status 204.
    Nothing,
}

//! The conversation on a job: the office's messages and the technicians' notes, in one thread.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::checks::{Invalid, optional, required};
use crate::common::limits::{LINE_CHARS, TEXT_CHARS};
use crate::common::{JobRef, MessageId, Time};
use crate::language::phrase;
use crate::outbox::Phase;

/// Something that was said about a job, as the server holds it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobMessage {
    /// For a note, the id of its command.
    pub id: MessageId,
    pub job: JobRef,
    /// When the server stored it, which is its place in the thread.
    pub at: Time,
    /// When a note was made, by its device's clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written_at: Option<Time>,
    pub author: Author,
    /// The writer's name. The office may give none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub from: String,
    pub text: String,
}

impl JobMessage {
    /// Checks what the office has typed.
    pub fn check(from: &str, text: &str) -> Result<(), Invalid> {
        optional(phrase!("what-sender-name"), from, LINE_CHARS)?;
        required(phrase!("what-message"), text, TEXT_CHARS)
    }
}

/// Who wrote a message, from the point of view of the technician who reads it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Author {
    Office,
    /// Another technician.
    Crew,
    /// The reader.
    Own,
}

impl Author {
    /// The name to list a message under, given the one that came with it.
    pub fn name(self, from: &str) -> &str {
        if self == Self::Office && from.is_empty() { "office" } else { from }
    }
}

/// A message as the terminal shows it. A note is shown before the server has it.
#[derive(Debug, Clone, PartialEq)]
pub struct ConversationEntry {
    pub id: MessageId,
    pub written_at: Time,
    pub author: Author,
    pub from: String,
    pub text: String,
    /// Where a note from this terminal stands. All that came from the server is confirmed.
    pub phase: Phase,
}

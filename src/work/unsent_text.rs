//! A note, contact or follow-up that is still being typed.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::kinds::TypedWork;
use crate::common::{CommandId, RecordRef};

/// What a prompt holds, valid or not. It is stored as it is typed, and queued only when saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnsentText {
    /// The name of the job or contact that it is for, if there is one.
    pub about: String,
    #[serde(rename = "aim")]
    pub target: Target,
    /// An edit lists every field that is shown, each with the value that the technician saw.
    pub action: TypedWork,
}

impl UnsentText {
    /// Whether the two were typed in the same prompt, for the same record.
    pub fn has_purpose_of(&self, other: &Self) -> bool {
        use TypedWork::{CreateJob, RequestJob};
        let is_same_prompt = match (&self.action, &other.action) {
            (CreateJob(_) | RequestJob(_), CreateJob(_) | RequestJob(_)) => true,
            (own, other) => discriminant(own) == discriminant(other),
        };
        is_same_prompt && self.target == other.target
    }
}

/// What the command will be about, once the text is saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    NewContact,
    /// For a follow-up, its parent.
    Record(RecordRef),
    Correction(CommandId),
}

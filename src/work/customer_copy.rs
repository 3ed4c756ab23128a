//! The customer's copy of a report: what it may hold, and whether its email went.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::report::{Report, SignOff, TimeSpent};
use crate::common::{CommandId, UnknownCode};
use crate::language::{Phrase, phrase};

impl Report {
    /// The notes of both kinds as one text, for the firm's own people.
    pub fn all_notes(&self) -> String {
        [self.customer_notes.trim(), self.notes.trim()].join("\n").trim().into()
    }

    /// The report without what is for the office alone: its notes, the reasons for flags and for a
    /// missing signature, and any doubt about the clock. All that a customer sees is made from this.
    pub fn for_customer(&self) -> Self {
        let sign_off = self.sign_off.clone().map(|sign_off| match sign_off {
            SignOff::Refused { .. } => SignOff::Refused { reason: String::new() },
            signed @ SignOff::Signed { .. } => signed,
        });
        // Every field is named, so that a new one is not shown until someone has decided so.
        Self {
            report_id: self.report_id,
            job_number: self.job_number.clone(),
            form: self.form.clone(),
            outcome: self.outcome,
            answers: self.answers.clone(),
            flags: Vec::new(),
            notes: String::new(),
            customer_notes: self.customer_notes.clone(),
            time: self.time.map(|time| TimeSpent { doubtful: false, corrected: false, ..time }),
            parts: self.parts.clone(),
            files: self.files.clone(),
            captions: self.captions.clone(),
            sign_off,
        }
    }
}

/// What has become of the email that a `send_copy` command asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CopyStatus {
    pub command_id: CommandId,
    pub state: CopyState,
    /// Why the last attempt failed, for a person to read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

/// Where an email stands. The first three can still change by themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CopyState {
    AwaitingReport,
    NoMailServer,
    Waiting,
    /// The mail server has taken it.
    Sent,
    Failed,
    /// A crash, a cut connection or a restore hid whether the mail server took it. It is not sent
    /// again unless a person asks.
    Uncertain,
    Cancelled,
    /// From a newer server.
    #[serde(untagged)]
    #[schemars(skip)]
    #[strum(default)]
    Unknown(UnknownCode),
}

impl CopyState {
    /// Whether the server still means to send it.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::AwaitingReport | Self::NoMailServer | Self::Waiting)
    }

    /// Short enough for a column of states.
    pub fn label(self) -> Phrase {
        match self {
            Self::AwaitingReport | Self::NoMailServer | Self::Waiting => {
                phrase!("email-state-to-email")
            }
            Self::Sent => phrase!("email-state-emailed"),
            Self::Failed | Self::Cancelled => phrase!("email-state-not-sent"),
            Self::Uncertain | Self::Unknown(_) => phrase!("email-state-unsure"),
        }
    }

    /// The state in words, with the `detail` of its last failure.
    pub fn explanation(self, detail: &str) -> Phrase {
        let words = match self {
            Self::AwaitingReport => phrase!("email-state-waits-for-report"),
            Self::NoMailServer => phrase!("email-state-no-mail-server"),
            Self::Waiting if detail.is_empty() => phrase!("email-state-queued"),
            Self::Waiting => phrase!("email-state-retrying"),
            Self::Sent => phrase!("email-state-taken"),
            Self::Failed => phrase!("email-state-failed"),
            Self::Uncertain => phrase!("email-state-in-doubt"),
            Self::Cancelled => phrase!("email-state-stopped"),
            Self::Unknown(code) => return phrase!("email-state-unknown", code),
        };
        words.with_detail(detail)
    }
}

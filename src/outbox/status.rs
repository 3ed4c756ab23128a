//! The life of an outbox item. [`ItemStatus::after`] holds every legal move.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use thiserror::Error;

use super::LinkError;
use crate::common::UnknownCode;
use crate::language::{Phrase, phrase};

/// Where a command is on its way to the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[derive(Display, EnumString, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    Pending,
    Sending,
    RetryWait,
    Acknowledged,
    Conflict,
    Rejected,
}

/// What became of a command that was refused or stuck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantArray, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Resolution {
    Replaced,
    Withdrawn,
    Accepted,
    Dismissed,
    Returned,
}

/// What the office can do with refused work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ruling {
    Accepted,
    Dismissed,
    /// Sent back to be corrected.
    Returned,
    /// From a newer server. It leaves the work as it stands.
    #[serde(untagged)]
    #[schemars(skip)]
    #[strum(default)]
    Unknown(UnknownCode),
}

/// A command's state with its resolution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ItemStatus {
    pub state: State,
    pub resolution: Option<Resolution>,
}

/// Something that happens to a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Send,
    /// No final answer came.
    Defer,
    Accept,
    Conflict,
    Reject,
    Replace,
    Withdraw,
    Rule(Ruling),
    /// The server was restored from a backup, and may have forgotten its answer.
    Forget,
}

/// A move that a command cannot make from where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
#[error("an item that is {} cannot make the move {attempted:?}", from.state)]
pub struct IllegalMove {
    pub from: ItemStatus,
    pub attempted: Move,
}

impl ItemStatus {
    pub fn after(self, attempted: Move) -> Result<Self, IllegalMove> {
        use Resolution::{Accepted, Dismissed, Replaced, Returned, Withdrawn};
        use State::{Acknowledged, Conflict, Pending, Rejected, RetryWait, Sending};

        let (state, resolution) = match (self.state, self.resolution, attempted) {
            (Pending | RetryWait, None, Move::Send) => (Sending, None),
            (Sending, None, Move::Defer) => (RetryWait, None),
            (Sending, None, Move::Accept) => (Acknowledged, None),
            (Sending, None, Move::Conflict) => (Conflict, None),
            (Sending, None, Move::Reject) => (Rejected, None),

            (Sending | Acknowledged, _, Move::Replace | Move::Withdraw) => {
                return Err(IllegalMove { from: self, attempted });
            }
            (state, None | Some(Returned | Dismissed), Move::Replace) => (state, Some(Replaced)),
            (state, None | Some(Returned), Move::Withdraw) => (state, Some(Withdrawn)),

            (Conflict | Rejected, _, Move::Rule(Ruling::Accepted)) => {
                (Acknowledged, Some(Accepted))
            }
            (
                state @ (Conflict | Rejected),
                None | Some(Returned),
                Move::Rule(Ruling::Returned),
            ) => (state, Some(Returned)),
            (
                state @ (Conflict | Rejected),
                None | Some(Returned),
                Move::Rule(Ruling::Dismissed),
            ) => (state, Some(Dismissed)),

            (
                Acknowledged | Conflict | Rejected,
                None | Some(Accepted | Dismissed | Returned),
                Move::Forget,
            ) => (Pending, None),

            _ => return Err(IllegalMove { from: self, attempted }),
        };
        Ok(Self { state, resolution })
    }

    /// The server has accepted it. Nothing else may be shown in green.
    pub fn is_confirmed(self) -> bool {
        self.state == State::Acknowledged
    }

    /// It is still on its way to the server.
    pub fn is_unanswered(self) -> bool {
        self.resolution.is_none()
            && matches!(self.state, State::Pending | State::Sending | State::RetryWait)
    }

    /// It is confirmed, or on its way and not refused so far.
    pub fn is_expected_to_count(self) -> bool {
        self.is_confirmed() || self.is_unanswered()
    }

    /// It was refused, and somebody has yet to deal with that.
    pub fn is_refused(self) -> bool {
        matches!(self.state, State::Conflict | State::Rejected)
            && matches!(self.resolution, None | Some(Resolution::Returned))
    }

    /// It is still to be sent, or to be dealt with.
    pub fn is_open(self) -> bool {
        self.is_unanswered() || self.is_refused()
    }
}

/// Why an attempt brought no final answer. It is a code, so it is safe to log.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ItemError {
    /// The program stopped while the request was out.
    Interrupted,
    NotYet,
    ServerFault,
    TooLarge,
    StorageFull,
    /// The device's own copy of the file cannot be read.
    Damaged,
    /// The item itself was lost to damage, and only its name is left.
    Unreadable,
    /// The server does not take its kind of work. It is held back, and never stored as a fault.
    NotTaken,
    UnknownVerdict(UnknownCode),
    UnreadableReceipt,
    /// The link or the whole server failed, which is not held against the item.
    #[serde(untagged)]
    #[strum(transparent)]
    Link(LinkError),
}

impl ItemError {
    pub fn label(self) -> Phrase {
        match self {
            Self::Interrupted => phrase!("item-interrupted-while-sending"),
            Self::NotYet => phrase!("item-server-lacks-something"),
            Self::ServerFault => phrase!("item-server-fails"),
            Self::TooLarge => phrase!("item-too-large"),
            Self::StorageFull => phrase!("item-over-quota"),
            Self::Damaged => phrase!("item-copy-damaged"),
            Self::Unreadable => phrase!("item-lost-to-damage"),
            Self::NotTaken => phrase!("item-unsupported"),
            Self::UnknownVerdict(_) => phrase!("item-answer-too-new"),
            Self::UnreadableReceipt => phrase!("item-answer-unreadable"),
            Self::Link(error) => error.label(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVES: [Move; 11] = [
        Move::Send,
        Move::Defer,
        Move::Accept,
        Move::Conflict,
        Move::Reject,
        Move::Replace,
        Move::Withdraw,
        Move::Rule(Ruling::Accepted),
        Move::Rule(Ruling::Dismissed),
        Move::Rule(Ruling::Returned),
        Move::Forget,
    ];

    /// Every move that can be reached from a new item.
    fn legal_moves() -> Vec<(ItemStatus, Move, ItemStatus)> {
        let mut reached = vec![ItemStatus { state: State::Pending, resolution: None }];
        let mut moves = Vec::new();
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for (step, to) in MOVES.iter().filter_map(|&m| Some((m, from.after(m).ok()?))) {
                moves.push((from, step, to));
                if !reached.contains(&to) {
                    reached.push(to);
                }
            }
        }
        moves
    }

    #[test]
    fn only_the_server_or_the_office_confirms() {
        for (_, step, to) in legal_moves() {
            let accepted = matches!(step, Move::Accept | Move::Rule(Ruling::Accepted));
            assert_eq!(to.is_confirmed(), accepted, "{step:?} led to {to:?}");
        }
    }

    #[test]
    fn only_a_restore_takes_a_confirmation_back() {
        let from_confirmed = legal_moves().into_iter().filter(|(from, ..)| from.is_confirmed());
        let steps: Vec<_> = from_confirmed.map(|(_, step, _)| step).collect();
        assert_eq!(steps, [Move::Forget; 2]);
    }

    #[test]
    fn what_the_technician_gave_up_is_never_sent_again() {
        for (from, _, to) in legal_moves() {
            if matches!(from.resolution, Some(Resolution::Replaced | Resolution::Withdrawn)) {
                assert!(!to.is_open(), "{from:?} became {to:?}");
            }
        }
    }
}

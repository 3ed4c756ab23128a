//! A command as it arrived: its bytes, and what they say if they can be read within the limits.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::common::CommandId;
use crate::common::limits::{COMMAND_BYTES, LINE_CHARS};
use crate::protocol::{Problem, ProblemCode};
use crate::work::Command;

/// Levels of arrays and objects in a command.
const COMMAND_DEPTH: usize = 40;
/// Values in a command. Parsed, a value can take a hundred times the bytes that it was sent in.
const COMMAND_VALUES: usize = 50_000;

/// How the stored body of a command begins once its customer has been erased.
pub(crate) const ERASED_START: &str = r#"{"erased":true,"#;

/// A command that has an id, and so can have a receipt.
#[derive(Debug)]
pub(crate) struct Arrival {
    pub(crate) id: CommandId,
    pub(crate) body: Box<RawValue>,
    /// What the body says, or why it cannot be read.
    pub(crate) command: Result<Command, String>,
}

impl Arrival {
    pub(crate) fn read(body: Box<RawValue>) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Envelope {
            command_id: CommandId,
        }

        let command = read_command(body.get());
        let id = match &command {
            Ok(command) => Some(command.command_id),
            Err(_) => {
                serde_json::from_str(body.get()).ok().map(|Envelope { command_id }| command_id)
            }
        };
        let unnamed = || Problem::new(ProblemCode::BadRequest, "a command has no command_id");
        Ok(Self { id: id.ok_or_else(unnamed)?, body, command })
    }

    /// Whether `other` is the same JSON value, however it is spelled. A body that has been erased
    /// can no longer be compared, and is taken to be.
    pub(crate) fn is_same_as(&self, other: &str) -> bool {
        let value = |json: &str| {
            check_size(json).ok()?;
            serde_json::from_str::<serde_json::Value>(json).ok()
        };
        let own = self.body.get();
        own == other
            || other.starts_with(ERASED_START)
            || value(own).is_some_and(|own| Some(own) == value(other))
    }
}

pub(crate) fn read_command(json: &str) -> Result<Command, String> {
    check_size(json)?;
    serde_json::from_str(json).map_err(|error| brief(&error))
}

/// A parser's complaint, which may quote any amount of its input, cut to a line.
pub(crate) fn brief(error: &impl ToString) -> String {
    error.to_string().chars().take(LINE_CHARS).collect()
}

fn check_size(json: &str) -> Result<(), String> {
    if json.len() > COMMAND_BYTES {
        return Err(format!("it is over {COMMAND_BYTES} bytes"));
    }
    let extent = Extent::of(json.as_bytes());
    if extent.depth > COMMAND_DEPTH {
        return Err(format!("it nests more than {COMMAND_DEPTH} deep"));
    }
    if extent.values > COMMAND_VALUES {
        return Err(format!("it holds more than {COMMAND_VALUES} values"));
    }
    Ok(())
}

/// How much a JSON text would take to parse, found without allocating.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    depth: usize,
    /// The members of its arrays and objects; an empty one counts as holding one.
    pub(crate) values: usize,
}

impl Extent {
    pub(crate) fn of(json: &[u8]) -> Self {
        let mut extent = Self::default();
        let mut depth = 0;
        let mut quoted = false;
        let mut bytes = json.iter();
        while let Some(byte) = bytes.next() {
            match (byte, quoted) {
                (b'"', _) => quoted = !quoted,
                (b'\\', true) => _ = bytes.next(),
                (b'[' | b'{', false) => {
                    depth += 1;
                    extent.depth = extent.depth.max(depth);
                    extent.values += 1;
                }
                (b']' | b'}', false) => depth = depth.saturating_sub(1),
                (b',', false) => extent.values += 1,
                _ => {}
            }
        }
        extent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_inside_text_is_not_counted() {
        let json = br#"{"a": [1, {"b": "[[{,\",,"}], "c": "\\"}"#;
        assert_eq!(Extent::of(json), Extent { depth: 3, values: 5 });
    }
}

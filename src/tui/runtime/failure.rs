//! Turns the runtime's errors into phrases, which the screens show in their own language.

use std::error::Error;
use std::io;

use anyhow::Result;

use super::GpsError;
use crate::device::{store, sync};
use crate::language::{Phrase, ToPhrase};

/// Messages carry an error as a phrase, with its causes.
pub(super) fn as_phrase<T>(result: Result<T>) -> Result<T, Phrase> {
    result.map_err(|why| explain(&why))
}

/// The error and its causes, with a colon between each two.
pub fn explain(error: &anyhow::Error) -> Phrase {
    // A phrase that was added as context is no error, so only the whole can give it.
    let outermost = error.downcast_ref::<Phrase>();
    let cause = |cause: &(dyn Error + 'static)| match outermost {
        Some(phrase) if phrase.to_string() == cause.to_string() => phrase.clone(),
        _ => translated(cause).unwrap_or_else(|| cause.to_string().into()),
    };
    Phrase::joined(error.chain().map(cause), ": ")
}

/// `None` for what only the system or a library can put into words.
fn translated(cause: &(dyn Error + 'static)) -> Option<Phrase> {
    fn of<E: Error + ToPhrase + 'static>(cause: &(dyn Error + 'static)) -> Option<Phrase> {
        cause.downcast_ref().map(E::to_phrase)
    }
    of::<store::Error>(cause)
        .or_else(|| of::<sync::Error>(cause))
        .or_else(|| of::<GpsError>(cause))
        .or_else(|| of::<io::Error>(cause))
}

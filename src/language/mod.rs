//! What the program says to people, in each language that it has a catalogue for.
//!
//! Code makes a [`Phrase`], which names a message and holds its values. Whoever shows the phrase
//! chooses the [`Language`]. A phrase that is printed or serialised as it is comes out in English,
//! as the command line and the logs need.

pub mod calendar;
mod catalogue;
pub mod direction;
mod phrase;

pub use self::catalogue::Language;
pub use self::direction::Direction;
pub use self::phrase::{Phrase, ToPhrase};
pub(crate) use self::phrase::{phrase, sequence};

//! Uploads that keep a link full, and leave no long queue in front of a command.
//!
//! Bytes that are in a modem's buffer cannot be called back, and TCP alone puts many seconds of
//! them there on a thin link. Small requests would keep the queue short, but each would leave a
//! long link idle for a round trip. So requests are large, and their bodies are handed to TCP a
//! piece at a time, as the kernel reports that earlier pieces have arrived.
//!
//! ```text
//! sender (tokio) -> window (pure: how many bytes now) -> gauge (pure: round trip and rate)
//!    \-> socket (what the kernel knows of a connection)
//! ```

mod gauge;
mod sender;
mod socket;
#[cfg(test)]
mod tests;
mod window;

pub use gauge::LinkSpeed;
pub(super) use sender::PacedSender;

//! Emailing customers' copies: the steps of one attempt, SMTP, and the thread that joins the two.

mod attempt;
mod mailer;
mod message;
mod smtp;

pub use self::attempt::{AttemptResult, DueCopy};
pub(super) use self::mailer::Mailer;

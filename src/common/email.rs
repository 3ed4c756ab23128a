//! Email addresses that every mail server takes, and that cannot add to a message's headers.

use thiserror::Error;

use crate::language::{Phrase, ToPhrase, phrase};

/// The limits of SMTP, for a whole address and for the part before its `@`.
const ADDRESS_BYTES: usize = 254;
const MAILBOX_BYTES: usize = 64;

/// Why a text is not one email address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
#[error("{}", self.to_phrase())]
pub enum BadAddress {
    Empty,
    Several,
    NotAscii,
    Malformed,
}

impl ToPhrase for BadAddress {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Empty => phrase!("email-address-empty"),
            Self::Several => phrase!("email-address-several"),
            Self::NotAscii => phrase!("email-address-not-ascii"),
            Self::Malformed => phrase!("email-address-malformed"),
        }
    }
}

/// Checks that `text` is one plain address, with no name or space around it.
pub fn check(text: &str) -> Result<(), BadAddress> {
    if text.trim().is_empty() {
        return Err(BadAddress::Empty);
    }
    if text.matches('@').count() > 1 {
        return Err(BadAddress::Several);
    }
    if !text.is_ascii() {
        return Err(BadAddress::NotAscii);
    }
    let (mailbox, domain) = text.split_once('@').ok_or(BadAddress::Malformed)?;
    let fits = text.len() <= ADDRESS_BYTES && mailbox.len() <= MAILBOX_BYTES;
    let is_domain = domain.contains('.') && domain.split('.').all(is_label);
    if fits && mailbox.split('.').all(is_word) && is_domain {
        Ok(())
    } else {
        Err(BadAddress::Malformed)
    }
}

/// `%` and `!` are left out, since some mail servers read them as a route to another host.
fn is_word(word: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "#$&'*+-/=^_`{|}~".contains(c);
    !word.is_empty() && word.chars().all(is_allowed)
}

fn is_label(label: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let has_loose_hyphen = label.starts_with('-') || label.ends_with('-');
    (1..64).contains(&label.len()) && label.chars().all(is_allowed) && !has_loose_hyphen
}

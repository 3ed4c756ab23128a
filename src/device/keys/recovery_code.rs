//! The code that the office reads out to a technician who has forgotten their passphrase.

use zeroize::Zeroizing;

use super::credential::Credential;
use super::error::{Error, Result};
use super::random::random_bytes;
use crate::common::text::ascii_digit;

/// Nearly 100 bits. Digits can be read out in any language, and on a bad line.
const DIGITS: usize = 30;
const GROUP_DIGITS: usize = 5;
/// So many more values than a group has that every group is about as likely.
const GROUP_BYTES: usize = 5;

/// A new code, in groups of digits joined by hyphens.
pub(crate) fn generate() -> Result<String> {
    let mut groups = Vec::new();
    for bytes in random_bytes()?.chunks(GROUP_BYTES).take(DIGITS / GROUP_DIGITS) {
        let number = bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        groups.push(format!("{:0GROUP_DIGITS$}", number % 10_u64.pow(GROUP_DIGITS as u32)));
    }
    Ok(groups.join("-"))
}

/// Only the digits of `code` count, and they may be of any script.
pub(crate) fn parse(code: &str) -> Result<Credential> {
    let digits: Zeroizing<String> = Zeroizing::new(code.chars().filter_map(ascii_digit).collect());
    if digits.len() != DIGITS {
        return Err(Error::RecoveryCodeLength(DIGITS));
    }
    Ok(Credential::RecoveryCode(digits))
}

//! Refs and numbers that keep their meaning after a restore.
//!
//! A restored server has forgotten what it gave out since the backup, while terminals remember. So
//! nothing here is counted or drawn: each name is derived from what it stands for, and comes out
//! the same when the record is made again.

use rusqlite::{Connection, Result};
use uuid::Uuid;

use super::{contacts, erasure, jobs};
use crate::common::{ContactRef, Digest, JobRef};
use crate::db::{Text, one};
use crate::server::storage::database::Tx;

/// Thirty-two characters, none of which can be misread as another.
const PLAIN_CHARS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// The characters in an invented number, unless another job has those.
const NUMBER_CHARS: usize = 6;
/// The most digits at the end of a job's number that fit the five bytes which a ref has for them.
const SERIAL_DIGITS: usize = 12;

/// The ref of the job that the office knows by `number`.
pub(crate) fn job_ref(tx: &Tx<'_>, number: &str) -> Result<JobRef> {
    let sql = "SELECT ref FROM earlier_jobs WHERE number = ? AND NOT is_follow_up";
    let earlier = one(tx, sql, [number], |row| Text::at(row, "ref"))?;
    Ok(earlier.unwrap_or_else(|| derive_job_ref(tx, number)))
}

/// Numbers such as `WO-1041` and `WO-1042` give refs that begin alike and count up, so that
/// thousands of them compress well. The last two bytes are a check that only this server can make,
/// which shows that a terminal did not make the ref up.
fn derive_job_ref(tx: &Tx<'_>, number: &str) -> JobRef {
    let digits = number.bytes().rev().take_while(u8::is_ascii_digit).count().min(SERIAL_DIGITS);
    let (series, serial) = number.split_at(number.len() - digits);
    let serial: u64 = serial.parse().unwrap_or(0);

    // The count of digits tells `417` from `000417`.
    let mut bytes = [0; 16];
    bytes[..9].copy_from_slice(&tx.secret.sign("job series", format!("{digits} {series}"))[..9]);
    bytes[9..14].copy_from_slice(&serial.to_be_bytes()[3..]);
    bytes[14..].copy_from_slice(&tx.secret.sign("job", number)[..2]);
    custom_uuid(bytes).into()
}

/// The ref of the contact that a job sheet names by `key` and `phone`.
///
/// A contact with that ref exists only if it came back from a terminal after a restore. The caller
/// is then to take it for the sheet's own.
pub(crate) fn contact_ref(tx: &Tx<'_>, key: &str, phone: &str) -> Result<ContactRef> {
    let mut bytes = [0; 16];
    bytes[..10].copy_from_slice(&tx.secret.sign("contact series", "")[..10]);
    // A contact keeps its ref when its phone number changes or it is erased, so the first choice
    // may be taken.
    let mut attempt = 0;
    loop {
        let named = format!("{attempt}\n{key}\n{phone}");
        bytes[10..].copy_from_slice(&tx.secret.sign("contact", named)[..6]);
        let id = custom_uuid(bytes).into();
        if !contacts::is_from_sheet(tx, id)? && !erasure::is_erased_contact(tx, id)? {
            return Ok(id);
        }
        attempt += 1;
    }
}

/// A number that no job has, such as `FU-7KQ2XD`. The same `source` gives the same number again.
pub(crate) fn new_number(db: &Connection, prefix: &str, source: Uuid) -> Result<String> {
    let sql = "SELECT number FROM earlier_jobs
               WHERE ref = ? AND number NOT IN (SELECT number FROM jobs)";
    if let Some(earlier) = one(db, sql, [Text(source)], |row| row.get("number"))? {
        return Ok(earlier);
    }
    let mut digest = Digest::of(source);
    loop {
        let chars = digest.0[..NUMBER_CHARS].iter().copied().map(plain_char);
        let number = format!("{prefix}-{}", String::from_iter(chars));
        if jobs::by_number(db, &number)?.is_none() {
            return Ok(number);
        }
        digest = Digest::of(digest.0);
    }
}

/// One of [`PLAIN_CHARS`], chosen by five bits of `byte`.
pub(crate) fn plain_char(byte: u8) -> char {
    PLAIN_CHARS[usize::from(byte % 32)].into()
}

fn custom_uuid(bytes: [u8; 16]) -> Uuid {
    uuid::Builder::from_custom_bytes(bytes).into_uuid()
}

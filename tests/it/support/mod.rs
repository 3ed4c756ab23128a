//! Real programs in throw-away folders, and ways to drive them.

#[allow(dead_code)]
pub mod damage;
pub mod device;
pub mod documents;
pub mod email;
pub mod gateway;
pub mod held;
pub mod mail;
pub mod mirrored;
pub mod odoo;
pub mod office;
pub mod photos;
pub mod pty;
pub mod stranger;
pub mod tape;
pub mod workbook;

/// Whether the long tests are to take all their cases, as they do in CI.
pub fn is_thorough() -> bool {
    std::env::var_os("JOBSHEET_THOROUGH").is_some()
}

/// All of so many cases in CI, and otherwise a quarter of them.
pub fn cases(all: u64) -> u64 {
    if is_thorough() { all } else { all.div_ceil(4) }
}

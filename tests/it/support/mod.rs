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

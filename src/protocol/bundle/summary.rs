//! The result of an import, on either server.

use std::fmt;

/// What became of a bundle's commands.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BundleSummary {
    pub technician: String,
    /// The device's access has been ended, so nothing but its files was accepted.
    pub revoked: bool,
    /// The server has been restored, and may lack work that the device left out as answered.
    pub restored: bool,
    /// A file was left out, because the device has used up its storage.
    pub no_room: bool,
    pub accepted: usize,
    pub refused: usize,
    /// They had a receipt already.
    pub repeats: usize,
    /// They need something that the server does not have, and were not stored.
    pub waiting: usize,
}

impl fmt::Display for BundleSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { technician, accepted, refused, repeats, waiting, .. } = self;
        write!(
            f,
            "From {technician}: {accepted} accepted, {refused} for review, {repeats} here already, \
             {waiting} not yet."
        )
    }
}

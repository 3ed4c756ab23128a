//! How big a technician's work may be. Devices refuse more when it is made, servers on arrival.

/// Characters in a name, title, phone number, address or file name.
pub const LINE_CHARS: usize = 500;
/// Characters in a note or a description.
pub const TEXT_CHARS: usize = 50_000;
/// Lines of parts on a report.
pub const PARTS: usize = 500;
/// Different parts in one van.
pub const VAN_PARTS: usize = 5_000;
/// Files on a report.
pub const FILES: usize = 500;
/// Bytes in an attached file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in a command, as JSON.
pub const COMMAND_BYTES: usize = 1 << 20;
/// Documents on a job, and on an asset.
pub const DOCUMENTS: usize = 100;
/// The versions that one report can have.
pub const REPORT_VERSIONS: u32 = 1000;

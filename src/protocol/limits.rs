//! What every server accepts, and no client exceeds.

use std::time::Duration;

/// Bytes in a sync request, both before and after decompression.
pub const REQUEST_BYTES: usize = 4 << 20;
/// Commands in a sync request.
pub const BATCH_COMMANDS: usize = 1_000;
/// Changes in a sync reply.
pub const PAGE_CHANGES: u32 = 5_000;
/// How many of a device's latest reports a reply lists with the van's quantities.
pub const STOCK_REPORTS: i64 = 1_000;
/// Bytes in a sync reply, after decompression.
pub const REPLY_BYTES: usize = 32 << 20;
/// Bytes that a client puts in one upload request.
pub const CHUNK_BYTES: usize = 2 << 20;
/// How long a client leaves a connection unused and still reuses it. A server must keep it open for
/// longer, or a poll on a closing connection would make a good link look broken.
pub const REUSE: Duration = Duration::from_secs(45);
/// How many of a job's newest messages are sent with the job.
pub const THREAD_MESSAGES: usize = 200;
/// The most text that those may hold.
pub const THREAD_BYTES: usize = 1 << 20;
/// The longest that a server holds a request.
pub const HOLD_SECONDS: u32 = 55;

//! The plain values that every other module uses: ids, time, text, files and limits.

pub mod email;
mod file;
mod ids;
pub mod limits;
pub mod picture;
pub mod text;
mod time;
mod unknown_code;
pub mod viewing_copy;

pub use file::{Digest, FileInfo, MediaType, Original};
pub use ids::{
    AttendanceId, CommandId, ContactRef, DeviceId, FileId, FormId, JobRef, MessageId, RecordRef,
    ReportId, Revision, ServerId,
};
pub use time::{Moment, Now, Time, Wait};
pub use unknown_code::UnknownCode;

//! Attached files and documents. Only a picture is ever shown; anything else is saved.

use std::io::Seek;

use crate::common::MediaType;
use crate::server::Error;
use crate::server::web::reply::{Content, Reply};
use crate::server::web::request::Request;

/// A larger file waits on the disk while it is sent.
const IN_MEMORY_BYTES: usize = 8 << 20;

pub(in crate::server::web) fn file(request: &mut Request<'_>) -> Result<Reply, Error> {
    let file = request.database.file_info(request.fields.id("file")?)?;
    let mut copy = tempfile::spooled_tempfile(IN_MEMORY_BYTES);
    request.database.read_file(file.id, &mut copy)?;
    copy.rewind()?;
    let content = Content::Stream(Box::new(copy), file.bytes);
    Ok(if is_shown(file.media_type) {
        Reply::picture(&file.name, &file.media_type.to_string(), content)
    } else {
        Reply::download(&file.name, content)
    })
}

/// Whether every browser can show it.
pub(super) fn is_shown(media_type: MediaType) -> bool {
    media_type.is_image() && media_type != MediaType::Heif
}

//! kitty's graphics protocol. Pixels go in the stream and never through a file, and `q=2` asks the
//! terminal not to answer.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::RgbImage;

/// Each picture has this number, and so replaces the one before.
const ID: u32 = 1;
const CHUNK_BYTES: usize = 4096;

pub(super) fn write(picture: &RgbImage, out: &mut impl Write) -> io::Result<()> {
    let mut compressor = ZlibEncoder::new(Vec::new(), Compression::fast());
    compressor.write_all(picture.as_raw())?;
    let payload = BASE64_STANDARD.encode(compressor.finish()?);

    let (width, height) = picture.dimensions();
    let mut header = format!("a=T,i={ID},f=24,o=z,s={width},v={height},C=1,");
    let mut chunks = payload.as_bytes().chunks(CHUNK_BYTES).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        write!(out, "\x1b_G{}q=2,m={more};", std::mem::take(&mut header))?;
        out.write_all(chunk)?;
        out.write_all(b"\x1b\\")?;
    }
    Ok(())
}

pub(super) fn erase(out: &mut impl Write) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={ID},q=2\x1b\\")
}

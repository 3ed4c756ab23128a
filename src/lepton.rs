//! Lepton, which makes a JPEG about a quarter smaller and gives it back byte for byte.
//!
//! The library sizes its buffers by what its input claims, cannot be interrupted, and may panic. So
//! terminal and server both run it in a child process, whose memory and time are limited.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use lepton_jpeg::{EnabledFeatures, SingleThreadPool, decode_lepton, encode_lepton_verify};
use rustix::process::{Resource, Rlimit, setpriority_process, setrlimit};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

/// The largest file that is coded or decoded.
pub const MAX_BYTES: u64 = 16 << 20;
/// The longest side of a picture that is coded or decoded, in pixels.
const MAX_SIDE: u32 = 10_000;
/// The address space of the child process.
const MAX_MEMORY: u64 = 1 << 30;
/// The processor time of the child process.
const MAX_SECONDS: u64 = 10;
/// How long a child may take on a machine that is busy with other things.
const PATIENCE: Duration = Duration::from_secs(60);
/// Screens and requests go ahead of the child.
const NICENESS: i32 = 5;
/// This program, even after an upgrade has replaced its file.
const PROGRAM: &str = "/proc/self/exe";

/// Which way a file is converted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    /// From JPEG to Lepton. It fails unless the result decodes to the same bytes.
    Encode,
    Decode,
}

/// Converts a file in a child process. Dropping the future ends the child.
pub async fn convert(direction: Direction, input: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut child = Command::new(PROGRAM)
        .args(["lepton", &format!("--direction={direction}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let mut stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    // The child reads all of its input before it writes.
    let exchange = async move {
        stdin.write_all(&input).await?;
        drop(stdin);
        child.wait_with_output().await
    };
    let output = tokio::time::timeout(PATIENCE, exchange).await??;
    if !output.status.success() {
        return Err(io::Error::other(format!("the conversion ended with {}", output.status)));
    }
    Ok(output.stdout)
}

/// The child's side of [`convert`]: it limits itself, and converts its standard input.
pub fn run_as_child(direction: Direction) -> io::Result<()> {
    for (resource, limit) in [(Resource::As, MAX_MEMORY), (Resource::Cpu, MAX_SECONDS)] {
        setrlimit(resource, Rlimit { current: Some(limit), maximum: Some(limit) })?;
    }
    // A process whose priority is lower already may not raise it.
    let _ = setpriority_process(None, NICENESS);
    let mut input = Vec::new();
    io::stdin().take(MAX_BYTES).read_to_end(&mut input)?;
    io::stdout().write_all(&convert_here(direction, &input)?)
}

/// Converts a file in this process, with no limit on memory or time.
pub fn convert_here(direction: Direction, mut input: &[u8]) -> io::Result<Vec<u8>> {
    let features = EnabledFeatures {
        max_jpeg_width: MAX_SIDE,
        max_jpeg_height: MAX_SIDE,
        max_jpeg_file_size: MAX_BYTES as u32,
        // Each partition learns the picture's statistics anew, so one compresses best.
        max_partitions: 1,
        max_processor_threads: 1,
        ..EnabledFeatures::compat_lepton_vector_write()
    };
    let threads = SingleThreadPool::default();
    let output = match direction {
        Direction::Encode => {
            encode_lepton_verify(input, &features, &threads).map(|(coded, _metrics)| coded)
        }
        Direction::Decode => {
            let mut jpeg = Vec::new();
            decode_lepton(&mut input, &mut jpeg, &features, &threads).map(|_metrics| jpeg)
        }
    };
    let output = output.map_err(|error| io::Error::other(error.to_string()))?;
    if output.len() as u64 > MAX_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(output)
}

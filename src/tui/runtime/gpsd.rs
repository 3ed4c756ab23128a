//! Asks gpsd where the terminal is, over its JSON protocol. It blocks, for a few seconds at most.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::GpsFix;

const WATCH: &[u8] = b"?WATCH={\"enable\":true,\"json\":true};\n";
const CONNECT_TIME: Duration = Duration::from_secs(2);
/// A receiver reports every second, but gpsd may first have to open it and find its speed.
const LISTEN_TIME: Duration = Duration::from_secs(6);
const MAX_AGE: SignedDuration = SignedDuration::from_secs(30);
const MAX_BYTES: u64 = 4 << 20;

/// Why there is no position.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum GpsError {
    Unreachable(SocketAddr),
    NoReceiver,
    NoFix,
    Stale(SignedDuration),
}

impl ToPhrase for GpsError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Unreachable(address) => {
                phrase!("gps-no-answer", address = address.to_string())
            }
            Self::NoReceiver => phrase!("gps-no-receiver"),
            Self::NoFix => phrase!("gps-no-fix"),
            Self::Stale(age) => phrase!("gps-stale", minutes = age.as_mins().max(1)),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "class")]
enum Report {
    #[serde(rename = "DEVICES")]
    Devices { devices: Vec<IgnoredAny> },
    #[serde(rename = "TPV")]
    Position(Position),
    #[serde(other)]
    Other,
}

/// gpsd's "time, position, velocity". It leaves out whatever the receiver has not told it.
#[derive(Deserialize)]
struct Position {
    /// 2 or 3 with a fix, by its dimensions.
    #[serde(default)]
    mode: u8,
    time: Option<Timestamp>,
    lat: Option<f64>,
    lon: Option<f64>,
    /// Above the ellipsoid, as ODK Collect records it.
    #[serde(rename = "altHAE")]
    height: Option<f64>,
    alt: Option<f64>,
    /// Likely errors in metres: in any direction, eastwards and northwards.
    eph: Option<f64>,
    epx: Option<f64>,
    epy: Option<f64>,
}

impl Position {
    fn fix(&self) -> Option<GpsFix> {
        let fix = GpsFix {
            latitude: self.lat.filter(|degrees| degrees.abs() <= 90.0)?,
            longitude: self.lon.filter(|degrees| degrees.abs() <= 180.0)?,
            altitude: self.height.or(self.alt),
            accuracy: self.eph.or_else(|| Some(self.epx?.max(self.epy?))),
        };
        (self.mode >= 2).then_some(fix)
    }
}

/// The first current fix that has an accuracy, or failing that the last one that has none.
pub fn locate(address: SocketAddr) -> Result<GpsFix, GpsError> {
    let stream = watch(address).or(Err(GpsError::Unreachable(address)))?;
    let timed = DeadlineStream { stream, deadline: Instant::now() + LISTEN_TIME };
    let lines = BufReader::new(timed.take(MAX_BYTES)).split(b'\n').map_while(Result::ok);
    let mut outcome = Err(GpsError::Unreachable(address));
    let mut previous_time = None;
    for report in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
        let position = match report {
            Report::Devices { devices } if devices.is_empty() => return Err(GpsError::NoReceiver),
            Report::Position(position) => Some(position),
            Report::Devices { .. } | Report::Other => None,
        };
        if matches!(outcome, Err(GpsError::Unreachable(_))) {
            outcome = Err(GpsError::NoFix);
        }
        let Some(position) = position else { continue };
        let Some(fix) = position.fix() else { continue };
        outcome = match staleness(position.time, previous_time) {
            Some(age) => outcome.or(Err(GpsError::Stale(age))),
            None if fix.accuracy.is_some() => return Ok(fix),
            None => Ok(fix),
        };
        previous_time = position.time;
    }
    outcome
}

/// A stale fix's age. One whose time is ticking on is current whatever the terminal's clock says,
/// since that may be far out after weeks offline.
fn staleness(time: Option<Timestamp>, previous: Option<Timestamp>) -> Option<SignedDuration> {
    let time = time?;
    let step = previous.map(|previous| time.duration_since(previous));
    let is_ticking = step.is_some_and(|step| step.is_positive() && step <= MAX_AGE);
    Some(Timestamp::now().duration_since(time)).filter(|age| *age > MAX_AGE && !is_ticking)
}

fn watch(address: SocketAddr) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect_timeout(&address, CONNECT_TIME)?;
    stream.write_all(WATCH)?;
    Ok(stream)
}

/// A stream that fails once its deadline has passed, however slowly its bytes trickle in.
struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

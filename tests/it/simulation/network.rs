//! The link and the way into the server, with all that can go wrong in them.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use jobsheet::common::CommandId;
use jobsheet::device::sync::{Answer, Call, Failure, Lane, Outcome, Request};
use jobsheet::outbox::LinkError;
use jobsheet::protocol::{HoldReply, Problem, SyncReply};
use jobsheet::work::{Command, Receipt, Verdict};

use super::memory::{self, Heard};
use super::waiting::{self, Held};
use super::world::World;
use super::{fuse, wire};

/// How often each fault strikes, in hundredths. The default is a perfect link.
#[derive(Debug, Clone, Default)]
pub struct Weather {
    pub unreachable: u8,
    pub lost_requests: u8,
    pub lost_replies: u8,
    pub doubled: u8,
    pub delayed: u8,
    pub garbled: u8,
    pub garbled_downloads: u8,
    pub server_errors: u8,
    pub server_crashes: u8,
    pub crashes: u8,
    /// A proxy refuses larger bodies with 413.
    pub size_cap: Option<usize>,
    /// Any request that holds this text fails so.
    pub poison: Option<(String, Failure)>,
    /// Every request fails so.
    pub outage: Option<Failure>,
    /// A proxy gives up on a reply after this long.
    pub proxy_waits: Option<Duration>,
}

impl Weather {
    pub fn stormy(rng: &mut Rng) -> Self {
        let mut rate = || rng.choice([0, 0, 3, 10, 25]).unwrap();
        Self {
            unreachable: rate(),
            lost_requests: rate(),
            lost_replies: rate(),
            doubled: rate(),
            delayed: rate(),
            garbled: rate(),
            garbled_downloads: rate(),
            server_errors: rate(),
            server_crashes: rate() / 2,
            crashes: rate() / 3,
            size_cap: (rng.u8(..5) == 0).then(|| rng.usize(600..8_000)),
            poison: (rng.u8(..4) == 0)
                .then(|| (format!("text {}", rng.u8(..10)), Failure::Link(LinkError::ServerError))),
            outage: None,
            proxy_waits: (rng.u8(..4) == 0).then(|| Duration::from_secs(rng.u64(5..40))),
        }
    }

    pub fn strikes(&self, rng: &mut Rng, hundredths: u8) -> bool {
        hundredths > 0 && rng.u8(..100) < hundredths
    }
}

/// A device, and the life in which it called.
pub type Caller = (usize, u32);

pub enum Packet {
    Held(Held),
    Request(Box<InFlight>),
    Reply { device: usize, life: u32, lane: Lane, outcome: Outcome },
}

impl Packet {
    /// A request that nobody waits for any more, and that may yet have an effect.
    pub fn is_stray(&self) -> bool {
        matches!(self, Self::Request(request) if request.caller.is_none())
    }
}

#[derive(Clone)]
pub struct InFlight {
    call: Call,
    /// Who is still waiting for the reply, if anyone.
    caller: Option<Caller>,
    /// The answers that its terminal had already heard to its commands.
    heard: BTreeMap<CommandId, Heard>,
}

pub fn strikes(world: &mut World, rate: fn(&Weather) -> u8, name: &str) -> bool {
    let struck = world.weather.strikes(&mut world.rng, rate(&world.weather));
    if struck {
        world.note(name);
    }
    struck
}

fn latency(world: &mut World) -> Duration {
    Duration::from_millis(world.rng.u64(5..400))
}

pub fn reply(world: &mut World, (device, life): Caller, lane: Lane, outcome: Outcome) {
    let delay = match &outcome {
        Err(Failure::Link(LinkError::TimedOut)) => Duration::from_secs(15),
        _ => latency(world),
    };
    if let Err(failure) = &outcome {
        world.trace(format_args!("device {device} {lane:?} will hear {failure:?}"));
    }
    world.post(delay, Packet::Reply { device, life, lane, outcome });
}

pub fn send(world: &mut World, device: usize, life: u32, call: Call) {
    world.note("requests");
    let (caller, lane) = ((device, life), call.lane);
    let failure = turned_away(world, device, &call.request);
    if let Request::Ping { life } = call.request {
        return waiting::ping(world, caller, lane, life, failure);
    }
    if let Some(failure) = failure {
        return reply(world, caller, lane, Err(failure));
    }
    let heard = already_heard(world, device, &call.request);
    let mut request = Box::new(InFlight { call, caller: Some(caller), heard });
    let mut delay = latency(world);
    if strikes(world, |w| w.doubled, "doubled") {
        let later = Duration::from_millis(world.rng.u64(..60_000));
        world.post(later, Packet::Request(InFlight { caller: None, ..(*request).clone() }.into()));
    }
    if strikes(world, |w| w.delayed, "delayed") {
        reply(world, caller, lane, Err(Failure::Link(LinkError::TimedOut)));
        (request.caller, delay) = (None, Duration::from_secs(world.rng.u64(10..90)));
    } else if strikes(world, |w| w.lost_requests, "lost request") {
        reply(world, caller, lane, Err(Failure::Link(LinkError::Cut)));
        // The server keeps what it got of a chunk.
        let Some(bytes) = chunk(&mut request.call.request) else { return };
        bytes.truncate(world.rng.usize(..=bytes.len()));
        request.caller = None;
    } else if strikes(world, |w| w.garbled, "garbled request") {
        // Compression carries a checksum, so a damaged sync is refused. A chunk has none.
        match chunk(&mut request.call.request).and_then(|bytes| bytes.last_mut()) {
            Some(byte) => *byte ^= 1,
            None => return reply(world, caller, lane, Err(Failure::Link(LinkError::ServerError))),
        }
    }
    world.post(delay, Packet::Request(request));
}

fn already_heard(world: &World, device: usize, request: &Request) -> BTreeMap<CommandId, Heard> {
    let Request::Sync { body, .. } = request else { return BTreeMap::new() };
    let commands = body.commands.iter().map(|json| serde_json::from_str::<Command>(json.get()));
    let ids = commands.map(|command| command.unwrap().command_id);
    ids.filter_map(|id| Some((id, *world.devices[device].heard.get(&id)?))).collect()
}

fn chunk(request: &mut Request) -> Option<&mut Vec<u8>> {
    match request {
        Request::Create { bytes, .. } | Request::Append { bytes, .. } => Some(bytes),
        Request::Sync { .. }
        | Request::Hold(_)
        | Request::Ping { .. }
        | Request::Locate { .. }
        | Request::Download { .. } => None,
    }
}

/// Failures in which the server's rules never see the request.
fn turned_away(world: &mut World, device: usize, request: &Request) -> Option<Failure> {
    use LinkError::{Certificate, Dns, NoNetwork, Portal, Refused, ServerDown, ServerError};
    let (size, text) = match request {
        Request::Sync { body, .. } => {
            let text: String = body.commands.iter().map(|command| command.get()).collect();
            (text.len(), text)
        }
        Request::Create { bytes, .. } | Request::Append { bytes, .. } => (bytes.len(), "".into()),
        Request::Hold(_)
        | Request::Ping { .. }
        | Request::Locate { .. }
        | Request::Download { .. } => (0, "".into()),
    };
    let Weather { outage, size_cap, poison, .. } = &world.weather;
    let poisoned = poison.as_ref().filter(|(poison, _)| text.contains(poison));
    let certain = (world.devices[device].offline.then_some(Failure::Link(NoNetwork)))
        .or(*outage)
        .or(size_cap.filter(|&cap| size > cap).map(|_| Failure::TooLarge))
        .or(poisoned.map(|&(_, failure)| failure));
    if certain.is_some() {
        certain
    } else if strikes(world, |w| w.unreachable, "unreachable") {
        world.rng.choice([Dns, Refused, Portal, Certificate, ServerDown]).map(Failure::Link)
    } else if strikes(world, |w| w.server_errors, "server error") {
        let wait = Duration::from_secs(world.rng.u64(..20));
        world.rng.choice([
            Failure::Link(ServerError),
            Failure::Busy(Some(wait)),
            Failure::Busy(None),
        ])
    } else {
        None
    }
}

pub fn arrive(world: &mut World, InFlight { call, caller, heard }: InFlight) {
    let crashes = strikes(world, |w| w.server_crashes, "server crash");
    if crashes {
        fuse::light(world.server.connection(), world.rng.u32(1..20));
    }
    let lane = call.lane;
    let token = call.account.token.0.clone();
    let to_hold = match &call.request {
        Request::Hold(request) => Some(request.clone()),
        Request::Sync { body, .. } if !body.commands.is_empty() => {
            waiting::end_those(world, |held| held.token == token);
            None
        }
        _ => None,
    };
    let outcome = serve(world, call, &heard).map_err(|it| Failure::from_problem(it.code, None));
    if crashes {
        fuse::light(world.server.connection(), 0);
    }
    let Some(caller) = caller else { return };
    if crashes {
        let error = world.rng.choice([LinkError::Cut, LinkError::TimedOut]).unwrap();
        return reply(world, caller, lane, Err(Failure::Link(error)));
    }
    match (to_hold, outcome) {
        (Some(request), Ok(Answer::Held(HoldReply::Nothing))) => {
            waiting::begin(world, Held { caller, token, request });
        }
        (_, outcome) => reply_through_faults(world, caller, lane, outcome),
    }
}

pub fn reply_through_faults(world: &mut World, caller: Caller, lane: Lane, mut outcome: Outcome) {
    if strikes(world, |w| w.lost_replies, "lost reply") {
        outcome =
            Err(Failure::Link(world.rng.choice([LinkError::Cut, LinkError::TimedOut]).unwrap()));
    } else if strikes(world, |w| w.garbled, "garbled reply") {
        match &mut outcome {
            Ok(Answer::Synced(received)) if !received.reply.receipts.is_empty() => {
                misname(world, &mut received.reply)
            }
            // A range has no checksum.
            Ok(Answer::Downloaded { bytes, .. }) => bytes[0] ^= 1,
            _ => outcome = Err(Failure::Link(LinkError::Garbled)),
        }
    }
    reply(world, caller, lane, outcome);
}

/// Leaves a reply well-formed, with one receipt turned into an acceptance of some other command.
fn misname(world: &mut World, reply: &mut SyncReply) {
    let (which, now) = (world.rng.usize(..reply.receipts.len()), world.now());
    let command_id: CommandId = now.id();
    reply.receipts[which] =
        Receipt { command_id, verdict: Verdict::Accepted { created: None, proof: None } };
}

fn serve(
    world: &mut World,
    call: Call,
    heard: &BTreeMap<CommandId, Heard>,
) -> Result<Answer, Problem> {
    let forgotten = memory::unknown_to_server(world, heard);
    let (now, token) = (world.now(), &call.account.token.0);
    let server = &mut world.server;
    let (upload, progress) = match call.request {
        Request::Sync { body, .. } => {
            let reply = server.sync(&now, token, wire::carry_request(&body))?;
            world.trace(format_args!("server: cursor {:?}", reply.cursor));
            for receipt in &reply.receipts {
                world.trace(format_args!("server: {receipt:?}"));
                *world.seen.entry("commands judged".into()).or_default() += 1;
                let id = receipt.command_id;
                if let Some(&heard) = heard.get(&id) {
                    memory::answer_stands(world, receipt, heard, forgotten.contains(&id));
                }
                match receipt.verdict {
                    Verdict::Accepted { .. } => world.accepted.insert(id),
                    Verdict::Conflict(_) | Verdict::Rejected(_) => world.refused.insert(id),
                    Verdict::NotYet { .. } => false,
                };
            }
            return Ok(Answer::Synced(wire::carry_reply(&reply).into()));
        }
        Request::Hold(request) => {
            let reply = server.begin_hold(&now, token, &request)?;
            return Ok(waiting::answer(world, reply));
        }
        Request::Ping { .. } => return Ok(Answer::Reached),
        Request::Create { file, length, bytes, decodes_to } => {
            let mut progress = match decodes_to {
                Some(original) => server.create_coded_upload(&now, token, file, length, original),
                None => server.create_upload(&now, token, file, length),
            }?;
            if progress.offset == 0 {
                progress = server.append_upload(&now, token, file, 0, &bytes)?;
                *world.seen.entry("bytes uploaded".into()).or_default() += bytes.len() as u64;
            }
            (file.to_string(), progress)
        }
        Request::Download { file, range } => {
            let start = range.start;
            let mut bytes = server.download(&now, token, file, range)?.bytes;
            *world.seen.entry("bytes downloaded".into()).or_default() += bytes.len() as u64;
            if strikes(world, |w| w.garbled_downloads, "garbled download") {
                bytes[0] ^= 1;
            }
            return Ok(Answer::Downloaded { start, bytes });
        }
        Request::Locate { upload } => {
            let progress = server.upload_progress(&now, token, upload.parse().unwrap())?;
            (upload, progress)
        }
        Request::Append { file, upload, offset, bytes } => {
            let progress = server.append_upload(&now, token, file, offset, &bytes)?;
            *world.seen.entry("bytes uploaded".into()).or_default() += bytes.len() as u64;
            (upload, progress)
        }
    };
    super::photos::decode(&mut world.server, &now, token, upload.parse().unwrap())?;
    Ok(Answer::Uploaded { upload, offset: progress.offset })
}

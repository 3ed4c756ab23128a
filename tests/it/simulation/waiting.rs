//! Held requests and pings, as the server's HTTP layer treats them.

use std::time::Duration;

use jobsheet::common::Digest;
use jobsheet::device::sync::{Answer, Failure, Lane};
use jobsheet::outbox::LinkError;
use jobsheet::protocol::{HoldReply, HoldRequest, SyncReply};

use super::network::{self, Caller, Packet};
use super::wire;
use super::world::World;

/// A request that the server is holding. It stays on the wire until its time is up.
pub struct Held {
    pub caller: Caller,
    pub token: String,
    pub request: HoldRequest,
}

/// A ping fails as any request would, and waits out its life if it meets silence.
pub fn ping(
    world: &mut World,
    caller: Caller,
    lane: Lane,
    life: Duration,
    failure: Option<Failure>,
) {
    world.note("ping");
    let is_lost = network::strikes(world, |weather| weather.lost_requests, "lost ping");
    if is_lost || failure == Some(Failure::Link(LinkError::TimedOut)) {
        let outcome = Err(Failure::Link(LinkError::TimedOut));
        return world.post(life, Packet::Reply { device: caller.0, life: caller.1, lane, outcome });
    }
    network::reply(world, caller, lane, failure.map_or(Ok(Answer::Reached), Err));
}

pub fn begin(world: &mut World, held: Held) {
    world.note("hold");
    let length = Duration::from_secs(held.request.seconds.into());
    if let Some(limit) = world.weather.proxy_waits.filter(|&limit| limit < length) {
        let (device, life) = held.caller;
        let outcome = Err(Failure::Link(LinkError::ServerDown));
        return world.post(limit, Packet::Reply { device, life, lane: Lane::Hold, outcome });
    }
    world.post(length, Packet::Held(held));
}

/// The answer as the terminal gets it. Some servers only ever say "ask now".
pub fn answer(world: &mut World, reply: HoldReply<SyncReply>) -> Answer {
    Answer::Held(match reply {
        HoldReply::Changes(reply) if !world.only_says_ask_now => {
            world.note("pushed");
            HoldReply::Changes(wire::carry_reply(&reply).into())
        }
        HoldReply::Changes(_) | HoldReply::AskNow => {
            world.note("ask now");
            HoldReply::AskNow
        }
        HoldReply::Nothing => HoldReply::Nothing,
    })
}

/// Answers the requests that the latest changes concern.
pub fn wake(world: &mut World) {
    let news = world.server.news_after(world.news_seq).unwrap();
    world.news_seq = news.seq;
    if news.tokens.is_empty() {
        return;
    }
    for (left, held) in world.take_held(|held| news.tokens.contains(&Digest::of(&held.token))) {
        let now = world.now();
        let outcome = match world.server.check_hold(&now, &held.token, &held.request) {
            Ok(HoldReply::Nothing) => {
                world.post(left, Packet::Held(held));
                continue;
            }
            Ok(reply) => Ok(answer(world, reply)),
            Err(problem) => Err(Failure::from_problem(problem.code, None)),
        };
        network::reply_through_faults(world, held.caller, Lane::Hold, outcome);
    }
}

/// The checker: a request that was never woken has missed no change, of any kind.
pub fn expire(world: &mut World, held: &Held) {
    let now = world.now();
    // A token can expire with no change to the history, which the next request finds.
    if let Ok(reply) = world.server.check_hold(&now, &held.token, &held.request) {
        assert_eq!(reply, HoldReply::Nothing, "a change did not wake a held request");
    }
    end(world, held);
}

/// Ends these requests with nothing, as a batch from their device does, or a server that stops.
pub fn end_those(world: &mut World, which: impl Fn(&Held) -> bool) {
    for (_, held) in world.take_held(which) {
        end(world, &held);
    }
}

fn end(world: &mut World, held: &Held) {
    let nothing = Ok(Answer::Held(HoldReply::Nothing));
    network::reply_through_faults(world, held.caller, Lane::Hold, nothing);
}

/// The server has been stopped, and started on another database.
pub fn server_replaced(world: &mut World) {
    end_those(world, |_| true);
    world.news_seq = 0;
}

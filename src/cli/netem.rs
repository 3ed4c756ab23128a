//! `jobsheet link`, by which the benchmark puts any program behind the link.
//!
//! It prints its address and starts clear. Each line of input names a profile or says `down` or
//! `silent`, and is answered with the link's shape and the counters since the line before.

use std::io;
use std::net::SocketAddr;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::cli::output;
use crate::netem::{Counters, Link, Profile, Signal};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// The server's address, on loopback
    upstream: SocketAddr,
    /// Decides where the cuts fall
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
struct Reading {
    round_trip: f64,
    up_kbit: Option<u32>,
    down_kbit: Option<u32>,
    #[serde(flatten)]
    counters: Counters,
}

pub(in crate::cli) fn run(args: &Args) -> Result<()> {
    let link = Link::start(args.upstream, Profile::CLEAR)?;
    output::line(link.address())?;
    for name in io::stdin().lines() {
        let name = name?;
        let profile = match name.as_str() {
            "clear" | "down" | "silent" => Profile::CLEAR,
            "edge" => Profile::EDGE,
            "3g" => Profile::THREE_G,
            "sat" => Profile::SATELLITE,
            "flaky" => Profile::FLAKY,
            other => bail!("{other:?} is not clear, down, silent, edge, 3g, sat or flaky"),
        };
        let counters = link.take_counters();
        link.set_signal(match name.as_str() {
            "down" => Signal::Down,
            "silent" => Signal::Silent,
            _ => Signal::Up,
        })?;
        link.set_profile(Profile { seed: args.seed, ..profile });
        let Profile { round_trip, up_kbit, down_kbit, .. } = profile;
        let reading =
            Reading { round_trip: round_trip.as_secs_f64(), up_kbit, down_kbit, counters };
        output::line(serde_json::to_string(&reading)?)?;
    }
    Ok(())
}

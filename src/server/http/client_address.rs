//! Where a request comes from, as far as rate limits are concerned.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;

use super::options::ServeOptions;

pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";

/// The address at the other end of a connection.
#[derive(Debug, Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

/// The client's address. One IPv6 subscriber has a whole /64 to guess from, which counts as one.
pub(super) fn client_network(options: &ServeOptions, peer: Peer, headers: &HeaderMap) -> IpAddr {
    match client_address(options, peer, headers).to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

/// Only the last address in `X-Forwarded-For` comes from the proxy; the client wrote the rest.
fn client_address(options: &ServeOptions, Peer(peer): Peer, headers: &HeaderMap) -> IpAddr {
    let forwarded = || {
        let last_header = headers.get_all(FORWARDED_FOR).iter().next_back()?.to_str().ok()?;
        let last_address = last_header.rsplit(',').next()?;
        last_address.trim().parse().ok()
    };
    options.behind_proxy.then(forwarded).flatten().unwrap_or(peer)
}

//! Which of the terminal's addresses its connections to the server come from.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// The way that a connection took, when it last carried a reply.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    /// The server, or the proxy in front of it.
    peer: SocketAddr,
    source: IpAddr,
}

impl Route {
    /// The way that a new connection would take. `None` if there is none.
    pub(super) fn to(peer: SocketAddr) -> Option<Self> {
        let any: IpAddr = if peer.is_ipv4() {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            Ipv6Addr::UNSPECIFIED.into()
        };
        // Connecting a UDP socket sends nothing. It only makes the kernel choose an address.
        let socket = UdpSocket::bind((any, 0)).ok()?;
        socket.connect(peer).ok()?;
        Some(Self { peer, source: socket.local_addr().ok()?.ip() })
    }

    /// Whether a new connection would come from the same address.
    pub(super) fn is_current(self) -> bool {
        Self::to(self.peer).is_some_and(|now| now.source == self.source)
    }
}

//! Asks the kernel about a TCP connection, as `ss` does.
//!
//! The HTTP client keeps its sockets to itself, but tells their addresses, and those are enough.

use std::io::{self, Read};
use std::net::SocketAddr;
use std::time::Duration;

use netlink_packet_core::{NLM_F_REQUEST, NetlinkHeader, NetlinkMessage, NetlinkPayload};
use netlink_packet_sock_diag::SockDiagMessage;
use netlink_packet_sock_diag::constants::{AF_INET, AF_INET6, AF_NETLINK, IPPROTO_TCP};
use netlink_packet_sock_diag::inet::nlas::{Nla, TcpInfo};
use netlink_packet_sock_diag::inet::{ExtensionFlags, InetRequest, SocketId, StateFlags};
use socket2::{Socket, Type};

use super::window::Reading;

const NETLINK_SOCK_DIAG: i32 = 4;
const ANY_COOKIE: [u8; 8] = [0xff; 8];
const REPLY_BYTES: usize = 2048;

/// The two ends of a connection.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ends {
    pub(super) local: SocketAddr,
    pub(super) remote: SocketAddr,
}

/// Reads one connection's figures, as often as is wanted.
pub(super) struct SocketReader {
    kernel: Socket,
    question: Vec<u8>,
}

impl SocketReader {
    pub(super) fn new(Ends { local, remote }: Ends) -> io::Result<Self> {
        let domain = i32::from(AF_NETLINK).into();
        let kernel = Socket::new(domain, Type::DGRAM, Some(NETLINK_SOCK_DIAG.into()))?;
        // The kernel has answered by the time that a question is sent.
        kernel.set_nonblocking(true)?;
        let request = InetRequest {
            family: if local.is_ipv4() { AF_INET } else { AF_INET6 },
            protocol: IPPROTO_TCP,
            extensions: ExtensionFlags::INFO,
            states: StateFlags::all(),
            socket_id: SocketId {
                source_port: local.port(),
                destination_port: remote.port(),
                source_address: local.ip(),
                destination_address: remote.ip(),
                interface_id: 0,
                cookie: ANY_COOKIE,
            },
        };
        let mut header = NetlinkHeader::default();
        header.flags = NLM_F_REQUEST;
        let mut message = NetlinkMessage::new(header, SockDiagMessage::InetRequest(request).into());
        message.finalize();
        let mut question = vec![0; message.buffer_len()];
        message.serialize(&mut question);
        Ok(Self { kernel, question })
    }

    pub(super) fn read(&mut self) -> io::Result<Reading> {
        self.kernel.send(&self.question)?;
        let mut reply = [0; REPLY_BYTES];
        let length = self.kernel.read(&mut reply)?;
        let message = NetlinkMessage::deserialize(&reply[..length]).map_err(io::Error::other)?;
        let NetlinkPayload::InnerMessage(SockDiagMessage::InetResponse(found)) = message.payload
        else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let readings = found.nlas.iter().find_map(|attribute| match attribute {
            Nla::TcpInfo(info) => Some(reading(info, found.header.send_queue)),
            _ => None,
        });
        readings.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

fn reading(info: &TcpInfo, queued: u32) -> Reading {
    // Segments that have arrived behind a lost one are counted, but their bytes are not.
    let sent = u64::from(queued.saturating_sub(info.notsent_bytes));
    let out_of_order = sent * u64::from(info.sacked) / u64::from(info.unacked.max(1));
    Reading {
        delivered: info.bytes_acked + out_of_order,
        outstanding: u64::from(queued).saturating_sub(out_of_order),
        least_round_trip: Duration::from_micros(info.min_rtt.min(info.rtt).into()),
        recent_round_trip: Duration::from_micros(info.rtt.into()),
        retransmissions: info.total_retrans,
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn every_byte_that_is_written_is_either_delivered_or_outstanding() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let ends =
            Ends { local: stream.local_addr().unwrap(), remote: stream.peer_addr().unwrap() };
        let mut reader = SocketReader::new(ends).unwrap();
        let before = reader.read().unwrap();

        // Nobody reads, so most of this stays with the sender.
        stream.set_nonblocking(true).unwrap();
        let written = stream.write(&vec![0; 16 << 20]).unwrap() as u64;
        let after = reader.read().unwrap();

        assert!(after.outstanding > 0 && after.delivered > before.delivered, "{after:?}");
        assert!(
            (after.delivered - before.delivered + after.outstanding).abs_diff(written) < 1 << 17
        );
    }
}

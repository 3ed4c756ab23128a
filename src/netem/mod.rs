//! A loopback proxy that behaves like a bad field link, for the demo, the tests and the benchmark.
//!
//! It models delay, one round trip to connect, one rate per direction that all connections share,
//! small buffers, cuts, outages and lost replies. It does not model packet loss, slow start or the
//! bytes of TCP's own headers. It listens on loopback and forwards nowhere else.

mod connection;
mod profile;
mod state;
mod wire;

use std::io;
use std::net::{Ipv4Addr, Shutdown, SocketAddr};
use std::sync::{Mutex, mpsc};

use regex::bytes::Regex;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

pub use profile::Profile;
pub use state::Counters;
use state::{Shared, State, lock};

/// For [`Link::lose_next_reply`]: a sync that carries commands. A poll has no idempotency key.
pub const WITH_COMMANDS: &str = r"(?is)^POST \S*/sync .*\r\nidempotency-key:";

/// Whether the link carries anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Up,
    /// New connections are refused, and open ones are reset.
    Down,
    /// Nothing arrives and no error is reported. A connection that has been silenced stays so.
    Silent,
}

/// A running link. It has its own thread, so both blocking and async code can control it. Each
/// change is in force when its method returns. Dropping it ends the link.
#[derive(Debug)]
pub struct Link {
    address: SocketAddr,
    shared: Shared,
    listener_state: Mutex<ListenerState>,
    runtime: Option<Runtime>,
    /// Bound but never listening: it keeps the port ours while the link is down.
    _reservation: TcpSocket,
}

#[derive(Debug)]
struct ListenerState {
    signal: Signal,
    /// While listening: how to stop, and a channel that closes once every socket has.
    listening: Option<(CancellationToken, mpsc::Receiver<()>)>,
}

impl Link {
    /// Starts a link to `upstream` on a free port.
    pub fn start(upstream: SocketAddr, profile: Profile) -> io::Result<Self> {
        let reservation = TcpSocket::new_v4()?;
        reservation.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        reservation.set_reuseaddr(true)?;
        let state = State::new(loopback(upstream)?, profile);
        let runtime =
            runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let link = Self {
            address: reservation.local_addr()?,
            shared: Shared::new(state),
            listener_state: Mutex::new(ListenerState { signal: Signal::Down, listening: None }),
            runtime: Some(runtime),
            _reservation: reservation,
        };
        link.set_signal(Signal::Up)?;
        Ok(link)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address as a device enrols with it.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn counters(&self) -> Counters {
        self.shared.lock().counters
    }

    /// The counters, which then start again from zero.
    pub fn take_counters(&self) -> Counters {
        std::mem::take(&mut self.shared.lock().counters)
    }

    pub fn signal(&self) -> Signal {
        lock(&self.listener_state).signal
    }

    pub fn set_signal(&self, signal: Signal) -> io::Result<()> {
        let mut listener_state = lock(&self.listener_state);
        match signal {
            Signal::Silent => self.shared.lock().silence.cancel(),
            Signal::Up | Signal::Down => self.shared.lock().end_silence(),
        }
        if signal == Signal::Down {
            if let Some((stop, stopped)) = listener_state.listening.take() {
                stop.cancel();
                let _ = stopped.recv();
                self.shared.lock().cut();
            }
        } else if let (None, Some(runtime)) = (&listener_state.listening, &self.runtime) {
            let _inside = runtime.enter();
            let socket = connection::small_buffer_socket(self.address)?;
            socket.set_reuseaddr(true)?;
            socket.bind(self.address)?;
            let listener = socket.listen(1024)?;
            let shared = self.shared.clone();
            let stop = CancellationToken::new();
            let (alive, stopped) = mpsc::channel();
            listener_state.listening = Some((stop.clone(), stopped));
            runtime.spawn(async move {
                accept(listener, shared, stop).await;
                drop(alive);
            });
        }
        listener_state.signal = signal;
        Ok(())
    }

    pub fn profile(&self) -> Profile {
        self.shared.lock().profile
    }

    /// Applies to open connections too, from their next segment.
    pub fn set_profile(&self, profile: Profile) {
        self.shared.lock().set_profile(profile);
    }

    /// Sends new connections to another server, or to the same one on a new port.
    pub fn set_upstream(&self, upstream: SocketAddr) -> io::Result<()> {
        self.shared.lock().upstream = loopback(upstream)?;
        Ok(())
    }

    /// The next request whose first segment matches `pattern` reaches the server, and its reply is
    /// replaced by a reset. Each call loses one reply.
    pub fn lose_next_reply(&self, pattern: &str) -> Result<(), regex::Error> {
        let pattern = Regex::new(pattern)?;
        self.shared.lock().replies_to_lose.push(pattern);
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Dropping a runtime waits for it, which async code may not do.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Carries connections until `stop`, and returns once all are closed.
async fn accept(listener: TcpListener, shared: Shared, stop: CancellationToken) {
    let mut connections = JoinSet::new();
    while let Some(Ok((client, _))) = stop.run_until_cancelled(listener.accept()).await {
        connections.spawn(connection::carry(client, shared.clone()));
        while connections.try_join_next().is_some() {}
    }
    // Closing is not enough. A child that another thread is starting holds a copy until it runs.
    let _ = SockRef::from(&listener).shutdown(Shutdown::Both);
    drop(listener);
    connections.shutdown().await;
}

fn loopback(address: SocketAddr) -> io::Result<SocketAddr> {
    if address.ip().is_loopback() {
        return Ok(address);
    }
    Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{address} is not on loopback")))
}

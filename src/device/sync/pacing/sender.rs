//! Sends a request's body at the pace that the window sets, and gives up when it stops moving.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame, SizeHint};
use hyper_util::client::legacy::connect::{Connection as Connected, HttpInfo};
use reqwest::RequestBuilder;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};
use tower::util::MapResponseLayer;

use super::gauge::LinkSpeed;
use super::socket::{Ends, SocketReader};
use super::window::{FlowId, Window};
use crate::device::sync::call::Failure;
use crate::device::sync::http::{
    Connection, Connector, TIMED_OUT, broken, exchange, read_response,
};
use crate::device::sync::response::Response;
use crate::device::sync::size_and_timeout::Deadline;
use crate::outbox::graph::Priority;

/// What a proxy on the way is taken to hold.
const PROXY_BUFFER_BYTES: usize = 64 << 10;

/// The connections that carry files to one server, and the window that they share.
#[derive(Clone)]
pub(in crate::device::sync) struct PacedSender(Arc<Shared>);

struct Shared {
    server: Connector,
    started: Instant,
    window: Mutex<Window>,
    idle: Mutex<Vec<FileConnection>>,
}

/// It carries one request at a time, so its latest socket is that request's.
struct FileConnection {
    connection: Connection,
    ends: Arc<Mutex<Option<Ends>>>,
}

/// Uploads give way for as long as this lives.
pub(in crate::device::sync) struct GivingWay(PacedSender);

impl Drop for GivingWay {
    fn drop(&mut self) {
        self.0.window().commands_ended();
    }
}

/// A body's place in the window, which it gives up however its request ends.
struct OpenFlow<'a> {
    sender: &'a PacedSender,
    id: FlowId,
}

impl Drop for OpenFlow<'_> {
    fn drop(&mut self) {
        self.sender.window().close(self.id);
    }
}

impl PacedSender {
    pub(in crate::device::sync) fn new(server: Connector) -> Self {
        let started = Instant::now();
        Self(Arc::new(Shared { server, started, window: Mutex::default(), idle: Mutex::default() }))
    }

    pub(in crate::device::sync) fn speed(&self) -> Option<LinkSpeed> {
        self.window().speed()
    }

    pub(in crate::device::sync) fn give_way(&self) -> GivingWay {
        self.window().commands_sent();
        GivingWay(self.clone())
    }

    /// Sends the request that `build` makes, on a connection that has no other.
    pub(in crate::device::sync) async fn exchange(
        &self,
        build: impl FnOnce(&Connection) -> RequestBuilder,
        body: Vec<u8>,
        priority: Priority,
        deadline: Deadline,
    ) -> Result<Response, Failure> {
        let idle = lock(&self.0.idle).pop();
        let file = idle.map_or_else(|| self.new_connection(), Ok)?;
        let request = build(&file.connection);
        let response = if body.is_empty() {
            exchange(request, body, deadline).await?
        } else {
            let response = self.send(&file, request, body.into(), priority, deadline).await?;
            read_response(response, deadline).await?
        };
        lock(&self.0.idle).push(file);
        Ok(response)
    }

    fn new_connection(&self) -> Result<FileConnection, Failure> {
        let ends = Arc::new(Mutex::new(None));
        let noted = ends.clone();
        let note_ends = MapResponseLayer::new(move |socket| {
            *lock(&noted) = ends_of(&socket);
            socket
        });
        let connection =
            self.0.server.connection_with(|client| client.connector_layer(note_ends))?;
        Ok(FileConnection { connection, ends })
    }

    async fn send(
        &self,
        file: &FileConnection,
        request: RequestBuilder,
        body: Bytes,
        priority: Priority,
        deadline: Deadline,
    ) -> Result<reqwest::Response, Failure> {
        let length = body.len() as u64;
        let flow = OpenFlow { sender: self, id: self.window().open(priority, length, self.now()) };
        let (pieces, receiver) = mpsc::unbounded_channel();
        let (connected, has_connected) = oneshot::channel();
        let paced = Pieces { receiver, left: length, connected: Some(connected) };
        let response = request.body(reqwest::Body::wrap(paced)).send();
        let feed = async {
            // Connecting takes two round trips, and a request that fails there says why by itself.
            let _ = timeout(deadline.patience * 2, has_connected).await.or(Err(TIMED_OUT))?;
            let unseen = self.feed(file, flow, &pieces, body, deadline).await?;
            sleep(deadline.for_sending(unseen)).await;
            Ok(())
        };
        tokio::select! {
            biased;
            response = response => response.map_err(broken),
            ended = feed => ended.and(Err(TIMED_OUT)),
        }
    }

    /// Hands over the whole body. Gives how many of its bytes may still be on their way.
    async fn feed(
        &self,
        file: &FileConnection,
        flow: OpenFlow<'_>,
        pieces: &mpsc::UnboundedSender<Bytes>,
        mut body: Bytes,
        deadline: Deadline,
    ) -> Result<usize, Failure> {
        let length = body.len();
        let ends = *lock(&file.ends);
        let mut socket = ends.and_then(|ends| SocketReader::new(ends).ok());
        while let Some(Ok(reading)) = socket.as_mut().map(SocketReader::read) {
            let tick = {
                let mut window = self.window();
                let piece = window.next_piece(flow.id, reading, self.now()) as usize;
                if piece > 0 {
                    // It fails only if the request has ended, which the caller then hears of.
                    let _ = pieces.send(body.split_to(piece));
                } else if body.is_empty() && reading.outstanding == 0 {
                    // A proxy acknowledges bytes before it has passed them on.
                    return Ok(length.min(PROXY_BUFFER_BYTES));
                }
                let patience = deadline.for_silence(window.round_trip());
                if window.stalled_for(flow.id, self.now()) > patience {
                    return Err(TIMED_OUT);
                }
                window.tick()
            };
            sleep(tick).await;
        }
        // The kernel tells nothing, or the connection has ended. TCP alone sets the pace.
        let _ = pieces.send(body);
        Ok(length)
    }

    fn window(&self) -> MutexGuard<'_, Window> {
        lock(&self.0.window)
    }

    fn now(&self) -> Duration {
        self.0.started.elapsed()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ends_of(socket: &impl Connected) -> Option<Ends> {
    let mut extras = hyper::http::Extensions::new();
    socket.connected().get_extras(&mut extras);
    let info = extras.get::<HttpInfo>()?;
    Some(Ends { local: info.local_addr(), remote: info.remote_addr() })
}

/// A body of known length that comes a piece at a time.
struct Pieces {
    receiver: mpsc::UnboundedReceiver<Bytes>,
    left: u64,
    /// The client first asks for a piece once it has a connection.
    connected: Option<oneshot::Sender<()>>,
}

impl Body for Pieces {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        if let Some(connected) = self.connected.take() {
            let _ = connected.send(());
        }
        let piece = std::task::ready!(self.receiver.poll_recv(context));
        self.left -= piece.as_ref().map_or(0, |piece| piece.len() as u64);
        Poll::Ready(piece.map(|piece| Ok(Frame::data(piece))))
    }

    fn is_end_stream(&self) -> bool {
        self.left == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.left)
    }
}

#[cfg(test)]
mod tests {
    use reqwest::Method;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpListener;

    use super::*;
    use crate::device::store::Endpoint;

    async fn sender_and_server() -> (PacedSender, TcpListener) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let connector = Connector::new(&Endpoint { url, pin: None, authority: None }).unwrap();
        (PacedSender::new(connector), listener)
    }

    async fn post(sender: &PacedSender, body: Vec<u8>, deadline: Deadline) -> Result<(), Failure> {
        let request = |connection: &Connection| connection.request(Method::POST, "/", None);
        sender.exchange(request, body, Priority::Report, deadline).await.map(drop)
    }

    #[tokio::test]
    async fn a_body_arrives_whole_under_its_length_and_the_link_is_measured() {
        let (sender, listener) = sender_and_server().await;
        let body: Vec<u8> = (0..300_000).map(|at| (at % 251) as u8).collect();
        let serve = async {
            let (mut stream, _) = listener.accept().await.unwrap();
            let mut received = Vec::new();
            while !received.ends_with(&body) {
                assert!(stream.read_buf(&mut received).await.unwrap() > 0);
            }
            stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n").await.unwrap();
            received.truncate(received.len() - body.len());
            String::from_utf8(received).unwrap()
        };

        let (sent, head) = tokio::join!(post(&sender, body.clone(), Deadline::default()), serve);

        assert_eq!(sent, Ok(()));
        assert!(
            head.contains("content-length: 300000\r\n") && head.ends_with("\r\n\r\n"),
            "{head}"
        );
        assert!(sender.speed().is_some(), "the kernel was not asked, or did not answer");
    }

    #[tokio::test]
    async fn a_body_that_stops_moving_is_given_up_long_before_its_size_would_allow() {
        let (sender, _never_read) = sender_and_server().await;
        let mut deadline = Deadline::default();
        deadline.patience = Duration::from_millis(200);

        // By its size alone, this would be waited for for hours.
        assert_eq!(post(&sender, vec![0; 32 << 20], deadline).await, Err(TIMED_OUT));
    }
}

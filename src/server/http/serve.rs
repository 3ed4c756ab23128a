//! Listening, connections, and stopping without cutting a request short.

use std::net::{self, SocketAddr};
use std::num::NonZero;
use std::pin::pin;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, Interest};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower_service::Service;

use super::app::App;
use super::client_address::Peer;
use super::group_commit::GroupCommit;
use super::held_requests::HeldRequests;
use super::office_pool::OfficePool;
use super::options::ServeOptions;
use super::routes::router;
use super::webhooks;
use crate::server::mail::Mailer;
use crate::server::upkeep::Upkeep;
use crate::server::{Database, Error};

/// Open connections, of which a terminal keeps two. More wait in the kernel's queue.
const CONNECTIONS: u16 = 8_192;
/// The longest head that a request may have.
const HEAD_BYTES: usize = 16 << 10;
/// What a connection may buffer.
const BUFFER_BYTES: usize = 64 << 10;
/// How long requests in progress get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);

/// A running server, on threads of its own. Dropping it stops it.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    scheme: &'static str,
    stop: CancellationToken,
    threads: Vec<JoinHandle<()>>,
    mailer: Option<Mailer>,
}

impl Server {
    pub fn start(
        database: Database,
        listener: net::TcpListener,
        options: ServeOptions,
    ) -> Result<Self, Error> {
        let address = listener.local_addr()?;
        if options.tls.is_none() && !options.behind_proxy && !address.ip().is_loopback() {
            return Err(Error::Refused(
                "plain HTTP is served only on loopback or behind a proxy".into(),
            ));
        }
        let scheme = if options.tls.is_some() { "https" } else { "http" };
        // All requests pass through one writer, which a few threads are enough to keep busy.
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(4);
        let runtime = runtime::Builder::new_multi_thread()
            .worker_threads(threads.div_ceil(2))
            .max_blocking_threads(threads.max(2))
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        SockRef::from(&listener).listen(CONNECTIONS.into())?;
        let listener = {
            let _context = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let (upkeep, upkeep_thread) =
            Upkeep::start(database.data_folder()?.database(), options.backup_every)?;
        let mailer = Some(Mailer::start(database.data_folder()?.database())?);
        let stop = CancellationToken::new();
        let held = HeldRequests::open(database.data_folder()?.database(), stop.clone())?;
        let office = OfficePool::new(database.data_folder()?.database().into());
        let (writer, writer_thread) = GroupCommit::open(database)?;
        let app = Arc::new(App::new(held, writer, office, upkeep, options));
        let acceptor = Acceptor { router: router(app.clone()), app, stop: stop.clone() };
        let serve = move || runtime.block_on(acceptor.listen(listener));
        let http = thread::Builder::new().name("http".into()).spawn(serve)?;
        Ok(Self {
            address,
            scheme,
            stop,
            mailer,
            threads: vec![http, upkeep_thread, writer_thread],
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn url(&self) -> String {
        format!("{}://{}", self.scheme, self.address)
    }

    /// Lets requests in progress finish, and closes the database.
    pub fn stop(self) {}
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.cancel();
        drop(self.mailer.take());
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Accepts connections and serves each on a task of its own.
#[derive(Clone)]
struct Acceptor {
    app: Arc<App>,
    router: Router,
    stop: CancellationToken,
}

impl Acceptor {
    async fn listen(self, listener: TcpListener) {
        let app = self.app.clone();
        tokio::spawn(async move { app.held.watch().await });
        tokio::spawn(webhooks::keep_sending(self.app.clone()));
        let slots = Arc::new(Semaphore::new(CONNECTIONS.into()));
        let accept = async {
            while let Ok(slot) = slots.clone().acquire_owned().await {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        let connection = self.clone().serve_connection(stream, Peer(peer.ip()));
                        tokio::spawn(async move { (connection.await, slot) });
                    }
                    Err(error) => {
                        // Most likely the process is out of file descriptors until some are closed.
                        tracing::warn!(%error, "a connection could not be accepted");
                        sleep(Duration::from_millis(250)).await;
                    }
                }
            }
        };
        self.stop.run_until_cancelled(accept).await;
        drop(listener);
        let _ = timeout(GRACE, slots.acquire_many(CONNECTIONS.into())).await;
    }

    /// A connection that fails has nobody left to tell, so its error goes unread.
    async fn serve_connection(self, stream: TcpStream, peer: Peer) -> std::io::Result<()> {
        let options = &self.app.options;
        stream.set_nodelay(true)?;
        // This is what ends a client that stops reading its reply.
        SockRef::from(&stream).set_tcp_user_timeout(Some(2 * options.patience))?;
        match &options.tls {
            Some(identity) => {
                // Tokio takes a new socket to be readable. Registered afresh, it asks the kernel.
                let stream = TcpStream::from_std(stream.into_std()?)?;
                // Connections whose clients have timed out pile up before a slow server. A
                // handshake with each would keep it slow, so that the next ones timed out too.
                let ready = timeout(options.patience, stream.ready(Interest::READABLE)).await??;
                if ready.is_read_closed() {
                    return Ok(());
                }
                let stream =
                    timeout(options.patience, identity.acceptor().accept(stream)).await??;
                self.serve_http(stream, peer).await;
            }
            None => self.serve_http(stream, peer).await,
        }
        Ok(())
    }

    async fn serve_http(&self, stream: impl AsyncRead + AsyncWrite + Unpin, peer: Peer) {
        let service = service_fn(|mut request: hyper::Request<Incoming>| {
            request.extensions_mut().insert(peer);
            self.router.clone().call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.app.options.idle_limit())
            .max_buf_size(BUFFER_BYTES)
            .max_header_size(HEAD_BYTES)
            // A request is seen through even if its client has gone, so that a cut upload is kept.
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service);
        let mut connection = pin!(connection);
        if self.stop.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}

//! Making the syncer's calls over HTTP, and choosing the connection for each.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use tokio::time::Instant;

use super::call::{Answer, Call, Failure, GARBLED, Lane, Outcome, Request};
use super::download_range;
use super::http::{Connection, Connector};
use super::pacing::{LinkSpeed, PacedSender};
use super::tus::Uploads;
use crate::device::store::Endpoint;
use crate::outbox::LinkError;
use crate::outbox::graph::Priority;

/// A connection that has been idle for this long would not last through another held request.
const TRADE_AFTER: Duration = Duration::from_secs(2);

/// Keeps connections open for as long as the endpoint stays the same.
///
/// A held request occupies a connection, so commands need a second. The two trade places for each
/// held request. Both then stay open at no cost, and a command never waits for a handshake.
#[derive(Default)]
pub(super) struct Client {
    connector: Option<Connector>,
    for_work: Option<Connection>,
    for_holds: Option<Connection>,
    /// Apart from the others, so that a command never finds its connection taken.
    for_downloads: Option<Connection>,
    for_files: Option<PacedSender>,
    /// When the last sync ended. `None` while one is out.
    idle_since: Option<Instant>,
    /// Each ping that is out has a new connection.
    for_pings: BTreeMap<Lane, Connection>,
    /// That of the ping which has just been answered.
    proven: Option<Connection>,
}

impl Client {
    /// The future borrows nothing, so that several calls can be out at once.
    pub(super) fn call(&mut self, call: Call) -> impl Future<Output = Outcome> + use<> {
        let connection = self.connection(call.lane, &call.account.endpoint);
        let for_files = self.for_files();
        async move { send(&connection?, &for_files.ok_or(GARBLED)?, call).await }
    }

    fn for_files(&mut self) -> Option<PacedSender> {
        let connector = self.connector.clone()?;
        Some(self.for_files.get_or_insert_with(|| PacedSender::new(connector)).clone())
    }

    /// What the latest uploads have shown of the link.
    pub(super) fn link_speed(&self) -> Option<LinkSpeed> {
        self.for_files.as_ref()?.speed()
    }

    fn connection(&mut self, lane: Lane, endpoint: &Endpoint) -> Result<Connection, Failure> {
        let connector = match &self.connector {
            Some(connector) if *connector.endpoint == *endpoint => connector.clone(),
            _ => {
                *self = Self::default();
                self.connector.insert(Connector::new(endpoint)?).clone()
            }
        };
        if let Lane::Ping(_) = lane {
            let connection = connector.connection()?;
            self.for_pings.insert(lane, connection.clone());
            return Ok(connection);
        }
        if lane == Lane::Commands {
            self.idle_since = None;
        }
        let slot = if lane == Lane::Hold {
            self.trade_if_idle();
            &mut self.for_holds
        } else if let Lane::Download(_) = lane {
            &mut self.for_downloads
        } else {
            &mut self.for_work
        };
        match slot {
            Some(open) => Ok(open.clone()),
            None => Ok(slot.insert(connector.connection()?).clone()),
        }
    }

    fn trade_if_idle(&mut self) {
        let is_idle = self.idle_since.is_some_and(|since| since.elapsed() >= TRADE_AFTER);
        if is_idle && self.for_holds.is_some() {
            mem::swap(&mut self.for_work, &mut self.for_holds);
            self.idle_since = Some(Instant::now());
        }
    }

    pub(super) fn call_ended(&mut self, lane: Lane, outcome: &Outcome) {
        self.proven = self.for_pings.remove(&lane).filter(|_| outcome.is_ok());
        if lane == Lane::Commands {
            self.idle_since = Some(Instant::now());
        }
        // Whatever silenced one idle connection has most likely silenced the other.
        let is_lost = matches!(outcome, Err(Failure::Link(LinkError::Cut | LinkError::TimedOut)));
        if lane == Lane::Hold && is_lost {
            self.for_work = None;
            self.for_holds = None;
            self.for_downloads = None;
        }
    }

    /// Gives up every connection, but that of a ping which has just been answered.
    pub(super) fn abandon_connections(&mut self) {
        let connector = self.connector.take();
        *self = Self { connector, for_work: self.proven.take(), ..Self::default() };
    }

    /// Whether the connections come from an address that the terminal would no longer use.
    pub(super) fn has_moved(&self) -> bool {
        self.connector.as_ref().is_some_and(Connector::has_moved)
    }
}

async fn send(connection: &Connection, sender: &PacedSender, call: Call) -> Outcome {
    let token = &call.account.token;
    let priority = call.priority.unwrap_or(Priority::Report);
    let uploads = Uploads { sender, token, deadline: call.deadline, priority };
    match call.request {
        Request::Sync { key, body } => {
            let _giving_way = key.is_some().then(|| sender.give_way());
            let received = connection.sync(token, key, *body, call.deadline).await;
            Ok(Answer::Synced(received.map_err(|failed| failed.failure)?.into()))
        }
        Request::Hold(request) => {
            connection.hold(token, &request, call.deadline).await.map(Answer::Held)
        }
        Request::Ping { life } => connection.ping(life).await.map(|()| Answer::Reached),
        Request::Create { file, length, bytes, decodes_to } => {
            uploads.create(file, length, decodes_to, bytes).await
        }
        Request::Download { file, range } => {
            download_range::fetch(connection, token, file, range, call.deadline).await
        }
        Request::Locate { upload } => uploads.locate(upload).await,
        Request::Append { file, upload, offset, bytes } => {
            uploads.append(file, upload, offset, bytes).await
        }
    }
}

//! Trying the way to the server once, for `jobsheet doctor`. Nothing that comes back is stored.

use super::http::Connection;
use super::size_and_timeout::Deadline;
use super::tls;
use crate::common::Time;
use crate::device::store::Account;
use crate::outbox::LinkError;
use crate::protocol::SyncRequest;

/// What one empty sync showed.
#[derive(Debug, Clone, Copy)]
pub struct Checkup {
    pub uses_tls: bool,
    /// The server's time, or why it could not be had.
    pub outcome: Result<Time, LinkError>,
}

/// `request` should carry no commands, since their receipts would be thrown away.
pub async fn check_up(account: &Account, request: SyncRequest) -> Checkup {
    let exchange = async {
        let connection = Connection::new(&account.endpoint)?;
        connection.sync(&account.token, None, request, Deadline::default()).await
    };
    let outcome = match exchange.await.map(|received| received.reply) {
        Ok(reply) if reply.server_id == account.server_id => Ok(reply.time),
        Ok(_) => Err(LinkError::WrongServer),
        Err(failed) => Err(failed.failure.link_error()),
    };
    Checkup { uses_tls: tls::is_used(&account.endpoint), outcome }
}

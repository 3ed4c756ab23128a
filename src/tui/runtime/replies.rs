//! How the workers' answers reach the loop.
//!
//! A store may still be working after its technician has signed out. Each answer therefore says
//! whose it is, so that none reaches the next person's screen.

use std::sync::mpsc::Sender;

use tokio_util::sync::CancellationToken;

use super::Event;
use crate::tui::Message;

/// Sends answers to the event loop. Signing out closes all copies made until then.
#[derive(Clone)]
pub(super) struct Replies {
    events: Sender<Event>,
    closed: CancellationToken,
}

impl Replies {
    pub(super) fn new(events: Sender<Event>) -> Self {
        Self { events, closed: CancellationToken::new() }
    }

    /// Closes all earlier copies, so that their answers never reach a screen. This one stays open.
    pub(super) fn close_and_renew(&mut self) {
        std::mem::take(&mut self.closed).cancel();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed.is_cancelled()
    }

    /// Sends a message for the screens, which they do not get if this copy is closed by then.
    pub(super) fn post(&self, message: Message) {
        self.send(Event::Reply(self.clone(), message));
    }

    /// If the loop has ended, nobody is left to tell.
    pub(super) fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }
}

//! A sync request, read and held to its limits. This needs no database, so it can run beside one.

use super::access::check_recovery_code;
use crate::protocol::limits::{BATCH_COMMANDS, PAGE_CHANGES};
use crate::protocol::{Backlog, Cursor, Problem, ProblemCode, Secret, SyncRequest};
use crate::server::records::arrival::Arrival;
use crate::server::rules::Recalled;
use crate::work::{HistoryRequest, SeenJob};

/// Values in a request.
pub(crate) const REQUEST_VALUES: usize = 200_000;

/// A request that is fit to be judged.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) cursor: Option<Cursor>,
    pub(crate) limit: usize,
    pub(crate) arrivals: Vec<Arrival>,
    pub(crate) recalled: Recalled,
    pub(crate) backlog: Option<Backlog>,
    pub(crate) recovery_code: Option<Secret>,
    pub(crate) seen: Vec<SeenJob>,
    pub(crate) history: Option<HistoryRequest>,
    pub(crate) ask_capabilities: bool,
}

impl Batch {
    pub(crate) fn read(request: SyncRequest) -> Result<Self, Problem> {
        if request.commands.len() > BATCH_COMMANDS {
            let message = format!("a request holds at most {BATCH_COMMANDS} commands");
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        if request.seen.len() > BATCH_COMMANDS {
            let message = format!("a request names at most {BATCH_COMMANDS} jobs as seen");
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        check_recovery_code(request.recovery_code.as_ref())?;
        Ok(Self {
            cursor: request.cursor,
            limit: request.limit.min(PAGE_CHANGES) as usize,
            arrivals: request.commands.into_iter().map(Arrival::read).collect::<Result<_, _>>()?,
            recalled: request.recall.into(),
            backlog: request.backlog,
            recovery_code: request.recovery_code,
            seen: request.seen,
            history: request.history,
            ask_capabilities: request.ask_capabilities,
        })
    }
}

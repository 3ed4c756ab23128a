//! The latest answer to each kind of query.
//!
//! Only one query of a kind runs at a time, so a burst of typing or of changes costs one more read
//! and never a queue of them.

use std::collections::HashMap;
use std::sync::Arc;

use super::message::QueryKind;
use super::{Query, QueryAnswer};
use crate::common::{CommandId, JobRef};
use crate::forms::Form;
use crate::language::Phrase;
use crate::outbox::TerminalStatus;
use crate::work::{Draft, ItemDetail, JobDetail, OwnHours, RunningTimer, Unseen};

#[derive(Default)]
pub(super) struct QueryCache {
    slots: HashMap<QueryKind, Slot>,
    /// Counts changes to the store.
    data_version: u64,
    /// The data version after the technician's last action.
    acted_at: u64,
}

#[derive(Default)]
struct Slot {
    answer: Option<CachedAnswer>,
    /// The data version at which the running query was sent.
    asked_at: Option<u64>,
}

struct CachedAnswer {
    query: Query,
    data_version: u64,
    result: Result<QueryAnswer, Phrase>,
}

impl QueryCache {
    pub(super) fn store_changed(&mut self) {
        self.data_version += 1;
    }

    pub(super) fn acted(&mut self) {
        self.data_version += 1;
        self.acted_at = self.data_version;
    }

    /// Forgets the answers that nothing wants, so that none is later shown out of date.
    pub(super) fn keep(&mut self, wanted: &[Query]) {
        for (kind, slot) in &mut self.slots {
            if !wanted.iter().any(|query| QueryKind::from(query) == *kind) {
                slot.answer = None;
            }
        }
    }

    /// Returns true if the query should be sent now, and then counts it as running.
    pub(super) fn ask(&mut self, query: &Query) -> bool {
        let known = self.is_answered_since(query, self.data_version);
        let slot = self.slots.entry(query.into()).or_default();
        let ask = !known && slot.asked_at.is_none();
        if ask {
            slot.asked_at = Some(self.data_version);
        }
        ask
    }

    pub(super) fn receive(&mut self, query: Query, result: Result<QueryAnswer, Phrase>) {
        let slot = self.slots.entry((&query).into()).or_default();
        slot.answer =
            slot.asked_at.take().map(|data_version| CachedAnswer { query, data_version, result });
    }

    /// Whether the answer is to exactly this query, and shows all that the technician has done.
    pub(super) fn is_ready(&self, query: &Query) -> bool {
        self.is_answered_since(query, self.acted_at)
    }

    fn is_answered_since(&self, query: &Query, data_version: u64) -> bool {
        let depends_on_store = !matches!(
            query,
            Query::Folder(_) | Query::Picture(_) | Query::Contents(_) | Query::Position(_)
        );
        self.answer(query.into()).is_some_and(|answer| {
            answer.query == *query && (!depends_on_store || answer.data_version >= data_version)
        })
    }

    fn answer(&self, kind: QueryKind) -> Option<&CachedAnswer> {
        self.slots.get(&kind)?.answer.as_ref()
    }

    /// The latest answer of a kind, which may be to the question before the one now wanted.
    pub(super) fn latest(&self, kind: QueryKind) -> Option<&QueryAnswer> {
        self.answer(kind)?.result.as_ref().ok()
    }

    pub(super) fn failure(&self, kind: QueryKind) -> Option<&Phrase> {
        self.answer(kind)?.result.as_ref().err()
    }

    pub(super) fn status(&self) -> Option<&TerminalStatus> {
        let QueryAnswer::Status(status, _) = self.latest(QueryKind::Status)? else { return None };
        Some(status)
    }

    pub(super) fn timer(&self) -> Option<&RunningTimer> {
        let QueryAnswer::Status(_, timer) = self.latest(QueryKind::Status)? else { return None };
        timer.as_ref()
    }

    pub(super) fn hours(&self) -> Option<&OwnHours> {
        let QueryAnswer::Hours(hours) = self.latest(QueryKind::Hours)? else { return None };
        Some(hours)
    }

    pub(super) fn unseen(&self) -> Option<&Unseen> {
        let QueryAnswer::Unseen(unseen) = self.latest(QueryKind::Unseen)? else { return None };
        Some(unseen)
    }

    pub(super) fn job(&self, id: JobRef) -> Option<&JobDetail> {
        let QueryAnswer::Job(detail) = self.latest(QueryKind::Job)? else { return None };
        (detail.job.id == id).then_some(detail)
    }

    /// The job's saved draft or the lack of one, if that has been read since the last change.
    pub(super) fn saved_draft(&self, job: JobRef) -> Option<Option<&Draft>> {
        let QueryAnswer::Draft(draft) = self.latest(QueryKind::Draft)? else { return None };
        self.is_answered_since(&Query::Draft(job), self.data_version).then_some(draft.as_deref())
    }

    pub(super) fn item(&self, id: CommandId) -> Option<(&ItemDetail, Option<&Arc<Form>>)> {
        let QueryAnswer::Item(detail, form) = self.latest(QueryKind::Item)? else { return None };
        (detail.item.id == id).then_some((detail, form.as_ref()))
    }

    /// The latest answer to exactly this query, or why there is none.
    pub(super) fn answer_to(&self, query: &Query) -> Option<Result<&QueryAnswer, &Phrase>> {
        let answer = self.answer(query.into()).filter(|answer| answer.query == *query)?;
        Some(answer.result.as_ref())
    }
}

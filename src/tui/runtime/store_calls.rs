//! Answers the screens' queries from the store, and carries out their intents on it.

use anyhow::{Result, bail};

use super::contents;
use crate::common::Now;
use crate::device::actions::{self, Performed};
use crate::device::store::{self, MaybeDamage, OpenDraft, Store};
use crate::language::phrase;
use crate::outbox::Phase;
use crate::tui::{Intent, IntentOutcome, OpenedDraft, Query, QueryAnswer};
use crate::work::{OutboxItem, Record, Request, TypedWork};

const PARTS_SHOWN: usize = 50;
const ALERTS_SHOWN: usize = 50;

impl MaybeDamage for anyhow::Error {
    fn store_error(&self) -> Option<&store::Error> {
        self.chain().find_map(|cause| cause.downcast_ref())
    }
}

/// Answers a question about the store.
pub fn read(store: &mut Store, query: Query) -> Result<QueryAnswer> {
    store.salvaging(|store| answer(store, query.clone()))
}

fn answer(store: &mut Store, query: Query) -> Result<QueryAnswer> {
    Ok(match query {
        Query::Status => QueryAnswer::Status(store.status()?.into(), store.running_timer()?),
        Query::Jobs(query) | Query::Day(query) => QueryAnswer::Jobs(store.jobs(&query)?),
        Query::Unseen => QueryAnswer::Unseen(store.unseen(ALERTS_SHOWN)?),
        Query::Job(job) => QueryAnswer::Job(store.job(job)?.into()),
        Query::Draft(job) => QueryAnswer::Draft(store.saved_draft(job)?.map(Box::new)),
        Query::Outbox(settled_limit) => QueryAnswer::Outbox(outbox(store, settled_limit)?),
        Query::Item(id) => {
            let detail = store.item(id)?;
            let report = detail.command.action.report();
            let form = report.and_then(|report| store.form(report.form.as_ref()).ok());
            QueryAnswer::Item(detail.into(), form)
        }
        Query::Contacts { search, limit } => QueryAnswer::Contacts(store.contacts(&search, limit)?),
        Query::Contact { id, limit } => {
            QueryAnswer::Contact(store.contact_detail(id, limit)?.into())
        }
        Query::Visit(key) => QueryAnswer::Visit(store.visit(key)?.into()),
        Query::Parts(search) => QueryAnswer::Parts(store.parts(&search, PARTS_SHOWN)?),
        Query::Van => QueryAnswer::Van(store.van()?),
        Query::Hours => QueryAnswer::Hours(store.hours()?),
        Query::Forms => QueryAnswer::Forms(store.forms()?),
        Query::UnsentTexts => QueryAnswer::UnsentTexts(store.unsent_texts()?),
        Query::Availability(file) => QueryAnswer::Availability(store.availability(&[file])?[0]),
        Query::Contents(file) => QueryAnswer::Contents(contents::read(store, &file)?),
        Query::Folder(_) | Query::Picture(_) | Query::Position(_) => {
            bail!("the store cannot answer that")
        }
    })
}

/// Carries out an intent that needs only the store.
pub fn write(store: &mut Store, intent: Intent, now: &Now) -> Result<IntentOutcome> {
    store.salvaging(|store| carry_out(store, intent.clone(), now))
}

fn carry_out(store: &mut Store, intent: Intent, now: &Now) -> Result<IntentOutcome> {
    match intent {
        Intent::Change(request) => change(store, request, now),
        Intent::OpenDraft(job) => opened(store, store.open_draft(job, now)?),
        Intent::OpenAmendment(report) => opened(store, store.open_amendment(report, now)?),
        Intent::SignIn { .. }
        | Intent::OpenStore(_)
        | Intent::Unlock(_)
        | Intent::SignOut
        | Intent::Export(..)
        | Intent::Demo(..) => bail!("that cannot be done here"),
    }
}

fn opened(store: &Store, OpenDraft { draft, form, context }: OpenDraft) -> Result<IntentOutcome> {
    let amended = store.amended_text(&draft)?;
    let assets = store.asset_rows(draft.job)?;
    let is_begun = store.saved_draft(draft.job)?.is_some();
    let last_visit = if is_begun { None } else { store.last_visit(&draft)? };
    Ok(IntentOutcome::DraftOpened(
        OpenedDraft { draft, form, context, amended, assets, last_visit }.into(),
    ))
}

fn change(store: &mut Store, request: Request, now: &Now) -> Result<IntentOutcome> {
    let finished_draft = match &request {
        Request::Submit(draft) | Request::Discard(draft) => Some(draft.job),
        _ => None,
    };
    let is_for_office = match &request {
        Request::SendText(text) => matches!(text.action, TypedWork::RequestJob(_)),
        _ => false,
    };
    let left_running = store.stopped_by(&request, now.moment)?;
    Ok(match actions::perform(store, request, now)? {
        _ if !left_running.is_empty() => IntentOutcome::LeftRunning(left_running),
        Performed::Created(Record::Job(job)) => IntentOutcome::JobCreated(job),
        Performed::Created(Record::Contact(contact)) => IntentOutcome::ContactAdded(contact),
        Performed::Replaced(id) => IntentOutcome::Replaced(id),
        Performed::Queued(_) if is_for_office => {
            IntentOutcome::Notice(phrase!("notice-left-to-assign"))
        }
        // The work is saved by now. An error here would have it queued again after a salvage.
        Performed::Queued(id) if let Ok(Some(sites)) = store.sites_left_behind(id) => {
            IntentOutcome::AddressEdited(sites)
        }
        Performed::Queued(_) | Performed::NothingQueued => {
            finished_draft.map_or(IntentOutcome::Stored, IntentOutcome::DraftGone)
        }
    })
}

/// The items that need the technician, then the other unsettled ones, then the settled ones.
fn outbox(store: &mut Store, settled_limit: usize) -> Result<Vec<OutboxItem>> {
    let mut items = store.outbox()?;
    items.sort_by_key(|item| (!item.phase.needs_technician(), item.phase == Phase::InReview));
    let mut settled = store.settled(settled_limit)?;
    settled.sort_by_key(|item| !item.is_with_the_office());
    // An item that was confirmed between the two reads would otherwise be listed twice.
    items.retain(|item| settled.iter().all(|other| other.id != item.id));
    items.extend(settled);
    Ok(items)
}

//! One outbox item: its state, what it carries and its history. A refused one shows what was sent
//! beside what the server says now. Nothing on offer destroys the work.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::viewer::Viewer;
use super::{customer_copy, summary, work_prompts};
use crate::common::{CommandId, FileInfo, JobRef, Wait};
use crate::forms::Form;
use crate::language::{Phrase, phrase};
use crate::outbox::{Phase, waiting_notice};
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::difference;
use crate::tui::widgets::page::{Document, Page};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Intent, IntentOutcome, Query, format, schedule, status_text};
use crate::work::{
    CopyState, Current, Detail, ExportScope, ItemDetail, OutboxItem, Reason, Request, Seen, Target,
    UnsentText,
};

const SEE_BLOCKER: KeyAction = KeyAction::Press(1);
const LEAVE: KeyAction = KeyAction::Press(2);

pub(super) struct OutboxItemScreen {
    id: CommandId,
    /// Known once the item has been read.
    job: Option<JobRef>,
    page: Page,
}

impl OutboxItemScreen {
    pub(super) fn new(id: CommandId) -> Self {
        Self { id, job: None, page: Page::default() }
    }
}

pub(super) fn can_retry(item: &OutboxItem) -> bool {
    let has_failed = item.phase == Phase::Parked || item.error.is_some();
    item.status.is_unanswered() && has_failed && item.phase != Phase::Unreadable
}

/// The office has decided about the job, so only the office can still accept the work.
fn is_up_to_the_office(item: &OutboxItem) -> bool {
    use Reason::{AlreadyAccepted, JobCancelled, JobClosed, JobReassigned, UnknownRecord};
    item.copy.is_none()
        && matches!(item.phase, Phase::Conflict | Phase::InReview)
        && item.refusal.as_ref().is_some_and(|refusal| {
            matches!(
                refusal.reason,
                JobCancelled | JobClosed | JobReassigned | UnknownRecord | AlreadyAccepted
            )
        })
}

/// A button, with a phrase that says what it does.
struct Choice {
    offer: Offer,
    meaning: Phrase,
}

/// What can be done with an item.
fn choices(detail: &ItemDetail) -> Vec<Choice> {
    let item = &detail.item;
    let mut choices = Vec::new();
    let mut add = |offer, meaning| choices.push(Choice { offer, meaning });
    if item.phase == Phase::Blocked && item.waiting_for.is_some() {
        add(
            SEE_BLOCKER.button(phrase!("outbox-item-see-blocker")),
            phrase!("outbox-item-goes-after-blocker"),
        );
    }
    if item.copy_state().is_some_and(|state| !state.is_pending() && state != CopyState::Sent) {
        add(
            KeyAction::SendCopy.button(phrase!("outbox-item-ask-again")),
            phrase!("outbox-item-ask-again-meaning"),
        );
    }
    if can_retry(item) {
        add(
            KeyAction::Retry.button(phrase!("outbox-item-retry-now")),
            phrase!("outbox-item-retry-meaning"),
        );
    }
    if item.phase == Phase::InReview {
        add(
            KeyAction::Back.button(phrase!("outbox-item-back")),
            phrase!("outbox-item-leave-meaning"),
        );
    } else if is_up_to_the_office(item) {
        add(LEAVE.button(phrase!("outbox-item-leave-it")), phrase!("outbox-item-leave-meaning"));
    }
    if !(item.phase.needs_person() || item.phase == Phase::Dismissed) {
        if item.amendable_report().is_some() {
            add(
                KeyAction::Amend.button(phrase!("outbox-item-amend")),
                phrase!("outbox-item-amend-meaning"),
            );
        }
        return choices;
    }
    let action = &detail.command.action;
    let reopens_as_draft = item.amendable_report().is_some();
    let is_decided = is_up_to_the_office(item);
    if reopens_as_draft || action.to_typed().is_some() {
        let meaning = if is_decided {
            phrase!("outbox-item-correct-for-office")
        } else {
            phrase!("outbox-item-correct-meaning")
        };
        add(KeyAction::Correct.button(phrase!("outbox-item-correct")), meaning);
    }
    if !item.status.is_unanswered() {
        let meaning = if is_decided {
            phrase!("outbox-item-resend-if-given-back")
        } else {
            phrase!("outbox-item-resend-meaning")
        };
        add(KeyAction::Retry.button(phrase!("outbox-item-resend")), meaning);
    }
    if item.phase != Phase::Dismissed {
        add(
            KeyAction::Withdraw.button(phrase!("outbox-item-withdraw")),
            phrase!("outbox-item-withdraw-meaning"),
        );
    }
    choices
}

/// A report's files, or the file that the item itself carries.
fn files(detail: &ItemDetail) -> Vec<FileInfo> {
    let carried = detail.command.action.details().into_iter().filter_map(|piece| match piece {
        Detail::File(file) => Some(file.clone()),
        _ => None,
    });
    if detail.files.is_empty() { carried.collect() } else { detail.files.clone() }
}

impl Screen for OutboxItemScreen {
    fn title(&self, world: &World) -> Phrase {
        let name =
            |(detail, _): (&ItemDetail, _)| format::dotted![detail.item.label, detail.item.subject];
        world.cache.item(self.id).map(name).unwrap_or_default()
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Item(self.id)]
    }

    fn refresh(&mut self, world: &mut World) {
        if let Some((detail, _)) = world.cache.item(self.id) {
            self.job = detail.item.job();
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let choices = world.cache.item(self.id).map(|(detail, _)| choices(detail));
        let buttons = choices.into_iter().flatten().map(|choice| choice.offer);
        let view = world.cache.item(self.id).and_then(|(detail, _)| Viewer::offer(&files(detail)));
        let mut offers = Page::offers(buttons.chain(view).collect());
        offers.extend([
            KeyAction::Export.hint(phrase!("outbox-item-export")),
            KeyAction::SyncNow.help_only(),
            KeyAction::Quit.help_only(),
        ]);
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let Some(action) = self.page.navigate(action, &self.offers(cx.world)) else { return };
        let id = self.id;
        let Some((detail, _)) = cx.world.cache.item(id).filter(|_| action != KeyAction::Back)
        else {
            return cx.close();
        };
        match action {
            KeyAction::Retry if detail.item.status.is_unanswered() => {
                cx.request(Request::Retry(id))
            }
            KeyAction::Retry => cx.request(Request::Resend(id)),
            LEAVE => cx.request(Request::LeaveToOffice(id)),
            KeyAction::SendCopy => {
                if let Some(request) = detail.command.action.copy_request() {
                    let prompt = customer_copy::again(detail.command.job(), request);
                    // The new request is an item of its own, which the list shows.
                    cx.close();
                    cx.open(prompt);
                }
            }
            KeyAction::Export => cx.open(super::export::prompt(ExportScope::Item(id))),
            KeyAction::View => {
                let captions = detail.command.action.report().map(|it| it.captions.clone());
                cx.open(Viewer::new(files(detail), 0).with_captions(captions.unwrap_or_default()));
            }
            SEE_BLOCKER => {
                *self = Self::new(detail.item.waiting_for.as_ref().map_or(id, |it| it.id))
            }
            KeyAction::Correct | KeyAction::Amend => match detail.command.action.to_typed() {
                None => {
                    if let Some(report) = detail.item.report {
                        cx.request(Intent::OpenAmendment(report));
                    }
                }
                Some(action) => {
                    let about = detail.item.subject.clone();
                    cx.open(work_prompts::prompt(
                        cx.world,
                        UnsentText { about, target: Target::Correction(id), action },
                    ));
                }
            },
            KeyAction::Withdraw => cx.open(
                Dialog::new(
                    phrase!("outbox-item-withdraw-it"),
                    phrase!("outbox-item-withdraw-explanation"),
                )
                .dismiss(phrase!("outbox-item-not-now"))
                .choice(phrase!("outbox-item-withdraw"), move |cx| {
                    cx.request(Request::Withdraw(id))
                }),
            ),
            _ => {}
        }
    }

    fn follow(&mut self, done: &IntentOutcome) {
        if let IntentOutcome::Replaced(id) = done {
            *self = Self::new(*id);
        }
    }

    fn seen(&self, world: &World) -> Option<Seen> {
        let (detail, _) = world.cache.item(self.id)?;
        detail.item.decision.is_some().then_some(Seen::Ruling(self.id))
    }

    fn countdowns(&self, world: &World) -> Vec<Wait> {
        world.cache.item(self.id).and_then(|(detail, _)| detail.item.wait).into_iter().collect()
    }

    fn job(&self) -> Option<JobRef> {
        self.job
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw(canvas, area, &self.offers(world), |doc| match world.cache.item(self.id) {
            Some((detail, form)) => describe(world, detail, form, doc),
            None => doc.para(world.cache.failure(QueryKind::Item), Tone::Attention),
        });
    }
}

fn describe(world: &World, detail: &ItemDetail, form: Option<&Arc<Form>>, doc: &mut Document) {
    let item = &detail.item;
    let state = status_text::state(world, item).then("  ", Tone::Plain);
    let is_refused = item.refusal.is_some() && item.phase != Phase::Confirmed;
    let cause = status_text::cause(world, item);
    let headline = if is_refused && item.phase != Phase::Replaced {
        phrase!("outbox-item-not-accepted")
    } else if !cause.is_empty() {
        format::sentence(&cause)
    } else if item.phase == Phase::Confirmed {
        phrase!("outbox-item-server-accepted")
    } else if item.phase.is_waiting() {
        waiting_notice()
    } else {
        Phrase::EMPTY
    };
    doc.hanging(state, &headline, Tone::Strong);
    if let Some(transfer) = status_text::transfer(world, item) {
        doc.line(transfer);
    }

    let sent = |doc: &mut Document| {
        doc.heading(if item.attempts > 0 {
            phrase!("outbox-item-what-you-sent")
        } else {
            phrase!("outbox-item-what-will-be-sent")
        });
        summary::work(world, detail, form.map(Arc::as_ref), doc);
    };
    if is_refused {
        doc.columns(sent, |doc| refusal(world, detail, doc));
    } else {
        sent(doc);
    }
    doc.heading(phrase!("outbox-item-history"));
    doc.labels(10);
    for entry in &detail.history {
        doc.field(format::when(world, entry.at), &entry.words, Tone::Plain);
    }
}

/// The server's side, and what can be done about it.
fn refusal(world: &World, detail: &ItemDetail, doc: &mut Document) {
    let Some(refusal) = &detail.item.refusal else { return };
    doc.heading(phrase!("outbox-item-what-server-says"));
    doc.labels(10);
    let explanation = match detail.item.decision {
        None if !refusal.changes.is_empty() => refusal.reason.label(),
        _ => detail.item.explanation().unwrap_or_default(),
    };
    doc.para(format::sentence(&explanation), Tone::Attention);
    for change in &refusal.changes {
        difference::write(&change.in_zone(&world.settings.zone), doc);
    }
    match &refusal.current {
        Some(Current::Job(job)) => {
            doc.field(phrase!("outbox-item-status"), job.status.label(), Tone::Strong);
            let when = job.schedule().map(|it| schedule::full(world, it));
            doc.field(phrase!("outbox-item-when"), when, Tone::Plain);
            if refusal.reason == Reason::WorkChanged && refusal.changes.is_empty() {
                doc.field(phrase!("outbox-item-site"), &job.address, Tone::Plain);
                doc.field(phrase!("outbox-item-asset"), &job.asset, Tone::Plain);
                doc.field(
                    phrase!("outbox-item-form"),
                    job.form.as_deref().unwrap_or_default(),
                    Tone::Plain,
                );
                doc.field(phrase!("outbox-item-to-do"), &job.description, Tone::Plain);
            }
        }
        Some(Current::Contact(contact)) => summary::contact(&contact.details, doc),
        None => {}
    }
    let choices = choices(detail);
    if !choices.is_empty() {
        doc.heading(phrase!("outbox-item-choices"));
    }
    for Choice { offer, meaning } in choices {
        doc.hanging(
            Line::new(world.say(offer.label), Tone::Strong).padded_to(10),
            meaning,
            Tone::Quiet,
        );
    }
}

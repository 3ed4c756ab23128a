//! The report as it will be sent, or what still stops it. Submitting is a button here and nowhere
//! else.

use ratatui::layout::Rect;

use super::job::news;
use super::report::{self, RowId, prompts};
use super::{amendment, hours, job, summary};
use crate::common::JobRef;
use crate::forms::{Cause, Finished, Problem};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::canvas::Canvas;
use crate::tui::draft_editor::DraftEditor;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::{Document, Page};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Query, format};
use crate::work::{Alert, CommandKind, HoursEntry, JobDetail, Report, Request};

const SUBMIT: KeyAction = KeyAction::Press(0);
const FIX: KeyAction = KeyAction::Press(1);
const FLAG_ALL: KeyAction = KeyAction::Press(2);
const CHECK_TIME: KeyAction = KeyAction::Press(3);
const SAY_WHY: KeyAction = KeyAction::Press(4);
const READ_CHANGE: KeyAction = KeyAction::Press(5);
/// More unanswered questions than this are counted, not named.
const BLANKS_LISTED: usize = 5;

pub(super) struct Review {
    job: JobRef,
    page: Page,
}

impl Review {
    fn change<'a>(&self, world: &'a World) -> Option<&'a Alert> {
        news::change(self.job_ahead(world)?)
    }

    /// The job, unless the draft amends a visit that is over, which no change to the job affects.
    fn job_ahead<'a>(&self, world: &'a World) -> Option<&'a JobDetail> {
        let amends = world.drafts.get(self.job)?.draft().amends;
        world.cache.job(self.job).filter(|_| amends.is_none())
    }

    /// The first stretch of the timer that has run for too long to be believed.
    fn left_running(&self, world: &World) -> Option<HoursEntry> {
        let counts_timer = world.drafts.get(self.job)?.draft().counts_timer();
        let stretches = &world.cache.job(self.job).filter(|_| counts_timer)?.stretches;
        HoursEntry::left_running(stretches, world.now).into_iter().next()
    }

    pub(super) fn new(job: JobRef) -> Self {
        Self { job, page: Page::default() }
    }
}

/// The report that an editor would make now, with its well-formed answers, and its problems. Its
/// outcome means nothing until the draft has one.
pub(super) fn preview(world: &World, editor: &DraftEditor) -> (Report, Vec<Problem>) {
    let draft = editor.draft();
    let filled_form = editor.filled_form();
    let (Finished { answers, files, flags }, problems) = match draft.finish(filled_form) {
        Ok(finished) => (finished, Vec::new()),
        Err(problems) => (filled_form.finish_unasked(), problems),
    };
    let report = Report {
        report_id: draft.report_id,
        job_number: String::new(),
        form: draft.form.clone(),
        outcome: draft.outcome.unwrap_or_default(),
        answers,
        flags,
        notes: draft.notes.clone(),
        customer_notes: draft.customer_notes.clone(),
        time: report::time_spent(world, editor),
        parts: draft.parts.clone(),
        captions: draft.captions_of(&files),
        files,
        sign_off: draft.sign_off.clone(),
    };
    (report, problems)
}

fn submit_offers(editor: &DraftEditor, report: &Report) -> Vec<Offer> {
    let keep_editing = KeyAction::Back.button(phrase!("review-keep-editing"));
    if editor.draft().amends.is_none() {
        return vec![SUBMIT.button(phrase!("review-submit-report")), keep_editing];
    }
    let say_why = SAY_WHY.button(phrase!("review-say-why"));
    if says_nothing_new(editor, report) {
        return vec![keep_editing, say_why];
    }
    vec![SUBMIT.button(phrase!("review-submit-amendment")), say_why, keep_editing]
}

fn says_nothing_new(editor: &DraftEditor, report: &Report) -> bool {
    editor.draft().amendment_reason.is_empty()
        && amendment::changes(editor, report).is_some_and(|changes| changes.is_empty())
}

fn excusable(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().filter(|it| it.cause.is_excusable()).map(|it| it.path).collect()
}

impl Screen for Review {
    fn title(&self, world: &World) -> Phrase {
        format::dotted![phrase!("review-title"), world.cache.job(self.job).map(job::name)]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Job(self.job)]
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if self.change(world).is_some_and(Alert::changes_the_work) {
            offers.extend([
                READ_CHANGE.button(phrase!("review-read-the-change")),
                KeyAction::Back.button(phrase!("review-keep-editing")),
            ]);
        } else if self.left_running(world).is_some() {
            offers.extend([
                CHECK_TIME.button(phrase!("review-say-when-stopped")),
                KeyAction::Back.button(phrase!("review-keep-editing")),
            ]);
        } else if let Some(editor) = world.drafts.get(self.job) {
            let (report, problems) = preview(world, editor);
            let lacks_outcome = editor.draft().outcome.is_none();
            if lacks_outcome || !problems.is_empty() || report::lacks_sign_off(editor) {
                offers.push(FIX.button(phrase!("review-go-to-first")));
                offers.extend(
                    (!excusable(problems).is_empty())
                        .then(|| FLAG_ALL.button(phrase!("review-give-reason-instead"))),
                );
            } else if editor.imports().is_empty() {
                offers.extend(submit_offers(editor, &report));
            }
        }
        Page::offers(offers)
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let Some(action) = self.page.navigate(action, &self.offers(cx.world)) else { return };
        let Some(editor) = cx.world.drafts.get(self.job) else { return cx.close() };
        let (_, problems) = preview(cx.world, editor);
        match action {
            SUBMIT => cx.request(Request::Submit(editor.snapshot())),
            CHECK_TIME => match self.left_running(cx.world) {
                Some(entry) if cx.world.server_takes(CommandKind::CorrectTime) => {
                    cx.open(hours::prompts::ask_for_end(cx.world, &entry));
                }
                _ => cx.open(prompts::time(self.job, None)),
            },
            SAY_WHY => {
                cx.open(amendment::reason_prompt(self.job, &editor.draft().amendment_reason))
            }
            READ_CHANGE => {
                if let Some(detail) = cx.world.cache.job(self.job).cloned() {
                    news::read_change(&detail, cx);
                }
            }
            FIX => {
                let row_id = match (editor.draft().outcome, problems.into_iter().next()) {
                    (None, _) => RowId::Outcome,
                    (_, Some(problem)) => RowId::Form(problem.path),
                    (_, None) => RowId::SignOff,
                };
                cx.world.drafts.edit(self.job, |editor| editor.set_place(&row_id.to_string()));
                cx.close();
            }
            FLAG_ALL => {
                let paths = excusable(problems);
                let about = phrase!("review-one-reason", count = paths.len());
                cx.open(prompts::flag(self.job, paths, about, ""));
            }
            KeyAction::Back => cx.close(),
            _ => {}
        }
    }

    fn shown_job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn edited_job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let Some(editor) = world.drafts.get(self.job) else { return };
        let (report, problems) = preview(world, editor);
        self.page.draw(canvas, area, &self.offers(world), |doc| {
            let job = self.job_ahead(world);
            let has_warned = job.is_some_and(|job| news::write_warning(world, job, doc));
            let start = doc.lines.len();
            if let Some(entry) = self.left_running(world) {
                let text = phrase!(
                    "review-timer-left-on",
                    minutes = format::minutes(entry.minutes),
                    moment = format::moment(world, entry.period.began_at)
                );
                doc.hanging(Line::new("! ", Tone::Attention), &text, Tone::Attention);
            }
            write_problems(world, editor, &problems, doc);
            if !has_warned && doc.lines.len() == start && !says_nothing_new(editor, &report) {
                doc.para(phrase!("review-ready"), Tone::Quiet);
            }
            match amendment::changes(editor, &report).filter(|_| problems.is_empty()) {
                Some(changes) => amendment::write_changes(editor, &changes, doc),
                None => doc.gap(),
            }
            match editor.draft().outcome {
                Some(_) => summary::visit(&report, doc),
                None => summary::visit_without_outcome(&report, doc),
            }
            doc.field(phrase!("review-copy-to"), &editor.draft().copy_to, Tone::Plain);
            let form = editor.filled_form().form();
            let files = &editor.draft().files;
            summary::answers(&report, form, files, editor.language(), doc);
        });
    }
}

fn write_problems(world: &World, editor: &DraftEditor, problems: &[Problem], doc: &mut Document) {
    let unsigned = report::lacks_sign_off(editor);
    let lacks_outcome = editor.draft().outcome.is_none();
    let count = problems.len() + usize::from(unsigned) + usize::from(lacks_outcome);
    let bullet = |doc: &mut Document, text: Phrase| {
        doc.hanging(Line::new("! ", Tone::Attention), text, Tone::Plain)
    };
    if count > 0 {
        doc.para(phrase!("review-to-settle", count), Tone::Attention);
    }
    if lacks_outcome {
        bullet(doc, phrase!("review-outcome-missing"));
    }
    let is_blank = |problem: &&Problem| problem.cause == Cause::Required(None);
    let blanks: Vec<_> = problems.iter().filter(is_blank).collect();
    let grouped = blanks.len() > BLANKS_LISTED;
    if grouped {
        bullet(
            doc,
            phrase!(
                "review-required-answers-missing",
                count = blanks.len(),
                label = blanks[0].label
            ),
        );
    }
    for Problem { label, cause, .. } in problems.iter().filter(|it| !(grouped && is_blank(it))) {
        bullet(doc, label.to_phrase().with_detail(cause));
    }
    if unsigned {
        bullet(doc, phrase!("review-sign-off-missing"));
    }
    for import in editor.imports() {
        doc.line(report::import_line(world, import));
    }
}

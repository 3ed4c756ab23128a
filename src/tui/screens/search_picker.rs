//! Lists that are too long to show, and so are searched: the parts catalogue, a question's choices.

use ratatui::layout::Rect;
use rust_decimal::Decimal;

use super::{report, stock};
use crate::common::JobRef;
use crate::common::text::fold;
use crate::forms::{Kind, Number, Offered, Row};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::tui::canvas::{Canvas, ClickTarget, centred, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Layer, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::text::Line;
use crate::tui::widgets::text_input::TextInput;
use crate::tui::world::World;
use crate::tui::{Key, Pointer, Query, QueryAnswer, format};
use crate::work::{CataloguePart, Part, Quantity};

/// From this width a part's row also says how much the van holds.
const ROOM_FOR_STOCK: u16 = 60;

/// A search line over a list, in a panel.
pub(super) struct SearchPicker {
    searched: Searched,
    search: TextInput,
    list: List<usize>,
    /// A scan has ended, and its result is taken as soon as it is known.
    scanned: bool,
}

enum Searched {
    /// For the report on this job.
    Parts(JobRef),
    PartToRequest,
    /// The choices of the question at this path.
    Choices(JobRef, String),
}

impl SearchPicker {
    fn new(searched: Searched) -> Self {
        Self { searched, search: TextInput::default(), list: List::default(), scanned: false }
    }

    pub(super) fn parts(job: JobRef) -> Self {
        Self::new(Searched::Parts(job))
    }

    pub(super) fn part_to_request() -> Self {
        Self::new(Searched::PartToRequest)
    }

    pub(super) fn choices(job: JobRef, path: &str) -> Self {
        Self::new(Searched::Choices(job, path.into()))
    }

    pub(super) fn with(mut self, text: &str) -> Self {
        self.scanned = self.search.paste(text);
        self
    }

    fn text(&self) -> &str {
        self.search.text().trim()
    }

    fn question<'a>(&self, world: &'a World) -> Option<&'a Row> {
        let Searched::Choices(job, path) = &self.searched else { return None };
        world.drafts.get(*job)?.rows().iter().find(|row| row.path == *path)
    }

    fn matches<'a>(&self, question: &'a Row) -> Vec<&'a Offered> {
        let search = fold(self.text());
        let mut found: Vec<_> = question
            .choices
            .iter()
            .filter(|choice| {
                let text = fold(&format!("{} {}", choice.label, choice.name));
                search.split_whitespace().all(|word| text.contains(word))
            })
            .collect();
        found.sort_by_key(|choice| choice.name != self.text());
        found
    }

    /// The catalogue's parts that match, then what was typed as a part of its own.
    fn catalogue(&self, world: &World) -> Vec<CataloguePart> {
        let mut parts = match world.cache.latest(QueryKind::Parts) {
            Some(QueryAnswer::Parts(parts)) => parts.clone(),
            _ => Vec::new(),
        };
        if !self.text().is_empty() {
            parts.push(CataloguePart::unlisted(self.text()));
        }
        parts
    }

    /// Each row's text, and what goes at its right.
    fn rows(&self, world: &World) -> Vec<(Phrase, Phrase)> {
        let Some(question) = self.question(world) else {
            let is_for_report = matches!(self.searched, Searched::Parts(_));
            let row = |CataloguePart { sku, name, .. }| {
                if sku.is_empty() {
                    let action = if is_for_report {
                        phrase!("search-add-unlisted", name)
                    } else {
                        phrase!("search-ask-for-unlisted", name)
                    };
                    (action, phrase!("search-picker-unlisted"))
                } else {
                    let held = stock::in_the_van(world, &sku)
                        .filter(|_| world.size.width >= ROOM_FOR_STOCK);
                    (name.into(), format::dotted![held, sku])
                }
            };
            return self.catalogue(world).into_iter().map(row).collect();
        };
        let row = |choice: &Offered| {
            (sequence![report::choice_mark(Some(question), choice), choice.label], Phrase::EMPTY)
        };
        self.matches(question).into_iter().map(row).collect()
    }

    fn choose_selected(&mut self, cx: &mut ScreenContext<'_>) {
        match self.searched {
            Searched::Choices(job, _) => self.choose_answer(job, cx),
            Searched::Parts(job) => {
                if let Some(index) = self.add_selected_part(job, cx)
                    && let Some(editor) = cx.world.drafts.get(job)
                {
                    let part = &editor.draft().parts[index];
                    let mut intro = Vec::from_iter(stock::in_the_van(cx.world, &part.sku));
                    intro.push(report::prompts::quantity_intro(part));
                    cx.open(
                        report::prompts::quantity(job, index, part)
                            .with_intro(Phrase::joined(intro, "\n")),
                    );
                }
            }
            Searched::PartToRequest => {
                if let Some(part) = self.selected_part(cx.world) {
                    cx.close();
                    cx.open(stock::request_prompt(cx.world, part));
                }
            }
        }
    }

    fn choose_answer(&self, job: JobRef, cx: &mut ScreenContext<'_>) {
        let Some(question) = self.question(cx.world).cloned() else { return };
        let Some(choice) = self.matches(&question).get(self.list.index()).copied() else {
            return;
        };
        let is_single_choice = question.kind == Kind::SelectOne;
        cx.world.drafts.edit(job, |editor| {
            report::choose(editor, &question, &choice.name);
            editor.moves_on = is_single_choice;
        });
        if is_single_choice {
            cx.close();
        }
    }

    fn selected_part(&self, world: &World) -> Option<CataloguePart> {
        self.catalogue(world).into_iter().nth(self.list.index())
    }

    /// Adds one of the selected part to the report, and gives its index among the report's parts.
    fn add_selected_part(&self, job: JobRef, cx: &mut ScreenContext<'_>) -> Option<usize> {
        let part = self.selected_part(cx.world)?;
        let mut index = None;
        cx.world.drafts.edit(job, |editor| {
            editor.change(|draft| index = Some(add(&mut draft.parts, part)));
        });
        cx.close();
        index
    }
}

/// Gives the part's index. A part that is already listed counts one more.
fn add(parts: &mut Vec<Part>, added: CataloguePart) -> usize {
    let listed = parts.iter().position(|part| part.sku == added.sku && part.name == added.name);
    let index = listed.unwrap_or_else(|| {
        parts.push(added.with_quantity(Number(Decimal::ZERO)));
        parts.len() - 1
    });
    parts[index].quantity.0 = parts[index].quantity.0.saturating_add(Decimal::ONE);
    index
}

impl Screen for SearchPicker {
    fn title(&self, world: &World) -> Phrase {
        match self.searched {
            Searched::Parts(_) => phrase!("search-picker-add-a-part"),
            Searched::PartToRequest => phrase!("search-picker-ask-for-a-part"),
            Searched::Choices(..) => {
                self.question(world).map(|row| row.label.to_phrase()).unwrap_or_default()
            }
        }
    }

    fn layer(&self) -> Layer {
        Layer::Popup
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        match self.searched {
            Searched::Parts(_) | Searched::PartToRequest => {
                vec![Query::Parts(self.text().into()), Query::Van]
            }
            Searched::Choices(..) => Vec::new(),
        }
    }

    fn refresh(&mut self, world: &mut World) {
        self.list.set_len(self.rows(world).len());
    }

    /// A scanned code that matches exactly is chosen at once. Other results wait for the user.
    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        let ready = self.queries(cx.world).iter().all(|query| cx.world.cache.is_ready(query));
        if !ready || !std::mem::take(&mut self.scanned) || self.text().is_empty() {
            return;
        }
        let text = self.text();
        let is_exact_match = match self.question(cx.world) {
            Some(question) => {
                self.matches(question).first().is_some_and(|it| it.name == text && !it.chosen)
            }
            None => self
                .catalogue(cx.world)
                .first()
                .is_some_and(|it| it.barcode == text || it.sku.eq_ignore_ascii_case(text)),
        };
        if !is_exact_match {
            return;
        }
        match self.searched {
            Searched::Choices(..) | Searched::PartToRequest => self.choose_selected(cx),
            // Each scan counts one, so that the next scan is never typed into a quantity.
            Searched::Parts(job) => {
                let part = &self.catalogue(cx.world)[0];
                cx.notify(phrase!(
                    "search-picker-added",
                    amount = Quantity::from(1).in_unit(&part.unit),
                    name = part.name
                ));
                self.add_selected_part(job, cx);
            }
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let kind = self.question(world).map(|row| row.kind);
        let enter = match kind {
            Some(Kind::Rank) => phrase!("hint-give-next-place"),
            Some(Kind::SelectMultiple) => phrase!("hint-mark-or-unmark"),
            None if matches!(self.searched, Searched::Parts(_)) => phrase!("hint-add"),
            _ => phrase!("hint-choose"),
        };
        let back = if kind.is_some_and(Kind::takes_several) {
            phrase!("hint-done")
        } else {
            phrase!("hint-back")
        };
        let mut offers = vec![
            KeyAction::Enter.hint(enter).explained(phrase!("search-picker-take")),
            KeyAction::Up.hint(phrase!("search-picker-move")),
            KeyAction::Back.hint(back),
        ];
        offers.extend(keymap::motions_but_up());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::Enter => self.choose_selected(cx),
            KeyAction::Back => cx.close(),
            _ => drop(self.list.navigate(action)),
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        let taken = self.search.key(key);
        if taken {
            self.list.select(0);
        }
        taken
    }

    fn paste(&mut self, text: &str, _: &mut ScreenContext<'_>) -> bool {
        self.scanned = self.search.paste(text);
        self.list.select(0);
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        self.list.press(target);
        self.choose_selected(cx);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(centred(area, 68, 16), self.title(world), Tone::Strong);
        let (top, area) = split_top(inside, 1);
        let (prompt, nothing) = match self.searched {
            Searched::Parts(_) | Searched::PartToRequest => {
                (phrase!("search-picker-part-prompt"), phrase!("search-picker-type-a-name"))
            }
            Searched::Choices(..) => (
                phrase!("search-picker-type-to-search"),
                phrase!("search-picker-no-choice-matches"),
            ),
        };
        self.search.draw(canvas, top, true, prompt);
        let rows = self.rows(world);
        if rows.is_empty() {
            list::empty(canvas, area, nothing);
        }
        self.list.draw(
            canvas,
            area,
            rows.len(),
            |_| 1,
            |canvas, index, row| {
                let row = list::marked(canvas, row, index == self.list.index());
                let row = canvas.right(row, &Line::new(world.say(&rows[index].1), Tone::Quiet));
                canvas.text(row, &rows[index].0, Tone::Strong);
            },
        );
    }
}

//! The van: the server's quantities, what unconfirmed work would take, and requests for parts.

use ratatui::layout::Rect;

use super::prompt::{Field, Prompt, Purpose};
use super::search_picker::SearchPicker;
use super::{outbox_item, summary};
use crate::common::CommandId;
use crate::common::text::fold;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::Phase;
use crate::tui::canvas::{Canvas, ClickTarget, split_right, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::search::Search;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Key, Pointer, Query, QueryAnswer, format, status_text};
use crate::work::{
    Action, CataloguePart, CommandKind, NO_RECORD, PartOutcome, PartRequest, Quantity, Request,
    RequestedPart, StockLine, Van,
};

/// The widths of the columns of figures, each with the gap before it.
const COLUMNS: [u16; 3] = [10, 10, 13];
/// From this width a line has room for its SKU, and for what would be left.
const ROOMY: u16 = 66;

#[derive(Default)]
pub(in crate::tui) struct Stock {
    search: Search,
    list: List<RowKey>,
    /// How many requests there were when it last looked.
    request_count: Option<usize>,
}

#[derive(PartialEq)]
enum RowKey {
    Line(String),
    Request(CommandId),
}

#[derive(Clone, Copy)]
enum Row<'a> {
    Line(&'a StockLine),
    Request(&'a RequestedPart),
}

impl Row<'_> {
    fn key(&self) -> RowKey {
        match self {
            Self::Line(line) => RowKey::Line(line.sku.clone()),
            Self::Request(requested) => RowKey::Request(requested.id),
        }
    }

    fn searched_text(&self) -> String {
        fold(&match self {
            Self::Line(line) => format!("{} {}", line.sku, line.name),
            Self::Request(requested) => requested.request.part.to_string(),
        })
    }
}

/// The van, for a screen that asks [`Query::Van`].
pub(super) fn van(world: &World) -> Option<&Van> {
    let QueryAnswer::Van(van) = world.cache.latest(QueryKind::Van)? else { return None };
    Some(van)
}

/// Such as "5 m in the van, 2 m waiting", if the office keeps stock of the part.
pub(super) fn in_the_van(world: &World, sku: &str) -> Option<Phrase> {
    let line = van(world)?.line(sku)?;
    let confirmed = phrase!("stock-amount-in-van", amount = line.confirmed.in_unit(&line.unit));
    Some(if line.waiting == Quantity::ZERO {
        confirmed
    } else {
        Phrase::listed([
            confirmed,
            phrase!("stock-amount-waiting", amount = line.waiting.in_unit(&line.unit)),
        ])
    })
}

impl Stock {
    /// The van's lines, then the requests.
    fn rows<'a>(&self, world: &'a World) -> Vec<Row<'a>> {
        let Some(van) = van(world) else { return Vec::new() };
        let mut rows = Vec::from_iter(van.lines.iter().map(Row::Line));
        rows.extend(van.requests.iter().map(Row::Request));
        let search = fold(self.search.text());
        for word in search.split_whitespace() {
            rows.retain(|row| row.searched_text().contains(word));
        }
        rows
    }

    fn selected<'a>(&self, world: &'a World) -> Option<Row<'a>> {
        self.rows(world).get(self.list.index()).copied()
    }

    fn open_selected(&self, cx: &mut ScreenContext<'_>) {
        match self.selected(cx.world) {
            Some(Row::Request(requested)) => {
                cx.open(outbox_item::OutboxItemScreen::new(requested.id))
            }
            Some(Row::Line(line)) if cx.world.server_takes(CommandKind::RequestPart) => {
                let StockLine { sku, name, unit, .. } = line.clone();
                let part = CataloguePart { sku, name, unit, barcode: String::new() };
                cx.open(request_prompt(cx.world, part));
            }
            Some(Row::Line(_)) | None => {}
        }
    }

    fn empty_text(&self, world: &World) -> Phrase {
        match world.cache.failure(QueryKind::Van) {
            Some(why) => why.clone(),
            None if self.search.is_shown() => phrase!("stock-no-part-matches"),
            None => {
                phrase!("stock-empty")
            }
        }
    }
}

/// Asks how much of a part is wanted, and queues the request.
pub(super) fn request_prompt(world: &World, part: CataloguePart) -> Prompt {
    let unit = (!part.unit.is_empty()).then(|| phrase!("stock-in-unit", unit = part.unit));
    let name = Phrase::listed([format::dotted![part.name, part.sku], unit.to_phrase()]);
    let intro = Phrase::joined([Some(name), in_the_van(world, &part.sku)], "\n");
    let fields = vec![
        Field::line(phrase!("stock-quantity"), "")
            .with_placeholder(phrase!("placeholder-quantity")),
        Field::line(phrase!("stock-note"), "").with_placeholder(phrase!("stock-note-example")),
    ];
    let send = move |texts: &[&str], cx: &mut ScreenContext<'_>| {
        if texts[0].trim().is_empty() {
            return Err(phrase!("stock-say-how-much"));
        }
        let quantity = texts[0].parse::<Quantity>().map_err(|why| why.to_phrase())?;
        let part = part.clone().with_quantity(quantity.into());
        let request = PartRequest { part, note: texts[1].trim().into() };
        cx.request_and_close(Request::queue(NO_RECORD, Action::RequestPart(request)));
        Ok(())
    };
    Prompt::new(phrase!("stock-request-title"), Purpose::Queues, fields, phrase!("stock-ask"), send)
        .with_intro(intro)
}

impl Screen for Stock {
    fn title(&self, _: &World) -> Phrase {
        phrase!("stock-title")
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Van]
    }

    fn refresh(&mut self, world: &mut World) {
        let Some(van) = van(world).filter(|_| world.cache.is_ready(&Query::Van)) else { return };
        // Below a long list, a request that has just been made would be out of sight.
        let before = self.request_count.replace(van.requests.len());
        if before.is_some_and(|before| before < van.requests.len()) {
            self.search = Search::default();
            self.list.seek(RowKey::Request(van.requests[0].id));
        }
        self.list.follow(&self.rows(world), Row::key);
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let can_ask = world.server_takes(CommandKind::RequestPart);
        let mut offers = Vec::from_iter(match self.selected(world) {
            _ if self.search.typing => Some(KeyAction::Enter.hint(phrase!("stock-choose"))),
            Some(Row::Line(_)) if can_ask => Some(
                KeyAction::Enter
                    .hint(phrase!("stock-ask-for-more"))
                    .explained(phrase!("stock-ask-for-more-help")),
            ),
            Some(Row::Request(_)) => Some(KeyAction::Enter.hint(phrase!("stock-open"))),
            Some(Row::Line(_)) | None => None,
        });
        let ask = KeyAction::New
            .hint(phrase!("stock-ask-for-a-part"))
            .explained(phrase!("stock-ask-for-a-part-help"));
        offers.extend(can_ask.then_some(ask));
        offers.push(KeyAction::Search.hint(phrase!("stock-search")));
        offers.push(KeyAction::Back.hint(if self.search.is_shown() {
            phrase!("hint-clear-search")
        } else {
            phrase!("hint-back")
        }));
        offers.push(KeyAction::SyncNow.help_only());
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::New => cx.open(SearchPicker::part_to_request()),
            KeyAction::Search => self.search.begin(),
            KeyAction::Back if self.search.is_shown() => self.search = Search::default(),
            KeyAction::Back => cx.close(),
            KeyAction::Enter if self.search.typing => self.search.typing = false,
            KeyAction::Enter => self.open_selected(cx),
            _ => drop(self.list.navigate(action)),
        }
    }

    fn is_typing(&self) -> bool {
        self.search.typing
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        self.search.key(key, &mut self.list)
    }

    fn paste(&mut self, text: &str, _: &mut ScreenContext<'_>) -> bool {
        self.search.paste(text);
        self.list = List::default();
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.open_selected(cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let frame = ListFrame::draw(canvas, area);
        if self.search.is_shown() {
            self.search.draw(canvas, frame.top, phrase!("stock-name-or-number"));
        } else {
            frame.title(canvas, phrase!("stock-in-the-van"));
        }
        let rows = self.rows(world);
        let line_count = rows.iter().filter(|row| matches!(row, Row::Line(_))).count();
        let caption = (line_count > 0).then(|| phrase!("stock-waiting-meaning"));
        frame.caption(canvas, caption, self.list.position());
        if rows.is_empty() && world.cache.is_ready(&Query::Van) {
            list::empty(canvas, frame.rows, self.empty_text(world));
        }
        let (headings, area) = split_top(frame.rows, (line_count > 0).into());
        let headings = list::marked(canvas, split_right(headings, 1).0, false);
        let names =
            [phrase!("stock-confirmed"), phrase!("stock-waiting"), phrase!("stock-would-leave")];
        draw_figures(canvas, headings, names.map(|name| Line::new(world.say(name), Tone::Quiet)));
        let heading = |index: usize| (index == line_count).then(|| phrase!("stock-asked-for"));
        let height = |index: usize| match rows[index] {
            Row::Line(_) => 1,
            Row::Request(_) => 2 + u16::from(heading(index).is_some()),
        };
        self.list.draw(canvas, area, rows.len(), height, |canvas, index, area| {
            let area = list::headed(canvas, area, heading(index));
            let area = list::marked(canvas, area, index == self.list.index());
            match rows[index] {
                Row::Line(line) => draw_line(canvas, area, line),
                Row::Request(requested) => draw_request(world, canvas, area, requested),
            }
        });
    }
}

/// Draws the columns that there is room for, and gives what is left of the row.
fn draw_figures(canvas: &mut Canvas, row: Rect, figures: [Line; 3]) -> Rect {
    let shown = if row.width >= ROOMY { 3 } else { 2 };
    figures.iter().zip(COLUMNS).take(shown).rev().fold(row, |rest, (figure, width)| {
        // A figure is never cut: one that is too wide takes room from the name.
        let after = canvas.right(rest, figure);
        Rect { width: after.width.min(rest.width.saturating_sub(width)), ..after }
    })
}

fn draw_line(canvas: &mut Canvas, row: Rect, line: &StockLine) {
    let figure = |quantity: Quantity, usual| {
        let tone = if quantity < Quantity::ZERO { Tone::Attention } else { usual };
        Line::new(quantity.in_unit(&line.unit), tone)
    };
    let mut figures = [figure(line.confirmed, Tone::Strong), Line::default(), Line::default()];
    if line.waiting != Quantity::ZERO {
        figures[1] = Line::new(line.waiting.in_unit(&line.unit), Tone::Waiting);
        figures[2] = figure(line.expected(), Tone::Quiet);
    }
    let mut name = Line::new(&line.name, Tone::Strong);
    if row.width >= ROOMY && line.name != line.sku {
        name = name.then(format!("  {}", line.sku), Tone::Quiet);
    }
    let rest = draw_figures(canvas, row, figures);
    canvas.line(rest, &name);
}

fn draw_request(world: &World, canvas: &mut Canvas, area: Rect, requested: &RequestedPart) {
    let outcome = requested.answer.as_ref().map(|answer| answer.outcome);
    let state = match (outcome, requested.phase) {
        (Some(PartOutcome::Supplied), _) => {
            Line::new(world.say(requested.state()), Tone::Confirmed)
        }
        (Some(PartOutcome::Declined), _) => {
            Line::new(world.say(requested.state()), Tone::Attention)
        }
        (None, Phase::Confirmed) => Line::new(world.say(requested.state()), Tone::Plain),
        (None, phase) => status_text::phase(world, phase),
    };
    let (first, second) = split_top(area, 1);
    let first = canvas.right(first, &state);
    canvas.text(first, summary::part(&requested.request.part), Tone::Strong);
    let note = match &requested.answer {
        Some(answer) if !answer.note.is_empty() => phrase!("stock-office-note", note = answer.note),
        _ => requested.request.note.to_phrase(),
    };
    canvas.text(second, format::dotted![format::when(world, requested.made_at), note], Tone::Quiet);
}

//! One earlier visit, with the way to its pictures and to the visits beside it in the list.

use ratatui::layout::Rect;

use super::{rows, text};
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::screens::viewer::Viewer;
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::world::World;
use crate::tui::{Query, QueryAnswer, format};
use crate::work::{Request, VisitContent, VisitDetail, VisitKey};

const NEXT: KeyAction = KeyAction::Press(0);
const PREVIOUS: KeyAction = KeyAction::Press(1);
const FETCH: KeyAction = KeyAction::Press(2);

pub(super) struct VisitScreen {
    job: JobRef,
    key: VisitKey,
    page: Page,
}

pub(super) fn cached(world: &World, key: VisitKey) -> Option<&VisitDetail> {
    let QueryAnswer::Visit(detail) = world.cache.latest(QueryKind::Visit)? else { return None };
    (detail.visit.key == key).then_some(detail)
}

impl VisitScreen {
    pub(super) fn new(job: JobRef, key: VisitKey) -> Self {
        Self { job, key, page: Page::default() }
    }

    fn content<'a>(&self, world: &'a World) -> Option<&'a VisitContent> {
        cached(world, self.key)?.content.as_ref()
    }

    /// The visit that is `step` rows further down the job's history.
    fn neighbour(&self, world: &World, step: isize) -> Option<VisitKey> {
        let rows = rows(world, self.job);
        let index = rows.iter().position(|row| row.visit.key == self.key)?;
        Some(rows.get(index.checked_add_signed(step)?)?.visit.key)
    }

    fn turn(&mut self, world: &World, step: isize) {
        if let Some(key) = self.neighbour(world, step) {
            *self = Self::new(self.job, key);
        }
    }
}

impl Screen for VisitScreen {
    fn title(&self, world: &World) -> Phrase {
        let brief = cached(world, self.key).map(|detail| &detail.visit.brief);
        let day = brief.map(|brief| text::day(world, brief)).unwrap_or_default();
        format::dotted![phrase!("history-earlier-visit"), day]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Visit(self.key), Query::Job(self.job)]
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if cached(world, self.key).is_some_and(|detail| detail.visit.holding.can_be_fetched()) {
            offers.push(FETCH.button(phrase!("history-fetch-the-rest")));
        }
        offers.extend(self.content(world).and_then(|content| Viewer::offer(&content.files)));
        offers.extend(self.neighbour(world, 1).map(|_| NEXT.button(phrase!("history-next-visit"))));
        offers.extend(
            self.neighbour(world, -1).map(|_| PREVIOUS.button(phrase!("history-previous-visit"))),
        );
        Page::offers(offers)
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match self.page.navigate(action, &self.offers(cx.world)) {
            Some(KeyAction::Back) => cx.close(),
            Some(KeyAction::View) => {
                if let Some(VisitContent { report, files, .. }) = self.content(cx.world) {
                    cx.open(Viewer::new(files.clone(), 0).with_captions(report.captions.clone()));
                }
            }
            Some(NEXT) => self.turn(cx.world, 1),
            Some(PREVIOUS) => self.turn(cx.world, -1),
            Some(FETCH) => cx.request(Request::FetchVisits(vec![self.key])),
            _ => {}
        }
    }

    fn job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw(canvas, area, &self.offers(world), |doc| match cached(world, self.key) {
            Some(detail) => text::write_visit(world, detail, doc),
            None => doc.para(world.cache.failure(QueryKind::Visit), Tone::Attention),
        });
    }
}

//! A question with buttons. The first is always the safe one, and Esc destroys nothing.

use ratatui::layout::Rect;

use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::canvas::{Canvas, cells, centred, padded};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Layer, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::buttons;

use crate::tui::widgets::page::Page;
use crate::tui::world::World;

struct Choice {
    label: Phrase,
    run: Box<dyn Fn(&mut ScreenContext<'_>)>,
}

pub(super) struct Dialog {
    title: Phrase,
    text: Phrase,
    choices: Vec<Choice>,
    page: Page,
    is_quit: bool,
    /// The index of the choice that Esc makes. With none, Esc only closes the dialog.
    escape: Option<usize>,
}

impl Dialog {
    pub(super) fn new(title: Phrase, text: impl ToPhrase) -> Self {
        Self {
            title,
            text: text.to_phrase(),
            choices: Vec::new(),
            page: Page::default(),
            is_quit: false,
            escape: None,
        }
    }

    /// A button that does nothing but close it.
    pub(super) fn dismiss(self, label: Phrase) -> Self {
        self.choice(label, |_| {})
    }

    pub(super) fn choice(
        mut self,
        label: Phrase,
        then: impl Fn(&mut ScreenContext<'_>) + 'static,
    ) -> Self {
        self.choices.push(Choice { label, run: Box::new(then) });
        self
    }

    /// A choice that Esc makes too.
    pub(super) fn escape(
        self,
        label: Phrase,
        then: impl Fn(&mut ScreenContext<'_>) + 'static,
    ) -> Self {
        Self { escape: Some(self.choices.len()), ..self }.choice(label, then)
    }

    /// Marks it as the quit dialog, which pressing the quit key again confirms.
    pub(super) fn about_quitting(self) -> Self {
        Self { is_quit: true, ..self }
    }
}

impl Screen for Dialog {
    fn title(&self, _: &World) -> Phrase {
        self.title.clone()
    }

    fn layer(&self) -> Layer {
        Layer::Popup
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        let choices = self.choices.iter().enumerate();
        let mut offers = Page::offers(
            choices
                .map(|(index, choice)| KeyAction::Press(index).button(choice.label.clone()))
                .collect(),
        );
        offers.retain(|offer| offer.action != KeyAction::Up);
        offers.push(KeyAction::Up.help_only());
        offers.extend(self.is_quit.then(|| KeyAction::Quit.hint(phrase!("dialog-quit"))));
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let choice = match self.page.navigate(action, &self.offers(cx.world)) {
            Some(KeyAction::Back) => self.escape,
            Some(KeyAction::Press(index)) => Some(index),
            _ => return,
        };
        cx.close();
        if let Some(index) = choice {
            (self.choices[index].run)(cx);
        }
    }

    fn is_quit(&self) -> bool {
        self.is_quit
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let offers = self.offers(world);
        let width = area.width.min(60);
        let mut doc = world.document(width.saturating_sub(4));
        doc.para(&self.text, Tone::Plain);
        let buttons = buttons::button_rows(&offers, width.saturating_sub(4), world.language());
        let panel = centred(area, width, cells(doc.lines.len()).saturating_add(buttons + 3));
        canvas.panel(panel, &self.title, Tone::Strong);
        let inside = padded(panel).inner(ratatui::layout::Margin::new(0, 1));
        self.page.draw(canvas, inside, &offers, |page| *page = doc);
    }
}

//! A few fields and a button. What is typed stays until it is saved, or given up on purpose.

mod field;

use std::rc::Rc;

use ratatui::layout::Rect;

pub(super) use self::field::Field;
use self::field::FieldKind;
use super::dialog::Dialog;
use crate::language::{Direction, Phrase, ToPhrase, phrase};
use crate::tui::canvas::{
    Canvas, ClickTarget, cells, centred, split_bottom, split_left, split_top,
};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Layer, Screen, ScreenContext};
use crate::tui::set_aside::Fields;
use crate::tui::theme::Tone;
use crate::tui::widgets::buttons;

use crate::tui::widgets::list::List;
use crate::tui::widgets::text::{Line, width};
use crate::tui::widgets::text_input::{Shape, TextInput};
use crate::tui::world::World;
use crate::tui::{Key, Pointer, Query, format};
use crate::work::{Request, UnsentText};

/// Given each field's text, it closes the prompt or sends an intent that will. An error is shown.
type Save = Box<dyn Fn(&[&str], &mut ScreenContext<'_>) -> Result<(), Phrase>>;
type ToUnsentText = Rc<dyn Fn(&[&str]) -> UnsentText>;
type BackHandler = Box<dyn Fn(&mut ScreenContext<'_>)>;

pub(in crate::tui) struct Prompt {
    title: Phrase,
    intro: Phrase,
    fields: Vec<Field>,
    /// The fields, then the button.
    focus: List<usize>,
    button: Phrase,
    save: Save,
    error: Option<Phrase>,
    purpose: Purpose,
    /// What Esc does where there is nothing to go back to, with its hint.
    instead_of_back: Option<(Phrase, BackHandler)>,
    /// Turns the fields into the text that is saved while they are being typed.
    to_unsent_text: Option<ToUnsentText>,
    /// Its first text was typed earlier, and then left or cut off.
    is_resumed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It changes a draft, or signs in.
    Local,
    /// It queues something for the server, which the end of a scan must never do.
    Queues,
    /// There is nothing behind it to go back to.
    Unlock,
}

impl Prompt {
    pub(super) fn new(
        title: impl ToPhrase,
        purpose: Purpose,
        fields: Vec<Field>,
        button: Phrase,
        save: impl Fn(&[&str], &mut ScreenContext<'_>) -> Result<(), Phrase> + 'static,
    ) -> Self {
        Self {
            title: title.to_phrase(),
            intro: Phrase::EMPTY,
            fields,
            focus: List::default(),
            button,
            save: Box::new(save),
            error: None,
            purpose,
            instead_of_back: None,
            to_unsent_text: None,
            is_resumed: false,
        }
    }

    pub(super) fn for_unsent_text(
        title: Phrase,
        fields: Vec<Field>,
        to_unsent_text: impl Fn(&[&str]) -> UnsentText + 'static,
    ) -> Self {
        let to_unsent_text = Rc::new(to_unsent_text);
        let to_send = to_unsent_text.clone();
        let send = move |texts: &[&str], cx: &mut ScreenContext<'_>| {
            cx.request_and_close(Request::SendText(to_send(texts).into()));
            Ok(())
        };
        let prompt = Self::new(title, Purpose::Queues, fields, phrase!("prompt-save"), send);
        Self { to_unsent_text: Some(to_unsent_text), ..prompt }
    }

    pub(in crate::tui) fn resumed(self) -> Self {
        Self { is_resumed: true, ..self }
    }

    pub(super) fn with_intro(self, intro: impl ToPhrase) -> Self {
        Self { intro: intro.to_phrase(), ..self }
    }

    pub(super) fn on_back(
        self,
        hint: Phrase,
        then: impl Fn(&mut ScreenContext<'_>) + 'static,
    ) -> Self {
        Self { instead_of_back: Some((hint, Box::new(then))), ..self }
    }

    fn field(&self) -> Option<&Field> {
        self.fields.get(self.focus.index())
    }

    fn input(&mut self) -> Option<&mut TextInput> {
        let field = self.fields.get_mut(self.focus.index()).filter(|field| !field.is_chosen())?;
        Some(&mut field.input)
    }

    fn enter_saves(&self) -> bool {
        self.focus.index() + 1 >= self.fields.len()
    }

    fn texts(&self) -> Vec<&str> {
        self.fields.iter().map(|field| field.input.text()).collect()
    }

    fn has_typing(&self) -> bool {
        let changed = |field: &Field| field.input.text() != field.initial;
        self.purpose != Purpose::Unlock && (self.is_resumed || self.fields.iter().any(changed))
    }

    /// A second Esc leaves, and keeps the typing for the next time that this prompt is opened.
    fn ask_about_leaving(&self) -> Dialog {
        let unsent_text = self.unsent_text();
        let prompt = self.identity();
        let kept_text = |field: &Field| match field.input.shape() {
            Shape::Secret => String::new(),
            Shape::Line | Shape::Lines => field.input.text().into(),
        };
        let texts: Vec<String> = self.fields.iter().map(kept_text).collect();
        let has_mistake = self.fields.iter().any(|field| field.meaning().is_err());
        let leave = move |cx: &mut ScreenContext<'_>| {
            let set_aside = &mut cx.world.set_aside;
            if let Some(text) = unsent_text.clone() {
                set_aside.keep_work(text);
            }
            // Work cannot hold a field that cannot be read, such as half a date.
            if unsent_text.is_none() || has_mistake {
                set_aside.keep_fields(Fields { prompt: prompt.clone(), texts: texts.clone() });
            }
            cx.close();
        };
        let text = phrase!("prompt-esc-again-leaves");
        Dialog::new(phrase!("prompt-not-finished"), text)
            .dismiss(phrase!("prompt-keep-typing"))
            .choice(phrase!("prompt-throw-it-away"), |cx| cx.close())
            .escape(phrase!("prompt-leave-for-later"), leave)
    }

    fn identity(&self) -> [Phrase; 2] {
        [self.title.clone(), self.intro.clone()]
    }

    /// Takes over the typing that was set aside when this prompt was last open.
    fn take_back_typing(&mut self, world: &mut World) {
        if let Some(text) = self.unsent_text().filter(|_| self.is_resumed) {
            world.set_aside.forget_work(&text);
        }
        let texts = world.set_aside.take_fields(&self.identity()).unwrap_or_default();
        for (field, text) in self.fields.iter_mut().zip(texts) {
            field.input = TextInput::new(field.input.shape(), text);
        }
    }

    fn save(&mut self, cx: &mut ScreenContext<'_>) {
        if !(0..self.fields.len()).any(|index| self.stop_at_mistake(index)) {
            self.error = (self.save)(&self.texts(), cx).err().map(|why| format::sentence(&why));
        }
    }

    /// If a field cannot be read, this goes to it, says why, and returns true.
    fn stop_at_mistake(&mut self, index: usize) -> bool {
        let Err(why) = self.fields[index].meaning() else { return false };
        self.error = Some(format::sentence(&why));
        self.focus.select(index);
        true
    }

    fn leave_field(&mut self) {
        self.error = None;
        if !self.stop_at_mistake(self.focus.index()) {
            self.focus.navigate(KeyAction::Down);
        }
    }

    /// Chooses the next value for [`KeyAction::Right`], and otherwise the one before.
    fn step_choice(&mut self, world: &World, direction: KeyAction) {
        let focused = self.fields.get_mut(self.focus.index());
        let Some(field) = focused.filter(|field| field.is_chosen()) else { return };
        let choices = field.choices(world);
        let at = choices.iter().position(|(value, _)| *value == field.input.text()).unwrap_or(0);
        let by = if direction == KeyAction::Right { 1 } else { choices.len() - 1 };
        field.input = TextInput::new(Shape::Line, choices[(at + by) % choices.len()].0);
    }

    fn draw_field(&self, world: &World, canvas: &mut Canvas, index: usize, area: Rect) {
        let field = &self.fields[index];
        let focused = index == self.focus.index();
        let labels =
            self.fields.iter().map(|field| width(&world.say(&field.label))).max().unwrap_or(0);
        let (label, value) = split_left(area, cells(if labels == 0 { 0 } else { labels + 2 }));
        canvas.text(label, &field.label, if focused { Tone::Accent } else { Tone::Quiet });
        if field.is_chosen() {
            let choices = field.choices(world);
            let chosen = choices.iter().find(|(value, _)| *value == field.input.text());
            let (_, title) = chosen.unwrap_or(&choices[0]);
            let tone = if focused { Tone::Chosen } else { Tone::Button };
            let [before, after] = match world.language().direction() {
                Direction::LeftToRight => ["← ", " →"],
                Direction::RightToLeft => ["→ ", " ←"],
            };
            canvas.line(
                value,
                &Line::new(before, tone).then(world.say(title), tone).then(after, tone),
            );
        } else {
            let meaning = Line::new(world.say(field.meaning().unwrap_or_default()), Tone::Time);
            let input = canvas.right(split_top(value, field.height()).0, &meaning);
            field.input.draw(canvas, input, focused, &field.placeholder);
        }
    }
}

impl Screen for Prompt {
    fn title(&self, _: &World) -> Phrase {
        "jobsheet".into()
    }

    fn layer(&self) -> Layer {
        Layer::Popup
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        self.fields
            .iter()
            .filter(|field| field.kind == FieldKind::Form)
            .map(|_| Query::Forms)
            .collect()
    }

    fn refresh(&mut self, world: &mut World) {
        self.take_back_typing(world);
        self.focus.follow(&(0..=self.fields.len()).collect::<Vec<_>>(), |&index| index);
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        let mut offers = match self.field() {
            Some(field) if field.height() > 1 && self.enter_saves() => {
                vec![
                    KeyAction::Next
                        .hint(phrase!("prompt-finish"))
                        .explained(phrase!("prompt-go-to-button")),
                ]
            }
            Some(field) if field.height() > 1 => vec![KeyAction::Next.hint(phrase!("prompt-next"))],
            _ if self.enter_saves() => {
                vec![
                    KeyAction::Enter
                        .hint(phrase!("prompt-done"))
                        .explained(phrase!("prompt-finish-help")),
                    KeyAction::Next.help_only(),
                ]
            }
            _ => vec![
                KeyAction::Enter
                    .hint(phrase!("prompt-next"))
                    .explained(phrase!("prompt-next-field")),
                KeyAction::Next.help_only(),
            ],
        };
        if self.field().is_some_and(Field::is_chosen) {
            offers.push(
                KeyAction::Left
                    .hint(phrase!("prompt-choose"))
                    .explained(phrase!("prompt-show-previous-choice")),
            );
            offers.push(KeyAction::Right.help_only().explained(phrase!("prompt-show-next-choice")));
        }
        offers.extend(
            self.instead_of_back.iter().map(|(hint, _)| KeyAction::Back.hint(hint.clone())),
        );
        offers.extend([
            KeyAction::Up.hint(phrase!("prompt-move")),
            KeyAction::Down.help_only(),
            KeyAction::Previous.help_only(),
        ]);
        offers.push(match self.purpose {
            Purpose::Unlock => KeyAction::QuitNow.hint(phrase!("prompt-quit")),
            _ => KeyAction::Back.hint(phrase!("prompt-back")),
        });
        offers.push(KeyAction::Press(0).button(self.button.clone()));
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::Press(_) => self.save(cx),
            KeyAction::Enter if self.enter_saves() => self.save(cx),
            KeyAction::Enter => self.leave_field(),
            KeyAction::Next => {
                self.focus.select((self.focus.index() + 1) % (self.fields.len() + 1))
            }
            KeyAction::Previous => drop(self.focus.navigate(KeyAction::Up)),
            KeyAction::Left | KeyAction::Right => self.step_choice(cx.world, action),
            KeyAction::Back if self.has_typing() => cx.open(self.ask_about_leaving()),
            KeyAction::Back => match &self.instead_of_back {
                Some((_, handler)) => handler(cx),
                None => cx.close(),
            },
            _ => drop(self.focus.navigate(action)),
        }
    }

    fn is_typing(&self) -> bool {
        self.field().is_some_and(|field| !field.is_chosen())
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        self.input().is_some_and(|input| input.key(key))
    }

    fn paste(&mut self, text: &str, cx: &mut ScreenContext<'_>) -> bool {
        let Some(ended) = self.input().map(|input| input.paste(text)) else { return false };
        if ended {
            self.act(
                if self.purpose == Purpose::Queues { KeyAction::Down } else { KeyAction::Enter },
                cx,
            );
        }
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.focus.press(target) && self.field().is_some_and(Field::is_chosen) {
            self.step_choice(cx.world, KeyAction::Right);
        }
    }

    fn failed(&mut self, why: Phrase, _: &mut ScreenContext<'_>) {
        self.error = Some(why);
        if self.purpose == Purpose::Unlock {
            for field in &mut self.fields {
                field.input = TextInput::new(field.input.shape(), "");
            }
            self.focus.select(0);
        }
    }

    fn is_unsaved(&self) -> bool {
        self.to_unsent_text.is_none() && self.has_typing()
    }

    fn unsent_text(&self) -> Option<UnsentText> {
        let to_unsent_text = self.to_unsent_text.as_ref()?;
        self.has_typing().then(|| to_unsent_text(&self.texts()))
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let width = area.width.min(68);
        let gap = u16::from(area.height >= 18);
        let mut intro = world.document(width.saturating_sub(4));
        let mut error = world.document(width.saturating_sub(4));
        if !self.intro.is_empty() {
            intro.para(&self.intro, Tone::Plain);
            intro.lines.extend((gap > 0).then(Line::default));
        }
        if let Some(why) = &self.error {
            error.para(why, Tone::Attention);
        }
        let height = |index: usize| self.fields[index].height() + gap;
        let fields: u16 = (0..self.fields.len()).map(height).sum();
        let above = cells(intro.lines.len());
        let below = cells(error.lines.len());
        let panel = centred(area, width, above.saturating_add(below).saturating_add(fields + 3));

        let (rest, button) = split_bottom(canvas.panel(panel, &self.title, Tone::Strong), 1);
        let (rest, errors) = split_bottom(rest, below.min(rest.height.saturating_sub(1)));
        let (top, rest) = split_top(rest, above.min(rest.height.saturating_sub(fields.min(4))));
        canvas.lines(top, &intro.lines);
        self.focus.draw(canvas, rest, self.fields.len(), height, |canvas, index, area| {
            self.draw_field(world, canvas, index, area);
        });
        canvas.lines(errors, &error.lines);
        buttons::draw_buttons(
            canvas,
            button,
            &self.offers(world),
            self.field().is_none().then_some(0),
        );
    }
}

//! The welcome screen of a first run, and the prompts to enrol and to sign in again.

use ratatui::layout::Rect;

use super::prompt::{Field, Prompt, Purpose};
use super::unlock;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Navigation, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;
use crate::tui::widgets::text_input::Shape;
use crate::tui::world::World;
use crate::tui::{Intent, OpenStoreRequest};

const ENROL: KeyAction = KeyAction::Press(0);
const DEMO: KeyAction = KeyAction::Press(1);
const LANGUAGE: KeyAction = KeyAction::Press(2);

/// The first screen of a terminal that has no store.
pub(super) struct Welcome {
    needs_passphrase: bool,
    page: Page,
}

impl Welcome {
    pub(super) fn new(needs_passphrase: bool) -> Self {
        Self { needs_passphrase, page: Page::default() }
    }
}

impl Screen for Welcome {
    fn title(&self, _: &World) -> Phrase {
        "jobsheet".into()
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Page::offers(vec![
            ENROL.button(phrase!("welcome-enrol")),
            DEMO.button(phrase!("welcome-try-the-demo")),
            LANGUAGE.button(world.language().next().name().into()),
        ]);
        offers.retain(|offer| !matches!(offer.action, KeyAction::Back | KeyAction::Up));
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match self.page.navigate(action, &self.offers(cx.world)) {
            Some(ENROL) => cx.open(enrol(self.needs_passphrase)),
            Some(DEMO) => cx.request(Intent::OpenStore(OpenStoreRequest::Demo)),
            Some(LANGUAGE) => cx.navigations.push(Navigation::Act(KeyAction::Language)),
            _ => {}
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw(canvas, centred(area, 60, 12), &self.offers(world), |doc| {
            doc.line(Line::new(world.say(phrase!("welcome-title")), Tone::Accent));
            doc.para(phrase!("welcome-tagline"), Tone::Quiet);
            doc.gap();
            doc.para(phrase!("welcome-terminal-not-enrolled"), Tone::Plain);
            doc.gap();
            doc.para(phrase!("welcome-demo-needs-neither"), Tone::Plain);
        });
    }
}

fn invitation_fields(url: &str) -> Vec<Field> {
    vec![
        Field::line(phrase!("welcome-server"), url).with_placeholder("https://…".into()),
        Field::line(phrase!("welcome-code"), "")
            .with_placeholder(phrase!("welcome-from-the-office")),
    ]
}

pub(super) fn enrol(needs_passphrase: bool) -> Prompt {
    let mut fields = invitation_fields("");
    let mut intro = phrase!("welcome-enrol-intro");
    if needs_passphrase {
        fields.push(
            Field::new(phrase!("welcome-passphrase"), Shape::Secret, "")
                .with_placeholder(phrase!("welcome-passphrase-length")),
        );
        fields.push(Field::new(phrase!("welcome-again"), Shape::Secret, ""));
        intro = sequence![intro, " ", phrase!("welcome-passphrase-intro")];
    }
    let prompt = Prompt::new(
        phrase!("welcome-enrol-this-terminal"),
        Purpose::Local,
        fields,
        phrase!("welcome-enrol"),
        |texts, cx| {
            let passphrase =
                texts.get(3).map(|again| unlock::confirmed(texts[2], again)).transpose()?;
            let url = texts[0].trim().into();
            let code = texts[1].trim().into();
            cx.request(Intent::OpenStore(OpenStoreRequest::Enrol { url, code, passphrase }));
            Ok(())
        },
    );
    prompt.with_intro(intro)
}

pub(super) fn sign_in(url: &str) -> Prompt {
    let fields = invitation_fields(url);
    let prompt = Prompt::new(
        phrase!("welcome-sign-in-again"),
        Purpose::Local,
        fields,
        phrase!("welcome-sign-in"),
        |texts, cx| {
            let url = texts[0].trim().into();
            let code = texts[1].trim().into();
            cx.request_and_close(Intent::SignIn { url, code });
            Ok(())
        },
    );
    prompt.with_intro(phrase!("welcome-sign-in-again-intro"))
}

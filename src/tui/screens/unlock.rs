//! The screens that ask for a passphrase: choosing a technician, unlocking, recovery and signing
//! out.

use ratatui::layout::Rect;
use zeroize::Zeroizing;

use super::dialog::Dialog;
use super::prompt::{Field, Prompt, Purpose};
use super::{quit, welcome};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, cells, centred};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::list::List;
use crate::tui::widgets::text_input::Shape;
use crate::tui::world::World;
use crate::tui::{Intent, OpenStoreRequest, Pointer};

/// The first screen of a terminal that has a store.
pub(super) fn first(owners: &[String]) -> Box<dyn Screen> {
    match owners {
        [_, _, ..] => Box::new(TechnicianList::default()),
        _ => Box::new(passphrase(phrase!("unlock-terminal-locked"), None)),
    }
}

/// The people who share a terminal.
#[derive(Default)]
struct TechnicianList(List<usize>);

impl Screen for TechnicianList {
    fn title(&self, _: &World) -> Phrase {
        "jobsheet".into()
    }

    fn refresh(&mut self, world: &mut World) {
        self.0.set_len(world.settings.owners.len() + 1);
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        [KeyAction::Enter.hint(phrase!("unlock-sign-in"))]
            .into_iter()
            .chain(keymap::motions())
            .collect()
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, cx.world.settings.owners.get(self.0.index())) {
            (KeyAction::Enter, Some(name)) => {
                cx.open(passphrase(name.to_phrase(), Some(name.clone())))
            }
            (KeyAction::Enter, None) => cx.open(welcome::enrol(true)),
            _ => drop(self.0.navigate(action)),
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.0.press(target) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let owners = &world.settings.owners;
        let rows = world.settings.owners.len() + 1;
        let panel = centred(area, 44, cells(rows).saturating_add(2));
        let inside = canvas.panel(panel, phrase!("unlock-who"), Tone::Strong);
        let row = |canvas: &mut Canvas, index, area| {
            let name =
                owners.get(index).map_or(phrase!("unlock-add-a-technician"), ToPhrase::to_phrase);
            canvas.text(
                area,
                name,
                if index == self.0.index() { Tone::Chosen } else { Tone::Plain },
            );
        };
        self.0.draw(canvas, inside, rows, |_| 1, row);
    }
}

fn secret_field(label: Phrase) -> Field {
    Field::new(label, Shape::Secret, "")
}

fn zeroizing(text: &str) -> Zeroizing<String> {
    Zeroizing::new(text.into())
}

/// A new passphrase, which was typed twice.
pub(super) fn confirmed(first: &str, again: &str) -> Result<Zeroizing<String>, Phrase> {
    if first == again {
        Ok(zeroizing(first))
    } else {
        Err(phrase!("unlock-two-passphrases-differ"))
    }
}

/// `technician` is given where there are several to choose from.
fn passphrase(title: Phrase, technician: Option<String>) -> Prompt {
    let chosen = technician.clone();
    let fields = vec![secret_field(phrase!("unlock-passphrase-field"))];
    let prompt =
        Prompt::new(title, Purpose::Unlock, fields, phrase!("unlock-button"), move |texts, cx| {
            let technician = chosen.clone();
            let passphrase = zeroizing(texts[0]);
            cx.request(Intent::OpenStore(OpenStoreRequest::Unlock {
                technician,
                passphrase,
                new: None,
            }));
            Ok(())
        });
    prompt.on_back(phrase!("unlock-forgot-it-more"), move |cx| {
        cx.open(other_ways(technician.clone()))
    })
}

fn other_ways(technician: Option<String>) -> Dialog {
    let is_shared = technician.is_some();
    Dialog::new(phrase!("unlock-other-ways-in"), phrase!("unlock-nothing-is-lost"))
        .dismiss(phrase!("unlock-back"))
        .choice(phrase!("unlock-forgot-passphrase"), |cx| cx.open(recovery()))
        .choice(phrase!("unlock-change-passphrase"), move |cx| cx.open(change(technician.clone())))
        .choice(phrase!("unlock-someone-else"), move |cx| {
            if is_shared { cx.close() } else { cx.open(welcome::enrol(true)) }
        })
}

fn recovery() -> Prompt {
    let code = Field::line(phrase!("unlock-recovery-code-field"), "")
        .with_placeholder(phrase!("unlock-recovery-code-length"));
    let fields = vec![
        code,
        secret_field(phrase!("unlock-new-passphrase")),
        secret_field(phrase!("unlock-again")),
    ];
    let prompt = Prompt::new(
        phrase!("unlock-forgot-passphrase"),
        Purpose::Local,
        fields,
        phrase!("unlock-button"),
        |texts, cx| {
            let passphrase = confirmed(texts[1], texts[2])?;
            cx.request(Intent::OpenStore(OpenStoreRequest::Recover {
                code: zeroizing(texts[0]),
                passphrase,
            }));
            Ok(())
        },
    );
    prompt.with_intro(phrase!("unlock-ring-the-office"))
}

fn change(technician: Option<String>) -> Prompt {
    let fields = vec![
        secret_field(phrase!("unlock-old-passphrase")),
        secret_field(phrase!("unlock-new-passphrase")),
        secret_field(phrase!("unlock-again")),
    ];
    Prompt::new(
        phrase!("unlock-change-passphrase"),
        Purpose::Local,
        fields,
        phrase!("unlock-change"),
        move |texts, cx| {
            let technician = technician.clone();
            let new = Some(confirmed(texts[1], texts[2])?);
            cx.request(Intent::OpenStore(OpenStoreRequest::Unlock {
                technician,
                passphrase: zeroizing(texts[0]),
                new,
            }));
            Ok(())
        },
    )
}

/// The lock screen. The store behind it is still open, and only its own passphrase unlocks it.
pub(in crate::tui) fn locked(technician: &str) -> impl Screen + use<> {
    let title = phrase!("unlock-locked", technician);
    let fields = vec![secret_field(phrase!("unlock-passphrase-field"))];
    let prompt =
        Prompt::new(title, Purpose::Unlock, fields, phrase!("unlock-button"), |texts, cx| {
            cx.request(Intent::Unlock(zeroizing(texts[0])));
            Ok(())
        });
    prompt
        .with_intro(phrase!("unlock-locked-intro"))
        .on_back(phrase!("unlock-sign-out-hint"), |cx| {
            cx.navigations.push(crate::tui::screen::Navigation::Act(KeyAction::SignOut))
        })
}

/// Asks first, and says what would be lost.
pub(in crate::tui) fn sign_out(cx: &mut ScreenContext<'_>, has_unsaved_typing: bool) {
    let kept = phrase!("unlock-sign-out-explanation");
    let text = quit::loss(cx.world, has_unsaved_typing).unwrap_or(kept);
    cx.open(
        Dialog::new(phrase!("unlock-sign-out-title"), text).dismiss(phrase!("unlock-stay")).choice(
            phrase!("unlock-sign-out"),
            |cx| {
                cx.effects.extend(cx.world.drafts.flush());
                cx.request(Intent::SignOut);
            },
        ),
    );
}

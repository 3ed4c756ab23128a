//! Sign-off: a summary for the customer to read, then their name and signature, or a refusal.

use ratatui::layout::Rect;

use super::prompt::{Field, Prompt, Purpose};
use super::signature_pad::SignaturePad;
use super::{job, review, summary};
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::tui::Query;
use crate::tui::canvas::Canvas;
use crate::tui::draft_editor::AttachmentSlot;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::world::World;
use crate::work::{Report, SignOff};

const SIGN: KeyAction = KeyAction::Press(0);
const REFUSE: KeyAction = KeyAction::Press(1);

/// The page that is turned towards the customer.
pub(super) struct CustomerSummary {
    job: JobRef,
    page: Page,
}

impl CustomerSummary {
    pub(super) fn new(job: JobRef) -> Self {
        Self { job, page: Page::default() }
    }
}

/// Asks for one line, makes it the sign-off, and closes the summary too.
fn prompt(job: JobRef, title: Phrase, field: Field, sign_off: fn(String) -> SignOff) -> Prompt {
    Prompt::new(title, Purpose::Local, vec![field], phrase!("sign-off-save"), move |texts, cx| {
        if texts[0].trim().is_empty() {
            return Err(phrase!("sign-off-required"));
        }
        let sign_off = sign_off(texts[0].trim().into());
        let draws = cx.world.settings.mouse && matches!(sign_off, SignOff::Signed { .. });
        cx.world.drafts.edit(job, |editor| {
            editor.change(|draft| draft.sign_off = Some(sign_off));
            editor.moves_on = true;
        });
        // Close this prompt, and the summary under it.
        cx.close();
        cx.close();
        if draws {
            cx.open(SignaturePad::new(job, AttachmentSlot::SignOff));
        }
        Ok(())
    })
}

impl Screen for CustomerSummary {
    fn title(&self, _: &World) -> Phrase {
        phrase!("sign-off-for-the-customer")
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Job(self.job)]
    }

    fn faces_customer(&self) -> bool {
        true
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        Page::offers(vec![
            SIGN.button(phrase!("sign-off-sign")),
            REFUSE.button(phrase!("sign-off-refuse")),
        ])
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match self.page.navigate(action, &self.offers(cx.world)) {
            Some(SIGN) => {
                let field = Field::line(phrase!("sign-off-name"), "")
                    .with_placeholder(phrase!("sign-off-person-signing"));
                cx.open(prompt(self.job, phrase!("sign-off-title"), field, |name| {
                    SignOff::Signed { name, signature: None, changed_since: false }
                }));
            }
            Some(REFUSE) => {
                let field = Field::line(phrase!("sign-off-reason"), "")
                    .with_placeholder(phrase!("sign-off-reason-example"));
                cx.open(prompt(self.job, phrase!("sign-off-no-signature"), field, |reason| {
                    SignOff::Refused { reason }
                }));
            }
            Some(KeyAction::Back) => cx.close(),
            _ => {}
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let Some(editor) = world.drafts.get(self.job) else { return };
        let report = Report { sign_off: None, ..review::preview(world, editor).0.for_customer() };
        self.page.draw(canvas, area, &self.offers(world), |doc| {
            doc.para(phrase!("sign-off-please-read-summary"), Tone::Quiet);
            doc.gap();
            if let Some(detail) = world.cache.job(self.job) {
                doc.field(phrase!("sign-off-job"), job::name(detail), Tone::Strong);
                doc.field(phrase!("sign-off-site"), &detail.job.address, Tone::Plain);
            }
            doc.field(
                phrase!("sign-off-by"),
                world.cache.status().map_or("", |it| &it.technician),
                Tone::Plain,
            );
            summary::visit(&report, doc);
            let form = editor.filled_form().form();
            let files = &editor.draft().files;
            summary::answers(&report, form, files, editor.language(), doc);
        });
    }
}

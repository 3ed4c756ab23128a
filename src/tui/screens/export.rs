//! Asking where a readable copy of a draft or a stuck item should go.

use super::prompt::{Field, Prompt, Purpose};
use crate::language::phrase;
use crate::tui::Intent;
use crate::work::ExportScope;

pub(super) fn prompt(scope: ExportScope) -> Prompt {
    let fields = vec![
        Field::line(phrase!("export-folder"), "")
            .with_placeholder(phrase!("export-folder-example")),
    ];
    let prompt = Prompt::new(
        phrase!("export-title"),
        Purpose::Queues,
        fields,
        phrase!("button-export"),
        move |texts, cx| {
            cx.request_and_close(Intent::Export(scope, texts[0].trim().into()));
            Ok(())
        },
    );
    prompt.with_intro(phrase!("export-intro"))
}

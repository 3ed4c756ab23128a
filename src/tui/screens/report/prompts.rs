//! The report's small prompts: a flag's reason, the time, a part's quantity, a caption.

use crate::common::limits::LINE_CHARS;
use crate::common::{FileId, JobRef};
use crate::forms::Flag;
use crate::forms::{Number, parse_time};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::tui::screens::prompt::{Field, Prompt, Purpose};
use crate::tui::screens::summary;
use crate::work::{Draft, Part, Quantity, TimeSpent};

/// Asks why these questions are sent unanswered or out of range. An empty reason removes their
/// flags.
pub(in crate::tui::screens) fn flag(
    job: JobRef,
    paths: Vec<String>,
    about: Phrase,
    reason: &str,
) -> Prompt {
    let field = Field::line(phrase!("report-reason"), reason)
        .with_placeholder(phrase!("report-flag-example"));
    let prompt = Prompt::new(
        phrase!("report-flag-title"),
        Purpose::Local,
        vec![field],
        phrase!("report-save"),
        move |texts, cx| {
            let reason = texts[0].trim();
            let flag = |path: &String| Flag { question: path.clone(), reason: reason.into() };
            cx.world.drafts.edit(job, |editor| {
                editor.moves_on = !reason.is_empty() && paths == [editor.draft().place.as_str()];
                editor.change(|draft| {
                    draft.flags.retain(|flag| !paths.contains(&flag.question));
                    draft.flags.extend(paths.iter().filter(|_| !reason.is_empty()).map(flag));
                });
            });
            cx.close();
            Ok(())
        },
    );
    prompt.with_intro(sequence![about, "\n", phrase!("report-flag-intro")])
}

pub(in crate::tui::screens) fn time(job: JobRef, spent: Option<TimeSpent>) -> Prompt {
    let field = |label, minutes: Option<u32>| {
        let text = minutes.map(|minutes| minutes.to_string()).unwrap_or_default();
        Field::line(label, &text).with_placeholder(phrase!("report-time-example"))
    };
    let fields = vec![
        field(phrase!("report-work"), spent.map(|it| it.work_minutes)),
        field(phrase!("report-travel"), spent.map(|it| it.travel_minutes)),
    ];
    let prompt = Prompt::new(
        phrase!("report-time-title"),
        Purpose::Local,
        fields,
        phrase!("report-save"),
        move |texts, cx| {
            let work_minutes = minutes(texts[0])?;
            let travel_minutes = minutes(texts[1])?;
            let typed =
                TimeSpent { work_minutes, travel_minutes, doubtful: false, corrected: true };
            let emptied = texts.iter().all(|text| text.trim().is_empty());
            let unchanged = spent.is_some_and(|it| {
                (it.work_minutes, it.travel_minutes) == (work_minutes, travel_minutes)
            });
            if emptied || !unchanged {
                let time = Some(typed).filter(|_| !emptied);
                cx.world.drafts.edit(job, |editor| editor.change(|draft| draft.time = time));
            }
            cx.close();
            Ok(())
        },
    );
    prompt.with_intro(phrase!("report-time-intro"))
}

fn minutes(text: &str) -> Result<u32, Phrase> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(0);
    }
    let minutes = match Number::parse_whole(text) {
        Ok(number) => number.0.try_into().ok(),
        // "1.5" could be a minute and a half, ninety minutes or sixty-five.
        Err(_) if !text.contains([':', 'h']) => None,
        Err(_) => parse_time(text)
            .ok()
            .and_then(|it| (i32::from(it.hour()) * 60 + i32::from(it.minute())).try_into().ok()),
    };
    minutes.ok_or_else(|| phrase!("report-not-a-time", text))
}

pub(in crate::tui::screens) fn quantity(job: JobRef, index: usize, part: &Part) -> Prompt {
    let fields = vec![
        Field::line(phrase!("report-quantity-field"), "")
            .with_placeholder(phrase!("placeholder-quantity")),
    ];
    let title = if part.unit.is_empty() {
        phrase!("report-how-many")
    } else {
        phrase!("report-how-much-in", unit = part.unit)
    };
    let prompt =
        Prompt::new(title, Purpose::Local, fields, phrase!("report-save"), move |texts, cx| {
            if !texts[0].trim().is_empty() {
                // A barcode that is scanned here by mistake is too large to be a `Quantity`.
                let quantity: Number =
                    texts[0].parse::<Quantity>().map_err(|why| why.to_phrase())?.into();
                if !quantity.is_positive() {
                    return Err(phrase!("report-quantity-not-positive"));
                }
                cx.world.drafts.edit(job, |editor| {
                    editor.change(|draft| draft.parts[index].quantity = quantity)
                });
            }
            cx.close();
            Ok(())
        });
    prompt.with_intro(quantity_intro(part))
}

pub(in crate::tui::screens) fn quantity_intro(part: &Part) -> Phrase {
    phrase!("report-quantity-intro", part = summary::part(part))
}

pub(super) fn caption(job: JobRef, draft: &Draft, file: FileId) -> Prompt {
    let caption = draft.captions.get(&file).map_or("", String::as_str);
    let field = Field::line(phrase!("report-caption-field"), caption)
        .with_placeholder(phrase!("report-caption-example"));
    let prompt = Prompt::new(
        phrase!("report-caption-field"),
        Purpose::Local,
        vec![field],
        phrase!("report-save"),
        move |texts, cx| {
            if texts[0].chars().count() > LINE_CHARS {
                return Err(phrase!("report-caption-too-long", most = LINE_CHARS));
            }
            cx.world
                .drafts
                .edit(job, |editor| editor.change(|draft| draft.set_caption(file, texts[0])));
            cx.close();
            Ok(())
        },
    );
    let name = draft.files.iter().find(|it| it.id == file).map(summary::file).unwrap_or_default();
    prompt.with_intro(sequence![name, "\n", phrase!("report-caption-intro")])
}

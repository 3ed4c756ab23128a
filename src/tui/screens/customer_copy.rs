//! The prompts that ask where to email the customer's copy of a report.

use super::job;
use super::prompt::{Field, Prompt, Purpose};
use crate::common::{JobRef, email};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::tui::world::World;
use crate::work::{Action, CopyRequest, CopyState, Draft, JobDetail, Request};

fn title() -> Phrase {
    phrase!("customer-copy-title")
}

fn contents() -> Phrase {
    phrase!("customer-copy-contents")
}

/// For a report that is being written. Nothing is asked for until that is submitted.
pub(super) fn for_draft(world: &World, draft: &Draft) -> Prompt {
    let job = draft.job;
    let known = world.cache.job(job).map(contact_email).unwrap_or_default();
    let field = address_field(if draft.copy_to.is_empty() { known } else { &draft.copy_to });
    let prompt = Prompt::new(
        title(),
        Purpose::Local,
        vec![field],
        phrase!("customer-copy-save"),
        move |texts, cx| {
            let to = if texts[0].trim().is_empty() { String::new() } else { address(texts[0])? };
            cx.world.drafts.edit(job, |editor| {
                editor.change(|draft| draft.copy_to = to);
                editor.moves_on = true;
            });
            cx.close();
            Ok(())
        },
    );
    prompt.with_intro(sequence![contents(), "\n", phrase!("customer-copy-goes-when-accepted")])
}

/// For the latest report that was submitted on a job.
pub(super) fn for_job(detail: &JobDetail) -> Prompt {
    let job = detail.job.id;
    let sent = detail.items.iter().filter(|item| item.copy_state() == Some(CopyState::Sent));
    let sent_to = sent.filter_map(|item| item.copy.as_ref()).next_back();
    let earlier =
        sent_to.map(|copy| phrase!("customer-copy-one-gone-already", address = copy.request.to));
    let prompt = asking(contact_email(detail), move |to| Request::SendCopy(job, to));
    prompt.with_intro(Phrase::joined(
        [job::name(detail), contents(), earlier.unwrap_or_default()],
        "\n",
    ))
}

/// For the report of an earlier request, whose address may be corrected.
pub(super) fn again(job: JobRef, earlier: &CopyRequest) -> Prompt {
    let CopyRequest { report_id, version, .. } = *earlier;
    let request =
        move |to| Request::queue(job, Action::SendCopy(CopyRequest { report_id, version, to }));
    asking(&earlier.to, request).with_intro(contents())
}

fn asking(known: &str, request: impl Fn(String) -> Request + 'static) -> Prompt {
    let fields = vec![address_field(known)];
    Prompt::new(
        title(),
        Purpose::Queues,
        fields,
        phrase!("customer-copy-ask-for-it"),
        move |texts, cx| {
            cx.request_and_close(request(address(texts[0])?));
            Ok(())
        },
    )
}

fn address_field(known: &str) -> Field {
    Field::line(phrase!("customer-copy-to"), known).with_placeholder("name@example.com".into())
}

fn address(typed: &str) -> Result<String, Phrase> {
    let typed = typed.trim();
    email::check(typed).map(|()| typed.into()).map_err(|why| why.to_phrase())
}

fn contact_email(detail: &JobDetail) -> &str {
    detail.job.contact.as_ref().map_or("", |contact| contact.details.email.trim())
}

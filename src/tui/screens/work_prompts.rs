//! The prompts that queue something: a note, a contact, a follow-up, or a correction of one.

use super::prompt::{Field, Prompt};
use super::summary::field_name;
use crate::common::JobRef;
use crate::tui::widgets::text_input::Shape;
use crate::work::{
    Contact, ContactDetails, ContactEdit, ContactField, FieldChange, FollowUp, Note, Parent,
    Target, TypedWork, UnsentText,
};

pub(super) fn new_note(job: JobRef, name: &str) -> Prompt {
    let action = TypedWork::AddNote(Note { text: String::new() });
    prompt(UnsentText { about: name.into(), target: Target::Record(job.into()), action })
}

pub(super) fn new_contact() -> Prompt {
    let action = TypedWork::CreateContact(ContactDetails::default());
    prompt(UnsentText { about: String::new(), target: Target::NewContact, action })
}

pub(super) fn edit_contact(Contact { id, details, .. }: &Contact) -> Prompt {
    let action = TypedWork::EditContact(ContactEdit { changes: details.beside(details) });
    prompt(UnsentText { about: details.name.clone(), target: Target::Record((*id).into()), action })
}

pub(super) fn new_follow_up(parent: Parent, name: &str) -> Prompt {
    let blank = FollowUp { parent, title: String::new(), description: String::new(), form: None };
    let action = TypedWork::CreateJob(blank);
    prompt(UnsentText { about: name.into(), target: Target::Record(parent.into()), action })
}

/// A prompt whose fields start with this text.
pub(in crate::tui) fn prompt(unsent_text: UnsentText) -> Prompt {
    let about = &unsent_text.about;
    let (title, intro) = match (unsent_text.target, &unsent_text.action) {
        (Target::Correction(_), _) => ("Correct and send again", about.clone()),
        (_, TypedWork::CreateContact(_)) => ("New contact", String::new()),
        (_, TypedWork::EditContact(_)) => ("Edit contact", String::new()),
        (_, TypedWork::CreateJob(_)) => {
            ("Follow-up job", format!("A new job for you, for {about}."))
        }
        (_, TypedWork::AddNote(_)) => ("Note for the office", about.clone()),
    };
    let fields = fields(&unsent_text.action);
    let typed = move |texts: &[&str]| {
        let mut typed = unsent_text.clone();
        copy_texts(&mut typed.action, texts);
        typed
    };
    Prompt::for_unsent_text(title, fields, typed).with_intro(intro)
}

fn fields(action: &TypedWork) -> Vec<Field> {
    let of_contact = |change: &FieldChange| {
        let hint = if change.field == ContactField::Name { "" } else { "optional" };
        Field::line(field_name(change.field), &change.new).with_placeholder(hint)
    };
    match action {
        TypedWork::AddNote(Note { text }) => {
            vec![
                Field::new("", Shape::Lines, text).with_placeholder("What should the office know?"),
            ]
        }
        TypedWork::CreateContact(details) => {
            details.beside(details).iter().map(of_contact).collect()
        }
        TypedWork::EditContact(ContactEdit { changes }) => changes.iter().map(of_contact).collect(),
        TypedWork::CreateJob(job) => vec![
            Field::line("Title", &job.title).with_placeholder("what needs doing"),
            Field::line("Details", &job.description).with_placeholder("optional"),
            Field::form(job.form.as_deref().unwrap_or_default()),
        ],
    }
}

/// Copies what was typed into the work. `texts` are in the order of its [`fields`].
fn copy_texts(action: &mut TypedWork, texts: &[&str]) {
    let mut texts = texts.iter().map(|text| text.trim().to_owned());
    let mut next = || texts.next().unwrap_or_default();
    match action {
        TypedWork::AddNote(Note { text }) => *text = next(),
        TypedWork::CreateContact(details) => {
            *details =
                ContactDetails { name: next(), phone: next(), email: next(), address: next() };
        }
        TypedWork::EditContact(ContactEdit { changes }) => {
            for change in changes {
                change.new = next();
            }
        }
        TypedWork::CreateJob(job) => {
            job.title = next();
            job.description = next();
            job.form = Some(next()).filter(|name| !name.is_empty());
        }
    }
}

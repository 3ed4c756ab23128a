//! The prompts that queue something: a note, a contact, a follow-up, or a correction of one.

use jiff::civil::Date;

use super::dialog::Dialog;
use super::prompt::{Field, Prompt};
use super::summary::field_name;
use super::{conversation, job};
use crate::forms::upcoming_day;
use crate::language::{Phrase, ToPhrase, calendar, phrase, sequence};
use crate::tui::format;
use crate::tui::screen::Screen;
use crate::tui::screen::ScreenContext;
use crate::tui::widgets::text_input::Shape;
use crate::tui::world::World;
use crate::work::{
    Author, CommandKind, Contact, ContactDetails, ContactEdit, ContactField, FieldChange, FollowUp,
    JobDetail, JobRequest, Note, Parent, Request, SitesLeftBehind, Target, TypedWork, UnsentText,
};

const FOR_ME: &str = "me";
const FOR_OFFICE: &str = "office";
/// The most of a message that is quoted above its answer, in characters.
const QUOTED_CHARS: usize = 240;

/// If the last word on the job was someone else's, it stays in sight while the note is typed.
pub(super) fn new_note(world: &World, detail: &JobDetail) -> Prompt {
    let name = job::name(detail);
    let action = TypedWork::AddNote(Note { text: String::new() });
    let target = Target::Record(detail.job.id.into());
    let prompt = prompt(world, UnsentText { about: world.language().write(&name), target, action });
    let Some(last) = detail.conversation.last().filter(|last| last.author != Author::Own) else {
        return prompt;
    };
    let mut quoted = String::from_iter(last.text.chars().take(QUOTED_CHARS)).replace('\n', " ");
    if quoted.len() < last.text.len() {
        quoted.push('…');
    }
    prompt.with_intro(sequence![name, "\n", conversation::writer(last).with_detail(quoted)])
}

pub(super) fn new_contact(world: &World) -> Prompt {
    let action = TypedWork::CreateContact(ContactDetails::default());
    prompt(world, UnsentText { about: String::new(), target: Target::NewContact, action })
}

pub(super) fn edit_contact(world: &World, contact: &Contact) -> Prompt {
    let details = &contact.details;
    let action = TypedWork::EditContact(ContactEdit { changes: details.beside(details) });
    let target = Target::Record(contact.id.into());
    prompt(world, UnsentText { about: details.name.clone(), target, action })
}

pub(super) fn new_follow_up(world: &World, parent: Parent, name: &str) -> Prompt {
    let action = TypedWork::CreateJob(FollowUp::new(parent, String::new()));
    prompt(world, UnsentText { about: name.into(), target: Target::Record(parent.into()), action })
}

/// Asks whether a contact's new address is meant for their open jobs too.
pub(in crate::tui) fn ask_about_sites(sites: SitesLeftBehind) -> Box<dyn Screen> {
    let text = phrase!(
        "work-prompts-move-site",
        jobs = Phrase::listed(sites.names()),
        address = sites.correction.new
    );
    let dialog = Dialog::new(phrase!("work-prompts-site-meant-too"), text)
        .dismiss(phrase!("work-prompts-only-the-contact"))
        .choice(phrase!("work-prompts-the-site-too"), move |cx| {
            cx.request(Request::CorrectSites(sites.clone()))
        });
    Box::new(dialog)
}

/// A prompt whose fields start with this text, or with what was set aside for the same purpose.
pub(in crate::tui) fn prompt(world: &World, unsent_text: UnsentText) -> Prompt {
    match world.set_aside.work(&unsent_text) {
        Some(set_aside) => prompt_with(world, set_aside.clone()).resumed(),
        None => prompt_with(world, unsent_text),
    }
}

/// Opens the latest of the texts that an earlier run left, and sets the others aside again.
pub(in crate::tui) fn resume(cx: &mut ScreenContext<'_>, mut texts: Vec<UnsentText>) {
    let Some(latest) = texts.pop() else { return };
    texts.into_iter().for_each(|text| cx.world.set_aside.keep_work(text));
    cx.open(prompt_with(cx.world, latest).resumed());
    cx.notify(phrase!("notice-text-restored"));
}

pub(in crate::tui) fn title(unsent_text: &UnsentText) -> Phrase {
    match (unsent_text.target, &unsent_text.action) {
        (Target::Correction(_), _) => phrase!("work-prompts-correct-title"),
        (_, TypedWork::CreateContact(_)) => phrase!("work-prompts-new-contact"),
        (_, TypedWork::EditContact(_)) => phrase!("work-prompts-edit-contact"),
        (_, TypedWork::CreateJob(_) | TypedWork::RequestJob(_)) => {
            phrase!("work-prompts-follow-up-job")
        }
        (_, TypedWork::AddNote(_)) => phrase!("work-prompts-note-title"),
    }
}

fn prompt_with(world: &World, unsent_text: UnsentText) -> Prompt {
    let title = title(&unsent_text);
    let about = &unsent_text.about;
    let intro = match (unsent_text.target, &unsent_text.action) {
        (Target::Correction(_), _) | (_, TypedWork::AddNote(_)) => about.to_phrase(),
        (_, TypedWork::CreateContact(_) | TypedWork::EditContact(_)) => Phrase::EMPTY,
        (_, TypedWork::CreateJob(_) | TypedWork::RequestJob(_)) => {
            phrase!("work-prompts-new-job", about)
        }
    };
    let today = format::local(world, world.time()).date();
    let fields = fields(world, &unsent_text);
    let typed = move |texts: &[&str]| {
        let mut typed = unsent_text.clone();
        copy_texts(&mut typed.action, texts, today);
        typed
    };
    Prompt::for_unsent_text(title, fields, typed).with_intro(intro)
}

fn fields(world: &World, unsent_text: &UnsentText) -> Vec<Field> {
    let of_contact = |change: &FieldChange| {
        let hint = if change.field == ContactField::Name {
            Phrase::EMPTY
        } else {
            phrase!("placeholder-optional")
        };
        Field::line(field_name(change.field), &change.new).with_placeholder(hint)
    };
    let target = unsent_text.target;
    match &unsent_text.action {
        TypedWork::AddNote(Note { text }) => {
            vec![
                Field::new(Phrase::EMPTY, Shape::Lines, text)
                    .with_placeholder(phrase!("work-prompts-note-example")),
            ]
        }
        TypedWork::CreateContact(details) => {
            details.beside(details).iter().map(of_contact).collect()
        }
        TypedWork::EditContact(ContactEdit { changes }) => changes.iter().map(of_contact).collect(),
        TypedWork::CreateJob(job) => follow_up_fields(world, target, job, FOR_ME),
        TypedWork::RequestJob(JobRequest(job)) => follow_up_fields(world, target, job, FOR_OFFICE),
    }
}

fn follow_up_fields(world: &World, target: Target, job: &FollowUp, owner: &str) -> Vec<Field> {
    let mut fields = vec![
        Field::line(phrase!("work-prompts-title"), &job.title)
            .with_placeholder(phrase!("work-prompts-what-needs-doing")),
        Field::line(phrase!("work-prompts-details"), &job.description)
            .with_placeholder(phrase!("work-prompts-optional")),
        Field::form(job.form.as_deref().unwrap_or_default()),
    ];
    // A server of the first release takes neither a date nor a job for the office.
    if !world.server_takes(CommandKind::RequestJob) {
        return fields;
    }
    let day = job.scheduled_on.map(|day| day.to_string()).unwrap_or_default();
    let today = format::local(world, world.time()).date();
    let read = move |typed: &str| {
        let day = upcoming_day(typed, today).map_err(|why| why.to_phrase())?;
        Ok(calendar::with_weekday_and_year(day))
    };
    let field = Field::line(phrase!("work-prompts-date"), &day)
        .with_placeholder(phrase!("work-prompts-date-example"));
    fields.push(field.read_by(read));
    // A correction is of the same kind as the work that it corrects.
    if !matches!(target, Target::Correction(_)) {
        let owners = vec![
            (FOR_ME, phrase!("work-prompts-me")),
            (FOR_OFFICE, phrase!("work-prompts-for-the-office")),
        ];
        fields.push(Field::choice(phrase!("work-prompts-for"), owners, owner));
    }
    fields
}

/// Copies what was typed into the work. `texts` are in the order of its [`fields`].
fn copy_texts(action: &mut TypedWork, texts: &[&str], today: Date) {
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
        TypedWork::CreateJob(job) | TypedWork::RequestJob(JobRequest(job)) => {
            job.title = next();
            job.description = next();
            job.form = Some(next()).filter(|name| !name.is_empty());
            job.scheduled_on = upcoming_day(&next(), today).ok();
            match next().as_str() {
                FOR_ME => *action = TypedWork::CreateJob(job.clone()),
                FOR_OFFICE => *action = TypedWork::RequestJob(JobRequest(job.clone())),
                _ => {}
            }
        }
    }
}

//! The commands that queue one small piece of work, or deal with one that is stuck.

use anyhow::{Result, bail};
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::sites::SiteArgs;
use super::{alerts, block_on, hours, output, stock};
use crate::common::{CommandId, ContactRef, JobRef, Now, RecordRef};
use crate::db::Worker;
use crate::device::actions::{self, Performed, Request};
use crate::device::store::{self, Store};
use crate::device::sync;
use crate::forms::upcoming_day;
use crate::outbox::waiting_notice;
use crate::work::{
    Action, Activity, Cancellation, ContactDeletion, ContactDetails, ContactEdit, ContactField,
    FollowUp, JobAnswer, JobRequest, JobVersion, Note, Parent, SiteCorrection,
};

#[derive(Debug, Clone, clap::Subcommand)]
pub(super) enum Command {
    /// Tell the office that you will do a job
    Accept(Job),
    /// Tell the office that you cannot do a job; it stays yours until they move it
    Decline {
        #[command(flatten)]
        job: Job,
        /// For the office to read
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Start travelling to a job
    Travel(Job),
    /// Start work on a job
    Start(Job),
    /// Pause a job's timer
    Pause(Job),
    /// Add a note to a job
    Note {
        #[command(flatten)]
        job: Job,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Have the customer's copy of a job's latest report emailed
    Copy {
        #[command(flatten)]
        job: Job,
        /// [default: the email address of the job's contact]
        #[arg(long, value_name = "ADDRESS")]
        to: Option<String>,
    },
    /// Add, edit or delete a contact
    #[command(subcommand)]
    Contact(Contact),
    /// Correct the address of a job's site
    Site {
        #[command(flatten)]
        job: Job,
        address: String,
    },
    /// Raise a job for yourself and print its ref, or leave one to the office
    FollowUp(FollowUpArgs),
    /// Ask the office for a part
    RequestPart(stock::RequestArgs),
    /// Cancel a follow-up that you raised
    Cancel(Job),
    /// Ask the server to reopen a completed job (needs the network)
    Reopen(Job),
    /// Try a parked item now
    Retry { command_id: CommandId },
    /// Send a refused item again, on the record as it now stands
    Resend { command_id: CommandId },
    /// Stop trying to send a refused or stuck item, or dismiss a lost one; it stays listed
    Withdraw { command_id: CommandId },
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct Job {
    /// The job's number or ref
    job: String,
}

impl Job {
    fn find(&self, store: &Store) -> store::Result<JobRef> {
        store.find_job(&self.job)
    }
}

#[derive(Debug, Clone, clap::Subcommand)]
pub(super) enum Contact {
    /// Add a contact, and print its ref
    #[command(mut_arg("name", |name| name.required(true)))]
    Add(Fields),
    /// Change the fields that are given
    Edit {
        #[arg(value_name = "REF")]
        contact: ContactRef,
        #[command(flatten)]
        fields: Fields,
        #[command(flatten)]
        sites: SiteArgs,
    },
    /// Delete a contact that you added
    Delete {
        #[arg(value_name = "REF")]
        contact: ContactRef,
    },
}

#[derive(Debug, Clone, clap::Args)]
#[group(required = true)]
pub(super) struct Fields {
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    phone: Option<String>,
    #[arg(long)]
    email: Option<String>,
    #[arg(long)]
    address: Option<String>,
}

impl Fields {
    pub(super) fn given(self) -> Vec<(ContactField, String)> {
        use ContactField::{Address, Email, Name, Phone};
        let given =
            [(Name, self.name), (Phone, self.phone), (Email, self.email), (Address, self.address)];
        given.into_iter().filter_map(|(field, text)| Some((field, text?.trim().into()))).collect()
    }

    fn applied_to(self, mut details: ContactDetails) -> ContactDetails {
        self.given().into_iter().for_each(|(field, text)| details.set(field, text));
        details
    }
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct FollowUpArgs {
    /// The contact that it is for
    #[arg(long, value_name = "REF", required_unless_present = "job", conflicts_with = "job")]
    contact: Option<ContactRef>,
    /// Or the job that it follows
    #[arg(long)]
    job: Option<String>,
    #[arg(long)]
    title: String,
    #[arg(long, default_value = "", hide_default_value = true)]
    description: String,
    /// The name of its form
    #[arg(long, value_name = "NAME")]
    form: Option<String>,
    /// The day that it is for: 2027-03-14, tomorrow, friday, or +7 for a week from today
    #[arg(long, value_name = "DAY", value_parser = day)]
    date: Option<Date>,
    /// Leave it to the office to assign
    #[arg(long)]
    for_office: bool,
    /// Correct this refused follow-up
    #[arg(long, value_name = "COMMAND_ID")]
    replaces: Option<CommandId>,
}

fn day(typed: &str) -> Result<Date> {
    let today = Now::read().time().date(&TimeZone::system());
    Ok(upcoming_day(typed, today)?)
}

pub(super) fn run(mut store: Store, command: Command) -> Result<()> {
    if let Command::Reopen(job) = &command {
        let job = store.salvaging(|store| job.find(store))?;
        return reopen(store, job);
    }
    let now = &Now::read();
    let (left_running, performed) = store.salvaging(|store| -> Result<_> {
        let request = request(store, command.clone(), now)?;
        Ok((store.stopped_by(&request, now.moment)?, actions::perform(store, request, now)?))
    })?;
    hours::ask_for_ends(&mut store, &left_running)?;
    match (&command, performed) {
        (_, Performed::Created(record)) => output::line(RecordRef::from(record))?,
        (Command::Resend { .. }, Performed::Replaced(id)) => output::line(id)?,
        (Command::Contact(Contact::Edit { sites, .. }), Performed::Queued(edit)) => {
            offer_to_correct_sites(&mut store, edit, *sites)?;
        }
        (Command::FollowUp(_), Performed::Replaced(id) | Performed::Queued(id)) => {
            output::line(store.salvaging(|store| store.item(id))?.item.record)?
        }
        _ => {}
    }
    let waiting = waiting_notice().to_string();
    output::say(match (command, performed) {
        (Command::Retry { .. }, _) => "It is due now, and goes with the next sync.",
        (Command::Withdraw { .. }, _) => "Withdrawn. It stays on this device.",
        (Command::Contact(_), Performed::NothingQueued) => "The contact already says that.",
        _ => &waiting,
    });
    Ok(())
}

fn offer_to_correct_sites(store: &mut Store, edit: CommandId, args: SiteArgs) -> Result<()> {
    if let Some(sites) = store.sites_left_behind(edit)?
        && args.are_meant(&sites.names(), "jobsheet site JOB ADDRESS")?
    {
        actions::perform(store, Request::CorrectSites(sites), &Now::read())?;
    }
    Ok(())
}

/// What a command asks of the terminal.
fn request(store: &Store, command: Command, now: &Now) -> Result<Request> {
    Ok(match command {
        Command::Accept(job) => answer_request(store, &job, JobAnswer::accepting)?,
        Command::Decline { job, reason } => {
            answer_request(store, &job, |version| JobAnswer::declining(version, &reason))?
        }
        Command::Travel(job) => Request::track(job.find(store)?, Activity::Travel),
        Command::Start(job) => Request::track(job.find(store)?, Activity::Work),
        Command::Pause(job) => Request::track(job.find(store)?, Activity::Pause),
        Command::Note { job, text } => {
            Request::queue(job.find(store)?, Action::AddNote(Note { text }))
        }
        Command::RequestPart(args) => stock::request(store, args)?,
        Command::Site { job, address } => {
            let job = job.find(store)?;
            let old = store.expected_site(job)?;
            let correction = SiteCorrection { old, new: address.trim().into() };
            Request::queue(job, Action::CorrectSite(correction))
        }
        Command::Copy { job, to } => copy_request(store, &job, to)?,
        Command::Contact(command) => contact_request(store, command, now)?,
        Command::FollowUp(args) => follow_up_request(store, args, now)?,
        Command::Cancel(job) => {
            Request::queue(job.find(store)?, Action::CancelJob(Cancellation {}))
        }
        Command::Retry { command_id } => Request::Retry(command_id),
        Command::Resend { command_id } => Request::Resend(command_id),
        Command::Withdraw { command_id } => Request::Withdraw(command_id),
        Command::Reopen(_) => bail!("only the server can reopen a job"),
    })
}

/// An answer is to the job as it now is, so any change that it acknowledges is printed.
fn answer_request(
    store: &Store,
    job: &Job,
    answer: impl FnOnce(JobVersion) -> JobAnswer,
) -> Result<Request> {
    let detail = store.job(job.find(store)?)?;
    alerts::say_changes(&detail.alerts);
    Ok(Request::queue(detail.job.id, Action::AnswerJob(answer(detail.job.version()))))
}

fn copy_request(store: &Store, job: &Job, to: Option<String>) -> Result<Request> {
    let job = store.job(job.find(store)?)?.job;
    let known = job.contact.map(|contact| contact.details.email).filter(|it| !it.is_empty());
    match to.or(known) {
        Some(to) => Ok(Request::SendCopy(job.id, to)),
        None => bail!("the job's contact has no email address; give one with --to"),
    }
}

fn contact_request(store: &Store, command: Contact, now: &Now) -> Result<Request> {
    Ok(match command {
        Contact::Add(fields) => {
            let details = fields.applied_to(ContactDetails::default());
            Request::Queue(now.id(), Action::CreateContact(details))
        }
        Contact::Edit { contact, fields, .. } => {
            let seen = store.contact(contact)?.details;
            let changes = seen.beside(&fields.applied_to(seen.clone()));
            Request::queue(contact, Action::EditContact(ContactEdit { changes }))
        }
        Contact::Delete { contact } => {
            Request::queue(contact, Action::DeleteContact(ContactDeletion {}))
        }
    })
}

fn follow_up_request(store: &Store, args: FollowUpArgs, now: &Now) -> Result<Request> {
    let FollowUpArgs { contact, job, title, description, form, date, for_office, replaces } = args;
    let parent = match contact {
        Some(contact) => Parent::Contact(contact),
        None => Parent::Job(store.find_job(&job.unwrap_or_default())?),
    };
    let follow_up = FollowUp { parent, title, description, form, scheduled_on: date };
    let action = if for_office {
        Action::RequestJob(JobRequest(follow_up))
    } else {
        Action::CreateJob(follow_up)
    };
    Ok(match replaces {
        Some(refused) => Request::Correct(refused, action),
        None => Request::Queue(now.id(), action),
    })
}

fn reopen(store: Store, job: JobRef) -> Result<()> {
    let store = Worker::spawn("store", store)?;
    block_on(async { Ok(sync::reopen(&store, job).await?) })?;
    output::say("The server has reopened the job.");
    Ok(())
}

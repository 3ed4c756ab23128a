//! The dispatcher's decisions about jobs, technicians and contacts.

use anyhow::Result;
use clap::Subcommand;

use crate::cli::output::say;
use crate::cli::queue::Fields;
use crate::cli::sites::SiteArgs;
use crate::common::{ContactRef, Now};
use crate::server::Database;
use crate::work::ContactField;

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// Cancel a job
    Cancel { job: String },
    /// Give a job to another technician, or to a crew that the first of them leads
    Assign {
        job: String,
        #[arg(required = true, value_name = "TECHNICIAN")]
        crew: Vec<String>,
    },
    /// Finish a job for good, as when it is billed; no technician can reopen it
    Close { job: String },
    /// Schedule a job again that is finished or cancelled, or had no access or needs a return
    Reopen { job: String },
    /// Change a technician's name; their terminals and their old name keep working
    RenameTechnician { old: String, new: String },
    /// Make one technician of two, who gets the jobs, terminals, work and names of both
    MergeTechnicians {
        /// The one who goes
        duplicate: String,
        /// The one whose name stays
        kept: String,
    },
    /// Change some of a contact's details
    EditContact {
        #[arg(value_name = "REF")]
        contact: ContactRef,
        #[command(flatten)]
        fields: Fields,
        #[command(flatten)]
        sites: SiteArgs,
    },
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::Cancel { job } => {
            database.cancel(now, &job)?;
            say(format_args!("{job} is cancelled."));
        }
        Command::Close { job } => {
            database.close(now, &job)?;
            say(format_args!("{job} is closed."));
        }
        Command::Reopen { job } => {
            database.reopen(now, &job)?;
            say(format_args!("{job} is scheduled."));
        }
        Command::Assign { job, crew } => {
            database.assign_crew(now, &job, &crew)?;
            say(format_args!("{job} is assigned to {}.", crew.join(", ")));
        }
        Command::RenameTechnician { old, new } => {
            database.rename_technician(now, &old, &new)?;
            say(format_args!("{old} is now {new}. Sheets may use either name."));
        }
        Command::MergeTechnicians { duplicate, kept } => {
            database.merge_technicians(now, &duplicate, &kept)?;
            say(format_args!("{duplicate} is now {kept}. Sheets may use either name."));
        }
        Command::EditContact { contact, fields, sites } => {
            edit_contact(database, contact, &fields.given(), sites)?;
        }
    }
    Ok(())
}

fn edit_contact(
    database: &mut Database,
    contact: ContactRef,
    fields: &[(ContactField, String)],
    sites: SiteArgs,
) -> Result<()> {
    let mut left_behind = database.jobs_at_address_of(contact)?;
    database.edit_contact(&Now::read(), contact, fields)?;
    say("The contact is changed.");

    let address = fields.iter().find(|(field, _)| *field == ContactField::Address);
    let Some((_, address)) = address.filter(|(_, text)| !text.is_empty()) else { return Ok(()) };
    let still_there = database.jobs_at_address_of(contact)?;
    left_behind.retain(|job| !still_there.contains(job));
    let jobs = Vec::from_iter(left_behind.iter().map(String::as_str));
    if !jobs.is_empty()
        && sites.are_meant(&jobs, "jobsheet server edit-job JOB --address ADDRESS")?
    {
        for job in jobs {
            database.move_site(&Now::read(), job, address)?;
            say(format_args!("{job} is at the new address."));
        }
    }
    Ok(())
}

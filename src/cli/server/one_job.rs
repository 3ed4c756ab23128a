//! Adding or changing one job, with a sheet's fields as options.

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches};

use super::changes;
use super::import::ConventionArgs;
use crate::cli::output::{self, say};
use crate::common::Now;
use crate::formats::job_fields;
use crate::server::{ImportSummary, ServerFolder};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Create one job, and print its number
    ///
    /// It needs --title. Without --number it is given one, and without --technician it is unassigned.
    AddJob(Order),
    /// Change some of a job's fields; an empty value clears one
    ///
    /// A sheet undoes the change only by changing that same cell.
    EditJob {
        /// Its number or ref
        job: String,
        #[command(flatten)]
        order: Order,
    },
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Order {
    #[command(flatten)]
    convention_args: ConventionArgs,
    #[command(flatten)]
    fields: Fields,
}

pub(super) fn run(command: Command, folder: ServerFolder<'_>) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::AddJob(Order { convention_args, fields }) => {
            let conventions = convention_args.conventions(folder)?;
            let options = convention_args.options(&conventions);
            let added = folder.add_job(now, &fields.0, &conventions, &options)?;
            print_new_technicians(&added);
            if added.unassigned > 0 {
                say("It has no technician yet. `server assign` gives it one.");
            }
            added.new_jobs.iter().try_for_each(output::line)
        }
        Command::EditJob { job, order: Order { convention_args, fields } } => {
            let conventions = convention_args.conventions(folder)?;
            let options = convention_args.options(&conventions);
            let edited = folder.edit_job(now, &job, &fields.0, &conventions, &options)?;
            print_new_technicians(&edited);
            if edited.updated == 0 {
                say(format_args!("{job} was so already."));
            }
            edited.jobs.iter().try_for_each(changes::print_job)
        }
    }
}

fn print_new_technicians(done: &ImportSummary) {
    if !done.technicians.is_empty() {
        say(format_args!("New technicians: {}.", done.technicians.join(", ")));
    }
}

/// The fields that were given, with their values. There is an option for each field of a sheet.
#[derive(Debug)]
struct Fields(Vec<(String, String)>);

impl clap::Args for Fields {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(job_fields().map(|field| {
            // clap keeps its names for the life of the program.
            let name: &'static str = field.replace('_', "-").leak();
            let option = Arg::new(field).long(name).value_name("VALUE").help_heading("Fields");
            match field {
                "technician" => option.action(ArgAction::Append).help("Give it again for a crew"),
                "scheduled_at" => option.help("A day, a time or a window: 2027-03-15 08:00-12:00"),
                "duration" => option.help("Such as 1:30 or 45 min"),
                "status" => option.help("Open, finished or cancelled"),
                "form" => option.help("The name of a published form"),
                _ => option,
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Fields {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |field: &str| {
            let values = Vec::from_iter(matches.get_many::<String>(field)?.map(String::as_str));
            Some((field.to_owned(), values.join("; ")))
        };
        Ok(Self(job_fields().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|fields| *self = fields)
    }
}

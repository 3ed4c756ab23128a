//! The technician's hours: clocking in and out, the timesheet, and corrections.

use anyhow::{Context, Result};
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::hours_table::{self, Days, duration};
use super::output::{self, local, say};
use crate::common::Now;
use crate::device::actions::{self, Request};
use crate::device::store::Store;
use crate::language::Language;
use crate::outbox::waiting_notice;
use crate::work::{
    ClockAction, Draft, HoursCorrection, HoursEntry, Period, days, typed_end, typed_period,
};

#[derive(Debug, Clone, clap::Subcommand)]
pub(super) enum Command {
    /// Begin your working day, or come back from a break
    ClockIn,
    /// Take a break; a job's timer pauses too
    Break,
    /// End your working day; a job's timer pauses too
    ClockOut,
    /// Give other times to an entry of `timesheet --entries`
    #[command(group = clap::ArgGroup::new("times").args(["from", "until"]).multiple(true).required(true))]
    CorrectHours {
        #[arg(value_name = "ID")]
        entry: Uuid,
        #[command(flatten)]
        times: Times,
    },
    /// Add attendance that you did not clock
    #[command(mut_arg("from", |it| it.required(true)), mut_arg("until", |it| it.required(true)))]
    AddAttendance(Times),
}

/// The times of a correction, and its reason.
#[derive(Debug, Clone, clap::Args)]
pub(super) struct Times {
    /// When it began: 08:00, or 2027-01-04 08:00
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// When it ended
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// Why; it is shown beside the entry
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) reason: String,
}

impl Times {
    /// `old`, with the times that are given.
    pub(super) fn applied_to(&self, old: Period, now: &Now, zone: &TimeZone) -> Result<Period> {
        let texts = [&self.from, &self.until].map(|text| text.as_deref().unwrap_or_default());
        Ok(typed_period(old, texts, now.time(), zone)?)
    }
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct TimesheetArgs {
    #[command(flatten)]
    days: Days,
    /// List each period, with the id by which it is corrected
    #[arg(long)]
    entries: bool,
    #[arg(long)]
    json: bool,
}

pub(super) fn run(store: &mut Store, command: &Command) -> Result<()> {
    let now = &Now::read();
    let request = match command {
        Command::ClockIn => Request::Clock(ClockAction::In),
        Command::Break => Request::Clock(ClockAction::Break),
        Command::ClockOut => Request::Clock(ClockAction::Out),
        Command::CorrectHours { entry, times } => {
            let entries = store.hours()?.entries;
            let found = entries.iter().find(|it| it.source.id() == *entry).with_context(|| {
                format!("there is no entry {entry}; `jobsheet timesheet --entries` lists them")
            })?;
            correction(Some(found), times, now)?
        }
        Command::AddAttendance(times) => correction(None, times, now)?,
    };
    let left_running = store.stopped_by(&request, now.moment)?;
    actions::perform(store, request, now)?;
    ask_for_ends(store, &left_running)?;
    say(waiting_notice());
    Ok(())
}

fn correction(entry: Option<&HoursEntry>, times: &Times, now: &Now) -> Result<Request> {
    let old = entry.map_or(Period { began_at: now.time(), ended_at: None }, |entry| entry.period);
    Ok(Request::CorrectHours(HoursCorrection {
        source: entry.map(|entry| entry.source),
        period: times.applied_to(old, now, &TimeZone::system())?,
        reason: times.reason.clone(),
    }))
}

/// Asks when each of these entries really ended. Unanswered, it stays marked as doubtful.
pub(super) fn ask_for_ends(store: &mut Store, left_running: &[HoursEntry]) -> Result<()> {
    for entry in left_running {
        if !ask_for_end(store, entry)? {
            let id = entry.source.id();
            say(format_args!(
                "It is marked as doubtful until you run \
                 `jobsheet correct-hours {id} --until TIME --reason TEXT`."
            ));
        }
    }
    Ok(())
}

/// The same for all that a report is about to take from its job's timer.
pub(super) fn ask_for_ends_before_report(
    store: &mut Store,
    draft: &Draft,
    now: &Now,
) -> Result<()> {
    if !draft.counts_timer() {
        return Ok(());
    }
    for entry in store.left_running_on(draft.job, now.moment)? {
        if !ask_for_end(store, &entry)? {
            say(
                "The report's time is marked as doubtful. To put it right, amend it with a `time`.",
            );
        }
    }
    Ok(())
}

/// Says whether it was answered.
fn ask_for_end(store: &mut Store, entry: &HoursEntry) -> Result<bool> {
    say(format_args!(
        "{} ran from {} for {} with no pause. Was it left running?",
        entry.title(),
        local(entry.period.began_at),
        duration(entry.minutes),
    ));
    if !output::can_ask() {
        return Ok(false);
    }
    loop {
        let answer = output::ask_for_line("When did you stop? (17:30, now, or Enter to skip)")?;
        if answer.is_empty() {
            return Ok(false);
        }
        let now = &Now::read();
        let mut correct = || -> Result<_> {
            let end = typed_end(&answer, entry.period.began_at, now.time(), &TimeZone::system())?;
            let request =
                Request::CorrectHours(HoursCorrection::ending(entry, end, Language::ENGLISH));
            Ok(actions::perform(store, request, now)?)
        };
        match correct() {
            Ok(_) => return Ok(true),
            Err(why) => say(why),
        }
    }
}

pub(super) fn timesheet(store: &Store, args: &TimesheetArgs) -> Result<()> {
    let zone = TimeZone::system();
    let range = args.days.range();
    let mut entries = store.hours()?.as_of(Now::read().moment);
    entries.retain(|entry| range.touches(entry, &zone));
    let mut days = days(&entries, &zone);
    days.retain(|day| range.has(day.date));
    match (args.entries, args.json) {
        (true, true) => output::json(&entries),
        (false, true) => output::json(&days),
        (true, false) => {
            let header = ["FROM", "UNTIL", "WHAT", "TIME", "NOTE", "STATE", "ID"];
            output::table(header, entries.iter().map(|entry| entry_row(entry, &zone)))
        }
        (false, false) => {
            let header = ["DATE", "ATTENDANCE", "TRAVEL", "WORK", "JOBS", "NOTE"];
            output::table(header, days.iter().map(hours_table::day_row))
        }
    }
}

fn entry_row(entry: &HoursEntry, zone: &TimeZone) -> [String; 7] {
    let [from, until, what, time, note] = hours_table::entry_row(entry, zone);
    [
        from,
        until,
        what,
        time,
        note,
        entry.progress.label().to_string(),
        entry.source.id().to_string(),
    ]
}

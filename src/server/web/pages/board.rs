//! The board: technicians by time, for a day or a week, beside the work that waits for a plan.

use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use minijinja::{Value, context};

use super::card::{Place, card};
use super::timeline::{self, SLOTS_IN_HOUR};
use crate::language::{phrase, sequence};
use crate::server::Error;
use crate::server::admin::ImportNotice;
use crate::server::admin::board::{BoardRow, Presence, QUEUE_COUNTED, Queue};
use crate::server::admin::moving::{Assignee, ChosenJob, Move, Start};
use crate::server::web::clock::Clock;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

/// A terminal with signal is heard from far more often than this.
const QUIET_AFTER: Duration = Duration::from_mins(10);
/// The most jobs that a week shows of one technician's day. The day's own board has the rest.
const SHOWN_IN_WEEK: usize = 5;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let clock = &request.clock;
    let day: Date = request.fields.parsed("day")?.unwrap_or(clock.today());
    let is_week = request.fields.text("view") == "week";
    let (first, length) = if is_week { (Clock::monday_of(day), 7) } else { (day, 1) };
    let days = Vec::from_iter(first.series(1.day()).take(length));
    let spans = Vec::from_iter(days.iter().map(|&day| clock.span(day, day)));
    let board = request.database.board(clock.now, &spans, &clock.zone)?;

    let first_days = board.rows.iter().filter_map(|row| row.days.first());
    let drawn = first_days
        .flat_map(|jobs| &jobs.first)
        .filter_map(|job| timeline::slots(job, first, clock));
    let hours = timeline::hours(drawn);
    let first_slot = hours.start * SLOTS_IN_HOUR;
    let mut rows = Vec::new();
    for BoardRow { technician, days: jobs } in &board.rows {
        if technician.is_suspended && jobs.iter().all(|day| day.count == 0) {
            continue;
        }
        let work = match &jobs[..] {
            [only] => day_row(&technician.name, only, day, first_slot, clock),
            week => week_row(&technician.name, week, &days, clock),
        };
        rows.push(context! { presence => presence(technician, clock), ..work });
    }

    let step = (length as i64).days();
    let heading = |day: &Date| {
        let is_today = *day == clock.today();
        context! { date => day.to_string(), name => clock.day(*day), is_today }
    };
    let values = context! {
        is_week,
        day => day.to_string(),
        previous => day.saturating_sub(step).to_string(),
        next => day.saturating_add(step).to_string(),
        days => Vec::from_iter(days.iter().map(heading)),
        hours => Vec::from_iter(hours.clone()),
        present_slot => timeline::present_slot(day, clock)
            .filter(|slot| hours.contains(&(slot / SLOTS_IN_HOUR)))
            .map(|slot| slot - first_slot),
        rows,
        technicians => working_names(&board.rows),
        unassigned => queue(&board.unassigned, clock),
        late => queue(&board.late, clock),
        undated => queue(&board.undated, clock),
    };
    request.page("board.html", values)
}

fn working_names(rows: &[BoardRow]) -> Vec<Value> {
    let working = rows.iter().map(|row| &row.technician).filter(|it| !it.is_suspended);
    working.map(|it| Value::from(&*it.name)).collect()
}

fn presence(technician: &Presence, clock: &Clock) -> Value {
    context! {
        name => &*technician.name,
        is_suspended => technician.is_suspended,
        heard => technician.last_contact.map(|time| clock.ago(time)),
        is_quiet => technician.last_contact.is_none_or(|time| clock.now.since(time) > QUIET_AFTER),
        backlog => technician.backlog,
    }
}

fn day_row(name: &str, jobs: &Queue, day: Date, first_slot: u32, clock: &Clock) -> Value {
    let mut any_time = Vec::new();
    let mut timed = Vec::new();
    for job in &jobs.first {
        let card = card(job, Place::Row(name), clock);
        match timeline::slots(job, day, clock) {
            None => any_time.push(card),
            Some(slots) => {
                timed
                    .push(context! { card, from => slots.start - first_slot, span => slots.len() });
            }
        }
    }
    context! { any_time, timed, more => jobs.count - jobs.first.len() }
}

fn week_row(name: &str, week: &[Queue], days: &[Date], clock: &Clock) -> Value {
    let cell = |(jobs, &day): (&Queue, &Date)| {
        let shown = &jobs.first[..jobs.first.len().min(SHOWN_IN_WEEK)];
        context! {
            date => day.to_string(),
            name => clock.day(day),
            cards => Vec::from_iter(shown.iter().map(|job| card(job, Place::Row(name), clock))),
            more => jobs.count - shown.len(),
        }
    };
    context! { cells => Vec::from_iter(week.iter().zip(days).map(cell)) }
}

fn queue(queue: &Queue, clock: &Clock) -> Value {
    context! {
        cards => Vec::from_iter(queue.first.iter().map(|job| card(job, Place::List, clock))),
        count => queue.count,
        has_uncounted => queue.count > QUEUE_COUNTED - queue.first.len(),
    }
}

pub(in crate::server::web) fn move_jobs(request: &mut Request<'_>) -> Result<Reply, Error> {
    let fields = request.fields;
    let chosen = Vec::from_iter(fields.all("job").filter_map(chosen_job));
    if chosen.is_empty() {
        return Err(Error::Refused(phrase!("office-choose-jobs-first")));
    }
    let assignee = match fields.text("to") {
        "" => None,
        "nobody" => Some(Assignee::Nobody),
        other => {
            Some(Assignee::Technician(other.strip_prefix("technician:").unwrap_or(other).into()))
        }
    };
    let start = match fields.given("any_time") {
        Some(_) => Some(Start::AnyTime),
        None => fields.parsed("time")?.map(Start::At),
    };
    let to = Move { assignee, day: fields.parsed("day")?, start };
    if to.assignee.is_none() && to.day.is_none() && to.start.is_none() {
        return Err(Error::Refused(phrase!("office-move-needs-target")));
    }

    let mut moved = request.database.move_jobs(request.now, &chosen, &to, &request.clock.zone)?;
    moved.retain(|job| !job.changes.is_empty());
    let mut notice = match &moved[..] {
        [] => phrase!("office-plan-unchanged"),
        [only] => phrase!("office-job-moved", number = only.number),
        several => phrase!("office-jobs-moved", count = several.len()),
    };
    for job in moved.iter().filter(|job| job.notice == Some(ImportNotice::NewVisit)) {
        notice = sequence![notice, " ", phrase!("office-job-has-new-visit", number = job.number)];
    }
    request.done("/", notice)
}

/// A card's checkbox holds its job's ref, its plan's digest and the technician of its row.
fn chosen_job(value: &str) -> Option<ChosenJob> {
    let (name, rest) = value.split_once(':')?;
    let (plan_digest, member) = rest.split_once(':')?;
    Some(ChosenJob {
        name: name.into(),
        plan_digest: plan_digest.into(),
        member: Some(member.to_owned()).filter(|member| !member.is_empty()),
    })
}

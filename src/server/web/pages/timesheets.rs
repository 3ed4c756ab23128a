//! Hours by technician and day.

use jiff::ToSpan;
use minijinja::{Value, context};

use super::jobs::technician_names;
use crate::language::phrase;
use crate::server::Error;
use crate::server::web::clock::Clock;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;
use crate::work::{DayHours, DayRange, TechnicianHours};

const PAGE_TECHNICIANS: usize = 12;
/// The longest period that is shown. An export takes any.
const MOST_DAYS: i32 = 93;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let clock = &request.clock;
    let asked = request.fields.days()?;
    let from = asked.from.unwrap_or(Clock::monday_of(asked.to.unwrap_or(clock.today())));
    let to = asked.to.unwrap_or(from.saturating_add(6.days()));
    if (to - from).get_days() >= MOST_DAYS {
        return Err(Error::Refused(phrase!("office-timesheet-too-long", most = MOST_DAYS)));
    }
    let technicians = technician_names(request)?;
    let asked_for = request.fields.parsed::<String>("technician")?;
    let skipped: usize = request.fields.parsed("page")?.unwrap_or(0);
    let page = technicians.iter().skip(skipped).take(PAGE_TECHNICIANS).cloned();
    let next = Some(skipped.saturating_add(PAGE_TECHNICIANS));
    let next = next.filter(|next| asked_for.is_none() && *next < technicians.len());
    let shown = asked_for.map_or_else(|| page.collect(), |name| vec![name]);
    let days = DayRange { from: Some(from), to: Some(to) };
    let sheets = request.database.timesheet_of(Some(&shown), days, &clock.zone, clock.now)?;
    let values = context! {
        from => from.to_string(),
        to => to.to_string(),
        technician => request.fields.text("technician"),
        technicians,
        next,
        sheets => Vec::from_iter(sheets.iter().map(sheet)),
    };
    request.page("timesheets.html", values)
}

fn sheet(hours: &TechnicianHours) -> Value {
    let total = |part: fn(&DayHours) -> u32| hours.days.iter().map(part).sum::<u32>();
    let day = |day: &DayHours| {
        context! {
            date => day.date.to_string(),
            attendance => day.minutes.attendance,
            travel => day.minutes.travel,
            work => day.minutes.work,
            is_doubtful => day.doubtful,
            jobs => Vec::from_iter(day.jobs.iter().map(|it| it.job.clone())),
        }
    };
    context! {
        technician => &*hours.technician,
        days => Vec::from_iter(hours.days.iter().map(day)),
        attendance => total(|day| day.minutes.attendance),
        travel => total(|day| day.minutes.travel),
        work => total(|day| day.minutes.work),
    }
}

//! Jobs that come round again.

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::language::{ToPhrase, phrase};
use crate::server::Error;
use crate::server::admin::RecurringJob;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;
use crate::work::{BadInterval, Recurrence};

const PAGE_JOBS: usize = 200;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let all = request.database.recurring_jobs()?;
    let first: usize = request.fields.parsed("page")?.unwrap_or(0);
    let shown = Vec::from_iter(all.iter().skip(first).take(PAGE_JOBS).map(describe));
    let next = Some(first.saturating_add(PAGE_JOBS)).filter(|next| *next < all.len());
    request.page("recurring.html", context! { recurring => shown, next })
}

pub(super) fn describe(series: &RecurringJob) -> Value {
    context! { interval => series.every.clone(), ..Serde(series) }
}

pub(in crate::server::web) fn repeat(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let job = fields.text("job");
    let path = request.job_path();
    if fields.given("stop").is_some() {
        request.database.stop_repeating(now, job)?;
        return request.done(&path, phrase!("office-repeating-stopped"));
    }
    let every = format!("{} {}", fields.required::<u32>("count")?, fields.text("unit")).parse();
    let every = every.map_err(|error: BadInterval| Error::Refused(error.to_phrase()))?;
    let made = request.database.repeat_job(
        now,
        job,
        Recurrence { every, until: fields.parsed("until")? },
    )?;
    request.done(&path, phrase!("office-repeating", every, count = made.len()))
}

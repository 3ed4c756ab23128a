//! Jobs that come round again.

use minijinja::context;
use minijinja::value::Serde;

use crate::server::Error;
use crate::server::web::reply::{Reply, url_part};
use crate::server::web::request::Request;
use crate::work::{BadInterval, Recurrence};

const PAGE_JOBS: usize = 200;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let all = request.database.recurring_jobs()?;
    let first: usize = request.fields.parsed("page")?.unwrap_or(0);
    let shown = Vec::from_iter(all.iter().skip(first).take(PAGE_JOBS));
    let next = Some(first.saturating_add(PAGE_JOBS)).filter(|next| *next < all.len());
    request.page("recurring.html", context! { recurring => Serde(shown), next })
}

pub(in crate::server::web) fn repeat(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let job = fields.text("job");
    let path = format!("/jobs/{}", url_part(job));
    if fields.given("stop").is_some() {
        request.database.stop_repeating(now, job)?;
        return request.done(&path, "It no longer repeats. The jobs that were made already stay.");
    }
    let every = format!("{} {}", fields.text("count"), fields.text("unit")).parse();
    let every = every.map_err(|error: BadInterval| Error::Refused(error.to_string()))?;
    let made = request.database.repeat_job(
        now,
        job,
        Recurrence { every, until: fields.parsed("until")? },
    )?;
    request.done(&path, &format!("It repeats every {every}. Jobs made now: {}.", made.len()))
}

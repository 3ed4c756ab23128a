//! The list of all jobs, with its search and filters.

use minijinja::context;

use super::card::{Place, card};
use crate::server::Error;
use crate::server::admin::JobFilter;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;

const PAGE_JOBS: usize = 100;
/// The fields that narrow the list, and so are kept from one page to the next.
const FILTERS: [&str; 5] = ["search", "stage", "technician", "from", "to"];

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, clock, .. } = &*request;
    let filter = JobFilter {
        search: fields.text("search").into(),
        technician: fields.parsed("technician")?,
        stage: fields.parsed("stage")?,
        days: fields.days()?,
    };
    let found =
        request.database.find_jobs(clock.now, &filter, fields.parsed("page")?, PAGE_JOBS)?;
    let values = context! {
        filters => fields.echo(&FILTERS),
        is_filtered => FILTERS.iter().any(|name| fields.given(name).is_some()),
        cards => Vec::from_iter(found.items.iter().map(|job| card(job, Place::List, clock))),
        next => found.next.map(|next| format!("/jobs?{}&page={next}", fields.query(&FILTERS))),
        technicians => technician_names(request)?,
    };
    request.page("jobs.html", values)
}

pub(super) fn technician_names(request: &Request<'_>) -> Result<Vec<String>, Error> {
    let mut names = Vec::from_iter(request.database.technicians()?.into_iter().map(|it| it.name));
    names.sort_by_key(|name| name.to_lowercase());
    Ok(names)
}

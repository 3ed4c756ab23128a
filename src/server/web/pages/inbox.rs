//! One place for what technicians have said and nobody has dealt with.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::{Place, card};
use crate::language::phrase;
use crate::server::admin::MessageSummary;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;
use crate::server::{Error, RequestScope, StockFilter};

const NOTES_SHOWN: usize = 200;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let notes = request.database.unread_notes(NOTES_SHOWN)?;
    let mut by_job: Vec<Vec<&MessageSummary>> = Vec::new();
    for note in &notes {
        match by_job.iter_mut().find(|thread| thread[0].job == note.job) {
            Some(thread) => thread.insert(0, note),
            None => by_job.push(vec![note]),
        }
    }
    let thread = |notes: &Vec<&MessageSummary>| -> Result<Value, Error> {
        let job = request.database.job(&notes[0].job)?;
        Ok(context! { job => card(&job, Place::List, &request.clock), notes => Serde(notes) })
    };
    let declined = request.database.declined_jobs()?.into_iter().map(|job| {
        let answers = Vec::from_iter(job.responses.iter().filter(|it| it.has_declined()));
        context! { job => card(&job, Place::List, &request.clock), answers => Serde(answers) }
    });
    let requests = request.database.part_requests(&StockFilter::default(), RequestScope::Open)?;
    let values = context! {
        threads => by_job.iter().map(thread).collect::<Result<Vec<_>, _>>()?,
        requests => Serde(requests),
        has_more => notes.len() == NOTES_SHOWN,
        declined => Vec::from_iter(declined),
    };
    request.page("inbox.html", values)
}

pub(in crate::server::web) fn mark_read(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    request.database.mark_read(now, fields.text("job"), fields.required("last")?)?;
    request.done("/inbox", phrase!("office-marked-as-read"))
}

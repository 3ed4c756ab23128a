//! Refused work: the list, and one entry with both sides, the difference and the photos.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::{Place, card};
use super::report::{self, Files};
use crate::common::text::quoted;
use crate::language::{phrase, sequence};
use crate::server::admin::RefusedWork;
use crate::server::web::reply::Reply;
use crate::server::web::request::{Request, sentence};
use crate::server::{Error, StockFilter};

const PAGE_ENTRIES: usize = 100;

pub(in crate::server::web) fn list(request: &mut Request<'_>) -> Result<Reply, Error> {
    let found = request.database.review_page(request.fields.parsed("page")?, PAGE_ENTRIES)?;
    let entries = Vec::from_iter(found.items.iter().map(brief));
    let discrepancies = request.database.discrepancies(&StockFilter::default())?;
    let discrepancies = discrepancies.iter().take(PAGE_ENTRIES);
    let discrepancies =
        Vec::from_iter(discrepancies.map(|it| context! { detail => it.detail(), ..Serde(it) }));
    request.page("review.html", context! { entries, discrepancies, next => found.next })
}

fn brief(work: &RefusedWork) -> Value {
    context! {
        id => work.id.to_string(),
        job_number => work.job.as_deref(),
        technician => &*work.technician,
        received_at => work.received_at.to_string(),
        is_conflict => work.conflict,
        reason => sentence(work.refusal.reason.label()),
        detail => &*work.refusal.detail,
        summary => work.command.as_ref().map(|command| command.action.summary()),
        returned => work.returned.as_deref(),
    }
}

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let work = request.database.review_entry(request.fields.id("entry")?)?;
    let action = work.command.as_ref().map(|command| &command.action);
    let files = Files { kept: &work.files, held_originals: &work.held_originals };
    let sent_report = action.and_then(|action| action.report());
    let job = match work.job.as_deref().map(|number| request.database.job(number)) {
        None | Some(Err(Error::Unknown { .. })) => None,
        Some(found) => Some(found?),
    };
    let changes = work.refusal.changes.iter().map(|change| {
        let change = change.in_zone(&request.clock.zone);
        context! { label => change.field.label(), old => change.old, new => change.new }
    });
    let values = context! {
        entry => brief(&work),
        changes => Vec::from_iter(changes),
        amends => report::differences(&work.amends),
        made_at => work.command.as_ref().map(|command| command.made_at.to_string()),
        report => sent_report.map(|it| report::describe(request, it, files)).transpose()?,
        note => action.and_then(|action| action.note()).map(|note| &*note.text),
        files => Vec::from_iter(work.files.iter().map(|file| files.describe(file, None))),
        as_sent => &*work.json,
        card => job.as_ref().map(|job| card(job, Place::List, &request.clock)),
        job => Serde(&job),
    };
    request.page("review_entry.html", values)
}

pub(in crate::server::web) fn rule(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let id = fields.id("entry")?;
    let note = fields.text("note");
    let notice = request.database.all_or_nothing(|database| {
        // A returned entry can still be ruled on, but only by someone who knows that it was.
        if let Ok(work) = database.review_entry(id)
            && let Some(returned) = work.returned.filter(|_| fields.given("was_returned").is_none())
        {
            return Err(Error::Refused(phrase!("office-just-returned", returned)));
        }
        match fields.text("ruling") {
            "accept" => database
                .accept(now, id, fields.given("onto"))
                .map(|()| phrase!("office-entry-accepted")),
            "dismiss" => {
                database.dismiss(now, id, note).map(|()| phrase!("office-entry-dismissed"))
            }
            "return" if note.is_empty() => {
                Err(Error::Refused(phrase!("office-say-what-to-correct")))
            }
            "return" => {
                database.send_back(now, id, note).map(|()| phrase!("office-entry-returned"))
            }
            other => Err(Error::Refused(phrase!("office-no-such-ruling", other = quoted(other)))),
        }
    })?;
    request.done("/review", sequence![notice, " ", phrase!("office-terminal-is-told")])
}

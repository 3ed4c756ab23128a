//! A job's page, and what can be done from it.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::{Place, Step, card};
use super::{job_history, report};
use crate::server::Error;
use crate::server::admin::moving::ChosenJob;
use crate::server::admin::{CopySummary, JobSummary, NewDocument};
use crate::server::records::documents::DocumentScope;
use crate::server::web::reply::{Reply, url_part};
use crate::server::web::request::Request;
use crate::work::JobStatus;

/// The end of a conversation that is shown.
const MESSAGES_SHOWN: usize = 300;

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let database = &*request.database;
    let job = database.job(request.fields.text("job"))?;
    let number = Some(&*job.number);
    let messages = database.messages(number)?;
    let earlier = messages.len().saturating_sub(MESSAGES_SHOWN);
    let reports =
        database.reports_on(&job.number)?.into_iter().map(|id| database.report_versions(id));
    let reports = reports.collect::<Result<Vec<_>, _>>()?;
    let visits = report::visits(request, &reports)?;
    let values = context! {
        card => card(&job, Place::List, &request.clock),
        plan => job.plan_digest(),
        can_cancel => job.status.is_open(),
        can_close => !matches!(job.status, JobStatus::Closed | JobStatus::Cancelled),
        can_reopen => job.status.is_visit_over(),
        crew => crew(request, &job)?,
        messages => Serde(&messages[earlier..]),
        earlier_messages => earlier,
        documents => Serde(database.documents(number)?),
        in_review => Serde(database.review_of_job(job.id)?),
        visits,
        copies => Vec::from_iter(database.copies(number)?.iter().map(copy)),
        recurrence => Serde(database.recurrence_of(&job.number)?),
        history => job_history::entries(request, &job, &reports)?,
        job => Serde(&job),
    };
    request.page("job.html", values)
}

fn crew(request: &Request<'_>, job: &JobSummary) -> Result<Vec<Value>, Error> {
    let presences = request.database.presences(request.clock.now)?;
    let members = job.responses.iter().map(|response| {
        let (state, label) = Step::of(response).shown();
        let presence = presences.iter().find(|it| it.name == response.technician);
        context! {
            name => &*response.technician,
            state,
            label,
            reason => &*response.reason,
            heard => presence.and_then(|it| it.last_contact).map(|time| request.clock.ago(time)),
            backlog => presence.map_or(0, |it| it.backlog),
        }
    });
    Ok(members.collect())
}

fn copy(copy: &CopySummary) -> Value {
    context! {
        explanation => copy.state.explanation(&copy.detail).to_string(),
        is_pending => copy.state.is_pending(),
        ..Serde(copy)
    }
}

fn path(request: &Request<'_>) -> String {
    format!("/jobs/{}", url_part(request.fields.text("job")))
}

pub(in crate::server::web) fn set_status(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let job = fields.text("job");
    let chosen =
        ChosenJob { name: job.into(), plan_digest: fields.text("plan").into(), member: None };
    let notice = request.database.all_or_nothing(|database| {
        database.job_if_unchanged(&chosen)?;
        match fields.text("action") {
            "cancel" => database.cancel(now, job).map(|()| "The job is cancelled."),
            "close" => database.close(now, job).map(|()| "The job is closed."),
            "reopen" => database.reopen(now, job).map(|()| "The job is scheduled for a new visit."),
            other => Err(Error::Refused(format!("there is no action {other:?}"))),
        }
    })?;
    request.done(&path(request), notice)
}

/// Answering a conversation marks as much of it as was on the page as read.
pub(in crate::server::web) fn send_message(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let job = fields.text("job");
    let from = request.user_name();
    let readers = request.database.all_or_nothing(|database| {
        if let Some(last) = fields.parsed("last")? {
            database.mark_read(now, job, last)?;
        }
        database.send_message(now, job, &from, fields.text("text"))
    })?;
    let notice = match &readers[..] {
        [] => "The message waits for whoever is given this job.".into(),
        names => format!("The message goes to {} as soon as they have signal.", names.join(", ")),
    };
    request.done(&path(request), &notice)
}

pub(in crate::server::web) fn attach(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, uploads, .. } = *request;
    if uploads.is_empty() {
        return Err(Error::Refused("choose a file first".into()));
    }
    let scope =
        if fields.given("on_asset").is_some() { DocumentScope::Asset } else { DocumentScope::Job };
    for upload in uploads {
        let new = NewDocument {
            name: &upload.name,
            bytes: upload.bytes,
            content: &mut upload.file.reopen()?,
            scope,
            replaces_namesakes: false,
        };
        request.database.attach_document(now, fields.text("job"), new)?;
    }
    request.done(&path(request), "Attached.")
}

pub(in crate::server::web) fn detach(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    request.database.detach_document(now, fields.text("job"), fields.text("document"))?;
    request.done(&path(request), "The document is removed.")
}

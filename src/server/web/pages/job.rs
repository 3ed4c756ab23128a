//! A job's page, and what can be done from it.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::{Place, Step, card};
use super::{job_history, recurring, report};
use crate::language::{Phrase, phrase};
use crate::server::Error;
use crate::server::admin::moving::ChosenJob;
use crate::server::admin::{CopySummary, JobSummary, NewDocument};
use crate::server::records::documents::DocumentScope;
use crate::server::web::fields::no_such_action;
use crate::server::web::reply::Reply;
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
        recurrence => database.recurrence_of(&job.number)?.as_ref().map(recurring::describe),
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
        explanation => copy.state.explanation(&copy.detail),
        is_pending => copy.state.is_pending(),
        ..Serde(copy)
    }
}

pub(in crate::server::web) fn set_status(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let job = fields.text("job");
    let chosen =
        ChosenJob { name: job.into(), plan_digest: fields.text("plan").into(), member: None };
    let notice = request.database.all_or_nothing(|database| {
        database.job_if_unchanged(&chosen)?;
        match fields.text("action") {
            "cancel" => database.cancel(now, job).map(|()| phrase!("office-job-cancelled")),
            "close" => database.close(now, job).map(|()| phrase!("office-job-closed")),
            "reopen" => database.reopen(now, job).map(|()| phrase!("office-job-reopened")),
            other => Err(no_such_action(other)),
        }
    })?;
    request.done(&request.job_path(), notice)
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
        [] => phrase!("office-message-waits"),
        names => phrase!("office-message-goes", names = Phrase::listed(names)),
    };
    request.done(&request.job_path(), notice)
}

pub(in crate::server::web) fn attach(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, uploads, .. } = *request;
    if uploads.is_empty() {
        return Err(Error::Refused(phrase!("office-choose-file-first")));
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
    request.done(&request.job_path(), phrase!("office-attached"))
}

pub(in crate::server::web) fn detach(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    request.database.detach_document(now, fields.text("job"), fields.text("document"))?;
    request.done(&request.job_path(), phrase!("office-document-removed"))
}

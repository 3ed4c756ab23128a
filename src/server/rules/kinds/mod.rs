//! The rules of each kind of work: one file for each, named after its `command_type`.

mod add_note;
mod amend_report;
mod answer_job;
mod attach_file;
mod attach_original;
mod cancel_job;
mod correct_site;
mod correct_time;
mod create_contact;
mod create_job;
mod delete_contact;
mod edit_contact;
mod record_attendance;
mod reopen_job;
mod request_job;
mod request_part;
mod send_copy;
mod submit_report;
mod track_time;

use super::rule::Rule;
use crate::work::Action;

pub(super) fn rule_for(action: &Action) -> &dyn Rule {
    match action {
        Action::TrackTime(event) => event,
        Action::CorrectTime(correction) => correction,
        Action::RecordAttendance(change) => change,
        Action::AddNote(note) => note,
        Action::AttachFile(file) => file,
        Action::AttachOriginal(photo) => photo,
        Action::SubmitReport(report) => report.as_ref(),
        Action::AmendReport(amendment) => amendment.as_ref(),
        Action::CreateContact(details) => details,
        Action::EditContact(edit) => edit,
        Action::DeleteContact(deletion) => deletion,
        Action::CreateJob(follow_up) => follow_up,
        Action::RequestJob(request) => request,
        Action::RequestPart(request) => request,
        Action::AnswerJob(answer) => answer,
        Action::CancelJob(cancellation) => cancellation,
        Action::CorrectSite(correction) => correction,
        Action::SendCopy(request) => request,
        Action::ReopenJob(reopening) => reopening,
    }
}

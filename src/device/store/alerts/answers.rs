//! Accepting and declining a job.

use rusqlite::Connection;

use super::acknowledge;
use crate::common::{CommandId, JobRef, Now};
use crate::db::Text;
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::records::jobs;
use crate::device::store::work::job_commands;
use crate::device::store::{Error, Result};
use crate::language::phrase;
use crate::work::{Action, CommandKind, GivenAnswer, Job, JobAnswer, Willingness};

/// Queues an answer, which also acknowledges the version of the job that it names.
pub(crate) fn answer(
    db: &Connection,
    job: JobRef,
    answer: JobAnswer,
    now: &Now,
) -> Result<CommandId> {
    let stored = jobs::load(db, job)?;
    if stored.taken_away {
        return Err(Error::Unknown(phrase!("what-job-of-yours"), stored.job.number));
    }
    jobs::require_open(db, &stored.job)?;
    if answer.version == stored.job.version() {
        acknowledge::acknowledge_job(db, &stored.job)?;
    }
    if answer.answer == Willingness::Declined {
        job_commands::pause_if_running(db, job, now)?;
    }
    NewCommand::new(job, stored.base_revision, Action::AnswerJob(answer)).queue(db, now)
}

/// The technician's last answer to a job that is confirmed or on its way, if that still holds.
pub(crate) fn given(db: &Connection, job: &Job) -> Result<Option<GivenAnswer>> {
    let condition = "record = ? AND kind = ? ORDER BY position, sequence";
    let items = Item::all(db, condition, (Text(job.id), Text(CommandKind::AnswerJob)))?;
    let last = items.into_iter().rfind(|item| item.status.is_expected_to_count());
    let Some(item) = last else { return Ok(None) };
    let Action::AnswerJob(answer) = item.command(db)?.action else { return Ok(None) };
    let holds = answer.holds_for(&job.version());
    Ok(holds.then(|| GivenAnswer { answer, is_confirmed: item.status.is_confirmed() }))
}

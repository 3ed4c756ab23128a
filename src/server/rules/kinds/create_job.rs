//! `create_job`: a follow-up becomes a job of the technician's, at its parent's site.

use rusqlite::Result;

use crate::server::records::jobs::{self, JobRow};
use crate::server::records::{catalogue, firm, identifiers};
use crate::server::rules::case::{Case, Subject};
use crate::server::rules::finding::Finding;
use crate::server::rules::lost_records::RecalledRecords;
use crate::server::rules::rule::{Obstacle, Rule};
use crate::work::{Created, FollowUp, Reason, Schedule};

impl Rule for FollowUp {
    fn judge(&self, case: &Case<'_>, _: &RecalledRecords) -> Result<Finding> {
        if matches!(&case.subject, Subject::Contact(parent) if parent.deleted) {
            return Ok(Finding::conflict(Reason::UnknownRecord));
        }
        if let Some(existing) = jobs::by_ref(case.tx, case.command.job())? {
            return Ok(Finding::ref_in_use(existing.raised_by, case.technician));
        }
        if let Some(name) = &self.form
            && !catalogue::has_form(case.tx, name)?
        {
            return Ok(Finding::rejected(Reason::UnknownForm));
        }
        Ok(Finding::Apply)
    }

    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>> {
        Ok(self.created(case)?.map(|_| Obstacle::RecordExists))
    }

    fn apply_effect(&self, _: &Case<'_>, _: i64) -> Result<()> {
        // `create` has done all that there is to do.
        Ok(())
    }

    fn create(&self, case: &Case<'_>) -> Result<()> {
        store_follow_up(self, case, vec![case.technician])
    }

    fn created(&self, case: &Case<'_>) -> Result<Option<Created>> {
        let job = jobs::by_ref(case.tx, case.command.job())?;
        Ok(job.map(|job| Created { id: job.n.to_string(), number: Some(job.number) }))
    }

    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        let finding = self.judge(case, recalled)?;
        Ok(if finding.reason() == Some(Reason::UnknownForm) { Finding::Apply } else { finding })
    }
}

pub(super) fn store_follow_up(follow_up: &FollowUp, case: &Case<'_>, crew: Vec<i64>) -> Result<()> {
    let id = case.command.job();
    let number = identifiers::new_number(case.tx, "FU", id.0)?;
    let mut job = JobRow::new(id, number, crew);
    job.raised_by = Some(case.technician);
    job.title.clone_from(&follow_up.title);
    job.work.description.clone_from(&follow_up.description);
    job.schedule = follow_up.scheduled_on.map(Schedule::Day);
    let zone = firm::time_zone(case.tx)?;
    job.scheduled_at = job.schedule.map(|day| day.span(&zone).start);
    // The office may accept a follow-up whose form or parent is unknown. It then has none.
    if let Some(name) = &follow_up.form {
        job.work.form = catalogue::has_form(case.tx, name)?.then(|| name.clone());
    }
    match &case.subject {
        Subject::Job(parent) => {
            job.contact = parent.contact;
            job.work.address.clone_from(&parent.work.address);
            job.work.asset.clone_from(&parent.work.asset);
        }
        Subject::Contact(parent) if !parent.deleted => {
            job.contact = Some(parent.n);
            job.work.address.clone_from(&parent.details.address);
        }
        Subject::Contact(_) | Subject::Unknown | Subject::Nothing => {}
    }
    jobs::insert(case.tx, &job)?;
    Ok(())
}

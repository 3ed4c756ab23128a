//! Correcting a job's site, which is most often meant when its contact's address is edited.

use rusqlite::Connection;

use crate::common::{CommandId, JobRef, Now};
use crate::db::{self, Text};
use crate::device::store::exchange::capabilities;
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::records::jobs;
use crate::device::store::{Result, Store};
use crate::work::{Action, CommandKind, ContactField, SiteCorrection, SitesLeftBehind};

impl Store {
    /// If this command edits a contact's address, their open jobs that are still at the old one.
    pub fn sites_left_behind(&self, edit: CommandId) -> Result<Option<SitesLeftBehind>> {
        self.read(|db| left_behind(db, edit))
    }

    pub(in crate::device) fn correct_sites(
        &mut self,
        sites: &SitesLeftBehind,
        now: &Now,
    ) -> Result<()> {
        self.write_and_sync(|db| {
            for (job, _) in &sites.jobs {
                correct(db, *job, sites.correction.clone(), now)?;
            }
            Ok(())
        })
    }

    /// A job's address as it will be once the corrections that are on their way are accepted.
    pub fn expected_site(&self, job: JobRef) -> Result<String> {
        self.read(|db| expected_site(db, job))
    }
}

pub(super) fn correct(
    db: &Connection,
    job: JobRef,
    correction: SiteCorrection,
    now: &Now,
) -> Result<CommandId> {
    let stored = jobs::load(db, job)?;
    jobs::require_open(db, &stored.job)?;
    NewCommand::new(job, stored.base_revision, Action::CorrectSite(correction)).queue(db, now)
}

fn left_behind(db: &Connection, edit: CommandId) -> Result<Option<SitesLeftBehind>> {
    let item = Item::load(db, edit)?.filter(|item| item.kind == CommandKind::EditContact);
    let Some(command) = item.map(|item| item.command(db)).transpose()? else { return Ok(None) };
    let Action::EditContact(edit) = &command.action else { return Ok(None) };
    let address = edit.changes.iter().find(|change| change.field == ContactField::Address);
    let Some(change) = address.filter(|change| !change.new.trim().is_empty()) else {
        return Ok(None);
    };
    if !capabilities::load(db)?.takes(CommandKind::CorrectSite.into()) {
        return Ok(None);
    }
    let sql = "SELECT ref FROM jobs WHERE contact = ? AND open ORDER BY id";
    let mut at_old_address = Vec::new();
    for id in db::rows(db, sql, [Text(command.contact())], |row| Text::at(row, "ref"))? {
        let job = jobs::load(db, id)?.job;
        if jobs::local_status(db, id, job.status)?.is_open() && expected_site(db, id)? == change.old
        {
            let name = if job.number.is_empty() { job.title } else { job.number };
            at_old_address.push((id, name));
        }
    }
    let correction = SiteCorrection { old: change.old.clone(), new: change.new.clone() };
    Ok((!at_old_address.is_empty()).then_some(SitesLeftBehind { correction, jobs: at_old_address }))
}

pub(crate) fn expected_site(db: &Connection, job: JobRef) -> Result<String> {
    // An accepted correction counts until the job has come again with it.
    let condition = "record = ? AND kind = ? AND resolution IS NULL
                         AND (verdict IS NULL OR state = 'acknowledged' AND overlaid)
                     ORDER BY position";
    let waiting = Item::all(db, condition, (Text(job), Text(CommandKind::CorrectSite)))?;
    if let Some(last) = waiting.last()
        && let Action::CorrectSite(correction) = last.command(db)?.action
    {
        return Ok(correction.new);
    }
    Ok(jobs::load(db, job)?.job.address)
}

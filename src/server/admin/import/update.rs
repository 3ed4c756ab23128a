//! One order against one job: working out the update, which only reads, and storing it.

use rusqlite::{Connection, Result};

use super::contact::{self, ContactFields};
use super::decision::{self, Authority};
use super::fields::{given, overlay};
use super::format_1;
use super::importer::Importer;
use super::memory::{self, SheetMemory};
use super::news::News;
use super::summary::JobChanges;
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::{identifiers, job_log, sites};
use crate::server::storage::database::Tx;
use crate::work::ImportedJob;

/// All that an order changes about a known job.
pub(super) struct Update {
    pub(super) old: JobRow,
    pub(super) new: JobRow,
    /// The fields that are applied, corrections included.
    pub(super) applied: ImportedJob,
    pub(super) summary: JobChanges,
    news: News,
}

impl Update {
    pub(super) fn needs_writing(&self) -> bool {
        self.news.memory.is_some() || self.news.version.is_some() || self.new != self.old
    }
}

impl Importer<'_> {
    /// The job that a row is about, if it exists.
    pub(super) fn find(&self, db: &Connection, row: &ImportedJob) -> Result<Option<JobRow>> {
        if let Some(job) = jobs::by_number(db, &row.number)? {
            return Ok(Some(job));
        }
        let former = row.former_number.as_ref().filter(|it| !self.contacts.has_row(it));
        let Some(job) = former.map(|number| jobs::by_number(db, number)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        // Once a sheet has given that number as it is read today, the two are different jobs.
        let is_confirmed =
            SheetMemory::load(db, job.n)?.is_some_and(|it| !given(&it.said).is_empty());
        let is_same = format_1::load(db, job.n)?.is_some_and(|it| format_1::is_same_job(&it, row));
        Ok((is_same && !is_confirmed).then_some(job))
    }

    pub(super) fn create(&mut self, tx: &Tx<'_>, order: &ImportedJob) -> Result<()> {
        let id = identifiers::job_ref(tx, &order.number)?;
        let mut job = JobRow::new(id, order.number.clone(), Vec::new());
        decision::apply_fields(&mut job, order, &mut self.roster, &self.options.zone);
        self.contacts.settle(
            tx,
            &mut job,
            &ContactFields::default(),
            &ContactFields::by(order),
            order,
        )?;
        let n = jobs::insert(tx, &job)?;
        job_log::note_creation(tx, n)?;
        memory::save(tx, n, order, None)
    }

    pub(super) fn update_from_sheet(
        &mut self,
        db: &Connection,
        job: JobRow,
        row: &ImportedJob,
    ) -> Result<Update> {
        // A sheet that still lists an erased customer's job must not fill it in again.
        let number_alone = job
            .is_erased()
            .then(|| ImportedJob { number: row.number.clone(), ..ImportedJob::default() });
        let row = number_alone.as_ref().unwrap_or(row);
        let news = self.news_in_row(db, &job, row)?;
        let renumbered = JobRow { number: row.number.clone(), ..job.clone() };
        self.update(db, job, renumbered, news)
    }

    pub(super) fn update_by_hand(
        &mut self,
        db: &Connection,
        job: JobRow,
        edit: &ImportedJob,
    ) -> Result<Update> {
        let news = self.news_in_edit(db, &job, edit)?;
        self.update(db, job.clone(), job, news)
    }

    fn update(
        &mut self,
        db: &Connection,
        old: JobRow,
        mut new: JobRow,
        news: News,
    ) -> Result<Update> {
        let zone = &self.options.zone;
        let applied = overlay(news.corrections.clone(), &news.fields);
        decision::apply_fields(&mut new, &applied, &mut self.roster, zone);
        let notice = decision::apply_status(&old, &mut new, &news.fields, news.authority);

        let mut changes = decision::job_changes(&old, &new, &self.roster, zone);
        // An adopted job's contact keeps the details that it came back with.
        if news.authority != Authority::Adoption && names_contact(&applied) {
            changes.extend(decision::contact_changes(&self.contacts.original(db, &old)?, &applied));
        }
        let kept = if new.status.is_open() { news.kept.clone() } else { Vec::new() };
        let summary = JobChanges { number: new.number.clone(), changes, notice, kept };
        Ok(Update { old, new, applied, summary, news })
    }

    /// `import` is `None` for an edit by hand.
    pub(super) fn store(
        &mut self,
        tx: &Tx<'_>,
        update: Update,
        import: Option<i64>,
    ) -> Result<JobChanges> {
        let Update { mut old, mut new, applied, summary, news } = update;
        if let (Some(contact), Some(misread)) = (old.contact, &news.misread_contact)
            && *misread != news.named
        {
            contact::refile(tx, contact, misread, &news.named)?;
        }
        if names_contact(&applied) {
            self.contacts.settle(
                tx,
                &mut new,
                &news.named,
                &news.named.with(&applied),
                &applied,
            )?;
        }
        // The address is only read more fully, so reports that are under way still fit the job.
        if let Some(address) = &news.corrections.address {
            jobs::restate_address(tx, &mut old, address)?;
            sites::move_reports(tx, old.n, old.site(tx)?)?;
        }
        jobs::amend(tx, &old, new)?;
        if let Some(SheetMemory { said, edits }) = &news.memory {
            memory::save(tx, old.n, said, edits.as_ref())?;
        }
        if let (Some(version), Some(import)) = (&news.version, import) {
            version.save(tx, &summary.number, import)?;
        }
        Ok(summary)
    }
}

fn names_contact(order: &ImportedJob) -> bool {
    [&order.customer, &order.address, &order.phone, &order.email].iter().any(|it| it.is_some())
}

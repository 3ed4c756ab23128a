//! Jobs as they are stored. Every change made here reaches the feed and keeps the revision true.

use rusqlite::{Connection, Result, Row, named_params, params};

use super::columns::Columns;
use super::feed::{self, Kind};
use super::job_log::{self, JobEdit};
use super::record_changes;
use super::redaction::ERASED;
use super::technicians::technician_name;
use super::{contacts, crews, earlier_work, job_index, sites};
use crate::common::{Digest, JobRef, Revision, Time};
use crate::db::{Json, Text, one, rows, run};
use crate::server::storage::database::{Tx, present};
use crate::work::assets;
use crate::work::{Job, JobStatus, Schedule, ScheduleFields, WorkAsked};

/// A query of the jobs that [`JobRow::read`] can read, which `$tail` narrows or orders.
macro_rules! select_jobs {
    ($tail:literal) => {
        concat!(
            "SELECT schedule, scheduled_at, n, ref, number,
                 (SELECT json_group_array(technician ORDER BY place) FROM assignments
                  WHERE job = jobs.n) AS crew,
                 status, finished_at, contact, raised_by, changed_by_office, revision, first_work,
                 title, priority, duration_minutes, address, asset, form, description
             FROM jobs ",
            $tail
        )
    };
}

/// A stored job. People and contacts are named by their row numbers.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct JobRow {
    pub(crate) n: i64,
    pub(crate) id: JobRef,
    pub(crate) number: String,
    /// Its technicians, in the order that the office named them.
    pub(crate) crew: Vec<i64>,
    pub(crate) status: JobStatus,
    /// Set exactly while the job is not open.
    pub(crate) finished_at: Option<Time>,
    pub(crate) contact: Option<i64>,
    pub(crate) raised_by: Option<i64>,
    pub(crate) changed_by_office: bool,
    pub(crate) revision: Revision,
    /// The digest of its first `work`, once that has changed. Changing back restores the revision.
    pub(crate) first_work: Option<String>,
    pub(crate) title: String,
    pub(crate) priority: String,
    pub(crate) schedule: Option<Schedule>,
    /// When its schedule begins at the office.
    pub(crate) scheduled_at: Option<Time>,
    pub(crate) duration_minutes: Option<u32>,
    pub(crate) work: Work,
}

/// What a revision stands for.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Work {
    pub(crate) address: String,
    pub(crate) asset: String,
    pub(crate) form: Option<String>,
    pub(crate) description: String,
}

impl Work {
    pub(crate) fn asked(&self) -> WorkAsked<'_> {
        WorkAsked {
            instructions: &self.description,
            site: &self.address,
            asset: &self.asset,
            form: self.form.as_deref(),
        }
    }

    pub(crate) fn digest(&self) -> String {
        let fields = serde_json::json!([self.address, self.asset, self.form, self.description]);
        hex::encode(&Digest::of(fields.to_string()).0[..8])
    }
}

impl JobRow {
    /// A job that is not stored yet.
    pub(crate) fn new(id: JobRef, number: String, crew: Vec<i64>) -> Self {
        Self {
            n: 0,
            id,
            number,
            crew,
            status: JobStatus::Scheduled,
            finished_at: None,
            contact: None,
            raised_by: None,
            changed_by_office: false,
            revision: Revision::first(),
            first_work: None,
            title: String::new(),
            priority: String::new(),
            schedule: None,
            scheduled_at: None,
            duration_minutes: None,
            work: Work::default(),
        }
    }

    fn read(row: &Row<'_>) -> Result<Self> {
        let mut row = Columns::of(row);
        let schedule = row.get::<Option<Json<_>>>("schedule")?.map(|Json(schedule)| schedule);
        let scheduled_at = row.get::<Option<i64>>("scheduled_at")?.map(Time::from_millis);
        Ok(Self {
            n: row.get("n")?,
            id: row.get::<Text<_>>("ref")?.0,
            number: row.get("number")?,
            crew: row.get::<Json<_>>("crew")?.0,
            status: row.get::<Text<_>>("status")?.0,
            finished_at: row.get::<Option<i64>>("finished_at")?.map(Time::from_millis),
            contact: row.get("contact")?,
            raised_by: row.get("raised_by")?,
            changed_by_office: row.get("changed_by_office")?,
            revision: Revision(row.get("revision")?),
            first_work: row.get("first_work")?,
            title: row.get("title")?,
            priority: row.get("priority")?,
            schedule: schedule.or(scheduled_at.map(Schedule::At)),
            scheduled_at,
            duration_minutes: row.get("duration_minutes")?,
            work: Work {
                address: row.get("address")?,
                asset: row.get("asset")?,
                form: row.get("form")?,
                description: row.get("description")?,
            },
        })
    }

    /// Its schedule, unless `scheduled_at` says it all.
    fn schedule_column(&self) -> Option<Json<Schedule>> {
        self.schedule.filter(|schedule| !matches!(schedule, Schedule::At(_))).map(Json)
    }

    pub(crate) fn is_of(&self, technician: i64) -> bool {
        self.crew.contains(&technician)
    }

    /// The site that its contact, address and asset give it.
    pub(crate) fn site(&self, db: &Connection) -> Result<i64> {
        let Work { address, asset, .. } = &self.work;
        let is_follow_up = self.raised_by.is_some();
        sites::Whereabouts { job_ref: self.id, is_follow_up, contact: self.contact, address, asset }
            .site(db)
    }

    /// The first of a crew leads it.
    pub(crate) fn is_led_by(&self, technician: i64) -> bool {
        self.crew.first() == Some(&technician)
    }

    pub(crate) fn was_ever_of(&self, db: &Connection, technician: i64) -> Result<bool> {
        Ok(self.is_of(technician) || feed::was_notified(db, technician, Kind::Job, self.n)?)
    }

    pub(crate) fn is_erased(&self) -> bool {
        self.title == ERASED
    }

    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.status, JobStatus::Travelling | JobStatus::InProgress | JobStatus::Paused)
    }

    /// Its status once `crew` has it. Work under way begins again if none of its crew stays.
    pub(crate) fn status_with(&self, crew: &[i64]) -> JobStatus {
        let someone_stays = crew.iter().any(|&technician| self.is_of(technician));
        if self.is_under_way() && !someone_stays { JobStatus::Scheduled } else { self.status }
    }

    /// The job as one of its technicians is sent it.
    pub(crate) fn into_job(self, db: &Connection, technician: i64) -> Result<Job> {
        let contact = self.contact.map(|n| contacts::get(db, n)).transpose()?;
        let schedule = ScheduleFields::from(self.schedule);
        let is_alone = self.crew == [technician];
        let is_lead = (!is_alone).then(|| self.is_led_by(technician));
        Ok(Job {
            id: self.id,
            number: self.number,
            title: self.title,
            description: self.work.description,
            address: self.work.address,
            contact: contact.and_then(|contact| contact.seen_by(technician)),
            assets: Some(assets::split(&self.work.asset))
                .filter(|it| it.len() > 1)
                .unwrap_or_default(),
            asset: self.work.asset,
            form: self.work.form,
            priority: self.priority,
            status: self.status,
            revision: self.revision,
            scheduled_at: self.scheduled_at,
            scheduled_until: schedule.scheduled_until,
            scheduled_on: schedule.scheduled_on,
            scheduled_last_day: schedule.scheduled_last_day,
            duration_minutes: self.duration_minutes,
            crew: if is_alone { Vec::new() } else { crews::others(db, self.n, technician)? },
            is_lead,
            documents: Vec::new(),
            own: self.raised_by == Some(technician),
        })
    }
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<JobRow> {
    present(one(db, select_jobs!("WHERE n = ?"), [n], JobRow::read)?)
}

/// A job's ref and status, if it is this technician's.
pub(crate) fn status_for(
    db: &Connection,
    n: i64,
    technician: i64,
) -> Result<Option<(JobRef, JobStatus)>> {
    let sql = "SELECT ref, status FROM jobs CROSS JOIN assignments ON job = n
               WHERE n = ? AND technician = ?";
    one(db, sql, [n, technician], |row| Ok((Text::at(row, "ref")?, Text::at(row, "status")?)))
}

pub(crate) fn by_ref(db: &Connection, id: JobRef) -> Result<Option<JobRow>> {
    one(db, select_jobs!("WHERE ref = ?"), [Text(id)], JobRow::read)
}

pub(crate) fn by_number(db: &Connection, number: &str) -> Result<Option<JobRow>> {
    one(db, select_jobs!("WHERE number = ?"), [number], JobRow::read)
}

/// What `describe` makes of every job, oldest first.
pub(crate) fn map_all<T>(
    db: &Connection,
    mut describe: impl FnMut(JobRow) -> Result<T>,
) -> Result<Vec<T>> {
    rows(db, select_jobs!("ORDER BY n"), [], |row| describe(JobRow::read(row)?))
}

/// Stores a new job, and gives its row number.
pub(crate) fn insert(tx: &Tx<'_>, job: &JobRow) -> Result<i64> {
    run(
        tx,
        "INSERT INTO jobs (ref, number, status, finished_at, contact, raised_by, changed_by_office,
             revision, first_work, title, address, asset, form, priority, schedule, scheduled_at,
             duration_minutes, description, site)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            Text(job.id),
            job.number,
            Text(job.status),
            (!job.status.is_open()).then(|| tx.millis()),
            job.contact,
            job.raised_by,
            job.changed_by_office,
            job.revision.0,
            job.first_work,
            job.title,
            job.work.address,
            job.work.asset,
            job.work.form,
            job.priority,
            job.schedule_column(),
            job.scheduled_at.map(Time::millis),
            job.duration_minutes,
            job.work.description,
            job.site(tx)?,
        ],
    )?;
    let n = tx.last_insert_rowid();
    crews::add(tx, n, &job.crew)?;
    job_index::update(tx, n)?;
    notify_all(tx, &job.crew, Kind::Job, n)?;
    Ok(n)
}

fn notify_all(tx: &Tx<'_>, technicians: &[i64], kind: Kind, job: i64) -> Result<()> {
    technicians.iter().try_for_each(|&technician| feed::notify(tx, technician, kind, job))
}

/// Stores a status that a technician's work has led to.
pub(crate) fn set_status(tx: &Tx<'_>, job: &JobRow, status: JobStatus) -> Result<()> {
    if status == job.status {
        return Ok(());
    }
    let sql = "UPDATE jobs SET status = ?, finished_at = ? WHERE n = ?";
    run(tx, sql, params![Text(status), (!status.is_open()).then(|| tx.millis()), job.n])?;
    if status.is_open() != job.status.is_open() {
        job_index::set_open(tx, job.n, status.is_open())?;
    }
    if job.status.is_open() {
        return notify_all(tx, &job.crew, Kind::Status, job.n);
    }
    crews::forget_work(tx, job.n)?;
    // A device may have purged a finished job, so a reopened one is sent whole.
    notify_all(tx, &job.crew, Kind::Job, job.n)
}

/// Stores who has a job, where that is no decision of the office's.
pub(crate) fn set_crew(tx: &Tx<'_>, job: &JobRow, crew: &[i64]) -> Result<()> {
    crews::set(tx, job.n, crew)?;
    record_changes::note_job(tx, job.n)?;
    job_index::update(tx, job.n)?;
    notify_all(tx, crew, Kind::Job, job.n)
}

/// Stores a fuller form of a job's address. It is the same site, so the revision stays.
pub(crate) fn restate_address(tx: &Tx<'_>, job: &mut JobRow, address: &str) -> Result<()> {
    earlier_work::keep_wording(tx, job.n, &job.revision, &job.work.digest())?;
    address.clone_into(&mut job.work.address);
    run(tx, "UPDATE jobs SET address = ? WHERE n = ?", params![address, job.n])?;
    sites::move_job(tx, job.n, job.site(tx)?)?;
    job_index::update(tx, job.n)?;
    notify_all(tx, &job.crew, Kind::Job, job.n)
}

/// Stores the assets as a technician has found them. It is the same work, so the revision stays.
pub(crate) fn restate_assets(tx: &Tx<'_>, job: &mut JobRow, asset: String) -> Result<()> {
    earlier_work::keep_wording(tx, job.n, &job.revision, &job.work.digest())?;
    run(tx, "UPDATE jobs SET asset = ? WHERE n = ?", params![asset, job.n])?;
    job.work.asset = asset;
    sites::move_job(tx, job.n, job.site(tx)?)?;
    job_index::update(tx, job.n)?;
    notify_all(tx, &job.crew, Kind::Job, job.n)
}

/// Stores the office's change to a job, and says whether there was one.
pub(crate) fn amend(tx: &Tx<'_>, old: &JobRow, mut new: JobRow) -> Result<bool> {
    if new == *old {
        return Ok(false);
    }
    if new.work != old.work {
        earlier_work::keep(tx, old.n, &old.revision, old.work.asked())?;
        let first = new.first_work.get_or_insert_with(|| old.work.digest());
        let digest = new.work.digest();
        new.revision = if digest == *first { Revision::first() } else { Revision(digest) };
    }
    if new.crew != old.crew {
        notify_all(tx, &old.crew, Kind::Job, old.n)?;
        crews::set(tx, old.n, &new.crew)?;
        let stay = old.crew.iter().filter(|&&technician| new.is_of(technician)).count();
        if new.is_under_way() && (1..old.crew.len()).contains(&stay) {
            new.status = crews::status(tx, old.n)?;
        }
    }
    let is_scheduled_anew = new.status == JobStatus::Scheduled && old.status != new.status;
    if is_scheduled_anew || new.status.is_open() && !old.status.is_open() {
        crews::forget_work(tx, old.n)?;
    }
    if new.contact != old.contact || new.work != old.work {
        sites::move_job(tx, new.n, new.site(tx)?)?;
    }
    if let Some(contact) = old.contact.filter(|_| new.contact != old.contact) {
        // It stays theirs, so that an edit which they made offline is still taken.
        notify_all(tx, &feed::audience(tx, Kind::Job, old.n)?, Kind::Contact, contact)?;
    }
    let finished_at = old.finished_at.filter(|_| new.status == old.status).unwrap_or(tx.now.time());
    run(
        tx,
        "UPDATE jobs SET number = :number, status = :status, finished_at = :finished_at,
             contact = :contact, revision = :revision, first_work = :first_work, title = :title,
             address = :address, asset = :asset, form = :form, priority = :priority,
             schedule = :schedule, scheduled_at = :scheduled_at, duration_minutes = :duration,
             description = :description, changed_by_office = 1
         WHERE n = :n",
        named_params! {
            ":number": new.number,
            ":status": Text(new.status),
            ":finished_at": (!new.status.is_open()).then(|| finished_at.millis()),
            ":contact": new.contact,
            ":revision": new.revision.0,
            ":first_work": new.first_work,
            ":title": new.title,
            ":address": new.work.address,
            ":asset": new.work.asset,
            ":form": new.work.form,
            ":priority": new.priority,
            ":schedule": new.schedule_column(),
            ":scheduled_at": new.scheduled_at.map(Time::millis),
            ":duration": new.duration_minutes,
            ":description": new.work.description,
            ":n": old.n,
        },
    )?;
    job_index::update(tx, old.n)?;
    job_log::note_edits(tx, old.n, &edits(tx, old, &new)?)?;
    notify_all(tx, &new.crew, Kind::Job, old.n)?;
    Ok(true)
}

/// The fields in which two states of a job differ.
fn edits(db: &Connection, old: &JobRow, new: &JobRow) -> Result<Vec<JobEdit>> {
    fn compare<T: PartialEq + Clone>(
        edit: fn(T, T) -> JobEdit,
        old: &T,
        new: &T,
    ) -> Option<JobEdit> {
        (old != new).then(|| edit(old.clone(), new.clone()))
    }
    let crew = |job: &JobRow| -> Result<Vec<String>> {
        job.crew.iter().map(|&technician| technician_name(db, technician)).collect()
    };
    let customer = |job: &JobRow| match job.contact {
        Some(contact) => contacts::get(db, contact).map(|contact| contact.details.name),
        None => Ok(String::new()),
    };
    let edits = [
        compare(JobEdit::Number, &old.number, &new.number),
        compare(JobEdit::Title, &old.title, &new.title),
        compare(JobEdit::Status, &old.status, &new.status),
        compare(JobEdit::Technicians, &crew(old)?, &crew(new)?),
        compare(JobEdit::Appointment, &old.schedule, &new.schedule),
        compare(JobEdit::DurationMinutes, &old.duration_minutes, &new.duration_minutes),
        compare(JobEdit::Priority, &old.priority, &new.priority),
        compare(JobEdit::Customer, &customer(old)?, &customer(new)?),
        compare(JobEdit::Site, &old.work.address, &new.work.address),
        compare(JobEdit::Asset, &old.work.asset, &new.work.asset),
        compare(JobEdit::Form, &old.work.form, &new.work.form),
        compare(JobEdit::Instructions, &old.work.description, &new.work.description),
    ];
    Ok(edits.into_iter().flatten().collect())
}

/// The bytes of free text in a job.
pub(crate) fn job_bytes(job: &Job) -> usize {
    let lines =
        [&job.number, &job.title, &job.description, &job.address, &job.asset, &job.priority];
    let contact =
        job.contact.as_ref().map_or(0, |contact| contacts::contact_bytes(&contact.details));
    lines.into_iter().chain(&job.crew).map(String::len).sum::<usize>() + contact
}

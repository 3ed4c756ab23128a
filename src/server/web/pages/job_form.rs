//! The form that adds a job or changes one.
//!
//! Saving sets only the fields that were changed in the form, so two people can edit one job. The
//! form carries a digest of each field as it was. If someone else has changed a field that is being
//! saved, nothing is saved until their value has been shown.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use jiff::civil::{self, Date};
use minijinja::{Value, context};
use serde_json::json;

use super::jobs::technician_names;
use crate::common::text::{harmless, harmless_lines};
use crate::common::{Digest, Time};
use crate::formats::{Conventions, field_name, job_from_fields};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::server::Error;
use crate::server::admin::{ImportNotice, ImportOptions, JobFilter, JobSummary};
use crate::server::web::clock::Clock;
use crate::server::web::fields::Fields;
use crate::server::web::reply::Reply;
use crate::server::web::request::Request;
use crate::work::{ImportedJob, Schedule};

/// The fields that are read as the cells of a sheet are.
const TEXT_FIELDS: [&str; 10] = [
    "title",
    "customer",
    "phone",
    "email",
    "address",
    "description",
    "asset",
    "form",
    "priority",
    "duration",
];
const CREW: &str = "technicians";
const APPOINTMENT: &str = "appointment";
/// The customers that are offered as a name is typed.
const SUGGESTIONS: usize = 8;

/// What the form holds.
#[derive(Debug, Clone, Default)]
struct JobForm {
    texts: BTreeMap<&'static str, String>,
    /// The lead comes first.
    crew: Vec<String>,
    schedule: Option<Schedule>,
}

impl JobForm {
    /// As a browser will send it back if nothing is typed.
    fn of(job: &JobSummary, clock: &Clock) -> Self {
        let line = |text: &str| harmless(text).trim().to_owned();
        let texts = [
            line(&job.title),
            line(&job.customer),
            line(&job.phone),
            line(&job.email),
            line(&job.address),
            harmless_lines(&job.description).trim().into(),
            line(&job.asset),
            job.form.clone().unwrap_or_default(),
            line(&job.priority),
            job.duration_minutes
                .map(|minutes| format!("{}:{:02}", minutes / 60, minutes % 60))
                .unwrap_or_default(),
        ];
        let mut shown = Fields::default();
        for (name, value) in appointment_fields(job.schedule, clock) {
            shown.add(name, &value);
        }
        Self {
            texts: TEXT_FIELDS.into_iter().zip(texts).collect(),
            crew: job.technicians.clone(),
            schedule: read_appointment(&shown, clock).unwrap_or(job.schedule),
        }
    }

    fn sent(fields: &Fields, clock: &Clock) -> Result<Self, Error> {
        let mut crew: Vec<String> = Vec::new();
        for name in fields.all("technician").filter(|name| !name.is_empty()) {
            if !crew.iter().any(|known| known == name) {
                crew.push(name.into());
            }
        }
        Ok(Self {
            texts: TEXT_FIELDS.map(|name| (name, fields.text(name).into())).into(),
            crew,
            schedule: read_appointment(fields, clock)?,
        })
    }

    /// Each field in words.
    fn values(&self, clock: &Clock) -> BTreeMap<&'static str, String> {
        let appointment =
            self.schedule.map(|schedule| schedule.in_figures(&clock.zone).to_string());
        let mut values = self.texts.clone();
        values.insert(CREW, self.crew.join(", "));
        values.insert(APPOINTMENT, appointment.unwrap_or_default());
        values
    }

    /// An order that sets these of its fields.
    fn order(&self, names: &[&str], clock: &Clock) -> Result<ImportedJob, Error> {
        if self.texts["title"].is_empty() {
            return Err(Error::Refused(phrase!("office-needs-title")));
        }
        let wanted = self.texts.iter().filter(|(name, _)| names.contains(name));
        let cells = Vec::from_iter(wanted.map(|(name, text)| (name.to_string(), text.clone())));
        let mut order = if cells.is_empty() {
            ImportedJob::default()
        } else {
            job_from_fields(&cells, &Conventions::new(clock.zone.clone()))?
        };
        order.technicians = names.contains(&CREW).then(|| self.crew.clone());
        order.schedule = names.contains(&APPOINTMENT).then_some(self.schedule);
        Ok(order)
    }
}

fn appointment_fields(schedule: Option<Schedule>, clock: &Clock) -> [(&'static str, String); 4] {
    let day = |time| clock.date_of(time).to_string();
    let none = String::new;
    let [first_day, start, end, last_day] = match schedule {
        None => [none(), none(), none(), none()],
        Some(Schedule::Day(first)) => [first.to_string(), none(), none(), none()],
        Some(Schedule::Days { first, last }) => {
            [first.to_string(), none(), none(), last.to_string()]
        }
        Some(Schedule::At(at)) => [day(at), clock.time_of_day(at), none(), none()],
        Some(Schedule::Window { from, until }) => {
            let last_day = if day(from) == day(until) { none() } else { day(until) };
            [day(from), clock.time_of_day(from), clock.time_of_day(until), last_day]
        }
    };
    [("day", first_day), ("start", start), ("end", end), ("last_day", last_day)]
}

fn read_appointment(fields: &Fields, clock: &Clock) -> Result<Option<Schedule>, Error> {
    let refused = |why| Err(Error::Refused(why));
    let start: Option<civil::Time> = fields.parsed("start")?;
    let end: Option<civil::Time> = fields.parsed("end")?;
    let last: Option<Date> = fields.parsed("last_day")?;
    let Some(first) = fields.parsed::<Date>("day")? else {
        let is_empty = start.is_none() && end.is_none() && last.is_none();
        return if is_empty { Ok(None) } else { refused(phrase!("office-needs-day")) };
    };
    let last = last.unwrap_or(first);
    let instant = |day: Date, time| {
        let instant = clock.zone.to_timestamp(day.to_datetime(time));
        instant.map(Time).map_err(|error| Error::Refused(error.to_string().into()))
    };
    match (start, end) {
        (None, None) if last == first => Ok(Some(Schedule::Day(first))),
        (None, None) if last > first => Ok(Some(Schedule::Days { first, last })),
        (Some(start), None) if last == first => Ok(Some(Schedule::At(instant(first, start)?))),
        (Some(start), Some(end)) if first.to_datetime(start) < last.to_datetime(end) => {
            Ok(Some(Schedule::Window { from: instant(first, start)?, until: instant(last, end)? }))
        }
        (None, Some(_)) => refused(phrase!("office-needs-start")),
        (Some(_), None) => refused(phrase!("office-needs-end")),
        _ => refused(phrase!("office-ends-before-start")),
    }
}

fn digest(value: &str) -> String {
    hex::encode(&Digest::of(value).0[..8])
}

pub(in crate::server::web) fn new_page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let mut form = JobForm::sent(request.fields, &request.clock)?;
    form.schedule.get_or_insert(Schedule::Day(request.clock.today()));
    page(request, &form, None)
}

pub(in crate::server::web) fn edit_page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let job = request.database.job(request.fields.text("job"))?;
    page(request, &JobForm::of(&job, &request.clock), Some(&job))
}

fn page(request: &Request<'_>, form: &JobForm, job: Option<&JobSummary>) -> Result<Reply, Error> {
    let clock = &request.clock;
    let digests = form.values(clock).into_iter().map(|(name, value)| (name, digest(&value)));
    let values = context! {
        job => job.map(|job| context! { id => job.id.to_string(), number => &*job.number }),
        texts => Value::from_pairs(form.texts.clone()),
        crew => form.crew.clone(),
        appointment => Value::from_pairs(appointment_fields(form.schedule, clock)),
        digests => Vec::from_iter(digests.map(|(name, value)| context! { name, value })),
        technicians => technician_names(request)?,
        forms => Vec::from_iter(request.database.form_summaries()?.into_iter().map(|it| it.name)),
        back => request.back_or(""),
    };
    request.page("job_form.html", values)
}

pub(in crate::server::web) fn add(request: &mut Request<'_>) -> Result<Reply, Error> {
    let clock = &request.clock;
    let form = JobForm::sent(request.fields, clock)?;
    let mut given = form.values(clock);
    given.retain(|_, value| !value.is_empty());
    let mut order = form.order(&Vec::from_iter(given.into_keys()), clock)?;
    order.number = request.fields.text("number").into();
    let added = request.database.add_job(request.now, order, &options(clock))?;
    let day = form.schedule.map_or(clock.today(), |it| it.first_day(&clock.zone));
    request.done(
        &format!("/?day={day}"),
        phrase!("office-job-added", number = added.new_jobs.concat()),
    )
}

pub(in crate::server::web) fn save(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let clock = &request.clock;
    let name = fields.text("job");
    let form = JobForm::sent(fields, clock)?;
    let is_as_loaded =
        |field: &str, value: &str| fields.text(&format!("was_{field}")) == digest(value);
    let mut changed = form.values(clock);
    changed.retain(|field, value| !is_as_loaded(field, value));
    let path = request.job_path();
    if changed.is_empty() {
        return request.done(&path, phrase!("office-nothing-changed"));
    }
    let order = form.order(&Vec::from_iter(changed.keys().copied()), clock)?;

    let mut current = JobForm::default();
    let mut theirs = BTreeMap::new();
    let saved = request.database.all_or_nothing(|database| {
        current = JobForm::of(&database.job(name)?, clock);
        theirs = current.values(clock);
        theirs.retain(|field, value| {
            changed.get(field).is_some_and(|ours| ours != value) && !is_as_loaded(field, value)
        });
        theirs.is_empty().then(|| database.edit_job(now, name, &order, &options(clock))).transpose()
    })?;
    let Some(saved) = saved else { return Ok(overtaken(request, &current, &theirs)) };
    let consequence = match saved.jobs.iter().find_map(|job| job.notice) {
        Some(ImportNotice::NewVisit) => phrase!("office-date-makes-visit"),
        Some(ImportNotice::NobodySent(_)) => {
            phrase!("office-nobody-is-sent")
        }
        _ => Phrase::EMPTY,
    };
    request.done(&path, Phrase::joined([phrase!("office-job-saved"), consequence], " "))
}

/// Shows what someone else has saved. The script notes that in the form, so that saving again
/// replaces it knowingly.
fn overtaken(request: &Request<'_>, job: &JobForm, theirs: &BTreeMap<&str, String>) -> Reply {
    let line = |(field, value): (&&str, &String)| {
        let (field, value) = match *field {
            APPOINTMENT => {
                let figures = job.schedule.map(|it| it.in_figures(&request.clock.zone));
                (phrase!("office-an-appointment"), figures.unwrap_or_default())
            }
            CREW => (phrase!("office-a-crew"), Phrase::listed(&job.crew)),
            other => (field_name(other), value.to_phrase()),
        };
        phrase!("office-field-is-now", field, value)
    };
    let lines = Phrase::joined(theirs.iter().map(line), "\n");
    let message = sequence![phrase!("office-edit-overtaken"), "\n", lines];
    if !request.head.is_from_script() {
        return request.refuse(StatusCode::CONFLICT, message);
    }
    let digests = theirs.iter().map(|(field, value)| (format!("was_{field}"), digest(value)));
    let message = sequence![message, "\n", phrase!("office-save-again")];
    Reply::json(&json!({
        "message": request.head.language().say(message),
        "fields": BTreeMap::from_iter(digests),
    }))
    .with_status(StatusCode::CONFLICT)
}

fn options(clock: &Clock) -> ImportOptions {
    ImportOptions { zone: clock.zone.clone(), ..ImportOptions::default() }
}

/// The customers of the latest jobs that match what has been typed, for the form to fill in.
pub(in crate::server::web) fn known_customers(request: &mut Request<'_>) -> Result<Reply, Error> {
    let filter = JobFilter { search: request.fields.text("search").into(), ..JobFilter::default() };
    let jobs = request.database.find_jobs(request.clock.now, &filter, None, 5 * SUGGESTIONS)?;
    let mut found = Vec::new();
    for JobSummary { customer, phone, email, address, .. } in jobs.items {
        let known =
            json!({"customer": customer, "phone": phone, "email": email, "address": address});
        if !customer.is_empty() && !found.contains(&known) && found.len() < SUGGESTIONS {
            found.push(known);
        }
    }
    Ok(Reply::json(&found.into()))
}

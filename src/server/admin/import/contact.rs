//! The contact that an order names.
//!
//! Jobs with one customer and address share a contact, unless they give different phone numbers or
//! emails.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};

use crate::db::{Text, one, run};
use crate::server::records::jobs::JobRow;
use crate::server::records::{contacts, identifiers};
use crate::server::storage::database::{Tx, present};
use crate::work::{ContactDetails, ImportedJob};

/// The fields of an order that bear on its contact.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct ContactFields {
    customer: String,
    address: String,
    phone: String,
    email: String,
}

impl ContactFields {
    pub(super) fn by(order: &ImportedJob) -> Self {
        Self {
            customer: order.customer.clone().unwrap_or_default(),
            address: order.address.clone().unwrap_or_default(),
            phone: order.phone.clone().unwrap_or_default(),
            email: order.email.clone().unwrap_or_default(),
        }
    }

    /// With the fields that `news` gives in the place of its own.
    pub(super) fn with(&self, news: &ImportedJob) -> Self {
        let latest = |given: &Option<String>, own: &String| given.as_ref().unwrap_or(own).clone();
        Self {
            customer: latest(&news.customer, &self.customer),
            address: latest(&news.address, &self.address),
            phone: latest(&news.phone, &self.phone),
            email: latest(&news.email, &self.email),
        }
    }

    fn is_nobody(&self) -> bool {
        self.customer.is_empty() && self.phone.is_empty() && self.email.is_empty()
    }

    /// A phone number or an email with no customer must still reach the technician.
    fn name(&self) -> &str {
        let names = [&self.customer, &self.address, &self.phone, &self.email];
        names.into_iter().find(|name| !name.is_empty()).map_or("", String::as_str)
    }

    fn key(&self) -> String {
        format!("{}\n{}", self.name(), self.address).to_lowercase()
    }

    /// Whether an order's cells would reach this contact some other way.
    fn is_reached_otherwise_by(&self, order: &ImportedJob) -> bool {
        order.phone.as_ref().is_some_and(|phone| *phone != self.phone)
            || order.email.as_ref().is_some_and(|email| !email.is_empty() && *email != self.email)
    }
}

/// The contacts of one import or edit.
#[derive(Debug, Default)]
pub(super) struct Contacts<'a> {
    /// The sheet's rows by number. Empty for an edit by hand.
    rows: HashMap<&'a str, &'a ImportedJob>,
    /// The contacts that have been changed, as they were before.
    originals: HashMap<i64, ContactDetails>,
}

impl<'a> Contacts<'a> {
    pub(super) fn new(orders: &'a [ImportedJob]) -> Self {
        let rows = orders.iter().map(|order| (order.number.as_str(), order)).collect();
        Self { rows, originals: HashMap::new() }
    }

    pub(super) fn has_row(&self, number: &str) -> bool {
        self.rows.contains_key(number)
    }

    /// A job's contact as it was before the import began, so that each of its jobs shows a change.
    pub(super) fn original(&self, db: &Connection, job: &JobRow) -> Result<ContactDetails> {
        let Some(contact) = job.contact else { return Ok(ContactDetails::default()) };
        match self.originals.get(&contact) {
            Some(details) => Ok(details.clone()),
            None => Ok(contacts::get(db, contact)?.details),
        }
    }

    /// Gives the job the contact that is `named` now. `news` has the fields that were just given.
    pub(super) fn settle(
        &mut self,
        tx: &Tx<'_>,
        job: &mut JobRow,
        before: &ContactFields,
        named: &ContactFields,
        news: &ImportedJob,
    ) -> Result<()> {
        // A follow-up keeps the contact that its technician gave it, until an order names another.
        let is_inherited = job.raised_by.is_some() && named.customer.is_empty();
        if let Some(contact) = job.contact.filter(|_| is_inherited) {
            return self.update(tx, job, contact, named, news);
        }
        if named.is_nobody() {
            job.contact = job.contact.filter(|_| before.is_nobody());
            return Ok(());
        }
        let current = job.contact.filter(|_| before.key() == named.key());
        let contact = match (find(tx, named)?, current) {
            (_, Some(current)) if before == named && self.suits(tx, job, current, news)? => current,
            (Some(found), _) if self.suits(tx, job, found, news)? => found,
            // The contact follows, with its assets' history, unless another job has need of it.
            (_, Some(current)) if !self.is_needed_as_it_is(tx, job, current, named)? => current,
            _ => self.create(tx, job, named, news)?,
        };
        job.contact = Some(contact);
        if current == Some(contact) {
            return self.update(tx, job, contact, named, news);
        }
        self.add_email(tx, contact, &named.email)
    }

    fn is_by_hand(&self) -> bool {
        self.rows.is_empty()
    }

    /// An edit by hand is for one job, so it takes no contact that it would have to change.
    fn suits(
        &self,
        db: &Connection,
        job: &JobRow,
        contact: i64,
        news: &ImportedJob,
    ) -> Result<bool> {
        if !self.is_by_hand() || job.contact.is_none() {
            return Ok(true);
        }
        let ContactDetails { phone, email, .. } = contacts::get(db, contact)?.details;
        Ok(news.phone.as_ref().is_none_or(|new| *new == phone)
            && news.email.as_ref().is_none_or(|new| *new == email))
    }

    /// Makes a contact for the job. Whatever an edit by hand leaves out stays as the job showed it,
    /// corrections included.
    fn create(
        &mut self,
        tx: &Tx<'_>,
        job: &JobRow,
        named: &ContactFields,
        news: &ImportedJob,
    ) -> Result<i64> {
        let ContactFields { phone, email, address, .. } = named.clone();
        let details = ContactDetails { name: named.name().into(), phone, email, address };
        let contact = insert_from_sheet(tx, &named.key(), &details)?;
        let Some(former) = job.contact.filter(|_| self.is_by_hand()) else { return Ok(contact) };

        // The sheet's email is noted first, so that it does not later fill one that was cleared.
        self.add_email(tx, contact, &named.email)?;
        let shown = contacts::get(tx, former)?.details;
        let keeps_name = news.customer.is_none() && !named.customer.is_empty();
        let kept = ContactDetails {
            name: if keeps_name { shown.name } else { details.name },
            phone: news.phone.clone().unwrap_or(shown.phone),
            email: news.email.clone().unwrap_or(shown.email),
            address: details.address,
        };
        self.edit(tx, contact, &kept)?;
        Ok(contact)
    }

    /// Another row of the sheet keeps its phone number or email. An edit by hand is for one job.
    fn is_needed_as_it_is(
        &self,
        db: &Connection,
        job: &JobRow,
        contact: i64,
        named: &ContactFields,
    ) -> Result<bool> {
        let sql = "SELECT number FROM jobs WHERE contact = ? AND n != ? AND raised_by IS NULL";
        let mut query = db.prepare_cached(sql)?;
        for number in query.query_map([contact, job.n], |row| row.get::<_, String>("number"))? {
            let row = self.rows.get(number?.as_str());
            if self.is_by_hand() || row.is_some_and(|row| named.is_reached_otherwise_by(row)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Applies the news to a contact that the job keeps.
    fn update(
        &mut self,
        tx: &Tx<'_>,
        job: &JobRow,
        contact: i64,
        named: &ContactFields,
        news: &ImportedJob,
    ) -> Result<()> {
        let mut details = contacts::get(tx, contact)?.details;
        if news.customer.is_some() && !named.customer.is_empty() {
            details.name.clone_from(&named.customer);
        }
        if let Some(phone) = &news.phone {
            run(tx, "UPDATE contacts SET sheet_phone = ? WHERE n = ?", params![phone, contact])?;
            details.phone.clone_from(phone);
        }
        if let Some(email) = &news.email {
            let is_still_used = email.is_empty()
                && !details.email.is_empty()
                && self.is_needed_as_it_is(tx, job, contact, named)?;
            if !is_still_used {
                run(
                    tx,
                    "UPDATE contacts SET sheet_email = ? WHERE n = ?",
                    params![email, contact],
                )?;
                details.email.clone_from(email);
            }
        }
        self.edit(tx, contact, &details)
    }

    /// Gives a contact the first email that a sheet has for it, unless a person has typed one.
    fn add_email(&mut self, tx: &Tx<'_>, contact: i64, email: &str) -> Result<()> {
        let sql = "UPDATE contacts SET sheet_email = ? WHERE n = ? AND sheet_email = ''";
        if email.is_empty() || run(tx, sql, params![email, contact])? == 0 {
            return Ok(());
        }
        let details = contacts::get(tx, contact)?.details;
        if details.email.is_empty() {
            self.edit(tx, contact, &ContactDetails { email: email.into(), ..details })?;
        }
        Ok(())
    }

    fn edit(&mut self, tx: &Tx<'_>, contact: i64, details: &ContactDetails) -> Result<()> {
        let old = contacts::get(tx, contact)?;
        contacts::edit(tx, &old, details, None)?;
        self.originals.entry(contact).or_insert(old.details);
        Ok(())
    }
}

/// An empty email agrees with any, though one that is the same is preferred.
fn find(db: &Connection, named: &ContactFields) -> Result<Option<i64>> {
    let sql = "SELECT n, sheet_email = ?3 AS is_same FROM contacts
               WHERE sheet_key = ?1 AND sheet_phone = ?2 AND (sheet_email IN (?3, '') OR ?3 = '')";
    let mut query = db.prepare_cached(sql)?;
    let mut found = query.query([&named.key(), &named.phone, &named.email])?;
    let mut first = None;
    while let Some(row) = found.next()? {
        let contact = row.get("n")?;
        if row.get("is_same")? {
            return Ok(Some(contact));
        }
        first = first.or(Some(contact));
    }
    Ok(first)
}

/// Stores a contact that job sheets will name by `key` again, and gives its row number.
///
/// If it has come back from a terminal after a restore, it keeps the details that it came with.
fn insert_from_sheet(tx: &Tx<'_>, key: &str, details: &ContactDetails) -> Result<i64> {
    let ContactDetails { name, phone, email, address } = details;
    let id = identifiers::contact_ref(tx, key, phone)?;
    let sql = "INSERT INTO contacts (ref, name, phone, email, address, sheet_key, sheet_phone)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?3)
               ON CONFLICT (ref) DO UPDATE SET sheet_key = ?6, sheet_phone = ?3
               RETURNING n";
    present(one(tx, sql, params![Text(id), name, phone, email, address, key], |row| row.get("n"))?)
}

/// Files a contact that 0.1.0 made under the key that its rows have as they are read today.
pub(super) fn refile(
    db: &Connection,
    contact: i64,
    was: &ContactFields,
    is: &ContactFields,
) -> Result<()> {
    let sql = "UPDATE contacts SET sheet_key = ?, sheet_phone = ?
               WHERE n = ? AND sheet_key = ? AND sheet_phone = ?";
    run(db, sql, params![is.key(), is.phone, contact, was.key(), was.phone]).map(drop)
}

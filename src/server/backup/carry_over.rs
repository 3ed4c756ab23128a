//! What a restore takes from the database that it replaces.
//!
//! Going back to a backup is meant to undo work, never a decision about who has access, what was
//! refused or who was erased. A device keeps its access only if the old database shows that it still
//! had it. Any other device waits for a person.

use rusqlite::{Connection, Result, params};

use super::erasures::Erasures;
use super::office_access::OfficeAccess;
use super::sent_mail::SentMail;
use crate::common::Now;
use crate::db::{exists, one, rows, run};
use crate::server::records::catalogue;
use crate::server::records::technicians::{add_name, enlist, find_technician};
use crate::server::rules::EarlierAnswers;
use crate::server::storage::database::{Tx, head, history_has};
use crate::server::{Database, Error};

/// The rows to be carried over. With none, every device waits for a person.
#[derive(Debug, Default)]
pub(super) struct CarryOver {
    /// The old database went on from the backup, so it knows of every revocation since.
    is_successor: bool,
    /// Names and values. They hold the server's keys, which terminals know it by.
    settings: Vec<(String, String)>,
    suspensions: Vec<Suspension>,
    devices: Vec<Device>,
    tokens: Vec<Token>,
    office: OfficeAccess,
    forms: Vec<FormVersion>,
    refusals: EarlierAnswers,
    jobs: Vec<JobName>,
    mail: SentMail,
    pub(super) erasures: Erasures,
}

/// A job's number and ref, where the one does not follow from the other.
#[derive(Debug)]
struct JobName {
    number: String,
    id: String,
    is_follow_up: bool,
}

#[derive(Debug)]
struct Suspension {
    login: String,
    suspended: bool,
}

#[derive(Debug)]
struct Device {
    id: String,
    login: String,
    technician: String,
    is_suspended: bool,
    name: String,
    signing_key: Option<String>,
    recovery_code: Option<String>,
    enrolled_at: i64,
    last_contact: i64,
}

#[derive(Debug)]
struct Token {
    sha256: String,
    device: String,
    used_at: i64,
    revoked: bool,
    held: bool,
}

/// A version of a form. It is carried over, since terminals hold reports that were made on it.
#[derive(Debug)]
struct FormVersion {
    name: String,
    id: String,
    json: String,
}

impl CarryOver {
    pub(super) fn read(db: &Connection, backup: &Connection) -> Result<Self> {
        let is_successor = history_has(db, head(backup)?)?;
        let settings = rows(db, "SELECT name, value FROM settings", [], |row| {
            Ok((row.get("name")?, row.get("value")?))
        })?;
        let suspensions = rows(db, "SELECT login, suspended FROM technicians", [], |row| {
            Ok(Suspension { login: row.get("login")?, suspended: row.get("suspended")? })
        })?;
        let sql = "SELECT id, login, technicians.name AS technician, devices.name, signing_key,
                       recovery_code, enrolled_at, last_contact, suspended
                   FROM devices JOIN technicians ON technicians.n = devices.technician
                   ORDER BY devices.n";
        let devices = rows(db, sql, [], |row| {
            Ok(Device {
                id: row.get("id")?,
                login: row.get("login")?,
                technician: row.get("technician")?,
                is_suspended: row.get("suspended")?,
                name: row.get("name")?,
                signing_key: row.get("signing_key")?,
                recovery_code: row.get("recovery_code")?,
                enrolled_at: row.get("enrolled_at")?,
                last_contact: row.get("last_contact")?,
            })
        })?;
        let sql = "SELECT sha256, devices.id AS device, used_at, revoked, held
                   FROM tokens JOIN devices ON devices.n = tokens.device";
        let tokens = rows(db, sql, [], |row| {
            Ok(Token {
                sha256: row.get("sha256")?,
                device: row.get("device")?,
                used_at: row.get("used_at")?,
                revoked: row.get("revoked")?,
                held: row.get("held")?,
            })
        })?;
        let forms = rows(db, "SELECT name, id, form FROM forms ORDER BY seq", [], |row| {
            Ok(FormVersion { name: row.get("name")?, id: row.get("id")?, json: row.get("form")? })
        })?;
        let office = OfficeAccess::read(db)?;
        Ok(Self {
            is_successor,
            settings,
            suspensions,
            devices,
            tokens,
            office,
            forms,
            ..Self::default()
        })
    }

    /// Apart from the rest, since these tables are large and the likeliest to be damaged.
    pub(super) fn read_work(&mut self, db: &Connection) -> Result<()> {
        self.mail = SentMail::read(db)?;
        if !self.is_successor {
            self.mail.doubt_pending();
        }
        self.refusals = EarlierAnswers::of_review(db)?;
        // A derived ref is a UUID of version 8, which is its fifteenth character.
        let sql = "SELECT number, ref, is_follow_up FROM earlier_jobs
                   UNION ALL
                   SELECT number, ref, raised_by IS NOT NULL FROM jobs WHERE substr(ref, 15, 1) != '8'";
        self.jobs = rows(db, sql, [], |row| {
            Ok(JobName {
                number: row.get("number")?,
                id: row.get("ref")?,
                is_follow_up: row.get("is_follow_up")?,
            })
        })?;
        // It reads every command, so it comes last: damage there must not cost what is above.
        self.erasures = Erasures::read(db)?;
        Ok(())
    }

    pub(super) fn apply(&self, tx: &Tx<'_>) -> Result<(), Error> {
        // A code that was used after the backup must not work a second time.
        run(tx, "DELETE FROM invitations", [])?;
        // The next automatic backup is to hold the restored state.
        tx.next_seq()?;
        run(tx, "UPDATE tokens SET held = 1", [])?;
        self.devices.iter().try_for_each(|device| device.store(tx))?;
        for token in &self.tokens {
            let sql = "INSERT INTO tokens (sha256, device, used_at, revoked, held)
                       VALUES (?1, (SELECT n FROM devices WHERE id = ?2), ?3, ?4, ?5)
                       ON CONFLICT DO UPDATE
                       SET used_at = max(used_at, ?3), revoked = revoked OR ?4, held = ?5";
            let held = token.held || !self.is_successor;
            run(tx, sql, params![token.sha256, token.device, token.used_at, token.revoked, held])?;
        }
        // A database that is older than the backup may suspend someone, but not reinstate them.
        for Suspension { login, suspended } in &self.suspensions {
            if *suspended || self.is_successor {
                let sql = "UPDATE technicians SET suspended = ? WHERE login = ?";
                run(tx, sql, params![suspended, login])?;
            }
        }
        // After a renaming or a merger, a device's technician may have another login here.
        for device in self.devices.iter().filter(|device| device.is_suspended) {
            let sql = "UPDATE technicians SET suspended = 1
                       WHERE n = (SELECT technician FROM devices WHERE id = ?)";
            run(tx, sql, [&device.id])?;
        }
        if self.is_successor {
            for (name, value) in &self.settings {
                run(tx, "REPLACE INTO settings (name, value) VALUES (?, ?)", [name, value])?;
            }
        }
        OfficeAccess::end_all(tx)?;
        if self.is_successor {
            self.office.store(tx)?;
        }
        for form in &self.forms {
            let sql = "SELECT 1 FROM forms WHERE id = ?";
            if !exists(tx, sql, [&form.id])? {
                catalogue::add_version(tx, &form.name, &form.id, &form.json)?;
            }
        }
        for job in &self.jobs {
            let sql = "REPLACE INTO earlier_jobs (number, ref, is_follow_up)
                       SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE ref = ?2)";
            run(tx, sql, params![job.number, job.id, job.is_follow_up])?;
        }
        self.mail.carry_into(tx)?;
        self.refusals.carry_into(tx)?;
        Ok(self.erasures.carry_into(tx)?)
    }
}

impl Database {
    /// What a restore would put in the place of `old`, in memory, for simulations.
    pub fn restored_over(&self, old: &Self, now: &Now) -> Result<Self, Error> {
        let mut carry_over = CarryOver::read(&old.db, &self.db)?;
        carry_over.read_work(&old.db)?;
        let mut restored = self.copy()?;
        restored.write(now, |tx| carry_over.apply(tx))?;
        Ok(restored)
    }
}

impl Device {
    /// A device that the backup has stays its technician's there, whose name may have changed since.
    fn store(&self, tx: &Tx<'_>) -> Result<(), Error> {
        let sql = "SELECT technician FROM devices WHERE id = ?";
        let technician: i64 = match one(tx, sql, [&self.id], |row| row.get("technician"))? {
            Some(known) => known,
            None => match find_technician(tx, &self.login)? {
                Some(known) => known,
                None => {
                    let new = enlist(tx, &self.technician)?;
                    // The device still knows its technician by their login.
                    add_name(tx, &self.login, new)?;
                    new
                }
            },
        };
        let sql = "INSERT INTO devices
                       (id, technician, name, signing_key, recovery_code, enrolled_at, last_contact)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE
                   SET name = ?3, signing_key = ?4, recovery_code = ?5, last_contact = ?7
                   WHERE last_contact <= ?7";
        let values = params![
            self.id,
            technician,
            self.name,
            self.signing_key,
            self.recovery_code,
            self.enrolled_at,
            self.last_contact,
        ];
        run(tx, sql, values)?;
        Ok(())
    }
}

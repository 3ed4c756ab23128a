//! Letting technicians and their devices in, and shutting them out.

use std::time::Duration;

use rusqlite::{Connection, params};

use crate::common::{DeviceId, Now};
use crate::db::{Text, rows, run};
use crate::language::phrase;
use crate::protocol::Secret;
use crate::server::records::technicians::{enlist, technician};
use crate::server::{Database, Error};

impl Database {
    /// An invitation as a technician is given it: a code, and the pin of the server's certificate
    /// if devices will meet its own. [`Database::invite`] gives the code alone.
    pub fn invite_with_pin(
        &mut self,
        now: &Now,
        technician: &str,
        valid: Duration,
    ) -> Result<Secret, Error> {
        let Secret(code) = self.invite(now, technician, valid)?;
        match self.pin(now)? {
            Some(pin) => Ok(Secret(format!("{code}.{pin}"))),
            None => Ok(Secret(code)),
        }
    }

    /// Creates a technician who has no jobs yet, unless they exist.
    pub fn add_technician(&mut self, now: &Now, name: &str) -> Result<(), Error> {
        self.write(now, |tx| enlist(tx, name).map(drop))
    }

    /// Takes away the right to work, or gives it back. Without it, work goes to review.
    pub fn set_suspended(&mut self, now: &Now, name: &str, suspended: bool) -> Result<(), Error> {
        self.write(now, |tx| {
            let sql = "UPDATE technicians SET suspended = ? WHERE n = ?";
            run(tx, sql, params![suspended, technician(tx, name)?])?;
            tx.next_seq()?;
            Ok(())
        })
    }

    /// Ends the access of one device of a technician, or of all of them and of their unused codes.
    /// Gives the devices concerned.
    pub fn revoke(
        &mut self,
        now: &Now,
        name: &str,
        only: Option<DeviceId>,
    ) -> Result<Vec<DeviceId>, Error> {
        self.write(now, |tx| {
            let technician = technician(tx, name)?;
            let devices = devices_of(tx, name, only)?;
            if only.is_none() {
                run(tx, "DELETE FROM invitations WHERE technician = ?", [technician])?;
            }
            for (device, _) in &devices {
                run(tx, "UPDATE tokens SET revoked = 1 WHERE device = ?", [device])?;
            }
            tx.next_seq()?;
            Ok(devices.into_iter().map(|(_, id)| id).collect())
        })
    }

    /// Gives access back to devices that a restore has held: those of one technician, or with no
    /// name all. It lifts no revocation. Says how many devices that was.
    pub fn allow(
        &mut self,
        now: &Now,
        name: Option<&str>,
        only: Option<DeviceId>,
    ) -> Result<usize, Error> {
        self.write(now, |tx| {
            let devices: Vec<i64> = match name {
                Some(name) => devices_of(tx, name, only)?.into_iter().map(|(n, _)| n).collect(),
                None => rows(tx, "SELECT n FROM devices", [], |row| row.get("n"))?,
            };
            let sql = "UPDATE tokens SET held = 0, used_at = ?
                       WHERE device = ? AND held AND NOT revoked";
            let mut allowed = 0;
            for device in devices {
                allowed += usize::from(run(tx, sql, [tx.millis(), device])? > 0);
            }
            tx.next_seq()?;
            Ok(allowed)
        })
    }

    /// The recovery code that a technician's device has left with the office. If several of their
    /// devices have left one, `only` must say which.
    pub fn recovery_code(&self, name: &str, only: Option<DeviceId>) -> Result<Secret, Error> {
        let sql = "SELECT id, recovery_code FROM devices
                   WHERE technician = ? AND id = coalesce(?, id) AND recovery_code IS NOT NULL
                   ORDER BY n";
        let values = params![technician(&self.db, name)?, only.map(Text)];
        let mut codes: Vec<(String, Secret)> = rows(&self.db, sql, values, |row| {
            Ok((row.get("id")?, Secret(row.get("recovery_code")?)))
        })?;
        if codes.len() > 1 {
            let ids = Vec::from_iter(codes.into_iter().map(|(id, _)| id)).join(", ");
            return Err(Error::Refused(
                format!("name one of their devices with --device: {ids}").into(),
            ));
        }
        match codes.pop() {
            Some((_, code)) => Ok(code),
            None => Err(Error::Refused(phrase!("office-no-such-code"))),
        }
    }
}

/// The row numbers and ids of a technician's devices, or of the one of them that is named.
fn devices_of(
    db: &Connection,
    name: &str,
    only: Option<DeviceId>,
) -> Result<Vec<(i64, DeviceId)>, Error> {
    let sql = "SELECT n, id FROM devices WHERE technician = ? AND id = coalesce(?, id)";
    let devices = rows(db, sql, params![technician(db, name)?, only.map(Text)], |row| {
        let Text(id) = row.get("id")?;
        Ok((row.get("n")?, id))
    })?;
    match only {
        Some(id) if devices.is_empty() => {
            Err(Error::Refused(phrase!("office-no-such-terminal", name, id = id.to_string())))
        }
        _ => Ok(devices),
    }
}

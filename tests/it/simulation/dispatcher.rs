//! The office: it imports jobs, changes them under the technicians' feet, rules on their work, and
//! restores backups, after which it imports its sheet again.

use std::time::Duration;

use jobsheet::common::{CommandId, Moment, Now};
use jobsheet::server::{Database, Error};
use jobsheet::work::{ContactField, ImportedJob, Schedule};

use super::memory;
use super::stock;
use super::waiting;
use super::world::{DAY, RETENTION, TECHNICIANS, World};

pub struct Dispatcher {
    /// If not, it never touches a record, and no conflict has any excuse.
    pub meddles: bool,
    backup: Option<Backup>,
    /// The office's own spreadsheet, which no restore touches.
    sheet: Vec<ImportedJob>,
}

struct Backup {
    db: Database,
    taken_at: Duration,
    put_in: stock::Quantities,
}

pub fn order(number: usize, technician: &str) -> ImportedJob {
    ImportedJob {
        number: format!("J-{number}"),
        title: "Service".into(),
        technicians: Some(vec![technician.into()]),
        customer: Some(format!("Customer {number}")),
        asset: Some("Boiler".into()),
        ..ImportedJob::default()
    }
}

impl Dispatcher {
    pub fn new(world: &mut World) -> Self {
        let meddles = world.rng.u8(..5) > 0;
        let mut orders: Vec<_> = (0..6).map(|n| order(n, TECHNICIANS[n % 2])).collect();
        // Each site has a job for each technician, with a contact of its own.
        for (n, order) in orders.iter_mut().enumerate() {
            order.customer = Some(format!("Customer {}", n / 2));
            order.address = Some("4 Mill Lane".into());
            order.phone = Some(format!("555 010{n}"));
        }
        // A crew can disagree, and so is an excuse for a conflict.
        if meddles {
            orders[5].technicians = Some(TECHNICIANS.map(String::from).into());
        }
        orders.push(ImportedJob { technicians: Some(Vec::new()), ..order(6, "") });
        world.import(&orders);
        (0..2).for_each(|_| super::documents::change(world));
        Self { meddles, backup: None, sheet: orders }
    }

    pub fn act(&mut self, world: &mut World) {
        let now = &world.now();
        match world.rng.u8(..100) {
            0..10 => self.back_up(world),
            10..26 => self.restore(world),
            26..30 => {
                let wall = now.time() + Duration::from_secs(8 * 24 * 3600);
                let next_week = Now::new(Moment { wall, ..now.moment }, world.rng.u128(..));
                while world.server.sweep(&next_week).unwrap() {}
                world.note("sweep");
            }
            30..32 if self.meddles => {
                let technician = world.rng.choice(TECHNICIANS).unwrap();
                allowed(world.server.revoke(now, technician, None).map(drop));

                world.note("revocation");
            }
            32..35 => super::photos::change_setting(world),
            35..42 => {
                let technician = world.rng.choice(TECHNICIANS).unwrap();
                self.sheet.push(order(self.sheet.len(), technician));
                self.import_sheet(world);
            }
            50..56 => {
                let job = world.rng.choice(world.server.jobs().unwrap()).unwrap();
                let text = format!("message {:x}", world.rng.u32(..));
                world.server.send_message(now, &job.number, "", &text).unwrap();
                world.note("message");
            }
            56..64 => super::documents::change(world),
            64..67 if self.meddles => allowed(super::hours::office_corrects(world, now)),
            42..46 => self.import_sheet(world),
            46..50 if self.meddles => {
                let row = world.rng.usize(..self.sheet.len());
                self.sheet[row].description = Some(format!("sheet {:x}", world.rng.u32(..)));
                self.import_sheet(world);
            }
            _ if self.meddles => allowed(meddle(world, now)),
            _ => {}
        }
    }

    pub fn back_up(&mut self, world: &mut World) {
        let db = world.server.copy().unwrap();
        self.backup =
            Some(Backup { db, taken_at: world.elapsed, put_in: world.stock.put_in.clone() });
        world.note("backup");
    }

    /// Goes back to the backup, unless it is so old that terminals no longer have all that it lacks.
    pub fn restore(&mut self, world: &mut World) {
        let now = &world.now();
        let is_recent = |backup: &&Backup| world.elapsed - backup.taken_at < RETENTION - DAY;
        let Some(Backup { db, put_in, .. }) = self.backup.as_ref().filter(is_recent) else {
            return;
        };
        memory::numbers_keep_their_meaning(world);
        let is_database_lost = world.rng.bool();
        world.server = match is_database_lost {
            true => db.copy().unwrap(),
            false => db.restored_over(&world.server, now).unwrap(),
        };
        world.stock.put_in = put_in.clone();
        if is_database_lost {
            super::mail::lose_database(world);
        }
        waiting::server_replaced(world);
        world.note("restore");
        if world.rng.bool() {
            self.import_sheet(world);
        }
    }

    /// A sheet that gives work to someone suspended is refused.
    pub fn import_sheet(&self, world: &mut World) {
        let now = &world.now();
        allowed(world.server.import_jobs(now, &self.sheet).map(drop));
        world.note("import");
    }

    /// Rules on everything in review.
    pub fn clear_review(&mut self, world: &mut World) {
        for entry in world.server.review().unwrap() {
            let now = &world.now();
            if world.rng.u8(..3) == 0 || accept(world, now, entry.id).is_err() {
                allowed(world.server.dismiss(now, entry.id, ""));
            }
        }
    }
}

/// The office may be refused, but the database may not fail.
fn allowed(result: Result<(), Error>) {
    assert!(!matches!(result, Err(Error::Db(_))), "{result:?}");
}

pub fn accept(world: &mut World, now: &Now, id: CommandId) -> Result<(), Error> {
    world.server.accept(now, id, None)?;
    world.accepted.insert(id);
    world.note("office accepted");
    Ok(())
}

fn meddle(world: &mut World, now: &Now) -> Result<(), Error> {
    let World { rng, server, .. } = world;
    let jobs = server.jobs()?;
    let job = rng.choice(&jobs).unwrap();
    let technician = rng.choice(TECHNICIANS).unwrap();
    let entry = rng.choice(server.review()?).map(|entry| entry.id);
    let text = format!("office {:x}", rng.u32(..));
    let same = ImportedJob {
        number: job.number.clone(),
        title: job.title.clone(),
        technicians: Some(job.technicians.clone()),
        ..ImportedJob::default()
    };
    let mut import = |order| server.import_jobs(now, &[order]).map(drop);
    let choice = rng.u8(..100);
    let result = match (choice, entry, job.contact) {
        (0..18, Some(id), _) => accept(world, now, id),
        (18..29, Some(id), _) => server.dismiss(now, id, "Not needed"),
        (29..36, Some(id), _) => server.send_back(now, id, "Check this"),
        (0..46, ..) => import(ImportedJob { description: Some(text), ..same }),
        (46..49, ..) => {
            import(ImportedJob { schedule: Some(Some(Schedule::At(now.time()))), ..same })
        }
        (49..52, ..) => import(ImportedJob { priority: Some(text), ..same }),
        (52..60, ..) => server.cancel(now, &job.number),
        (60..63, ..) => server.close(now, &job.number),
        (63..67, ..) => server.reopen(now, &job.number),
        (67..73, ..) => server.assign(now, &job.number, technician),
        (73..77, ..) => server.assign_crew(now, &job.number, &TECHNICIANS.map(String::from)),
        (77..78, ..) => server.assign_crew(now, &job.number, &[]),
        (78..86, _, Some(contact)) => {
            server.edit_contact(now, contact, &[(ContactField::Phone, text)])
        }

        _ => server.set_suspended(now, technician, rng.bool()),
    };
    world.trace(format_args!("office {choice} on {} or {entry:?}: {result:?}", job.id));
    result
}

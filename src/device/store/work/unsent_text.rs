//! Notes, contacts and follow-ups that have been begun. They are saved as they are typed, like drafts.
//!
//! Each open screen has a slot, which holds its texts. So a screen takes up the texts of a screen
//! that has ended, and never one that is still being typed.

use rusqlite::Connection;

use super::new_work;
use crate::common::Now;
use crate::db::{self, Json};
use crate::device::store::outbox::resolve;
use crate::device::store::{Result, Store};
use crate::work::{About, Action, Command, Target, UnsentText};

impl Store {
    /// Those that were left when a screen ended, with the latest last.
    pub fn unsent_texts(&self) -> Result<Vec<UnsentText>> {
        read(&self.db, self.screen_slot()?)
    }

    /// They take the place of all that this screen had.
    pub fn save_unsent_texts(&mut self, texts: &[UnsentText]) -> Result<()> {
        let slot = self.screen_slot()?;
        self.write(&[], |db| write(db, slot, texts))
    }

    /// Turns the text into its command. An edit that changes nothing makes none.
    pub(in crate::device) fn send_text(
        &mut self,
        text: UnsentText,
        now: &Now,
    ) -> Result<Option<Command>> {
        let slot = self.screen_slot()?;
        self.write_and_sync(|db| {
            let mut others = read(db, slot)?;
            others.retain(|other| !other.has_purpose_of(&text));
            write(db, slot, &others)?;

            let action = Action::from(text.action);
            let creates_record = matches!(
                action.kind().about(),
                About::NewJob | About::JobForOffice | About::NewContact
            );
            match text.target {
                Target::Correction(id) => {
                    new_work::command(db, resolve::correct(db, id, action, now)?)
                }
                Target::Record(record) if !creates_record => {
                    new_work::queue(db, record, action, now)
                }
                Target::Record(_) | Target::NewContact => {
                    new_work::queue(db, now.id(), action, now)
                }
            }
        })
    }

    /// A slot that still holds text is preferred, so that the text is offered again.
    fn screen_slot(&self) -> Result<u32> {
        let Some(folder) = &self.folder else { return Ok(0) };
        let with_text = db::rows(&self.db, "SELECT seat FROM memos", (), |row| row.get("seat"))?;
        folder.screen_slot.number(with_text, |name| folder.try_lock(name))
    }
}

fn read(db: &Connection, slot: u32) -> Result<Vec<UnsentText>> {
    let sql = "SELECT body FROM memos WHERE seat = ?";
    Ok(db::one(db, sql, [slot], |row| Json::at(row, "body"))?.unwrap_or_default())
}

fn write(db: &Connection, slot: u32, texts: &[UnsentText]) -> Result<()> {
    if texts.is_empty() {
        db::run(db, "DELETE FROM memos WHERE seat = ?", [slot])?;
    } else {
        db::run(db, "REPLACE INTO memos (seat, body) VALUES (?, ?)", (slot, Json(texts)))?;
    }
    Ok(())
}

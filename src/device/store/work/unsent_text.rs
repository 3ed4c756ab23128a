//! A note, contact or follow-up that is being typed. It is saved as it is typed, like a draft.
//!
//! Each open screen has a slot, and each slot holds one text. So a screen takes up the text of a
//! screen that has ended, and never one that is still being typed.

use rusqlite::Connection;

use super::new_work;
use crate::common::Now;
use crate::db::{self, Json};
use crate::device::store::outbox::resolve;
use crate::device::store::{Result, Store};
use crate::work::{About, Action, Command, Target, UnsentText};

impl Store {
    /// The one that was being typed when a screen ended.
    pub fn unsent_text(&self) -> Result<Option<UnsentText>> {
        let sql = "SELECT body FROM memos WHERE seat = ?";
        Ok(db::one(&self.db, sql, [self.screen_slot()?], |row| Json::at(row, "body"))?)
    }

    pub fn save_unsent_text(&mut self, text: &UnsentText) -> Result<()> {
        let slot = self.screen_slot()?;
        let sql = "REPLACE INTO memos (seat, body) VALUES (?, ?)";
        self.write(&[], |db| Ok(db::run(db, sql, (slot, Json(text))).map(drop)?))
    }

    pub fn forget_unsent_text(&mut self) -> Result<()> {
        let slot = self.screen_slot()?;
        self.write(&[], |db| forget(db, slot))
    }

    /// Turns the text into its command. An edit that changes nothing makes none.
    pub(in crate::device) fn send_text(
        &mut self,
        text: UnsentText,
        now: &Now,
    ) -> Result<Option<Command>> {
        let slot = self.screen_slot()?;
        self.write_and_sync(|db| {
            forget(db, slot)?;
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

fn forget(db: &Connection, slot: u32) -> Result<()> {
    db::run(db, "DELETE FROM memos WHERE seat = ?", [slot])?;
    Ok(())
}

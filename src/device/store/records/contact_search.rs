//! Finding contacts.

use super::contacts;
use crate::common::ContactRef;
use crate::common::text::fold;
use crate::db::Text;
use crate::device::store::connection::enlarge_page_cache;
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::{Result, Store};
use crate::work::{Contact, ContactView};

impl Store {
    /// The first contacts, by name, that hold every word of `search`.
    pub fn contacts(&self, search: &str, limit: usize) -> Result<Vec<ContactView>> {
        enlarge_page_cache(&self.db)?;
        let search = fold(search);
        let search: Vec<&str> = search.split_whitespace().collect();
        let holds_all = |words: &str| search.iter().all(|word| words.contains(word));
        self.read(|db| {
            // The stored words are the server's, so they do not show an edit that is still waiting.
            let sql = "SELECT words, ref, ref IN (SELECT record FROM outbox
                           WHERE overlaid AND kind = 'edit_contact') AS is_edited
                       FROM contacts WHERE NOT gone ORDER BY words";
            let mut query = db.prepare_cached(sql)?;
            let mut rows = query.query(())?;
            let outbox = OutboxSnapshot::take(db)?;
            let mut views = Vec::new();
            while views.len() < limit
                && let Some(row) = rows.next()?
            {
                let words: String = row.get("words")?;
                if !holds_all(&words) && !row.get::<_, bool>("is_edited")? {
                    continue;
                }
                let id = Text::at(row, "ref")?;
                if let Some(contacts::StoredContact { contact, gone: false, .. }) =
                    contacts::find(db, id)?
                    && holds_all(&contacts::search_words(&contact.details))
                {
                    views.push(ContactView { contact, progress: outbox.progress(db, id.into())? });
                }
            }
            Ok(views)
        })
    }

    pub fn contact(&self, id: ContactRef) -> Result<Contact> {
        self.read(|db| Ok(contacts::load(db, id)?.contact))
    }
}

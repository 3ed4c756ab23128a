//! Reading the alerts: all of them in brief, and some of them in full.

use rusqlite::{Connection, Params};

use crate::common::{JobRef, Time};
use crate::db::{self, Json, Text};
use crate::device::store::records::jobs;
use crate::device::store::{Result, Store};
use crate::work::{Alert, AlertId, AlertKind, Author, Job, News, Unseen, Urgency};

/// The alerts that have something to show, each with the priority that makes it urgent, if any does.
/// A salvage may have lost a job, a message or a command, and left its alert.
const ALERTS: &str = "(
    SELECT a.id, a.kind, a.job, a.known, a.stopped_timer, m.author, m.sender, m.text, a.raised_at,
           iif(j.open AND a.topic <> 'ruling', j.priority, '') AS priority,
           j.number, j.title, j.missing_details, c.name, o.kind AS work,
           coalesce(o.decision, o.earlier_decision) AS decision
    FROM alerts a LEFT JOIN jobs j ON j.ref = a.job
        LEFT JOIN outbox o ON a.topic = 'ruling' AND o.id = a.key
        LEFT JOIN contacts c ON c.ref = o.record
        LEFT JOIN messages m ON a.topic = 'message' AND m.id = a.key
    WHERE CASE a.topic WHEN 'job' THEN j.ref WHEN 'message' THEN m.id
                       ELSE coalesce(o.decision, o.earlier_decision) END IS NOT NULL)";

impl Store {
    /// How much is unseen, with the first `limit` alerts.
    pub fn unseen(&self, limit: usize) -> Result<Unseen> {
        self.read(|db| {
            let mut unseen = Unseen::default();
            let mut emergency_words = Vec::new();
            let mut urgent_words = Vec::new();
            let sql = format!(
                "SELECT kind, priority, count(*) AS alerts, max(id) AS newest FROM {ALERTS}
                 GROUP BY kind, priority"
            );
            db::rows(db, &sql, (), |row| {
                let priority: String = row.get("priority")?;
                let count: usize = row.get("alerts")?;
                *unseen.counts.entry(Text::at(row, "kind")?).or_default() += count;
                unseen.newest = unseen.newest.max(AlertId(row.get("newest")?));
                match Urgency::of(&priority) {
                    Urgency::Routine => return Ok(()),
                    Urgency::High => urgent_words.push(priority),
                    Urgency::Emergency => emergency_words.push(priority),
                }
                unseen.urgent += count;
                Ok(())
            })?;
            let order = "ORDER BY priority IN (SELECT value FROM json_each(?)) DESC,
                             priority IN (SELECT value FROM json_each(?)) DESC,
                             kind IN ('cancelled', 'closed', 'reassigned') DESC,
                             kind = 'new', id DESC
                         LIMIT ?";
            let limit = i64::try_from(limit).unwrap_or(-1);
            unseen.leading = select(db, order, (Json(emergency_words), Json(urgent_words), limit))?;
            unseen.latest = by_id(db, unseen.newest)?.map(Box::new);
            Ok(unseen)
        })
    }

    /// A job's alerts, oldest first.
    pub fn alerts_of(&self, job: JobRef) -> Result<Vec<Alert>> {
        self.read(|db| of_job(db, job))
    }
}

pub(crate) fn of_job(db: &Connection, job: JobRef) -> Result<Vec<Alert>> {
    select(db, "WHERE job = ? ORDER BY id", [Text(job)])
}

pub(super) fn by_id(db: &Connection, id: AlertId) -> Result<Option<Alert>> {
    Ok(select(db, "WHERE id = ?", [id.0])?.pop())
}

/// An alert's row. `news` is `None` where that needs the job as it now is.
struct AlertRow {
    id: AlertId,
    kind: AlertKind,
    job: Option<JobRef>,
    subject: String,
    urgency: Urgency,
    raised_at: Time,
    known: Option<Box<Job>>,
    news: Option<News>,
}

fn select(db: &Connection, tail: &str, params: impl Params) -> Result<Vec<Alert>> {
    let sql = format!(
        "SELECT id, kind, job, known, stopped_timer, author, sender, text, raised_at, priority, number,
                title, missing_details, name, work, decision
         FROM {ALERTS} {tail}"
    );
    let rows = db::rows(db, &sql, params, |row| {
        let kind = Text::at(row, "kind")?;
        let news = match kind {
            AlertKind::New | AlertKind::Changed | AlertKind::Moved => None,
            AlertKind::Cancelled | AlertKind::Closed | AlertKind::Reassigned => {
                Some(News::CalledOff { stopped_timer: row.get("stopped_timer")? })
            }
            AlertKind::Message => {
                let sender: String = row.get("sender")?;
                let from = Text::<Author>::at(row, "author")?.name(&sender).into();
                Some(News::Message { from, text: row.get("text")? })
            }
            AlertKind::Ruling => Some(News::Ruling {
                work: Text::at(row, "work")?,
                decision: Json::at(row, "decision")?,
            }),
        };
        Ok(AlertRow {
            id: AlertId(row.get("id")?),
            kind,
            job: Text::maybe(row, "job")?,
            subject: jobs::read_subject(row)?.unwrap_or_default(),
            urgency: Urgency::of(&row.get::<_, String>("priority")?),
            raised_at: Time::from_millis(row.get("raised_at")?),
            known: Json::maybe(row, "known")?,
            news,
        })
    })?;
    rows.into_iter().filter_map(|row| complete(db, row).transpose()).collect()
}

fn complete(db: &Connection, row: AlertRow) -> Result<Option<Alert>> {
    let AlertRow { id, kind, job, subject, urgency, raised_at, known, news } = row;
    let news = match (news, job) {
        (Some(news), _) => news,
        (None, Some(job)) => {
            let current = Box::new(jobs::load(db, job)?.job);
            match known {
                Some(known) => News::Changed { known, current },
                None => News::NewJob(current),
            }
        }
        (None, None) => return Ok(None),
    };
    Ok(Some(Alert { id, kind, job, subject, urgency, raised_at, news }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::Mode;
    use crate::device::store::schema::MIGRATIONS;
    use crate::language::{Language, Phrase};

    #[test]
    fn a_change_that_format_1_took_in_under_a_draft_is_an_alert_after_the_upgrade() {
        let folder = tempfile::tempdir().unwrap();
        let open = |steps| db::open(&folder.path().join("db"), Mode::Create, None, steps).unwrap();
        let format_1 = r#"
            INSERT INTO jobs (ref, number, title, address, asset, priority, status, revision, own,
                              generation, description)
            VALUES ('00000000-0000-0000-0000-000000000001', 'J-1', 'Chiller', '', '', '',
                    'scheduled', 'ab12', 0, 0, 'DO NOT restart');
            INSERT INTO drafts (report, job, body)
            SELECT 'report', ref, '{"base_revision": "0"}' FROM jobs;"#;
        open(&MIGRATIONS[..1]).execute_batch(format_1).unwrap();
        let alert = Store::without_folder(open(MIGRATIONS)).unseen(9).unwrap().leading.remove(0);
        assert!(alert.changes_the_work());
        let difference = alert.differences(Language::ENGLISH, |_| Phrase::EMPTY).remove(0);
        assert_eq!([difference.old, difference.new], ["(not known)", "DO NOT restart"]);
    }
}
